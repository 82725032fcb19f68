//! The position with both moves marked, and the words and panels that go with it.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Review, chart};
use crate::bots::{Judgement, ReasonKind, places_of};
use crate::rules::{Game, Message, Place, message};
use crate::text::capitalised;
use crate::tui::boards::{Note, Targets};
use crate::tui::paint::{Surface, centred, take_bottom, take_left, take_top};
use crate::tui::screens::board::Extras;
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (160, 48);
const NARROWEST_WITH_PANELS: u16 = 64;
const CHART_HEIGHTS: (u16, u16) = (8, 14);
/// In a narrow window the board keeps so many rows, and the words have the rest.
const SHORTEST_STAGE: u16 = 10;

/// Where the words on the chosen move go.
#[derive(Clone, Copy)]
pub(super) enum Commentary {
    /// In a panel, among the others.
    Beside(Rect),
    Under(Rect),
    /// In the message line, and shorter.
    Nowhere,
}

/// The board's room, and that of the words.
pub(super) fn layout(mut area: Rect) -> (Rect, Commentary) {
    if area.width >= NARROWEST_WITH_PANELS && area.height >= 12 {
        let mut panels = centred(area.inner(Margin::new(1, 0)), LARGEST.0.min(area.height * 5), LARGEST.1);
        let width = panels.width - (panels.width * 9 / 20).clamp(30, 52).min(panels.width);
        (take_left(&mut panels, width), Commentary::Beside(panels))
    } else if area.height >= SHORTEST_STAGE + 5 {
        let rows = (area.height - SHORTEST_STAGE).min(8);
        let under = take_bottom(&mut area, rows);
        (area, Commentary::Under(under.inner(Margin::new(1, 0))))
    } else {
        (area, Commentary::Nowhere)
    }
}

impl Review {
    pub(super) fn draw(&self, surface: &mut Surface<'_>) {
        let compared = self.chosen().filter(|_| !self.is_showing()).map_or_else(Vec::new, |judgement| {
            let played = Some((Note::Played, judgement.turn.mv)).filter(|&(_, mv)| mv != judgement.best.0);
            played.into_iter().chain([(Note::Better, judgement.best.0)]).collect()
        });
        let targets = Targets::to_explain(compared.iter().map(|&(_, mv)| mv));
        let extras = Extras {
            is_still: true,
            notes: &self.notes(),
            compared: &compared,
            targets,
            ..Extras::default()
        };
        self.board.draw(extras, surface, |_, _, _| {});
        match self.commentary {
            Commentary::Beside(area) => self.draw_panels(area, surface),
            Commentary::Under(area) => {
                let lines = self.comment(area, surface);
                surface.lines(centred(area, area.width, lines.len() as u16), lines);
            }
            Commentary::Nowhere => {}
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

    /// The words come first, and the other panels have what room those leave.
    fn draw_panels(&self, mut area: Rect, surface: &mut Surface<'_>) {
        let needed =
            self.comment(Rect { height: 0, ..area.inner(Margin::new(2, 1)) }, surface).len() as u16 + 2;
        let chart_rows = (area.height * 2 / 5).clamp(CHART_HEIGHTS.0, CHART_HEIGHTS.1);
        if area.height >= needed + chart_rows {
            chart::draw(self, take_top(&mut area, chart_rows), surface);
        }
        let figures = surface.paragraph(self.describe_accuracy(), area.width.saturating_sub(4), Role::Text);
        if usize::from(area.height) >= usize::from(needed) + figures.len() + 2 {
            let inside = surface
                .panel(take_bottom(&mut area, figures.len() as u16 + 2), "Accuracy: 100% is best play");
            surface.lines(inside, figures);
        }
        let inside = surface.panel(area, self.chosen().map(grade));
        surface.lines(inside, self.comment(inside, surface));
    }

    /// Who did what and what came of it, and then the best move and why. They are set apart if there is room.
    fn comment(&self, room: Rect, surface: &Surface<'_>) -> Vec<Line<'static>> {
        let Some(judgement @ Judgement { turn, best, reason, why_best, .. }) = self.chosen() else {
            return surface.paragraph("This move is still to be judged.", room.width, Role::Muted);
        };
        let block = |note: Note, headline: Message, detail: Message| {
            let mut lines = surface
                .phrase(&[(&headline, Role::Text), (&detail, Role::Muted)])
                .lines(room.width.saturating_sub(2));
            let margins = [surface.span(format!("{} ", note.symbol()), note.text_role())]
                .into_iter()
                .chain(std::iter::repeat(Span::raw("  ")));
            lines.iter_mut().zip(margins).for_each(|(line, margin)| line.spans.insert(0, margin));
            lines
        };
        let (played, why) = (self.session.describe_turn(*turn).and("."), why_best.clone().sentence());
        if best.0 == turn.mv {
            return block(Note::Better, played, why);
        }
        let (harm, why) = match reason {
            Some(reason) if reason.kind == ReasonKind::Missed => {
                (Message::default(), reason.sentence.clone())
            }
            reason => (reason.as_ref().map(|reason| &reason.sentence).into(), why),
        };
        let verb = if judgement.grade.is_error() { " was better." } else { " was a little better." };
        let blocks = [
            block(Note::Played, played, harm),
            block(Note::Better, message![self.session.name_move(best.0), verb], why),
        ];
        Some(blocks.join(&Line::default()))
            .filter(|lines| lines.len() <= room.height.into())
            .unwrap_or_else(|| blocks.concat())
    }
}

/// A move's grade as a heading.
pub(super) fn grade(judgement: &Judgement) -> String {
    if judgement.grade.is_error() {
        capitalised(judgement.remark())
    } else {
        capitalised(judgement.grade.name()) + " move"
    }
}
