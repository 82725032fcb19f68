//! The words over a board.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::rules::Message;
use crate::text::shorten;
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Scope};
use crate::tui::paint::{Surface, centred, width_of};
use crate::tui::theme::Role;

/// A headline, and a line under it that may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Banner {
    pub(crate) headline: Message,
    pub(crate) detail: Message,
    role: Role,
    /// What a click on it does.
    action: Option<Action>,
}

impl Banner {
    /// A banner that stands out, for something that needs attention.
    pub(crate) fn new(headline: impl Into<Message>, detail: impl Into<Message>) -> Self {
        Self { headline: headline.into(), detail: detail.into(), role: Role::Banner, action: None }
    }

    /// A quieter banner, which says what is happening.
    pub(crate) fn caption(headline: impl Into<Message>, detail: impl Into<Message>) -> Self {
        Self { role: Role::Caption, ..Self::new(headline, detail) }
    }

    /// The banner over a move that is shown but not yet played.
    pub(crate) fn preview(name: &str, surface: &Surface<'_>) -> Self {
        let advice = surface.cx.with_keys("{confirm} plays it, {cancel} goes back", Scope::Everywhere);
        Self::caption(format!("Preview: {name}"), advice).clicked_for(Action::Confirm)
    }

    pub(crate) fn clicked_for(self, action: Action) -> Self {
        Self { action: Some(action), ..self }
    }

    /// With only one row, the two lines are run together if they fit.
    pub(crate) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let joined = Message::join([self.headline.clone(), self.detail.clone()], ", ");
        let [headline, detail, joined] =
            [&self.headline, &self.detail, &joined].map(|line| line.text(&surface.names));
        // A detail that does not fit is left out, since the message line says it too.
        let lines = match area.height {
            2.. if !detail.is_empty() && width_of(&detail) <= area.width => vec![headline, detail],
            ..2 if width_of(&joined) <= area.width => vec![joined],
            _ => vec![headline],
        };
        surface.fill(area, surface.style(self.role));
        let rows = centred(area, area.width, lines.len() as u16);
        surface.lines(rows, lines.iter().map(|line| Line::from(shorten(line, area.width.into())).centered()));
        if let Some(action) = self.action {
            surface.hotspot(area, Spot::Action(action));
        }
    }
}

/// Says what the last move did. Sentences that do not fit go whole, from the start, since the log has the move itself.
pub(crate) fn draw_news(sentences: &[Message], area: Rect, surface: &mut Surface<'_>) {
    let from = |first: usize| {
        surface.paragraph(Message::join(sentences[first..].to_vec(), " "), area.width, Role::Muted)
    };
    let lines = (0..sentences.len()).map(from).find(|lines| lines.len() <= area.height.into());
    surface.lines(area, lines.unwrap_or_default());
}
