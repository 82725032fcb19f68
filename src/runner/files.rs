//! What a table at home keeps on disk: its record, the player's result, and how to host it again.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Invitations;
use crate::session::Session;
use crate::store::{Autosave, Existing, FileError, GameResult, HostedGame, SaveError, SaveNews, SavedId};
use crate::table::Table;
use crate::training::{Report, Reviews, record_game, today};

pub(crate) struct GameFiles {
    autosave: Autosave,
    /// The games before this one that could not be saved. They are tried again, and printed in the end if need be.
    unsaved: Vec<(Session, Autosave)>,
    /// Where a game against the computer counts, if it counts anywhere.
    reviews: Option<Reviews>,
    hosting: Option<HostingFile>,
}

/// The file that `host --resume` reads.
struct HostingFile {
    path: PathBuf,
    invitations: Invitations,
    written: Option<HostedGame>,
}

impl GameFiles {
    pub(crate) const fn new(autosave: Autosave, reviews: Option<Reviews>) -> Self {
        Self { autosave, unsaved: Vec::new(), reviews, hosting: None }
    }

    /// The files of a hosted table. They are written before this returns, so that no invitation can outlive them.
    pub(crate) fn hosted(
        autosave: Autosave,
        table: &Table,
        invitations: Invitations,
        path: PathBuf,
    ) -> Result<Self, FileError> {
        let hosting = Some(HostingFile { path, invitations, written: None });
        let mut files = Self { hosting, ..Self::new(autosave.hosted(), None) };
        files.autosave.save(table.session());
        files.store_table(table).map(|()| files)
    }

    pub(super) fn store_game(&mut self, table: &Table) -> Option<SaveNews> {
        let (before, news) = (self.saved_id(), self.autosave.save(table.session()));
        // The hosting file names the record's.
        if self.saved_id() != before {
            let _ = self.store_table(table);
        }
        news
    }

    pub(super) fn store_table(&mut self, table: &Table) -> Result<(), FileError> {
        let Some(HostingFile { path, invitations, written }) = &mut self.hosting else { return Ok(()) };
        let game = game_to_resume(table, invitations, &self.autosave);
        match &game {
            _ if game == *written => {}
            Some(game) => game.write(path)?,
            None => fs::remove_file(&path).map_err(|error| FileError::io(path, &error))?,
        }
        *written = game;
        Ok(())
    }

    pub(super) fn begin_rematch(&mut self, finished: Session, next: &Session) {
        let next = self.autosave.for_rematch(next);
        self.unsaved.push((finished, std::mem::replace(&mut self.autosave, next)));
        self.save_earlier_games();
    }

    /// `None` unless it is a game that counts for the player.
    pub(super) fn record_result(&self, session: &Session) -> Option<Report> {
        let (reviews, result) = (self.reviews.as_ref()?, GameResult::of(session, self.autosave.notes())?);
        let report = record_game(reviews.shelf(), session, &result, today());
        reviews.go_on();
        Some(report)
    }

    pub(super) const fn counts_results(&self) -> bool {
        self.reviews.is_some()
    }

    pub(super) fn review_command(&self) -> Option<String> {
        self.autosave.command("review")
    }

    /// Tries once more to save whatever could not be.
    pub(super) fn flush(&mut self, table: &Table) {
        self.save_earlier_games();
        self.autosave.flush(table.session());
        let _ = self.store_table(table);
    }

    pub(super) fn saved_id(&self) -> Option<SavedId> {
        self.autosave.saved_id()
    }

    pub(super) fn failure(&self) -> Option<SaveError> {
        let earlier = self.unsaved.iter().map(|(_, autosave)| autosave);
        [&self.autosave].into_iter().chain(earlier).find_map(Autosave::failure).cloned()
    }

    pub(super) fn save_as(
        &mut self,
        session: &Session,
        path: &Path,
        existing: Existing<'_>,
    ) -> io::Result<()> {
        self.autosave.save_as(session, path, existing)
    }

    pub(super) fn parting_words(&self, session: &Session) -> String {
        let earlier = self.unsaved.iter().map(|(session, autosave)| autosave.parting_words(session) + "\n");
        earlier.chain([self.autosave.parting_words(session)]).collect()
    }

    fn save_earlier_games(&mut self) {
        self.unsaved.retain_mut(|(session, autosave)| {
            autosave.flush(session);
            autosave.failure().is_some()
        });
    }
}

/// `None` for a game that is over, or has no record to go on from.
fn game_to_resume(table: &Table, invitations: &Invitations, autosave: &Autosave) -> Option<HostedGame> {
    let presence = table.presence().filter(|_| !table.session().status().is_over())?;
    let code =
        |seat| invitations.guest_codes.get(&presence.guests.iter().find(|guest| guest.0 == seat)?.1).cloned();
    Some(HostedGame {
        record: std::path::absolute(autosave.path()?).ok()?,
        listen: invitations.listen.0,
        coach: presence.allows_coach,
        seats: table.session().seats().map(code).collect(),
        watch: invitations.watch_code.clone(),
        table: table.snapshot(),
    })
}
