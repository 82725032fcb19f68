//! `puzzle`: solving the puzzles, or listing them.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::failure::Failure;
use super::flags::DisplayFlags;
use super::play::{is_plain, practise, show, usual_context};
use super::progress::progress_bar;
use crate::bots::Puzzle;
use crate::flags::PuzzleFlags;
use crate::games::topsy::Move;
use crate::store::{Progress, Shelf};
use crate::training::{GameReview, Selection, today};
use crate::tui;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzles: PuzzleFlags,
    /// Print the puzzles with their solutions, and columns from 0
    #[arg(long, conflicts_with_all = ["streak", "missed", "mine"])]
    list: bool,
    /// Print the list as one JSON array
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    display: DisplayFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let selection = args
        .puzzles
        .selection()
        .map_err(|id| Failure::Usage(format!("there is no puzzle {id}; --list shows them")))?;
    if args.list {
        return Ok(list(selection.all(today()), args.json)?);
    }
    let cx = usual_context(&args.display)?;
    if selection == Selection::Mine {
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
