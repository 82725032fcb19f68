//! `puzzle`: solving the puzzles, or listing them.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::failure::Failure;
use super::flags::DisplayFlags;
use super::play::{context, is_plain, practise, show};
use crate::bots::{Motif, Puzzle, PuzzleId};
use crate::games::topsy::Move;
use crate::store::Settings;
use crate::training::{Selection, today};
use crate::tui;

#[derive(Debug, clap::Args)]
#[command(group(clap::ArgGroup::new("selection").args(["daily", "id", "motif", "streak"])))]
pub(super) struct Args {
    /// Today's puzzle, the same for everyone
    #[arg(long)]
    daily: bool,
    /// This puzzle
    #[arg(long)]
    id: Option<PuzzleId>,
    /// Only puzzles with this idea, such as disarray, offset, double-threat or save
    #[arg(long, value_name = "NAME")]
    motif: Option<Motif>,
    /// Harder each time, until your first error
    #[arg(long, conflicts_with = "list")]
    streak: bool,
    /// Print the puzzles with their solutions, and columns from 0
    #[arg(long)]
    list: bool,
    /// Print the list as one JSON array
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    display: DisplayFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let selection = match args.id {
        Some(id) => Selection::One(
            Puzzle::with_id(id)
                .ok_or_else(|| Failure::Usage(format!("there is no puzzle {id}; --list shows them")))?,
        ),
        None if args.daily => Selection::Daily,
        None if args.streak => Selection::Streak,
        None => Selection::Rated(args.motif),
    };
    if args.list {
        return Ok(list(selection.all(today()), args.json)?);
    }
    let cx = context(args.display.over(Settings::load()?), &args.display)?;
    if is_plain(&cx) {
        return practise(selection.start(today(), cx.seed, cx.settings.numbering, cx.tracker()));
    }
    show(|cx| (tui::puzzles_menu(cx), tui::puzzle_screen(selection, cx)), cx)
}

fn list(puzzles: Vec<&Puzzle>, is_json: bool) -> io::Result<()> {
    let texts = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Value>();
    let entry = |puzzle: &Puzzle| {
        json!({
            "id": puzzle.id,
            "moves": texts(&puzzle.moves),
            "goal": puzzle.goal.to_string(),
            "solution": texts(&puzzle.solution),
            "motifs": puzzle.motifs.map(|motif| motif.to_string()).collect::<Value>(),
            "rating": puzzle.rating,
        })
    };
    let text: String = match is_json {
        true => puzzles.into_iter().map(entry).collect::<Value>().to_string() + "\n",
        false => puzzles.into_iter().map(|puzzle| format!("{puzzle}\n")).collect(),
    };
    io::stdout().write_all(text.as_bytes())
}
