//! The position with both moves marked, and the panels beside it.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Review, chart};
use crate::bots::{Judgement, Verdict, places_of};
use crate::rules::{Game, Place, message, who};
use crate::text::pad;
use crate::tui::boards::{self, Note};
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, centred, take_bottom, take_left, take_top};
use crate::tui::panels::history;
use crate::tui::screens::board::Extras;
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (160, 48);
const NARROWEST_WITH_PANELS: u16 = 64;
const TALLEST_CHART: u16 = 14;
const ROOM_FOR_VERDICTS_IN_WORDS: usize = 29;

/// The board's room, and the panels'.
pub(super) fn layout(area: Rect) -> (Rect, Rect) {
    if area.width < NARROWEST_WITH_PANELS || area.height < 12 {
        return (area, Rect::ZERO);
    }

    let mut panels = centred(area.inner(Margin::new(1, 0)), LARGEST.0.min(area.height * 5), LARGEST.1);
    let width = panels.width - (panels.width * 2 / 5).clamp(30, 52).min(panels.width);
    let stage = take_left(&mut panels, width);
    // The advice takes two rows of the message line. The board may need that row more than its edge's names.
    take_bottom(&mut panels, 1);
    (stage, panels)
}

impl Review {
    pub(super) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let extras = Extras {
            is_still: !self.is_best_selected || self.is_showing(),
            notes: &self.notes(),
            ..Extras::default()
        };
        self.board.draw(extras, surface, |_, _, _| {});
        let (_, mut panels) = layout(area);
        if !panels.is_empty() {
            self.draw_moves(take_top(&mut panels, 4), surface);
            self.draw_accuracy(take_bottom(&mut panels, 3), surface);
            let height = if panels.height < 10 { 0 } else { (panels.height * 3 / 5 + 1).min(TALLEST_CHART) };
            chart::draw(self, take_top(&mut panels, height), surface);
            self.draw_errors(panels, surface);
        }
    }

    fn notes(&self) -> Vec<(Place, Note)> {
        let Some(Judgement { turn, best, reason, .. }) = self.chosen() else { return Vec::new() };
        let places = |mv| places_of(&self.board.cursor().position().view(Some(turn.seat)), mv);
        match (self.board.line().len() - self.chosen, reason) {
            (0, _) => Note::Played.on(&places(turn.mv)).chain(Note::Better.on(&places(best.0))).collect(),
            (_, Some(reason)) => self.board.dangers(&reason.places, self.chosen + 1 + reason.after),
            _ => Vec::new(),
        }
    }

    /// The move that was played, beside the best one.
    fn draw_moves(&self, area: Rect, surface: &mut Surface<'_>) {
        let Some(turn) = self.session.turns().get(self.chosen) else { return };
        let inside = surface.panel(area, message![format!("Move {}, ", self.chosen + 1), who(turn.seat)]);
        let Some(judgement) = self.chosen() else { return };
        let word = if judgement.grade.is_error() { "Better" } else { "Best" };
        let row = |note: Note, word: &str, mv, verdict: Option<Verdict>| {
            let (words, width) =
                (format!(" {word:6} {}", self.session.describe(mv)), usize::from(inside.width));
            let verdict = verdict.map_or(String::new(), |verdict| match width {
                ROOM_FOR_VERDICTS_IN_WORDS..
                    if words.chars().count() + verdict.to_string().len() + 2 < width =>
                {
                    verdict.to_string()
                }
                _ => verdict.short(),
            });
            let words = pad(&words, width.saturating_sub(1 + verdict.len()));
            Line::from(vec![
                surface.span(note.symbol(), if note == Note::Better { Role::Good } else { Role::Warning }),
                words.into(),
                verdict.into(),
            ])
        };
        let rows = match judgement.best {
            (best, verdict) if best == turn.mv => vec![row(Note::Better, "Played", best, Some(verdict))],
            (best, verdict) => vec![
                row(Note::Played, "Played", turn.mv, judgement.verdict),
                row(Note::Better, word, best, Some(verdict)),
            ],
        };
        surface.lines(inside, rows);
    }

    fn draw_accuracy(&self, area: Rect, surface: &mut Surface<'_>) {
        let mut row = surface.panel(area, "Accuracy");
        let width = row.width / self.session.players().len() as u16;
        for &(seat, accuracy) in &self.accuracies {
            let text = if width > 7 { format!(" {accuracy:.0}%") } else { format!("{accuracy:.0}") };
            surface.line(take_left(&mut row, width), vec![boards::token(seat, surface), text.into()]);
        }
    }

    fn draw_errors(&self, area: Rect, surface: &mut Surface<'_>) {
        let inside = surface.panel(area, "Errors");
        let (count, visible) = (self.errors().count(), usize::from(inside.height));
        let before = self.errors().filter(|error| error.index < self.chosen).count();
        let first = before.saturating_sub(visible / 2).min(count.saturating_sub(visible));
        for (Judgement { index, turn, grade, .. }, row) in self.errors().skip(first).zip(inside.rows()) {
            let (role, mut line) = (if *index == self.chosen { Role::Selected } else { Role::Text }, row);
            surface.line(take_left(&mut line, 4), surface.span(format!("{:>3} ", index + 1), role));
            surface.line(take_left(&mut line, 3), boards::token(turn.seat, surface));
            let text = format!(" {:10} {}", grade.name(), self.session.describe(turn.mv));
            surface.line(line, surface.span(pad(&text, line.width.into()), role));
            surface.hotspot(row, Spot::Entry(*index));
        }
        history::point_to_the_rest(area, first > 0, first + visible < count, surface);
        if count == 0 {
            surface.line(
                inside,
                surface.span(if self.unjudged() > 0 { "None so far." } else { "None found." }, Role::Muted),
            );
        }
    }
}
