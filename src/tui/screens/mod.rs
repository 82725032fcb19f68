//! The screens, and how one leads to another.

mod help;
mod new_game;
mod play;
mod saved_games;

use std::time::Duration;

use ratatui::layout::Rect;

use super::context::Context;
use super::input::Input;
use super::keymap::{Action, Scope};
use super::paint::Surface;
use super::panels::Trim;
use crate::games::with_game;
use crate::record::{Record, RecordError};
use crate::store::Home;

pub(crate) enum Flow {
    Stay,
    Close,
    Open(Box<dyn Screen>),
    /// Opens the help of the game being played.
    Help,
    /// Goes back to the game, and acts there as the action's key would.
    Perform(Action),
    /// Replaces the game, and closes whatever lies over it.
    Start(Box<dyn GameScreen>),
}

pub(crate) trait Screen {
    fn scope(&self) -> Scope {
        Scope::Everywhere
    }

    /// Whether characters are being typed, and so are not commands.
    fn takes_text(&self) -> bool {
        false
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow;

    /// Catches up with the clock, the window's size and background work, before a frame is drawn.
    fn update(&mut self, area: Rect, cx: &Context);

    fn draw(&self, area: Rect, surface: &mut Surface<'_>);

    fn trim(&self, cx: &Context) -> Trim<'_>;

    /// When its picture will next change by itself.
    fn wake_at(&self, _: &Context) -> Option<Duration> {
        None
    }
}

/// The screen of a game in progress, whichever game it is.
pub(crate) trait GameScreen: Screen {
    fn help(&self) -> Box<dyn Screen>;

    /// Writes the game to disk if it has changed.
    fn save(&mut self);

    fn is_unsaved(&self) -> bool;

    /// The final board, and the way back to the game.
    fn parting_words(&self) -> String;
}

/// Starts a game that was just chosen, and so is still to be dealt.
fn new_game_screen(record: &Record, cx: &Context) -> Result<Box<dyn GameScreen>, RecordError> {
    game_screen(&record.dealt(cx.next_seed()), Home::Library, cx)
}

pub(crate) fn game_screen(
    record: &Record,
    home: Home,
    cx: &Context,
) -> Result<Box<dyn GameScreen>, RecordError> {
    with_game!(record.kind, G => Ok(Box::new(play::Play::<G>::open(record, home, cx)?)))
}
