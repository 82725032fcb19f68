//! The parts of the screen that all games share.

mod chrome;
pub(crate) mod evaluation;
mod field;
pub(crate) mod history;
pub(crate) mod players;

pub(crate) use chrome::{Chrome, Message, Notice, Trim};
pub(crate) use field::Field;
