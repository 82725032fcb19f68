//! What pictures cost, for the standard board at 120×36 with cells of 10×20: in time, bytes and memory.

#![allow(clippy::unwrap_used, reason = "a measurement that fails should stop")]

#[cfg(target_os = "linux")]
#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../tests/program/pty.rs"]
mod pty;

use std::process::Command;
use std::time::{Duration, Instant};

use topsy_turvy::internals::Offscreen;

const PROGRAM: &str = env!("CARGO_BIN_EXE_topsy-turvy");
const TERMINALS: [(&str, &str); 3] =
    [("text", ""), ("kitty", "\x1b[6;20;10t\x1b_Gi=31;OK\x1b\\"), ("sixel", "\x1b[6;20;10t\x1b[?62;4c")];
/// Forty pieces in columns of unequal heights, so that most of them fall after a disarray.
const FORTY: &str = "run: 8\n0 1 2 3 4 5 6 7 0 1 2 3 4 5 6 7 1 0 3 2 5 4 7 6 1 0 3 2 5 4 7 6 3 4 3 4 2 5 3 1";
const THIRTY: &str = "run: 8\n3 3 4 2 5 4 ! 2 6 1 3 ^ 4 5 0 7 ! 3 2 6 5 ^ 1 4 7 ! 0 2 6 5";

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

fn frames(name: &str, answer: &str) {
    let (mut firsts, mut means, mut slowest) = (Vec::new(), Vec::new(), Vec::new());
    let (mut selection, mut disarray, mut count) = (Vec::new(), 0, 0);
    // Each round starts with nothing cached, as the first disarray of a game does.
    for _ in 0..21 {
        let (mut screen, mut now) = (Offscreen::new(FORTY, 120, 36).unwrap(), Duration::ZERO);
        screen.press("0", now);
        screen.draw(now).unwrap();
        screen.answer(answer);
        firsts.push(timed(|| screen.draw(now).unwrap()).0);
        selection = Vec::from_iter((0..7).map(|_| {
            screen.press("l", now);
            screen.draw(now).unwrap().len()
        }));
        screen.press("d", now);
        screen.draw(now).unwrap();
        screen.press(" ", now);
        let mut times = Vec::new();
        disarray = 0;
        while let Some(next) = {
            let (time, bytes) = timed(|| screen.draw(now).unwrap());
            times.push(time);
            disarray += bytes.len();
            screen.wake_at().filter(|&next| next < now + Duration::from_millis(100))
        } {
            now = next;
        }
        count = times.len();
        means.push(times.iter().sum::<Duration>() / count as u32);
        slowest.extend(times.into_iter().max());
    }
    let mut empty = Offscreen::new("", 120, 36).unwrap();
    empty.answer(answer);
    empty.draw(Duration::ZERO).unwrap();
    empty.press("l", Duration::ZERO);
    let on_an_empty_board = empty.draw(Duration::ZERO).unwrap().len();
    println!(
        "{name}: first picture {:.1?}; selections {selection:?} bytes, or {on_an_empty_board} on an empty board; a disarray {disarray} bytes in {count} frames, each {:.2?} and the slowest {:.2?}",
        median(firsts),
        median(means),
        median(slowest)
    );
}

#[cfg(target_os = "linux")]
fn memory(name: &str, answer: &str) {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("game.txt"), FORTY).unwrap();
    let mut pty = pty::Pty::spawn(pty::command(PROGRAM, "resume game.txt", home.path()), 120, 36);
    pty.expect("to move").send(answer);
    let mut output_of = |keys| {
        let start = Instant::now();
        pty.send(keys)
            .wait_until("the animation's end", |_| start.elapsed() > Duration::from_secs(2))
            .take_output()
    };
    for keys in ["d\r", "o\r", "d\r", "0\r"] {
        output_of(keys);
    }
    let idle = output_of("").len();
    let status = std::fs::read_to_string(format!("/proc/{}/status", pty.pid())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
    println!("{name}: peak resident memory {peak}, and {idle} bytes written when idle");
}

fn film() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.txt"), THIRTY).unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(["show", "game.txt", "--picture", "game.gif"]).current_dir(folder.path());
    let time = timed(|| assert!(command.status().unwrap().success())).0;
    let bytes = std::fs::metadata(folder.path().join("game.gif")).unwrap().len();
    println!("a GIF of 30 moves, with three disarrays and two offsets: {time:.2?} and {bytes} bytes");
}

fn main() {
    for (name, answer) in TERMINALS {
        frames(name, answer);
        #[cfg(target_os = "linux")]
        memory(name, answer);
    }
    film();
}
