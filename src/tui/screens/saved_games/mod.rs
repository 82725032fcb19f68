//! The list of saved games. It fills in from a background job, so it opens at once however long it is.

mod draw;

use std::fs;
use std::sync::atomic::Ordering;

use ratatui::layout::Rect;

use super::{Flow, Screen};
use crate::store::{Entry, FileError, RecordFile, Standings};
use crate::text::{count, printable_name};
use crate::tui::boards::Picture;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::{Notice, Trim};
use crate::tui::theme::Role;

/// Files read between one update of the list and the next: a screenful, and then more at a time.
const FIRST_BATCH: usize = 32;
const BATCH: usize = 512;

pub(super) struct SavedGames {
    entries: Vec<Entry>,
    standings: Standings,
    /// Sends batches, then `None`.
    reading: Option<Job<Option<Vec<Entry>>>>,
    chosen: usize,
    top: usize,
    /// The chosen game's position, which may take a long replay.
    picturing: Option<Job<Picture>>,
    picture: Option<Picture>,
    is_deleting: bool,
    failure: Option<FileError>,
}

impl SavedGames {
    pub(super) fn new(cx: &Context) -> Self {
        let reading = cx.library.clone().map(|library| {
            Job::spawn(&cx.waker, move |worker| {
                let paths = library.paths();
                let (first, rest) = paths.split_at(FIRST_BATCH.min(paths.len()));
                let wanted = |_: &_| !worker.stop_flag().load(Ordering::Relaxed);
                for batch in [first].into_iter().chain(rest.chunks(BATCH)).take_while(wanted) {
                    worker.send(Some(Entry::read_all(batch)));
                }
                worker.send(None);
            })
        });
        Self {
            reading,
            entries: Vec::new(),
            standings: Standings::default(),
            chosen: 0,
            top: 0,
            picturing: None,
            picture: None,
            is_deleting: false,
            failure: None,
        }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.entries.len().saturating_sub(1));
        self.picturing = None;
    }

    fn open(&self, cx: &Context) -> Result<Flow, FileError> {
        let Some(entry) = self.entries.get(self.chosen) else { return Ok(Flow::Stay) };
        let file = RecordFile::read(&entry.path)?;
        super::game_screen(&file.record, file.home(), cx).map(Flow::Start).map_err(|error| file.blame(&error))
    }

    fn delete(&mut self) -> Result<Flow, FileError> {
        if let Some(Entry { path, .. }) = self.entries.get(self.chosen) {
            fs::remove_file(path).map_err(|error| FileError::io(path, &error))?;
            self.entries.remove(self.chosen);
            self.standings = Standings::default();
            self.standings.count(&self.entries);
            self.picture = None;
            self.choose(self.chosen);
        }
        Ok(Flow::Stay)
    }
}

impl Screen for SavedGames {
    fn scope(&self) -> Scope {
        Scope::SavedGames
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        if matches!(input, Input::Hover(_)) {
            return Flow::Stay;
        }
        let was_deleting = std::mem::take(&mut self.is_deleting);
        let by = |rows: isize| self.chosen.saturating_add_signed(rows);
        let mut outcome = Ok(Flow::Stay);
        match input {
            Input::Action(Action::Confirm) if was_deleting => outcome = self.delete(),
            _ if was_deleting => {}
            Input::Action(Action::Cancel) => return Flow::Close,
            Input::Action(Action::Help) => return Flow::Help,
            Input::Action(Action::Confirm) => outcome = self.open(cx),
            Input::Click(Spot::Entry(index)) if index == self.chosen => outcome = self.open(cx),
            Input::Click(Spot::Entry(index)) => self.choose(index),
            Input::Action(Action::Delete) => self.is_deleting = !self.entries.is_empty(),
            Input::Action(Action::Up) => self.choose(by(-1)),
            Input::Action(Action::Down) => self.choose(by(1)),
            Input::Action(Action::Earlier) => self.choose(by(-10)),
            Input::Action(Action::Later) => self.choose(by(10)),
            Input::Action(Action::First) => self.choose(0),
            Input::Action(Action::Last) => self.choose(usize::MAX),
            Input::Wheel(rows) => self.choose(by(rows)),
            _ => {}
        }
        self.failure = outcome.as_ref().err().cloned();
        outcome.unwrap_or(Flow::Stay)
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        for batch in Vec::from_iter(self.reading.iter().flat_map(Job::results)) {
            match batch {
                Some(entries) => {
                    self.standings.count(&entries);
                    self.entries.extend(entries);
                }
                None => self.reading = None,
            }
        }
        match (&self.picturing, self.entries.get(self.chosen)) {
            (Some(job), _) => self.picture = job.results().last().or(self.picture.take()),
            (None, Some(Entry { path, summary: Ok(_) })) => {
                let path = path.clone();
                self.picturing = Some(Job::spawn(&cx.waker, move |worker| {
                    if let Some(picture) =
                        RecordFile::read(&path).ok().and_then(|file| Picture::of(&file.record).ok())
                    {
                        worker.send(picture);
                    }
                }));
            }
            (None, _) => self.picture = None,
        }
        let rows = usize::from(Self::layout(area).0.height.saturating_sub(1).max(1));
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(rows), self.chosen);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        self.draw_body(area, surface);
    }

    fn trim(&self, cx: &Context) -> Trim<'_> {
        let chosen = self.entries.get(self.chosen);
        let message =
            match (chosen, self.failure.as_ref().or(chosen.and_then(|entry| entry.summary.as_ref().err()))) {
                _ if self.is_deleting => Notice::warning("Delete this game for good?"),
                (_, Some(error)) => Notice::warning(error),
                (Some(entry), None) => Notice::new(printable_name(&entry.path), Role::Muted),
                (None, None) if cx.library.is_none() => {
                    Notice::warning("There is no home folder to keep games in.")
                }
                (None, None) => Notice::plain("Every game is saved as it is played."),
            };
        let hints = match (self.is_deleting, chosen) {
            (true, _) => vec![Hint(&[Action::Confirm], "delete")],
            (false, Some(_)) => {
                vec![
                    Hint(&[Action::Confirm], "open"),
                    Hint(&[Action::Delete], "delete"),
                    Hint(&[Action::Up, Action::Down], "choose"),
                ]
            }
            (false, None) => Vec::new(),
        };
        let subtitle =
            count(self.entries.len(), "game") + if self.reading.is_some() { " so far" } else { "" };
        Trim {
            title: "Saved games",
            subtitle,
            corner: None,
            message: message.into(),
            hints,
            exits: Trim::BACK,
        }
    }
}
