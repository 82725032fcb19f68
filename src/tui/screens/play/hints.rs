//! The keys that the hint bar shows during a game, and the commands that apply.

use super::{Mode, Play};
use crate::table::Ability;
use crate::tui::keymap::{Action, Hint};
use crate::tui::panels::Escape;
use crate::tui::screens::board::Chooser;

pub(super) const STEP: Hint = Hint(&[Action::Earlier, Action::Later], "step");
const EVALUATE: Hint = Hint(&[Action::Evaluation], "evaluation");
const CHAT: Hint = Hint(&[Action::Chat], "chat");
/// These fill the places that a board's own keys leave.
const OTHERS: [Hint; 3] = [CHAT, Hint(&[Action::Undo], "undo"), Hint(&[Action::Tip], "tip")];
const AFTERWARDS: [Hint; 4] = [
    Hint(&[Action::Confirm], "rematch"),
    Hint(&[Action::Review], "review"),
    Hint(&[Action::NewGame], "new game"),
    STEP,
];

impl Play {
    pub(super) fn hints(&self) -> Vec<Hint> {
        let state = self.client.state();
        let hints = match &self.mode {
            Mode::Typing(prompt) => return vec![Hint(&[Action::Confirm], prompt.verb())],
            Mode::Asking(question, answer) => return question.hints(*answer, &self.client),
            Mode::Seating(_) => {
                return vec![
                    Hint(&[Action::Left, Action::Right], "level"),
                    Hint(&[Action::Confirm], "start"),
                    Hint(&[Action::Up, Action::Down], "side"),
                ];
            }
            _ if self.board.typed().is_some() => return self.board.hints(),
            _ if !self.ways_on().is_empty() => self.hints_for_afterwards(),
            // While the last move is still being shown, these would tell the end early.
            _ if self.status().is_over() && !self.board.is_moving() => {
                AFTERWARDS[usize::from(!state.offers(Ability::Rematch))..].into()
            }
            _ if !state.seats.is_empty() && !self.board.has_panels() => self.board.hints(),
            _ if !state.seats.is_empty() => [self.board.hints(), OTHERS.into()].concat(),
            _ => vec![Hint(&[Action::Pause], "pause"), CHAT, STEP, EVALUATE],
        };
        hints
            .into_iter()
            .filter(|Hint(actions, _)| actions.iter().all(|action| action.is_offered(state)))
            .collect()
    }

    /// What Esc does just now.
    pub(super) fn escape(&self) -> Escape {
        match self.is_idle() {
            true if self.is_at_a_club() => Escape::Lobby,
            true => Escape::Menu,
            false => Escape::Cancel,
        }
    }

    /// Whether an action belongs in the list of commands just now.
    pub(super) fn applies(&self, action: Action) -> bool {
        let (state, can_choose) = (self.client.state(), self.board.choosing_seat().is_ok());
        let is_timely = match action {
            Action::Disarray | Action::Offset | Action::Place | Action::Buy | Action::TypeMove => can_choose,
            Action::Tip => can_choose && self.board.chooser == Chooser::Mover,
            Action::Threats | Action::Evaluation => !self.status().is_over(),
            Action::Earlier | Action::Beginning => self.viewed() > 0,
            Action::Later | Action::Latest => self.is_in_the_past(),
            Action::NextGame => self.asides.1.has_another_waiting,
            Action::Draw if state.offer_to_answer().is_some() => true,
            _ => action.ability().is_none_or(|ability| state.can(ability)),
        };
        is_timely && !action.is_common() && action.is_offered(state) && self.board.has_a_use_for(action)
    }
}
