//! Small pieces of English.

/// A clause as a sentence: with a capital, and a full stop unless it ends in a question mark.
pub(crate) fn sentence(clause: impl ToString) -> String {
    let text = capitalised(clause);
    if text.ends_with('?') { text } else { text + "." }
}

pub(crate) fn capitalised(words: impl ToString) -> String {
    let mut text = words.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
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
