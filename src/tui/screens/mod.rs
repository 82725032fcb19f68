//! The screens, and how one leads to another.

mod analysis;
mod board;
mod clipboard;
mod coach;
mod commands;
mod editor;
#[cfg(feature = "club")]
mod lobby;
mod menu;
mod new_game;
mod next_step;
mod picture_file;
mod play;
mod practice;
mod review;
mod rules;
mod saved_games;
mod settings;
mod stats;

use std::time::Duration;

use ratatui::layout::Rect;

use self::board::BoardController;
pub(super) use self::commands::command_list;
#[cfg(feature = "club")]
pub(super) use self::lobby::lobby_screen;
pub(crate) use self::menu::{host_again_menu, lessons_menu, puzzles_menu};
pub(crate) use self::picture_file::{PictureFormat, picture_file};
pub(crate) use self::play::{game_screen, start_game};
pub(crate) use self::practice::{lesson_screen, puzzle_screen};
pub(super) use self::rules::rules_screen;
pub(crate) use self::stats::stats_screen;
use super::context::Context;
use super::input::Input;
use super::keymap::{Action, Scope};
use super::paint::Surface;
use super::panels::{ChromeText, Nameplate, Notice};
use crate::runner::{Client, Cue};
use crate::session::Names;
use crate::store::{SaveError, Setting};
use crate::time::Time;

/// How long it takes to notice that what a key would answer has changed.
const TIME_TO_NOTICE: Duration = Duration::from_secs(1);
/// The least room for a picture beside a list. With less, it would not look like its game.
const SMALLEST_PICTURE: (u16, u16) = (34, 17);

/// The index that a digit's key chooses, in a list that is numbered from 1.
fn numbered_choice(input: &Input) -> Option<usize> {
    (input.character()?.to_digit(10)? as usize).checked_sub(1)
}

/// What a screen wants done with the stack.
pub(crate) enum Flow {
    Stay,
    Close,
    Open(Box<dyn Screen>),
    /// Opens this screen in place of the top one.
    Replace(Box<dyn Screen>),
    /// Gives a setting another value.
    Change(Setting, String),
    /// Closes this screen, and acts on the one underneath as the action's key would.
    Perform(Action),
    /// Puts text on the clipboard.
    Copy(String),
    /// Closes every screen but the home screen, and opens this one in their place.
    Start(Box<dyn Screen>),
    /// Closes every screen over the home screen.
    Home,
}

impl Flow {
    /// Goes to a game at a club if it has begun, and otherwise to the lobby, where its challenge waits.
    fn to_a_game(client: Option<Client>, cx: &Context) -> Self {
        client.map_or(Self::Home, |client| Self::Start(game_screen(client, None, cx)))
    }
}

/// What lies over a screen.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Cover {
    Nothing,
    /// A screen under which a game goes on.
    Passing,
    /// A screen under which a game stands still, if it can.
    Holding,
}

/// What a screen that is covered has to say to whoever is looking at another.
pub(crate) enum Interruption {
    Notice(Notice),
    /// Its game has started again, so the screens over it are out of date.
    Restart,
}

pub(crate) trait Screen {
    fn handle(&mut self, input: Input, cx: &Context) -> Flow;

    /// Catches up with the clock, the window's size and background work, before a frame is drawn.
    fn update(&mut self, area: Rect, cx: &Context);

    fn draw(&self, area: Rect, surface: &mut Surface<'_>);

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_>;

    /// Whether it stays under every other, as a club's lobby does.
    fn is_home(&self) -> bool {
        false
    }

    /// Which actions have keys here.
    fn scope(&self) -> Scope {
        Scope::Everywhere
    }

    /// The actions that apply just now, beside those of its hints and those that always do.
    fn commands(&self) -> Vec<Action> {
        Vec::new()
    }

    /// The action that opens it from anywhere, and so closes it again.
    fn opened_by(&self) -> Option<Action> {
        None
    }

    /// Whether it wants the next key as it is, whatever that usually means.
    fn takes_any_key(&self) -> bool {
        false
    }

    /// The board that is taking keys, if one is. It has keys of its own, and sometimes takes text.
    fn board(&self) -> Option<&BoardController> {
        None
    }

    /// Whether characters are being typed, and so are not commands.
    fn takes_text(&self) -> bool {
        self.board().is_some_and(|board| board.typed().is_some())
    }

    /// What it calls the players.
    fn names(&self) -> Names {
        Names::default()
    }

    /// Whether the mouse is better left to the terminal just now.
    fn has_text_to_select(&self) -> bool {
        false
    }

    /// What it does to a game that lies under it, however deep.
    fn cover(&self) -> Cover {
        Cover::Passing
    }

    /// Gives a change of screen that was waiting for a replay or for a game to begin, once it is ready.
    fn take_flow(&mut self, _: &Context) -> Flow {
        Flow::Stay
    }

    /// When its picture will next change by itself.
    fn wake_at(&self, cx: &Context) -> Option<Time> {
        self.board()?.wake_at(cx)
    }

    /// Hears from its table, if it has one. This is called whether or not it is on top.
    fn catch_up(&mut self, _: Cover, _: &Context) -> Option<Interruption> {
        None
    }

    /// What it has heard since it was last asked that is worth calling the person back for.
    fn take_cue(&mut self) -> Option<Cue> {
        None
    }

    /// The game that is being played on it, if one is.
    fn game(&self) -> Option<&Client> {
        None
    }

    /// The players with their clocks, if its game has any that matter while another screen is on top.
    fn running_clocks(&self, _: &Context) -> Vec<Nameplate> {
        Vec::new()
    }

    /// Saves whatever it has to, or says why that cannot be done. It may be tried again.
    fn close(&mut self, _: &Context) -> Option<SaveError> {
        None
    }

    /// What to print once the full screen has gone.
    fn parting_words(&self) -> String {
        String::new()
    }
}
