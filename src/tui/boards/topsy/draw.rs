//! One frame of the board: slab, holes and discs.

use std::collections::HashSet;

use ratatui::layout::Rect;

use super::TopsyBoard;
use super::animation::{Pose, Script, Sprite};
use super::disc::{self, Brush, Disc};
use super::geometry::Geometry;
use super::labels::{name_columns, point_to_the_rest, write_verdicts};
use super::mark::Mark;
use crate::games::topsy::{Cell, Line, Move, Position, Side};
use crate::rules::Place;
use crate::tui::boards::{Note, Phase, Scene, Targets};
use crate::tui::input::Spot;
use crate::tui::paint::{Canvas, Surface};
use crate::tui::theme::Role;

/// The piece that `last` dropped, if it was a drop.
pub(super) fn last_drop(position: &Position, last: Option<Move>) -> Option<Cell> {
    let Some(Move::Drop(column)) = last else { return None };
    Some(Cell::new(column, position.column_height(column).checked_sub(1)?))
}

pub(super) fn board(board: &TopsyBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let geometry = &board.geometry;
    if geometry.slab.is_empty() || geometry.columns.is_empty() {
        return;
    }
    let (mut discs, turning) = discs(board, scene);
    let mover = scene.view.to_move().filter(|_| matches!(scene.phase, Phase::Choosing));
    let hovering = mover
        .filter(|_| geometry.lane.height == geometry.size.rows)
        .map(|side| Sprite::resting(side, Cell::new(board.selected, geometry.rows.end)));
    // The lane holds the hovering piece, so the row of a taller board that lies behind it is left out.
    let in_view = f32::from(geometry.rows.start) - 1.0..f32::from(geometry.rows.end) + 1.0;
    discs.retain(|disc| in_view.contains(&disc.sprite.row) && disc.sprite.scale > 0.0);
    discs.extend(hovering.map(|sprite| Disc { sprite, is_last: false, rank: None }));

    let slab =
        surface.ground(if matches!(scene.phase, Phase::Previewing(_)) { Role::Preview } else { Role::Board });
    let bounds = Rect { height: geometry.lane.height + geometry.slab.height, ..geometry.lane };
    let canvas = Canvas::new(bounds.union(geometry.base), surface.paper());
    let squash = turning.map_or(1.0, |(cosine, _)| cosine.abs().max(0.12));
    let mut brush = Brush { geometry, canvas, bounds, squash, ground: slab };

    let is_in_view =
        |place: &Place| geometry.columns.contains(&place.column) && geometry.rows.contains(&place.row);
    let notes = scene.notes.iter().copied().filter(|(place, _)| is_in_view(place));
    // While a move is being chosen, the one that was played before must not pass for a piece.
    let notes = mark_the_discs(notes, mover.is_none().then(|| scene.view.mover()), &mut discs);
    let ghost = mover.filter(|_| scene.view.check(Move::Drop(board.selected)).is_ok());
    let ghost =
        ghost.map(|side| (side, board.landing(scene.view))).filter(|(_, at)| geometry.rows.contains(&at.row));
    let holes = holes(geometry, turning, &discs);
    paint_slab(&mut brush, turning, scene.analysis.is_none(), surface);
    let hole = if slab == surface.ground(Role::Board) {
        surface.ground(Role::Hole)
    } else {
        slab.towards(surface.ink(Role::Black), 0.2)
    };
    let has_round_holes = brush.is_smooth(surface) && hole != slab;
    let cursor = if let Phase::Editing(place) = scene.phase { Some(place) } else { None };
    discs.iter().for_each(|disc| brush.paint_backing(&disc.sprite, surface));
    if let Some(place) = cursor.filter(is_in_view) {
        brush.paint_cell(place.column, place.row.into(), surface.ground(Role::Highlight));
    }
    // A threatened cell is framed and stays a hole, or it would look like a third player's piece.
    let is_filled = |note| note == Note::Better && has_round_holes;
    for &(Place { column, row }, note) in notes.iter().filter(|&&(_, note)| !is_filled(note)) {
        brush.paint_cell(column, row.into(), surface.ground(note.role()));
    }
    if has_round_holes {
        holes.iter().for_each(|&(column, row)| brush.canvas.oval(brush.outline(column, row), hole));
    }
    // A ghost is the mover's piece, seen faintly.
    let faint = mover.map_or(hole, |side| {
        hole.towards(surface.ink(disc::role(side)), if side == Side::Black { 0.5 } else { 0.65 })
    });
    if let Some((_, cell)) = ghost.filter(|_| has_round_holes) {
        brush.canvas.oval(brush.outline(cell.column, cell.row.into()), faint);
    }
    for &(Place { column, row }, note) in notes.iter().filter(|&&(_, note)| is_filled(note)) {
        brush.canvas.oval(brush.outline(column, row.into()), surface.ground(note.role()));
    }
    for disc in &discs {
        brush.paint(&disc.sprite, surface);
    }
    brush.canvas.show(surface);

    if !has_round_holes {
        let dot = surface.ink(Role::Ghost);
        for &(column, row) in &holes {
            brush.write_character(column, row, "·", dot, surface);
        }
    }
    if let Some((side, cell)) = ghost {
        let text = if geometry.size.is_tiny() || has_round_holes { "↓" } else { "(↓)" };
        let ink = surface.ink(disc::role(if has_round_holes && faint != hole { !side } else { side }));
        brush.write_character(cell.column, cell.row.into(), text, ink, surface);
    }
    for disc in &discs {
        brush.write(disc, surface);
    }
    for &(Place { column, row }, note) in &notes {
        brush.write_character(column, row.into(), note.symbol(), surface.ink(Role::White), surface);
    }
    if slab == surface.paper() {
        outline_slab(geometry, surface);
    }
    if let Some((_, axle)) = turning {
        mark_axle(geometry, axle, surface);
    }

    name_columns(
        scene.view.setup(),
        geometry,
        (mover.is_some() || cursor.is_some()).then_some(board.selected),
        surface,
    );
    if let Some(analysis) = scene.analysis {
        write_verdicts(geometry, analysis, surface);
    }
    if let Some(place) = cursor.filter(is_in_view) {
        flank(geometry, place, ["[", "]"], Role::Selected, surface);
        for cell in cells_in_view(geometry) {
            surface.hotspot(geometry.area_of(cell.into()), Spot::Cell(cell.into()));
        }
    }
    point_to_the_rest(geometry, slab, surface);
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

/// Characters at a cell's sides, where it has no colour to stand out by.
fn flank(geometry: &Geometry, place: Place, [left, right]: [&str; 2], role: Role, surface: &mut Surface<'_>) {
    let area = geometry.area_of(place);
    if area.width > 1 && surface.cx.theme.is_monochrome() {
        surface.put(area.right() - 1, area.y, right, surface.style(role));
        surface.put(area.x, area.y, if area.width > 2 { left } else { "" }, surface.style(role));
    }
}

fn discs(board: &TopsyBoard, scene: &Scene<'_, Position>) -> (Vec<Disc>, Option<(f32, f32)>) {
    let Geometry { columns, rows, .. } = board.geometry.clone();
    let resting = |position, last, lit| (resting(board, position, scene.targets, last, lit), None);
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

/// The pieces in view, with the share `lit` of each winning line marked.
fn resting(
    board: &TopsyBoard,
    position: &Position,
    targets: Targets,
    last: Option<Move>,
    lit: f32,
) -> Vec<Disc> {
    let lit_cells = |line: &Line| line.cells().take((f32::from(line.length) * lit).ceil() as usize);
    let winning: HashSet<Cell> = position.lines().iter().flat_map(lit_cells).collect();
    let targets = Mark::of_offsets(position, targets);
    // A piece that is alone on the board is plainly the last.
    let last = last_drop(position, last).filter(|_| position.pieces(position.mover()).len() > 0);
    let disc = |cell| {
        let target = targets.iter().find(|&&(target, _)| target == cell).map(|&(_, mark)| mark);
        let mark = target.or(winning.contains(&cell).then_some(Mark::Winning));
        let sprite = Sprite { mark, ..Sprite::resting(position.get(cell)?, cell) };
        Some(Disc {
            sprite,
            is_last: last == Some(cell),
            rank: position.rank(cell).filter(|_| board.shows_ranks),
        })
    };
    cells_in_view(&board.geometry).filter_map(disc).collect()
}

fn cells_in_view(geometry: &Geometry) -> impl Iterator<Item = Cell> {
    geometry.columns.clone().flat_map(|column| geometry.rows.clone().map(move |row| Cell::new(column, row)))
}

/// The column and row of each hole that no piece is over. A screen cell has no third colour for part of one.
fn holes(geometry: &Geometry, turning: Option<(f32, f32)>, discs: &[Disc]) -> Vec<(u16, f32)> {
    let (cosine, axle) = turning.unwrap_or((1.0, 0.0));
    let covering = discs.iter().map(|disc| disc.sprite).filter(|sprite| sprite.scale == 1.0);
    let rows_under = |sprite: Sprite| {
        let steps = f32::from(geometry.size.rows);
        let row = (sprite.row * steps).round() / steps;
        [row.floor(), row.ceil()].map(|row| (sprite.column, row as i32))
    };
    let covered: HashSet<(u16, i32)> = covering.flat_map(rows_under).collect();
    let holes =
        cells_in_view(geometry).map(|cell| (cell.column, axle + (f32::from(cell.row) - axle) * cosine));
    // Once they are squashed to a row or two, holes are mere noise.
    let are_clear = cosine.abs() > 0.95 || cosine.abs() * f32::from(geometry.size.rows) > 2.5;
    holes.filter(|&(column, row)| are_clear && !covered.contains(&(column, row.round() as i32))).collect()
}

fn paint_slab(brush: &mut Brush<'_>, turning: Option<(f32, f32)>, has_a_foot: bool, surface: &Surface<'_>) {
    let Geometry { lane, slab, base, .. } = *brush.geometry;
    let across = f32::from(slab.left())..f32::from(slab.right());
    let (mut top, mut bottom) = (f32::from(slab.top()), f32::from(slab.bottom()));
    brush.canvas.rectangle(across.clone(), f32::from(lane.top())..top, surface.ground(Role::Lane));
    if let Some((_, axle)) = turning {
        let axle = brush.geometry.middle_of(axle).clamp(top, bottom);
        (top, bottom) = (axle + (top - axle) * brush.squash, axle + (bottom - axle) * brush.squash);
    } else if has_a_foot && !base.is_empty() {
        bottom += 0.5;
    }
    // Turning away from the light makes the turn easier to read.
    let shade = brush.ground.towards(surface.ground(Role::Hole), 1.0 - brush.squash);
    brush.canvas.rectangle(across, top..bottom, shade);
}

/// A board with no colour of its own needs lines to show where it ends.
fn outline_slab(geometry: &Geometry, surface: &mut Surface<'_>) {
    let (&Geometry { slab, base, .. }, style) = (geometry, surface.style(Role::Border));
    for y in slab.top()..slab.bottom() {
        surface.put(slab.left(), y, "│", style);
        surface.put(slab.right() - 1, y, "│", style);
    }
    let bottom = format!("╰{}╯", "─".repeat(usize::from(slab.width.saturating_sub(2))));
    surface.line(base, surface.span(bottom, Role::Border));
}

fn mark_axle(geometry: &Geometry, axle: f32, surface: &mut Surface<'_>) {
    let (slab, y) = (geometry.slab, geometry.middle_of(axle) - 0.01);
    if (f32::from(slab.top())..f32::from(slab.bottom())).contains(&y) {
        surface.put(slab.left(), y as u16, "▸", surface.style(Role::Selected));
        surface.put(slab.right() - 1, y as u16, "◂", surface.style(Role::Selected));
    }
}
