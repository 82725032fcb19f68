//! Making puzzles. Each is a line of the built-in list.

use std::error::Error;

use crate::bots::topsy::puzzles::{Puzzle, making};

/// The unrated puzzles of the game that a seed gives.
pub fn mine_puzzles(seed: u64) -> Vec<String> {
    making::mine(seed).iter().map(Puzzle::to_string).collect()
}

/// A balanced set from the puzzles of each game. It fails if there are too few of some kind.
pub fn select_puzzles(games: &[Vec<String>]) -> Result<Vec<String>, Box<dyn Error>> {
    let read = |lines: &Vec<String>| lines.iter().map(|line| line.parse()).collect();
    let games = games.iter().map(read).collect::<Result<Vec<Vec<Puzzle>>, _>>()?;
    let chosen = making::select(&games)
        .map_err(|(goal, length)| format!("too few puzzles are a {goal} in {length}: mine more games"))?;
    Ok(chosen.iter().map(Puzzle::to_string).collect())
}

/// The same puzzle with its rating.
pub fn rate_puzzle(line: &str) -> Option<String> {
    let puzzle: Puzzle = line.parse().ok()?;
    Some(Puzzle { rating: making::rate(&puzzle), ..puzzle }.to_string())
}
