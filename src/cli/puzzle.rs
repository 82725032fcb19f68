//! `puzzle`: solving the puzzles, or listing them.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::failure::Failure;
use super::flags::DisplayFlags;
use super::play::{context, is_plain, practise, show};
use super::progress::progress_bar;
use crate::bots::{Motif, Puzzle, PuzzleId};
use crate::games::topsy::Move;
use crate::store::{Progress, Settings, Shelf};
use crate::training::{GameReview, Selection, today};
use crate::tui;

#[derive(Debug, clap::Args)]
#[command(group(clap::ArgGroup::new("selection").args(["daily", "id", "motif", "streak", "missed", "mine"])))]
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
    /// The puzzles that you missed, as they fall due
    #[arg(long, conflicts_with = "list")]
    missed: bool,
    /// The missed wins and blunders of your own games
    #[arg(long, conflicts_with = "list")]
    mine: bool,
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
        None if args.missed => Selection::Missed,
        None if args.mine => Selection::Mine,
        None => Selection::Rated(args.motif),
    };
    if args.list {
        return Ok(list(selection.all(today()), args.json)?);
    }
    let cx = context(args.display.over(Settings::load()?), &args.display)?;
    if args.mine {
        finish_the_reviews(&*cx.services.progress);
    }
    if is_plain(&cx) {
        return practise(|| selection.start(today(), cx.seed, cx.settings.numbering, cx.tracker()));
    }
    show(|cx| (tui::puzzles_menu(), Some(tui::puzzle_screen(selection, cx))), cx)
}

/// Finds the errors of the games whose reviews were cut short. If they cannot be saved, the puzzles say so.
fn finish_the_reviews(shelf: &dyn Shelf<Progress>) {
    let games = shelf.read().content.unreviewed.len();
    let bar = progress_bar(games as u64, "Looking for errors in your games {wide_bar} {pos}/{len}");
    bar.tick();
    for review in bar.wrap_iter((0..games).map_while(|_| GameReview::next(shelf))) {
        review.finish(shelf, &AtomicBool::new(false));
    }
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
