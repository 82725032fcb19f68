//! Text, for every other module: made safe, fitted to columns, and put into phrases.

mod fit;
mod phrase;
mod safe;

pub(crate) use fit::{pad, shorten};
pub(crate) use phrase::{count, list, sentence};
pub(crate) use safe::{is_control, one_line, printable, printable_name, printable_path, quote, read_line};
