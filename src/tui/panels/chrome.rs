//! What surrounds every screen: the title above, the message line and hint bar below.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::{MessageLine, Nameplate, Notice, hint_bar};
use crate::rules::Message;
use crate::text::shorten;
use crate::tui::keymap::Hint;
use crate::tui::paint::{Surface, take_bottom, take_left, take_top, width_of};
use crate::tui::panels::Escape;
use crate::tui::theme::Role;

/// A shorter window gives the title's row to the board.
const ROWS_FOR_A_TITLE: u16 = 16;

/// What a screen wants around it.
pub(crate) struct ChromeText<'a> {
    pub(crate) title: &'static str,
    pub(crate) subtitle: Message,
    /// Stands at the title's right.
    pub(crate) corner: Option<Notice>,
    /// The players, where the screen has no panel for them. They stand at the title's right.
    pub(crate) nameplates: Vec<Nameplate>,
    /// Whose move it is, or the result. It starts the message line, whatever else is said there.
    pub(crate) lead: Message,
    pub(crate) message: MessageLine<'a>,
    /// The screen's main keys, of which the first four are shown.
    pub(crate) hints: Vec<Hint>,
    /// What Esc does, in a word.
    pub(crate) escape: Escape,
}

impl<'a> ChromeText<'a> {
    /// With nothing beside the title.
    pub(crate) fn new(title: &'static str, message: impl Into<MessageLine<'a>>, hints: Vec<Hint>) -> Self {
        let (subtitle, lead, message) = (Message::default(), Message::default(), message.into());
        Self {
            title,
            subtitle,
            corner: None,
            nameplates: Vec::new(),
            lead,
            message,
            hints,
            escape: Escape::Back,
        }
    }
}

pub(crate) struct Chrome {
    pub(crate) area: Rect,
    title: Rect,
    pub(crate) body: Rect,
    message: Rect,
    hints: Rect,
}

impl Chrome {
    /// With so many more rows than one for the message. A single row comes from the title, which spares the board.
    pub(crate) fn new(area: Rect, more_rows: u16) -> Self {
        let (mut body, has_title) = (area, area.height >= ROWS_FOR_A_TITLE && more_rows != 1);
        let title = take_top(&mut body, has_title.into());
        let hints = take_bottom(&mut body, 1);
        let message = take_bottom(&mut body, 1 + more_rows);
        let [title, message, hints] = [title, message, hints].map(|row| row.inner(Margin::new(1, 0)));
        Self { area, title, body, message, hints }
    }

    /// Gives how many more rows the message needs.
    pub(crate) fn draw(&self, text: &ChromeText<'_>, surface: &mut Surface<'_>) -> u16 {
        hint_bar::draw(text, self.hints, surface);
        self.draw_title(text, surface);
        let mut area = self.message;
        let has_clocks = text.nameplates.iter().any(|plate| plate.clock.is_some());
        if has_clocks && self.area.height < ROWS_FOR_A_TITLE {
            let clocks = Nameplate::row(&text.nameplates, area.width * 3 / 5, false, surface);
            let width = clocks.width() as u16;
            surface.line(area, clocks.right_aligned());
            area.width = area.width.saturating_sub(width + 1);
        }
        let lacking = match &text.message {
            MessageLine::Notice(notice) => self.draw_notice(&text.lead, notice, area, surface),
            MessageLine::Prompt(label, field, advice) => {
                let mut row = take_bottom(&mut area, 1);
                surface.line(take_left(&mut row, width_of(label) + 1), surface.span(*label, Role::Heading));
                field.draw(row, surface);
                self.draw_notice(&text.lead, advice, area, surface)
            }
        };
        // The message has taken the title's row, so the clocks go where its last row has room.
        if has_clocks && self.title.is_empty() && self.area.height >= ROWS_FOR_A_TITLE {
            let mut row = take_bottom(&mut { self.message }, 1);
            let clocks = Nameplate::row(&text.nameplates, row.width / 2, false, surface);
            let rest = row.width.saturating_sub(clocks.width() as u16 + 1);
            take_left(&mut row, rest);
            if surface.is_blank(row) {
                surface.line(row, clocks.right_aligned());
            }
        }
        lacking
    }

    /// A long notice takes the blank rows above it, or else a panel. Gives how many rows it still lacks.
    fn draw_notice(&self, lead: &Message, notice: &Notice, area: Rect, surface: &mut Surface<'_>) -> u16 {
        let lead = (lead, Role::Heading);
        let lacking = |lines: &[Line<'_>], surface: &Surface<'_>| {
            let rows = (lines.len() as u16).saturating_sub(area.height);
            let is_blank =
                rows <= self.body.height && surface.is_blank(take_bottom(&mut { self.body }, rows));
            if is_blank { 0 } else { rows }
        };
        let lines_of = |message: &Message, surface: &Surface<'_>| {
            let mut lines = surface.phrase(&[lead, (message, notice.role)]).lines(area.width);
            lines.retain(|line| line.width() > 0);
            lines
        };
        let mut lines = lines_of(&notice.message, surface);
        for shorter in &notice.shorter {
            if lacking(&lines, surface) > 0 {
                lines = lines_of(shorter, surface);
            }
        }
        if lacking(&lines, surface) > 0 && notice.shorter.is_empty() && draw_in_a_panel(notice, surface) {
            lines = lines_of(&Message::default(), surface);
        }
        let lacking = lacking(&lines, surface);
        let rows = (lines.len() as u16).min(area.bottom());
        surface.lines(Rect { y: area.bottom() - rows, height: rows, ..area }, lines);
        lacking
    }

    fn draw_title(&self, text: &ChromeText<'_>, surface: &mut Surface<'_>) {
        let mut row = self.title;
        let corner = text.corner.as_ref().map(|corner| (corner.message.text(&surface.names), corner.role));
        let corner = corner.map(|(words, role)| surface.span(shorten(&words, row.width.into()), role));
        let title = surface.span(text.title, Role::Heading);
        let plates = text.nameplates.first().map(|first| {
            Nameplate::row(&text.nameplates, row.width, first.kind == surface.names.kind(), surface)
        });
        // Where there is no room for all, news in the corner comes first, then the players, then the title.
        let right = [corner.map(Line::from), plates].into_iter().flatten();
        for line in right {
            if let Some(rest) = row.width.checked_sub(line.width() as u16) {
                surface.line(row, line.right_aligned());
                row.width = rest.saturating_sub(2);
            }
        }
        if title.width() > row.width.into() {
            return;
        }
        surface.line(take_left(&mut row, title.width() as u16 + 2), title);
        let subtitle = surface.phrase(&[(&text.subtitle, Role::Muted)]);
        // A title that was cut short would seem a fault, unless most of it is there.
        let shortened = || {
            surface
                .span(shorten(&subtitle.text, if row.width > 26 { row.width.into() } else { 0 }), Role::Muted)
                .into()
        };
        let line =
            whole_clauses(&subtitle.text, row.width).map_or_else(shortened, |end| subtitle.part(0..end));
        surface.line(row, line);
    }
}

/// Says whether the screen had a panel to spare that was large enough.
fn draw_in_a_panel(notice: &Notice, surface: &mut Surface<'_>) -> bool {
    let panel = surface.spare_panel;
    let lines = surface.paragraph(&notice.message, panel.width.saturating_sub(4), notice.role);
    let fits = lines.len() + 2 <= panel.height.into();
    if fits {
        surface.fill(panel, Style::new());
        let inside = surface.panel(panel, "");
        surface.lines(inside, lines);
    }
    fits
}

/// Where to end a text so that it fits, and no clause is cut to mean something else.
fn whole_clauses(text: &str, width: u16) -> Option<usize> {
    let ends = text.match_indices([',', ';']).map(|(index, _)| index).chain([text.len()]);
    ends.rev().find(|&end| width_of(&text[..end]) <= width)
}
