//! What a board draws on: figures, each of which is a look at a place in the window.

use std::any::TypeId;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use ratatui::layout::Rect;

use super::{CellSize, Colours, Pen, Rgba};

/// No board that can be made out has more, and each costs the terminal something.
const MOST_FIGURES: usize = 6000;
/// A plain area is covered with pieces of one picture of this size, so that each of its colours is sent once.
const PLAIN_SIZE: (i32, i32) = (768, 32);

/// How something looks, at any size. Equal looks must draw the same, since each is drawn only once.
pub(crate) trait Look: Debug + 'static {
    fn draw(&self, pen: &mut Pen<'_>);

    /// Its colour, if it is nothing more.
    fn plain(&self) -> Option<Rgba> {
        None
    }
}

impl Look for Rgba {
    fn draw(&self, pen: &mut Pen<'_>) {
        pen.flood(*self);
    }

    fn plain(&self) -> Option<Rgba> {
        Some(*self)
    }
}

/// From the back. Figures of one layer should not overlap, since terminals order them as they like.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) enum Layer {
    Back,
    Piece,
    Face,
    Glow,
    Mark,
    Flying,
}

/// A rectangle of the window's pixels.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Bounds {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Bounds {
    pub(crate) fn of(area: Rect, cell: CellSize) -> Self {
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(i32::from);
        Self {
            x: x * cell.width,
            y: y * cell.height,
            width: width * cell.width,
            height: height * cell.height,
        }
    }

    pub(crate) const fn between((x, y): (i32, i32), (right, bottom): (i32, i32)) -> Self {
        Self { x, y, width: right - x, height: bottom - y }
    }

    pub(crate) fn around((x, y): (f32, f32), width: i32, height: i32) -> Self {
        let start = |middle: f32, length: i32| (middle - length as f32 / 2.0).round() as i32;
        Self { x: start(x, width), y: start(y, height), width, height }
    }

    pub(crate) const fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub(crate) fn within(self, other: Self) -> Self {
        Self::between(
            (self.x.max(other.x), self.y.max(other.y)),
            (self.right().min(other.right()), self.bottom().min(other.bottom())),
        )
    }

    /// The cells that it touches. It must lie in the window.
    pub(crate) const fn cells(self, cell: CellSize) -> Rect {
        let (x, y) = (self.x / cell.width, self.y / cell.height);
        let (right, bottom) = ((self.right() - 1) / cell.width + 1, (self.bottom() - 1) / cell.height + 1);
        Rect { x: x as u16, y: y as u16, width: (right - x) as u16, height: (bottom - y) as u16 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(super) look: Rc<dyn Look>,
    /// The same for every figure with this look at this size.
    pub(super) id: u64,
    pub(super) bounds: Bounds,
    /// The part of it that is on show.
    pub(crate) shown: Bounds,
    pub(crate) layer: Layer,
}

pub(crate) struct Sketch<'a> {
    pub(crate) cell: CellSize,
    pub(crate) colours: &'a Colours,
    /// Nothing shows outside it.
    pub(crate) clip: Bounds,
    pub(crate) figures: &'a mut Vec<Figure>,
}

impl Sketch<'_> {
    /// The pixels of some cells, moved by a fraction of a cell each way.
    pub(crate) fn bounds(&self, area: Rect, (right, down): (f32, f32)) -> Bounds {
        let (bounds, CellSize { width, height }) = (Bounds::of(area, self.cell), self.cell);
        Bounds {
            x: bounds.x + (right * width as f32) as i32,
            y: bounds.y + (down * height as f32) as i32,
            ..bounds
        }
    }

    pub(crate) fn put(&mut self, look: impl Look + Hash, bounds: Bounds, layer: Layer) {
        self.put_part(look, bounds, bounds, layer);
    }

    /// Covers an area with one colour.
    pub(crate) fn fill(&mut self, colour: Rgba, area: Bounds, layer: Layer) {
        let (area, (width, height)) = (area.within(self.clip), PLAIN_SIZE);
        for y in (area.y..area.bottom()).step_by(height as usize) {
            for x in (area.x..area.right()).step_by(width as usize) {
                self.put_part(colour, Bounds { x, y, width, height }, area, layer);
            }
        }
    }

    fn put_part<L: Look + Hash>(&mut self, look: L, bounds: Bounds, part: Bounds, layer: Layer) {
        let shown = bounds.within(part).within(self.clip);
        if !shown.is_empty() && self.figures.len() < MOST_FIGURES {
            let id = hash((TypeId::of::<L>(), &look, bounds.width, bounds.height));
            self.figures.push(Figure { look: Rc::new(look), id, bounds, shown, layer });
        }
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
