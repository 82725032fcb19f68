//! Focus, Sid Sackson's stacking game for 2 to 4 players.
//!
//! Whoever owns a stack's top piece may move it. A stack over five high loses pieces from the bottom:
//! the mover's own go to their reserve, and the others are captured.
//!
//! ```
//! use topsy_turvy::focus::{Cell, Colour, Position, Rules, Setup};
//!
//! let mut position = Position::new(Setup::new(2)?.with_rules(Rules::Standard));
//! position.play("c7-d7".parse()?)?;
//!
//! let stack = position.stack("d7".parse::<Cell>()?);
//! assert_eq!(stack.pieces().collect::<Vec<_>>(), [Colour::Green, Colour::Red]);
//! assert_eq!(position.to_move(), Some(Colour::Green));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod moves;
mod notation;
mod position;
mod position_text;
mod reading;
mod setup;
mod stack;
#[cfg(test)]
mod tests;
mod words;

pub use cell::Cell;
pub(crate) use cell::Cells;
pub use moves::{IllegalMove, Move, ParseError};
pub(crate) use position::Effect;
pub use position::{Outcome, Position};
pub(crate) use position_text::Material;
pub use setup::{Draws, Rules, Setup, SetupError};
pub use stack::{Colour, Stack};
pub(crate) use words::describe_spill;
