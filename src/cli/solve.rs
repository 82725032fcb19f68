//! `solve`: exact Connect Four scores, in the line format of Pascal Pons's solver.

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Failure;
use super::flags::{SizeFlags, threads};
use crate::bots::{Effort, Solver, SolverError, all_cores};
use crate::games::topsy::{IllegalMove, Move, Position, Setup};
use crate::rules::{Notation, Options};
use crate::text::{count, quote, read_line};

/// A position that takes less than this gets no progress line.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Reads positions from standard input, one to a line, as the columns played: digits from 1, then letters.
Writes each with its score: 0 for a draw, positive if the side to move wins, larger for a faster win.
The board is 7 wide and 6 high with a run of 4 unless the flags say otherwise.")]
pub(super) struct Args {
    #[command(flatten)]
    size: SizeFlags,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZero<usize>>,
    /// The size of the table of positions
    #[arg(long, value_name = "MiB", default_value_t = 116)]
    #[arg(value_parser = clap::value_parser!(u32).range(Solver::LEAST_MEBIBYTES as i64..))]
    memory: u32,
    /// Add the nodes searched to each answer
    #[arg(long)]
    count_nodes: bool,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let options = Options::from_iter([("width", "7"), ("height", "6"), ("classic", "yes")])
        .overridden_by(args.size.options());
    let setup = Position::read_setup(&options).map_err(Failure::usage)?;
    let mut solver = Solver::new(&setup, args.memory as usize).map_err(|error| match error {
        SolverError::TooLarge(_) => Failure::usage(error),
        SolverError::NoMemory(_) => Failure::Work(error.to_string()),
    })?;
    let (mut input, mut out, threads) =
        (io::stdin().lock(), io::stdout().lock(), args.threads.unwrap_or_else(all_cores));
    let (mut number, mut bad_lines) = (0, 0);
    while let Some(line) = read_line(&mut input)? {
        number += 1;
        let moves = line.split(char::is_whitespace).next().unwrap_or_default();
        let before = solver.nodes();
        match read_position(moves, setup).map(|position| solve(&mut solver, &position, threads)) {
            Ok(score) if args.count_nodes => writeln!(out, "{moves} {score} {}", solver.nodes() - before)?,
            Ok(score) => writeln!(out, "{moves} {score}")?,
            Err(reason) => {
                bad_lines += 1;
                writeln!(io::stderr(), "line {number}, {}: {reason}", quote(moves))?;
            }
        }
    }
    if bad_lines == 0 {
        Ok(())
    } else {
        Err(Failure::Work(format!("{} could not be solved", count(bad_lines, "line"))))
    }
}

#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("move {number}, {}: {fault}", quote(&.name.to_string()))]
    Move { number: usize, name: char, fault: MoveFault },
    #[error("the game has been won already")]
    Won,
}

#[derive(Debug, thiserror::Error)]
enum MoveFault {
    #[error("a column is a digit from 1, or a letter")]
    NotAColumn,
    #[error("that column is full")]
    ColumnFull,
    #[error("the game is over")]
    GameOver,
    #[error("the board is not that wide")]
    TooFarRight,
}

fn read_position(moves: &str, setup: Setup) -> Result<Position, LineError> {
    // The names are the game's own, but counted from 1: those of a board that is one column wider.
    let naming = Setup::new(setup.width() + 1, 1, 1).unwrap_or(setup);
    let mut position = Position::new(setup);
    for (name, number) in moves.chars().zip(1..) {
        let refuse = |fault| LineError::Move { number, name, fault };
        let Ok(Move::Drop(column @ 1..)) = Move::parse(&name.to_string(), &naming) else {
            return Err(refuse(MoveFault::NotAColumn));
        };
        position.play(Move::Drop(column - 1)).map_err(|illegal| match illegal {
            IllegalMove::ColumnFull(_) => refuse(MoveFault::ColumnFull),
            IllegalMove::GameOver => refuse(MoveFault::GameOver),
            _ => refuse(MoveFault::TooFarRight),
        })?;
    }
    match position.outcome().and_then(|outcome| outcome.winner()) {
        Some(_) => Err(LineError::Won),
        None => Ok(position),
    }
}

fn solve(solver: &mut Solver, position: &Position, threads: NonZero<usize>) -> i32 {
    // It draws only on a terminal.
    let (spinner, start, before) =
        (std::sync::OnceLock::<ProgressBar>::new(), Instant::now(), solver.nodes());
    let progress = &|[least, most]: [i32; 2], nodes: u64| {
        if nodes >> 12 & 0xff == 0 && start.elapsed() > PATIENCE {
            let news = format!(
                "from {least} to {most}: {} million nodes in {:.0?}",
                (nodes - before) / 1_000_000,
                start.elapsed()
            );
            spinner.get_or_init(ProgressBar::new_spinner).set_message(news);
        }
    };
    let effort = Effort { threads, stop: &AtomicBool::new(false), deadline: None, nodes: u64::MAX, progress };
    let score = solver.solve(position, Solver::ANY_SCORE, &effort);
    if let Some(spinner) = spinner.get() {
        spinner.finish_and_clear();
    }
    // With no limit and nobody to stop it, there is always a score.
    score.unwrap_or_default()
}
