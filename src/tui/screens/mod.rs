//! The screens, and how one leads to another.

mod analysis;
mod clipboard;
mod coach;
mod editor;
mod free_board;
mod help;
mod menu;
mod new_game;
mod play;
mod practice;
mod retry;
mod saved_games;
mod stats;

use std::ops::ControlFlow;
use std::time::Duration;

use ratatui::layout::Rect;

pub(crate) use self::menu::{lessons_menu, puzzles_menu};
pub(crate) use self::play::SHORTEST_TURN;
pub(crate) use self::practice::{lesson_screen, puzzle_screen};
pub(crate) use self::stats::stats_screen;
use super::boards::FullScreenGame;
use super::context::Context;
use super::input::Input;
use super::keymap::{Action, Scope};
use super::names::Names;
use super::paint::Surface;
use super::panels::{ChromeText, ClockFace};
use crate::games::with_game;
use crate::record::{Record, RecordError};
use crate::store::{Home, OpenGame, SaveError};
use crate::table::{Client, Dismissal, Owner, Reception};

pub(crate) enum Flow {
    Stay,
    Close,
    Open(Box<dyn Screen>),
    /// Opens the help of the game being played.
    Help,
    /// Goes back to the nearest screen that has the action, and acts there as its key would.
    Perform(Action),
    /// Puts text on the clipboard.
    Copy(String),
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

    /// Whether a character that is no command's key means something here all the same.
    fn has_key(&self, _: char) -> bool {
        false
    }

    /// Whether a character means something of the screen's own just now, even if it is a command's key.
    fn claims_key(&self, _: char) -> bool {
        false
    }

    fn names(&self) -> Names {
        Names::default()
    }

    /// Whether the mouse is better left to the terminal just now.
    fn has_text_to_select(&self) -> bool {
        false
    }

    /// Whether a game at this keyboard stands still while this is open, however deep it lies.
    fn holds_the_game(&self) -> bool {
        false
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow;

    /// Catches up with the clock, the window's size and background work, before a frame is drawn.
    fn update(&mut self, area: Rect, cx: &Context);

    fn draw(&self, area: Rect, surface: &mut Surface<'_>);

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_>;

    /// Something that was asked for earlier, once it is ready.
    fn take_flow(&mut self, _: &Context) -> Flow {
        Flow::Stay
    }

    /// When its picture will next change by itself.
    fn wake_at(&self, _: &Context) -> Option<Duration> {
        None
    }
}

/// The screen of a game in progress, whichever game it is.
pub(crate) trait GameScreen: Screen {
    fn help(&self) -> Box<dyn Screen>;

    /// Tells the table the time and hears from it, whichever screen is on top.
    fn catch_up(&mut self, cx: &Context);

    fn hold(&mut self, is_held: bool, cx: &Context);

    /// Whether the table has gone on to another game since the last call.
    fn take_restart(&mut self) -> bool;

    /// When the table or its clocks will next change by themselves.
    fn table_wakes_at(&self, cx: &Context) -> Option<Duration>;

    /// The clocks, unless they are on show already. The game `is_covered` while another screen lies over it.
    fn clocks(&self, is_covered: bool, cx: &Context) -> Vec<ClockFace>;

    fn is_hosted(&self) -> bool;

    /// Whether closing it would send anyone away.
    fn is_hosting_anyone(&self) -> bool;

    fn dismissal(&self) -> Option<Dismissal>;

    /// Stops the clocks for as long as `stop` takes, which gives the time afterwards.
    fn suspend(&mut self, now: Duration, stop: &mut dyn FnMut() -> Duration);

    /// Stops the game and saves it, or says why that cannot be done. It may be tried again.
    fn close(&mut self, cx: &Context) -> Option<SaveError>;

    /// The final board, and the way back to the game.
    fn parting_words(&self) -> String;
}

/// Starts a game that was just chosen, and so is still to be dealt.
fn new_game_screen(record: &Record, cx: &Context) -> Result<Box<dyn GameScreen>, RecordError> {
    let (seed, record) = (cx.next_seed(), cx.deal(record));
    let progress = &mut |_| ControlFlow::Continue(());
    with_game!(record.kind, G => Ok(game_screen(OpenGame::<G>::new(&record, Home::Library, progress)?, seed, cx)))
}

pub(crate) fn game_screen<G: FullScreenGame>(
    game: OpenGame<G>,
    seed: u64,
    cx: &Context,
) -> Box<dyn GameScreen> {
    Box::new(play::Play::open(game, seed, cx))
}

pub(crate) fn host_screen<G: FullScreenGame>(
    record: &Record,
    owner: Owner<G>,
    reception: Reception,
    cx: &Context,
) -> Box<dyn GameScreen> {
    Box::new(play::Play::owned(record, owner, Some(reception), cx))
}

pub(super) fn guest_screen<G: FullScreenGame>(client: Client<G>, cx: &Context) -> Box<dyn GameScreen> {
    Box::new(play::Play::new(client, None, cx))
}
