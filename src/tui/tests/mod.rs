//! The whole app, driven by keys and a pretend clock.

mod analysis;
mod behaviour;
mod clarity;
#[cfg(feature = "club")]
mod club;
mod computer;
mod focus;
mod hosted;
mod keyboards;
mod learning;
mod looks;
mod manners;
mod pasting;
mod pictures;
mod reef;
mod robustness;
mod settings;
mod snapshots;
mod table;
mod ways_on;

use std::time::Duration;

use crossterm::event::{Event, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;

use super::capabilities::{Depth, Glyphs};
use super::keymap::Key;
use super::paint::{Frame, width_of};
use super::{App, Capabilities, Context, Window};
use crate::runner::Services;
use crate::store::{Library, Settings};
use crate::time::Time;

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

/// A window that does not tell its pixels.
const fn window(columns: u16, rows: u16) -> Window {
    Window { cells: (columns, rows), pixels: (0, 0) }
}

struct Driver {
    app: App,
    area: Rect,
    now: Time,
    /// The saved games, and the profile in a folder of its own.
    folder: TempDir,
}

impl Driver {
    fn new(record: &str) -> Self {
        Self::with_settings(record, "")
    }

    /// The game is not saved, so that a test sees only the files that it makes.
    fn with_settings(record: &str, settings: &str) -> Self {
        Self::at_home(record, settings, TempDir::new().unwrap(), false)
    }

    /// With a profile, which outlasts [`Self::restarted`].
    fn with_profile(record: &str) -> Self {
        Self::at_home(record, "", TempDir::new().unwrap(), true)
    }

    fn restarted(self, settings: &str) -> Self {
        Self::at_home("", settings, self.folder, true)
    }

    fn at_home(record: &str, settings: &str, folder: TempDir, has_profile: bool) -> Self {
        let capabilities = Capabilities::FULL;
        let library = Some(Library::at(folder.path().into()));
        let services =
            Services::with_files(library, has_profile.then(|| folder.path().join("profile")), None, true);
        let mut cx = Context::new(Settings::from_text(settings).unwrap(), None, services, capabilities)
            .unwrap()
            .with_earlier_choices();
        cx.has_usual_game = record.is_empty();
        let app = App::of_text(record, cx).unwrap();
        Self { app, area: Rect::new(0, 0, 80, 24), now: Time::EPOCH, folder }
    }

    fn sized(mut self, width: u16, height: u16) -> Self {
        self.area = Rect::new(0, 0, width, height);
        self
    }

    fn frame(&mut self) -> Frame {
        self.app.frame(self.area, self.now)
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.frame();
        self.app.handle(event, self.now);
        self
    }

    /// Keys as the settings spell them, separated by spaces.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace().map(|key| key.parse::<Key>().unwrap()) {
            let modifiers = if key.control { KeyModifiers::CONTROL } else { KeyModifiers::NONE };
            self.send(Event::Key(KeyEvent::new(key.code, modifiers)));
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, at: Position) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column: at.x, row: at.y, modifiers: KeyModifiers::NONE }))
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.frame();
        self.now += Duration::from_millis(milliseconds);
        self
    }

    fn settle(&mut self) -> &mut Self {
        self.wait(10_000)
    }

    /// Gives background work the real time that it needs to show the text.
    fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |driver| driver.shows(text))
    }

    fn expect_moves(&mut self, moves: usize) -> &mut Self {
        self.until(&format!("move {moves}"), |driver| driver.moves() >= moves)
    }

    /// How many moves have been played in the game.
    fn moves(&mut self) -> usize {
        self.frame();
        self.app.game().unwrap().session().turns().len()
    }

    /// Runs a command by a word of its name.
    fn run(&mut self, word: &str) -> &mut Self {
        self.press("?").send(Event::Paste(word.into())).press("Enter")
    }

    fn until(&mut self, text: &str, is_so: impl Fn(&mut Self) -> bool) -> &mut Self {
        for _ in 0..10_000 {
            if is_so(self) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(4));
            self.now += Duration::from_millis(20);
        }
        panic!("no {text:?} on:\n{}", self.text());
    }

    fn text(&mut self) -> String {
        let buffer = self.frame().buffer;
        let row = |row: Rect| {
            let mut text = String::new();
            for position in row.positions() {
                // A wide character covers the next cell.
                if width_of(&text) == position.x {
                    text += buffer[position].symbol();
                }
            }
            text.trim_end().to_owned() + "\n"
        };
        buffer.area.rows().map(row).collect()
    }

    /// Whether the words are on screen, however they are spaced.
    fn reads(&mut self, words: &str) -> bool {
        crate::text::one_line(&self.text()).contains(words)
    }

    fn shows(&mut self, text: &str) -> bool {
        self.text().contains(text)
    }

    fn find(&mut self, wanted: &str) -> Position {
        let text = self.text();
        let place =
            |(y, line): (usize, &str)| Some(Position::new(width_of(&line[..line.find(wanted)?]), y as u16));
        text.lines().enumerate().find_map(place).unwrap_or_else(|| panic!("no {wanted:?} on:\n{text}"))
    }

    fn click(&mut self, text: &str) -> &mut Self {
        let at = self.find(text);
        self.mouse(CLICK, at)
    }
}
