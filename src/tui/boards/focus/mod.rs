//! The Focus board, and where it goes in the window.

mod choice;
mod draft;
mod draw;
mod help_pages;
mod pile;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use self::choice::{Choice, Holding};
use super::counter::{COLOURS, NAME_COLOURS, chip};
use super::grid::{Grid, MARGIN};
use super::{Areas, Banner, BoardWidget, Draft, FullScreenGame, Looks, Panels, Response, Scene, Stage};
use crate::games::focus::{Colour, Effect, Move, Position, describe_spill};
use crate::rules::{Game, Numbering, Place, Seat, message, side};
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::Hint;
use crate::tui::paint::{Grain, Surface, centred, width_of};
use crate::tui::theme::Role;
use crate::tui::timeline::{Clip, Moment};

impl FullScreenGame for Position {
    type Board = FocusBoard;

    fn draft(&self) -> Option<Box<dyn Draft>> {
        Some(Box::new(draft::FocusDraft::of(self)))
    }
}

pub(crate) struct FocusBoard {
    choice: Choice,
    /// The 8×8 square, corners and all.
    grid: Grid,
    areas: Areas,
    panels: Panels,
}

impl BoardWidget<Position> for FocusBoard {
    const LOOKS: Looks = Looks {
        help_pages: help_pages::HELP_PAGES,
        demonstration_width: 43,
        goal: None,
        tallies: &["reserve", "captures"],
    };

    fn new(position: &Position) -> Self {
        Self {
            choice: Choice::new(position),
            grid: Grid { area: Rect::ZERO, side: 8 },
            areas: Areas::default(),
            panels: Panels::Hidden,
        }
    }

    fn follow(&mut self, _: &Position, _: Option<Move>) {
        self.choice.holding = Holding::Nothing;
    }

    fn arrange(&mut self, _: &Position, area: Rect, panels: Panels, _: Grain) -> Areas {
        self.panels = panels;
        // A board with two rows to a cell is worth more than a banner.
        let spare = area.height.checked_sub(8 * 2 + 1).filter(|_| area.width >= 8 * 5 + MARGIN);
        let banner_rows = if panels == Panels::Hidden { 0 } else { spare.unwrap_or(area.height / 9).min(2) };
        let size = |rows: u16| (8 * (2 * rows + 1) + MARGIN, 8 * rows + 1 + banner_rows);
        let largest =
            |room: u16| (1..=20).rev().find(|&rows| size(rows).0 <= room && size(rows).1 <= area.height);
        let (alone, shared) = (largest(area.width), largest(Stage::room_beside_panels(area)));
        let has_panels = panels == Panels::Beside && shared.is_some_and(|rows| rows > 1 || alone == Some(1));
        let (width, height) = size(if has_panels { shared } else { alone }.unwrap_or(1));

        if panels == Panels::Hidden && alone.is_none() {
            return Areas::default();
        }
        let stage = Stage::set(area, (width, height), has_panels);
        let whole = centred(stage.board, width, height);
        self.grid.area =
            Rect::new(whole.x + MARGIN, whole.y + banner_rows, width - MARGIN, height - 1 - banner_rows);
        let banner = Rect { y: whole.y, height: banner_rows, ..stage.board };
        self.areas = Areas { banner, news: banner.inner(Margin::new(1, 0)), panels: stage.panels };
        self.areas
    }

    fn handle(&mut self, position: &Position, input: &Input) -> Response<Move> {
        self.choice.handle(position, input)
    }

    fn has_key(_: &Position, key: char) -> bool {
        matches!(key, 'A'..='H' | '1'..='8')
    }

    fn claims_key(&self, key: char) -> bool {
        self.is_mid_move() && self.choice.keys.column_of(key).is_some()
    }

    fn suggest(&mut self, _: &Position, mv: Move) -> Response<Move> {
        self.choice.suggest(mv);
        Response::Nothing
    }

    fn point_at(&mut self, _: &Position, place: Place) {
        self.choice.go_to(place.column.into(), place.row.into());
    }

    fn finished_move(&self, position: &Position) -> Option<Move> {
        self.choice.pending().filter(|&mv| position.check(mv).is_ok())
    }

    fn is_mid_move(&self) -> bool {
        self.choice.holding != Holding::Nothing
    }

    fn draw(&self, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
        if !self.grid.area.is_empty() {
            draw::board(self, scene, surface);
        }
    }

    fn draw_panel(&self, scene: &Scene<'_, Position>, area: &mut Rect, surface: &mut Surface<'_>) {
        draw::peek(self, scene, area, surface);
    }

    fn draw_over_panels(&self, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
        draw::reserve(self, scene, surface);
        draw::spill(self, scene, surface);
    }

    fn instruction(&self, position: &Position, _: &Context) -> String {
        let idle = match position.to_move() {
            Some(mover) if position.controlled(mover).is_empty() => "{place} places from the reserve.".into(),
            Some(mover) if self.areas.panels.is_empty() => {
                format!("Reserve {}, captures {}.", position.reserve(mover), position.captured(mover))
            }
            _ => "Pick one of your stacks.".into(),
        };
        self.choice.foretell(position).unwrap_or(idle)
    }

    fn hints(&self, _: &Position) -> Vec<Hint> {
        self.choice.hints()
    }

    fn notation_advice(_: &Position) -> String {
        "b7-d7 moves a stack, and @e3 places from the reserve.".into()
    }

    fn seconds(clip: &Clip<Position>) -> f32 {
        draw::seconds(clip)
    }

    fn caption(moment: &Moment<'_, Position>) -> Option<Banner> {
        let mover = side(moment.clip.turn.seat);
        let [_, Effect::Spilled { pieces, reserved }, ..] = *moment.clip.effects else { return None };
        draw::spilling(moment).map(|_| {
            Banner::caption("Over five high", message![mover, " ", describe_spill(pieces, reserved)])
        })
    }

    fn short_name(mv: Move, _: Numbering) -> String {
        match mv {
            Move::Slide(from, to) => format!("{from}-{to}"),
            Move::Place(cell) => format!("on {cell}"),
            Move::Forfeit => "out".into(),
        }
    }

    fn log_entry(before: &Position, mv: Move, width: u16) -> Option<String> {
        let mut effects = Vec::new();
        before.clone().apply(mv, &mut effects).ok()?;
        let [_, Effect::Spilled { pieces, reserved }, ..] = *effects else { return None };
        let taken = Some(pieces.height() - reserved).filter(|&taken| taken > 0)?;
        Some(format!("{} takes {taken}", Self::short_name(mv, before.numbering())))
            .filter(|entry| width_of(entry) <= width)
    }

    fn name_colour(seat: Seat) -> Option<Role> {
        Some(NAME_COLOURS[seat.index()])
    }

    fn token(seat: Seat, surface: &Surface<'_>) -> Option<Span<'static>> {
        Some(chip(
            format!(" {} ", Colour::of(seat).letter().to_ascii_uppercase()),
            COLOURS[seat.index()],
            surface,
        ))
    }

    fn tallies(position: &Position, seat: Seat) -> Vec<usize> {
        vec![position.reserve(Colour::of(seat)), position.captured(Colour::of(seat))]
    }
}
