//! Seeks lines over the whole board, 64 cells at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::Cell;
use super::lines::Direction;
use super::stacks::Stacks;

/// Fewer words are swept in less time than it takes to wake a thread.
const WORDS_FOR_THREADS: usize = 1 << 12;
const COLUMNS_PER_TASK: usize = 64;

/// The board as two strings of bits, column after column. Each column ends in a free cell, which keeps lines
/// from running on into the next, and each string in a zero word, for shifts to read.
struct Planes {
    first_column: usize,
    words_per_column: usize,
    white: Vec<u64>,
    taken: Vec<u64>,
}

/// Every cell from which `run` pieces of one side follow in a row, with their direction.
pub(super) fn runs(board: &Stacks, run: u16) -> Vec<(Cell, Direction)> {
    let (heights, is_used) = (board.heights(), |&height: &u16| height > 0);
    let Some((first, last)) = heights.iter().position(is_used).zip(heights.iter().rposition(is_used)) else {
        return Vec::new();
    };
    let (columns, tallest) = (first..last + 1, heights.iter().copied().max().map_or(0, usize::from));
    if tallest <= 64 && columns.len() * (tallest + 1) <= u128::BITS as usize {
        return runs_in_one_number(board, columns, tallest + 1, run);
    }
    let planes = Planes::of(board, columns, tallest);
    let sweep = |directions: &[Direction]| {
        let (mut buffers, mut found) = (Default::default(), Vec::new());
        for &direction in directions {
            planes.sweep(direction, run.into(), &mut buffers, &mut found);
        }
        found
    };
    if planes.taken.len() < WORDS_FOR_THREADS {
        return sweep(&Direction::ALL);
    }
    let tasks = rayon::current_num_threads().min(Direction::ALL.len());
    Direction::ALL.par_chunks(Direction::ALL.len() / tasks).flat_map_iter(sweep).collect()
}

/// For few pieces, which are swept in less time than it takes to allocate planes. A column takes `stride` bits.
fn runs_in_one_number(
    board: &Stacks,
    columns: Range<usize>,
    stride: usize,
    run: u16,
) -> Vec<(Cell, Direction)> {
    let (mut sides, mut found) = ([0_u128; 2], Vec::new());
    for column in columns.clone().rev() {
        let [white, taken] = board.word_from(Cell::new(column as u16, 0));
        sides = [sides[0] << stride | u128::from(white), sides[1] << stride | u128::from(taken ^ white)];
    }
    for direction in Direction::ALL {
        let (step, mut starts) = (step_of(direction, stride), sides);
        for _ in 1..run {
            if starts == [0; 2] {
                break;
            }
            starts = [sides[0] & starts[0] >> step, sides[1] & starts[1] >> step];
        }
        let mut starts = starts[0] | starts[1];
        while starts != 0 {
            found.push((cell_of(starts.trailing_zeros() as usize, columns.start, stride), direction));
            starts &= starts - 1;
        }
    }
    found
}

/// How many bits further on the next cell of a line is.
const fn step_of(direction: Direction, stride: usize) -> usize {
    let (right, up) = direction.vector();
    (right as usize * stride).wrapping_add_signed(up as isize)
}

const fn cell_of(bit: usize, first_column: usize, stride: usize) -> Cell {
    Cell::new((first_column + bit / stride) as u16, (bit % stride) as u16)
}

impl Planes {
    fn of(board: &Stacks, columns: Range<usize>, tallest: usize) -> Self {
        let (first_column, words_per_column) = (columns.start, tallest / 64 + 1);
        let words = columns.len() * words_per_column + 1;
        let (mut white, mut taken) = (vec![0; words], vec![0; words]);
        let fill = |(task, (white, taken)): (usize, (&mut [u64], &mut [u64]))| {
            let mut cell = Cell::new((first_column + task * COLUMNS_PER_TASK) as u16, 0);
            for (white, taken) in white.iter_mut().zip(taken) {
                [*white, *taken] = board.word_from(cell);
                cell.row += 64;
                if usize::from(cell.row) == 64 * words_per_column {
                    cell = Cell::new(cell.column + 1, 0);
                }
            }
        };
        let task = COLUMNS_PER_TASK * words_per_column;
        if words < WORDS_FOR_THREADS {
            fill((0, (&mut white, &mut taken)));
        } else {
            white.par_chunks_mut(task).zip(taken.par_chunks_mut(task)).enumerate().for_each(fill);
        }
        Self { first_column, words_per_column, white, taken }
    }

    /// Marks where two in a row start, and then doubles the length until it is `run` or nothing is left.
    fn sweep(
        &self,
        direction: Direction,
        run: usize,
        [starts, spare]: &mut [Vec<u64>; 2],
        found: &mut Vec<(Cell, Direction)>,
    ) {
        let stride = 64 * self.words_per_column;
        let step = step_of(direction, stride);
        if run == 1 {
            starts.clone_from(&self.taken);
        } else {
            combine(spare, &self.white, step, |here, next| !(here ^ next));
            combine(starts, &self.taken, step, |here, next| here & next);
            starts.iter_mut().zip(&*spare).for_each(|(taken, is_alike)| *taken &= is_alike);
        }
        let is_empty =
            |words: &[u64]| words.chunks(64).all(|some| some.iter().fold(0, |all, word| all | word) == 0);
        let mut length = 2;
        while length < run && !is_empty(starts) {
            let more = (length - 1).min(run - length);
            combine(spare, starts, more * step, |here, next| here & next);
            std::mem::swap(starts, spare);
            length += more;
        }
        if is_empty(starts) {
            return;
        }
        for (index, &word) in starts.iter().enumerate().filter(|&(_, &word)| word != 0) {
            let bits = (0..64).filter(|bit| word >> bit & 1 == 1).map(|bit| 64 * index + bit);
            found.extend(bits.map(|bit| (cell_of(bit, self.first_column, stride), direction)));
        }
    }
}

/// Joins each bit with the one that is `distance` further on, as far as there is one.
#[inline]
fn combine(result: &mut Vec<u64>, words: &[u64], distance: usize, join: impl Fn(u64, u64) -> u64) {
    let (further, shift) = (words.get(distance / 64..).unwrap_or_default(), distance % 64);
    let pairs = further.iter().zip(further.get(1..).unwrap_or_default());
    result.clear();
    result.reserve(words.len());
    result.extend(
        words
            .iter()
            .zip(pairs)
            .map(|(&here, (low, high))| join(here, low >> shift | high << 1 << (63 - shift))),
    );
    result.push(0);
}
