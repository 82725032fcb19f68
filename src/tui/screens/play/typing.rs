//! What is typed in the message line: a move, or the name of a copy.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::{Deed, Mode, Play, Subject};
use crate::store::{Existing, FileError};
use crate::text::printable_path;
use crate::tui::boards::Shown;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::Action;
use crate::tui::panels::{Field, Notice};
use crate::tui::screens::Flow;
use crate::tui::theme::Role;

impl<G: Shown> Play<G> {
    pub(super) fn while_typing(
        &mut self,
        subject: Subject,
        mut field: Field,
        input: &Input,
        cx: &Context,
    ) -> Flow {
        let text = field.text().trim();
        let attempt = match (input, subject) {
            (Input::Action(Action::Cancel), _) => Ok(()),
            (Input::Action(Action::Confirm), _) if text.is_empty() => Ok(()),
            (Input::Action(Action::Confirm), Subject::Move) => self.play_text(text, cx),
            (Input::Action(Action::Confirm), Subject::FileName) => {
                self.save_as(expand_home(text), Existing::Keep)
            }
            _ => {
                field.edit(input);
                self.mode = Mode::Typing(subject, field, None);
                return Flow::Stay;
            }
        };
        if let Err(reason) = attempt {
            self.mode = Mode::Typing(subject, field, Some(reason));
        }
        Flow::Stay
    }

    fn play_text(&mut self, text: &str, cx: &Context) -> Result<(), String> {
        let mv = G::read_move(self.session.setup(), text).map_err(|error| error.to_string())?;
        self.rehearse(mv)?;
        self.offer(mv, cx);
        Ok(())
    }

    pub(super) fn save_as(&mut self, path: PathBuf, existing: Existing<'_>) -> Result<(), String> {
        let name = printable_path(&path);
        match self.autosave.save_as(&self.session, &path, existing) {
            Ok(()) => self.notice = Some(Notice::new(format!("Saved a copy as {name}"), Role::Good)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.mode =
                    Mode::Asking(format!("{name} already exists. Replace it?"), Deed::Overwrite(path));
            }
            Err(error) => return Err(format!("could not save {}", FileError::io(&path, &error))),
        }
        Ok(())
    }
}

/// No shell is there to expand a leading `~`.
fn expand_home(text: &str) -> PathBuf {
    text.strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or_else(|| text.into())
}
