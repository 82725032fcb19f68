//! Makes the built-in puzzles, on every core: `puzzles FOLDER GAMES`.
//!
//! It mines so many games between the computer's levels, chooses a balanced set of the puzzles that it has proven, and
//! rates them. Each batch of games is kept in FOLDER, so it can be stopped and run again.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};

use rayon::prelude::*;
use topsy_turvy::internals::{mine_puzzles, rate_puzzle, select_puzzles};

const PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/puzzles.tsv");
const BATCH: u64 = 100;

/// Replaces a file in one step.
fn save(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path)?;
    Ok(())
}

/// The puzzles of each of a batch's games.
fn batch(folder: &Path, number: u64) -> io::Result<Vec<Vec<String>>> {
    let path = folder.join(format!("games-{number}.json"));
    if !path.exists() {
        let games: Vec<Vec<String>> =
            (number * BATCH..(number + 1) * BATCH).into_par_iter().map(mine_puzzles).collect();
        save(&path, &serde_json::to_string(&games)?)?;
        println!("{} games mined", (number + 1) * BATCH);
    }
    Ok(serde_json::from_str(&fs::read_to_string(path)?)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, games] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: puzzles FOLDER GAMES".into());
    };
    fs::create_dir_all(folder)?;
    let batches = (0..games.parse::<u64>()?.div_ceil(BATCH)).map(|number| batch(folder.as_ref(), number));
    let chosen = select_puzzles(&batches.collect::<io::Result<Vec<_>>>()?.concat())?;
    let rated: Option<Vec<String>> = chosen.par_iter().map(|line| Some(rate_puzzle(line)? + "\n")).collect();
    save(PUZZLES.as_ref(), &rated.ok_or("a puzzle could not be rated")?.concat())?;
    println!("{} puzzles written to {PUZZLES}", chosen.len());
    Ok(())
}
