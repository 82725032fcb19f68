//! The real binary running a large club on loopback, with its members' clients on the same machine.
#![allow(clippy::unwrap_used, reason = "a measurement that fails should stop")]

#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../tests/program/caller.rs"]
mod caller;
#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../tests/program/club_server.rs"]
mod club_server;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/program/sandbox.rs"]
mod sandbox;
#[path = "common/usage.rs"]
mod usage;

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use sha2::{Digest, Sha256};

use self::caller::{Caller, pause, wait_until};
use self::club_server::ClubServer;
use self::sandbox::Sandbox;
use self::usage::{cpu_time, resident_kibibytes};

const MEMBERS: usize = 10_000;
const FINISHED: usize = 200_000;
/// Game N is between members 2N and 2N + 1, counting both from 0, and nobody can win it soon.
const FIRST_IN_PLAY: usize = 1_000_000;
/// Each player moves every two seconds, and so each game every second.
const SECONDS: usize = 20;
const THIRTY_MOVES: &str = "3 3 4 2 5 6 ! 2 6 1 3 ^ 4 5 0 7 ! 3 2 6 5 ^ 1 4 7 ! 0 2 6 5";

fn main() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Nofile);
        limit.current = limit.maximum.or(Some(10_000));
        setrlimit(Resource::Nofile, limit).unwrap();
    }
    let home = Sandbox::new();
    fill(&home);
    let start = Instant::now();
    let club = ClubServer::start(home.path(), &["--dir", "club"]);
    println!("from start to accepting connections: {:.0?}", start.elapsed());
    report(
        "from logging in to the lobby's first frame",
        Vec::from_iter((9000..9100).map(|member| log_in(&club, member))),
    );

    let (mut players, onlookers) = (sit_down(&club, 0..200), Onlookers::start(club.port, 5000..5800));
    pause(Duration::from_secs(12));
    let cpu = cpu_time(club.child.id());
    pause(Duration::from_secs(25));
    println!(
        "idle with 1,000 connected: {:.2}% of a core",
        (cpu_time(club.child.id()) - cpu).as_secs_f64() / 25.0 * 100.0
    );
    play(&club, &mut players, 0, "1,000 connected, 200 playing");
    onlookers.ask_for_reviews();
    play(&club, &mut players, SECONDS, "the same, with 50 reviews");
    players.into_iter().for_each(Caller::hang_up);
    drop(onlookers);

    // Where it gives way.
    for members in [1000..2000, 2000..3500, 6000..8000] {
        pause(Duration::from_secs(2));
        let label = format!("{} connected, all playing", members.len());
        let mut players = sit_down(&club, members);
        play(&club, &mut players, 0, &label);
        players.into_iter().for_each(Caller::hang_up);
    }
}

fn code(member: usize) -> String {
    format!("aaaa-aaaa-aaa{}-{:04}", member / 10_000, member % 10_000)
}

/// One game of each kind is really played, and the rest are copies of those.
fn fill(home: &Sandbox) {
    let [ada, bo] = ["Ada", "Bo"].map(|name| {
        home.json(&format!("club add {name} --json --dir club"), "")["code"].as_str().unwrap().to_owned()
    });
    let club = ClubServer::start(home.path(), &["--dir", "club"]);
    for id in 1..=2 {
        club.output(&ada, "challenge Bo --first --run 8 --pace 3d");
        club.output(&bo, &format!("accept {id}"));
    }
    for (turn, mv) in THIRTY_MOVES.split(' ').enumerate() {
        club.output([&ada, &bo][turn % 2], &format!("move 1 {mv}"));
    }
    club.output(&ada, "resign 1");
    drop(club);

    let mut database = Connection::open(home.place("club/club.db")).unwrap();
    let sql = database.transaction().unwrap();
    let id = |member: usize| 10 + (member % MEMBERS) as i64;
    for member in 0..MEMBERS {
        let hash = Sha256::digest(code(member)).to_vec();
        sql.execute(
            "INSERT INTO members VALUES (?1, ?2, ?2, ?3, 0)",
            (id(member), format!("Member {member}"), hash),
        )
        .unwrap();
        sql.execute(
            "INSERT INTO ratings VALUES ('topsy-turvy', ?1, ?2, 80, 0.06, 20, 0, 20)",
            (id(member), 1000 + id(member) % 997),
        )
        .unwrap();
    }
    let columns = "stage, kind, variant, pace, is_rated, is_by_lot, mover, moves, charged_since, deadline, warn_at, snapshot, record";
    let mut copy_a_game = sql
        .prepare(&format!("INSERT INTO games (id, {columns}) SELECT ?1, {columns} FROM games WHERE id = ?2"))
        .unwrap();
    let mut copy_seats = sql
        .prepare("INSERT INTO seats SELECT ?1, seat, iif(seat, ?4, ?3), level, is_open, has_accepted, offer, ended_at, outcome, rating_change FROM seats WHERE game = ?2")
        .unwrap();
    let finished = (0..FINISHED).map(|game| (10 + game, 1, game, game + 1 + game / MEMBERS));
    for (game, original, first, second) in
        finished.chain((0..MEMBERS / 2).map(|game| (FIRST_IN_PLAY + game, 2, 2 * game, 2 * game + 1)))
    {
        copy_a_game.execute((game as i64, original)).unwrap();
        copy_seats.execute((game as i64, original, id(first), id(second))).unwrap();
    }
    drop((copy_a_game, copy_seats));
    sql.commit().unwrap();
    drop(database);
    println!("the database: {} MiB", std::fs::metadata(home.place("club/club.db")).unwrap().len() >> 20);
}

fn log_in(club: &ClubServer, member: usize) -> Duration {
    let (caller, start) = (Caller::connect(club.port).unwrap(), Instant::now());
    let caller = caller.give_code(&code(member)).unwrap().open().terminal("xterm-256color", 80, 24).shell();
    first_frame(&caller) - start
}

/// When it came. Nothing is emulated, since a crowd's terminals would take the server's cores.
fn first_frame(caller: &Caller) -> Instant {
    wait_until(|| "a first frame".into(), || caller.output().contains("Esc"));
    *caller.heard.lock().unwrap().times.last().unwrap()
}

fn at_a_table(port: u16, member: usize, game: usize) -> Caller {
    let caller = Caller::with_code(port, &code(member)).unwrap().open().terminal("xterm-256color", 80, 24);
    let caller = caller.exec(&format!("play {game}"));
    first_frame(&caller);
    caller
}

fn sit_down(club: &ClubServer, members: std::ops::Range<usize>) -> Vec<Caller> {
    members.map(|member| at_a_table(club.port, member, FIRST_IN_PLAY + member / 2)).collect()
}

/// Members who sit in the lobby, on a thread of their own as they would be on machines of their own.
struct Onlookers {
    orders: Sender<()>,
    done: Receiver<()>,
}

impl Onlookers {
    fn start(port: u16, members: std::ops::Range<usize>) -> Self {
        let ((orders, wanted), (finished, done)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            let (reviewers, others) = (members.start..members.start + 50, members.start + 50..members.end);
            let mut reviewers = Vec::from_iter(reviewers.map(|member| at_a_table(port, member, 10 + member)));
            let _others = Vec::from_iter(
                others
                    .map(|member| Caller::full_screen(port, &code(member)))
                    .inspect(|caller| _ = first_frame(caller)),
            );
            finished.send(()).unwrap();
            loop {
                match wanted.try_recv() {
                    Ok(()) => {
                        reviewers.iter_mut().for_each(|reviewer| _ = reviewer.send("v"));
                        reviewers.iter_mut().for_each(|reviewer| _ = reviewer.expect("Review"));
                        finished.send(()).unwrap();
                    }
                    Err(TryRecvError::Empty) => pause(Duration::from_millis(100)),
                    Err(TryRecvError::Disconnected) => return,
                }
            }
        });
        done.recv().unwrap();
        Self { orders, done }
    }

    fn ask_for_reviews(&self) {
        self.orders.send(()).unwrap();
        self.done.recv().unwrap();
    }
}

/// The games take their turns evenly through each second. Every eleventh move is a disarray.
fn play(club: &ClubServer, players: &mut [Caller], first_turn: usize, label: &str) {
    pause(Duration::from_secs(2));
    let count_moves = || club.log().matches(": move ").count();
    let before = count_moves();
    let (games, start, cpu, mut sent) =
        (players.len() / 2, Instant::now(), cpu_time(club.child.id()), Vec::new());
    for (index, turn) in (0..SECONDS * games).map(|index| (index, first_turn + index / games)) {
        let (due, mover) =
            (start + Duration::from_secs(index as u64) / games as u32, index % games * 2 + turn % 2);
        if let Some(wait) = due.checked_duration_since(Instant::now()) {
            pause(wait);
        }
        sent.push((mover ^ 1, Instant::now()));
        players[mover].send(if turn % 11 == 10 { "d\r".into() } else { format!("{}\r", turn * 3 % 8) });
    }
    let share = (cpu_time(club.child.id()) - cpu).as_secs_f64() / start.elapsed().as_secs_f64();
    pause(Duration::from_secs(2));
    let wait = |(other, time): (usize, Instant)| {
        let next = players[other].heard.lock().unwrap().times.iter().copied().find(|&frame| frame > time);
        next.map_or(Duration::MAX, |frame| frame - time)
    };
    report(&format!("{label}: from Enter to the opponent's frame"), sent.into_iter().map(wait).collect());
    let stored = count_moves() - before;
    println!(
        "  {} MiB and {:.0}% of a core; {stored} of {} moves were stored in time",
        resident_kibibytes(club.child.id()) >> 10,
        100.0 * share,
        SECONDS * games
    );
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "{what}: median {:.1?}, and {:.1?} for 99 in 100",
        times[times.len() / 2],
        times[times.len() * 99 / 100]
    );
}
