//! A link to a position of Connect Four, such as `https://connect4.gamesolver.org/?pos=4453`.

use crate::rules::Options;

/// Its moves, which count from 1, if the text is one.
pub(crate) fn moves_in_link(text: &str) -> Option<&str> {
    let (address, query) = text.trim().trim_start_matches('<').trim_end_matches('>').split_once('?')?;
    let is_address =
        address.contains('.') && !address.contains(['{', '(']) && !address.contains(char::is_whitespace);
    query.split(['&', '#']).find_map(|pair| pair.strip_prefix("pos=")).filter(|_| is_address)
}

/// What every such link is played on.
pub(crate) fn connect_four() -> Options {
    Options::from_iter([("width", "7"), ("height", "6"), ("run", "4"), ("classic", "yes")])
}
