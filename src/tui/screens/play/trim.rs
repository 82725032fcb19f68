//! What the title, the message line and the hint bar say during a game.

use super::{Mode, Play, Subject};
use crate::session::Player;
use crate::text::sentence;
use crate::tui::boards::{Board, Shown};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Hint};
use crate::tui::panels::{Message, Notice, Trim};
use crate::tui::screens::Screen;
use crate::tui::theme::Role;

const STEP: Hint = Hint(&[Action::Earlier, Action::Later], "history");
const UNDO: Hint = Hint(&[Action::Undo], "undo");
const REDO: Hint = Hint(&[Action::Redo], "redo");
const NEW: Hint = Hint(&[Action::NewGame], "new");
const COMPUTER: Hint = Hint(&[Action::Computer], "computer");
const EVALUATION: Hint = Hint(&[Action::Evaluation], "evaluate");
const REVIEW: Hint = Hint(&[Action::Review], "review");
const TIP: Hint = Hint(&[Action::Tip], "tip");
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
            exits: if self.takes_text() || self.is_narrow && !matches!(self.mode, Mode::Playing) {
                Trim::BACK
            } else {
                Trim::HELP_AND_QUIT
            },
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
            (Mode::Seating(seating), _) => Notice::plain(seating.sentence::<G>()).into(),
            (Mode::Playing | Mode::Reviewing(_), _) => self.situation(cx).into(),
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
        let is_new = self.session.turns().is_empty()
            && !G::HAS_SECRETS
            && !self.session.players().iter().any(Player::is_computer);
        let advice = match (self.session.status().to_move(), self.coach.evaluation()) {
            _ if self.coach.owes_a_tip => return Notice::plain("Looking for a good move…"),
            (None, _) => "{confirm} starts a rematch, {review} reviews the game.".into(),
            (_, Some(analysis)) if self.places.panels.is_empty() => {
                format!("Best: {}, {}.", G::describe_move(analysis.best().0), analysis.best().1)
            }
            _ if self.is_browsing() => "This is history: {latest} returns to the game.".into(),
            _ if self.covered_seat().is_some() => "{confirm} shows your hand.".into(),
            _ if self.opponent.is_paused => "Paused: {confirm} goes on.".into(),
            (Some(seat), _) if !self.is_persons_turn() => {
                return Notice::plain(format!(
                    "{} is thinking{}",
                    self.session.full_name(seat),
                    self.opponent.spinner(cx)
                ));
            }
            _ if is_new && self.is_narrow => "Press {computer} to play the computer.".into(),
            _ if is_new => self.board.instruction(&self.view, cx) + " Press {computer} to play the computer.",
            _ => self.board.instruction(&self.view, cx),
        };
        let advice = cx.with_keys(&advice, G::Board::SCOPE);
        let text = match self.session.status().to_move() {
            // A second row would cover part of the board.
            Some(seat) if self.is_narrow => format!("{}: {advice}", G::seat_name(seat)),
            _ => format!("{}. {advice}", self.session.verdict(self.session.status())),
        };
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
            Mode::Seating(_) => vec![
                Hint(&[Action::Confirm], "start"),
                Hint(&[Action::Left, Action::Right], "level"),
                Hint(&[Action::Up, Action::Down], "side"),
                Hint(&[Action::Cancel], "back"),
            ],
            _ if self.is_browsing() => {
                let deed = if self.covered_seat().is_some() { "show hand" } else { "play on" };
                let mut hints =
                    vec![STEP, Hint(&[Action::Latest], "end"), Hint(&[Action::Beginning], "start")];
                hints.extend(self.is_persons_turn().then_some(Hint(&[Action::Confirm], deed)));
                hints.extend((!self.session.has_secrets()).then_some(REVIEW));
                hints.push(EVALUATION);
                hints
            }
            _ if self.session.moves_ahead() > 0 => self.board.hints(&self.view),
            // They would tell the end early, and offer a key that only hurries the move along.
            _ if self.timeline.is_playing() && self.confirming_would_reveal() => Vec::new(),
            _ if self.session.status().is_over() => {
                vec![
                    Hint(&[Action::Confirm], "rematch"),
                    REVIEW,
                    STEP,
                    NEW,
                    UNDO,
                    GAMES,
                    Hint(&[Action::SaveAs], "save"),
                ]
            }
            _ if self.covered_seat().is_some() => {
                vec![Hint(&[Action::Confirm], "show hand"), COMPUTER, NEW, GAMES]
            }
            _ if self.is_computers_alone() => {
                let pause = Hint(&[Action::Confirm], if self.opponent.is_paused { "go on" } else { "pause" });
                vec![pause, EVALUATION, STEP, COMPUTER, NEW]
            }
            _ => {
                let mut hints = self.board.hints(&self.view);
                hints.extend(self.session.can_redo().then_some(REDO));
                hints.extend(match self.session.turns() {
                    [] if self.session.players().iter().any(Player::is_computer) => {
                        [TIP, NEW, GAMES].as_slice()
                    }
                    [] => &[COMPUTER, NEW, GAMES],
                    _ if G::HAS_SECRETS => &[UNDO, TIP, NEW, EVALUATION, STEP, COMPUTER, GAMES],
                    _ => &[UNDO, TIP, NEW, EVALUATION, STEP, COMPUTER, REVIEW, GAMES],
                });
                hints
            }
        }
    }
}
