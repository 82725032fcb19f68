//! A position seen four ways at once: as it is, and as each special move would leave it.
//!
//! The four are the lanes of a vector, so that finding lines in all costs no more than in one.

use std::ops::{BitAnd, BitOr, BitXor};

use super::shape::Shape;
use super::vectors::{Quad, Vectors};

/// A lane. One that the rules do not allow holds an empty board.
#[derive(Clone, Copy)]
pub(super) enum View {
    Now,
    Turned,
    /// After the mover's offset.
    Offset,
    /// After any drop and then the other side's offset, which takes that piece back with its own oldest.
    Reply,
}

/// The pieces of the side to move and of the other, by word and view.
pub(super) type Views<const WORDS: usize> = [[[u64; 4]; WORDS]; 2];

/// Some cells of each view.
#[derive(Clone, Copy)]
pub(super) struct Plane<Q, const WORDS: usize>(pub(super) [Q; WORDS]);

macro_rules! word_by_word {
    ($($operator:ident::$method:ident),*) => {$(
        impl<Q: Quad, const WORDS: usize> $operator for Plane<Q, WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )*};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<Q: Quad, const WORDS: usize> Plane<Q, WORDS> {
    #[inline(always)]
    pub(super) fn new(vectors: impl Vectors<Quad = Q>, words: &[[u64; 4]; WORDS]) -> Self {
        let mut plane = Self::filled(vectors, 0);
        for (word, &lanes) in words.iter().enumerate() {
            plane.0[word] = vectors.quad(lanes);
        }
        plane
    }

    /// The same cells in every view.
    #[inline(always)]
    pub(super) fn alike(vectors: impl Vectors<Quad = Q>, cells: &[u64; WORDS]) -> Self {
        let mut plane = Self::filled(vectors, 0);
        for (word, &cells) in cells.iter().enumerate() {
            plane.0[word] = vectors.splat(cells);
        }
        plane
    }

    #[inline(always)]
    pub(super) fn filled(vectors: impl Vectors<Quad = Q>, word: u64) -> Self {
        Self([vectors.splat(word); WORDS])
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        self ^ self & other
    }

    /// Moves every cell by 1 to 63 places towards the first.
    #[inline(always)]
    pub(super) fn back(mut self, places: u32) -> Self {
        for word in 1..WORDS {
            self.0[word - 1] = self.0[word - 1] >> places | self.0[word] << (64 - places);
        }
        self.0[WORDS - 1] = self.0[WORDS - 1] >> places;
        self
    }

    #[inline(always)]
    pub(super) fn forward(self, places: u32) -> Self {
        let mut moved = self;
        moved.0[0] = self.0[0] << places;
        for word in 1..WORDS {
            moved.0[word] = self.0[word] << places | self.0[word - 1] >> (64 - places);
        }
        moved
    }

    /// The cells of all the words, laid over one another.
    #[inline(always)]
    pub(super) fn folded(self) -> Q {
        let mut all = self.0[0];
        for word in 1..WORDS {
            all = all | self.0[word];
        }
        all
    }

    /// 1 in each lane that has any cell.
    #[inline(always)]
    pub(super) fn is_in_use(self, vectors: impl Vectors<Quad = Q>) -> Q {
        (self.folded() | (vectors.splat(0) - self.folded())) >> 63
    }

    /// The lowest free cell of each column, where these are the cells that are taken.
    #[inline(always)]
    pub(super) fn landings<const ROWS: usize>(
        self,
        vectors: impl Vectors<Quad = Q>,
        shape: &Shape<ROWS, WORDS>,
    ) -> Self {
        let mut above = Self::filled(vectors, Shape::<ROWS, WORDS>::BOTTOM_ROW);
        for word in 0..WORDS {
            above.0[word] = above.0[word] | self.0[word] << 1;
        }
        above.without(self) & Self::alike(vectors, &shape.board)
    }

    /// From at most one cell in a column to that and all those above it.
    #[inline(always)]
    pub(super) fn upwards<const ROWS: usize>(
        mut self,
        vectors: impl Vectors<Quad = Q>,
        _: &Shape<ROWS, WORDS>,
    ) -> Self {
        let top = vectors.splat(Shape::<ROWS, WORDS>::TOP_ROW);
        for word in 0..WORDS {
            self.0[word] = (top - self.0[word]) ^ top;
        }
        self
    }

    /// These cells once the lowest of `falling` has gone, and the rest of those have fallen by a row.
    #[inline(always)]
    pub(super) fn fallen(mut self, falling: Self) -> Self {
        for word in 0..WORDS {
            let moved = self.0[word] & falling.0[word];
            self.0[word] = self.0[word] ^ moved | moved >> 1 & falling.0[word];
        }
        self
    }

    /// The starts of these pieces' whole lines, and the cells of those that lack at most one.
    #[inline(always)]
    pub(super) fn lines<const ROWS: usize>(
        self,
        vectors: impl Vectors<Quad = Q>,
        shape: &Shape<ROWS, WORDS>,
        run: u32,
    ) -> [Self; 2] {
        let [mut lines, mut near_lines] = [Self::filled(vectors, 0); 2];
        for direction in 0..4 {
            let step = Shape::<ROWS, WORDS>::STEPS[direction];
            let [whole, all_but_one] =
                self.lacking(Self::alike(vectors, &shape.starts[direction]), step, run);
            (lines, near_lines) = (lines | whole, near_lines | all_but_one.spread(step, run));
        }
        [lines, near_lines]
    }

    /// A bit for each view that has any cell.
    #[inline(always)]
    pub(super) fn views_in_use(self) -> u8 {
        let [now, turned, offset, reply] = self.folded().words();
        u8::from(now != 0)
            | u8::from(turned != 0) << 1
            | u8::from(offset != 0) << 2
            | u8::from(reply != 0) << 3
    }

    /// The starts of the lines along `step` that lack at most 0, 1, … of these cells.
    #[inline(always)]
    pub(super) fn lacking<const LEVELS: usize>(self, starts: Self, step: u32, run: u32) -> [Self; LEVELS] {
        let (mut at_most, mut held) = ([starts; LEVELS], self);
        for _ in 0..run {
            for level in 1..LEVELS {
                at_most[LEVELS - level] = at_most[LEVELS - level] & held | at_most[LEVELS - level - 1];
            }
            at_most[0] = at_most[0] & held;
            held = held.back(step);
        }
        at_most
    }

    /// From the starts of lines to all their cells.
    #[inline(always)]
    pub(super) fn spread(mut self, step: u32, run: u32) -> Self {
        let mut covered = 1;
        while covered < run {
            let more = covered.min(run - covered).min(3);
            self = self | self.forward(more * step);
            covered += more;
        }
        self
    }
}

/// What the search needs to know of one side at every node.
#[derive(Clone, Copy)]
pub(super) struct Threats<const WORDS: usize> {
    /// The cells that would complete a line now.
    pub(super) completions: [u64; WORDS],
    pub(super) lines: Lines,
}

/// The views in which a side has a line.
#[derive(Clone, Copy)]
pub(super) struct Lines(u8);

impl Lines {
    pub(super) const fn has(self, view: View) -> bool {
        self.0 >> view as u8 & 1 == 1
    }

    /// Where both sides have one it is a draw.
    pub(super) const fn wins(self, other: Self, view: View) -> bool {
        Self(self.0 & !other.0).has(view)
    }
}

impl<const WORDS: usize> Threats<WORDS> {
    #[inline(always)]
    pub(super) fn of<V: Vectors, const ROWS: usize>(
        vectors: V,
        shape: &Shape<ROWS, WORDS>,
        pieces: &[[u64; 4]; WORDS],
    ) -> Self {
        vectors.enable(
            #[inline(always)]
            || match shape.run == Shape::<ROWS, WORDS>::USUAL_RUN {
                true => Self::with_run(vectors, shape, pieces, Shape::<ROWS, WORDS>::USUAL_RUN),
                false => Self::with_run(vectors, shape, pieces, shape.run),
            },
        )
    }

    #[inline(always)]
    fn with_run<V: Vectors, const ROWS: usize>(
        vectors: V,
        shape: &Shape<ROWS, WORDS>,
        pieces: &[[u64; 4]; WORDS],
        run: u32,
    ) -> Self {
        let [lines, near_lines] = Plane::new(vectors, pieces).lines(vectors, shape, run);
        let mut completions = [0; WORDS];
        for (word, cells) in completions.iter_mut().enumerate() {
            *cells = near_lines.0[word].words()[View::Now as usize];
        }
        Self { completions, lines: Lines(lines.views_in_use()) }
    }
}
