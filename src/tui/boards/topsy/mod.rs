//! The Topsy-Turvy board: choosing a column, and where everything else is found.

mod animation;
mod blocks;
mod disc;
mod draft;
mod draw;
mod figures;
mod geometry;
mod help_pages;
mod labels;
mod looks;
mod mark;
mod offset_panel;

use ratatui::layout::Rect;
use ratatui::text::Span;

use self::geometry::Geometry;
use self::mark::Mark;
use super::{Areas, Banner, BoardWidget, Draft, FullScreenGame, Looks, Panels, Response, Scene};
use crate::games::topsy::{Cell, ColumnName, Move, Position, Side};
use crate::rules::{Notation, Numbering, Place, Seat, Words};
use crate::text::sentence;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Grain, Surface};
use crate::tui::timeline::{Clip, Moment};

impl FullScreenGame for Position {
    type Board = TopsyBoard;

    fn draft(&self) -> Option<Box<dyn Draft>> {
        Some(Box::new(draft::TopsyDraft::of(self)))
    }
}

pub(crate) struct TopsyBoard {
    selected: u16,
    /// Rows that the player has scrolled away from the selection.
    panned: i32,
    /// The piece last dropped, which is kept in view when it can be.
    last_drop: Option<Cell>,
    /// Whether that drop has happened since the board was last arranged.
    drop_is_new: bool,
    has_panels: bool,
    geometry: Geometry,
}

impl TopsyBoard {
    fn select(&mut self, position: &Position, column: u16) {
        self.selected = column.min(position.setup().width() - 1);
        self.panned = 0;
    }

    fn jump(&mut self, position: &Position, name: char) -> Response<Move> {
        match position.read_move(position.setup().numbering(), &name.to_string()) {
            Ok(mv @ Move::Drop(column)) if column < position.setup().width() => {
                self.select(position, column);
                Response::Named(mv)
            }
            Ok(mv) => position
                .check(mv)
                .map_or_else(|refusal| Response::Refuse(refusal.to_string()), |()| Response::Nothing),
            Err(error) => Response::Refuse(error.to_string()),
        }
    }

    /// Where a piece dropped now would land, or the top of a full column.
    fn landing(&self, position: &Position) -> Cell {
        Cell::new(self.selected, position.column_height(self.selected).min(position.setup().height() - 1))
    }
}

impl BoardWidget<Position> for TopsyBoard {
    const LOOKS: Looks =
        Looks { help_pages: help_pages::HELP_PAGES, demonstration_width: 35, goal: None, tallies: &[] };

    fn new(position: &Position) -> Self {
        Self {
            selected: (position.setup().width() - 1) / 2,
            panned: 0,
            last_drop: None,
            drop_is_new: false,
            has_panels: false,
            geometry: Geometry::default(),
        }
    }

    fn follow(&mut self, position: &Position, last: Option<Move>) {
        self.last_drop = draw::last_drop(position, last);
        self.drop_is_new = true;
        self.panned = 0;
    }

    fn arrange(&mut self, position: &Position, area: Rect, panels: Panels, grain: Grain) -> Areas {
        let (mut geometry, places) = Geometry::fit(position.setup(), area, panels, grain);
        geometry.scroll_like(&self.geometry);
        if let Some(cell) = self.last_drop.filter(|_| std::mem::take(&mut self.drop_is_new)) {
            geometry.reveal(cell);
            // On a board too wide to show both, the selection goes to where the play is.
            if !geometry.columns.contains(&self.selected) {
                self.selected = cell.column;
            }
        }
        let landing = self.landing(position);
        let top_row = i32::from(position.setup().height()) - 1;
        let row = (i32::from(landing.row) + self.panned).clamp(0, top_row);
        self.panned = row - i32::from(landing.row);
        geometry.reveal(Cell::new(landing.column, row as u16));
        self.geometry = geometry;
        self.has_panels = !places.panels.is_empty();
        places
    }

    fn handle(&mut self, position: &Position, input: &Input) -> Response<Move> {
        let half_a_view = (self.geometry.rows.len() as i32 / 2).max(1);
        match *input {
            Input::Action(Action::Left) => self.select(position, self.selected.saturating_sub(1)),
            Input::Action(Action::Right) => self.select(position, self.selected + 1),
            Input::Action(Action::First) => self.select(position, 0),
            Input::Action(Action::Last) => self.select(position, u16::MAX),
            Input::Action(Action::Up) => self.panned += half_a_view,
            Input::Action(Action::Down) => self.panned -= half_a_view,
            Input::Action(Action::Confirm) => return Response::Play(Move::Drop(self.selected)),
            Input::Action(Action::Disarray) => return Response::Preview(Move::Disarray),
            Input::Action(Action::Offset) => return Response::Preview(Move::Offset),
            Input::Hover(Spot::Board(column)) => self.select(position, column as u16),
            Input::Click(Spot::Board(column)) => {
                self.select(position, column as u16);
                return Response::Play(Move::Drop(self.selected));
            }
            _ => {
                let name = input.character().filter(|&c| Self::has_key(position, c));
                return name.map_or(Response::Nothing, |name| self.jump(position, name));
            }
        }
        Response::Nothing
    }

    fn has_key(position: &Position, key: char) -> bool {
        let setup = position.setup();
        let column =
            ColumnName::parse(&key.to_string(), setup).and_then(|name| name.column(setup.numbering()));
        key.is_ascii_digit()
            || key.is_ascii_uppercase() && column.is_some_and(|column| column < setup.width())
    }

    fn suggest(&mut self, position: &Position, mv: Move) -> Response<Move> {
        let Move::Drop(column) = mv else { return Response::Preview(mv) };
        self.select(position, column);
        self.drop_is_new = false;
        Response::Nothing
    }

    fn point_at(&mut self, position: &Position, place: Place) {
        self.select(position, place.column);
        self.panned = i32::from(place.row) - i32::from(self.landing(position).row);
    }

    fn foretell(mv: Move) -> &'static str {
        if mv == Move::Disarray { "Preview: columns turn over." } else { "Preview: old and new go." }
    }

    fn shows_verdict_on(mv: Move) -> bool {
        matches!(mv, Move::Drop(_))
    }

    fn draw(&self, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
        draw::board(self, scene, surface);
    }

    fn draw_panel(&self, scene: &Scene<'_, Position>, area: &mut Rect, surface: &mut Surface<'_>) {
        offset_panel::draw(scene, self.geometry.size, area, surface);
    }

    fn instruction(&self, position: &Position, cx: &Context) -> String {
        let column = position.setup().column_name(self.selected);
        if ColumnName::need_lower_case(position.setup()) && position.pieces(Side::White).len() == 0 {
            return format!("Column {column}. Name a-z and @N with {{type-move}}.");
        }
        if let Err(illegal) = position.check(Move::Drop(self.selected)) {
            return sentence(illegal);
        }
        // The legend is otherwise in the panel, which a classic game does not have.
        let lacks_the_panel = !self.has_panels || position.setup().is_classic();
        if cx.shows_ages && lacks_the_panel && position.pieces(Side::White).len() > 0 {
            return offset_panel::AGES_LEGEND.into();
        }
        // A special move leaves no mark, so after one the line is left to name it.
        let has_marks = position.offset_targets().is_some() && self.last_drop.is_some();
        position.to_move().filter(|_| !self.has_panels && has_marks).map_or_else(String::new, |mover| {
            let [old, new] = [(Mark::Oldest, mover), (Mark::Newest, !mover)]
                .map(|(mark, side)| mark.text(side, self.geometry.size, cx));
            format!("Offset removes {old} and {new}.")
        })
    }

    fn hints(&self, position: &Position) -> Vec<Hint> {
        let hints = [
            Hint(&[Action::Left, Action::Right], "column"),
            Hint(&[Action::Confirm], "drop"),
            Hint(&[Action::Disarray], "disarray"),
            Hint(&[Action::Offset], "offset"),
        ];
        // A narrow bar has no room for all, and the arrows are the easiest to guess.
        hints[usize::from(!self.has_panels && !position.setup().is_classic())
            ..if position.setup().is_classic() { 2 } else { 4 }]
            .into()
    }

    fn notation_advice(position: &Position) -> String {
        let specials = if position.setup().is_classic() { "" } else { ", Disarray or Offset" };
        format!("A column from {}{specials}.", position.setup().column_range())
    }

    fn seconds(clip: &Clip<Position>) -> f32 {
        animation::Script::of(clip).seconds()
    }

    fn caption(moment: &Moment<'_, Position>) -> Option<Banner> {
        animation::Script::of(moment.clip).caption(moment.seconds)
    }

    fn short_name(mv: Move, numbering: Numbering) -> String {
        if let Move::Drop(_) = mv {
            Position::write_move(numbering, mv)
        } else {
            Position::describe_move(numbering, mv)
        }
    }

    fn token(seat: Seat, surface: &Surface<'_>) -> Option<Span<'static>> {
        Some(disc::token(Side::of(seat), surface))
    }
}
