//! A member's progress and preferences, kept in the database as they are in files at home.

use std::sync::{Arc, Mutex};

use rusqlite::Connection;

use super::attendance::Line;
use super::database::Sql;
use super::office::{Change, Office};
use super::{ClubError, Result};
use crate::job::lock;
use crate::person::PersonId;
use crate::record::Notes;
use crate::session::Session;
use crate::store::{Document, FileError, GameResult, Kept, MemoryShelf, Progress, Shelf};
use crate::time;
use crate::training::{Report, record_game};

/// One connection's way to one of its person's documents.
pub(super) struct DocumentShelf<T> {
    office: Arc<Office>,
    line: Arc<Line>,
    /// The document as it should be, while it cannot be stored. A visitor's waits here until they join.
    waiting: Mutex<Option<T>>,
}

impl<T: Document> DocumentShelf<T> {
    pub(super) const fn new(office: Arc<Office>, line: Arc<Line>) -> Self {
        Self { office, line, waiting: Mutex::new(None) }
    }

    fn member(&self) -> Option<PersonId> {
        lock(&self.line.state).member.as_ref().map(|member| member.id)
    }

    fn with_what_waits(&self, mut content: T) -> T {
        lock(&self.waiting).clone().into_iter().for_each(|waiting| content.catch_up(waiting));
        content
    }
}

impl<T: Document> Shelf<T> for DocumentShelf<T> {
    fn read(&self) -> Kept<T> {
        let stored =
            self.member().map_or(Ok(T::default()), |member| self.office.read(|sql| read(sql, member)));
        Kept {
            failure: stored.as_ref().err().map(failure),
            content: self.with_what_waits(stored.unwrap_or_default()),
        }
    }

    fn update(&self, change: &mut dyn FnMut(&mut T)) -> Kept<T> {
        let stored = self.member().map(|member| {
            self.office.change(time::now(), |Change { sql, .. }| {
                let mut content = self.with_what_waits(read(sql, member)?);
                change(&mut content);
                write(sql, member, &content).map(|()| content)
            })
        });
        let kept = match stored.transpose() {
            Ok(Some(content)) => {
                *lock(&self.waiting) = None;
                return Kept { content, failure: None };
            }
            unstored => Kept { failure: unstored.as_ref().err().map(failure), ..self.read() },
        };
        let mut content = kept.content;
        change(&mut content);
        *lock(&self.waiting) = Some(content.clone());
        Kept { content, ..kept }
    }

    fn is_lasting(&self) -> bool {
        self.member().is_some()
    }
}

fn failure(error: &ClubError) -> FileError {
    FileError::content("the club's database".as_ref(), error.cause())
}

/// One that is damaged is an error, so that it is never replaced.
fn read<T: Document>(sql: &Connection, member: PersonId) -> Result<T> {
    let text = sql.value::<String>(
        "SELECT content FROM documents WHERE member = ?1 AND name = ?2",
        (member, T::NAME),
    )?;
    text.map_or(Ok(T::default()), |text| serde_json::from_str(&text).map_err(damaged::<T>))
}

fn write<T: Document>(sql: &Connection, member: PersonId, content: &T) -> Result<()> {
    let text = serde_json::to_string(content).map_err(damaged::<T>)?;
    sql.run("INSERT OR REPLACE INTO documents VALUES (?1, ?2, ?3)", (member, T::NAME, text)).map(drop)
}

fn damaged<T: Document>(error: serde_json::Error) -> ClubError {
    ClubError::DamagedDocument(T::NAME, error.to_string())
}

/// Puts a finished game against the computer on its person's own record. A record that is damaged does without it.
pub(super) fn record_a_game(
    change: &mut Change<'_>,
    person: PersonId,
    session: &Session,
    notes: &Notes,
) -> Result<Option<Report>> {
    let (progress, result) = match (read::<Progress>(change.sql, person), GameResult::of(session, notes)) {
        (Ok(progress), Some(result)) => (progress, result),
        (Err(error @ ClubError::Database(_)), _) => return Err(error),
        _ => return Ok(None),
    };
    let shelf = MemoryShelf::holding(progress);
    let report = record_game(&shelf, session, &result, change.now.local().date());
    write(change.sql, person, &shelf.read().content).map(|()| Some(report))
}
