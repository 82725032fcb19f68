//! Reef, Emerson Matsuuchi's pattern game for 2 to 4 players. This is an unofficial implementation.
//!
//! Every action and every state reads and writes as text. A server keeps a [`Position`], sends each
//! client the text of its own [`View`], and gets the text of a [`Move`] back. Seats count from 0, so
//! seat 0 is `p1`.
//!
//! ```
//! use topsy_turvy::reef::{Move, Position, Setup, View};
//!
//! let mut position = Position::new(&Setup::shuffled(2, 7)?);
//! position.play("r1j2,g1j3,b1k2,y1k3".parse()?)?;
//!
//! // What the second player's client is sent, and what it makes of it.
//! let view: View = position.view(Some(1)).to_string().parse()?;
//! assert_eq!(view.board(0).to_string(), "r1j2 g1j3 b1k2 y1k3");
//! assert!(view.hand(0).is_none() && view.hand(1).is_some());
//! let reply = view.legal_moves().next().ok_or("no move")?.to_string();
//!
//! position.play(reply.parse::<Move>()?)?;
//! assert_eq!(position.to_string().parse::<Position>()?, position);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod card;
mod coral;
mod counting;
mod error;
mod moves;
mod notation;
mod pattern;
mod position;
mod setup;
mod state_text;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use board::Board;
pub use card::Card;
pub(crate) use card::Cards;
pub(crate) use coral::Cells;
pub use coral::{Cell, Colour, Placement, Stack};
pub use error::{IllegalMove, ParseError};
pub use moves::{Move, Placements};
pub(crate) use pattern::Condition;
pub use pattern::Pattern;
pub(crate) use position::Effect;
pub use position::Position;
pub use setup::{Setup, SetupError};
pub use view::View;
pub(crate) use view::{HAND_LIMIT, Supply};
pub(crate) use words::describe_card;
