//! What is on the board in one frame, and the labels round it.

use std::collections::HashSet;

use ratatui::layout::Rect;

use super::animation::{Pose, Script, Sprite, Turning};
use super::disc::Disc;
use super::geometry::Geometry;
use super::labels::{name_columns, write_verdicts};
use super::mark::Mark;
use super::{TopsyBoard, blocks, figures};
use crate::games::topsy::{Cell, Line, Move, Position, Side};
use crate::rules::Place;
use crate::tui::boards::{Note, Phase, Scene};
use crate::tui::graphics::Sketch;
use crate::tui::input::Spot;
use crate::tui::paint::{Drawing, Surface};
use crate::tui::theme::Role;

/// The piece that `last` dropped, if it was a drop.
pub(super) fn last_drop(position: &Position, last: Option<Move>) -> Option<Cell> {
    let Some(Move::Drop(column)) = last else { return None };
    Some(Cell::new(column, position.column_height(column).checked_sub(1)?))
}

/// All that there is to see of the board at one instant, however it is then drawn.
pub(super) struct Tableau<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) colour: Role,
    pub(super) discs: Vec<Disc>,
    pub(super) turning: Option<Turning>,
    /// The coach's notes on empty cells.
    pub(super) notes: Vec<(Place, Note)>,
    /// The column that is being chosen, and where its piece would land.
    pub(super) selected: Option<u16>,
    pub(super) ghost: Option<(Side, Cell)>,
    /// The cell that is being edited.
    pub(super) cursor: Option<Place>,
    /// Each winning line, with the share of it that is lit.
    pub(super) lines: (&'a [Line], f32),
    /// Whether the row under the board is free for it to stand in.
    pub(super) has_a_foot: bool,
}

impl Drawing for Tableau<'_> {
    fn area(&self) -> Rect {
        Rect { height: self.geometry.lane.height + self.geometry.slab.height, ..self.geometry.lane }
    }

    fn sketch(&self, sketch: &mut Sketch<'_>) {
        figures::sketch(self, sketch);
    }

    fn print(&self, surface: &mut Surface<'_>) {
        blocks::print(self, surface);
    }
}

pub(super) fn board(board: &TopsyBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let geometry = &board.geometry;
    if geometry.slab.is_empty() || geometry.columns.is_empty() {
        return;
    }
    let (mut discs, turning) = discs(board, scene);
    let mover = scene.view.to_move().filter(|_| matches!(scene.phase, Phase::Choosing));
    let hovering = mover
        .filter(|_| f32::from(geometry.lane.height) > geometry.pitch - 1.0)
        .map(|side| Sprite::resting(side, Cell::new(board.selected, geometry.rows.end)));
    // The lane holds the hovering piece, so the row of a taller board that lies behind it is left out.
    let in_view = f32::from(geometry.rows.start) - 1.0..f32::from(geometry.rows.end) + 1.0;
    discs.retain(|disc| in_view.contains(&disc.sprite.row) && disc.sprite.scale > 0.0);
    discs.extend(hovering.map(|sprite| Disc { sprite, is_last: false, rank: None }));

    let is_in_view =
        |place: &Place| geometry.columns.contains(&place.column) && geometry.rows.contains(&place.row);
    let notes = scene.notes.iter().copied().filter(|(place, _)| is_in_view(place));
    // While a move is being chosen, the one that was played before must not pass for a piece.
    let notes = mark_the_discs(notes, mover.is_none().then(|| scene.view.mover()), &mut discs);
    let ghost = mover.filter(|_| scene.view.check(Move::Drop(board.selected)).is_ok());
    let cursor = if let Phase::Editing(place) = scene.phase { Some(place) } else { None };
    let lines = match &scene.phase {
        Phase::Previewing(clip) => (clip.after.lines(), 1.0),
        Phase::Moving(moment) => {
            (moment.clip.after.lines(), Script::of(moment.clip).lit(moment.seconds).unwrap_or(0.0))
        }
        Phase::Still | Phase::Choosing | Phase::Editing(_) => (scene.view.lines(), 1.0),
    };
    surface.draw(&Tableau {
        colour: if matches!(scene.phase, Phase::Previewing(_)) { Role::Preview } else { Role::Board },
        selected: mover.map(|_| board.selected),
        ghost: ghost
            .map(|side| (side, board.landing(scene.view)))
            .filter(|(_, at)| geometry.rows.contains(&at.row)),
        cursor: cursor.filter(is_in_view),
        has_a_foot: scene.analysis.is_none(),
        geometry,
        discs,
        turning,
        notes,
        lines,
    });

    name_columns(
        scene.view.setup(),
        geometry,
        (mover.is_some() || cursor.is_some()).then_some(board.selected),
        surface,
    );
    if let Some(analysis) = scene.analysis {
        write_verdicts(geometry, analysis, surface);
    }
    for cell in cells_in_view(geometry).filter(|_| cursor.is_some()) {
        surface.hotspot(geometry.area_of(cell.into()), Spot::Cell(cell.into()));
    }
}

/// Puts the coach's notes on the discs that they are about, and gives those that are left for empty cells.
fn mark_the_discs(
    notes: impl Iterator<Item = (Place, Note)>,
    played_by: Option<Side>,
    discs: &mut Vec<Disc>,
) -> Vec<(Place, Note)> {
    let is_left = |&(Place { column, row }, note): &(Place, Note)| {
        let mark = Some(Mark::Noted(note));
        let disc =
            discs.iter_mut().find(|disc| (disc.sprite.column, disc.sprite.row) == (column, row.into()));
        match (disc, played_by) {
            (Some(disc), _) => disc.sprite.mark = mark,
            (None, Some(mover)) if note == Note::Played => {
                let sprite = Sprite { mark, ..Sprite::resting(mover, Cell::new(column, row)) };
                discs.push(Disc { sprite, is_last: false, rank: None });
            }
            (None, _) => return true,
        }
        false
    };
    notes.filter(is_left).collect()
}

fn discs(board: &TopsyBoard, scene: &Scene<'_, Position>) -> (Vec<Disc>, Option<Turning>) {
    let Geometry { columns, rows, .. } = board.geometry.clone();
    let resting = |position, last, lit| (resting(board, position, scene, last, lit), None);
    match &scene.phase {
        // Beside the coach's notes, the last drop would seem to be one of them.
        Phase::Still | Phase::Choosing => resting(
            scene.view,
            scene.last.filter(|_| scene.notes.is_empty() && scene.compared.is_empty()),
            1.0,
        ),
        Phase::Editing(_) => {
            let (mut discs, _) = resting(scene.view, None, 1.0);
            for Disc { sprite, rank, .. } in &mut discs {
                *rank = scene
                    .view
                    .rank(Cell::new(sprite.column, sprite.row as u16))
                    .filter(|_| !scene.view.setup().is_classic());
            }
            (discs, None)
        }
        Phase::Previewing(clip) => {
            let (mut discs, _) = resting(&clip.after, None, 1.0);
            // The marks would be the opponent's next offset, and read as this one's.
            for disc in &mut discs {
                disc.sprite.mark.take_if(|mark| *mark != Mark::Winning);
            }
            (discs, None)
        }
        Phase::Moving(moment) => {
            let script = Script::of(moment.clip);
            if let Some(lit) = script.lit(moment.seconds) {
                return resting(&moment.clip.after, Some(moment.clip.turn.mv), lit);
            }
            let Pose { sprites, turning } = script.pose(moment.seconds, columns, rows);
            (sprites.into_iter().map(|sprite| Disc { sprite, is_last: false, rank: None }).collect(), turning)
        }
    }
}

/// A position's pieces that are in view, with the share `lit` of each winning line marked.
fn resting(
    board: &TopsyBoard,
    position: &Position,
    scene: &Scene<'_, Position>,
    last: Option<Move>,
    lit: f32,
) -> Vec<Disc> {
    let lit_cells = |line: &Line| line.cells().take((f32::from(line.length) * lit).ceil() as usize);
    let winning: HashSet<Cell> = position.lines().iter().flat_map(lit_cells).collect();
    let targets = Mark::of_offsets(position, scene.targets);
    // A piece that is alone on the board is plainly the last.
    let last = last_drop(position, last).filter(|_| position.pieces(position.mover()).len() > 0);
    let disc = |cell| {
        let target = targets.iter().find(|&&(target, _)| target == cell).map(|&(_, mark)| mark);
        let mark = target.or(winning.contains(&cell).then_some(Mark::Winning));
        let sprite = Sprite { mark, ..Sprite::resting(position.get(cell)?, cell) };
        Some(Disc {
            sprite,
            is_last: last == Some(cell),
            rank: position.rank(cell).filter(|_| scene.shows_ages),
        })
    };
    cells_in_view(&board.geometry).filter_map(disc).collect()
}

pub(super) fn cells_in_view(geometry: &Geometry) -> impl Iterator<Item = Cell> {
    geometry.columns.clone().flat_map(|column| geometry.rows.clone().map(move |row| Cell::new(column, row)))
}
