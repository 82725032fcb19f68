//! Solves every classic 7×6 position after a number of moves, for the opening book.
//!
//! `book MOVES [MEBIBYTES]` fills in `tools/book-scores/MOVES.bin`, and goes on from whatever is there.
//! The file has a signed byte for each unfinished position, mirror images merged, in the order in which a
//! depth-first walk meets them. That order also keeps each thread's transposition table warm.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI8, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, thread};

use topsy_turvy::internals::ExactSolver;
use topsy_turvy::topsy::{Cell, Move, Position, Setup, Side};

const UNSOLVED: i8 = i8::MIN;
/// A thread takes this many neighbours at a time.
const BATCH: usize = 2048;
const SAVE_EVERY: Duration = Duration::from_secs(20);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let moves: usize = arguments.next().ok_or("usage: book MOVES [MEBIBYTES]")?.parse()?;
    let mebibytes: usize = arguments.next().map_or(Ok(2048), |text| text.parse())?;
    let path: PathBuf =
        [env!("CARGO_MANIFEST_DIR"), "tools", "book-scores", &format!("{moves}.bin")].iter().collect();

    let setup = Setup::new(7, 6, 4)?.with_classic(true);
    let mut positions = Vec::new();
    walk(&Position::new(setup), moves, &mut HashSet::new(), &mut positions);
    let scores = load(&path, positions.len())?;
    let (next, start) = (AtomicUsize::new(0), Instant::now());
    let work = || -> io::Result<()> {
        let mut solver = ExactSolver::new(&setup, mebibytes)?;
        let batches = std::iter::repeat_with(|| next.fetch_add(BATCH, Relaxed));
        for first in batches.take_while(|&first| first < positions.len()) {
            for (position, score) in positions[first..].iter().zip(&scores[first..]).take(BATCH) {
                if score.load(Relaxed) == UNSOLVED {
                    score.store(solver.score(position).map_or(UNSOLVED, |exact| exact as i8), Relaxed);
                }
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..thread::available_parallelism()?.get()).map(|_| scope.spawn(work)).collect();
        loop {
            let is_done = workers.iter().all(|worker| worker.is_finished());
            let solved = save(&path, &scores)?;
            println!("{:6.0?} {solved} of {}", start.elapsed(), scores.len());
            if is_done {
                return workers
                    .into_iter()
                    .try_for_each(|worker| Ok(worker.join().map_err(|_| "panic")??));
            }
            thread::sleep(SAVE_EVERY);
        }
    })
}

fn walk(position: &Position, moves: usize, seen: &mut HashSet<u128>, found: &mut Vec<Position>) {
    if position.outcome().is_some() || !seen.insert(key(position)) {
        return;
    }
    if moves == 0 {
        return found.push(position.clone());
    }
    for column in [3, 2, 4, 1, 5, 0, 6] {
        let mut next = position.clone();
        if next.play(Move::Drop(column)).is_ok() {
            walk(&next, moves - 1, seen, found);
        }
    }
}

/// The same for a position and its mirror image, and different for any other.
fn key(position: &Position) -> u128 {
    let as_seen = |column: fn(Cell) -> u16| -> u128 {
        let bits =
            |side| position.pieces(side).map(|cell| 1 << (column(cell) * 6 + cell.row())).sum::<u128>();
        bits(Side::Black) << 64 | bits(Side::White)
    };
    as_seen(Cell::column).min(as_seen(|cell| 6 - cell.column()))
}

fn load(path: &Path, positions: usize) -> Result<Vec<AtomicI8>, Box<dyn Error>> {
    let bytes = if path.exists() { fs::read(path)? } else { vec![UNSOLVED as u8; positions] };
    if bytes.len() != positions {
        return Err(
            format!("{} should have {positions} scores, and has {}", path.display(), bytes.len()).into()
        );
    }
    Ok(bytes.into_iter().map(|byte| AtomicI8::new(byte as i8)).collect())
}

/// Replaces the file in one step, and says how many positions are solved.
fn save(path: &Path, scores: &[AtomicI8]) -> io::Result<usize> {
    let bytes: Vec<u8> = scores.iter().map(|score| score.load(Relaxed) as u8).collect();
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&bytes)?;
    draft.persist(path)?;
    Ok(bytes.iter().filter(|&&byte| byte as i8 != UNSOLVED).count())
}
