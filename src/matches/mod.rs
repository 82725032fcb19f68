//! Many games between programs, fair to every seat. Each is a table with nobody at it, run on one thread.

mod ugi;

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rayon::prelude::*;

use self::ugi::{Engine, EngineFault};
use crate::bots::{Memory, Opening, ParseStrengthError, Score, Strength};
use crate::record::Notes;
use crate::rules::{Game, Ignore, Seat, Status, scramble};
use crate::runner::think;
use crate::session::{Command, Departure, Ending, Player, Repetition, Session, Terms};
use crate::store::{Autosave, FileError, Home, Library, SaveError};
use crate::table::{Effect, Finding, Input, Snapshot, Table, TableOptions, Venue};
use crate::text::{printable, quote};
use crate::time;

/// What an outside engine gets for a move, unless there is a clock or a rival with a time of its own.
const USUAL_MOVE_TIME: Duration = Duration::from_millis(100);

/// Something that plays in a match. It parses from and displays as one entry of `match --players`.
#[derive(Clone, Debug)]
pub(crate) enum Program {
    Computer(Strength),
    /// An outside engine's command, as it was given and as words.
    Engine(String, Vec<String>),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ParseProgramError {
    #[error(transparent)]
    Computer(#[from] ParseStrengthError),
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
    /// The game's number, from 0.
    pub(crate) game: usize,
    /// A team is given as its first seat.
    pub(crate) result: Status,
    /// How many seats make a team.
    team_size: usize,
    pub(crate) moves: usize,
    /// Each fault, with the index of the program that made it.
    pub(crate) faults: Vec<(usize, EngineFault)>,
    pub(crate) save_failure: Option<SaveError>,
}

/// A round is one opening played once with each program in each seat.
pub(crate) struct Tournament {
    pub(crate) programs: Vec<Program>,
    pub(crate) games: usize,
    pub(crate) seed: u64,
    pub(crate) opening: Opening,
    /// Where the records go.
    pub(crate) library: Option<Library>,
}

/// A program as it plays one game.
enum Brain {
    Computer(Strength, Memory),
    Engine(Engine),
}

impl Program {
    /// What a record calls it, which is never a command.
    pub(crate) fn player(&self) -> Player {
        match self {
            Self::Computer(strength) => strength.player(),
            Self::Engine(..) => "engine".parse().unwrap_or_default(),
        }
    }

    const fn strength(&self) -> Option<Strength> {
        if let Self::Computer(strength) = *self { Some(strength) } else { None }
    }
}

impl FromStr for Program {
    type Err = ParseProgramError;

    fn from_str(text: &str) -> Result<Self, ParseProgramError> {
        let Some((_, command)) =
            text.split_once(':').filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("ugi"))
        else {
            return Ok(Self::Computer(text.parse()?));
        };
        // A backslash is part of a path on Windows.
        let words = shlex::split(&if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() });
        let words = words
            .filter(|words| !words.is_empty())
            .ok_or_else(|| ParseProgramError::Command(command.into()))?;
        Ok(Self::Engine(command.trim().into(), words))
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(strength) => strength.fmt(f),
            Self::Engine(command, _) => write!(f, "ugi:{}", printable(command)),
        }
    }
}

impl Tournament {
    /// Plays the games in parallel, and gives those that end before `stop` is raised, in order.
    pub(crate) fn play(
        &self,
        terms: impl Fn(u64) -> Terms + Sync,
        stop: &AtomicBool,
        report: impl Fn(&Played, &Session) + Sync,
    ) -> Result<Vec<Played>, TournamentError> {
        // A strength that searches on several cores must really get them.
        let widest =
            self.programs.iter().filter_map(Program::strength).map(Strength::threads).max().unwrap_or(1);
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
        let sides = self.programs.len() / played.team_size;
        score.add(played.game / self.programs.len(), played.result, Seat::new(seat.index() % sides), sides);
    }

    /// Where a program sits in a game.
    pub(crate) fn seat_of(&self, program: usize, game: usize) -> Seat {
        Seat::new((program + game) % self.programs.len())
    }

    fn program_in(&self, seat: Seat, game: usize) -> usize {
        let seats = self.programs.len();
        (seat.index() + seats - game % seats) % seats
    }

    fn play_one(
        &self,
        game: usize,
        terms: impl Fn(u64) -> Terms,
        stop: &AtomicBool,
        report: impl Fn(&Played, &Session),
    ) -> Result<Option<Played>, TournamentError> {
        let mut table = self.set_table(game, terms);
        let (mut brains, mut faults, mut input) =
            (self.start_programs(game, table.session())?, Vec::new(), Input::Tick);
        while let Some((id, search)) =
            table.handle(input, time::now()).1.into_iter().find_map(Effect::into_search)
        {
            let mover = table.session().status().to_move().unwrap_or(Seat::P1);
            let finding = match &mut brains[mover.index()] {
                Brain::Computer(strength, memory) => think(&search, *strength, memory, stop),
                Brain::Engine(engine) => match engine.choose(table.session(), stop) {
                    Ok((mv, spent)) => Finding::Move(mv, spent),
                    Err(fault) => {
                        let finding = Finding::Failed(fault.departure());
                        faults.push((mover, fault));
                        finding
                    }
                },
            };
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            input = Input::Found(id, finding);
        }
        let session = table.session();
        // The table itself judges a move that came too late.
        for seat in session
            .seats()
            .filter(|&seat| session.endings().contains(&Ending::Left(seat, Departure::Timeout)))
        {
            if faults.iter().all(|&(other, _)| other != seat) {
                faults.push((seat, EngineFault::OutOfTime));
            }
        }
        let team_size = session.live().position().team(Seat::P1).len();
        let result = match session.status() {
            Status::Won(winners) if team_size > 1 => Status::decided(winners.into_iter().next()),
            status => status,
        };
        let played = Played {
            game,
            result,
            team_size,
            moves: session.turns().len(),
            faults: faults.into_iter().map(|(seat, fault)| (self.program_in(seat, game), fault)).collect(),
            save_failure: self.save(session),
        };
        report(&played, session);
        Ok(Some(played))
    }

    /// Gives why a finished game could not be saved, if it was to be.
    fn save(&self, session: &Session) -> Option<SaveError> {
        let mut autosave =
            Autosave::new(session, Notes::default(), Home::SavedGamesAtOnce, Some(self.library.clone()?));
        autosave.save(session);
        autosave.failure().cloned()
    }

    /// The programs of a game, in turn order.
    fn seated(&self, game: usize) -> impl Iterator<Item = &Program> {
        Seat::first(self.programs.len()).map(move |seat| &self.programs[self.program_in(seat, game)])
    }

    fn set_table(&self, game: usize, terms: impl Fn(u64) -> Terms) -> Table {
        let round_seed = scramble(scramble(self.seed) ^ (game / self.programs.len()) as u64);
        let terms = terms(round_seed);
        let repetition =
            terms.repetition.or(terms.setup.kind().can_repeat().then_some(Repetition::WITH_COMPUTER));
        let mut session = Session::new(Terms {
            players: self.seated(game).map(Program::player).collect(),
            repetition,
            ..terms
        });
        for mv in self.opening.moves(session.referee(), round_seed) {
            // An opening has only legal moves.
            let _ = session.apply(Command::Play(mv, None), &mut Ignore);
        }
        let options =
            TableOptions { venue: Venue::Match, seed: round_seed ^ game as u64, ..TableOptions::default() };
        Table::new(session, options, Snapshot::default(), time::now())
    }

    fn start_programs(&self, game: usize, session: &Session) -> Result<Vec<Brain>, TournamentError> {
        let move_time =
            self.seated(game).find_map(|program| program.strength()?.move_time()).unwrap_or(USUAL_MOVE_TIME);
        let start = |program: &Program| match program {
            Program::Computer(strength) => Ok(Brain::Computer(*strength, Memory::default())),
            Program::Engine(command, words) => Engine::launch(words, session, move_time)
                .map(Brain::Engine)
                .map_err(|error| TournamentError::Engine(FileError::io(command.as_ref(), &error))),
        };
        self.seated(game).map(start).collect()
    }
}
