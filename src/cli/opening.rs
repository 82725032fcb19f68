//! Opening a game from a file or from flags, and where it is then saved.

use std::io;
use std::path::Path;

use super::play::is_at_a_terminal;
use super::progress::with_progress;
use super::{Failure, warn};
use crate::record::Record;
use crate::session::Session;
use crate::store::{FileError, Home, OpenGame, RecordFile};
use crate::text::{printable_path, shell_word};

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn read_record(path: &Path) -> Result<RecordFile, FileError> {
    if is_standard_input(path) {
        RecordFile::read_from("standard input", io::stdin().lock())
    } else {
        RecordFile::read(path)
    }
}

/// A game that flags describe, so that any fault in it is one of usage.
pub(super) fn open_new(record: &Record, home: Home) -> Result<OpenGame, Failure> {
    with_progress(|progress| OpenGame::watched(record, home, progress)).map_err(Failure::usage)
}

/// It is saved back to its file, unless it is given another `home`.
pub(super) fn open_file(file: &RecordFile, home: Option<Home>) -> Result<OpenGame, FileError> {
    let game = with_progress(|progress| file.open_watched(progress))?;
    Ok(OpenGame { home: home.unwrap_or(game.home), ..game })
}

/// For a command that only reports on the game.
pub(super) fn replay(file: &RecordFile) -> Result<Session, FileError> {
    let game = open_file(file, None)?;
    game.notes.doubts.iter().for_each(warn);
    Ok(game.session)
}

/// The file that `--save` names.
pub(super) fn chosen_home(path: Option<&Path>) -> Result<Option<Home>, Failure> {
    match path {
        Some(path) if path.symlink_metadata().is_ok() => Err(Failure::Work(format!(
            "{} already exists; save under another name, or go on with it: topsy-turvy resume {}",
            printable_path(path),
            shell_word(path)
        ))),
        Some(path) if is_standard_input(path) => Err(Failure::usage("--save needs a file's name, not -")),
        _ => Ok(path.map(|path| Home::Chosen(path.to_owned()))),
    }
}

/// A script's games are not worth keeping unless it says so.
pub(super) fn usual_home() -> Home {
    if is_at_a_terminal() { Home::SavedGames } else { Home::Nowhere }
}

/// Opens a record to go on with. A pipe or a device can be read, but is nowhere to save.
pub(super) fn open_path(
    path: &Path,
    prepare: impl FnOnce(RecordFile) -> RecordFile,
    chosen: Option<Home>,
) -> Result<OpenGame, FileError> {
    let home = chosen.or_else(|| (is_standard_input(path) || !path.is_file()).then(usual_home));
    open_file(&prepare(read_record(path)?), home)
}
