//! All that a front end may reach on one person's behalf. Screens know nothing of what lies behind it.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;

use super::{Client, ClubGames, GameFiles, Plan, Runner};
use crate::job::Jobs;
use crate::store::{
    Autosave, FileShelf, Library, MemoryShelf, NoSavedGames, OpenGame, Preferences, Progress, SavedGames,
    SharedShelf, data_folder,
};
use crate::table::{Snapshot, Table, TableOptions, Venue};
use crate::time::Time;
use crate::training::{Reviews, Tracker, errors_due};

#[derive(Clone)]
pub(crate) struct Services {
    /// `None` for someone who cannot start games.
    pub(crate) tables: Option<Arc<dyn Tables>>,
    pub(crate) saved_games: Arc<dyn SavedGames>,
    pub(crate) progress: SharedShelf<Progress>,
    pub(crate) preferences: SharedShelf<Preferences>,
    /// `None` for someone whose games do not count.
    pub(crate) reviews: Option<Reviews>,
    /// `None` except at a club.
    pub(crate) club: Option<Arc<dyn ClubGames>>,
    pub(crate) jobs: Jobs,
}

/// A line for someone who has just opened the program.
pub(crate) enum Reminder {
    Newcomer,
    Unfinished,
    ErrorsDue(usize),
}

/// How a game is to be started.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Start {
    /// Decides the computer's choices.
    pub(crate) seed: u64,
    /// The least time that a computer seems to take over a move.
    pub(crate) shortest_turn: Duration,
    /// How to host it, if it has guests.
    pub(crate) plan: Option<Plan>,
}

/// Starts tables, and sees that their games are saved.
pub(crate) trait Tables: Send + Sync {
    fn start(&self, game: OpenGame, start: Start, jobs: &Jobs, now: Time) -> Result<Client, Box<dyn Error>>;

    /// What starts the games that have guests, if any can.
    fn hosted(&self) -> Option<&dyn HostedTables>;
}

/// Starts the tables that have guests.
pub(crate) trait HostedTables: Send + Sync {
    /// A game that has been hosted before keeps its codes.
    fn host(&self, game: OpenGame, plan: Plan, seed: u64, jobs: &Jobs) -> Result<Client, Box<dyn Error>>;

    fn earlier_plan(&self, game: &OpenGame) -> Option<Plan>;
}

/// Tables that run in this program, and save to this machine's files.
struct HomeTables {
    library: Option<Library>,
    /// Where games against the computer count, if they count anywhere.
    reviews: Option<Reviews>,
    server: Option<Arc<dyn HostedTables>>,
}

impl Services {
    /// For a guest, who has no files and starts no games.
    pub(crate) fn with_no_files(jobs: Jobs) -> Self {
        Self {
            tables: None,
            saved_games: Arc::new(NoSavedGames),
            progress: Arc::new(MemoryShelf::default()),
            preferences: Arc::new(MemoryShelf::default()),
            reviews: None,
            club: None,
            jobs,
        }
    }

    /// For whoever runs the program. With no home folder, they can play and nothing is kept.
    pub(crate) fn at_home(server: Option<Arc<dyn HostedTables>>, are_games_rated: bool) -> Self {
        Self::with_files(Library::locate(), data_folder(), server, are_games_rated)
    }

    /// `folder` is where the progress and the preferences go.
    pub(crate) fn with_files(
        library: Option<Library>,
        folder: Option<std::path::PathBuf>,
        server: Option<Arc<dyn HostedTables>>,
        are_games_rated: bool,
    ) -> Self {
        let mut services = Self::with_no_files(Jobs::for_the_host());
        if let Some(folder) = folder {
            services.progress = Arc::new(FileShelf::new(folder.clone()));
            services.preferences = Arc::new(FileShelf::new(folder));
        }
        if let Some(library) = &library {
            services.saved_games = Arc::new(library.clone());
        }
        let shelf = Some(services.progress.clone()).filter(|shelf| are_games_rated && shelf.is_lasting());
        let reviews = shelf.map(|shelf| Reviews::new(shelf, services.jobs.clone()));
        Self {
            tables: Some(Arc::new(HomeTables { library, reviews: reviews.clone(), server })),
            reviews,
            ..services
        }
    }

    pub(crate) fn start(&self, game: OpenGame, start: Start, now: Time) -> Result<Client, Box<dyn Error>> {
        self.tables.as_ref().ok_or("only the host can start a game")?.start(game, start, &self.jobs, now)
    }

    pub(crate) fn can_host(&self) -> bool {
        self.tables.as_ref().is_some_and(|tables| tables.hosted().is_some())
    }

    /// How a saved game was hosted, if it has guests who could come back to it.
    pub(crate) fn earlier_plan(&self, game: &OpenGame) -> Option<Plan> {
        self.tables.as_ref()?.hosted()?.earlier_plan(game)
    }

    /// Whether there is no sign that the program has been used, where there would be one if it had.
    pub(crate) fn is_newcomer(&self, tracker: &Tracker) -> bool {
        self.progress.is_lasting()
            && tracker.warning().is_none()
            && *tracker.progress() == Progress::default()
            && self.saved_games.list().is_ok_and(|games| games.is_empty())
    }

    /// What is worth saying when the program opens on an empty board. Only a newcomer is told more than once a day.
    pub(crate) fn reminder(&self, today: Date) -> Option<Reminder> {
        let tracker = Tracker::open(&self.progress);
        if self.is_newcomer(&tracker) {
            return Some(Reminder::Newcomer);
        } else if self.preferences.read().content.reminded == Some(today) {
            return None;
        }
        let unfinished = self.saved_games.latest_unfinished();
        let errors = Some(errors_due(tracker.progress(), today)).filter(|&due| due > 0);
        let reminder = unfinished.map(|_| Reminder::Unfinished).or(errors.map(Reminder::ErrorsDue))?;
        self.preferences.update(&mut |preferences| preferences.reminded = Some(today));
        Some(reminder)
    }
}

impl Tables for HomeTables {
    fn start(
        &self,
        game: OpenGame,
        Start { seed, shortest_turn, plan }: Start,
        jobs: &Jobs,
        now: Time,
    ) -> Result<Client, Box<dyn Error>> {
        if let Some(plan) = plan {
            return self.server.as_ref().ok_or("this program cannot host")?.host(game, plan, seed, jobs);
        }
        let options =
            TableOptions { venue: Venue::Home, seed, shortest_turn, has_given_moves: game.has_given_moves() };
        let autosave = Autosave::new(&game.session, game.notes, game.home, self.library.clone());
        let table = Table::new(game.session, options, Snapshot::default(), now);
        let runner = Runner::new(table, GameFiles::new(autosave, self.reviews.clone()), jobs.clone());
        Ok(runner.sit_down(jobs.clone(), now))
    }

    fn hosted(&self) -> Option<&dyn HostedTables> {
        self.server.as_deref()
    }
}
