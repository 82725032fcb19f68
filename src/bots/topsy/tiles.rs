//! The network's features for a board of any size, read in tiles of 16×16 where there are pieces.

use std::ops::Range;

use super::network::features::{BoardFeatures, ColumnFeatures, Stack, Summary, WALL};
use super::network::marks::Marks;
use super::network::survey::Survey;
use super::shape::Shape;
use super::vectors::Vectors;
use super::views::Views;
use crate::games::topsy::{Cell, Position, Side};

const SIDE: usize = 16;
const WORDS: usize = 4;
/// Tiles overlap by up to this many columns on each side, so that lines across their edges are seen.
const WIDEST_MARGIN: usize = 4;
/// A longer run is estimated by its stretches of this length.
const LONGEST_RUN: usize = 8;
/// A column further than this from any piece needs no tile.
const REACH: usize = 2;

/// Fills `columns` with the features of some columns, in order, among them all those near pieces.
#[inline(always)]
pub(super) fn read(
    vectors: impl Vectors,
    position: &Position,
    mover: Side,
    columns: &mut Vec<(u16, ColumnFeatures)>,
) -> BoardFeatures {
    let (setup, reader) = (position.setup(), Reader::new(position, mover));
    let (width, run) = (usize::from(setup.width()), usize::from(setup.run()).min(LONGEST_RUN));
    let (margin, mut summary, mut next) = ((run - 1).min(WIDEST_MARGIN), Summary::default(), 0);
    columns.clear();
    while let Some(first) = reader.first_wanted(next) {
        let left = first.saturating_sub(margin).min(width.saturating_sub(SIDE));
        let (right, floor) = (width.min(left + SIDE), reader.floor(left));
        let shape =
            Shape::<SIDE, WORDS>::new(right - left, (usize::from(setup.height()) - floor).min(SIDE), run);
        let (views, marks) = (reader.views(left..right, floor), reader.marks(left..right, floor));
        let survey = Survey::of(vectors, &shape, &views, &marks, setup.is_classic());
        next = if right == width { width } else { right - margin };
        for column in first..next {
            columns.push((column as u16, survey.column(setup, column - left, &reader.stack(column))));
        }
        summary.add(&survey.summary);
    }
    summary.features(setup, reader.counts())
}

struct Reader<'a> {
    position: &'a Position,
    /// The mover, and the other.
    sides: [Side; 2],
}

impl<'a> Reader<'a> {
    fn new(position: &'a Position, mover: Side) -> Self {
        Self { position, sides: [mover, !mover] }
    }

    fn counts(&self) -> [usize; 2] {
        self.sides.map(|side| self.position.pieces(side).len())
    }

    /// A piece that is above or below the tile counts as at its edge.
    fn marks(&self, columns: Range<usize>, floor: usize) -> Marks {
        let mark = |cell: Cell| {
            let (column, row) = (usize::from(cell.column()), usize::from(cell.row()));
            let in_the_tile = |row: usize| {
                ((column - columns.start) * SIDE + row.saturating_sub(floor).min(SIDE - 1)) as u8
            };
            columns.contains(&column).then(|| [row, self.height(column) - 1 - row].map(in_the_tile))
        };
        Marks::new(|who| self.position.pieces(self.sides[who]), mark)
    }

    fn height(&self, column: usize) -> usize {
        self.position.column_height(column as u16).into()
    }

    /// The first column from `next` on that must be read.
    fn first_wanted(&self, next: usize) -> Option<usize> {
        let width = usize::from(self.position.setup().width());
        match self.position.piece_count() {
            _ if next >= width => None,
            _ if width <= SIDE => Some(next),
            0 => (next == 0).then(|| (width - SIDE) / 2 + WIDEST_MARGIN),
            _ => {
                let used = (next.saturating_sub(REACH)..width).find(|&column| self.height(column) > 0)?;
                Some(used.saturating_sub(REACH).max(next))
            }
        }
    }

    /// The lowest row of a tile, which is raised to keep its middling columns in view.
    fn floor(&self, left: usize) -> usize {
        let (setup, mut heights) = (self.position.setup(), [0; SIDE]);
        let heights = &mut heights[..usize::from(setup.width()).min(SIDE)];
        heights.iter_mut().zip(left..).for_each(|(height, column)| *height = self.height(column));
        let middling = *heights.select_nth_unstable(heights.len() / 2).1;
        middling.saturating_sub(SIDE / 2).min(usize::from(setup.height()).saturating_sub(SIDE))
    }

    /// The mover's and the other side's pieces from a cell up.
    fn word(&self, column: usize, row: usize) -> [u64; 2] {
        let by_side = self.position.word_from(Cell::new(column as u16, row as u16));
        self.sides.map(|side| by_side[side.index()])
    }

    fn views(&self, columns: Range<usize>, floor: usize) -> Views<WORDS> {
        let [mut own, other] = self.sides.map(|side| self.position.pieces(side));
        let mut other = other.peekable();
        let (own_oldest, oldest, newest) = (own.next(), other.peek().copied(), other.next_back());
        let offset = own_oldest.zip(newest).map(|(one, other)| [one.max(other), one.min(other)]);
        let mut views = [[[0; 4]; WORDS]; 2];
        for (place, column) in columns.enumerate().filter(|&(_, column)| self.height(column) > floor) {
            // The rows that a disarray would bring into the tile.
            let rows = (self.height(column) - floor).min(SIDE);
            let (now, coming) =
                (self.word(column, floor), self.word(column, self.height(column) - floor - rows));
            let close = |pieces: u64, gap: Cell| match usize::from(gap.row()).saturating_sub(floor) {
                row @ ..32 if usize::from(gap.column()) == column => {
                    pieces & ((1 << row) - 1) | pieces >> (row + 1) << row
                }
                _ => pieces,
            };
            for (who, words) in views.iter_mut().enumerate() {
                let lanes = [
                    now[who],
                    coming[who].reverse_bits() >> (64 - rows),
                    offset.map_or(0, |gaps| gaps.into_iter().fold(now[who], close)),
                    oldest.map_or(0, |gap| close(now[who], gap)),
                ];
                let allowed = if self.position.setup().is_classic() { 1 } else { lanes.len() };
                for (word, pieces) in words[place * SIDE / 64].iter_mut().zip(lanes).take(allowed) {
                    *word |= (pieces & Shape::<SIDE, WORDS>::COLUMN) << (place * SIDE % 64);
                }
            }
        }
        views
    }

    fn stack(&self, column: usize) -> Stack {
        let (height, width) = (self.height(column), usize::from(self.position.setup().width()));
        Stack {
            column,
            height,
            neighbours: [column.wrapping_sub(1), column + 1]
                .map(|next| if next < width { self.height(next) } else { WALL }),
            own: (self.word(column, 0)[0] & 7 | self.word(column, Stack::upper_row(height))[0] << 3) as u8,
        }
    }
}
