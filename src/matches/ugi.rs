//! An outside engine: a program that speaks the Universal Game Interface.

use std::fmt::Display;
use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::games::AnyMove;
use crate::rules::{Ignore, Numbering, Seat};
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
    fn illegal(mv: impl Display, reason: &impl Display) -> Self {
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
struct Question {
    lines: String,
    patience: Duration,
}

impl Question {
    fn about(session: &Session, move_time: Duration) -> Self {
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

/// One process, for one game. Dropping it ends the process.
pub(super) struct Engine {
    /// What it gets for each move, where there is no clock.
    move_time: Duration,
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// The lines that describe the game, until they have been sent.
    options: Option<String>,
}

impl Engine {
    /// `command` is the program and its arguments. No shell reads it.
    pub(super) fn launch(command: &[String], session: &Session, move_time: Duration) -> io::Result<Self> {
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
        Ok(Self { move_time, child, input, output, options: Some(option_lines(session)) })
    }

    /// A legal move, and the time that it took once the engine had started.
    pub(super) fn choose(
        &mut self,
        session: &Session,
        stop: &AtomicBool,
    ) -> Result<(AnyMove, Duration), EngineFault> {
        self.introduce(stop)?;
        let (question, start) = (Question::about(session, self.move_time), Instant::now());
        let text = self.exchange(&question.lines, "bestmove", question.patience, stop)?;
        let (spent, mut trial) = (start.elapsed(), session.live().clone());
        let mv = trial
            .position()
            .read_move(Numbering::FromZero, &text)
            .map_err(|error| EngineFault::illegal(text, &error))?;
        trial.play(mv, &mut Ignore).map_err(|refusal| EngineFault::illegal(mv, &refusal))?;
        Ok((mv, spent))
    }

    fn introduce(&mut self, stop: &AtomicBool) -> Result<(), EngineFault> {
        let Some(options) = self.options.take() else { return Ok(()) };
        self.exchange("ugi\n", "ugiok", TIME_TO_START, stop)?;
        // An engine may apply its options only when it is asked whether it is ready.
        self.exchange(&(options + "isready\n"), "readyok", TIME_TO_START, stop)?;
        self.exchange("uginewgame\nisready\n", "readyok", TIME_TO_START, stop).map(drop)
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

impl Drop for Engine {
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
fn option_lines(session: &Session) -> String {
    let (setup, repetition) = (session.setup().options(), session.referee().repetition().to_string());
    let own = session
        .kind()
        .options()
        .iter()
        .filter(|option| option.key != "seats")
        .filter_map(|option| Some((option.key, setup.get(option.key)?)));
    let line = |(key, value): (&str, &str)| {
        let value = if value == "yes" { "true" } else { value };
        format!("setoption name {}{} value {value}\n", key[..1].to_uppercase(), &key[1..])
    };
    [("game", session.kind().name())]
        .into_iter()
        .chain(own)
        .chain([("repetition", repetition.as_str())])
        .map(line)
        .collect()
}
