//! The list of saved games. It fills in from a background job, so it opens at once however long it is.

mod draw;
mod replays;

use std::fs;
use std::path::{Path, PathBuf};

use ratatui::layout::Rect;

use self::replays::Replays;
use super::{Flow, Screen};
use crate::job::Job;
use crate::store::{Entry, FileError, Standings};
use crate::text::{count, printable_name};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::theme::Role;

/// Files read between one update of the list and the next: a screenful, and then more at a time.
const FIRST_BATCH: usize = 32;
const BATCH: usize = 512;

enum Listing {
    Batch(Vec<Entry>),
    Done(Result<(), FileError>),
}

/// What is about to be done with the chosen game.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Intent {
    None,
    /// Once its replay is done.
    Open,
    Explore,
    /// Once that is confirmed.
    Delete,
}

impl Intent {
    const fn needs_a_replay(self) -> bool {
        matches!(self, Self::Open | Self::Explore)
    }
}

pub(super) struct SavedGames {
    /// The file of the game that is being played.
    current: Option<PathBuf>,
    entries: Vec<Entry>,
    standings: Standings,
    reading: Option<Job<Listing>>,
    /// Why there is no list.
    unreadable: Option<FileError>,
    replays: Replays,
    chosen: usize,
    top: usize,
    intent: Intent,
    failure: Option<String>,
}

impl SavedGames {
    pub(super) fn new(current: Option<PathBuf>, cx: &Context) -> Self {
        let reading = cx.library.clone().map(|library| {
            Job::spawn(&cx.waker, move |worker| {
                let listed = library.paths().map(|paths| {
                    let (first, rest) = paths.split_at(FIRST_BATCH.min(paths.len()));
                    for batch in [first]
                        .into_iter()
                        .chain(rest.chunks(BATCH))
                        .take_while(|_| worker.go_on().is_continue())
                    {
                        worker.send(Listing::Batch(Entry::read_all(batch)));
                    }
                });
                worker.send(Listing::Done(listed));
            })
        });
        Self {
            current: current.and_then(|path| path.canonicalize().ok()),
            reading,
            entries: Vec::new(),
            standings: Standings::default(),
            unreadable: None,
            replays: Replays::default(),
            chosen: 0,
            top: 0,
            intent: Intent::None,
            failure: None,
        }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.entries.len().saturating_sub(1));
    }

    fn delete(&mut self) -> Result<(), FileError> {
        if let Some(Entry { path, .. }) = self.entries.get(self.chosen) {
            fs::remove_file(path).map_err(|error| FileError::io(path, &error))?;
            self.replays.forget(path);
            self.entries.remove(self.chosen);
            self.recount();
            self.choose(self.chosen);
        }
        Ok(())
    }

    fn recount(&mut self) {
        self.standings = Standings::default();
        self.standings.count(&self.entries);
    }

    /// Long records are replayed one at a time, in order, so that passing over them starts nothing.
    fn follow_replays(&mut self, cx: &Context) {
        let is_long = |entry: &Entry| entry.summary.as_ref().is_ok_and(|game| game.outcome.is_none());
        let chosen = self.entries.get(self.chosen).filter(|entry| entry.summary.is_ok());
        let chosen = chosen.filter(|&entry| self.intent.needs_a_replay() || !is_long(entry));
        let wanted = chosen.into_iter().chain(self.entries.iter().find(|entry| is_long(entry)));
        let known =
            self.replays.follow(&wanted.map(|entry| entry.path.as_path()).collect::<Vec<&Path>>(), cx);
        for (path, summary) in known {
            let Some(entry) = self.entries.iter_mut().find(|entry| entry.path == path) else { continue };
            let was_counted = !is_long(entry);
            entry.summary = summary;
            if !was_counted {
                self.standings.count(std::slice::from_ref(entry));
                // The next long one can start.
                cx.waker.wake();
            }
        }
    }
}

impl Screen for SavedGames {
    fn scope(&self) -> Scope {
        Scope::SavedGames
    }

    fn handle(&mut self, input: Input, _: &Context) -> Flow {
        if matches!(input, Input::Hover(_)) {
            return Flow::Stay;
        }
        let intent = std::mem::replace(&mut self.intent, Intent::None);
        let by = |rows: isize| self.chosen.saturating_add_signed(rows);
        self.failure = None;
        match input {
            Input::Action(Action::Confirm) if intent == Intent::Delete => {
                self.failure = self.delete().err().map(|error| error.to_string())
            }
            _ if intent == Intent::Delete => {}
            Input::Action(Action::Cancel) if intent.needs_a_replay() => {}
            Input::Action(Action::Cancel) => return Flow::Close,
            Input::Action(Action::Help) => return Flow::Help,
            Input::Action(Action::Confirm) => self.intent = Intent::Open,
            Input::Action(Action::Explore) => self.intent = Intent::Explore,
            Input::Click(Spot::Entry(index)) if index == self.chosen => self.intent = Intent::Open,
            Input::Click(Spot::Entry(index)) => self.choose(index),
            Input::Action(Action::Delete) if !self.entries.is_empty() => self.intent = Intent::Delete,
            Input::Action(Action::Up) => self.choose(by(-1)),
            Input::Action(Action::Down) => self.choose(by(1)),
            Input::Action(Action::Earlier) => self.choose(by(-10)),
            Input::Action(Action::Later) => self.choose(by(10)),
            Input::Action(Action::First) => self.choose(0),
            Input::Action(Action::Last) => self.choose(usize::MAX),
            Input::Wheel(rows) => self.choose(by(rows)),
            _ => {}
        }
        Flow::Stay
    }

    fn take_flow(&mut self, cx: &Context) -> Flow {
        self.follow_replays(cx);
        let Some(Entry { path, .. }) = self.entries.get(self.chosen) else { return Flow::Stay };
        match self.intent {
            Intent::Open => self.replays.take(path).map_or(Flow::Stay, |game| Flow::Start(game.play(cx))),
            // Its file is its table's to write.
            Intent::Explore if self.current.is_some() && path.canonicalize().ok() == self.current => {
                Flow::Perform(Action::Explore)
            }
            Intent::Explore => self.replays.take(path).map_or(Flow::Stay, |game| {
                self.intent = Intent::None;
                game.explore(cx)
                    .map_err(|refusal| self.failure = Some(refusal))
                    .map_or(Flow::Stay, Flow::Open)
            }),
            Intent::None | Intent::Delete => Flow::Stay,
        }
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        for listing in Vec::from_iter(self.reading.iter().flat_map(Job::results)) {
            match listing {
                Listing::Batch(entries) => {
                    self.standings.count(&entries);
                    self.entries.extend(entries);
                }
                Listing::Done(listed) => (self.reading, self.unreadable) = (None, listed.err()),
            }
        }
        self.follow_replays(cx);
        // A replay that ended just now is opened by the next frame.
        if self.intent.needs_a_replay()
            && self.entries.get(self.chosen).is_some_and(|entry| self.replays.get(&entry.path).is_some())
        {
            cx.waker.wake();
        }
        let rows = usize::from(Self::layout(area).0.height.saturating_sub(1).max(1));
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(rows), self.chosen);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        self.draw_body(area, surface);
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let chosen = self.entries.get(self.chosen);
        let error = self.unreadable.as_ref().or(chosen.and_then(|entry| entry.summary.as_ref().err()));
        let error = self.failure.clone().or(error.map(FileError::to_string));
        let message = match (chosen, error) {
            _ if self.intent == Intent::Delete => Notice::warning("Delete this game for good?"),
            (_, Some(error)) => Notice::warning(error),
            (Some(entry), None) if self.intent.needs_a_replay() => Notice::plain(format!(
                "Opening: {}% replayed.",
                self.replays.percent(&entry.path).unwrap_or(100)
            )),
            (Some(entry), None) => {
                let ending =
                    entry.summary.as_ref().ok().and_then(|game| game.outcome.as_ref()?.ending.clone());
                ending.map_or_else(|| Notice::new(printable_name(&entry.path), Role::Muted), Notice::plain)
            }
            (None, None) if cx.library.is_none() => {
                Notice::warning("There is no home folder to keep games in.")
            }
            (None, None) => Notice::plain("Every game is saved as it is played."),
        };
        let hints = match (self.intent == Intent::Delete, chosen) {
            (true, _) => vec![Hint(&[Action::Confirm], "delete")],
            (false, Some(_)) => {
                vec![
                    Hint(&[Action::Confirm], "open"),
                    Hint(&[Action::Explore], "analyse"),
                    Hint(&[Action::Delete], "delete"),
                    Hint(&[Action::Up, Action::Down], "choose"),
                ]
            }
            (false, None) => Vec::new(),
        };
        let subtitle =
            count(self.entries.len(), "game") + if self.reading.is_some() { " so far" } else { "" };
        ChromeText {
            title: "Saved games",
            subtitle,
            corner: None,
            message: message.into(),
            hints,
            exits: ChromeText::BACK,
        }
    }
}
