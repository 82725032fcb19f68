//! The computer's search: perft on its own position, and the forced wins against the clock.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use topsy_turvy::internals::{focus_perft, packed_perft};
use topsy_turvy::topsy::Position;

fn analyze(record: &str, milliseconds: u32) -> Result<Value, Box<dyn std::error::Error>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_topsy-turvy"));
    command.args(["analyze", "-", "--json", "--threads", "1", "--time", &milliseconds.to_string()]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("no input")?.write_all(record.as_bytes())?;
    Ok(serde_json::from_slice(&child.wait_with_output()?.stdout)?)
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
