//! `reef`: the game, and `reef score`, which counts a pattern on a typed board.

use std::io::{self, Write};

use super::flags::TableFlags;
use super::{Failure, play};
use crate::flags::ReefFlags;
use crate::games::GameKind;
use crate::games::reef::{Board, Pattern};

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Option<Subcommand>,
    #[command(flatten)]
    rules: ReefFlags,
    #[command(flatten)]
    table: TableFlags,
}

#[derive(Debug, clap::Subcommand)]
enum Subcommand {
    /// Count a pattern on a board
    Score {
        /// Stacks on cells, such as 'r1i1 r2j1 g1k3'
        #[arg(long, value_name = "TEXT")]
        board: Board,
        /// A shape and its conditions, such as line:r,r
        #[arg(long, value_name = "TEXT")]
        pattern: Pattern,
    },
}

pub(super) fn run(Args { command, rules, table }: &Args) -> Result<(), Failure> {
    match command {
        Some(Subcommand::Score { board, pattern }) => Ok(writeln!(io::stdout(), "{}", pattern.count(board))?),
        None => play::start(
            GameKind::Reef,
            rules.options().overridden_by(table.options()),
            &table.seating,
            &table.display,
        ),
    }
}
