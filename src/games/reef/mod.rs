//! Reef, Emerson Matsuuchi's pattern game for 2 to 4 players. This is an unofficial implementation.
//!
//! Every action and every state reads and writes as text. A server keeps a [`Position`], sends each
//! client the text of its own [`View`], and gets the text of a [`Move`] back.
//!
//! ```
//! use topsy_turvy::reef::{Move, Position, Seat, Setup, View};
//!
//! let mut position = Position::new(Setup::shuffled(2, 7)?);
//! position.play("r1j2,g1j3,b1k2,y1k3".parse()?)?;
//!
//! // What the second player's client is sent, and what it makes of it.
//! let view: View = position.view(Some(Seat::P2)).to_string().parse()?;
//! assert_eq!(view.board(Seat::P1).to_string(), "r1j2 g1j3 b1k2 y1k3");
//! assert!(view.hand(Seat::P1).is_none() && view.hand(Seat::P2).is_some());
//! let reply = view.legal_moves().next().ok_or("no move")?.to_string();
//!
//! position.play(reply.parse::<Move>()?)?;
//! assert_eq!(position.to_string().parse::<Position>()?, position);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod card;
mod conceal;
mod coral;
mod counting;
mod diagram;
mod error;
mod legality;
mod moves;
mod notation;
mod opening;
mod pattern;
mod position;
mod prospect;
mod sampling;
mod setup;
mod shorthand;
mod standing;
mod state_text;
mod supply;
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
pub(crate) use legality::HAND_LIMIT;
pub use moves::{Move, Placements};
pub use opening::{Opening, OpeningRule};
pub(crate) use pattern::Condition;
pub use pattern::Pattern;
pub(crate) use position::Effect;
pub use position::Position;
pub(crate) use prospect::Prospect;
pub(crate) use sampling::Sightings;
pub use setup::{Setup, SetupError};
pub(crate) use shorthand::play_on_cells;
pub(crate) use standing::Standing;
pub(crate) use supply::Supply;
pub use view::View;
pub(crate) use words::{describe_card, describe_scoring, mention_card, narrate, sketch_pattern, warnings};

pub use crate::rules::Seat;
