//! `explore`: the analysis board, on a saved game or from the start.

use std::path::{Path, PathBuf};

use super::flags::DisplayFlags;
use super::play::{context, is_plain, report_unsaved, usual_home};
use super::{Failure, read_record, with_progress};
use crate::games::{GameKind, with_game};
use crate::record::Record;
use crate::store::{Home, OpenGame, Settings};
use crate::time;
use crate::tui::{self, App, Context, FullScreenGame};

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
    let cx = context(args.display.over(Settings::load()?), &args.display)?;
    let Some(path) = &args.file else {
        let mut base = Record::new(GameKind::Topsy, cx.settings.options(GameKind::Topsy), Vec::new(), None);
        base.numbering = cx.settings.numbering;
        let text = args.moves.as_ref().or(args.position.as_ref());
        let record = base.with_text(text.map_or("", String::as_str)).map_err(Failure::usage)?;
        return with_game!(record.kind, G => {
            explore(with_progress(|progress| OpenGame::<G>::new(&record, Home::Library, progress)).map_err(Failure::usage)?, cx)
        });
    };
    let file = read_record(path)?.with_numbering(cx.settings.numbering);
    // A pipe or a device can be read, but is nowhere to save.
    let home = (path == Path::new("-") || !path.is_file()).then(usual_home);
    with_game!(file.record.kind, G => {
        let game = with_progress(|progress| file.open_watched::<G>(progress))?;
        explore(OpenGame { home: home.unwrap_or(game.home), ..game }, cx)
    })
}

fn explore<G: FullScreenGame>(game: OpenGame<G>, mut cx: Context) -> Result<(), Failure> {
    if game.session.has_secrets() {
        return Err(Failure::Work(format!(
            "this game of {} is not over, and the board would show hidden cards",
            G::TITLE
        )));
    } else if is_plain(&cx) {
        return Err(Failure::usage(
            "the analysis board needs the full screen; analyze and review print their findings",
        ));
    }
    cx.now = time::now();
    let warning = game.notes.warning();
    report_unsaved(tui::run(App::new(game, cx).exploring().with_warning(warning))?)
}
