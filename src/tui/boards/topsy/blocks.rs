//! The board in block characters or ASCII: slab, holes and discs.

use std::collections::HashSet;

use super::animation::Sprite;
use super::disc::{self, Brush, Disc};
use super::draw::{Tableau, cells_in_view};
use super::geometry::Geometry;
use crate::games::topsy::Side;
use crate::rules::Place;
use crate::tui::boards::Note;
use crate::tui::paint::{Canvas, Drawing, Surface};
use crate::tui::theme::Role;

pub(super) fn print(tableau: &Tableau<'_>, surface: &mut Surface<'_>) {
    let Tableau { geometry, discs, notes, ghost, cursor, has_a_foot, .. } = tableau;
    let (slab, turning) =
        (surface.ground(tableau.colour), tableau.turning.map(|turning| (turning.angle.cos(), turning.axle)));
    let bounds = tableau.area();
    let canvas = Canvas::new(bounds.union(geometry.base), surface.paper());
    let squash = turning.map_or(1.0, |(cosine, _)| cosine.abs().max(0.12));
    let mut brush = Brush { geometry, canvas, bounds, squash, ground: slab };
    let holes = holes(geometry, turning, discs);
    paint_slab(&mut brush, turning, *has_a_foot, surface);
    let hole = if slab == surface.ground(Role::Board) {
        surface.ground(Role::Hole)
    } else {
        slab.towards(surface.ink(Role::Black), 0.2)
    };
    let has_round_holes = brush.is_smooth(surface) && hole != slab;
    discs.iter().for_each(|disc| brush.paint_backing(&disc.sprite, surface));
    if let Some(place) = *cursor {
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
    let faint = ghost.map_or(hole, |(side, _)| {
        hole.towards(surface.ink(disc::role(side)), if side == Side::Black { 0.5 } else { 0.65 })
    });
    if let Some((_, cell)) = ghost.filter(|_| has_round_holes) {
        brush.canvas.oval(brush.outline(cell.column, cell.row.into()), faint);
    }
    for &(Place { column, row }, note) in notes.iter().filter(|&&(_, note)| is_filled(note)) {
        brush.canvas.oval(brush.outline(column, row.into()), surface.ground(note.role()));
    }
    for disc in discs {
        brush.paint(&disc.sprite, surface);
    }
    brush.canvas.show(surface);

    if !has_round_holes {
        let dot = surface.ink(Role::Ghost);
        for &(column, row) in &holes {
            brush.write_character(column, row, "·", dot, surface);
        }
    }
    if let Some((side, cell)) = *ghost {
        let text = if geometry.size.is_tiny() || has_round_holes { "↓" } else { "(↓)" };
        let ink = surface.ink(disc::role(if has_round_holes && faint != hole { !side } else { side }));
        brush.write_character(cell.column, cell.row.into(), text, ink, surface);
    }
    for disc in discs {
        brush.write(disc, surface);
    }
    for &(Place { column, row }, note) in notes {
        brush.write_character(column, row.into(), note.symbol(), surface.ink(Role::White), surface);
    }
    if slab == surface.paper() {
        outline_slab(geometry, surface);
    }
    if let Some((_, axle)) = turning {
        mark_axle(geometry, axle, surface);
    }

    if let Some(place) = *cursor {
        flank(geometry, place, ["[", "]"], Role::Selected, surface);
    }
    for (arrow, (x, y)) in geometry.arrows() {
        surface.put(x, y, arrow, surface.ink(Role::Highlight).on(slab));
    }
}

/// Characters at a cell's sides, where it has no colour to stand out by.
fn flank(geometry: &Geometry, place: Place, [left, right]: [&str; 2], role: Role, surface: &mut Surface<'_>) {
    let area = geometry.area_of(place);
    if area.width > 1 && surface.cx.theme.is_monochrome() {
        surface.put(area.right() - 1, area.y, right, surface.style(role));
        surface.put(area.x, area.y, if area.width > 2 { left } else { "" }, surface.style(role));
    }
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
