//! Saved games, settings and the player's progress on disk.

mod atomic;
mod autosave;
mod choice;
mod error;
mod file_shelf;
mod folders;
mod game_result;
mod graphics;
mod hosting;
mod library;
mod listen;
mod preferences;
mod progress;
mod record_file;
mod saved_games;
mod settings;
mod shelf;
mod summary;
#[cfg(test)]
mod tests;
mod toml_file;

pub(crate) use atomic::{Existing, create_secret, sync_folder};
pub(crate) use autosave::{Autosave, Home, SaveError, SaveNews};
pub(crate) use choice::Setting;
pub(crate) use error::FileError;
pub(crate) use file_shelf::{Document, FileShelf};
pub(crate) use folders::{config_folder, create_private, data_folder};
pub(crate) use game_result::{Finish, GameId, GameResult, Outcome};
pub(crate) use graphics::Graphics;
pub(crate) use hosting::{HostedGame, HostingFolder};
pub(crate) use library::Library;
pub(crate) use listen::{ListenAddress, ParseListenError};
pub(crate) use preferences::Preferences;
pub(crate) use progress::{Attempt, Daily, OwnError, PositionId, Progress, Streak, Success, UnreviewedGame};
use record_file::read_ordinary_file;
pub(crate) use record_file::{OpenGame, RecordFile};
pub(crate) use saved_games::{NoSavedGames, SavedGames, SavedId};
pub(crate) use settings::{Binding, Settings, Speed};
pub(crate) use shelf::{Kept, MemoryShelf, SharedShelf, Shelf};
pub(crate) use summary::{Entry, Summary, Tally};
pub(crate) use toml_file::TomlFile;
