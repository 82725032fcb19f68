//! Saved games and settings on disk.

mod atomic;
mod autosave;
mod error;
mod folders;
mod hosting;
mod library;
mod listen;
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
pub(crate) use hosting::{HostedGame, HostingFolder};
pub(crate) use library::Library;
pub(crate) use listen::{ListenAddress, ParseListenError};
use record_file::read_ordinary_file;
pub(crate) use record_file::{OpenGame, RecordFile};
pub(crate) use settings::{Binding, Settings, Speed};
pub(crate) use summary::{Entry, Standings, Summary, Tally};
pub(crate) use toml_file::TomlFile;
