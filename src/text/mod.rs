//! Text, for every other module: made safe, fitted to columns, and put into phrases.

mod fit;
mod lines;
mod phrase;
mod safe;
mod shell;

pub(crate) use fit::{pad, shorten};
#[cfg(feature = "ssh")]
pub(crate) use lines::is_line_end;
pub(crate) use lines::read_lines;
pub(crate) use phrase::{capitalised, count, list, ordinal, sentence};
pub(crate) use safe::{
    has_ink, is_control, one_line, printable, printable_name, printable_path, quote, visible,
};
pub(crate) use shell::{shell_text, shell_word};
