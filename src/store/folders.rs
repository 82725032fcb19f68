//! Where each system keeps a program's files.

use std::fs::DirBuilder;
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

const FOLDER_NAME: &str = "topsy-turvy";

/// The XDG folders on Linux and macOS, as is usual for terminal programs, and AppData on Windows.
fn platform_folders() -> Option<impl BaseStrategy> {
    etcetera::choose_base_strategy().ok().filter(|folders| folders.home_dir().is_absolute())
}

/// Holds the settings file and the user's own themes.
pub(crate) fn config_folder() -> Option<PathBuf> {
    Some(platform_folders()?.config_dir().join(FOLDER_NAME))
}

/// Holds the player's progress and last choices, beside the folders below.
pub(crate) fn data_folder() -> Option<PathBuf> {
    Some(platform_folders()?.data_dir().join(FOLDER_NAME))
}

/// Holds the saved games.
pub(super) fn games_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("games"))
}

/// Holds the host's key and invitations.
pub(super) fn hosting_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("hosting"))
}

/// Makes a folder, and any above it, for this user alone.
pub(crate) fn create_private(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|folder| !folder.exists()).count();
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    folder.ancestors().skip(1).take(missing).for_each(super::atomic::sync_folder);
    Ok(())
}
