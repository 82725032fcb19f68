//! What the terminal can show, as its environment tells. Asking the terminal itself could stall the start.

/// How many colours can be sent.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Depth {
    Ansi16,
    Ansi256,
    Rgb,
}

/// Which characters can be sent.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Glyphs {
    Ascii,
    /// A console font, which has lines and arrows, and too few blocks for discs.
    Console,
    Full,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Capabilities {
    pub(crate) depth: Depth,
    pub(crate) glyphs: Glyphs,
    pub(crate) wants_colour: bool,
    /// Whether a program such as tmux stands in between. It would take a question about pictures for a title.
    pub(crate) is_multiplexed: bool,
}

impl Capabilities {
    /// A terminal that has every colour and character.
    pub(crate) const FULL: Self =
        Self { depth: Depth::Rgb, glyphs: Glyphs::Full, wants_colour: true, is_multiplexed: false };

    pub(crate) fn detect() -> Self {
        Self::from_variables(|name| Some(std::env::var_os(name)?.to_string_lossy().into_owned()))
    }

    pub(super) fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = value("TERM");
        let depth = match (value("COLORTERM").as_deref(), term.as_deref()) {
            (Some("truecolor" | "24bit"), _) => Depth::Rgb,
            // Windows sets no TERM, and has had 256 colours since Windows 10.
            (_, None) => Depth::Ansi256,
            (_, Some(term)) if term.contains("256") || is_modern(term) => Depth::Ansi256,
            _ => Depth::Ansi16,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(value).unwrap_or_default();
        let encoding = locale.split(['.', '@']).nth(1).filter(|_| locale.contains('.'));
        let glyphs = if encoding.is_some_and(|encoding| encoding.replace('-', "") != "utf8") {
            Glyphs::Ascii
        } else if term.as_deref().is_some_and(|term| term.starts_with("linux")) {
            Glyphs::Console
        } else {
            Glyphs::Full
        };
        let is_dec =
            |term: &str| term.strip_prefix("vt").is_some_and(|model| model.starts_with(char::is_numeric));
        let is_multiplexed = ["TMUX", "STY", "ZELLIJ"].into_iter().any(|name| value(name).is_some())
            || term.as_ref().is_some_and(|term| term.starts_with("screen") || term.starts_with("tmux"));
        let is_colourless =
            term.is_some_and(|term| is_dec(&term) || term == "dumb" || term.ends_with("-mono"));
        Self { depth, glyphs, wants_colour: value("NO_COLOR").is_none() && !is_colourless, is_multiplexed }
    }
}

fn is_modern(term: &str) -> bool {
    ["kitty", "alacritty", "foot", "wezterm", "ghostty", "vte", "direct"]
        .iter()
        .any(|name| term.contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(variables: &[(&str, &str)]) -> Capabilities {
        Capabilities::from_variables(|name| {
            variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into())
        })
    }

    #[test]
    fn only_a_locale_that_names_another_encoding_means_ascii() {
        for (locale, glyphs) in [
            ("ja_JP.eucJP", Glyphs::Ascii),
            ("de_DE.ISO-8859-15@euro", Glyphs::Ascii),
            ("en_GB.UTF-8", Glyphs::Full),
            ("ca_ES.utf8@valencia", Glyphs::Full),
            ("sr_RS@latin", Glyphs::Full),
            ("C", Glyphs::Full),
        ] {
            assert_eq!(detect(&[("LANG", locale)]).glyphs, glyphs, "{locale}");
        }
        assert_eq!(detect(&[("LANG", "C.UTF-8"), ("LC_ALL", "ko_KR.EUC-KR")]).glyphs, Glyphs::Ascii);
    }

    #[test]
    fn an_empty_no_color_is_unset() {
        assert!(detect(&[("NO_COLOR", "")]).wants_colour);
        assert!(!detect(&[("NO_COLOR", "1")]).wants_colour);
    }

    #[test]
    fn vte_has_colour_and_a_vt100_has_none() {
        for (term, has_colour) in [("vte-256color", true), ("vte", true), ("vt100", false), ("vt220", false)]
        {
            assert_eq!(detect(&[("TERM", term)]).wants_colour, has_colour, "{term}");
        }
    }
}
