//! Many games between programs, fair to every seat: tables with no listener.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use rayon::prelude::*;

use super::ugi::{Engine, EngineFault};
use super::{Holder, Table, TableOptions};
use crate::bots::{Bot, Contestant, Opening, ParseContestantError, Score};
use crate::job::Waker;
use crate::record::Notes;
use crate::rules::{Ignore, Seat, Status, scramble};
use crate::session::{Command, Player, Repetition, Session, Terms};
use crate::store::{Autosave, FileError, Home, Library, SaveError};
use crate::text::{printable, quote};
use crate::time;

/// What an outside engine gets for a move, unless there is a clock or a rival with a time of its own.
const USUAL_MOVE_TIME: Duration = Duration::from_millis(100);
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// It parses from and displays as one entry of `match --players`.
#[derive(Clone, Debug)]
pub(crate) enum Entrant {
    Computer(Contestant),
    /// An outside engine's command, as it was given and as words.
    Engine(String, Vec<String>),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ParseEntrantError {
    #[error(transparent)]
    Computer(#[from] ParseContestantError),
    #[error("ugi: is followed by a command, with every quote closed, not {}", quote(.0))]
    Command(String),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TournamentError {
    #[error("could not start the engine {0}")]
    Engine(FileError),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// What is kept of a game.
pub(crate) struct Played {
    /// From 0.
    pub(crate) game: usize,
    /// A team is given as its first seat.
    pub(crate) result: Status,
    /// How many seats make a team.
    team_size: usize,
    pub(crate) moves: usize,
    /// By entrant.
    pub(crate) faults: Vec<(usize, EngineFault)>,
    pub(crate) save_failure: Option<SaveError>,
}

/// A round is one opening played once with each entrant in each seat.
pub(crate) struct Tournament {
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) games: usize,
    pub(crate) seed: u64,
    pub(crate) opening: Opening,
    /// Where the records go.
    pub(crate) library: Option<Library>,
}

impl Entrant {
    /// What a record calls it, which is never a command.
    pub(crate) fn player(&self) -> Player {
        match self {
            Self::Computer(contestant) => contestant.player(),
            Self::Engine(..) => "engine".parse().unwrap_or_default(),
        }
    }

    const fn contestant(&self) -> Option<Contestant> {
        if let Self::Computer(contestant) = *self { Some(contestant) } else { None }
    }
}

impl FromStr for Entrant {
    type Err = ParseEntrantError;

    fn from_str(text: &str) -> Result<Self, ParseEntrantError> {
        let Some((_, command)) =
            text.split_once(':').filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("ugi"))
        else {
            return Ok(Self::Computer(text.parse()?));
        };
        // A backslash is part of a path on Windows.
        let words = shlex::split(&if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() });
        let words = words
            .filter(|words| !words.is_empty())
            .ok_or_else(|| ParseEntrantError::Command(command.into()))?;
        Ok(Self::Engine(command.trim().into(), words))
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(contestant) => contestant.fmt(f),
            Self::Engine(command, _) => write!(f, "ugi:{}", printable(command)),
        }
    }
}

impl Tournament {
    /// Plays the games in parallel, and gives those that end before `stop` is raised, in order.
    pub(crate) fn play<G: Bot>(
        &self,
        terms: impl Fn(u64) -> Terms<G> + Sync,
        stop: &AtomicBool,
        report: impl Fn(&Played, &Session<G>) + Sync,
    ) -> Result<Vec<Played>, TournamentError> {
        // A contestant that searches on several cores must really get them.
        let widest =
            self.entrants.iter().filter_map(Entrant::contestant).map(Contestant::threads).max().unwrap_or(1);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads((rayon::current_num_threads() / widest).max(1))
            .build()?;
        // They start in order, so that a match that is cut short has whole rounds.
        let games = (0..self.games).take_while(|_| !stop.load(Ordering::Relaxed)).par_bridge();
        let play = |game| self.play_one(game, &terms, stop, &report).transpose();
        let mut played: Vec<Played> = pool.install(|| games.filter_map(play).collect::<Result<_, _>>())?;
        played.sort_unstable_by_key(|played| played.game);
        Ok(played)
    }

    /// Counts a game for whoever sat in a seat.
    pub(crate) fn add_to(&self, score: &mut Score, played: &Played, seat: Seat) {
        let sides = self.entrants.len() / played.team_size;
        score.add(played.game / self.entrants.len(), played.result, Seat::new(seat.index() % sides), sides);
    }

    /// Where an entrant sits in a game.
    pub(crate) fn seat_of(&self, entrant: usize, game: usize) -> Seat {
        Seat::new((entrant + game) % self.entrants.len())
    }

    fn entrant_in(&self, seat: Seat, game: usize) -> usize {
        let seats = self.entrants.len();
        (seat.index() + seats - game % seats) % seats
    }

    fn play_one<G: Bot>(
        &self,
        game: usize,
        terms: impl Fn(u64) -> Terms<G>,
        stop: &AtomicBool,
        report: impl Fn(&Played, &Session<G>),
    ) -> Result<Option<Played>, TournamentError> {
        let (wake, wakes) = mpsc::channel();
        let mut table = self.set_table(game, terms, Waker::new(move || _ = wake.send(())))?;
        loop {
            table.tick(time::now());
            if table.session.status().is_over() {
                break;
            } else if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let _ = wakes.recv_timeout(TIME_BETWEEN_CHECKS);
        }
        let team_size = table.session.live().position().team(Seat::P1).len();
        let result = match table.session.status() {
            Status::Won(winners) if team_size > 1 => Status::decided(winners.into_iter().next()),
            status => status,
        };
        let played = Played {
            game,
            result,
            team_size,
            moves: table.session.turns().len(),
            faults: table
                .faults
                .drain(..)
                .map(|(seat, fault)| (self.entrant_in(seat, game), fault))
                .collect(),
            save_failure: table.autosave.failure().cloned(),
        };
        report(&played, &table.session);
        Ok(Some(played))
    }

    fn set_table<G: Bot>(
        &self,
        game: usize,
        terms: impl Fn(u64) -> Terms<G>,
        waker: Waker,
    ) -> Result<Table<G>, TournamentError> {
        let seated =
            || Seat::first(self.entrants.len()).map(|seat| &self.entrants[self.entrant_in(seat, game)]);
        let round_seed = scramble(scramble(self.seed) ^ (game / self.entrants.len()) as u64);
        let terms = terms(round_seed);
        let repetition = terms.repetition.or(G::CAN_REPEAT.then_some(Repetition::WITH_COMPUTER));
        let mut session =
            Session::new(Terms { players: seated().map(Entrant::player).collect(), repetition, ..terms });
        for mv in self.opening.moves(session.referee(), round_seed) {
            // It is legal.
            let _ = session.apply(Command::Play(mv, None), &mut Ignore);
        }
        let move_time =
            seated().find_map(|entrant| entrant.contestant()?.move_time()).unwrap_or(USUAL_MOVE_TIME);
        let holder = |entrant: &Entrant| match entrant {
            Entrant::Computer(contestant) => Ok(Holder::Computer(*contestant)),
            Entrant::Engine(command, words) => Engine::launch(words, &session, move_time)
                .map(Holder::Engine)
                .map_err(|error| TournamentError::Engine(FileError::io(command.as_ref(), &error))),
        };
        let holders = seated().map(holder).collect::<Result<_, _>>()?;
        let home = if self.library.is_some() { Home::LibraryOnceOver } else { Home::Nowhere };
        let autosave = Autosave::new(&session, Notes::default(), home, self.library.clone());
        let options = TableOptions { seed: round_seed ^ game as u64, waker, ..TableOptions::default() };
        Ok(Table { holders, ..Table::new(session, autosave, options, time::now()) })
    }
}
