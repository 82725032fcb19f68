//! How soon the menu and the player's record open after ten years of daily play, on a pseudo-terminal.

#![allow(clippy::unwrap_used, reason = "a measurement that fails should stop")]

#[cfg(unix)]
#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../tests/program/pty.rs"]
mod pty;

#[cfg(not(unix))]
fn main() {}

/// Each day has three games, five puzzles with the daily one, and two errors that are never tried again.
#[cfg(unix)]
fn store_ten_years(folder: &std::path::Path, program: &str) {
    use serde_json::{Map, Value, json};

    const MOVES: &str = "3 3 4 ! 2 ^ 0 6 0 6 0 5 0";
    let listed = std::process::Command::new(program).args(["puzzle", "--list", "--json"]).output().unwrap();
    let puzzles: Vec<Value> = serde_json::from_slice(&listed.stdout).unwrap();
    let (mut games, mut attempts, mut dice) = (Vec::new(), Vec::new(), fastrand::Rng::with_seed(1));
    let [mut accuracy, mut daily, mut errors] = std::array::from_fn(|_| Map::new());
    std::fs::create_dir_all(folder.join("games")).unwrap();
    for day in jiff::civil::date(2016, 1, 1).series(jiff::Span::new().days(1)).take(3653) {
        for hour in 18..21 {
            let (id, date, level) =
                (format!("{:012x}", dice.u64(..) >> 16), format!("{day} {hour}:00"), dice.u8(1..=6));
            let record = format!("players: Ada, cpu:{level}\ndate: {date}\nresult: black wins\n\n{MOVES}");
            std::fs::write(folder.join(format!("games/{id}.txt")), record).unwrap();
            games.push(json!({
                "id": id, "date": date, "game": "topsy-turvy", "variant": "Topsy-Turvy 8x8", "level": level,
                "outcome": dice.choice(["won", "lost"]), "assisted": false, "rated": true, "seat": hour % 2,
                "finish": dice.choice(["drop", "disarray", "offset"]),
            }));
            accuracy.insert(id.clone(), dice.u8(40..100).into());
            let record = format!("game: topsy-turvy; width: 8; height: 8; run: 4; repetition: 3; {MOVES}");
            let error = json!({ "record": record, "played": "3", "best": "0", "wins": true, "date": day, "solved": 0, "due": day });
            errors.extend((hour > 18).then_some((id, error)));
        }
        attempts.extend((0..5).map(|_| {
            let (puzzle, success) =
                (&puzzles[dice.usize(..puzzles.len())], dice.choice(["solved", "missed"]));
            json!({ "id": puzzle["id"], "date": day, "success": success, "against": puzzle["rating"] })
        }));
        daily.insert(day.to_string(), json!({ "misses": 0, "hints": 0, "solved": true }));
    }
    let progress = json!({ "format": 1, "games": games, "accuracy": accuracy, "puzzles": attempts, "daily": daily, "errors": errors });
    std::fs::write(folder.join("progress.json"), progress.to_string()).unwrap();
    println!(
        "{} games and {} puzzles, in {} KiB",
        games.len(),
        attempts.len(),
        progress.to_string().len() / 1024
    );
}

#[cfg(unix)]
fn main() {
    use std::time::{Duration, Instant};

    let (home, program) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_topsy-turvy"));
    store_ten_years(&home.path().join(".local/share/topsy-turvy"), program);
    // F10 opens the menu, and the other keys lead from its first row.
    for (name, way, key, text) in [
        ("the menu", ("", "to move"), "\x1b[21~", "Your record"),
        ("the record", ("\x1b[21~kkk", "ratings and accuracy"), "\r", "nearest to level"),
        ("the puzzles' menu", ("\x1b[21~jjjjj", "the only defence"), "\r", "By idea"),
    ] {
        let mut times = Vec::from_iter((0..11).map(|_| {
            let mut pty = pty::Pty::spawn(pty::command(program, "", home.path()), 80, 24);
            pty.expect("to move").send(way.0).expect(way.1);
            // Nobody presses a key in the instant that the program opens.
            std::thread::sleep(Duration::from_millis(300));
            let start = Instant::now();
            pty.send(key).expect(text);
            start.elapsed()
        }));
        times.sort();
        println!("{name}: median {:.1?} and slowest {:.1?}, of 11", times[5], times[10]);
    }
}
