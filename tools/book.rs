//! Solves the opening book of Connect Four, on every core: `book [MEBIBYTES for each]`.
//!
//! It solves whichever of the deepest positions the book lacks, and fills in the shallower ones by minimax. The book
//! is saved as it goes, so it can be stopped and run again.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};
use std::time::{Duration, Instant};
use std::{fs, thread};

use topsy_turvy::internals::{BOOK_LENGTH, BOOK_MOVES, BOOK_UNKNOWN, ExactSolver, book_index};
use topsy_turvy::topsy::{Move, Position, Setup, Side};

const BOOK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/connect-four-book.bin");
const USUAL_MEBIBYTES: usize = 2048;
/// Neighbours in depth-first order share most of their work, so a thread takes many at a time.
const BATCH: usize = 64;
const SAVE_EVERY: Duration = Duration::from_secs(20);

struct Book(Vec<AtomicU8>);

impl Book {
    fn load(path: &Path) -> Result<Self, Box<dyn Error>> {
        let bytes = if path.exists() { fs::read(path)? } else { vec![BOOK_UNKNOWN; BOOK_LENGTH] };
        if bytes.len() != BOOK_LENGTH {
            return Err(format!("{} should have {BOOK_LENGTH} bytes", path.display()).into());
        }
        Ok(Self(bytes.into_iter().map(AtomicU8::new).collect()))
    }

    /// Replaces the file in one step.
    fn save(&self, path: &Path) -> io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        draft.write_all(&self.0.iter().map(|score| score.load(Relaxed)).collect::<Vec<u8>>())?;
        draft.persist(path)?;
        Ok(())
    }

    fn get(&self, position: &Position) -> Option<i32> {
        let byte = self.0[book_index(position)?].load(Relaxed);
        (byte != BOOK_UNKNOWN).then_some((byte as i8).into())
    }

    fn set(&self, position: &Position, score: Option<i32>) {
        if let Some((index, score)) = book_index(position).zip(score) {
            self.0[index].store(score as u8, Relaxed);
        }
    }

    /// Lists the deepest positions that have no score, in depth-first order.
    fn find_unsolved(&self, position: &Position, seen: &mut HashSet<usize>, found: &mut Vec<Position>) {
        match book_index(position).filter(|&index| seen.insert(index)) {
            None => {}
            Some(_) if pieces(position) < BOOK_MOVES => {
                replies(position).for_each(|next| self.find_unsolved(&next, seen, found))
            }
            Some(_) => found.extend(self.get(position).is_none().then(|| position.clone())),
        }
    }

    fn minimax(&self, position: &Position) -> Option<i32> {
        if self.get(position).is_none() && pieces(position) < BOOK_MOVES {
            let win = (43 - pieces(position) as i32) / 2;
            let score = |next: Position| next.outcome().map(|_| win).or_else(|| Some(-self.minimax(&next)?));
            let scores: Option<Vec<i32>> = replies(position).map(score).collect();
            self.set(position, scores.and_then(|scores| scores.into_iter().max()));
        }
        self.get(position)
    }
}

fn pieces(position: &Position) -> usize {
    position.pieces(Side::Black).len() + position.pieces(Side::White).len()
}

fn replies(position: &Position) -> impl Iterator<Item = Position> {
    [3, 2, 4, 1, 5, 0, 6].into_iter().filter_map(|column| {
        let mut next = position.clone();
        next.play(Move::Drop(column)).ok().map(|()| next)
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mebibytes = std::env::args().nth(1).map_or(Ok(USUAL_MEBIBYTES), |text| text.parse())?;
    let (setup, path) = (Setup::new(7, 6, 4)?.with_classic(true), Path::new(BOOK));
    let (book, empty, mut unsolved) = (Book::load(path)?, Position::new(setup), Vec::new());
    book.find_unsolved(&empty, &mut HashSet::new(), &mut unsolved);
    let (next, start) = (AtomicUsize::new(0), Instant::now());
    let work = || -> io::Result<()> {
        let mut solver = ExactSolver::new(&setup, mebibytes)?;
        while let Some(batch) = unsolved.chunks(BATCH).nth(next.fetch_add(1, Relaxed)) {
            batch.iter().for_each(|position| book.set(position, solver.score(position)));
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..thread::available_parallelism()?.get()).map(|_| scope.spawn(work)).collect();
        while !workers.iter().all(|worker| worker.is_finished()) {
            thread::sleep(SAVE_EVERY);
            book.save(path)?;
            let left = unsolved.iter().filter(|position| book.get(position).is_none()).count();
            println!("{:6.0?} {left} positions to go", start.elapsed());
        }
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().map_err(|_| io::Error::other("a thread failed"))?)
    })?;
    println!("the empty board scores {:?}", book.minimax(&empty));
    Ok(book.save(path)?)
}
