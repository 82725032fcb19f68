//! What the message line can hold.

use super::Field;
use crate::rules::Message;
use crate::text::count;
use crate::tui::theme::Role;

/// Something for the message line, and how it should look.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(super) message: Message,
    pub(super) role: Role,
    /// What to say where there is no room for all of it, each shorter than the last. With none, room is made.
    pub(super) shorter: Vec<Message>,
}

impl Notice {
    pub(crate) fn new(message: impl Into<Message>, role: Role) -> Self {
        Self { message: message.into(), role, shorter: Vec::new() }
    }

    pub(crate) fn plain(message: impl Into<Message>) -> Self {
        Self::new(message, Role::Text)
    }

    /// Words that a small window can do without.
    pub(crate) fn aside(message: impl Into<Message>) -> Self {
        Self::first_that_fits([message.into()])
    }

    /// An aside with several wordings, the longest first.
    pub(crate) fn first_that_fits(wordings: impl IntoIterator<Item = Message>) -> Self {
        let mut wordings = wordings.into_iter();
        let longest = Self::plain(wordings.next());
        Self { shorter: wordings.chain([Message::default()]).collect(), ..longest }
    }

    /// For the corner, while an earlier position is in view.
    pub(crate) fn moves_ago(moves: usize) -> Option<Self> {
        (moves > 0).then(|| Self::new(count(moves, "move") + " ago", Role::Heading))
    }

    pub(crate) fn more_below() -> Self {
        Self::new("▼ more below", Role::Muted)
    }

    pub(crate) fn news(message: impl Into<Message>) -> Self {
        Self::new(message, Role::Good)
    }

    pub(crate) fn warning(message: impl Into<Message>) -> Self {
        Self::new(message, Role::Warning)
    }

    /// A warning made from a clause that says why something was not done.
    pub(crate) fn refusal(clause: impl Into<Message>) -> Self {
        Self::warning(clause.into().sentence())
    }
}

pub(crate) enum MessageLine<'a> {
    Notice(Notice),
    /// A label and what is being typed after it, under a line of advice.
    Prompt(&'static str, &'a Field, Notice),
}

impl From<Notice> for MessageLine<'_> {
    fn from(notice: Notice) -> Self {
        Self::Notice(notice)
    }
}
