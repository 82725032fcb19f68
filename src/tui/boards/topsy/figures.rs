//! The board as a picture: a back, the discs, and a face with holes in front of them.

use std::f32::consts::PI;

use ratatui::layout::Rect;

use super::animation::Turning;
use super::disc::{self, Disc};
use super::draw::{Tableau, cells_in_view};
use super::geometry::Geometry;
use super::looks::{self, Arrow, Corner, DISC, Glow, HOLE, Hollow, STEPS_TO_DISSOLVE, Sign, Stretch, Tile};
use super::mark::Mark;
use crate::games::topsy::{Cell, Line};
use crate::tui::graphics::{Bounds, CellSize, Layer, Rgba, Sketch};
use crate::tui::theme::Role;

/// The board turns in so many steps, since each needs its discs drawn afresh.
const STEPS_TO_TURN: f32 = 16.0;
/// While it turns, it is so many slices, each as wide as its distance makes it.
const SLICES: u8 = 14;
/// How much nearer its near edge is than its middle, when it is edge on.
const PERSPECTIVE: f32 = 0.1;

/// Where the board's cells are, in pixels.
struct Plan<'a> {
    geometry: &'a Geometry,
    /// The cells that are in view, and the same with the frame round them.
    holes: Bounds,
    whole: Bounds,
    pitch: (i32, i32),
}

impl<'a> Plan<'a> {
    fn new(geometry: &'a Geometry, cell: CellSize) -> Self {
        let Geometry { size, columns, rows, slab, .. } = geometry;
        let (slab, pitch) = (
            Bounds::of(*slab, cell),
            (i32::from(size.columns) * cell.width, (geometry.pitch * cell.height as f32).round() as i32),
        );
        // A column's name is a whole character, which is left of the middle of an even number of them.
        let x = i32::from(geometry.left_of(columns.start)) * cell.width
            - i32::from(size.columns % 2 == 0) * cell.width / 2;
        let (width, height) = (columns.len() as i32 * pitch.0, rows.len() as i32 * pitch.1);
        let holes = Bounds { x, y: slab.y + (slab.height - height) / 2, width, height };
        let (side, rim) = ((x - slab.x).min(pitch.0 / 5).max(1), (holes.y - slab.y).min(pitch.1 / 4));
        let whole = Bounds::between((x - side, holes.y - rim), (holes.right() + side, holes.bottom() + rim));
        Self { geometry, holes, whole, pitch }
    }

    /// The middle of a cell. Its row may be out of view, or between two.
    fn middle(&self, column: u16, row: f32) -> (f32, f32) {
        let Geometry { columns, rows, .. } = self.geometry;
        let (right, up) =
            (f32::from(column) - f32::from(columns.start) + 0.5, row - f32::from(rows.start) + 0.5);
        (
            self.holes.x as f32 + right * self.pitch.0 as f32,
            self.holes.bottom() as f32 - up * self.pitch.1 as f32,
        )
    }

    fn cell(&self, cell: Cell) -> Bounds {
        Bounds::around(self.middle(cell.column, cell.row.into()), self.pitch.0, self.pitch.1)
    }

    /// The width of a disc, which is odd or even as a cell's is, so that it can be in its middle.
    fn disc(&self) -> (i32, i32) {
        let width = (DISC * self.pitch.0.min(self.pitch.1) as f32).ceil() as i32;
        (width + (self.pitch.0 - width) % 2, width + (self.pitch.1 - width) % 2)
    }

    fn around(&self, column: u16, row: f32) -> Bounds {
        Bounds::around(self.middle(column, row), self.disc().0, self.disc().1)
    }
}

pub(super) fn sketch(tableau: &Tableau<'_>, sketch: &mut Sketch<'_>) {
    let (plan, face) = (Plan::new(tableau.geometry, sketch.cell), sketch.colours[tableau.colour]);
    let hole = sketch.colours[Role::Hole];
    // A theme's holes may be no darker than its board, where blocks outline them.
    let back =
        if tableau.colour == Role::Board && hole != face { hole.darker(0.12) } else { face.darker(0.25) };
    let step = |turning: Turning| Turning {
        angle: (turning.angle / PI * STEPS_TO_TURN).round() / STEPS_TO_TURN * PI,
        ..turning
    };
    match tableau.turning.map(step).filter(|turning| turning.angle.sin() > 0.01) {
        Some(turning) => turn(tableau, &plan, turning, [face, back], sketch),
        None => stand(tableau, &plan, [face, back], sketch),
    }
    for (arrow, (x, y)) in tableau.geometry.arrows() {
        sketch.put(Arrow(arrow), sketch.bounds(Rect::new(x, y, 1, 1), (0.0, 0.0)), Layer::Mark);
    }
}

fn stand(tableau: &Tableau<'_>, plan: &Plan<'_>, [face, back]: [Rgba; 2], sketch: &mut Sketch<'_>) {
    let Tableau { geometry, discs, notes, ghost, cursor, lines: (lines, lit), .. } = tableau;
    sketch.fill(back, plan.holes, Layer::Back);
    cells_in_view(geometry).for_each(|cell| sketch.put(Tile(face), plan.cell(cell), Layer::Face));
    frame(plan, face, sketch);
    // A piece waits clear of the frame, and so starts its fall from a little higher than the row above.
    let (top_row, lift) = (f32::from(geometry.rows.end) - 1.0, plan.holes.y - plan.whole.y);
    for disc in discs {
        let row = if tableau.turning.is_some() { disc.sprite.row.round() } else { disc.sprite.row };
        let mut bounds = plan.around(disc.sprite.column, row);
        bounds.y -= (lift as f32 * (row - top_row).clamp(0.0, 1.0)) as i32;
        bounds.y = bounds.y.max(sketch.clip.y.min(plan.holes.y));
        sketch.put(look_of(disc, geometry, false), bounds, Layer::Piece);
    }
    // The light shows the way down, so it stops at the pieces.
    if let Some(column) = tableau.selected {
        let pile = discs.iter().filter(|disc| disc.sprite.column == column).map(|disc| disc.sprite.home + 1);
        let rows = pile.filter(|&top| top <= geometry.rows.end).max().unwrap_or(0).max(geometry.rows.start)
            ..geometry.rows.end;
        for row in rows.clone() {
            let glow = Glow { is_top: row + 1 == rows.end, is_bottom: row == rows.start };
            sketch.put(glow, plan.cell(Cell::new(column, row)), Layer::Glow);
        }
    }
    let mut sign = |column, row: u16, colour, text, is_a_ghost| {
        let layer = if is_a_ghost { Layer::Piece } else { Layer::Mark };
        sketch.put(Sign { colour, text, is_a_ghost }, plan.around(column, row.into()), layer);
    };
    ghost.iter().for_each(|&(side, cell)| sign(cell.column, cell.row, disc::role(side), "", true));
    notes.iter().for_each(|&(place, note)| sign(place.column, place.row, note.role(), note.symbol(), false));
    cursor.iter().for_each(|place| {
        sketch.put(looks::Cursor, plan.cell(Cell::new(place.column, place.row)), Layer::Mark)
    });
    lines.iter().for_each(|&line| strike(line, *lit, plan, sketch));
}

fn frame(plan: &Plan<'_>, colour: Rgba, sketch: &mut Sketch<'_>) {
    let Plan { holes, whole, .. } = *plan;
    let (side, rim) = (holes.x - whole.x, holes.y - whole.y);
    for (x, y, way) in [
        (whole.x, whole.y, (-1, -1)),
        (holes.right(), whole.y, (1, -1)),
        (whole.x, holes.bottom(), (-1, 1)),
        (holes.right(), holes.bottom(), (1, 1)),
    ] {
        sketch.put(Corner(colour, way), Bounds { x, y, width: side, height: rim }, Layer::Face);
    }
    for y in [whole.y, holes.bottom()] {
        sketch.fill(colour, Bounds { y, height: rim, ..holes }, Layer::Face);
    }
    sketch.fill(colour, Bounds { x: whole.x, width: side, ..holes }, Layer::Back);
    sketch.fill(colour, Bounds { x: holes.right(), width: side, ..holes }, Layer::Back);
}

fn look_of(Disc { sprite, is_last, rank }: &Disc, geometry: &Geometry, is_plain: bool) -> looks::Disc {
    let (colour, opposite) = (disc::role(sprite.side), disc::role(!sprite.side));
    let ring =
        sprite.mark.and_then(Mark::role).or((sprite.mark == Some(Mark::Winning)).then_some(Role::Highlight));
    let mark = sprite.mark.filter(|&mark| mark != Mark::Winning).map(|mark| mark.sign(geometry.size));
    let text = rank
        .map(|rank| (rank + 1).to_string())
        .or(mark.or((*is_last && ring.is_none()).then_some("•")).map(String::from));
    let ink = ring.filter(|_| !sprite.is_flashing && rank.is_none()).unwrap_or(opposite);
    let dissolved = ((1.0 - sprite.scale) * f32::from(STEPS_TO_DISSOLVE)).round() as u8;
    looks::Disc {
        colour,
        ring,
        label: text.map(|text| (text, ink)),
        is_flashing: sprite.is_flashing,
        dissolved,
        is_plain,
    }
}

/// Draws the share `lit` of a winning line through its discs.
fn strike(line: Line, lit: f32, plan: &Plan<'_>, sketch: &mut Sketch<'_>) {
    let (thickness, reach) = ((plan.disc().0 / 6).max(2), lit * f32::from(line.length - 1));
    for ((from, to), done) in line.cells().zip(line.cells().skip(1)).zip(0_u16..) {
        let share = ((reach - f32::from(done)).min(1.0) * 4.0).ceil() / 4.0;
        let [(x, y), end] = [from, to].map(|cell| plan.middle(cell.column, cell.row.into()));
        let (across, down) = ((share * (end.0 - x)) as i32, (share * (end.1 - y)) as i32);
        let middle = (x + across as f32 / 2.0, y + down as f32 / 2.0);
        let bounds = Bounds::around(middle, across.abs() + thickness + 2, down.abs() + thickness + 2);
        if share > 0.0 && !bounds.within(plan.holes).is_empty() {
            sketch.put(Stretch((across, down), thickness), bounds, Layer::Flying);
        }
    }
}

/// The board with its top edge swinging towards the player and down.
fn turn(
    tableau: &Tableau<'_>,
    plan: &Plan<'_>,
    Turning { angle, axle }: Turning,
    colours: [Rgba; 2],
    sketch: &mut Sketch<'_>,
) {
    let (geometry, (sine, cosine)) = (tableau.geometry, angle.sin_cos());
    let (middle, pitch) = (plan.whole.x as f32 + plan.whole.width as f32 / 2.0, plan.pitch.1 as f32);
    let (level, reach) =
        (plan.middle(0, axle).1, (axle + 0.5) * pitch + (plan.holes.y - plan.whole.y) as f32);
    // The near edge keeps its width, so that the board stays within its place.
    let scale = |up: f32| (1.0 - PERSPECTIVE * sine) / (1.0 - PERSPECTIVE * sine * up / reach);
    let seen = |x: f32, up: f32| (middle + (x - middle) * scale(up), level - up * cosine * scale(up));
    // It faces away from the light as it turns.
    let [face, back] =
        colours.map(|colour| colour.darker([0.55, 0.4, 0.25, 0.12, 0.0][(cosine.abs() * 4.6) as usize]));
    let mut band = |colour, up: f32, [one, other]: [f32; 2], layer| {
        let [left, right] = [plan.whole.x, plan.whole.right()].map(|x| seen(x as f32, up).0.round() as i32);
        let (top, bottom) = (one.min(other).round() as i32, one.max(other).round() as i32);
        sketch.fill(colour, Bounds::between((left, top), (right, bottom)), layer);
    };
    for slice in (0..SLICES).map(f32::from) {
        let up = |slice: f32| reach * (2.0 * slice / f32::from(SLICES) - 1.0);
        band(face, up(slice + 0.5), [slice, slice + 1.0].map(|edge| seen(middle, up(edge)).1), Layer::Back);
    }
    let (edge, thickness) = (seen(middle, reach).1, 0.4 * pitch * sine);
    let inwards = edge - thickness * (0.5 - 0.5 * cosine);
    band(colours[0].lighter(0.35), reach, [inwards, inwards + thickness], Layer::Mark);

    let (width, height) = (
        plan.disc().0 as f32 * scale(0.0) * HOLE / DISC,
        plan.disc().1 as f32 * scale(0.0) * HOLE / DISC * cosine.abs(),
    );
    let place = |column, row: u16| {
        Bounds::around(
            seen(plan.middle(column, 0.0).0, (f32::from(row) - axle) * pitch),
            width as i32,
            height as i32,
        )
    };
    if height < 2.0 {
        return;
    }
    let taken = std::collections::HashSet::<_>::from_iter(
        tableau.discs.iter().map(|disc| (disc.sprite.column, disc.sprite.home)),
    );
    for Cell { column, row } in
        cells_in_view(geometry).filter(|cell| !taken.contains(&(cell.column, cell.row)))
    {
        sketch.put(Hollow(back), place(column, row), Layer::Piece);
    }
    for disc in &tableau.discs {
        sketch.put(look_of(disc, geometry, true), place(disc.sprite.column, disc.sprite.home), Layer::Piece);
    }
}
