//! Topsy-Turvy: Connect Four on any board, with two special moves.
//!
//! *Disarray* turns every column over. *Offset* removes the mover's oldest piece and the opponent's
//! newest.
//!
//! ```
//! use topsy_turvy::topsy::{Cell, Move, Position, Setup, Side};
//!
//! let setup = Setup::new(7, 6, 4)?;
//! let mut position = Position::new(setup);
//! for text in ["3", "3", "!"] {
//!     position.play(Move::parse(text, &setup)?)?;
//! }
//! // The disarray has put White's piece at the bottom.
//! assert_eq!(position.get(Cell::new(3, 0)), Some(Side::White));
//! assert_eq!(position.to_move(), Some(Side::White));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ages;
mod column;
mod drawing;
mod effect;
mod fingerprint;
mod lines;
mod moves;
mod notation;
mod piece;
mod position;
mod position_text;
mod reachable;
mod reading;
mod setup;
mod stacks;
mod storage;
mod sweep;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use column::ColumnName;
pub(crate) use drawing::{is_a_row, is_trimming, json_in};
pub(crate) use effect::Effect;
pub(crate) use fingerprint::Tally;
pub(crate) use lines::Line;
pub(crate) use moves::Refusal;
pub use moves::{IllegalMove, Move, ParseError};
pub use piece::{Cell, Side};
pub use position::{Outcome, Position};
pub(crate) use position_text::{assumptions, is_drawn};
pub use setup::{Setup, SetupError, Storage};
#[cfg(feature = "internals")]
pub(crate) use stacks::Stacks;
