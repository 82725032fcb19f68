//! The parts of the screen that all games share.

mod banner;
pub(crate) mod chat;
mod chrome;
mod clock;
pub(crate) mod evaluation;
mod field;
pub(crate) mod form;
mod hint_bar;
pub(crate) mod history;
pub(crate) mod ladder;
mod list;
mod move_tree;
mod notice;
mod players;
mod tabs;

pub(crate) use banner::{Banner, draw_news};
pub(crate) use chrome::{Chrome, ChromeText};
pub(crate) use clock::ClockFace;
pub(crate) use field::Field;
pub(crate) use hint_bar::Escape;
pub(crate) use list::{List, ListItem};
pub(crate) use move_tree::MoveTree;
pub(crate) use notice::{MessageLine, Notice};
pub(crate) use players::{Nameplate, Players};
pub(crate) use tabs::Tabs;
