//! An outside engine: a program that speaks the Universal Game Interface.

use std::fmt::Display;
use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::rules::{Notation, Seat};
use crate::session::{Departure, Session};
use crate::text::{printable, quote, read_lines};

const TIME_TO_START: Duration = Duration::from_secs(5);
/// How late an engine with no clock may be.
const GRACE: Duration = Duration::from_secs(2);
const TIME_TO_QUIT: Duration = Duration::from_millis(200);
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// What an engine did to lose a game, as a predicate.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum EngineFault {
    #[error("crashed, or closed its output")]
    Crashed,
    #[error("stalled: it sent no {0} in time")]
    Stalled(&'static str),
    #[error("ran out of time")]
    OutOfTime,
    #[error("played the illegal move {}: {reason}", quote(text))]
    Illegal { text: String, reason: String },
}

impl EngineFault {
    pub(super) fn illegal(mv: impl Display, reason: &impl Display) -> Self {
        Self::Illegal { text: mv.to_string(), reason: printable(&reason.to_string()) }
    }

    pub(super) const fn departure(&self) -> Departure {
        match self {
            Self::Stalled(_) | Self::OutOfTime => Departure::Timeout,
            Self::Crashed | Self::Illegal { .. } => Departure::Abandoned,
        }
    }
}

/// The lines that ask for a move, and how long the answer may take.
pub(super) struct Question {
    lines: String,
    patience: Duration,
}

impl Question {
    pub(super) fn about<G: Notation>(session: &Session<G>, move_time: Duration) -> Self {
        let moves: String = session.turns().iter().map(|turn| format!(" {}", turn.mv)).collect();
        let moves = if moves.is_empty() { moves } else { format!(" moves{moves}") };
        let left = |seat| session.clock(seat).unwrap_or_default();
        let (limits, time) = match session.terms().clock.zip(session.status().to_move()) {
            Some((control, mover)) => {
                let ([one, two], added) = (
                    [Seat::P1, Seat::P2].map(|seat| left(seat).milliseconds()),
                    control.increment.as_millis(),
                );
                (format!("p1time {one} p2time {two} p1inc {added} p2inc {added}"), left(mover).duration())
            }
            None => (format!("movetime {}", move_time.as_millis()), move_time),
        };
        Self { lines: format!("position startpos{moves}\ngo {limits}\n"), patience: time + GRACE }
    }
}

/// One process, for one game. It is ended when the last clone is dropped.
#[derive(Clone)]
pub(super) struct Engine {
    process: Arc<Mutex<Process>>,
    /// For each move, where there is no clock.
    move_time: Duration,
}

struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// The lines that describe the game, until they have been sent.
    options: Option<String>,
}

impl Engine {
    /// `command` is the program and its arguments. No shell reads it.
    pub(super) fn launch<G: Notation>(
        command: &[String],
        session: &Session<G>,
        move_time: Duration,
    ) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Ctrl-C is for the match, and must not look like the engine's crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        // Each pipe has a thread, since an engine may neither read nor write.
        let ((input, to_write), (heard, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(64));
        thread::spawn(move || to_write.iter().try_for_each(|lines| stdin.write_all(lines.as_bytes())));
        thread::spawn(move || {
            read_lines(BufReader::new(stdout)).map_while(Result::ok).try_for_each(|line| heard.send(line))
        });
        let process = Process { child, input, output, options: Some(option_lines(session)) };
        Ok(Self { process: Arc::new(Mutex::new(process)), move_time })
    }

    pub(super) const fn move_time(&self) -> Duration {
        self.move_time
    }

    /// The move's text, and the time that it took once the engine had started.
    pub(super) fn ask(
        &self,
        question: &Question,
        stop: &AtomicBool,
    ) -> (Result<String, EngineFault>, Duration) {
        let mut process = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let ready = process.introduce(stop);
        let start = Instant::now();
        (
            ready.and_then(|()| process.exchange(&question.lines, "bestmove", question.patience, stop)),
            start.elapsed(),
        )
    }
}

impl Process {
    fn introduce(&mut self, stop: &AtomicBool) -> Result<(), EngineFault> {
        let Some(options) = self.options.take() else { return Ok(()) };
        self.exchange("ugi\n", "ugiok", TIME_TO_START, stop)?;
        self.exchange(&(options + "uginewgame\nisready\n"), "readyok", TIME_TO_START, stop).map(drop)
    }

    /// Sends lines, waits for one that starts with a word, and gives the word after it.
    fn exchange(
        &self,
        lines: &str,
        awaited: &'static str,
        patience: Duration,
        stop: &AtomicBool,
    ) -> Result<String, EngineFault> {
        // If it has gone, its output says so.
        let (start, _) = (Instant::now(), self.input.send(lines.to_owned()));
        while start.elapsed() < patience && !stop.load(Ordering::Relaxed) {
            match self.output.recv_timeout(TIME_BETWEEN_CHECKS) {
                Ok(line) if line.split_whitespace().next() == Some(awaited) => {
                    return Ok(line.split_whitespace().nth(1).unwrap_or_default().to_owned());
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(EngineFault::Crashed),
            }
        }
        Err(EngineFault::Stalled(awaited))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.exchange("quit\n", "", TIME_TO_QUIT, &AtomicBool::new(false));
        // A wrapper script's own children go with it.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The options have the names of a record's keys, with a capital.
fn option_lines<G: Notation>(session: &Session<G>) -> String {
    let (setup, repetition) = (G::write_setup(session.setup()), session.referee().repetition().to_string());
    let own = G::OPTIONS
        .iter()
        .filter(|option| option.key != "seats")
        .filter_map(|option| Some((option.key, setup.get(option.key)?)));
    let line = |(key, value): (&str, &str)| {
        let value = if value == "yes" { "true" } else { value };
        format!("setoption name {}{} value {value}\n", key[..1].to_uppercase(), &key[1..])
    };
    [("game", G::NAME)]
        .into_iter()
        .chain(own)
        .chain([("repetition", repetition.as_str())])
        .map(line)
        .collect()
}
