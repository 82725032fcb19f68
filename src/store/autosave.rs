//! Keeps one game's record on disk up to date.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::{Existing, FileError, Library, SavedId, atomic, read_ordinary_file};
use crate::games::AnyPosition;
use crate::record::{self, Notes};
use crate::rules::Game;
use crate::session::Session;
use crate::text::{printable, printable_name, shell_word};

/// Where a game is to be saved.
#[derive(Clone, Debug)]
pub(crate) enum Home {
    Nowhere,
    /// A new file among the saved games.
    SavedGames,
    /// The same, written even if nothing is played after this.
    SavedGamesAtOnce,
    /// A new file of the player's choosing.
    Chosen(PathBuf),
    /// The file it was read from, as it then stood.
    Opened {
        path: PathBuf,
        bytes: Vec<u8>,
    },
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum SaveError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("there is no home folder to save in")]
    NoHome,
    #[error("the game is over 4 MiB, the most a record can be")]
    TooLong,
}

/// What a player should hear about a save.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum SaveNews {
    Failed(SaveError),
    Recovered,
    /// The game went on in a new file, to leave a finished one alone.
    Branched(PathBuf),
    /// The game went on in a new file, because something else changed its own.
    Displaced(PathBuf),
}

impl fmt::Display for SaveNews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(reason) => write!(f, "Not saved: {reason}. The record will be printed on exit."),
            Self::Recovered => write!(f, "The game is being saved again."),
            Self::Branched(path) => {
                write!(f, "The finished game is kept. This one goes on in {}.", printable_name(path))
            }
            Self::Displaced(path) => {
                write!(f, "Something else changed this game's file. It goes on in {}.", printable_name(path))
            }
        }
    }
}

/// A file as this program last saw it.
#[derive(Clone, Debug)]
struct Saved {
    path: PathBuf,
    bytes: Vec<u8>,
    /// This run made it, and so may remove it.
    is_ours: bool,
}

/// A finished game's file, in which only variations and comments ever change.
#[derive(Clone, Debug)]
struct Finished {
    saved: Saved,
    identity: String,
    /// As this program would write it.
    text: String,
}

/// When a game is worth a file.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Policy {
    Never,
    /// Once it is something else than this start: so many moves, and the position's fingerprint.
    OnceChangedFrom(usize, u64),
    /// The file was asked for, and a deal is worth keeping even before a move.
    Always,
}

#[derive(Clone, Debug)]
pub(crate) struct Autosave {
    policy: Policy,
    library: Option<Library>,
    chosen: Option<PathBuf>,
    notes: Notes,
    current: Option<Saved>,
    finished: Option<Finished>,
    revision: Option<u64>,
    failure: Option<SaveError>,
    /// The invitations must outlast the program, so such a game has a file before it has a move.
    is_hosted: bool,
}

impl Autosave {
    pub(crate) fn new(session: &Session, notes: Notes, home: Home, library: Option<Library>) -> Self {
        let policy = match home {
            Home::Nowhere => Policy::Never,
            Home::SavedGames => {
                Policy::OnceChangedFrom(session.turns().len(), session.live().position().fingerprint())
            }
            Home::SavedGamesAtOnce | Home::Chosen(_) => Policy::Always,
            Home::Opened { .. } => {
                Policy::OnceChangedFrom(0, AnyPosition::start(session.setup()).fingerprint())
            }
        };
        let mut autosave = Self {
            policy,
            library,
            notes,
            chosen: None,
            current: None,
            finished: None,
            revision: None,
            failure: None,
            is_hosted: false,
        };
        match home {
            Home::Nowhere | Home::SavedGames | Home::SavedGamesAtOnce => {}
            Home::Chosen(path) => autosave.chosen = Some(path),
            Home::Opened { path, bytes } => {
                autosave.revision = Some(session.revision());
                autosave.settle(session, Saved { path, bytes, is_ours: false }, None);
            }
        }
        autosave
    }

    pub(crate) fn hosted(self) -> Self {
        Self { is_hosted: true, ..self }
    }

    pub(crate) fn for_rematch(&self, session: &Session) -> Self {
        let home = if self.policy == Policy::Never { Home::Nowhere } else { Home::SavedGames };
        Self { is_hosted: self.is_hosted, ..Self::new(session, Notes::default(), home, self.library.clone()) }
    }

    /// Writes the game if it has changed since the last call.
    pub(crate) fn save(&mut self, session: &Session) -> Option<SaveNews> {
        if self.policy == Policy::Never
            || self.revision.replace(session.revision()) == Some(session.revision())
        {
            return None;
        }
        match self.write(session) {
            Ok(news) => self.failure.take().map(|_| SaveNews::Recovered).or(news),
            Err(error) => (self.failure.replace(error.clone()).as_ref() != Some(&error))
                .then_some(SaveNews::Failed(error)),
        }
    }

    /// The last chance: tries again after a failure, and puts back a file that went with its folder.
    pub(crate) fn flush(&mut self, session: &Session) {
        let is_lost =
            self.path().zip(self.library.as_ref()).is_some_and(|(path, library)| library.has_lost(path));
        if is_lost || self.failure.is_some() {
            self.revision = None;
        }

        self.save(session);
    }

    pub(crate) const fn notes(&self) -> &Notes {
        &self.notes
    }

    pub(crate) fn saved_id(&self) -> Option<SavedId> {
        self.path().map(SavedId::of_file)
    }

    /// Why the game on disk is behind the game being played, if it is.
    pub(crate) fn failure(&self) -> Option<&SaveError> {
        self.failure.as_ref()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.current
            .as_ref()
            .or(self.finished.as_ref().map(|finished| &finished.saved))
            .map(|saved| saved.path.as_path())
    }

    /// Writes a copy. If saving had been failing, it carries on in that file.
    pub(crate) fn save_as(
        &mut self,
        session: &Session,
        path: &Path,
        existing: Existing<'_>,
    ) -> std::io::Result<()> {
        let text = self.dated_text(session);
        record::check_length(text.len() as u64)?;
        atomic::write(path, &text, existing)?;
        let is_own_file =
            self.path().is_some_and(|own| fs::canonicalize(own).ok() == fs::canonicalize(path).ok());
        if self.failure.take().is_some() || is_own_file {
            self.settle(
                session,
                Saved { path: path.to_owned(), bytes: text.into_bytes(), is_ours: false },
                None,
            );
        }
        Ok(())
    }

    /// What to print on leaving: how to come back to the game, or else the game itself.
    pub(crate) fn parting_words(&self, session: &Session) -> String {
        if let Some(reason) = &self.failure {
            let lines: Vec<String> = record::write(session, &self.notes).lines().map(printable).collect();
            return format!(
                "Not saved: {reason}. Keep this record in a file to resume it:\n\n{}\n",
                lines.join("\n")
            );
        }
        let (verb, command) = match (session.status().is_over(), self.is_hosted) {
            _ if session.is_only_analysis() => ("Open", "explore"),
            (true, _) => ("Replay", "resume"),
            (false, false) => ("Resume", "resume"),
            (false, true) => ("Resume", "host --resume"),
        };
        self.command(command).map(|command| format!("{verb} it with: {command}\n")).unwrap_or_default()
    }

    /// What to type to run a subcommand on the game's file, which may have been deleted from the list of saved games.
    pub(crate) fn command(&self, subcommand: &str) -> Option<String> {
        self.path()
            .filter(|path| path.exists())
            .map(|path| format!("topsy-turvy {subcommand} {}", shell_word(path)))
    }

    fn write(&mut self, session: &Session) -> Result<Option<SaveNews>, SaveError> {
        if !self.deserves_a_file(session) && self.current.as_ref().is_none_or(|saved| saved.is_ours) {
            self.remove_own_file();
            return Ok(None);
        }
        let text = self.dated_text(session);
        // A record that could not be read back must not replace one that can.
        record::check_length(text.len() as u64).map_err(|_| SaveError::TooLong)?;
        let identity = session.status().is_over().then(|| record::identity(session));
        let is_again = self.finished.as_ref().is_some_and(|finished| {
            Some(&finished.identity) == identity.as_ref() && finished.saved.path.exists()
        });
        if is_again {
            self.remove_own_file();
        }
        let again = self.finished.as_ref().filter(|_| is_again);
        if again.is_some_and(|finished| finished.text == text) {
            return Ok(None);
        }
        let target = match (again.map(|finished| &finished.saved).or(self.current.as_ref()), &self.chosen) {
            (Some(saved), _) => Some((&saved.path, Existing::ReplaceIfStill(&saved.bytes), saved.is_ours)),
            (None, Some(path)) if self.finished.is_none() => Some((path, Existing::Keep, true)),
            (None, _) => None,
        };
        let news: Option<fn(PathBuf) -> SaveNews> = match target {
            Some((path, existing, is_ours)) => match self.write_to(path, &text, existing) {
                Ok(()) => {
                    self.settle(
                        session,
                        Saved { path: path.clone(), bytes: text.into_bytes(), is_ours },
                        identity,
                    );
                    return Ok(None);
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => Some(SaveNews::Displaced),
                Err(error) => return Err(FileError::io(path, &error).into()),
            },
            None => self.finished.is_some().then_some(SaveNews::Branched),
        };
        let library = self.library.as_ref().ok_or(SaveError::NoHome)?;
        let path = library
            .add(session.kind().name(), &text)
            .map_err(|error| FileError::io(library.folder(), &error))?;
        self.settle(session, Saved { path: path.clone(), bytes: text.into_bytes(), is_ours: true }, identity);
        Ok(news.map(|news| news(path)))
    }

    fn deserves_a_file(&self, session: &Session) -> bool {
        let now = Policy::OnceChangedFrom(session.turns().len(), session.live().position().fingerprint());
        match self.policy {
            Policy::Never => false,
            Policy::Always => true,
            _ if self.is_hosted || session.has_annotations() => true,
            start => !session.endings().is_empty() || start != now && !session.turns().is_empty(),
        }
    }

    fn write_to(&self, path: &Path, text: &str, existing: Existing<'_>) -> std::io::Result<()> {
        if let Some(library) = self.library.as_ref().filter(|library| library.has_lost(path)) {
            library.create_folder()?;
        }
        atomic::write(path, text, existing)
    }

    fn remove_own_file(&mut self) {
        let is_untouched =
            |saved: &Saved| read_ordinary_file(&saved.path).is_ok_and(|bytes| bytes == saved.bytes);
        if let Some(saved) = self.current.take().filter(|saved| saved.is_ours && is_untouched(saved)) {
            // Failing leaves a whole record of an earlier position, which harms nothing.
            let _ = fs::remove_file(saved.path);
        }
    }

    /// Notes where the game now is. `identity` is that of a finished game, if it has been worked out already.
    fn settle(&mut self, session: &Session, saved: Saved, identity: Option<String>) {
        if session.status().is_over() {
            let identity = identity.unwrap_or_else(|| record::identity(session));
            self.finished = Some(Finished { saved, identity, text: self.dated_text(session) });
            self.current = None;
        } else {
            self.current = Some(saved);
        }
    }

    fn dated_text(&mut self, session: &Session) -> String {
        self.notes.date.get_or_insert_with(|| record::write_date(crate::time::local_now()));
        record::write(session, &self.notes)
    }
}
