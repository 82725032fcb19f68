//! What is typed in the message line: the name of a copy, or words for the others.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::question::{Answer, Question};
use super::{Mode, Play};
use crate::rules::Message;
use crate::runner::Client;
use crate::store::{Existing, FileError};
use crate::table::{self, Request};
use crate::text::printable_path;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::Action;
use crate::tui::panels::{Field, MessageLine, Notice};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Subject {
    FileName,
    Name,
    /// A watcher is asked their name only once they have said something.
    NameAfterChat,
    Chat,
}

pub(super) struct Prompt {
    pub(super) subject: Subject,
    field: Field,
    /// Why the last attempt was refused.
    refusal: Option<Notice>,
}

impl From<Subject> for Prompt {
    fn from(subject: Subject) -> Self {
        Self::new(subject, Field::default())
    }
}

impl Prompt {
    pub(super) const fn new(subject: Subject, field: Field) -> Self {
        Self { subject, field, refusal: None }
    }

    /// What Enter does.
    pub(super) const fn verb(&self) -> &'static str {
        match self.subject {
            Subject::FileName => "save",
            Subject::Name | Subject::NameAfterChat => "go on",
            Subject::Chat => "send",
        }
    }

    pub(super) fn message(&self, client: &Client) -> MessageLine<'_> {
        let (label, advice) = match self.subject {
            Subject::FileName => ("Save a copy as:", "It is a few lines of text.".into()),
            Subject::Name | Subject::NameAfterChat => ("Your name:", "Who are you?".into()),
            Subject::Chat
                if client.state().role == table::Role::Watcher && !client.session().status().is_over() =>
            {
                ("Say:", "The players see it once the game is over.".into())
            }
            Subject::Chat => ("Say:", String::new()),
        };
        MessageLine::Prompt(label, &self.field, self.refusal.clone().unwrap_or_else(|| Notice::aside(advice)))
    }

    fn text(&self) -> &str {
        self.field.text().trim()
    }

    /// The text as a path. No shell is there to expand a leading `~`.
    fn path(&self) -> PathBuf {
        let in_home = self.text().strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        in_home.unwrap_or_else(|| self.text().into())
    }
}

impl Play {
    pub(super) fn while_typing(&mut self, mut prompt: Prompt, input: &Input, cx: &Context) {
        let ask = |request| self.client.request(request, cx.now).map_err(Message::from);
        let is_the_chat_key = input.character() == Some('/');
        let next = match (input, prompt.subject) {
            (
                Input::Action(action @ (Action::Confirm | Action::Cancel)),
                Subject::Name | Subject::NameAfterChat,
            ) => {
                let name = if *action == Action::Confirm { prompt.text() } else { "" };
                ask(Request::Name(name.into())).map(|()| Mode::Playing)
            }
            // Whoever goes straight on chatting has no wish to be named after their next line.
            (_, Subject::Name | Subject::NameAfterChat) if prompt.text().is_empty() && is_the_chat_key => {
                ask(Request::Name(String::new())).map(|()| Mode::Typing(Subject::Chat.into()))
            }
            (Input::Action(Action::Cancel), _) => return,
            (Input::Action(Action::Confirm), _) if prompt.text().is_empty() => return,
            (Input::Action(Action::Confirm), Subject::Chat) => {
                let owes_a_name = self.client.state().owes_a_name;
                let next =
                    if owes_a_name { Mode::Typing(Subject::NameAfterChat.into()) } else { Mode::Playing };
                ask(Request::Say(prompt.text().into())).map(|()| next)
            }
            (Input::Action(Action::Confirm), Subject::FileName) => {
                match self.save_as(&prompt.path(), Existing::Keep, cx) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                        Ok(Mode::Asking(Question::Overwrite(prompt.path()), Answer::Yes))
                    }
                    saved => {
                        saved.map(|()| Mode::Playing).map_err(|error| could_not_save(&prompt.path(), &error))
                    }
                }
            }
            _ => {
                prompt.field.edit(input);
                return self.mode = Mode::Typing(Prompt { refusal: None, ..prompt });
            }
        };
        self.mode = next.unwrap_or_else(|refusal| {
            Mode::Typing(Prompt { refusal: Some(Notice::refusal(refusal)), ..prompt })
        });
    }

    pub(super) fn save_as(&mut self, path: &Path, existing: Existing<'_>, cx: &Context) -> io::Result<()> {
        self.client.link().runner().ok_or(ErrorKind::PermissionDenied)?.save_as(path, existing, cx.now)?;
        self.notice = Some(Notice::news(format!("Saved a copy as {}", printable_path(path))));
        Ok(())
    }
}

pub(super) fn could_not_save(path: &Path, error: &io::Error) -> Message {
    format!("could not save {}", FileError::io(path, error)).into()
}
