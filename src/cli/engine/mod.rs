//! `engine`: the Universal Game Interface on standard input and output.

mod command;
mod error;
mod position;
mod searcher;

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::command::{Command, Go, Query};
use self::error::EngineError;
use self::position::{new_position, search};
use self::searcher::Searcher;
use super::Failure;
use super::flags::threads;
use crate::bots::topsy::Network;
use crate::bots::{Breadth, Memory, SearchRequest};
use crate::games::GameKind;
use crate::rules::{Options, Seat, Status};
use crate::session::{Repetition, Session};
use crate::store::FileError;
use crate::text::read_lines;

const MOST_HASH: usize = 1 << 16;

/// The options that set up a game, with their keys in a record and what `ugi` says of them.
const SETUP_OPTIONS: &[(&str, &str, &str)] = &[
    ("Width", "width", "spin default 8 min 1 max 1024"),
    ("Height", "height", "spin default 8 min 1 max 1024"),
    ("Run", "run", "spin default 4 min 1 max 1024"),
    ("Classic", "classic", "check default false"),
    ("Rules", "rules", "combo default standard var standard var taxicab"),
    ("Captures", "captures", "string default none"),
    ("Draws", "draws", "combo default stand var stand var first"),
];

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Play Topsy-Turvy with this weights file in place of the built-in network
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

struct Engine {
    kind: GameKind,
    options: Options,
    repetition: Repetition,
    threads: NonZero<usize>,
    mebibytes: usize,
    /// Made when it is first needed, since options may pass through a bad setup on the way to a good one.
    position: Option<Session>,
    searcher: Searcher,
    /// The options that the last search played by. A set-up position can bring other ones.
    rules: Options,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let network = args
        .weights
        .as_deref()
        .map(read_network)
        .transpose()
        .map_err(|error| Failure::Work(error.to_string()))?;
    let mut engine = Engine {
        kind: GameKind::default(),
        options: Options::default(),
        repetition: Repetition::WITH_COMPUTER,
        threads: NonZero::<usize>::MIN,
        mebibytes: Memory::USUAL_MEBIBYTES,
        position: None,
        searcher: Searcher::new(network.map(Arc::new)),
        rules: Options::default(),
    };
    for line in read_lines(io::stdin().lock()) {
        let line = line?;
        let command = Command::parse(&line);
        let is_last = matches!(command, Ok(Command::Quit));
        let reply = command.map_err(EngineError::from).and_then(|command| engine.obey(command));
        io::stdout().write_all(reply.unwrap_or_else(|reason| error_line(&reason)).as_bytes())?;
        if is_last {
            break;
        }
    }
    engine.searcher.finish();
    Ok(())
}

fn read_network(path: &Path) -> Result<Network, FileError> {
    let mut bytes = Vec::new();
    let read = |file: File| file.take(Network::BYTES as u64 + 1).read_to_end(&mut bytes);
    File::open(path).and_then(read).map_err(|error| FileError::io(path, &error))?;
    Network::from_bytes(&bytes).map_err(|error| FileError::content(path, error))
}

impl Engine {
    fn obey(&mut self, command: Command<'_>) -> Result<String, EngineError> {
        match command {
            Command::Nothing => {}
            Command::Ugi => return Ok(introduction()),
            Command::IsReady => return Ok("readyok\n".into()),
            Command::Query(query) => {
                return Ok(format!("response {}\n", answer(query, self.position()?.status())));
            }
            Command::Stop | Command::Quit => self.searcher.stop(),
            Command::NewGame => self.start_afresh(),
            Command::SetOption { name, value } => {
                self.set_option(&name, &value)?;
                self.start_afresh();
            }
            Command::Position { start, moves } => self.position = Some(self.position_after(start, &moves)?),
            Command::Go(go) => {
                // Whoever sent it is waiting for a move, and would not stop for an error alone.
                if let Err(reason) = self.start_search(go) {
                    self.searcher.say(error_line(&reason) + "bestmove none\n");
                }
            }
        }
        Ok(String::new())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        match name.to_ascii_lowercase().as_str() {
            "game" => self.kind = position::check_game(value.parse()?)?,
            "repetition" => self.repetition = if value == "0" { Repetition::Off } else { value.parse()? },
            "threads" => self.threads = threads(value)?,
            "hash" => {
                let mebibytes = value.parse().ok().filter(|size| (1..=MOST_HASH).contains(size));
                self.mebibytes = mebibytes.ok_or_else(|| EngineError::Hash(value.into()))?;
            }
            lower_case => {
                let known = SETUP_OPTIONS.iter().find(|&&(_, key, _)| key == lower_case);
                let &(_, key, _) = known.ok_or_else(|| EngineError::UnknownOption(name.into()))?;
                position::check_option(key, value)?;
                self.options.set(key, value);
            }
        }
        Ok(())
    }

    fn start_afresh(&mut self) {
        self.searcher.forget();
        self.position = None;
    }

    fn position_after(&self, start: Option<&str>, moves: &[&str]) -> Result<Session, EngineError> {
        new_position(self.kind, self.options.clone(), self.repetition, start, moves)
    }

    fn position(&mut self) -> Result<&Session, EngineError> {
        let position = self.position.take().map_or_else(|| self.position_after(None, &[]), Ok)?;
        Ok(&*self.position.insert(position))
    }

    fn start_search(&mut self, go: Go) -> Result<(), EngineError> {
        let threads = self.threads;
        let position = self.position()?;
        let (mover, work) = position.status().to_move().zip(search(position)).ok_or(EngineError::GameOver)?;
        let rules = position.setup().options();
        if std::mem::replace(&mut self.rules, rules) != self.rules {
            self.searcher.forget();
        }
        let request = SearchRequest {
            threads,
            plays_to_win: true,
            ..SearchRequest::new(go.limits(mover), Breadth::BestMove)
        };
        self.searcher.search(work, request, self.mebibytes, go.is_endless());
        Ok(())
    }
}

fn error_line(reason: &EngineError) -> String {
    format!("info string error: {reason}\n")
}

fn introduction() -> String {
    let games: String = position::games().map(|kind| format!(" var {}", kind.name())).collect();
    let setup: String =
        SETUP_OPTIONS.iter().map(|(name, _, kind)| format!("option name {name} type {kind}\n")).collect();
    format!(
        "id name topsy-turvy {}\nid author the Topsy-Turvy developers\n\
         option name Game type combo default topsy-turvy{games}\n{setup}\
         option name Repetition type string default 3\n\
         option name Threads type spin default 1 min 1 max {}\n\
         option name Hash type spin default {} min 1 max {MOST_HASH}\nugiok\n",
        env!("CARGO_PKG_VERSION"),
        SearchRequest::MOST_THREADS,
        Memory::USUAL_MEBIBYTES,
    )
}

fn answer(query: Query, status: Status) -> String {
    match (query, status) {
        (Query::FirstToMove, _) => (status.to_move() == Some(Seat::P1)).to_string(),
        (Query::GameOver, _) => status.is_over().to_string(),
        (Query::Result, Status::ToMove(_)) => "none".into(),
        (Query::Result, Status::Drawn) => "draw".into(),
        (Query::Result, Status::Won(seats)) => {
            if seats.contains(Seat::P1) { "p1win" } else { "p2win" }.into()
        }
    }
}
