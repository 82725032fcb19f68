//! Saved games, settings and the player's progress on disk.

mod atomic;
mod autosave;
mod error;
mod folders;
mod game_result;
mod hosting;
mod library;
mod listen;
mod preferences;
mod profile;
mod progress;
mod record_file;
mod settings;
mod summary;
#[cfg(test)]
mod tests;
mod toml_file;

pub(crate) use atomic::Existing;
pub(crate) use autosave::{Autosave, Home, SaveError, SaveNews};
pub(crate) use error::FileError;
pub(crate) use folders::config_folder;
pub(crate) use game_result::{GameId, GameResult, Outcome};
pub(crate) use hosting::{HostedGame, HostingFolder};
pub(crate) use library::Library;
pub(crate) use listen::{ListenAddress, ParseListenError};
pub(crate) use preferences::Preferences;
pub(crate) use profile::Profile;
pub(crate) use progress::{Attempt, Daily, Progress, Success};
use record_file::read_ordinary_file;
pub(crate) use record_file::{OpenGame, RecordFile};
pub(crate) use settings::{Binding, Settings, Speed};
pub(crate) use summary::{Entry, Standings, Summary, Tally};
pub(crate) use toml_file::TomlFile;
