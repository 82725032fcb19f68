//! What would come of a run of offsets.
//!
//! A threat can be met by an offset, which takes the new piece back at the cost of the defender's oldest. The attacker
//! then makes the same threat again. So a fight is often decided by which lines appear as one side's pieces go, oldest
//! first, and the rest fall. That takes a search many moves to see, and takes these bitboards very little.

use super::marks::{Age, Marks};
use crate::bots::topsy::shape::Shape;
use crate::bots::topsy::vectors::{Quad, Vectors};
use crate::bots::topsy::views::{Plane, View, Views};

const OWN: usize = 0;
const OTHER: usize = 1;
const STEPS: usize = 4;

/// A view to start from, and the pieces that go from it, one at a time.
type Course = (View, [(usize, Age); STEPS]);

const fn oldest_first(who: usize) -> [(usize, Age); STEPS] {
    [(who, Age::Oldest), (who, Age::Second), (who, Age::Third), (who, Age::Fourth)]
}

const fn an_offset_each(first: usize, second: usize) -> [(usize, Age); STEPS] {
    [(first, Age::Oldest), (second, Age::Newest), (second, Age::Oldest), (first, Age::Newest)]
}

/// Four are followed at once, as the lanes of a vector.
const COURSES: [[Course; 4]; 2] = [
    [
        (View::Now, oldest_first(OTHER)),
        (View::Now, oldest_first(OWN)),
        (View::Turned, oldest_first(OTHER)),
        (View::Turned, oldest_first(OWN)),
    ],
    [
        (View::Now, [(OWN, Age::Oldest), (OTHER, Age::Oldest), (OWN, Age::Second), (OTHER, Age::Second)]),
        (View::Now, an_offset_each(OWN, OTHER)),
        (View::Turned, an_offset_each(OWN, OTHER)),
        (View::Turned, an_offset_each(OTHER, OWN)),
    ],
];

/// For each course two bytes, with a bit for each step and side: whether it has a line, and whether a drop would make one.
#[inline(always)]
pub(super) fn of<V: Vectors, const ROWS: usize, const WORDS: usize>(
    vectors: V,
    shape: &Shape<ROWS, WORDS>,
    views: &Views<WORDS>,
    marks: &Marks,
) -> [u8; 16] {
    let mut bytes = [0; 16];
    let words = [
        follow::<_, ROWS, WORDS, 0>(vectors, shape, views, marks),
        follow::<_, ROWS, WORDS, 1>(vectors, shape, views, marks),
    ];
    for (course, pair) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
        *pair = (words.as_flattened()[course] as u16).to_le_bytes();
    }
    bytes
}

/// `SET` picks four of the courses. As a constant, it spares every look-up.
#[inline(always)]
fn follow<V: Vectors, const ROWS: usize, const WORDS: usize, const SET: usize>(
    vectors: V,
    shape: &Shape<ROWS, WORDS>,
    views: &Views<WORDS>,
    marks: &Marks,
) -> [u64; 4] {
    let (mut pieces, mut gaps) = ([[[0; 4]; WORDS]; 2], [[[0; 4]; WORDS]; STEPS]);
    for word in 0..WORDS {
        for lane in 0..4 {
            let (view, steps) = COURSES[SET][lane];
            for who in [OWN, OTHER] {
                pieces[who][word][lane] = views[who][word][view as usize];
            }
            for step in 0..STEPS {
                gaps[step][word][lane] = marks.word(steps[step].0, steps[step].1, view, word);
            }
        }
    }
    look(vectors, shape, &pieces, &gaps)
}

#[inline(always)]
fn look<V: Vectors, const ROWS: usize, const WORDS: usize>(
    vectors: V,
    shape: &Shape<ROWS, WORDS>,
    pieces: &Views<WORDS>,
    gaps: &[[[u64; 4]; WORDS]; STEPS],
) -> [u64; 4] {
    vectors.enable(
        #[inline(always)]
        || match shape.run == Shape::<ROWS, WORDS>::USUAL_RUN {
            true => look_with_run(vectors, shape, pieces, gaps, Shape::<ROWS, WORDS>::USUAL_RUN),
            false => look_with_run(vectors, shape, pieces, gaps, shape.run),
        },
    )
}

#[inline(always)]
fn look_with_run<V: Vectors, const ROWS: usize, const WORDS: usize>(
    vectors: V,
    shape: &Shape<ROWS, WORDS>,
    pieces: &Views<WORDS>,
    gaps: &[[[u64; 4]; WORDS]; STEPS],
    run: u32,
) -> [u64; 4] {
    let mut pieces = [Plane::new(vectors, &pieces[OWN]), Plane::new(vectors, &pieces[OTHER])];
    // For each step so far, the cells from its gap up.
    let (mut falls, mut flags) = ([Plane::filled(vectors, 0); STEPS], vectors.splat(0));
    for step in 0..STEPS {
        let mut gap = Plane::new(vectors, &gaps[step]);
        for &earlier in &falls[..step] {
            gap = gap.fallen(earlier);
        }
        falls[step] = gap.upwards(vectors, shape);
        pieces = [pieces[OWN].fallen(falls[step]), pieces[OTHER].fallen(falls[step])];
        let landings = (pieces[OWN] | pieces[OTHER]).landings(vectors, shape);
        for side in pieces {
            let [lines, completions] = side.lines(vectors, shape, run);
            flags = flags << 1 | lines.is_in_use(vectors) | (completions & landings).is_in_use(vectors) << 8;
        }
    }
    flags.words()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::topsy::packed::Packed;
    use crate::bots::topsy::shape::with_layout;
    use crate::bots::topsy::tests::random_game;
    use crate::bots::topsy::vectors::Plain;
    use crate::games::topsy::{Cell, Position, Setup, Side};

    /// Each column from the bottom. A piece is known by the cell that it started on.
    type Stacks = Vec<Vec<(Cell, Side)>>;

    fn has_a_line(stacks: &Stacks, side: Side, setup: &Setup) -> bool {
        let is_own = |column: i32, row: i32| {
            stacks
                .get(column as usize)
                .and_then(|stack| stack.get(row as usize))
                .is_some_and(|&(_, owner)| owner == side)
        };
        let mut cells = (0..setup.width().into())
            .flat_map(|column| (0..setup.height().into()).map(move |row| (column, row)));
        cells.any(|(column, row)| {
            let is_whole = |(right, up)| {
                (0..i32::from(setup.run())).all(|step| is_own(column + step * right, row + step * up))
            };
            [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(is_whole)
        })
    }

    fn wins_by_a_drop(stacks: &Stacks, side: Side, setup: &Setup) -> bool {
        (0..stacks.len()).filter(|&column| stacks[column].len() < setup.height().into()).any(|column| {
            let mut after = stacks.clone();
            after[column].push((Cell::new(0, 0), side));
            has_a_line(&after, side, setup)
        })
    }

    /// Follows a course piece by piece, and checks each step's bits. Counts the lines and the winning drops.
    fn check(position: &Position, (view, steps): Course, [lines, drops]: [u8; 2], seen: &mut [usize; 2]) {
        let (setup, mover) = (position.setup(), position.to_move().unwrap());
        let (sides, piece) = ([mover, !mover], |cell| Some((cell, position.get(cell)?)));
        let mut stacks: Stacks = (0..setup.width())
            .map(|column| (0..).map_while(|row| piece(Cell::new(column, row))).collect())
            .collect();
        if matches!(view, View::Turned) {
            stacks.iter_mut().for_each(|stack| stack.reverse());
        }
        for (step, (who, age)) in steps.into_iter().enumerate() {
            let gone = age.among(position.pieces(sides[who]));
            stacks.iter_mut().for_each(|stack| stack.retain(|&(cell, _)| Some(cell) != gone));
            for (who, side) in sides.into_iter().enumerate() {
                let [line, drop] = [lines, drops].map(|byte| byte << (2 * step + who) >= 128);
                assert_eq!(line, has_a_line(&stacks, side, setup), "{position:?}");
                assert!(line || drop == wins_by_a_drop(&stacks, side, setup), "{position:?}");
                *seen = [seen[0] + usize::from(line), seen[1] + usize::from(drop)];
            }
        }
    }

    #[test]
    fn it_sees_what_taking_the_pieces_away_would_leave() {
        let mut seen = [0; 2];
        for (width, height, run) in [(8, 8, 4), (5, 4, 3), (11, 6, 3), (6, 12, 4), (14, 9, 3)] {
            let setup = Setup::new(width, height, run).unwrap();
            for position in (0..6).flat_map(|seed| random_game(setup, seed)) {
                let bytes = with_layout!(
                    &setup,
                    <ROWS, WORDS> => {
                        let packed = Packed::<ROWS, WORDS>::new(&position);
                        let shape = Shape::<ROWS, WORDS>::new(width.into(), height.into(), run.into());
                        of(Plain, &shape, &packed.views(false), &packed.marks())
                    },
                    unreachable!("{setup:?} fits no layout")
                );
                for (&course, &bytes) in COURSES.as_flattened().iter().zip(bytes.as_chunks().0) {
                    check(&position, course, bytes, &mut seen);
                }
            }
        }
        assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
    }
}
