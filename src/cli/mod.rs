//! The command line: the one place that chooses a game and a front end, and that reports failures.

mod analyze;
mod args;
#[cfg(feature = "club")]
mod club;
mod engine;
mod explore;
mod failure;
mod flags;
mod help;
#[cfg(feature = "ssh")]
mod host;
mod learn;
mod manual;
mod opening;
mod perft;
mod play;
mod progress;
mod puzzle;
mod reef;
mod resume;
mod review;
mod show;
mod solve;
mod stats;
mod tournament;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use self::args::{Cli, Subcommand};
use self::failure::Failure;
use self::opening::{read_record, replay};
use crate::games::GameKind;

/// Runs the `topsy-turvy` program on the process's arguments, and gives its exit status.
pub fn run() -> ExitCode {
    match Cli::read(std::env::args_os().collect()).and_then(dispatch) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn dispatch(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        None => play::start(GameKind::Topsy, cli.board.options(), &cli.seating, &cli.display),
        Some(Subcommand::Focus { rules, table }) => play::start(
            GameKind::Focus,
            rules.options().overridden_by(table.options()),
            &table.seating,
            &table.display,
        ),
        Some(Subcommand::Reef(args)) => reef::run(&args),
        #[cfg(feature = "ssh")]
        Some(Subcommand::Host(args)) => host::run(&args),
        #[cfg(feature = "club")]
        Some(Subcommand::Club(args)) => club::run(&args),
        Some(Subcommand::Resume(args)) => resume::run(&args),
        Some(Subcommand::Learn(args)) => learn::run(&args),
        Some(Subcommand::Puzzle(args)) => puzzle::run(&args),
        Some(Subcommand::Stats(args)) => stats::run(&args),
        Some(Subcommand::Explore(args)) => explore::run(&args),
        Some(Subcommand::Show(args)) => show::run(&args),
        Some(Subcommand::Perft(args)) => perft::run(&args),
        Some(Subcommand::Analyze(args)) => analyze::run(&args),
        Some(Subcommand::Review(args)) => review::run(&args),
        Some(Subcommand::Match(args)) => tournament::run(&args),
        Some(Subcommand::Solve(args)) => solve::run(&args),
        Some(Subcommand::Engine(args)) => engine::run(&args),
        Some(Subcommand::Completions { shell }) => manual::completions(shell),
        Some(Subcommand::Man) => manual::page(),
    }
}

/// With standard error gone, a warning is not worth stopping for.
fn warn(clause: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {clause}");
}
