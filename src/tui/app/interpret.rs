//! What a key or the mouse means to the screen that is on top.

use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::App;
use crate::table::Ability;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{self, Action, Key, Scope};
use crate::tui::prose::Prose;

impl App {
    /// A key that means nothing as it stands acts as the one that it is in the place of.
    pub(super) fn interpret_key(&self, key: Key, event: KeyEvent) -> Input {
        let (screen, board) = (&self.top, self.top.board());
        let scope = if self.cx.is_typing { Scope::Everywhere } else { screen.scope() };
        let action = |key| self.cx.keymap().action(key, scope).map(Input::Action);
        let stand_in = match key.character() {
            Some(typed) if !self.cx.is_typing && board.is_some_and(|board| board.claims_key(typed)) => {
                return Input::Key(event);
            }
            None if key == keymap::CONTROL_H => KeyCode::Backspace,
            Some(typed) if !self.cx.is_typing && !board.is_some_and(|board| board.has_key(typed)) => {
                KeyCode::Char(self.layout.latin(typed))
            }
            _ => return action(key).unwrap_or(Input::Key(event)),
        };
        action(key)
            .filter(|_| !key.character().is_some_and(|typed| self.layout.misleads_with(typed)))
            .or_else(|| action(Key { code: stand_in, control: false }))
            .unwrap_or(Input::Key(stand_in.into()))
    }

    /// At a hosted board, a key that ends a word is part of that word, whatever command it is.
    pub(super) fn unless_prose(&mut self, key: Key, input: Input) -> Input {
        let is_hosted = self.top.game().is_some_and(|game| game.state().can(Ability::Chat));
        if !is_hosted || self.cx.is_typing {
            self.prose = Prose::default();
            return input;
        }
        let is_the_boards =
            |typed| self.top.board().is_some_and(|board| board.has_key(typed) || board.claims_key(typed));
        let steers = matches!(input, Input::Action(Action::Left | Action::Right | Action::Up | Action::Down))
            || key.character().is_some_and(is_the_boards);
        self.prose.intercept(key.character(), &input, steers, self.cx.now).map_or(input, Input::Words)
    }

    pub(super) fn interpret_mouse(&self, event: MouseEvent) -> Option<Input> {
        let pointer = Position::new(event.column, event.row);
        let spot = self.hotspots.iter().rev().find(|(area, _)| area.contains(pointer)).map(|&(_, spot)| spot);
        match (event.kind, spot) {
            _ if !self.cx.mouse => None,
            (MouseEventKind::Down(MouseButton::Left), Some(Spot::Action(action))) => {
                Some(Input::Action(action))
            }
            (MouseEventKind::Down(MouseButton::Left), Some(spot)) => Some(Input::Click(spot)),
            (MouseEventKind::Down(MouseButton::Right), _) => Some(Input::Action(Action::Cancel)),
            (MouseEventKind::Moved, Some(spot)) => Some(Input::Hover(spot)),
            (MouseEventKind::ScrollUp, _) => Some(Input::Wheel(-1)),
            (MouseEventKind::ScrollDown, _) => Some(Input::Wheel(1)),
            _ => None,
        }
    }
}
