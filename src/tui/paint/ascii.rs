//! The stand-in for each symbol that panels and messages use. Boards draw their own ASCII look.

use ratatui::buffer::Buffer;

use crate::tui::capabilities::Glyphs;

/// What every usual font of the Linux console has.
const ON_A_CONSOLE: &str = "·×•…‹›←↑→↓─━│┃┌┐└┘├┤┏┓┗┛█░▲▼▶◀";
const CONSOLE_STAND_INS: [(&str, char); 9] = [
    ("╭", '┌'),
    ("╮", '┐'),
    ("╰", '└'),
    ("╯", '┘'),
    ("◂", '◀'),
    ("▸", '▶'),
    ("▴", '▲'),
    ("▾", '▼'),
    ("●", '•'),
];

const STAND_INS: [(&str, char); 19] = [
    ("─▃▄", '-'),
    ("│├┤", '|'),
    ("╭╮", '.'),
    ("╰╯", '\''),
    ("┃┏┓┗┛", '#'),
    ("←◂◀‹", '<'),
    ("→▸▶›", '>'),
    ("↑▲▴", '^'),
    ("↓▼▾", 'v'),
    ("●•★", '*'),
    ("○", 'o'),
    ("◆", '%'),
    ("·◦", '.'),
    ("…", '~'),
    ("×", 'x'),
    ("█▓▇▆▅▀", '#'),
    ("━", '='),
    ("▂▁", '_'),
    ("░", ':'),
];

/// Anything without a stand-in is a player's own text, and stays.
pub(super) fn fold(buffer: &mut Buffer, glyphs: Glyphs) {
    let (kept, nearer) =
        if glyphs == Glyphs::Console { (ON_A_CONSOLE, &CONSOLE_STAND_INS[..]) } else { ("", &[][..]) };
    for cell in
        buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii() && !kept.contains(cell.symbol()))
    {
        if let Some(&(_, plain)) =
            nearer.iter().chain(&STAND_INS).find(|(symbols, _)| symbols.contains(cell.symbol()))
        {
            cell.set_char(plain);
        }
    }
}
