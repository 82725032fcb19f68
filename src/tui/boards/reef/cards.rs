//! A card as a little picture: its corals, its pattern, and what it would score now.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::choice::FIRST_CARD_SPOT;
use super::layout::SMALL_CARD;
use super::looks::{CardFace, is_a_neighbour};
use super::{card_list, coral};
use crate::games::reef::{Board, Card};
use crate::tui::boards::counter::{COLOURS, NAME_COLOURS, writing_on};
use crate::tui::graphics::{Layer, Sketch};
use crate::tui::input::Spot;
use crate::tui::paint::{Drawing, Surface, centred, take_bottom, take_top};
use crate::tui::theme::Role;

pub(super) struct Face {
    pub(super) card: Card,
    /// The board that it is valued on.
    pub(super) board: Board,
    pub(super) points_lying: u32,
    /// In the last round a card also shows what it is worth if it is kept.
    pub(super) is_last_round: bool,
    pub(super) is_chosen: bool,
    /// Whether it could have the point of a purchase that is under way.
    pub(super) may_be_paid: bool,
}

impl Face {
    pub(super) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let card = self.card;
        surface.hotspot(area, Spot::Board(FIRST_CARD_SPOT + usize::from(card.id())));
        let role = |usual| match (self.is_chosen, self.may_be_paid) {
            (true, _) => Role::Selected,
            (_, true) => Role::Caption,
            _ => usual,
        };
        if area.height < SMALL_CARD.1 {
            return card_list::draw_row(self, role(Role::Text), area, surface);
        }
        // A card's number is only for typing a move.
        let tab = if surface.cx.is_typing {
            Some(card.to_string())
        } else {
            self.may_be_paid.then(|| "pay".into())
        };
        surface.draw(&Placed { face: Some((self, tab.map(|tab| (tab, role(Role::Muted))))), area });
    }

    fn print(&self, tab: Option<&Tab>, area: Rect, surface: &mut Surface<'_>) {
        let (card, mut inside) = (self.card, frame(area, self.is_chosen, surface));
        if let Some((tab, role)) = tab {
            surface.line(Rect { y: area.y, ..inside }, surface.span(format!(" {tab} "), *role));
        }
        if self.points_lying > 0 {
            let lying = surface.span(format!("+{} pt", self.points_lying), Role::Caption);
            surface.line(Rect { y: area.y, ..inside }, Line::from(lying).right_aligned());
        }
        if self.is_last_round {
            let kept = surface.span(format!("kept {}", card.final_score(&self.board)), Role::Heading);
            surface.line(Rect { y: area.bottom() - 1, ..inside }, Line::from(kept).centered());
        }
        let [first, second] = card.corals().map(|colour| coral::sample(colour, surface));
        surface.line(take_top(&mut inside, 1), Line::from(vec![first, Span::raw(" "), second]).centered());
        let now = card.score(&self.board);
        let words = if now < 10 || inside.width > 7 { format!("worth {now}") } else { format!("{now} pts") };
        let now = surface.span(words, if now > 0 { Role::Good } else { Role::Muted });
        surface.line(take_bottom(&mut inside, 1), Line::from(now).centered());
        surface.line(take_top(&mut inside, 1), Line::from(format!("{} each", card.points())).centered());
        pattern(card, inside, surface);
    }
}

pub(super) fn back(area: Rect, surface: &mut Surface<'_>) {
    surface.draw(&Placed { face: None, area });
}

/// A word on a card's top edge.
type Tab = (String, Role);

/// A card on the table, face up or down.
struct Placed<'a> {
    face: Option<(&'a Face, Option<Tab>)>,
    area: Rect,
}

impl Drawing for Placed<'_> {
    fn area(&self) -> Rect {
        self.area
    }

    fn sketch(&self, sketch: &mut Sketch<'_>) {
        let look = self.face.as_ref().map_or_else(CardFace::default, |(face, tab)| {
            let Face { card, board, points_lying, is_chosen, .. } = **face;
            let (worth, lying) =
                (card.score(&board), (points_lying > 0).then(|| format!("+{points_lying} pt")));
            let now = match face.is_last_round {
                true => format!("{worth}, kept {}", card.final_score(&board)),
                false => format!("worth {worth}"),
            };
            let tab = Vec::from_iter(tab.iter().map(|(tab, _)| tab.clone()).chain(lying)).join(" ");
            let foot = vec![(format!("{} each", card.points()), false), (now, worth > 0)];
            CardFace { card: Some(card), tab, foot, is_chosen }
        });
        // The chosen card may pass over anything.
        let layer = if look.is_chosen { Layer::Flying } else { Layer::Piece };
        sketch.put(look, sketch.bounds(self.area, (0.0, 0.0)), layer);
    }

    fn print(&self, surface: &mut Surface<'_>) {
        match &self.face {
            Some((face, tab)) => face.print(tab.as_ref(), self.area, surface),
            None => {
                for row in frame(self.area, false, surface).rows() {
                    surface.line(row, surface.span("░".repeat(row.width.into()), Role::Muted));
                }
            }
        }
    }
}

fn frame(area: Rect, is_chosen: bool, surface: &mut Surface<'_>) -> Rect {
    surface.fill(area, Style::new());
    surface.outline(area, is_chosen);
    area.inner(Margin::new(1, 1))
}

fn pattern(card: Card, area: Rect, surface: &mut Surface<'_>) {
    let cells = card.pattern().picture();
    let (columns, rows) = cells
        .iter()
        .fold((1, 1), |(columns, rows), &(column, row, _)| (columns.max(column + 1), rows.max(row + 1)));
    let height = (area.height / 3).max(1);
    let width = (area.width / columns).min(height + 2);
    let picture = centred(area, columns * width, rows * height);
    for (column, row, condition) in cells {
        let place =
            Rect::new(picture.x + column * width, picture.y + (rows - 1 - row) * height, width, height);
        let (text, colour) = coral::describe(condition, surface);
        // Any number of neighbours count, so they are signs and not a pattern of tiles to be filled.
        if is_a_neighbour(card, column, row) {
            let role =
                COLOURS.iter().position(|&own| own == colour).map_or(Role::Text, |index| NAME_COLOURS[index]);
            surface.line(centred(place, width, 1), Line::from(surface.span(text, role)).centered());
            continue;
        }
        // Every other cell is shaded, so that like ones do not run together.
        let shadow = f32::from((column + row) % 2) * 0.18;
        surface
            .fill(place, writing_on(surface.ink(colour).towards(surface.ink(Role::Black), shadow), surface));
        surface.line(centred(place, width, 1), Line::from(text).centered());
    }
}
