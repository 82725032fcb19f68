//! The player's progress as it is added to. It carries on in memory if the file cannot be used.

use crate::store::{FileError, Profile, Progress};

#[derive(Clone, Default)]
pub(crate) struct Tracker {
    profile: Option<Profile>,
    progress: Progress,
    failure: Option<FileError>,
}

impl Tracker {
    pub(crate) fn open(profile: Option<Profile>) -> Self {
        let read = profile.as_ref().map_or_else(|| Ok(Progress::default()), Profile::read);
        Self { profile, failure: read.as_ref().err().cloned(), progress: read.unwrap_or_default() }
    }

    pub(crate) const fn progress(&self) -> &Progress {
        &self.progress
    }

    /// A sentence, while progress is not being saved.
    pub(crate) fn warning(&self) -> Option<String> {
        self.failure.as_ref().map(|error| format!("Progress is not being saved: {error}."))
    }

    pub(super) fn change(&mut self, mut change: impl FnMut(&mut Progress)) {
        match self.profile.as_ref().map(|profile| profile.update(&mut change)) {
            Some(Ok(progress)) => (self.progress, self.failure) = (progress, None),
            unsaved => {
                self.failure = unsaved.and_then(Result::err);
                change(&mut self.progress);
            }
        }
    }
}
