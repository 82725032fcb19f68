//! The list of saved games. It fills in from a background job, so it opens at once however long it is.

use std::fs;
use std::sync::atomic::Ordering;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Flow, Screen};
use crate::store::{Entry, FileError, RecordFile, Standings, Tally};
use crate::text::{count, pad, printable_path};
use crate::tui::boards::Picture;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::{Surface, centred, take_bottom, take_left, take_top, width_of};
use crate::tui::panels::{Notice, Trim};
use crate::tui::theme::Role;

/// Files read between one update of the list and the next: a screenful, and then more at a time.
const FIRST_BATCH: usize = 32;
const BATCH: usize = 512;
const WIDEST: u16 = 120;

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
        super::table(&file.record, file.home(), cx).map(Flow::Start).map_err(|error| file.blame(&error))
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

    /// The list with its heading, and the room under it.
    fn layout(area: Rect) -> (Rect, Rect) {
        let mut list = centred(area.inner(Margin::new(1, 0)), WIDEST, area.height);
        let below = if list.height >= 17 { (list.height / 2 + 1).min(22) } else { 0 };
        let below = take_bottom(&mut list, below);
        (list, below)
    }

    fn draw_list(&self, mut area: Rect, surface: &mut Surface<'_>) {
        let width = area.width.into();
        let heading = columns(["Game", "Players", "Date", "Moves", "Result"], width);
        surface.line(take_top(&mut area, 1), surface.span(heading, Role::Heading));
        for ((index, entry), row) in self.entries.iter().enumerate().skip(self.top).zip(area.rows()) {
            let text = match &entry.summary {
                Ok(game) => columns(
                    [game.kind.title(), &game.players, &game.date, &game.moves.to_string(), &game.result],
                    width,
                ),
                Err(_) => pad(
                    &format!(
                        " Damaged: {}",
                        printable_path(entry.path.file_name().unwrap_or_default().as_ref())
                    ),
                    width,
                ),
            };
            let usual = if entry.summary.is_ok() { Role::Text } else { Role::Warning };
            surface.line(row, surface.span(text, if index == self.chosen { Role::Selected } else { usual }));
            surface.hotspot(row, Spot::Entry(index));
            if index == self.chosen {
                surface.rest_cursor(row.x, row.y);
            }
        }
    }

    /// The chosen game's players come first, so that they are never the ones cut off.
    fn draw_standings(&self, area: Rect, surface: &mut Surface<'_>) {
        let inside = surface.panel(area, "Players");
        let name_width = usize::from(inside.width).saturating_sub(18);
        let chosen = self.entries.get(self.chosen).and_then(|entry| entry.summary.as_ref().ok());
        let heading = surface.span(format!("{}   Won Drawn  Lost", pad("", name_width)), Role::Muted);
        let lines = self.standings.ranked(chosen).into_iter().map(|(name, Tally { won, drawn, lost })| {
            Line::from(format!("{}{won:6}{drawn:6}{lost:6}", pad(name, name_width)))
        });
        surface.lines(inside, [heading.into()].into_iter().chain(lines));
    }
}

/// One row of the table. A narrow window loses the date, then the game and the length.
fn columns([game, players, date, moves, result]: [&str; 5], width: usize) -> String {
    let (before, after) = match width {
        72.. => (pad(game, 13), format!("{} {moves:>6}  {}", pad(date, 16), pad(result, 13))),
        52.. => (pad(game, 13), format!("{moves:>6}  {}", pad(result, 13))),
        _ => (String::new(), pad(result, 13)),
    };
    let room = width.saturating_sub(usize::from(width_of(&format!(" {before} {after}"))));
    format!(" {before}{} {after}", pad(players, room))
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
        if self.entries.is_empty() {
            let text = if self.reading.is_some() { "" } else { "No saved games yet." };
            return surface.line(centred(area, area.width, 1), Line::from(text).centered());
        }
        let (list, mut below) = Self::layout(area);
        self.draw_list(list, surface);
        if !below.is_empty() {
            let width = below.width / 2;
            let stage = take_left(&mut below, width);
            if let Some(picture) = &self.picture {
                picture.draw(stage, surface);
            }
            self.draw_standings(below, surface);
        }
    }

    fn trim(&self, cx: &Context) -> Trim<'_> {
        let chosen = self.entries.get(self.chosen);
        let message =
            match (chosen, self.failure.as_ref().or(chosen.and_then(|entry| entry.summary.as_ref().err()))) {
                _ if self.is_deleting => Notice::warning("Delete this game for good?"),
                (_, Some(error)) => Notice::warning(error),
                (Some(entry), None) => Notice::new(
                    printable_path(entry.path.file_name().unwrap_or_default().as_ref()),
                    Role::Muted,
                ),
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
