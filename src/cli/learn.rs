//! `learn`: the lessons.

use std::io::{self, Write};

use super::failure::Failure;
use super::flags::DisplayFlags;
use super::play::{is_plain, practise, show, usual_context};
use crate::training::Lesson;
use crate::tui;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A game, or a lesson's id [default: the first that you have not done]
    lesson: Option<String>,
    /// Print the lessons and their ids
    #[arg(long, conflicts_with = "lesson")]
    list: bool,
    #[command(flatten)]
    display: DisplayFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let cx = usual_context(&args.display)?;
    let tracker = cx.tracker();
    if args.list {
        return Ok(Lesson::all().iter().try_for_each(|lesson| {
            let done = if lesson.is_done(tracker.progress()) { " (done)" } else { "" };
            writeln!(io::stdout(), "{:18} {}: {}{done}", lesson.id, lesson.game.title(), lesson.title)
        })?);
    }
    let lesson = Lesson::choose(args.lesson.as_deref(), tracker.progress()).map_err(Failure::usage)?;
    if is_plain(&cx) {
        return practise(|| lesson.start(cx.settings.numbering, cx.tracker()));
    }
    show(|cx| (tui::lessons_menu(), Some(tui::lesson_screen(lesson, cx))), cx)
}
