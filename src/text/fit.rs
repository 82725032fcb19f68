//! Text in a given number of columns, in any script.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

/// The text, cut with an ellipsis if it is wider than `columns`.
pub(crate) fn shorten(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    columns.checked_sub(1).map_or_else(String::new, |room| format!("{}…", text.unicode_truncate(room).0))
}

/// The text at exactly `columns` wide, in any script.
pub(crate) fn pad(text: &str, columns: usize) -> String {
    let text = shorten(text, columns);
    let spaces = columns.saturating_sub(text.width());
    text + &" ".repeat(spaces)
}

#[cfg(test)]
mod tests {
    use super::*;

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
