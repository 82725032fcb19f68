//! The list of saved games. It fills in from a background job, so it opens at once however long it is.

mod draw;
mod replays;

use ratatui::layout::Rect;

use self::replays::{Replayed, Replays};
use super::analysis::AnalysisBoard;
use super::{Flow, Screen, host_again_menu, start_game};
use crate::job::Job;
use crate::rules::Message;
use crate::store::{Entry, FileError, SavedId, Summary};
use crate::text::{count, sentence};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Field, MessageLine, Notice};
use crate::tui::theme::Role;

/// Files read between one update of the list and the next: a screenful, and then more at a time.
const FIRST_BATCH: usize = 32;
const BATCH: usize = 2048;

enum Listing {
    Batch(Vec<Entry>),
    Done(Result<(), FileError>),
}

/// What is about to be done.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Intent {
    None,
    /// The chosen game opens once it has been replayed.
    Open,
    /// The chosen game goes to the analysis board once it has been replayed.
    Explore,
    /// The chosen game is deleted once that is confirmed.
    Delete,
    /// The filter is being typed.
    Filter,
}

impl Intent {
    const fn needs_a_replay(self) -> bool {
        matches!(self, Self::Open | Self::Explore)
    }
}

pub(super) struct SavedGameList {
    /// The game that is being played.
    current: Option<SavedId>,
    entries: Vec<Entry>,
    /// The indexes of the entries that pass the filter.
    listed: Vec<usize>,
    filter: Field,
    reading: Option<Job<Listing>>,
    /// Why there is no list.
    unreadable: Option<FileError>,
    replays: Replays,
    chosen: usize,
    top: usize,
    intent: Intent,
    failure: Option<Message>,
}

impl SavedGameList {
    pub(super) fn new(current: Option<SavedId>, cx: &Context) -> Self {
        let games = cx.services.saved_games.clone();
        let reading = cx.services.jobs.spawn(move |worker| {
            let listed = games.list().map(|ids| {
                let (first, rest) = ids.split_at(FIRST_BATCH.min(ids.len()));
                for batch in
                    [first].into_iter().chain(rest.chunks(BATCH)).take_while(|_| worker.go_on().is_continue())
                {
                    worker.send(Listing::Batch(Entry::read_all(&*games, batch)));
                }
            });
            worker.send(Listing::Done(listed));
        });
        Self { current, reading: Some(reading), ..Self::empty() }
    }

    /// A list of one game, which opens as soon as it has been replayed.
    pub(super) fn opening(entry: Entry) -> Self {
        Self { entries: vec![entry], listed: vec![0], intent: Intent::Open, ..Self::empty() }
    }

    fn empty() -> Self {
        Self {
            current: None,
            reading: None,
            entries: Vec::new(),
            listed: Vec::new(),
            filter: Field::default(),

            unreadable: None,
            replays: Replays::default(),
            chosen: 0,
            top: 0,
            intent: Intent::None,
            failure: None,
        }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.listed.len().saturating_sub(1));
    }

    fn chosen(&self) -> Option<&Entry> {
        self.entries.get(*self.listed.get(self.chosen)?)
    }

    /// Lists the games that have every word of the filter somewhere in their row.
    fn apply_filter(&mut self) {
        let fold = |text: &str| text.to_lowercase().replace('×', "x");
        let filter = fold(self.filter.text());
        let passes = |&index: &usize| {
            filter.is_empty() || {
                let entry = &self.entries[index];
                let names = entry.summary.iter().flat_map(Summary::titles);
                let row = fold(&Vec::from_iter(self.describe(entry).into_iter().chain(names)).join(" "));
                filter.split_whitespace().all(|word| row.contains(word))
            }
        };
        self.listed = (0..self.entries.len()).filter(passes).collect();
        self.choose(self.chosen);
    }

    fn edit_filter(&mut self, input: &Input) {
        match input {
            Input::Action(Action::Confirm) => return,
            Input::Action(Action::Cancel) => self.filter = Field::default(),
            _ => {
                self.filter.edit(input);
                self.intent = Intent::Filter;
            }
        }
        self.chosen = 0;
        self.apply_filter();
    }

    fn delete(&mut self, cx: &Context) -> Result<(), FileError> {
        if let Some(&index) = self.listed.get(self.chosen) {
            let id = &self.entries[index].id;
            cx.services.saved_games.delete(id)?;
            self.replays.forget(id);
            self.entries.remove(index);

            self.apply_filter();
        }
        Ok(())
    }

    /// Long records are replayed one at a time, in order, so that passing over them starts nothing.
    fn follow_replays(&mut self, cx: &Context) {
        let is_long = |entry: &Entry| entry.summary.as_ref().is_ok_and(|game| game.outcome.is_none());
        let chosen = self
            .listed
            .get(self.chosen)
            .map(|&index| &self.entries[index])
            .filter(|entry| entry.summary.is_ok());
        let chosen = chosen.filter(|&entry| self.intent.needs_a_replay() || !is_long(entry));
        let wanted = chosen.into_iter().chain(self.entries.iter().find(|entry| is_long(entry)));
        let known = self.replays.follow(&wanted.map(|entry| &entry.id).collect::<Vec<_>>(), cx);
        for (id, summary) in known {
            let Some(entry) = self.entries.iter_mut().find(|entry| entry.id == id) else { continue };
            let was_counted = !is_long(entry);
            entry.summary = summary;
            if !was_counted {
                // The next long one can start.
                cx.services.jobs.waker().wake();
            }
        }
    }
}

impl Screen for SavedGameList {
    fn scope(&self) -> Scope {
        Scope::SavedGames
    }

    fn commands(&self) -> Vec<Action> {
        vec![Action::Explore, Action::Filter, Action::Delete]
    }

    fn takes_text(&self) -> bool {
        self.intent == Intent::Filter
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        if matches!(input, Input::Hover(_)) {
            return Flow::Stay;
        }
        let intent = std::mem::replace(&mut self.intent, Intent::None);
        let is_opening = intent.needs_a_replay() && self.chosen().is_some_and(|entry| entry.summary.is_ok());
        let by = |rows: isize| self.chosen.saturating_add_signed(rows);
        self.failure = None;
        match input {
            Input::Action(Action::Confirm) if intent == Intent::Delete => {
                self.failure = self.delete(cx).err().map(|error| error.to_string().into())
            }
            _ if intent == Intent::Delete => {}
            Input::Action(Action::Confirm | Action::Cancel | Action::Left | Action::Right)
            | Input::Key(_)
            | Input::Paste(_)
                if intent == Intent::Filter =>
            {
                self.edit_filter(&input)
            }
            Input::Action(Action::Filter) => self.intent = Intent::Filter,
            Input::Action(Action::Cancel) if is_opening => {}
            Input::Action(Action::Cancel) => return Flow::Close,

            Input::Action(Action::Confirm) => self.intent = Intent::Open,
            Input::Action(Action::Explore) => self.intent = Intent::Explore,
            Input::Click(Spot::Entry(index)) if index == self.chosen => self.intent = Intent::Open,
            Input::Click(Spot::Entry(index)) => self.choose(index),
            Input::Action(Action::Delete) if !self.listed.is_empty() => self.intent = Intent::Delete,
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
        let Some(id) = &self.chosen().map(|entry| entry.id.clone()) else { return Flow::Stay };
        // A running game's file is its table's to write.
        if self.intent == Intent::Explore
            && self.current.as_ref().is_some_and(|current| current.is_same_game(id))
        {
            return Flow::Perform(Action::Explore);
        }
        let Some(game) = self.intent.needs_a_replay().then(|| self.replays.take(id)).flatten() else {
            return Flow::Stay;
        };
        let flow = match (std::mem::replace(&mut self.intent, Intent::None), cx.services.earlier_plan(&game))
        {
            (Intent::Explore, _) => AnalysisBoard::open(game, cx),
            (_, Some(plan)) => Ok(Flow::Open(host_again_menu(game, plan))),
            _ => start_game(game, cx.next_seed(), None, cx).map(Flow::Start).map_err(Into::into),
        };
        flow.map_err(|refusal| self.failure = Some(refusal.sentence())).unwrap_or(Flow::Stay)
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        for listing in Vec::from_iter(self.reading.iter().flat_map(Job::results)) {
            match listing {
                Listing::Batch(entries) => {
                    self.entries.extend(entries);
                    self.apply_filter();
                }
                Listing::Done(listed) => (self.reading, self.unreadable) = (None, listed.err()),
            }
        }
        self.follow_replays(cx);
        // A replay that ended just now is opened by the next frame.
        if self.intent.needs_a_replay()
            && self.chosen().is_some_and(|entry| self.replays.get(&entry.id).is_some())
        {
            cx.services.jobs.waker().wake();
        }
        let rows = usize::from((Self::layout(area).0.height / draw::ROWS_FOR_A_GAME).max(1));
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(rows), self.chosen);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        self.draw_body(area, surface);
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let chosen = self.chosen();
        let error = self.unreadable.as_ref().or(chosen.and_then(|entry| entry.summary.as_ref().err()));
        let error = self.failure.clone().or(error.map(|error| error.to_string().into()));
        let message = match (chosen, error) {
            _ if self.intent == Intent::Delete => Notice::warning("Delete this game for good?"),
            (_, Some(error)) => Notice::warning(error),
            (Some(entry), None) if self.intent.needs_a_replay() => Notice::plain(format!(
                "Opening: {}% replayed.",
                self.replays.percent(&entry.id).unwrap_or(100)
            )),
            (Some(entry), None) => {
                let ending = self.replays.get(&entry.id).and_then(Replayed::ending);
                let remark = entry
                    .summary
                    .as_ref()
                    .ok()
                    .and_then(draw::remark)
                    .map(|words| format!(" {}", sentence(words)));
                Notice::aside((ending.unwrap_or_default() + &remark.unwrap_or_default()).trim())
            }
            (None, None) if !self.entries.is_empty() => Notice::plain("No game has all of those words."),
            (None, None) if !cx.services.saved_games.is_lasting() => {
                Notice::warning("There is no home folder to keep games in.")
            }
            (None, None) => Notice::plain("Every game is saved as it is played."),
        };
        let hints = match self.intent {
            Intent::Delete => vec![Hint(&[Action::Confirm], "delete")],
            Intent::Filter => vec![Hint(&[Action::Confirm], "keep it")],
            _ => vec![
                Hint(&[Action::Up, Action::Down], "choose"),
                Hint(&[Action::Confirm], "open"),
                Hint(&[Action::Filter], "search"),
                Hint(&[Action::Delete], "this game"),
            ],
        };
        let subtitle =
            count(self.entries.len(), "game") + if self.reading.is_some() { " so far" } else { "" };
        let corner = Some(self.filter.text().trim()).filter(|words| !words.is_empty());
        let corner =
            corner.map(|words| Notice::new(format!("{} with: {words}", self.listed.len()), Role::Heading));
        let advice = Notice::new("A game, size, name, date or result.", Role::Muted);
        let message = if self.takes_text() {
            MessageLine::Prompt("Search:", &self.filter, advice)
        } else {
            message.into()
        };
        ChromeText { subtitle: subtitle.into(), corner, ..ChromeText::new("Saved games", message, hints) }
    }
}
