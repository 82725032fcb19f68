//! Text for the commands that the program suggests.

use std::path::Path;

use super::printable_path;

/// A path as one word of a shell command.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = printable_path(path);
    shell_text(if text.starts_with('-') { format!("./{text}") } else { text })
}

/// Printable text as one word of a shell command.
pub(crate) fn shell_text(text: String) -> String {
    if cfg!(windows) {
        windows_word(text)
    } else {
        shlex::try_quote(&text).map_or_else(|_| text.clone(), String::from)
    }
}

/// A backslash is plain to cmd and PowerShell, both take double quotes, and no path contains one.
fn windows_word(text: String) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c));
    if is_plain { text } else { format!("\"{text}\"") }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_windows_path_is_quoted_for_its_own_shells() {
        assert_eq!(super::windows_word(r"C:\games\a.txt".into()), r"C:\games\a.txt");
        assert_eq!(super::windows_word(r"C:\Ada's games\a.txt".into()), r#""C:\Ada's games\a.txt""#);
    }
}
