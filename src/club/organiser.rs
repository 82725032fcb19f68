//! What the organiser does from the command line. It needs no server, and leaves an order for any that is running.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

use super::database::{Database, Sql};
use super::{ClubError, League, Name, Result, leagues, members};
use crate::code::MemberCode;
use crate::person::PersonId;
use crate::record::Record;
use crate::session::Pace;
use crate::store::{FileError, ListenAddress, create_secret, sync_folder};
use crate::text::one_line;
use crate::time::Time;

/// The server's writes are brief, but there may be many.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct Organiser(pub(super) Database);

/// How the club presents itself, as its server last did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Signboard {
    pub(crate) name: Option<String>,
    pub(crate) listen: Option<ListenAddress>,
}

/// A line of the list of members.
pub(crate) struct MemberSummary {
    pub(crate) name: Name,
    pub(crate) keys: u32,
    pub(crate) games: u32,
    /// `None` for someone who has never been in the lobby.
    pub(crate) last_visit: Option<Time>,
}

impl Organiser {
    pub(crate) fn open(folder: &Path) -> Result<Self, FileError> {
        Database::open(folder, PATIENCE).map(Self)
    }

    pub(crate) fn signboard(&self) -> Result<Signboard> {
        self.0.read(read_signboard)
    }

    pub(crate) fn add(&self, name: &str) -> Result<(Name, MemberCode)> {
        let name = name.parse()?;
        self.0.write(|sql| {
            let (member, code) = members::add(sql, name)?;
            order(sql, None).map(|()| (member.name, code))
        })
    }

    pub(crate) fn reset(&self, name: &str) -> Result<(Name, MemberCode)> {
        self.change_member(name, members::reset)
    }

    /// Gives the old name and the new, as they are spelled.
    pub(crate) fn rename(&self, old: &str, new: &str) -> Result<(Name, Name)> {
        let new = new.parse()?;
        self.change_member(old, |sql, id| members::rename(sql, id, &new).map(|()| new))
    }

    pub(crate) fn remove(&self, name: &str) -> Result<Name> {
        self.change_member(name, members::remove).map(|(name, ())| name)
    }

    pub(crate) fn members(&self) -> Result<Vec<MemberSummary>> {
        let query = "SELECT name, (SELECT count(*) FROM keys WHERE member = members.id),
                         (SELECT count(*) FROM seats JOIN games ON games.id = game
                          WHERE member = members.id AND ended_at IS NULL AND stage = 'playing'),
                         nullif(left_at, 0)
                     FROM members WHERE name_key IS NOT NULL ORDER BY name COLLATE NOCASE";
        let summary = |(name, keys, games, last_visit)| MemberSummary { name, keys, games, last_visit };
        Ok(self.0.read(|sql| sql.rows(query, []))?.into_iter().map(summary).collect())
    }

    pub(crate) fn start_a_league(
        &self,
        name: &str,
        record: &Record,
        pace: Pace,
        players: &[&str],
    ) -> Result<League> {
        let checked = name.parse()?;
        self.0.write(|sql| {
            leagues::create(sql, &checked, record, pace, players)?;
            order(sql, None)?;
            leagues::named(sql, name)
        })
    }

    pub(crate) fn league(&self, name: &str) -> Result<League> {
        self.0.read(|sql| leagues::named(sql, name))
    }

    /// Writes a new private file, which holds the host's key too. It appears whole or not at all.
    pub(crate) fn back_up(&self, path: &Path, host_key: &str) -> Result<(), FileError> {
        let write = || {
            if path.symlink_metadata().is_ok() {
                return Err(io::Error::other("it already exists; give another name, or delete it first"));
            }
            let folder = std::path::absolute(path)?.parent().ok_or(ErrorKind::IsADirectory)?.to_owned();
            let draft =
                tempfile::Builder::new().prefix(".club-").make_in(&folder, create_secret)?.into_temp_path();
            let copy = || {
                self.0.copy_to(
                    draft.to_str().ok_or(ClubError::Database("its folder's name is not UTF-8".into()))?,
                )?;
                Connection::open(&draft)?.run("UPDATE club SET host_key = ?1", [host_key])
            };
            copy().map_err(|error| io::Error::other(error.cause()))?;
            File::options().write(true).open(&draft)?.sync_all()?;
            draft.persist_noclobber(path)?;
            sync_folder(&folder);
            Ok(())
        };
        write().map_err(|error| FileError::io(path, &error))
    }

    /// The host's key, if the database is a backup that has not served yet.
    pub(crate) fn key_from_a_backup(&self) -> Result<Option<String>> {
        Ok(self.0.read(|sql| sql.value("SELECT host_key FROM club", []))?.flatten())
    }

    fn change_member<T>(
        &self,
        name: &str,
        change: impl FnOnce(&Connection, PersonId) -> Result<T>,
    ) -> Result<(Name, T)> {
        self.0.write(|sql| {
            let member = members::named(sql, name)?;
            order(sql, Some(member.id))?;
            Ok((member.name, change(sql, member.id)?))
        })
    }
}

fn order(sql: &Connection, member: Option<PersonId>) -> Result<()> {
    sql.run("INSERT INTO orders (member) VALUES (?1)", [member]).map(drop)
}

pub(super) fn read_signboard(sql: &Connection) -> Result<Signboard> {
    let row = sql.row("SELECT name, listen FROM club", [])?;
    Ok(row.map(|(name, listen)| Signboard { name, listen }).unwrap_or_default())
}

impl Signboard {
    pub(crate) fn name(&self) -> String {
        self.name.as_deref().map_or("The club".into(), one_line)
    }
}
