//! Keeps users' text from acting on a terminal.

use std::path::Path;

use unicode_width::UnicodeWidthChar;

/// Whether a terminal or a record reader would act on the character instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    // Line separators, and the overrides that reorder whatever follows them.
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a character shows as nothing, or only steers the direction of its neighbours. The two joiners are not
/// among them, since emoji and several scripts need those.
const fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{2060}'..='\u{2064}' | '\u{206a}'..='\u{206f}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
    )
}

/// The text without the invisible characters that come along with a paste.
pub(crate) fn visible(text: &str) -> String {
    text.replace(is_invisible, "")
}

/// Whether there is anything to be seen of the text.
pub(crate) fn has_ink(text: &str) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    text.chars().any(|c| c.width() > Some(0) && !c.is_whitespace() && !is_invisible(c) && c != BLANK_BRAILLE)
}

/// The text with each control character spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) || is_invisible(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The text as printable words with one space between them.
pub(crate) fn one_line(text: &str) -> String {
    printable(&visible(text).split_whitespace().collect::<Vec<_>>().join(" "))
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A file's name without its folder.
pub(crate) fn printable_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// A user's text for an error message: quoted, printable and short.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("'{}...'", printable(&text[..end])),
        None => format!("'{}'", printable(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}\u{202e}é"), r"a\u{1b}[2J\n\u{9b}\u{202e}é");
    }

    #[test]
    fn invisible_characters_are_dropped_from_a_line_and_joiners_are_kept() {
        assert_eq!(one_line("a\u{200b}b \u{200f} \u{61c}c 👩\u{200d}🔬"), "ab c 👩\u{200d}🔬");
        assert!(has_ink("é") && !has_ink("\u{200b} \u{200d}\u{3164}\u{2800}\u{301}"));
    }
}
