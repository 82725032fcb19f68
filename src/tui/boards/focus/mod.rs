//! The Focus board: a cursor, a stack picked up, and where it may go.

mod draw;
mod lessons;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::pieces::{COLOURS, chip};
use super::{Board, Company, Lesson, Places, Response, Scene, Shown, Stage};
use crate::game::{Game, Seat};
use crate::games::GameKind;
use crate::games::focus::{Cell, Cells, Colour, Effect, Move, Position, describe_spill};
use crate::text::{count, sentence};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::{Surface, centred};
use crate::tui::timeline::{Clip, Moment};

/// Left of the board, for the rows' numbers.
const MARGIN: u16 = 2;

impl Shown for Position {
    type Board = FocusBoard;
}

/// What the mover has in hand.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Holding {
    Nothing,
    Stack(Cell),
    Reserve,
}

pub(crate) struct FocusBoard {
    cursor: Cell,
    holding: Holding,
    /// The 8×8 square, corners and all.
    grid: Rect,
    places: Places,
}

impl FocusBoard {
    fn cell_area(&self, cell: Cell) -> Rect {
        let (width, height) = (self.grid.width / 8, self.grid.height / 8);
        let (right, down) = (u16::from(cell.column()), u16::from(7 - cell.row()));
        Rect::new(self.grid.x + right * width, self.grid.y + down * height, width, height)
    }

    /// The move that confirming would play.
    fn pending(&self) -> Option<Move> {
        match self.holding {
            Holding::Nothing => None,
            Holding::Stack(from) => Some(Move::Slide(from, self.cursor)),
            Holding::Reserve => Some(Move::Place(self.cursor)),
        }
    }

    /// Goes to the nearest cell to a place, which may be in a cut corner or past an edge.
    fn go_to(&mut self, column: i32, row: i32) {
        let distance =
            |cell: &Cell| i32::from(cell.column()).abs_diff(column) + i32::from(cell.row()).abs_diff(row);
        self.cursor =
            Cells::BOARD.min_by_key(|cell| (distance(cell), *cell == self.cursor)).unwrap_or(self.cursor);
    }

    /// Steps through the mover's stacks, or through the targets of the one in hand.
    fn step(&mut self, position: &Position, is_forwards: bool) {
        let choices: Vec<Cell> = match self.holding {
            Holding::Stack(from) => position.targets(from).collect(),
            _ => position.to_move().into_iter().flat_map(|mover| position.controlled(mover)).collect(),
        };
        let next = if is_forwards {
            choices.iter().find(|&&cell| cell > self.cursor).or(choices.first())
        } else {
            choices.iter().rfind(|&&cell| cell < self.cursor).or(choices.last())
        };
        self.cursor = next.copied().unwrap_or(self.cursor);
    }

    fn confirm(&mut self, position: &Position) -> Response<Move> {
        match (self.pending(), position.check_stack(self.cursor)) {
            _ if self.holding == Holding::Stack(self.cursor) => self.holding = Holding::Nothing,
            (Some(mv), _) => return Response::Play(mv),
            (None, Ok(())) => self.holding = Holding::Stack(self.cursor),
            (None, Err(illegal)) => return Response::Refuse(illegal.to_string()),
        }
        Response::Nothing
    }
}

impl Board<Position> for FocusBoard {
    const SCOPE: Scope = Scope::Game(GameKind::Focus);
    const LESSONS: &'static [Lesson] = lessons::LESSONS;
    const DEMONSTRATION_WIDTH: u16 = 43;
    const OTHER_KEYS: &'static [(&'static str, &'static str)] = &[("A-H 1-8", "jump to a column or row")];
    const TALLY_LEGEND: &'static str = "reserve/captured";

    fn new(position: &Position) -> Self {
        let cursor = Cells::BOARD
            .filter(|&cell| position.check_stack(cell).is_ok())
            .min_by_key(|cell| cell.column().abs_diff(3) + cell.row().abs_diff(4));
        let cursor = cursor.unwrap_or(Cell::FIRST);
        Self { cursor, holding: Holding::Nothing, grid: Rect::ZERO, places: Places::default() }
    }

    fn follow(&mut self, _: &Position, _: Option<Move>) {
        self.holding = Holding::Nothing;
    }

    fn arrange(&mut self, _: &Position, area: Rect, company: Company, _: bool) -> Places {
        let banner_rows = if company == Company::Alone { 0 } else { (area.height / 9).min(2) };
        let size = |rows: u16| (8 * (2 * rows + 1) + MARGIN, 8 * rows + 1 + banner_rows);
        let largest =
            |room: u16| (1..=20).rev().find(|&rows| size(rows).0 <= room && size(rows).1 <= area.height);
        let (alone, shared) = (largest(area.width), largest(Stage::room_beside_panels(area)));
        let has_panels =
            company == Company::Panels && shared.is_some_and(|rows| rows > 1 || alone == Some(1));
        let (width, height) = size(if has_panels { shared } else { alone }.unwrap_or(1));

        if company == Company::Alone && alone.is_none() {
            return Places::default();
        }
        let stage = Stage::set(area, (width, height), has_panels);
        let whole = centred(stage.board, width, height);
        self.grid =
            Rect::new(whole.x + MARGIN, whole.y + banner_rows, width - MARGIN, height - 1 - banner_rows);
        self.places =
            Places { banner: Rect { y: whole.y, height: banner_rows, ..stage.board }, panels: stage.panels };
        self.places
    }

    fn handle(&mut self, position: &Position, input: &Input) -> Response<Move> {
        let (column, row) = (i32::from(self.cursor.column()), i32::from(self.cursor.row()));
        match (input, input.character()) {
            (Input::Action(Action::Left), _) => self.go_to(column - 1, row),
            (Input::Action(Action::Right), _) => self.go_to(column + 1, row),
            (Input::Action(Action::Up), _) => self.go_to(column, row + 1),
            (Input::Action(Action::Down), _) => self.go_to(column, row - 1),
            (Input::Action(Action::First), _) => self.go_to(0, row),
            (Input::Action(Action::Last), _) => self.go_to(7, row),
            (Input::Action(action @ (Action::Next | Action::Previous)), _) => {
                self.step(position, *action == Action::Next)
            }
            (Input::Action(Action::Cancel), _) => self.holding = Holding::Nothing,
            (Input::Action(Action::Confirm), _) => return self.confirm(position),
            (Input::Action(Action::Place), _) => match position.check(Move::Place(self.cursor)) {
                Ok(()) if self.holding == Holding::Reserve => return self.confirm(position),
                Ok(()) => self.holding = Holding::Reserve,
                Err(illegal) => return Response::Refuse(illegal.to_string()),
            },
            (&(Input::Hover(Spot::Board(index)) | Input::Click(Spot::Board(index))), _) => {
                self.cursor = Cell::from_index(index).unwrap_or(self.cursor);
                if matches!(input, Input::Click(_)) {
                    return self.confirm(position);
                }
            }
            // A column jump keeps to its column at a corner, so that a letter and then a digit name a cell.
            (_, Some(letter @ 'A'..='H')) => {
                let cells = Cells::BOARD.filter(|cell| cell.column() == letter as u8 - b'A');
                self.cursor = cells.min_by_key(|cell| cell.distance(self.cursor)).unwrap_or(self.cursor);
            }
            (_, Some(digit @ '1'..='8')) => self.go_to(column, digit as i32 - '1' as i32),
            _ => {}
        }
        Response::Nothing
    }

    fn suggest(&mut self, _: &Position, mv: Move) -> Response<Move> {
        (self.holding, self.cursor) = match mv {
            Move::Slide(from, to) => (Holding::Stack(from), to),
            Move::Place(cell) => (Holding::Reserve, cell),
            Move::Forfeit => (Holding::Nothing, self.cursor),
        };
        Response::Nothing
    }

    fn draw(&self, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
        if !self.grid.is_empty() {
            draw::board(self, scene, surface);
        }
    }

    fn draw_panel(&self, scene: &Scene<'_, Position>, area: &mut Rect, surface: &mut Surface<'_>) {
        draw::peek(self, scene, area, surface);
    }

    fn draw_over_panels(&self, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
        draw::spill(self, scene, surface);
    }

    fn instruction(&self, position: &Position, _: &Context) -> String {
        let (Some(mover), mut effects) = (position.to_move(), Vec::new()) else { return String::new() };
        match (self.pending().map(|mv| position.clone().apply(mv, &mut effects)), self.holding) {
            _ if self.holding == Holding::Stack(self.cursor) => "Choose a lit cell.".into(),
            (Some(Err(illegal)), _) => sentence(illegal),
            (Some(Ok(_)), _) => {
                let clauses = effects.iter().filter_map(|&effect| match effect {
                    Effect::Carried { pieces, from: Some(_), to } => {
                        Some(format!("carries {} to {to}", count(pieces.height(), "piece")))
                    }
                    Effect::Carried { from: None, to, .. } => Some(format!("places on {to}")),
                    Effect::Spilled(pieces) => Some(describe_spill(pieces, mover)),
                    Effect::Skipped(_) | Effect::Forfeited => None,
                });
                format!("{{confirm}} {}.", clauses.collect::<Vec<_>>().join(", "))
            }
            (None, _) if position.controlled(mover).is_empty() => "{place} places from the reserve.".into(),
            (None, _) if self.places.panels.is_empty() => {
                format!("{} in reserve, {} captured.", position.reserve(mover), position.captured(mover))
            }
            (None, _) => "Pick a stack.".into(),
        }
    }

    fn hints(&self, position: &Position) -> Vec<Hint> {
        let arrows = Hint(&[Action::Left, Action::Up, Action::Down, Action::Right], "cell");
        let back = Hint(&[Action::Cancel], "back");
        match self.holding {
            Holding::Stack(_) => {
                vec![arrows, Hint(&[Action::Confirm], "move"), Hint(&[Action::Next], "next target"), back]
            }
            Holding::Reserve => vec![arrows, Hint(&[Action::Confirm], "place"), back],
            Holding::Nothing => {
                let place =
                    position.check(Move::Place(self.cursor)).ok().map(|()| Hint(&[Action::Place], "place"));
                [arrows, Hint(&[Action::Confirm], "pick")].into_iter().chain(place).collect()
            }
        }
    }

    fn notation_advice(_: &Position) -> String {
        "b7-d7 moves a stack, and @e3 places from the reserve.".into()
    }

    fn seconds(clip: &Clip<Position>) -> f32 {
        draw::seconds(clip)
    }

    fn caption(moment: &Moment<'_, Position>) -> Option<String> {
        let mover = Colour::of(moment.clip.turn.seat);
        draw::spilling(moment)
            .map(|(_, pieces, _)| format!("Over five high\n{mover} {}", describe_spill(pieces, mover)))
    }

    fn token(seat: Seat, surface: &Surface<'_>) -> Span<'static> {
        chip(format!(" {} ", Colour::of(seat).letter().to_ascii_uppercase()), COLOURS[seat.index()], surface)
    }

    fn tally(position: &Position, seat: Seat) -> String {
        let colour = Colour::of(seat);
        let out = if position.has_forfeited(colour) { "out " } else { "" };
        format!("{out}{}/{}", position.reserve(colour), position.captured(colour))
    }
}
