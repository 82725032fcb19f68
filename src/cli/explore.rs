//! `explore`: the analysis board, on a saved game or from the start.

use std::path::PathBuf;

use super::Failure;
use super::flags::DisplayFlags;
use super::opening::{open_new, open_path};
use super::play::{app_for, is_plain, report_unsaved, usual_context};
use crate::games::GameKind;
use crate::record::Record;
use crate::store::{Home, OpenGame};
use crate::tui::{self, Context};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A record, in which variations and comments are then saved [default: the empty board]
    file: Option<PathBuf>,
    /// Start after these moves, or from a copied game or position
    #[arg(long, value_name = "TEXT", conflicts_with = "file", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Start from a set-up position of Topsy-Turvy or Focus
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["file", "moves"])]
    position: Option<String>,
    #[command(flatten)]
    display: DisplayFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let cx = usual_context(&args.display)?;
    let Some(path) = &args.file else {
        let mut base = Record::new(GameKind::Topsy, cx.settings.options(GameKind::Topsy), Vec::new(), None);
        base.numbering = cx.settings.numbering;
        let text = args.moves.as_ref().or(args.position.as_ref());
        let record = base.with_text(text.map_or("", String::as_str)).map_err(Failure::usage)?;
        if args.position.is_some() && record.position.is_none() {
            return Err(Failure::usage(
                "--position takes a position as show --json gives it; moves go in --moves",
            ));
        }
        return explore(open_new(&record, Home::SavedGames)?, cx);
    };
    explore(open_path(path, |file| file.with_numbering(cx.settings.numbering), None)?, cx)
}

fn explore(game: OpenGame, cx: Context) -> Result<(), Failure> {
    if game.session.has_secrets() {
        return Err(Failure::Work(format!(
            "this game of {} is not over, and the board would show hidden cards",
            game.session.kind().title()
        )));
    } else if is_plain(&cx) {
        return Err(Failure::usage(
            "the analysis board needs the full screen; analyze and review print their findings",
        ));
    }

    let warning = game.notes.warning();
    report_unsaved(tui::run(app_for(game, cx)?.exploring().with_warning(warning))?)
}
