//! The player's progress as one sitting adds to it.

use crate::store::{FileError, Kept, Progress, SharedShelf};

/// It holds the progress as it was last read, so that a screen can ask for it at every frame.
pub(crate) struct Tracker {
    shelf: SharedShelf<Progress>,
    kept: Kept<Progress>,
}

impl Tracker {
    pub(crate) fn open(shelf: &SharedShelf<Progress>) -> Self {
        Self { shelf: shelf.clone(), kept: shelf.read() }
    }

    pub(crate) const fn progress(&self) -> &Progress {
        &self.kept.content
    }

    /// A sentence, while progress is not reaching its proper place.
    pub(crate) fn warning(&self) -> Option<String> {
        self.kept.failure.as_ref().map(describe_failure)
    }

    pub(super) fn change(&mut self, mut change: impl FnMut(&mut Progress)) {
        self.kept = self.shelf.update(&mut change);
    }
}

pub(super) fn describe_failure(error: &FileError) -> String {
    format!("Progress is not being saved: {error}. New results are kept until then.")
}
