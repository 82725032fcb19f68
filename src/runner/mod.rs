//! Runs a table: it gives the table its inputs, and carries out the effects with files, the pool and mailboxes.
//!
//! A front end reaches a table through a [`Client`]. Only the host's has the [`Runner`] itself, and so the files.

mod client;
mod club;
mod coach;
mod computer;
mod cue;
mod door;
mod files;
mod invitations;
mod kept;
mod link;
mod mailbox;
mod services;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

pub(crate) use self::client::{Client, Event, public_record};
pub(crate) use self::club::{Asides, ClubGames, Proposal};
pub(crate) use self::coach::{Effort, Permit, Study};
use self::computer::Computers;
pub(crate) use self::computer::think;
pub(crate) use self::cue::Cue;
pub(crate) use self::door::{Access, Door};
pub(crate) use self::files::GameFiles;
pub(crate) use self::invitations::{Invitations, Plan, Reception};
pub(crate) use self::kept::{Keeper, NotStored};
pub(crate) use self::link::Link;
pub(crate) use self::mailbox::Dismissal;
use self::mailbox::{Letter, Mailbox};
pub(crate) use self::services::{HostedTables, Reminder, Services, Start, Tables};
use crate::job::{Jobs, lock};
use crate::person::PersonId;
use crate::record::Notes;
use crate::rules::Seat;
use crate::store::{Existing, SaveError, SaveNews, SavedId};
use crate::table::{Effect, Input, Role, Table, TableError, guest_in};
use crate::time::Time;
use crate::training::Report;

/// Why Ctrl-Z does nothing in a hosted game, as a clause.
pub(crate) const NO_SUSPENDING: &str =
    "a hosted game cannot be suspended, since the others would have to wait";

/// How many games of a series a guest can still ask for.
const EARLIER_GAMES_KEPT: usize = 100;

/// A running table. Its clones are all the same table.
#[derive(Clone)]
pub(crate) struct Runner(Arc<Mutex<Running>>);

/// Where a table's game is stored.
enum Storage {
    Files(Box<GameFiles>),
    Kept(Box<dyn Keeper>),
    Nothing,
}

impl Storage {
    fn files(&mut self) -> Option<&mut GameFiles> {
        if let Self::Files(files) = self { Some(files) } else { None }
    }

    fn failure(&self) -> Option<SaveError> {
        if let Self::Files(files) = self { files.failure() } else { None }
    }
}

struct Running {
    table: Table,
    storage: Storage,
    /// What a keeper has to say of a game that has just ended, until the ending itself has been told.
    report: Option<(PersonId, Report)>,
    computers: Computers,
    /// The connection of each person who is at the table.
    mailboxes: BTreeMap<PersonId, Arc<Mailbox>>,
    /// The computers' searches run in these. Their waker wakes whoever calls [`Runner::tick`].
    jobs: Jobs,
    /// The latest id that was given to someone with no seat. Theirs follow the guests'.
    last_id: PersonId,
    is_closed: bool,
    /// The records of the games before this one, by their numbers in the series.
    earlier_games: BTreeMap<usize, String>,
}

impl Runner {
    /// Whoever `jobs` wakes must then call [`Self::tick`].
    pub(crate) fn new(table: Table, files: GameFiles, jobs: Jobs) -> Self {
        Self::with_storage(table, Storage::Files(files.into()), jobs)
    }

    fn with_storage(table: Table, storage: Storage, jobs: Jobs) -> Self {
        let (computers, mailboxes) = (Computers::default(), BTreeMap::new());
        Self(Arc::new(Mutex::new(Running {
            table,
            storage,
            report: None,
            computers,
            mailboxes,
            jobs,
            last_id: guest_in(Seat::P4),
            is_closed: false,
            earlier_games: BTreeMap::new(),
        })))
    }

    /// A client for whoever is at this keyboard.
    pub(crate) fn sit_down(&self, jobs: Jobs, now: Time) -> Client {
        Client::join(self, PersonId::HOST, Role::Host, jobs, now)
    }

    /// Does whatever has fallen due, and says when to call again unless woken sooner.
    pub(crate) fn tick(&self, now: Time) -> Option<Time> {
        let mut running = lock(&self.0);
        running.catch_up(now);
        running.table.wake_at()
    }

    /// Stops the clocks and the computers for as long as `stop` takes, which gives the time afterwards.
    pub(crate) fn suspend(&self, now: Time, stop: impl FnOnce() -> Time) {
        lock(&self.0).tell(Input::Suspend(true), now);
        let later = stop();
        lock(&self.0).tell(Input::Suspend(false), later);
    }

    /// Stops the game for good, sends any guests away, and tries once more to save whatever could not be. It may be
    /// called again, for another try.
    pub(crate) fn close(&self, now: Time) {
        let running = &mut *lock(&self.0);
        running.tell(Input::Suspend(true), now);
        running.is_closed = true;
        running.storage.files().into_iter().for_each(|files| files.flush(&running.table));
        for (_, mailbox) in running.mailboxes.iter().filter(|&(&person, _)| person != PersonId::HOST) {
            mailbox.dismiss(Dismissal::Closed);
        }
    }

    /// Whether its games against the computer go on the player's record.
    pub(crate) fn counts_results(&self) -> bool {
        match &lock(&self.0).storage {
            Storage::Files(files) => files.counts_results(),
            Storage::Kept(_) => true,
            Storage::Nothing => false,
        }
    }

    /// The command that reviews the game, if it has a file.
    pub(crate) fn review_command(&self) -> Option<String> {
        lock(&self.0).storage.files()?.review_command()
    }

    /// Which of the saved games this one is, if it has been saved.
    pub(crate) fn saved_id(&self) -> Option<SavedId> {
        lock(&self.0).storage.files()?.saved_id()
    }

    /// Why this game, or one before it at this table, is not on disk as it was played.
    pub(crate) fn save_failure(&self) -> Option<SaveError> {
        lock(&self.0).storage.failure()
    }

    pub(crate) fn save_as(&self, path: &Path, existing: Existing<'_>, now: Time) -> io::Result<()> {
        // Stopping the clock writes its reading into the game.
        self.suspend(now, || now);
        let running = &mut *lock(&self.0);
        let files = running.storage.files().ok_or(io::ErrorKind::PermissionDenied)?;
        files.save_as(running.table.session(), path, existing).inspect(|()| running.deliver())
    }

    /// How to come back to the game, or else the text of each game that could not be saved.
    pub(crate) fn parting_words(&self) -> String {
        let running = &mut *lock(&self.0);
        running.storage.files().map(|files| files.parting_words(running.table.session())).unwrap_or_default()
    }

    /// Whether the game is worth a word on leaving: it has been played or studied, or something is not saved.
    pub(crate) fn has_anything_to_keep(&self) -> bool {
        let running = lock(&self.0);
        let session = running.table.session();
        session.tree().moves() > 0
            || session.status().is_over()
            || session.has_annotations()
            || running.storage.failure().is_some()
    }
}

impl Running {
    /// Gives the table an input, after all that was waiting to be told to it.
    fn submit(&mut self, input: Input, now: Time) -> Result<(), TableError> {
        self.catch_up(now);
        let before = self.table.wake_at();
        let result = self.run(input, now);
        if self.table.wake_at() != before {
            self.jobs.waker().wake();
        }
        result
    }

    /// The same for an input that the table never refuses.
    fn tell(&mut self, input: Input, now: Time) {
        let _ = self.submit(input, now);
    }

    /// Tells the table the time, who has gone, and what the computers have found.
    fn catch_up(&mut self, now: Time) {
        let gone = self.mailboxes.iter().filter(|(_, mailbox)| mailbox.is_abandoned());
        let gone: Vec<PersonId> = gone.map(|(&person, _)| person).collect();
        self.mailboxes.retain(|person, _| !gone.contains(person));
        let found = self.computers.take_findings().into_iter().map(|(id, finding)| Input::Found(id, finding));
        for input in gone.into_iter().map(Input::Leave).chain(found).chain([Input::Tick]) {
            let _ = self.run(input, now);
        }
    }

    fn run(&mut self, input: Input, now: Time) -> Result<(), TableError> {
        let (result, effects) = self.handle(input, now);
        if !effects.is_empty() {
            effects.into_iter().for_each(|effect| self.carry_out(effect));
            self.deliver();
        }
        result
    }

    /// Lets everyone collect what has been posted, so that each sees an input's effects whole.
    fn deliver(&self) {
        let is_unsaved = self.storage.failure().is_some();
        self.mailboxes.values().for_each(|mailbox| mailbox.deliver(is_unsaved));
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::StoreFinished(finished) => {
                self.earlier_games
                    .insert(self.table.series().game() - 1, public_record(&finished, &Notes::default()));
                if self.earlier_games.len() > EARLIER_GAMES_KEPT {
                    self.earlier_games.pop_first();
                }
                if let Some(files) = self.storage.files() {
                    files.begin_rematch(*finished, self.table.session());
                }
                self.computers.forget();
            }
            Effect::StoreGame => {
                let news = self.storage.files().and_then(|files| files.store_game(&self.table));
                news.into_iter().for_each(|news| self.tell_of_saving(&news));
            }
            Effect::StoreTable => {
                // It is tried again at the next change. A disk that fails is reported by the game's own saving.
                let _ = self.storage.files().map(|files| files.store_table(&self.table));
            }
            Effect::Ended => {
                let hosts = self.storage.files().and_then(|files| files.record_result(self.table.session()));
                let report = hosts.map(|report| (PersonId::HOST, report)).or(self.report.take());
                if let Some((person, report)) = report {
                    self.post(person, Letter::Recorded(report));
                }
            }
            Effect::Search(id, search) => {
                self.computers.start(id, *search, self.table.session(), &self.jobs);
                // A club has too many games for each to keep what its searches have learned.
                if self.storage.files().is_none() {
                    self.computers.forget_positions();
                }
            }
            Effect::StopSearch(id) => self.computers.stop(id),
            Effect::Tell(person, update) => self.post(person, Letter::Update(update)),
        }
    }

    fn tell_of_saving(&self, news: &SaveNews) {
        for (&person, mailbox) in &self.mailboxes {
            if let Some(letter) = Letter::about_saving(news, person) {
                mailbox.post(letter);
            }
        }
    }

    fn post(&self, person: PersonId, letter: Letter) {
        if let Some(mailbox) = self.mailboxes.get(&person) {
            mailbox.post(letter);
        }
    }
}
