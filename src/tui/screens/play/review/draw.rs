//! The advantage as a chart, the position, and the list of errors.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::Review;
use crate::bots::{Grade, Judgement};
use crate::session::Turn;
use crate::text::{pad, shorten};
use crate::tui::boards::{BoardWidget, FullScreenGame, draw_choice};
use crate::tui::input::Spot;
use crate::tui::paint::{Canvas, Surface, centred, take_bottom, take_left, take_top};
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (150, 48);
const TALLEST_CHART: u16 = 13;
const LIST_WIDTH: u16 = 43;

impl<G: FullScreenGame> Review<G> {
    pub(in super::super) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let mut area = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        // The advice takes two rows of the message line.
        take_bottom(&mut area, 1);
        let chart_height = if area.height < 12 { 0 } else { (area.height * 3 / 8).min(TALLEST_CHART) };
        let chart = take_top(&mut area, chart_height);
        let boards_width = area.width.saturating_sub(LIST_WIDTH);
        self.draw_boards(take_left(&mut area, boards_width), surface);
        self.draw_chart(chart, surface);
        self.draw_errors(area, surface);
    }

    /// The best move, and beside it the one played if that differs and there is room.
    fn draw_boards(&self, mut area: Rect, surface: &mut Surface<'_>) {
        let Some(&Judgement { turn, best, grade, .. }) = self.chosen() else { return };
        if turn.mv != best && area.width >= 2 * G::Board::DEMONSTRATION_WIDTH {
            let half = area.width / 2;
            self.draw_move(("Played", Role::Heading), turn, take_left(&mut area, half), surface);
            // A spare column would set the two at different heights.
            area.width = half;
        }
        let word = if grade.is_error() { "Better" } else { "Best" };
        self.draw_move((word, Role::Good), Turn { mv: best, ..turn }, area, surface);
    }

    fn draw_move(
        &self,
        (word, role): (&str, Role),
        turn: Turn<G::Move>,
        mut area: Rect,
        surface: &mut Surface<'_>,
    ) {
        // No board is much taller than wide, and its label should stay near it.
        area.height = area.height.min(area.width / 2 + 1);
        let label = shorten(&format!("{word}: {}", self.session.describe(turn.mv)), area.width.into());
        surface.line(take_top(&mut area, 1), Line::from(surface.span(label, role)).centered());
        draw_choice(self.cursor.position(), turn, area, surface);
    }

    /// The subject's share of each column is its chances after that move.
    fn draw_chart(&self, area: Rect, surface: &mut Surface<'_>) {
        let subject = self.session.full_name(self.session.review_subject());
        let mut plot = surface.panel(area, &format!("Chances of {subject}"));
        let marks = take_bottom(&mut plot, 1);
        let scale = take_left(&mut plot, 5);
        if plot.is_empty() {
            return;
        }
        surface.line(scale, surface.span("100%", Role::Muted));
        surface.line(Rect { y: scale.bottom() - 1, ..scale }, surface.span("  0%", Role::Muted));

        let (length, width) = (self.session.turns().len().max(1), usize::from(plot.width));
        let x_of = |index: usize| plot.x + (index * width / length) as u16;
        let (top, bottom) = (f32::from(plot.top()), f32::from(plot.bottom()));
        let mut canvas = Canvas::new(plot, surface.paper());
        let mut bars = Vec::new();
        for judgement in &self.judgements {
            let (left, right) =
                (x_of(judgement.index), x_of(judgement.index + 1).max(x_of(judgement.index) + 1));
            let (xs, level) = (f32::from(left)..f32::from(right), bottom - judgement.chance * (bottom - top));
            canvas.rectangle(xs.clone(), top..level, surface.ground(Role::DarkSquare));
            canvas.rectangle(xs, level..bottom, surface.ink(Role::Board));
            bars.push(Rect { x: left, width: right - left, ..plot.union(marks) });
        }
        canvas.show(surface);
        for (judgement, bar) in self.judgements.iter().zip(&bars) {
            surface.hotspot(*bar, Spot::Entry(judgement.index));
            if judgement.grade.is_error() {
                surface.put(
                    bar.x + (bar.width - 1) / 2,
                    marks.y,
                    mark(judgement.grade),
                    surface.style(Role::Warning),
                );
            }
        }
        if let Some((judgement, bar)) = self.chosen().zip(bars.get(self.chosen)) {
            surface.put(
                bar.x + (bar.width - 1) / 2,
                marks.y,
                mark(judgement.grade),
                surface.style(Role::Selected),
            );
            surface.rest_cursor(bar.x + (bar.width - 1) / 2, marks.y);
        }
    }

    fn draw_errors(&self, area: Rect, surface: &mut Surface<'_>) {
        let inside = surface.panel(area, "Errors");
        let seat_width = G::SEATS.iter().map(|name| name.len()).max().unwrap_or(0);
        let before = self.errors().filter(|error| error.index <= self.chosen).count();
        let shown = self.errors().skip(before.saturating_sub(inside.height.into()));
        for (Judgement { index, turn, grade, .. }, row) in shown.zip(inside.rows()) {
            let (seat, mv) = (G::seat_name(turn.seat), self.session.describe(turn.mv));
            let text = format!("{:3} {seat:seat_width$} {} {grade:10} {mv}", index + 1, mark(*grade));
            let role = if *index == self.chosen { Role::Selected } else { Role::Text };
            surface.line(row, surface.span(pad(&text, row.width.into()), role));
            surface.hotspot(row, Spot::Entry(*index));
        }
        if self.errors().next().is_none() {
            let text = if self.judgements.len() < self.session.turns().len() {
                "None so far."
            } else {
                "None found."
            };
            surface.line(inside, Line::from(surface.span(text, Role::Muted)));
        }
    }
}

const fn mark(grade: Grade) -> &'static str {
    match grade {
        Grade::Mistake => "?",
        Grade::Blunder => "X",
        Grade::MissedWin => "W",
        Grade::Best | Grade::Good | Grade::Unjudged => "▲",
    }
}
