//! Where every piece is at an instant of a move, worked out from the move's effects alone.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use super::mark::Mark;
use crate::games::topsy::{Cell, Effect, Position, Side};
use crate::rules::{message, whose};
use crate::tui::panels::Banner;
use crate::tui::timeline::{Clip, progress};

// Lengths in seconds.
const LONGEST_DROP: f32 = 0.36;
const SWING: f32 = 0.48;
/// The pieces hang upside down for long enough to be seen there.
const HANG: f32 = 0.12;
const FLASH: f32 = 0.38;
const DISSOLVE: f32 = 0.22;
const FALL: f32 = 0.3;
const LIGHT: f32 = 0.45;
/// The share of a fall's time that the bounce takes, and its greatest height in rows.
const BOUNCE: (f32, f32) = (0.28, 0.2);

#[derive(Clone, Copy, Debug)]
pub(super) struct Sprite {
    pub(super) side: Side,
    pub(super) column: u16,
    pub(super) row: f32,
    /// The row that it started the move in.
    pub(super) home: u16,
    /// From 1 down to 0 as it dissolves.
    pub(super) scale: f32,
    pub(super) is_flashing: bool,
    pub(super) mark: Option<Mark>,
}

impl Sprite {
    pub(super) fn resting(side: Side, cell: Cell) -> Self {
        Self {
            side,
            column: cell.column,
            row: cell.row.into(),
            home: cell.row,
            scale: 1.0,
            is_flashing: false,
            mark: None,
        }
    }
}

/// The board's contents at one instant.
pub(super) struct Pose {
    pub(super) sprites: Vec<Sprite>,
    pub(super) turning: Option<Turning>,
}

/// The board on its way over.
#[derive(Clone, Copy)]
pub(super) struct Turning {
    /// From 0 to π.
    pub(super) angle: f32,
    /// The row that it turns about.
    pub(super) axle: f32,
}

/// A move's effects, sorted for looking up.
pub(super) struct Script<'a> {
    clip: &'a Clip<Position>,
    landed: Option<(Side, Cell)>,
    is_reflected: bool,
    removed: Vec<Cell>,
    /// By column.
    falls: Vec<(u16, Range<u16>, u16)>,
}

impl<'a> Script<'a> {
    pub(super) fn of(clip: &'a Clip<Position>) -> Self {
        let mut script =
            Self { clip, landed: None, is_reflected: false, removed: Vec::new(), falls: Vec::new() };
        for effect in &clip.effects {
            match effect {
                &Effect::Landed(side, cell) => script.landed = Some((side, cell)),
                Effect::Reflected => script.is_reflected = true,
                &Effect::Removed(_, cell) => script.removed.push(cell),
                Effect::Fell { column, rows, by } => script.falls.push((*column, rows.clone(), *by)),
                Effect::Lined(_) | Effect::Forfeited => {}
            }
        }
        script
    }

    pub(super) fn seconds(&self) -> f32 {
        self.settled_at() + if self.clip.after.lines().is_empty() { 0.0 } else { LIGHT }
    }

    /// Once the pieces are at rest, the share of the winning lines that is lit.
    pub(super) fn lit(&self, seconds: f32) -> Option<f32> {
        (seconds >= self.settled_at()).then(|| progress(seconds, self.settled_at(), LIGHT * 0.8))
    }

    pub(super) fn caption(&self, seconds: f32) -> Option<Banner> {
        let is_falling = seconds > self.fall_begins() && !self.falls.is_empty();
        let mover = Side::of(self.clip.turn.seat);
        let (headline, detail) = match (self.is_reflected, self.removed.is_empty(), is_falling) {
            (true, _, false) => ("Disarray", "The board turns over…".into()),
            (true, _, true) => ("Disarray", "…and everything falls".into()),
            (_, false, false) => (
                "Offset",
                message![whose(mover.seat()), " oldest and ", whose((!mover).seat()), " newest go"],
            ),
            (_, false, true) => ("Offset", "…and the pieces above fall".into()),
            _ => return None,
        };
        Some(Banner::caption(headline, detail))
    }

    /// The pieces of the columns in view, before they have settled.
    pub(super) fn pose(&self, seconds: f32, columns: Range<u16>, rows: Range<u16>) -> Pose {
        let before = &*self.clip.before;
        let height = before.setup().height();
        // A board far taller than the view turns about the part in use, or its pieces would just vanish.
        let tallest = columns.clone().map(|column| before.column_height(column)).max().unwrap_or(0);
        let unused = if self.is_reflected { height - tallest.max(rows.end) } else { 0 };
        let axle = f32::from(height - unused - 1) / 2.0;
        let swung = progress(seconds, 0.0, SWING);
        // It is heavy, so it starts and stops gently.
        let angle = PI * (0.4 * swung + 0.6 * swung * swung * (3.0 - 2.0 * swung));

        let falls = || self.falls.iter().filter(|(column, ..)| columns.contains(column));
        let longest_fall = falls().map(|&(.., by)| by - unused).max().unwrap_or(0);
        let falling = progress(seconds, self.fall_begins(), FALL);

        let mut sprites = Vec::new();
        for column in columns.clone() {
            let falls: Vec<_> = falls().filter(|fall| fall.0 == column).collect();
            for cell in (0..before.column_height(column)).map(|row| Cell::new(column, row)) {
                let Some(side) = before.get(cell) else { continue };
                let mut sprite = Sprite::resting(side, cell);
                let mut row = cell.row;
                if self.is_reflected {
                    sprite.row = axle + (sprite.row - axle) * angle.cos();
                    row = height - 1 - row;
                }
                if let Some(&&(.., by)) = falls.iter().find(|(_, rows, _)| rows.contains(&row)) {
                    sprite.row -= fallen((by - unused).into(), longest_fall.into(), falling);
                }
                if let Some(index) = self.removed.iter().position(|&removed| removed == cell) {
                    sprite.mark = [Mark::Oldest, Mark::Newest].get(index).copied();
                    sprite.is_flashing = seconds >= FLASH || (TAU * 2.0 * seconds / FLASH).cos() < 0.5;
                    sprite.scale = 1.0 - progress(seconds, FLASH, DISSOLVE);
                }
                sprites.push(sprite);
            }
        }
        if let Some((side, cell)) = self.landed.filter(|(_, cell)| columns.contains(&cell.column)) {
            let (lane, landing) = (f32::from(rows.end.max(cell.row)), f32::from(cell.row));
            let row =
                lane - fallen(lane - landing, lane - landing, progress(seconds, 0.0, self.settled_at()));
            sprites.push(Sprite { row, ..Sprite::resting(side, cell) });
        }
        Pose { sprites, turning: (self.is_reflected && swung < 1.0).then_some(Turning { angle, axle }) }
    }

    fn fall_begins(&self) -> f32 {
        if self.is_reflected { SWING + HANG } else { FLASH + DISSOLVE }
    }

    fn settled_at(&self) -> f32 {
        match self.landed {
            Some((_, cell)) => {
                let height = self.clip.before.setup().height();
                LONGEST_DROP * (f32::from(height - cell.row) / f32::from(height.max(6))).sqrt()
            }
            None if !self.is_reflected && self.removed.is_empty() => 0.0,
            None => self.fall_begins() + if self.falls.is_empty() { 0.0 } else { FALL },
        }
    }
}

/// How far a piece has got, of the rows that it has to fall. All fall alike, so the shorter falls end sooner.
fn fallen(rows: f32, longest: f32, share: f32) -> f32 {
    let lands_at = (1.0 - BOUNCE.0) * (rows / longest.max(1.0)).sqrt();
    let bounce = progress(share, lands_at, BOUNCE.0);
    rows * progress(share, 0.0, lands_at).powi(2) - BOUNCE.1.min(0.08 * rows) * 4.0 * bounce * (1.0 - bounce)
}
