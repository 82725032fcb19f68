//! What the title, the message line and the hint bar say during a game.

use super::{Mode, Play, Subject};
use crate::text::sentence;
use crate::tui::boards::{Board, Shown};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::panels::{Hint, Message, Notice, Trim};
use crate::tui::screens::Screen;
use crate::tui::theme::Role;

const STEP: Hint = Hint(&[Action::Earlier, Action::Later], "history");
const UNDO: Hint = Hint(&[Action::Undo], "undo");
const NEW: Hint = Hint(&[Action::NewGame], "new");
const GAMES: Hint = Hint(&[Action::SavedGames], "games");

impl<G: Shown> Play<G> {
    pub(super) fn surroundings(&self, cx: &Context) -> Trim<'_> {
        let (viewed, length) = (self.session.viewed(), self.session.turns().len());
        let corner = match self.autosave.failure() {
            Some(_) => Notice::warning("NOT SAVED"),
            None if viewed < length => {
                Notice::new(format!("Looking at move {viewed} of {length}"), Role::Heading)
            }
            None => Notice::new(
                format!("Move {}", length + usize::from(!self.session.result().is_over())),
                Role::Muted,
            ),
        };
        Trim {
            title: G::TITLE,
            subtitle: G::describe_setup(self.session.setup()),
            corner: Some(corner),
            message: self.message(cx),
            hints: self.hints(),
            exits: if self.takes_text() { Trim::BACK } else { Trim::HELP_AND_QUIT },
        }
    }

    fn message(&self, cx: &Context) -> Message<'_> {
        match (&self.mode, &self.notice) {
            (Mode::Typing(subject, field, refusal), _) => {
                let (label, advice) = match subject {
                    Subject::Move => ("Move:", G::Board::notation_advice(&self.view)),
                    Subject::FileName => {
                        ("Save a copy as:", "The game is a few lines of text, fit to send.".into())
                    }
                };
                let refusal = refusal.as_ref().map(|reason| Notice::warning(sentence(reason)));
                Message::Prompt(label, field, refusal.unwrap_or_else(|| Notice::new(advice, Role::Muted)))
            }
            (Mode::Asking(question, _), _) => Notice::warning(question).into(),
            (Mode::Previewing(_, notice), _) | (Mode::Playing, Some(notice)) => notice.clone().into(),
            (Mode::Playing, None) => self.situation(cx).into(),
        }
    }

    /// What the message line says when nothing else needs saying.
    fn situation(&self, cx: &Context) -> Notice {
        if let Some(moment) = self.timeline.moment(cx.now) {
            let turn = moment.clip.turn;
            return Notice::plain(format!(
                "{}: {}",
                self.session.full_name(turn.seat),
                G::describe_move(turn.mv)
            ));
        }
        let advice = match self.session.reason() {
            Some(_) => "{confirm} starts a rematch.".into(),
            None if self.session.moves_ahead() > 0 => "This is history: {latest} returns to the game.".into(),
            None => self.board.instruction(&self.view, cx),
        };
        let text = format!(
            "{}. {}",
            self.session.verdict(self.session.status()),
            cx.with_keys(&advice, G::Board::SCOPE)
        );
        match self.autosave.failure() {
            Some(_) => Notice::warning(format!("Not saved. {text}")),
            None => Notice::plain(text),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        match self.mode {
            Mode::Typing(Subject::Move, ..) => vec![Hint(&[Action::Confirm], "play")],
            Mode::Typing(Subject::FileName, ..) => vec![Hint(&[Action::Confirm], "save")],
            Mode::Asking(..) => vec![Hint(&[Action::Confirm], "yes"), Hint(&[Action::Cancel], "no")],
            Mode::Previewing(..) => {
                vec![Hint(&[Action::Confirm], "play it"), Hint(&[Action::Cancel], "back")]
            }
            Mode::Playing if self.session.moves_ahead() > 0 => {
                let ends = [STEP, Hint(&[Action::Beginning], "start"), Hint(&[Action::Latest], "end")];
                ends.into_iter().chain(self.board.hints(&self.view)).collect()
            }
            Mode::Playing if self.session.status().is_over() => {
                vec![
                    Hint(&[Action::Confirm], "rematch"),
                    STEP,
                    NEW,
                    UNDO,
                    GAMES,
                    Hint(&[Action::SaveAs], "save"),
                ]
            }
            Mode::Playing => {
                let rest: &[Hint] =
                    if self.session.turns().is_empty() { &[NEW, GAMES] } else { &[UNDO, NEW, STEP, GAMES] };
                self.board.hints(&self.view).into_iter().chain(rest.iter().copied()).collect()
            }
        }
    }
}
