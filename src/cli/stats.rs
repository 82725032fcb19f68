//! `stats`: the player's record.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use super::failure::Failure;
use super::flags::DisplayFlags;
use super::play::{is_at_a_terminal, is_plain, show, usual_context};
use super::progress::progress_bar;
use crate::runner::Services;
use crate::training::{Stats, today};
use crate::{plain, tui};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    display: DisplayFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let Services { progress: shelf, saved_games, .. } = Services::at_home(None, false);
    let gather = || Stats::read(&*shelf, today())?.with_saved_games(&*saved_games);
    if args.json {
        return Ok(writeln!(io::stdout(), "{}", gather()?.to_json())?);
    }
    let cx = usual_context(&args.display)?;
    if !is_plain(&cx) {
        return show(|cx| (tui::stats_screen(cx), None), cx);
    }
    let mut stats = gather()?;
    if is_at_a_terminal() {
        let bar = progress_bar(
            stats.games_to_review() as u64,
            "Reviewing your latest games {wide_bar} {pos}/{len}",
        );
        bar.tick();
        for _ in bar.wrap_iter(0..stats.games_to_review()) {
            stats.review_one(&*shelf, &*saved_games, &AtomicBool::new(false))?;
        }
    }
    Ok(plain::write_stats(&stats, &mut io::stdout().lock())?)
}
