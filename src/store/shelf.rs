//! Where one document about a person is kept: their progress, or their preferences.

use std::sync::{Arc, Mutex};

use super::FileError;
use crate::job::lock;

/// Keeps one document. Screens know nothing of where: a file at home, and only memory for a guest.
pub(crate) trait Shelf<T>: Send + Sync {
    fn read(&self) -> Kept<T>;

    /// Changes the document as it now stands. `change` may be called again if someone else got in between.
    fn update(&self, change: &mut dyn FnMut(&mut T)) -> Kept<T>;

    /// Whether the document outlasts the program.
    fn is_lasting(&self) -> bool;
}

pub(crate) type SharedShelf<T> = Arc<dyn Shelf<T>>;

/// A document, with every change that has been made to it.
pub(crate) struct Kept<T> {
    pub(crate) content: T,
    /// Why its proper place cannot be used just now. The changes wait until it can.
    pub(crate) failure: Option<FileError>,
}

/// A shelf for someone who has no files.
#[derive(Default)]
pub(crate) struct MemoryShelf<T>(Mutex<T>);

impl<T> MemoryShelf<T> {
    pub(crate) const fn holding(content: T) -> Self {
        Self(Mutex::new(content))
    }
}

impl<T: Clone + Send> Shelf<T> for MemoryShelf<T> {
    fn read(&self) -> Kept<T> {
        self.update(&mut |_| {})
    }

    fn update(&self, change: &mut dyn FnMut(&mut T)) -> Kept<T> {
        let mut content = lock(&self.0);
        change(&mut content);
        Kept { content: content.clone(), failure: None }
    }

    fn is_lasting(&self) -> bool {
        false
    }
}
