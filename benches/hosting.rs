//! The real binary hosting on loopback: how soon a move is seen, what an idle guest costs, and a slow link.

#![allow(clippy::unwrap_used, reason = "a measurement that fails should stop")]

#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../tests/program/caller.rs"]
mod caller;
#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../tests/program/hosted.rs"]
mod hosted;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/program/sandbox.rs"]
mod sandbox;
#[path = "common/usage.rs"]
mod usage;

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use self::caller::{Caller, loopback, pause, wait_until};
use self::hosted::Hosted;
use self::usage::{cpu_time, resident_kibibytes};

const WATCHERS: usize = 30;
/// Longer than any gap within a move's frames.
const STILL: Duration = Duration::from_millis(700);
/// Each way.
const DELAY: Duration = Duration::from_millis(150);
const BITS_A_SECOND: f64 = 1e6;

fn main() {
    let home = tempfile::tempdir().unwrap();
    crowd(home.path());
    pictures(home.path());
    for size in [(80, 24), (200, 50)] {
        slow_link(home.path(), size);
    }
}

fn crowd(home: &Path) {
    let host = Hosted::start(home, "--run 8");
    let mut players = [host.full_screen("black"), host.full_screen("white")];
    let (pid, (arrived, all_here), (_keep, leave)) =
        (host.child.id(), mpsc::channel(), mpsc::channel::<()>());
    let (before, port, code) = (resident_kibibytes(pid), host.port, host.code("watch").to_owned());
    // On a thread of their own, as they would be on machines of their own.
    thread::spawn(move || {
        let mut watchers: Vec<_> = (1..WATCHERS).map(|_| Caller::full_screen(port, &code)).collect();
        watchers.iter_mut().for_each(|watcher| _ = watcher.expect("Esc "));
        arrived.send(()).unwrap();
        while leave.try_recv() == Err(mpsc::TryRecvError::Empty) {
            pause(STILL);
        }
    });
    all_here.recv().unwrap();
    pause(STILL);
    let (each, cpu) = (resident_kibibytes(pid).saturating_sub(before) / (WATCHERS as u64 - 1), cpu_time(pid));
    pause(Duration::from_secs(15));
    let share = (cpu_time(pid) - cpu).as_secs_f64() / 15.0 / (WATCHERS + 1) as f64;
    println!("an idle guest at 80x24: {each} KiB, and {:.4}% of a core", 100.0 * share);

    let mut waits = Vec::new();
    // Each is dropped once its silence is noticed, and so there are several in turn.
    for _ in 0..5 {
        let stalled = Caller::stalled(port, host.code("watch"), 80, 24);
        for turn in waits.len()..waits.len() + 12 {
            let (start, times) = play(&mut players, turn);
            waits.push(times[0] - start);
        }
        drop(stalled);
        pause(STILL);
    }
    waits.sort();
    println!(
        "Enter to the other's first frame, 60 moves, 30 watchers: median {:.1?}, worst {:.1?}",
        waits[30], waits[59]
    );
}

/// What a watcher at 120×36 costs the host after a few moves, by what their terminal can show.
fn pictures(home: &Path) {
    for (name, answer) in [("text", ""), ("kitty", "\x1b_Gi=31;OK\x1b\\"), ("sixel", "\x1b[?62;4c")] {
        let host = Hosted::start(home, "--run 8");
        let mut players = [host.full_screen("black"), host.full_screen("white")];
        let before = resident_kibibytes(host.child.id());
        let watchers = Vec::from_iter((0..10).map(|_| {
            let caller = Caller::with_code(host.port, host.code("watch")).unwrap();
            let mut watcher = caller.open().terminal("xterm-256color", 120, 36).shell();
            watcher.expect("Esc ").send(format!("\x1b[6;20;10t{answer}"));
            watcher
        }));
        (0..11).for_each(|turn| _ = play(&mut players, turn));
        let each = resident_kibibytes(host.child.id()).saturating_sub(before) / watchers.len() as u64;
        println!("a guest with {name} at 120x36: {each} KiB");
    }
}

fn slow_link(home: &Path, (width, height): (u32, u32)) {
    let host = Hosted::start(home, "--run 8");
    let far = Caller::with_code(slow_proxy(host.port), host.code("white")).unwrap();
    let mut players =
        [host.full_screen("black"), far.open().terminal("xterm-256color", width, height).shell()];
    players[1].expect("Your name:").send("\r").expect("Esc ");
    let mut slowest = [Duration::ZERO; 2];
    for turn in 0..36 {
        let seen = players[1].heard.clone();
        let (start, _) = play(&mut players, turn);
        slowest[turn % 2] = slowest[turn % 2].max(*seen.lock().unwrap().times.last().unwrap() - start);
    }
    println!(
        "slow link at {width}x{height}, Enter to the last frame at worst: {:.2?} for the other's move, {:.2?} for one's own",
        slowest[0], slowest[1]
    );
}

/// Drops, disarrays and offsets. Gives when Enter was pressed, and when the other's frames came.
fn play(players: &mut [Caller; 2], turn: usize) -> (Instant, Vec<Instant>) {
    let key = match turn % 11 {
        5 | 8 => "d".into(),
        10 => "o".into(),
        _ => (turn * 5 / 3 % 8).to_string(),
    };
    players[turn % 2].send(key);
    let (start, other) = (rest(players), players[1 - turn % 2].heard.clone());
    players[turn % 2].send("\r");
    rest(players);
    (start, other.lock().unwrap().times.iter().copied().filter(|&time| time > start).collect())
}

/// Until both screens are still. Gives the time then.
fn rest(players: &[Caller; 2]) -> Instant {
    let start = Instant::now();
    let is_still = |player: &Caller| player.heard.lock().unwrap().times.last().unwrap().elapsed() > STILL;
    wait_until(|| "stillness".into(), || start.elapsed() > STILL && players.iter().all(is_still));
    Instant::now()
}

/// For one connection. Its queue has no limit, like the worst of routers.
fn slow_proxy(port: u16) -> u16 {
    let listener = TcpListener::bind(loopback(0)).unwrap();
    let own_port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        let (near, far) = (listener.accept().unwrap().0, TcpStream::connect(loopback(port)).unwrap());
        relay(near.try_clone().unwrap(), far.try_clone().unwrap());
        relay(far, near);
    });
    own_port
}

fn relay(mut from: TcpStream, mut to: TcpStream) {
    to.set_nodelay(true).unwrap();
    let (packets, queue) = mpsc::channel();
    thread::spawn(move || {
        let (mut packet, mut free_at) = ([0; 1400], Instant::now());
        while let Ok(length @ 1..) = from.read(&mut packet) {
            free_at =
                free_at.max(Instant::now()) + Duration::from_secs_f64(8.0 * length as f64 / BITS_A_SECOND);
            let _ = packets.send((free_at + DELAY, packet[..length].to_vec()));
        }
    });
    thread::spawn(move || {
        queue.iter().try_for_each(|(due, packet): (Instant, Vec<u8>)| {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&packet)
        })
    });
}
