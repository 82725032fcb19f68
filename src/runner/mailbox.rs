//! Where a table leaves what it has to tell one connection. Collecting never waits for the table or for the disk.

use std::sync::Mutex;

use crate::job::{Waker, lock};
use crate::person::PersonId;
use crate::store::SaveNews;
use crate::table::{State, Update};
use crate::training::Report;

/// Someone at a distance who leaves this many letters unread is dismissed, so that they cannot fill memory.
const MOST_UNREAD: usize = 4096;

pub(super) enum Letter {
    Update(Update),
    Saving(SaveNews),
    /// The game cannot be saved. It is all that a guest is told, since the reason names a file.
    NotSaved,
    /// The game has gone on the player's record.
    Recorded(Report),
}

impl Letter {
    /// What a person is told of a save, if anything. Only the host hears the details, since they name files.
    pub(super) fn about_saving(news: &SaveNews, person: PersonId) -> Option<Self> {
        match news {
            _ if person == PersonId::HOST => Some(Self::Saving(news.clone())),
            SaveNews::Failed(_) => Some(Self::NotSaved),
            SaveNews::Recovered => Some(Self::Saving(SaveNews::Recovered)),
            SaveNews::Branched(_) | SaveNews::Displaced(_) => None,
        }
    }
}

/// Why a client is no longer at its table.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum Dismissal {
    #[error("the host has closed the table")]
    Closed,
    #[error("your seat has been taken over by a newer connection")]
    Replaced,
    #[error("this connection fell too far behind the game")]
    TooSlow,
}

pub(super) struct Mailbox {
    contents: Mutex<Contents>,
    waker: Waker,
    is_bounded: bool,
}

#[derive(Default)]
struct Contents {
    /// What has been posted since the last delivery.
    posted: Vec<Letter>,
    delivered: Vec<Letter>,
    /// The latest state that has been delivered and not yet collected. Earlier ones no longer matter.
    state: Option<Box<State>>,
    dismissal: Option<Dismissal>,
    is_hung_up: bool,
    /// Whether the game is not on disk as it was played.
    is_unsaved: bool,
}

impl Mailbox {
    pub(super) fn new(waker: Waker, is_bounded: bool) -> Self {
        Self { contents: Mutex::default(), waker, is_bounded }
    }

    /// Adds a letter, which cannot be collected until [`Self::deliver`].
    pub(super) fn post(&self, letter: Letter) {
        let mut contents = lock(&self.contents);
        if contents.dismissal.is_none() {
            contents.posted.push(letter);
        }
    }

    pub(super) fn deliver(&self, is_unsaved: bool) {
        let mut contents = lock(&self.contents);
        contents.is_unsaved = is_unsaved;
        let is_news =
            !contents.posted.is_empty() && contents.delivered.is_empty() && contents.state.is_none();
        for letter in std::mem::take(&mut contents.posted) {
            match letter {
                Letter::Update(Update::State(state)) => contents.state = Some(state),
                letter => contents.delivered.push(letter),
            }
        }
        let is_overflowing = self.is_bounded && contents.delivered.len() > MOST_UNREAD;
        drop(contents);
        if is_overflowing {
            self.dismiss(Dismissal::TooSlow);
        } else if is_news {
            self.waker.wake();
        }
    }

    pub(super) fn collect(&self) -> (Vec<Letter>, Option<Box<State>>) {
        let mut contents = lock(&self.contents);
        (std::mem::take(&mut contents.delivered), contents.state.take())
    }

    /// What has been delivered can still be collected, and nothing more will be.
    pub(super) fn dismiss(&self, why: Dismissal) {
        lock(&self.contents).dismissal.get_or_insert(why);
        self.waker.wake();
    }

    pub(super) fn is_unsaved(&self) -> bool {
        lock(&self.contents).is_unsaved
    }

    pub(super) fn dismissal(&self) -> Option<Dismissal> {
        lock(&self.contents).dismissal
    }

    /// Says that nobody will collect from it again.
    pub(super) fn hang_up(&self) {
        lock(&self.contents).is_hung_up = true;
    }

    /// Whether its person has left the table, by their own doing or by falling behind.
    pub(super) fn is_abandoned(&self) -> bool {
        let contents = lock(&self.contents);
        contents.dismissal.map_or(contents.is_hung_up, |why| why == Dismissal::TooSlow)
    }
}
