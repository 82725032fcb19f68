//! Finds the lines that the features speak of, in every column and all four views at once.

use super::features::{ColumnFeatures, Family, Stack, Summary};
use super::marks::Marks;
use super::outlook;
use crate::bots::topsy::shape::{MOST_COLUMNS, Shape};
use crate::bots::topsy::vectors::{Quad, Vectors};
use crate::bots::topsy::views::{Plane, Views};
use crate::games::topsy::Setup;

const LONGEST_SHORT_RUN: u32 = 4;

/// What a survey has a byte of, for each column and view. [`Family`] explains them.
#[derive(Clone, Copy)]
enum Reading {
    Threats,
    Openings,
    Forks,
    Prospects,
    Shifts,
    Nudges,
    Defenders,
    Forcing,
    NearProspects,
    Supports,
}

const READINGS: usize = Reading::Supports as usize + 1;
/// The summary has what any column has of these, in so many views.
const SUMMARISED: [(Reading, usize); 3] =
    [(Reading::Threats, 4), (Reading::Forcing, 2), (Reading::Shifts, 2)];

pub(in super::super) struct Survey<const ROWS: usize, const WORDS: usize> {
    /// By reading, word and view, each in its column's place.
    bytes: [[[[u8; 8]; 4]; WORDS]; READINGS],
    /// For each column, its bytes of [`Family::Ages`] and [`Family::Depths`].
    ages: [[u8; 2]; MOST_COLUMNS],
    pub(in super::super) summary: Summary,
    is_run_short: bool,
}

/// The cells that at least one of some lines passes through, and those that two do.
#[derive(Clone, Copy)]
struct Cover<Q, const WORDS: usize> {
    once: Plane<Q, WORDS>,
    twice: Plane<Q, WORDS>,
}

impl<Q: Quad, const WORDS: usize> Cover<Q, WORDS> {
    #[inline(always)]
    fn add(&mut self, cells: Plane<Q, WORDS>) {
        (self.twice, self.once) = (self.twice | self.once & cells, self.once | cells);
    }

    /// Counts each line by itself, though they all run the same way.
    #[inline(always)]
    fn add_each(&mut self, mut starts: Plane<Q, WORDS>, step: u32, run: u32) {
        for _ in 0..run {
            self.add(starts);
            starts = starts.forward(step);
        }
    }
}

/// One side's lines as their cells, taken or not. An open line has none of the other side's pieces.
struct Cells<Q, const WORDS: usize> {
    /// The starts of whole lines.
    whole: Plane<Q, WORDS>,
    /// Lines that lack one piece, and those that lack two.
    threats: Plane<Q, WORDS>,
    pairs: Plane<Q, WORDS>,
    open_threats: Plane<Q, WORDS>,
    /// Open lines that lack two pieces, and those that lack three.
    openings: Cover<Q, WORDS>,
    prospects: Cover<Q, WORDS>,
    /// Openings whose free cells can be played now.
    forcing: Cover<Q, WORDS>,
    /// Lines whose free cells can be played now, or are just above those.
    near_openings: Plane<Q, WORDS>,
    near_prospects: Cover<Q, WORDS>,
}

impl<const ROWS: usize, const WORDS: usize> Survey<ROWS, WORDS> {
    const BOTTOM_ROW: u64 = Shape::<ROWS, WORDS>::BOTTOM_ROW;
    const TOP_ROW: u64 = Shape::<ROWS, WORDS>::TOP_ROW;

    #[inline(always)]
    pub(in super::super) fn of<V: Vectors>(
        vectors: V,
        shape: &Shape<ROWS, WORDS>,
        views: &Views<WORDS>,
        marks: &Marks,
        is_classic: bool,
    ) -> Self {
        let mut survey = Self {
            bytes: [[[[0; 8]; 4]; WORDS]; READINGS],
            ages: marks.by_column::<ROWS>(),
            summary: Summary::default(),
            is_run_short: shape.run <= LONGEST_SHORT_RUN,
        };
        vectors.enable(
            #[inline(always)]
            || survey.read(vectors, shape, views),
        );
        if let Some(rest) = survey.summary.0.last_chunk_mut().filter(|_| !is_classic) {
            *rest = outlook::of(vectors, shape, views, marks);
        }
        survey
    }

    #[inline(always)]
    fn read<V: Vectors>(&mut self, vectors: V, shape: &Shape<ROWS, WORDS>, views: &Views<WORDS>) {
        let pieces = [Plane::new(vectors, &views[0]), Plane::new(vectors, &views[1])];
        let occupied = pieces[0] | pieces[1];
        let landings = occupied.landings(vectors, shape);
        let mut readings = [Plane::<_, WORDS>::filled(vectors, 0); READINGS];
        for who in 0..2 {
            let (own, other) = (pieces[who], pieces[1 - who]);
            let cells = if shape.run == Shape::<ROWS, WORDS>::USUAL_RUN {
                Self::cells(vectors, shape, [own, other], landings, Shape::<ROWS, WORDS>::USUAL_RUN)
            } else {
                Self::cells(vectors, shape, [own, other], landings, shape.run)
            };
            self.summary.0[0] |= cells.whole.views_in_use() << (4 * who);
            let prospects = if self.is_run_short { cells.prospects.twice } else { cells.prospects.once };
            for word in 0..WORDS {
                let (own, occupied, landings) = (own.0[word], occupied.0[word], landings.0[word]);
                let (threats, stages) = (cells.threats.0[word].without(own), Self::stages(vectors, occupied));
                let above = (landings << 1).without(vectors.splat(Self::BOTTOM_ROW));
                let (near, Cover { once, twice }) = (cells.near_openings.0[word], cells.near_prospects);
                let [forcing, forking] = [cells.forcing.once.0[word], cells.forcing.twice.0[word]];
                let (once, twice) = (once.0[word], twice.0[word]);
                let nibbles = [
                    Self::nibble(vectors, threats.without(occupied), &stages),
                    Self::nibble(vectors, cells.openings.once.0[word].without(occupied), &stages),
                    Self::nibble(vectors, cells.openings.twice.0[word].without(occupied), &stages),
                    Self::nibble(vectors, prospects.0[word].without(occupied), &stages),
                    Self::shifts(vectors, threats, own, occupied),
                    Self::shifts(vectors, cells.pairs.0[word].without(own), own, occupied),
                    Self::near_and_far(vectors, threats & occupied),
                    Self::flags(
                        vectors,
                        [forcing & landings, forking & landings, near & landings, near & above],
                    ),
                    Self::flags(vectors, [once & landings, once & above, twice & landings, twice & above]),
                    Self::near_and_far(
                        vectors,
                        (cells.open_threats.0[word] | cells.openings.once.0[word]) & own,
                    ),
                ];
                for (index, reading) in readings.iter_mut().enumerate() {
                    reading.0[word] = reading.0[word] | nibbles[index] << (4 * who as u32);
                }
            }
        }
        for (index, words) in self.bytes.iter_mut().enumerate() {
            for (word, lanes) in words.iter_mut().enumerate() {
                let [a, b, c, d] = readings[index].0[word].words();
                *lanes = [a.to_le_bytes(), b.to_le_bytes(), c.to_le_bytes(), d.to_le_bytes()];
            }
        }
        let mut next = 1;
        for (reading, views) in SUMMARISED {
            let mut all = readings[reading as usize].folded();
            for bits in [32, 16, 8] {
                all = all | all >> bits;
            }
            for &word in &all.words()[..views] {
                (self.summary.0[next], next) = (word as u8, next + 1);
            }
        }
    }

    /// `place` is the column's in this survey, which may cover only part of the board.
    #[inline(always)]
    pub(in super::super) fn column(&self, setup: &Setup, place: usize, stack: &Stack) -> ColumnFeatures {
        let (word, byte) = (place * ROWS / 64 % WORDS, place * ROWS / 8 % 8);
        let prospects = if self.is_run_short { Family::Crossings } else { Family::Prospects };
        let byte_of = |reading: Reading, view: usize| self.bytes[reading as usize][word][view][byte];
        let read =
            |family: Family, reading: Reading, view: usize| family.feature(view, byte_of(reading, view));
        let (low, [ages, depths]) = (stack.height.min(3), self.ages[place % MOST_COLUMNS]);
        [
            read(Family::Threats, Reading::Threats, 0),
            read(Family::Threats, Reading::Threats, 1),
            read(Family::Threats, Reading::Threats, 2),
            read(Family::Threats, Reading::Threats, 3),
            Family::Openings.feature(low, byte_of(Reading::Openings, 0)),
            Family::Openings.feature(4 + low, byte_of(Reading::Openings, 1)),
            Family::Openings.feature(8, byte_of(Reading::Openings, 2)),
            Family::Openings.feature(9, byte_of(Reading::Openings, 3)),
            read(Family::Forks, Reading::Forks, 0),
            read(Family::Forks, Reading::Forks, 1),
            read(Family::Forks, Reading::Forks, 2),
            read(Family::Forks, Reading::Forks, 3),
            read(prospects, Reading::Prospects, 0),
            read(prospects, Reading::Prospects, 1),
            read(prospects, Reading::Prospects, 2),
            read(prospects, Reading::Prospects, 3),
            read(Family::Shifts, Reading::Shifts, 0),
            read(Family::Shifts, Reading::Shifts, 1),
            read(Family::Nudges, Reading::Nudges, 0),
            read(Family::Nudges, Reading::Nudges, 1),
            read(Family::Defenders, Reading::Defenders, 0),
            read(Family::Defenders, Reading::Defenders, 1),
            read(Family::Forcing, Reading::Forcing, 0),
            read(Family::Forcing, Reading::Forcing, 1),
            read(Family::Forcing, Reading::Forcing, 2),
            read(Family::Forcing, Reading::Forcing, 3),
            read(Family::NearProspects, Reading::NearProspects, 0),
            read(Family::NearProspects, Reading::NearProspects, 1),
            read(Family::Supports, Reading::Supports, 0),
            read(Family::Supports, Reading::Supports, 1),
            Family::Stack.feature(stack.steps_from_the_edge(setup), stack.own | 1 << stack.height.min(7)),
            Family::Ages.feature(stack.height.min(7), ages),
            Family::Depths.feature(0, depths),
            Family::Surroundings.feature(0, stack.surroundings(setup)),
        ]
    }

    #[inline(always)]
    fn cells<V: Vectors>(
        vectors: V,
        shape: &Shape<ROWS, WORDS>,
        [own, other]: [Plane<V::Quad, WORDS>; 2],
        landings: Plane<V::Quad, WORDS>,
        run: u32,
    ) -> Cells<V::Quad, WORDS> {
        let none = Plane::filled(vectors, 0);
        let [mut whole, mut threats, mut pairs, mut open_threats, mut near_openings] = [none; 5];
        let [mut openings, mut prospects, mut forcing, mut near_prospects] =
            [Cover { once: none, twice: none }; 4];
        let unblocked = Plane::filled(vectors, u64::MAX) ^ other;
        let within_reach =
            own | landings | landings.forward(1).without(Plane::filled(vectors, Self::BOTTOM_ROW));
        for direction in 0..4 {
            let step = Shape::<ROWS, WORDS>::STEPS[direction];
            let starts = Plane::alike(vectors, &shape.starts[direction]);
            let [all, one, two, three] = own.lacking(starts, step, run);
            let ([open], [near]) =
                (unblocked.lacking(starts, step, run), within_reach.lacking(starts, step, run));
            // Up a column, one piece makes the next cell playable.
            let [playable] =
                if direction == 0 { [near] } else { (own | landings).lacking(starts, step, run) };
            let (two, three) = (two.without(one), three.without(two));
            (whole, threats) = (whole | all, threats | one.spread(step, run));
            pairs = pairs | two.spread(step, run);
            open_threats = open_threats | (one & open).spread(step, run);
            near_openings = near_openings | (two & near).without(playable).spread(step, run);
            openings.add_each(two & open, step, run);
            forcing.add_each(two & playable, step, run);
            prospects.add((three & open).spread(step, run));
            near_prospects.add_each(three & near, step, run);
        }
        Cells {
            whole,
            threats,
            pairs,
            open_threats,
            openings,
            prospects,
            forcing,
            near_openings,
            near_prospects,
        }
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
        let falls = threats & own >> 1 & vectors.splat(!Self::TOP_ROW);
        let rises = threats & own << 1 & vectors.splat(!Self::BOTTOM_ROW);
        let odd = threats.without(occupied) & vectors.splat(u64::MAX / 3);
        Self::flags(vectors, [threats & vectors.splat(Self::BOTTOM_ROW), falls, rises, odd])
    }

    /// For each column, whether it has any of each of these cells.
    #[inline(always)]
    fn flags<V: Vectors>(vectors: V, sets: [V::Quad; 4]) -> V::Quad {
        let mut flags = vectors.splat(0);
        for (bit, cells) in sets.into_iter().enumerate() {
            flags = flags | Self::any(vectors, cells) >> (ROWS - 1 - bit) as u32;
        }
        flags
    }

    /// The top bit of each column that has any.
    #[inline(always)]
    fn any<V: Vectors>(vectors: V, cells: V::Quad) -> V::Quad {
        let rest = vectors.splat(!Self::TOP_ROW);
        (((cells & rest) + rest) | cells) & vectors.splat(Self::TOP_ROW)
    }
}
