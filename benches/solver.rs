//! Times `solve` on Pascal Pons's test sets, and checks every score. It takes their folder as its argument.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Each set, and how many of its lines are used.
const SETS: [(&str, usize); 6] =
    [("L3_R1", 1000), ("L2_R1", 1000), ("L2_R2", 1000), ("L1_R1", 1000), ("L1_R2", 100), ("L1_R3", 5)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Some(folder) = std::env::args().skip(1).find(|arg| !arg.starts_with("--")) else {
        println!("skipped: give the folder of the test sets, as in cargo bench --bench solver -- FOLDER");
        return Ok(());
    };
    for (name, count) in SETS {
        let text = fs::read_to_string(Path::new(&folder).join(format!("Test_{name}")))?;
        let (lines, start) = (text.lines().take(count).collect::<Vec<_>>(), Instant::now());
        let mut solver = Command::new(env!("CARGO_BIN_EXE_topsy-turvy"));
        solver
            .args(["solve", "--no-book", "--threads", "1", "--count-nodes"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut solver = solver.spawn()?;
        let (mut input, questions) = (solver.stdin.take().ok_or("no input")?, lines.join("\n"));
        std::thread::spawn(move || input.write_all(questions.as_bytes()));
        let output = String::from_utf8(solver.wait_with_output()?.stdout)?;
        let time = start.elapsed();

        let (answers, nodes): (Vec<_>, Vec<_>) =
            output.lines().filter_map(|line| line.rsplit_once(' ')).unzip();
        assert_eq!(answers, lines, "{name}");
        let nodes = nodes.iter().map(|nodes| nodes.parse::<u64>()).sum::<Result<u64, _>>()?;
        println!("{name}: {count} right in {time:.2?}, {nodes} nodes");
    }
    Ok(())
}
