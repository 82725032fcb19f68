//! The subcommands, and reading the command line.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{ArgAction, CommandFactory, FromArgMatches, Parser};

use super::flags::{DisplayFlags, SeatingFlags, TableFlags};
use super::{Failure, analyze, explore, help, perft, reef, resume, review, show, solve, tournament};
use crate::flags::{BoardFlags, FocusFlags};

/// Connect Four with two special moves: disarray turns every column over, and offset removes your
/// oldest piece and your opponent's newest.
#[derive(Debug, Parser)]
#[command(name = "topsy-turvy", version, max_term_width = 100)]
#[command(disable_help_flag = true, args_override_self = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Subcommand>,
    /// Print help
    #[arg(long, action = ArgAction::Help, global = true)]
    help: Option<bool>,
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) seating: SeatingFlags,
    #[command(flatten)]
    pub(super) display: DisplayFlags,
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Subcommand {
    /// Play Focus, Sid Sackson's stacking game for 2 to 4
    Focus {
        #[command(flatten)]
        rules: FocusFlags,
        #[command(flatten)]
        table: TableFlags,
    },
    /// Play Reef, Emerson Matsuuchi's pattern game for 2 to 4
    Reef(reef::Args),
    /// Invite others to a game: they need only ssh
    #[cfg(feature = "ssh")]
    Host(Box<super::host::Args>),
    /// Run a lasting club, where a group plays over ssh at any pace
    #[cfg(feature = "club")]
    Club(Box<super::club::Args>),
    /// Go on with a saved game, or replay a finished one
    Resume(resume::Args),
    /// Learn a game by playing through short lessons
    Learn(super::learn::Args),
    /// Solve proven puzzles: rated, daily, by motif or as a streak
    Puzzle(super::puzzle::Args),
    /// Show your record: results, ratings and accuracy
    Stats(super::stats::Args),
    /// Open the analysis board: try moves, with live evaluation
    Explore(explore::Args),
    /// Print the position and result that a record leads to
    Show(show::Args),
    /// Count the move sequences of a given length from a record's position
    Perft(perft::Args),
    /// Give a verdict on every move of a record's position
    Analyze(analyze::Args),
    /// Judge every move of a record
    Review(review::Args),
    /// Play computer players against each other
    Match(tournament::Args),
    /// Give exact Connect Four scores for the positions on standard input
    Solve(solve::Args),
    /// Speak the Universal Game Interface on standard input and output
    Engine(super::engine::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

impl Cli {
    pub(super) fn read(mut args: Vec<OsString>) -> Result<Self, Failure> {
        // `-h` is the height, so with no number after it it is free to mean what it usually does.
        let is_number = |arg: &OsString| {
            arg.to_string_lossy().trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        };
        for index in 0..args.len() {
            if args[index] == "-h" && !args.get(index + 1).is_some_and(is_number) {
                args[index] = "--help".into();
            }
        }
        // Flags come in any order, so those before a subcommand are its own too.
        let command = Self::command();
        let is_subcommand = |&index: &usize| {
            // The same word may be a flag's value, as in `--players reef`.
            let awaits_value = |error: clap::Error| error.kind() == ErrorKind::InvalidValue;
            let moved = [&args[0], &args[index]].into_iter().chain(&args[1..index]);
            command.find_subcommand(&args[index]).is_some()
                && !Self::try_parse_from(&args[..index]).is_err_and(awaits_value)
                && !Self::try_parse_from(moved).is_err_and(awaits_value)
        };
        let asks_for_help = args.get(1).is_some_and(|first| first == "help");
        if let Some(index) = (1..args.len()).find(is_subcommand).filter(|_| !asks_for_help) {
            args[1..=index].rotate_right(1);
        }
        Ok(Self::from_arg_matches(&help::grouped(command).try_get_matches_from(args)?)?)
    }
}
