//! A line of text being typed.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use tui_input::InputRequest;

use crate::text::is_control;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Key};
use crate::tui::paint::Surface;

/// Longer than any path, and short enough that a huge paste costs nothing.
const LONGEST: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(crate) struct Field(tui_input::Input);

impl Field {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self(tui_input::Input::new(text.into()))
    }

    pub(crate) fn text(&self) -> &str {
        self.0.value()
    }

    pub(crate) fn edit(&mut self, input: &Input) {
        let request = match input {
            Input::Paste(text) => return text.trim().chars().take(LONGEST).for_each(|c| self.insert(c)),
            Input::Key(event) => match input.character() {
                Some(c) => return self.insert(c),
                None => Key::pressed(*event).and_then(editing_key),
            },
            Input::Action(Action::Left) => Some(InputRequest::GoToPrevChar),
            Input::Action(Action::Right) => Some(InputRequest::GoToNextChar),
            Input::Action(Action::First) => Some(InputRequest::GoToStart),
            Input::Action(Action::Last) => Some(InputRequest::GoToEnd),
            _ => None,
        };
        request.and_then(|request| self.0.handle(request));
    }

    pub(crate) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let scroll = self.0.visual_scroll(usize::from(area.width.saturating_sub(1)));
        let mut passed = 0;
        let visible = self.text().trim_start_matches(|c| {
            let is_hidden = passed < scroll;
            passed += unicode_width::UnicodeWidthChar::width(c).unwrap_or(0);
            is_hidden
        });
        surface.line(area, visible);
        surface.rest_cursor(area.x + self.0.visual_cursor().saturating_sub(scroll) as u16, area.y);
    }

    fn insert(&mut self, c: char) {
        let c = if c.is_whitespace() { ' ' } else { c };
        if !is_control(c) && self.text().len() < LONGEST {
            self.0.handle(InputRequest::InsertChar(c));
        }
    }
}

/// The letters are those held with Ctrl, as in a shell.
fn editing_key(key: Key) -> Option<InputRequest> {
    match key.code {
        KeyCode::Backspace | KeyCode::Char('h') => Some(InputRequest::DeletePrevChar),
        KeyCode::Delete | KeyCode::Char('d') => Some(InputRequest::DeleteNextChar),
        KeyCode::Char('w') => Some(InputRequest::DeletePrevWord),
        KeyCode::Char('u') => Some(InputRequest::DeleteLine),
        KeyCode::Char('a') => Some(InputRequest::GoToStart),
        KeyCode::Char('e') => Some(InputRequest::GoToEnd),
        _ => None,
    }
}
