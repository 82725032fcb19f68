//! Tells words from commands, for someone at a hosted table who has begun to chat without asking for the chat line.

use std::time::Duration;

use super::input::Input;
use super::keymap::Action;
use crate::time::Time;

/// Keys further apart than this are not taken for one word.
const LONGEST_GAP: Duration = Duration::from_millis(1500);

/// The commands that a player has reason to give just before a move.
const BEFORE_A_MOVE: [Action; 9] = [
    Action::Disarray,
    Action::Offset,
    Action::Place,
    Action::Buy,
    Action::Tip,
    Action::Ages,
    Action::Evaluation,
    Action::Theme,
    Action::Undo,
];

/// The letters that have just been typed, one after another.
#[derive(Default)]
pub(super) struct Prose {
    text: String,
    /// What they meant, from the first that did more than move the selection.
    commands: Vec<Input>,
    last_key: Time,
}

impl Prose {
    /// Hears a key and what it means. If the key would play, resign or offer something, and it follows what looks
    /// like a word, this gives all that was typed instead.
    pub(super) fn intercept(
        &mut self,
        typed: Option<char>,
        input: &Input,
        steers: bool,
        now: Time,
    ) -> Option<String> {
        if now.since(std::mem::replace(&mut self.last_key, now)) > LONGEST_GAP {
            *self = Self { last_key: now, ..Self::default() };
        }
        let is_a_word = self.would_cost(input) && self.text.matches(char::is_alphabetic).count() > 1;
        self.text.extend(typed);
        self.commands.extend((!steers || !self.commands.is_empty()).then(|| input.clone()));
        let is_over =
            is_a_word || typed.is_none_or(|c| c.is_ascii_digit()) || *input == Input::Action(Action::Confirm);
        is_over.then(|| std::mem::take(self).text).filter(|_| is_a_word)
    }

    fn would_cost(&self, input: &Input) -> bool {
        let is_one_command = self.commands.windows(2).all(|pair| pair[0] == pair[1]);
        match (input, self.commands.last()) {
            (_, None) => false,
            (Input::Action(Action::Resign | Action::Draw | Action::Claim), _) => true,
            // A player may move the selection, give one command as often as they like, and then confirm.
            (
                Input::Action(
                    Action::Confirm
                    | Action::Undo
                    | Action::SaveAs
                    | Action::TypeMove
                    | Action::Help
                    | Action::Quit,
                ),
                Some(last),
            ) => !is_one_command || !matches!(last, Input::Action(action) if BEFORE_A_MOVE.contains(action)),
            _ => false,
        }
    }
}
