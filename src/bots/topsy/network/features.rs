//! What the network is told, always from the mover's side, and with nothing that grows with the board.
//!
//! A feature is one byte of a family. Most describe the free cells of a column, counted up from where the next
//! piece would land, by the open lines that pass through them.

use crate::bots::topsy::shape::Shape;
use crate::bots::topsy::vectors::{Quad, Vectors};
use crate::bots::topsy::views::{Lines, Plane, Views};
use crate::games::topsy::Setup;

/// An index into the network's rows.
pub(in super::super) type Feature = u16;
pub(in super::super) type ColumnFeatures = [Feature; 25];
pub(in super::super) type BoardFeatures = [Feature; 4];

/// Each is numbered by its first block of 256 features. It has one for each view that it is read in, unless it says more.
#[derive(Clone, Copy)]
enum Family {
    /// Cells that would complete a line.
    Threats = 0,
    /// Cells where a piece would make a threat. The first two views have a block for each of four heights.
    Openings = 4,
    /// Cells where it would make two.
    Forks = 14,
    /// Cells where a piece would make an opening. With a short run that takes little, so only crossings count.
    Crossings = 18,
    Prospects = 22,
    /// Lines that the column would complete by rising or falling, and the rows of its threats.
    Shifts = 26,
    /// The same for lines that lack two pieces.
    Nudges = 28,
    /// The other side's pieces that alone stand in a line's way.
    Defenders = 30,
    /// A block for each of four distances from the edge.
    Stack = 32,
    /// A block for each of eight heights.
    Ages = 36,
    Surroundings = 44,
    Rules,
    Lines,
    Material,
    Room,
}

pub(in super::super) const COUNT: usize = (Family::Room as usize + 1) * 256;
/// The features from here on describe the whole board.
pub(in super::super) const FIRST_OF_THE_BOARD: usize = Family::Rules as usize * 256;
const LONGEST_SHORT_RUN: u32 = 4;
/// Threats, openings, forks, prospects, shifts, nudges and defenders.
const PLANES: usize = 7;

#[inline(always)]
const fn feature(family: Family, view: usize, byte: u8) -> Feature {
    (family as Feature + view as Feature) * 256 + byte as Feature
}

/// `pieces` counts the mover's and the other side's.
#[inline(always)]
pub(in super::super) fn of_board(setup: &Setup, lines: [Lines; 2], pieces: [usize; 2]) -> BoardFeatures {
    const WIDTH_CLASSES: [u8; 14] = [0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 4, 5, 5, 6];
    let run = setup.run().clamp(3, 6) as u8 - 3;
    let rules =
        (WIDTH_CLASSES[usize::from(setup.width().min(13))] * 4 + run) * 2 + u8::from(setup.is_classic());
    let (total, lead) = (pieces[0] + pieces[1], (pieces[0] + 5).saturating_sub(pieces[1]).min(10));
    let free = setup.cells() - total;
    [
        feature(Family::Rules, 0, rules),
        feature(Family::Lines, 0, lines[0].0 | lines[1].0 << 4),
        feature(Family::Material, 0, (lead * 16 + (total / 3).min(15)) as u8),
        feature(Family::Room, 0, (free.min(30 + free % 2) * 2) as u8 + u8::from(setup.is_classic())),
    ]
}

/// What is known of a column without looking for lines.
#[derive(Clone, Copy)]
pub(in super::super) struct Stack {
    pub(in super::super) column: usize,
    pub(in super::super) height: usize,
    /// How high those to its left and right are. A wall counts as very high.
    pub(in super::super) neighbours: [usize; 2],
    /// Which of its lowest three pieces and, above those, its top four are the mover's.
    pub(in super::super) own: u8,
    /// A bit for each of [`MARKED_AGES`] that it holds, the mover's and then the other side's.
    pub(in super::super) ages: u8,
}

/// Each side's three oldest pieces, and its newest.
pub(in super::super) const MARKED_AGES: usize = 4;
pub(in super::super) const WALL: usize = usize::MAX / 2;

/// The rank of one of [`MARKED_AGES`] among so many pieces, which may be past the last.
#[inline(always)]
pub(in super::super) const fn marked_rank(mark: usize, pieces: usize) -> usize {
    if mark + 1 < MARKED_AGES { mark } else { pieces.wrapping_sub(1) }
}

impl Stack {
    /// The row of the first piece after the lowest three that [`Self::own`] describes.
    #[inline(always)]
    pub(in super::super) fn upper_row(height: usize) -> usize {
        height.max(7) - 4
    }

    #[inline(always)]
    fn steps_from_the_edge(&self, setup: &Setup) -> usize {
        self.column.min(usize::from(setup.width()) - 1 - self.column).min(3)
    }

    #[inline(always)]
    fn surroundings(&self, setup: &Setup) -> u8 {
        let left = (self.neighbours[0] + 2).saturating_sub(self.height).min(4);
        let right = (self.neighbours[1] + 2).saturating_sub(self.height).min(4);
        // Sorted, so that a mirror image is told the same.
        let pair = left.max(right) * (left.max(right) + 1) / 2 + left.min(right);
        (pair * 16 + self.steps_from_the_edge(setup) * 4 + (usize::from(setup.height()) - self.height).min(3))
            as u8
    }
}

/// The bytes of the families that come from lines: by family, word and view, each in its column's place.
pub(in super::super) struct Survey<const ROWS: usize, const WORDS: usize> {
    bytes: [[[[u8; 8]; 4]; WORDS]; PLANES],
    pub(in super::super) lines: [Lines; 2],
    is_run_short: bool,
}

impl<const ROWS: usize, const WORDS: usize> Survey<ROWS, WORDS> {
    const BOTTOM_ROW: u64 = Shape::<ROWS, WORDS>::BOTTOM_ROW;
    const TOP_ROW: u64 = Self::BOTTOM_ROW << (ROWS - 1);

    #[inline(always)]
    pub(in super::super) fn of<V: Vectors>(
        vectors: V,
        shape: &Shape<ROWS, WORDS>,
        views: &Views<WORDS>,
    ) -> Self {
        vectors.enable(
            #[inline(always)]
            || Self::new(vectors, shape, views),
        )
    }

    #[inline(always)]
    fn new<V: Vectors>(vectors: V, shape: &Shape<ROWS, WORDS>, views: &Views<WORDS>) -> Self {
        let pieces = [Plane::new(vectors, &views[0]), Plane::new(vectors, &views[1])];
        let (occupied, mut lines) = (pieces[0] | pieces[1], [Lines::default(); 2]);
        let mut nibbles = [[Plane::<_, WORDS>::filled(vectors, 0); PLANES]; 2];
        for who in 0..2 {
            let (own, other) = (pieces[who], pieces[1 - who]);
            let (whole, cells) = if shape.run == Shape::<ROWS, WORDS>::USUAL_RUN {
                Self::cells_of_lines(vectors, shape, own, other, Shape::<ROWS, WORDS>::USUAL_RUN)
            } else {
                Self::cells_of_lines(vectors, shape, own, other, shape.run)
            };
            lines[who] = Lines(whole.views_in_use());
            for word in 0..WORDS {
                let stages = Self::stages(vectors, occupied.0[word]);
                for (family, cells) in cells[..4].iter().enumerate() {
                    let free = cells.0[word] ^ cells.0[word] & occupied.0[word];
                    nibbles[who][family].0[word] = Self::nibble(vectors, free, &stages);
                }
                nibbles[who][4].0[word] =
                    Self::shifts(vectors, cells[0].0[word], own.0[word], occupied.0[word]);
                nibbles[who][5].0[word] =
                    Self::shifts(vectors, cells[4].0[word], own.0[word], occupied.0[word]);
                nibbles[who][6].0[word] = Self::near_and_far(vectors, cells[0].0[word] & occupied.0[word]);
            }
        }
        let mut bytes = [[[[0; 8]; 4]; WORDS]; PLANES];
        for (family, words) in bytes.iter_mut().enumerate() {
            for (word, lanes) in words.iter_mut().enumerate() {
                let [a, b, c, d] = (nibbles[0][family].0[word] | nibbles[1][family].0[word] << 4).words();
                *lanes = [a.to_le_bytes(), b.to_le_bytes(), c.to_le_bytes(), d.to_le_bytes()];
            }
        }
        Self { bytes, lines, is_run_short: shape.run <= LONGEST_SHORT_RUN }
    }

    /// `place` is the column's in this survey, which may cover only part of the board.
    #[inline(always)]
    pub(in super::super) fn column(&self, setup: &Setup, place: usize, stack: &Stack) -> ColumnFeatures {
        let (word, byte) = (place * ROWS / 64 % WORDS, place * ROWS / 8 % 8);
        let prospects = if self.is_run_short { Family::Crossings } else { Family::Prospects };
        let (byte_of, low) =
            (|plane: usize, view: usize| self.bytes[plane][word][view][byte], stack.height.min(3));
        let read = |family: Family, plane: usize, view: usize| feature(family, view, byte_of(plane, view));
        [
            read(Family::Threats, 0, 0),
            read(Family::Threats, 0, 1),
            read(Family::Threats, 0, 2),
            read(Family::Threats, 0, 3),
            feature(Family::Openings, low, byte_of(1, 0)),
            feature(Family::Openings, 4 + low, byte_of(1, 1)),
            feature(Family::Openings, 8, byte_of(1, 2)),
            feature(Family::Openings, 9, byte_of(1, 3)),
            read(Family::Forks, 2, 0),
            read(Family::Forks, 2, 1),
            read(Family::Forks, 2, 2),
            read(Family::Forks, 2, 3),
            read(prospects, 3, 0),
            read(prospects, 3, 1),
            read(prospects, 3, 2),
            read(prospects, 3, 3),
            read(Family::Shifts, 4, 0),
            read(Family::Shifts, 4, 1),
            read(Family::Nudges, 5, 0),
            read(Family::Nudges, 5, 1),
            read(Family::Defenders, 6, 0),
            read(Family::Defenders, 6, 1),
            feature(Family::Stack, stack.steps_from_the_edge(setup), stack.own | 1 << stack.height.min(7)),
            feature(Family::Ages, stack.height.min(7), stack.ages),
            feature(Family::Surroundings, 0, stack.surroundings(setup)),
        ]
    }

    /// The starts of whole lines, and the cells of threats, openings, forks, prospects and lines that lack two, taken or not.
    #[inline(always)]
    fn cells_of_lines<V: Vectors>(
        vectors: V,
        shape: &Shape<ROWS, WORDS>,
        own: Plane<V::Quad, WORDS>,
        other: Plane<V::Quad, WORDS>,
        run: u32,
    ) -> (Plane<V::Quad, WORDS>, [Plane<V::Quad, WORDS>; 5]) {
        let [mut lines, mut threats, mut openings, mut forks, mut prospects, mut crossings, mut pairs] =
            [Plane::filled(vectors, 0); 7];
        let unblocked = Plane::filled(vectors, u64::MAX) ^ other;
        for direction in 0..4 {
            let step = Shape::<ROWS, WORDS>::STEPS[direction];
            let starts = Plane::alike(vectors, &shape.starts[direction]);
            let ([whole, one, two, three], [open]) =
                (own.lacking(starts, step, run), unblocked.lacking(starts, step, run));
            (lines, threats) = (lines | whole, threats | one.spread(step, run));
            pairs = pairs | two.without(one).spread(step, run);
            let mut cells = (two & open).without(one);
            for _ in 0..run {
                (forks, openings) = (forks | openings & cells, openings | cells);
                cells = cells.forward(step);
            }
            let cells = (three & open).without(two).spread(step, run);
            (crossings, prospects) = (crossings | prospects & cells, prospects | cells);
        }
        (
            lines,
            [
                threats.without(own),
                openings,
                forks,
                if run <= LONGEST_SHORT_RUN { crossings } else { prospects },
                pairs.without(own),
            ],
        )
    }

    /// For a barrel shifter that lowers each column by its height: which columns move by 8, 4, 2 and 1.
    #[inline(always)]
    fn stages<V: Vectors>(vectors: V, mut occupied: V::Quad) -> [V::Quad; 4] {
        let mut stages = [vectors.splat(0); 4];
        for (stage, moving) in stages.iter_mut().enumerate().skip(usize::from(ROWS == 8)) {
            let places = 8 >> stage;
            let marks = occupied >> (places - 1) & vectors.splat(Self::BOTTOM_ROW);
            *moving = (marks << ROWS as u32) - marks;
            let lowered =
                occupied >> places & vectors.splat(Self::BOTTOM_ROW * ((1 << (ROWS as u32 - places)) - 1));
            occupied = occupied ^ (occupied ^ lowered) & *moving;
        }
        stages
    }

    /// For each column, its first three free cells, and then whether there is any higher one.
    #[inline(always)]
    fn nibble<V: Vectors>(vectors: V, mut free_cells: V::Quad, stages: &[V::Quad; 4]) -> V::Quad {
        for (stage, &moving) in stages.iter().enumerate().skip(usize::from(ROWS == 8)) {
            let moved = free_cells & moving;
            free_cells = free_cells ^ moved | moved >> (8 >> stage);
        }
        Self::near_and_far(vectors, free_cells)
    }

    /// For each column, its lowest three cells, and then whether there is any higher one.
    #[inline(always)]
    fn near_and_far<V: Vectors>(vectors: V, cells: V::Quad) -> V::Quad {
        let near = cells & vectors.splat(Self::BOTTOM_ROW * 7);
        near | Self::any(vectors, cells ^ near) >> (ROWS as u32 - 4)
    }

    /// For each column, whether there is a line if it falls, if it rises, or with a new piece at the bottom,
    /// and whether it has a threat on an odd row.
    #[inline(always)]
    fn shifts<V: Vectors>(vectors: V, threats: V::Quad, own: V::Quad, occupied: V::Quad) -> V::Quad {
        let (bottom, last) = (vectors.splat(Self::BOTTOM_ROW), ROWS as u32 - 1);
        let falls = threats & own >> 1 & vectors.splat(!Self::TOP_ROW);
        let rises = threats & own << 1 & vectors.splat(!Self::BOTTOM_ROW);
        let odd = (threats ^ threats & occupied) & vectors.splat(u64::MAX / 3);
        threats & bottom
            | Self::any(vectors, falls) >> (last - 1)
            | Self::any(vectors, rises) >> (last - 2)
            | Self::any(vectors, odd) >> (last - 3)
    }

    /// The top bit of each column that has any.
    #[inline(always)]
    fn any<V: Vectors>(vectors: V, cells: V::Quad) -> V::Quad {
        let rest = vectors.splat(!Self::TOP_ROW);
        (((cells & rest) + rest) | cells) & vectors.splat(Self::TOP_ROW)
    }
}
