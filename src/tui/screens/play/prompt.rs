//! What is typed in the message line: a move, the name of a copy, or words for the others.

use std::path::PathBuf;

use crate::table::{Client, LONGEST_CHAT_LINE};
use crate::text::sentence;
use crate::tui::boards::{BoardWidget, FullScreenGame};
use crate::tui::panels::{Field, Message, Notice};
use crate::tui::theme::Role;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Subject {
    Move,
    FileName,
    Name,
    /// A watcher is asked only once they have something to say.
    NameToChat,
    Chat,
}

pub(super) struct Prompt {
    pub(super) subject: Subject,
    pub(super) field: Field,
    /// Why the last attempt was refused.
    refusal: Option<Notice>,
}

impl Prompt {
    pub(super) fn new(subject: Subject, field: Field) -> Self {
        Self { subject, field, refusal: None }
    }

    pub(super) fn refused(self, reason: impl ToString) -> Self {
        Self { refusal: Some(Notice::warning(sentence(reason))), ..self }
    }

    pub(super) fn text(&self) -> &str {
        self.field.text().trim()
    }

    /// No shell is there to expand a leading `~`.
    pub(super) fn path(&self) -> PathBuf {
        let in_home = self.text().strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        in_home.unwrap_or_else(|| self.text().into())
    }

    /// What Enter does.
    pub(super) const fn verb(&self) -> &'static str {
        match self.subject {
            Subject::Move => "play",
            Subject::FileName => "save",
            Subject::Name | Subject::NameToChat => "go on",
            Subject::Chat => "send",
        }
    }

    pub(super) fn message<G: FullScreenGame>(&self, view: &G::View, client: &Client<G>) -> Message<'_> {
        let (label, advice) = match self.subject {
            Subject::Move => ("Move:", G::Board::notation_advice(view)),
            Subject::FileName => ("Save a copy as:", "The game is a few lines of text, fit to send.".into()),
            Subject::Name | Subject::NameToChat => {
                ("Your name:", "What shall the others call you? You can leave it empty.".into())
            }
            Subject::Chat if client.is_watcher() && !client.session().status().is_over() => {
                ("Say:", "The players see it once the game is over.".into())
            }
            Subject::Chat => {
                ("Say:", format!("One line of up to {LONGEST_CHAT_LINE} characters, for everyone."))
            }
        };
        Message::Prompt(
            label,
            &self.field,
            self.refusal.clone().unwrap_or_else(|| Notice::new(advice, Role::Muted)),
        )
    }
}
