//! The club's one file: opening it, bringing it up to date, and transactions.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};

use super::{ClubError, Result};
use crate::job::lock;
use crate::store::{FileError, create_private, create_secret};

pub(super) const FILE_NAME: &str = "club.db";
/// Marks the file as ours. It spells "TTcl".
const APPLICATION_ID: i32 = 0x5454_636c;
/// Each makes the next version from the one before. None that has been released may change.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];

/// Reading has a connection of its own, so that it never waits for the disk to take a move.
pub(super) struct Database {
    writer: Mutex<Connection>,
    reader: Mutex<Connection>,
    /// For logging in, which every connection waits for, and which must wait for no other reading.
    door: Mutex<Connection>,
}

impl Database {
    /// Makes the folder and the file if need be. It waits for another program's write for as long as `patience`.
    pub(super) fn open(folder: &Path, patience: Duration) -> Result<Self, FileError> {
        create_private(folder).map_err(|error| FileError::io(folder, &error))?;
        let path = folder.join(FILE_NAME);
        match create_secret(&path) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(FileError::io(&path, &error));
            }
            _ => {}
        }
        let connect = || -> Result<Connection> {
            let connection = Connection::open(&path)?;
            connection.busy_timeout(patience)?;
            connection.set_prepared_statement_cache_capacity(64);
            Ok(connection)
        };
        let open = || {
            let mut writer = connect()?;
            migrate(&mut writer)?;
            Ok(Self { writer: writer.into(), reader: connect()?.into(), door: connect()?.into() })
        };
        open().map_err(|error: ClubError| {
            FileError::content(&path, format!("{}; it was left as it is", error.cause()))
        })
    }

    /// All that it reads is of one moment.
    pub(super) fn read<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        read(&*lock(&self.reader).transaction()?)
    }

    pub(super) fn read_at_the_door<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        read(&*lock(&self.door).transaction()?)
    }

    /// It is on disk when this returns. An error changes nothing.
    pub(super) fn write<T>(&self, write: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut writer = lock(&self.writer);
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = write(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    /// Changes how the writer behaves, as a test needs to.
    #[cfg(test)]
    pub(super) fn set(&self, pragma: &str) {
        lock(&self.writer).execute_batch(&format!("PRAGMA {pragma}")).expect("the test knows its pragmas");
    }

    /// Writes all of it as of one moment into an empty file, while others go on changing it.
    pub(super) fn copy_to(&self, path: &str) -> Result<()> {
        lock(&self.reader).run("VACUUM INTO ?1", [path]).map(drop)
    }
}

/// Nothing is written until the file is known to be ours, and of a version that we understand.
fn migrate(connection: &mut Connection) -> Result<()> {
    let is_behind = version_of(connection)? < MIGRATIONS.len();
    connection
        .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
    if is_behind {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another program may have got there first.
        for migration in &MIGRATIONS[version_of(&transaction)?..] {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
        transaction.commit()?;
    }
    Ok(())
}

fn version_of(connection: &Connection) -> Result<usize> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match connection.row::<(i32, u32, u32)>(query, [])? {
        Some((_, 0, 0)) => Ok(0),
        Some((APPLICATION_ID, version, _)) if version as usize <= MIGRATIONS.len() => Ok(version as usize),
        Some((APPLICATION_ID, ..)) => {
            Err(ClubError::Database("it was written by a newer version; upgrade to use it".into()))
        }
        _ => Err(ClubError::Database("it is not a club's database".into())),
    }
}

/// Statements that are prepared once, and rows as tuples.
pub(super) trait Sql {
    /// Gives how many rows it changed.
    fn run(&self, statement: &str, values: impl Params) -> Result<usize>;

    fn rows<T: FromRow>(&self, query: &str, values: impl Params) -> Result<Vec<T>>;

    fn row<T: FromRow>(&self, query: &str, values: impl Params) -> Result<Option<T>>;

    /// The first column of each row.
    fn column<T: FromSql>(&self, query: &str, values: impl Params) -> Result<Vec<T>> {
        Ok(self.rows::<(T,)>(query, values)?.into_iter().map(|(value,)| value).collect())
    }

    /// The first column of the first row.
    fn value<T: FromSql>(&self, query: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.row::<(T,)>(query, values)?.map(|(value,)| value))
    }

    fn count(&self, query: &str, values: impl Params) -> Result<usize> {
        Ok(self.value::<u32>(query, values)?.unwrap_or(0) as usize)
    }
}

pub(super) trait FromRow: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error> {}

impl<T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>> FromRow for T {}

impl Sql for Connection {
    fn run(&self, statement: &str, values: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(statement)?.execute(values)?)
    }

    fn rows<T: FromRow>(&self, query: &str, values: impl Params) -> Result<Vec<T>> {
        Ok(self
            .prepare_cached(query)?
            .query_map(values, |row| T::try_from(row))?
            .collect::<Result<_, _>>()?)
    }

    fn row<T: FromRow>(&self, query: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.prepare_cached(query)?.query_row(values, |row| T::try_from(row)).optional()?)
    }
}
