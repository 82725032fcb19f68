//! The real binary on a pseudo-terminal: start-up, memory, idling and large inputs. It reads `/proc`.

#![allow(clippy::unwrap_used, reason = "a measurement that fails should stop")]

#[cfg(target_os = "linux")]
#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../tests/program/pty.rs"]
mod pty;

#[cfg(not(target_os = "linux"))]
fn main() {}

#[cfg(target_os = "linux")]
fn main() {
    use std::fs;
    use std::time::{Duration, Instant};

    let home = tempfile::tempdir().unwrap();
    let command = |args| pty::command(env!("CARGO_BIN_EXE_topsy-turvy"), args, home.path());
    let games = home.path().join(".local/share/topsy-turvy/games");
    fs::create_dir_all(&games).unwrap();
    for game in 0..5000 {
        fs::write(
            games.join(format!("{game}.txt")),
            "players: Ada, Bob\nresult: black wins\n\n3 3 4 ! 2 ^ 0 6 0 6 0 5 0",
        )
        .unwrap();
    }

    let mut starts = Vec::from_iter((0..31).map(|_| {
        let (command, start) = (command(""), Instant::now());
        let mut pty = pty::Pty::spawn(command, 80, 24);
        pty.expect("to move");
        start.elapsed()
    }));
    starts.sort();
    println!("first frame, median of 31, with 5,000 saved games: {:.1?}", starts[15]);

    let mut pty = pty::Pty::spawn(command(""), 200, 50);
    pty.expect("to move").send("3\r4\rd\r").expect("falls");
    let start = Instant::now();
    pty.wait_until("the animation's end", |_| start.elapsed() > Duration::from_secs(2)).take_output();
    let proc = format!("/proc/{}", pty.pid());
    let cpu_nanoseconds = || -> u64 {
        let spent = |task: fs::DirEntry| fs::read_to_string(task.path().join("schedstat")).unwrap();
        let tasks = fs::read_dir(format!("{proc}/task")).unwrap().flatten();
        tasks.map(|task| spent(task).split(' ').next().unwrap().parse::<u64>().unwrap()).sum()
    };
    let before = cpu_nanoseconds();
    std::thread::sleep(Duration::from_secs(3));
    let written = pty.expect("to move").take_output().len();
    println!("idle for 3 s: {} ns of CPU, {written} bytes written", cpu_nanoseconds() - before);
    let status = fs::read_to_string(format!("{proc}/status")).unwrap();
    println!(
        "peak resident memory at 200x50: {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim()
    );

    let start = Instant::now();
    pty.send("g").expect("Ada beat Bob");
    let first = start.elapsed();
    pty.expect("5001 games");
    println!("saved games: first rows after {first:.1?}, all 5,000 after {:.1?}", start.elapsed());

    let mut waits = Vec::new();
    for _ in 0..10 {
        let mut pty = pty::Pty::spawn(command("--players cpu:6,Ada"), 80, 24);
        pty.expect("thinking");
        for _ in 0..5 {
            for (key, answer) in [("?", "All commands"), ("?", "Players")] {
                let start = Instant::now();
                pty.send(key).expect(answer);
                waits.push(start.elapsed());
            }
        }
    }
    waits.sort();
    println!("100 keys during a search on every core: median {:.1?}, slowest {:.1?}", waits[50], waits[99]);

    let mut dice = fastrand::Rng::with_seed(1);
    let moves = (0..100_000)
        .map(|turn| if turn % 11 == 10 { "^ ".into() } else { format!("@{} ", dice.u16(..1024)) });
    let record =
        "width: 1024\nheight: 1024\nrun: 99\nrepetition: 3\n".to_owned() + &moves.collect::<String>();
    fs::write(home.path().join("long.txt"), record).unwrap();
    let start = Instant::now();
    pty::Pty::spawn(command("resume long.txt"), 80, 24).expect("Draw");
    println!("opening 100,000 moves on 1024x1024: {:.1?}", start.elapsed());
}
