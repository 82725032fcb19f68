//! `resume`: going on with a saved game.

use std::path::PathBuf;

use super::flags::DisplayFlags;
use super::opening::{chosen_home, open_file, open_path};
use super::play::{context, play};
use super::{Failure, warn};
use crate::flags::StorageFlags;
use crate::store::{FileError, Library, RecordFile, Settings};
use crate::text::sentence;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A record [default: the latest unfinished game]
    file: Option<PathBuf>,
    /// Go on in this new file, and leave the record as it is
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Repeats the computer's choices below level 6
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    storage: StorageFlags,
    #[command(flatten)]
    display: DisplayFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut settings = args.display.over(Settings::load()?);
    settings.seed = args.seed.or(settings.seed);
    let (chosen, cx) = (chosen_home(args.save.as_deref())?, context(settings, &args.display)?);
    let numbering = cx.settings.numbering;
    let prepare = |file: RecordFile| file.with_options(args.storage.options()).with_numbering(numbering);
    if let Some(path) = &args.file {
        return play(open_path(path, prepare, chosen)?, cx, None);
    }
    let library =
        Library::locate().ok_or_else(|| Failure::Work("there is no home folder to keep games in".into()))?;
    let mut warning = None;
    for path in
        library.paths().map_err(|error| Failure::Work(format!("could not list the saved games: {error}")))?
    {
        let error =
            match RecordFile::read_saved(&path).and_then(|file| open_file(&prepare(file), chosen.clone())) {
                Ok(game) if game.session.status().is_over() || game.session.is_only_analysis() => continue,
                Ok(game) => return play(game, cx, warning),
                Err(error) => error,
            };
        warning = warning.or(Some(warn_of(&error)));
    }
    let which = if warning.is_some() { " that can be read" } else { "" };
    Err(Failure::Work(format!("there is no unfinished game{which}; run topsy-turvy to start one")))
}

fn warn_of(error: &FileError) -> String {
    let clause = format!("passed over a newer game that cannot be read: {error}");
    warn(&clause);
    sentence(clause)
}
