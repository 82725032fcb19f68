//! What surrounds every screen: the title above, the message line and hint bar below.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::{ClockFace, Field};
use crate::rules::Message;
use crate::text::shorten;
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, take_bottom, take_left, take_top, width_of};
use crate::tui::theme::Role;

/// A shorter window gives the title's row to the board.
const ROWS_FOR_A_TITLE: u16 = 16;

/// Something for the message line, and how it should look.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    message: Message,
    role: Role,
}

impl Notice {
    pub(crate) fn new(message: impl Into<Message>, role: Role) -> Self {
        Self { message: message.into(), role }
    }

    pub(crate) fn plain(message: impl Into<Message>) -> Self {
        Self::new(message, Role::Text)
    }

    pub(crate) fn warning(message: impl Into<Message>) -> Self {
        Self::new(message, Role::Warning)
    }

    /// A warning made from a clause that says why something was not done.
    pub(crate) fn refusal(clause: impl Into<Message>) -> Self {
        Self::warning(clause.into().sentence())
    }

    /// The same with other words before it.
    pub(crate) fn after(self, lead: Message) -> Self {
        Self { message: lead.and(self.message), ..self }
    }

    fn lines(&self, width: u16, surface: &Surface<'_>) -> Vec<Line<'static>> {
        surface.paragraph(&self.message, width, self.role)
    }
}

pub(crate) enum MessageLine<'a> {
    Notice(Notice),
    /// A label and what is being typed after it, under a line of advice.
    Prompt(&'static str, &'a Field, Notice),
}

impl From<Notice> for MessageLine<'_> {
    fn from(notice: Notice) -> Self {
        Self::Notice(notice)
    }
}

/// What a screen wants around it.
pub(crate) struct ChromeText<'a> {
    pub(crate) title: &'static str,
    pub(crate) subtitle: Message,
    /// Stands at the title's right.
    pub(crate) corner: Option<Notice>,
    pub(crate) message: MessageLine<'a>,
    /// The keys on offer, the most useful first, since those that do not fit are left out.
    pub(crate) hints: Vec<Hint>,
    /// The keys that are always shown, at the right.
    pub(crate) exits: &'static [Hint],
}

impl<'a> ChromeText<'a> {
    pub(crate) const HELP_AND_QUIT: &'static [Hint] =
        &[Hint(&[Action::Help], "help"), Hint(&[Action::Quit], "quit")];
    pub(crate) const HELP_AND_BACK: &'static [Hint] =
        &[Hint(&[Action::Help], "help"), Hint(&[Action::Cancel], "back")];
    pub(crate) const BACK: &'static [Hint] = &[Hint(&[Action::Cancel], "back")];

    /// With nothing beside the title, and only the way back at the right.
    pub(crate) fn new(title: &'static str, message: impl Into<MessageLine<'a>>, hints: Vec<Hint>) -> Self {
        let (subtitle, message) = (Message::default(), message.into());
        Self { title, subtitle, corner: None, message, hints, exits: Self::BACK }
    }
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
        match &text.message {
            MessageLine::Notice(notice) => {
                let lines = notice.lines(self.message.width, surface);
                // In a short window every row of the board is needed, so the hints give way first.
                if self.title.is_empty() && self.would_cover_the_body(lines.len(), surface) {
                    return draw_upwards(lines, self.hints, surface);
                }
                self.draw_hints(text, clocks, surface);
                draw_upwards(lines, self.message, surface);
            }
            MessageLine::Prompt(label, field, advice) => {
                self.draw_hints(text, clocks, surface);
                let above = Rect { y: self.message.y.saturating_sub(1), ..self.message };
                draw_upwards(advice.lines(above.width, surface), above, surface);
                let mut row = self.message;
                surface.line(take_left(&mut row, width_of(label) + 1), surface.span(*label, Role::Heading));
                field.draw(row, surface);
            }
        }
    }

    fn would_cover_the_body(&self, lines: usize, surface: &Surface<'_>) -> bool {
        let rows = lines.saturating_sub(1);
        !surface.is_blank(take_bottom(&mut { self.body }, rows.try_into().unwrap_or(u16::MAX)))
    }

    fn draw_title(&self, text: &ChromeText<'_>, surface: &mut Surface<'_>) {
        let mut row = self.title.inner(Margin::new(1, 0));
        surface.line(take_left(&mut row, width_of(text.title) + 2), surface.span(text.title, Role::Heading));
        if let Some(Notice { message, role }) = &text.corner {
            let text = &message.text(&surface.names);
            let corner = surface.span(shorten(text, row.width.into()), *role);
            surface.line(row, Line::from(corner).right_aligned());
            row.width = row.width.saturating_sub(width_of(text) + 1);
        }
        let subtitle = surface.phrase(&text.subtitle, Role::Muted);
        let shortened = || surface.span(shorten(&subtitle.text, row.width.into()), Role::Muted).into();
        let line =
            whole_clauses(&subtitle.text, row.width).map_or_else(shortened, |end| subtitle.part(0..end));
        surface.line(row, line);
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
fn draw_upwards(lines: Vec<Line<'static>>, last_row: Rect, surface: &mut Surface<'_>) {
    let rows = lines.len().min(last_row.bottom().into()) as u16;
    let area = Rect { y: last_row.bottom().saturating_sub(rows), height: rows, ..last_row };
    surface.fill(Rect { x: 0, width: area.width + 2, ..area }, Style::new());
    surface.lines(area, lines);
}

/// Where to end a text so that it fits, and no clause is cut to mean something else.
fn whole_clauses(text: &str, width: u16) -> Option<usize> {
    let ends = text.match_indices([',', ';']).map(|(index, _)| index).chain([text.len()]);
    ends.rev().find(|&end| width_of(&text[..end]) <= width)
}
