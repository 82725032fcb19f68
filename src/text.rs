//! Keeps users' text from acting on a terminal, and fits text to columns.

use std::io::{self, BufRead, Read};
use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Whether a terminal or a record reader would act on the character instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    // Line separators, and the overrides that reorder whatever follows them.
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each control character spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A user's text for an error message: quoted, printable and short.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("'{}...'", printable(&text[..end])),
        None => format!("'{}'", printable(text)),
    }
}

/// The next line, trimmed, or `None` at the end. An endless one is cut off rather than fill memory.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    const LONGEST: usize = 4 << 20;
    let mut bytes = Vec::new();
    if input.take(LONGEST as u64).read_until(b'\n', &mut bytes)? == LONGEST && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty())
        .then(|| String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()))
}

/// The text, cut with an ellipsis if it is wider than `columns`.
pub(crate) fn shorten(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used < columns
    };
    text.graphemes(true).take_while(fits).chain((columns > 0).then_some("…")).collect()
}

/// The text at exactly `columns` wide, in any script.
pub(crate) fn pad(text: &str, columns: usize) -> String {
    let text = shorten(text, columns);
    let spaces = columns.saturating_sub(text.width());
    text + &" ".repeat(spaces)
}

/// A clause as a sentence: with a capital and a full stop.
pub(crate) fn sentence(clause: impl ToString) -> String {
    let mut text = clause.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}

/// `1 piece`, `2 pieces`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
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
    fn padding_counts_columns_in_any_script() {
        for name in ["Ada", "山田太郎さんです", "Zoe\u{308}", "👩‍🔬 Marie", ""] {
            for columns in 0..12 {
                assert_eq!(pad(name, columns).width(), columns, "{name} in {columns}");
            }
        }
        assert_eq!(pad("山田太郎", 6), "山田… ");
    }
}
