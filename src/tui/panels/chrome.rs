//! What surrounds every screen: the title above, the message line and hint bar below.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::{ClockFace, Field};
use crate::text::shorten;
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, take_bottom, take_left, take_top, width_of};
use crate::tui::theme::Role;

/// A shorter window gives the title's row to the board.
const ROWS_FOR_A_TITLE: u16 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Notice {
    text: String,
    role: Role,
    /// Whether it quotes someone, and so must be shown as it is.
    is_verbatim: bool,
}

impl Notice {
    pub(crate) fn new(text: impl ToString, role: Role) -> Self {
        Self { text: text.to_string(), role, is_verbatim: false }
    }

    pub(crate) fn verbatim(self) -> Self {
        Self { is_verbatim: true, ..self }
    }

    pub(crate) fn plain(text: impl ToString) -> Self {
        Self::new(text, Role::Text)
    }

    pub(crate) fn warning(text: impl ToString) -> Self {
        Self::new(text, Role::Warning)
    }

    fn lines(&self, width: u16, surface: &Surface<'_>) -> Vec<Line<'static>> {
        let text = if self.is_verbatim { self.text.clone() } else { surface.names.personalise(&self.text) };
        surface.paragraph(&text, width, self.role)
    }
}

pub(crate) enum Message<'a> {
    Notice(Notice),
    /// A label and what is being typed after it, under a line of advice.
    Prompt(&'static str, &'a Field, Notice),
}

impl From<Notice> for Message<'_> {
    fn from(notice: Notice) -> Self {
        Self::Notice(notice)
    }
}

/// What a screen wants around it.
pub(crate) struct ChromeText<'a> {
    pub(crate) title: &'static str,
    pub(crate) subtitle: String,
    /// At the title's right.
    pub(crate) corner: Option<Notice>,
    pub(crate) message: Message<'a>,
    /// The most useful first, since those that do not fit are left out.
    pub(crate) hints: Vec<Hint>,
    /// Always shown, at the right.
    pub(crate) exits: &'static [Hint],
}

impl ChromeText<'_> {
    pub(crate) const HELP_AND_QUIT: &'static [Hint] =
        &[Hint(&[Action::Help], "help"), Hint(&[Action::Quit], "quit")];
    pub(crate) const HELP_AND_BACK: &'static [Hint] =
        &[Hint(&[Action::Help], "help"), Hint(&[Action::Cancel], "back")];
    pub(crate) const BACK: &'static [Hint] = &[Hint(&[Action::Cancel], "back")];
}

pub(crate) struct Chrome {
    title: Rect,
    pub(crate) body: Rect,
    message: Rect,
    hints: Rect,
}

impl Chrome {
    pub(crate) fn new(mut area: Rect) -> Self {
        let has_title = area.height >= ROWS_FOR_A_TITLE;
        let title = take_top(&mut area, has_title.into());
        let hints = take_bottom(&mut area, 1).inner(Margin::new(1, 0));
        let message = take_bottom(&mut area, 1).inner(Margin::new(1, 0));
        Self { title, body: area, message, hints }
    }

    /// `clocks` are those that the screen has no place for.
    pub(crate) fn draw(&self, text: &ChromeText<'_>, clocks: &[ClockFace], surface: &mut Surface<'_>) {
        self.draw_title(text, surface);
        // In a short window every row of the board is needed, so the hints give way first.
        if let Message::Notice(notice) = &text.message
            && self.title.is_empty()
            && self.would_cover_the_body(notice, surface)
        {
            return draw_notice(notice, self.hints, surface);
        }
        self.draw_hints(text, clocks, surface);
        match &text.message {
            Message::Notice(notice) => draw_notice(notice, self.message, surface),
            Message::Prompt(label, field, advice) => {
                draw_notice(advice, Rect { y: self.message.y.saturating_sub(1), ..self.message }, surface);
                let mut row = self.message;
                surface.line(take_left(&mut row, width_of(label) + 1), surface.span(*label, Role::Heading));
                field.draw(row, surface);
            }
        }
    }

    fn would_cover_the_body(&self, notice: &Notice, surface: &Surface<'_>) -> bool {
        let rows = notice.lines(self.message.width, surface).len().saturating_sub(1);
        !surface.is_blank(take_bottom(&mut { self.body }, rows.try_into().unwrap_or(u16::MAX)))
    }

    fn draw_title(&self, text: &ChromeText<'_>, surface: &mut Surface<'_>) {
        let mut row = self.title.inner(Margin::new(1, 0));
        surface.line(take_left(&mut row, width_of(text.title) + 2), surface.span(text.title, Role::Heading));
        if let Some(Notice { text, role, .. }) = &text.corner {
            let corner = surface.span(shorten(text, row.width.into()), *role);
            surface.line(row, Line::from(corner).right_aligned());
            row.width = row.width.saturating_sub(width_of(text) + 1);
        }
        surface.line(
            row,
            surface.span(fit_clauses(&surface.names.personalise(&text.subtitle), row.width), Role::Muted),
        );
    }

    fn draw_hints(&self, text: &ChromeText<'_>, clocks: &[ClockFace], surface: &mut Surface<'_>) {
        const GAP: u16 = 2;
        let cx = surface.cx;
        let spell = |&Hint(actions, label): &Hint| {
            let keys: Vec<String> = actions.iter().map(|&action| cx.key(action)).collect();
            let keys = keys.join(if keys.iter().all(|key| width_of(key) == 1) { "" } else { "/" });
            (width_of(&keys) + 1 + width_of(label), keys, actions, label)
        };
        let exits_width = text.exits.iter().map(|hint| spell(hint).0 + GAP).sum::<u16>().saturating_sub(GAP);
        let mut right = self.hints;
        for clock in clocks {
            let face = clock.labelled(self.hints.width < 70 || clocks.len() > 2, surface);
            surface.line(take_left(&mut right, face.width() as u16 + 1), face);
        }
        take_left(&mut right, (!clocks.is_empty()).into());
        let room = right.width.saturating_sub(exits_width);
        let left = take_left(&mut right, room);
        let is_an_exit = |hint: &Hint| text.exits.iter().any(|exit| exit.0 == hint.0);
        let hints: Vec<Hint> = text.hints.iter().copied().filter(|hint| !is_an_exit(hint)).collect();
        for (mut row, hints, spare) in [(left, hints.as_slice(), GAP), (right, text.exits, 0)] {
            for (width, keys, actions, label) in hints.iter().map(spell) {
                if width + spare > row.width {
                    continue;
                }
                let mut area = Rect { width, ..take_left(&mut row, width + GAP) };
                let spans = [surface.span(keys, Role::Key), surface.span(format!(" {label}"), Role::Text)];
                surface.line(area, spans.to_vec());
                // Of a pair, each key has its own cell and the last has the label too.
                for &action in actions {
                    surface.hotspot(area, Spot::Action(action));
                    take_left(&mut area, width_of(&cx.key(action)));
                }
            }
        }
    }
}

/// A long message grows upwards over the screen, so that none of it is lost.
fn draw_notice(notice: &Notice, last_row: Rect, surface: &mut Surface<'_>) {
    let lines = notice.lines(last_row.width, surface);
    let rows = lines.len().min(last_row.bottom().into()) as u16;
    let area = Rect { y: last_row.bottom().saturating_sub(rows), height: rows, ..last_row };
    surface.fill(Rect { x: 0, width: area.width + 2, ..area }, Style::new());
    surface.lines(area, lines);
}

/// Whole clauses from the start, so that none is cut to mean something else.
fn fit_clauses(text: &str, width: u16) -> String {
    let ends = text.match_indices([',', ';']).map(|(index, _)| &text[..index]).chain([text]);
    ends.rev()
        .find(|start| width_of(start) <= width)
        .map_or_else(|| shorten(text, width.into()), String::from)
}
