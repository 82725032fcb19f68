//! The computers' speed: perft, pattern counts, time to depth, and the forced wins against the clock.

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use topsy_turvy::internals::{focus_perft, packed_perft, search};
use topsy_turvy::reef;
use topsy_turvy::topsy::{Move, Position, Setup};

fn run(args: &[&str], input: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_topsy-turvy"));
    let mut child = command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("no input")?.write_all(input.as_bytes())?;
    Ok(child.wait_with_output()?.stdout)
}

fn analyze(record: &str, milliseconds: u32) -> Result<Value, Box<dyn std::error::Error>> {
    let time = milliseconds.to_string();
    Ok(serde_json::from_slice(&run(&["analyze", "-", "--json", "--threads", "1", "--time", &time], record)?)?)
}

/// Every card's pattern on every board of some random games.
fn count_reef_patterns() -> Result<(), Box<dyn std::error::Error>> {
    let (mut boards, mut dice) = (Vec::new(), fastrand::Rng::with_seed(1));
    for seed in 0..200 {
        let mut position = reef::Position::new(reef::Setup::shuffled(2, seed)?);
        while let Some(mv) = dice.choice(position.legal_moves().collect::<Vec<_>>()) {
            position.play(mv)?;
            boards.push(position.view(None).board(reef::Seat::P1));
        }
    }
    let patterns: Vec<_> = (1..=60).filter_map(reef::Card::new).map(reef::Card::pattern).collect();
    let start = Instant::now();
    let matches: u32 = (0..50)
        .flat_map(|_| &boards)
        .flat_map(|board| patterns.iter().map(|pattern| pattern.count(black_box(board))))
        .sum();
    let rate = (50 * boards.len() * patterns.len()) as f64 / start.elapsed().as_secs_f64() / 1e6;
    println!("Reef: {rate:.0} million pattern counts a second, finding {matches} matches");
    Ok(())
}

/// The same searches with plain instructions and with vectors, by turns.
fn compare_instructions(setup: Setup, nodes: u64) -> Result<(), Box<dyn std::error::Error>> {
    let (mut dice, mut seconds, mut searched) = (fastrand::Rng::with_seed(1), [0.0; 2], [0; 2]);
    for _ in 0..10 {
        let mut position = Position::new(setup);
        for _ in 0..3 {
            position.play(Move::Drop(dice.u16(..setup.width())))?;
        }
        for (index, uses_vectors) in [false, true].into_iter().enumerate() {
            let start = Instant::now();
            searched[index] += search(&position, nodes, uses_vectors).ok_or("the game is over")?;
            seconds[index] += start.elapsed().as_secs_f64();
        }
    }
    let [plain, vectors] = [0, 1].map(|index| searched[index] as f64 / seconds[index] / 1e3);
    println!(
        "{}x{}: {plain:.0} thousand nodes a second, and {vectors:.0} with vectors",
        setup.width(),
        setup.height()
    );
    Ok(())
}

fn time_to_depth(threads: usize) -> Result<(), Box<dyn std::error::Error>> {
    let mut script = format!("setoption name Threads value {threads}\n");
    for opening in [1, 3, 4, 6].into_iter().flat_map(|first| {
        (2..=5).flat_map(move |second| [0, 5].map(|third| format!("{first} {second} {third}")))
    }) {
        script += &format!("uginewgame\nposition startpos moves {opening}\ngo depth 15\n");
    }
    let start = Instant::now();
    run(&["engine"], &script)?;
    println!("depth 15 from 32 openings on {threads} threads: {:.1?}", start.elapsed());
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for (depth, expected) in [(7, 7_491_833), (8, 73_990_465), (9, 733_669_609)] {
        let start = Instant::now();
        assert_eq!(packed_perft(&Position::default(), depth), Some(expected));
        println!("perft {depth}: {expected} in {:.2?}", start.elapsed());
    }
    let start = Instant::now();
    let leaves = focus_perft(Default::default(), 5);
    println!(
        "Focus perft 5: {leaves} at {:.0} million a second",
        leaves as f64 / start.elapsed().as_secs_f64() / 1e6
    );

    count_reef_patterns()?;
    for (side, run, nodes) in [(8, 4, 100_000), (10, 5, 50_000), (16, 5, 30_000), (24, 5, 5_000)] {
        compare_instructions(Setup::new(side, side, run)?, nodes)?;
    }
    time_to_depth(1)?;
    time_to_depth(2)?;

    let analysis = analyze("3 4 4 3 2 5", 2000)?;
    println!("every move of an opening for 2 s: depth {}, {} nodes", analysis["depth"], analysis["nodes"]);

    let cases = include_str!("../tests/cases/forced-wins.jsonl")
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<Vec<Value>, _>>()?;
    for milliseconds in [200, 50, 20] {
        let mut exact = 0;
        for case in &cases {
            let found = analyze(case["record"].as_str().ok_or("no record")?, milliseconds)?;
            let is_fastest = case["fastest"].as_array().is_some_and(|moves| moves.contains(&found["best"]));
            exact += usize::from(is_fastest && found["moves"][0]["win_in"] == case["win_in"]);
        }
        println!("forced wins in {milliseconds} ms on one thread: {exact} of {} exact", cases.len());
    }
    Ok(())
}
