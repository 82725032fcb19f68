//! The ASCII stand-in for each symbol that panels and messages use. Boards draw their own ASCII look.

use ratatui::buffer::Buffer;

const STAND_INS: [(&str, char); 18] = [
    ("─", '-'),
    ("│", '|'),
    ("╭╮", '.'),
    ("╰╯", '\''),
    ("┃┏┓┗┛", '#'),
    ("←◂◀‹", '<'),
    ("→▸▶›", '>'),
    ("↑▲▴", '^'),
    ("↓▼▾", 'v'),
    ("●•★", '*'),
    ("○", 'o'),
    ("·◦", '.'),
    ("…", '~'),
    ("×", 'x'),
    ("█▓▇▆▅▀", '#'),
    ("━", '='),
    ("▂▁", '_'),
    ("░", ':'),
];

/// Anything without a stand-in is a player's own text, and stays.
pub(super) fn fold(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        if let Some(&(_, plain)) = STAND_INS.iter().find(|(symbols, _)| symbols.contains(cell.symbol())) {
            cell.set_char(plain);
        }
    }
}
