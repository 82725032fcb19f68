//! SIGTSTP is blocked and waited for, never caught. So it keeps its usual action, which the system skips when
//! there is no shell that could continue the program.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use nix::sys::signal::Signal::{SIGTSTP, SIGTTIN};
use nix::sys::signal::{SigSet, SigmaskHow, raise};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{self, getpgrp, getpid, kill_current_process_group, kill_process};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::{IGNORES_HANG_UPS, Reach, Signal, report};
use crate::job::spawn_vital;

/// Long enough for a signal that was sent with SIGCONT to be noticed.
const MOMENT: Duration = Duration::from_millis(100);

static IS_ENDING: AtomicBool = AtomicBool::new(false);
/// Set while the next SIGTSTP is the program's own. Dropping it says that the stop is over.
static OWN_STOP: Mutex<Option<Sender<()>>> = Mutex::new(None);

/// Reports signals and the terminal's closing from threads that sleep until then. It comes once, before any other
/// thread starts, so that all inherit what is blocked.
pub(crate) fn prepare() -> io::Result<()> {
    // A signal that came while its handler was half set up would be lost, so all wait until that is done.
    let blocked = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let signals = Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGCONT, SIGWINCH]);
    // With SIGTTIN blocked, a read in the background fails instead of stopping a program that is trying to end.
    (blocked | SIGTSTP | SIGTTIN).thread_set_mask()?;
    let mut signals = signals?;
    spawn_vital("hang-up", || {
        if io::stdout().is_terminal() && wait_for_hang_up() {
            terminate(SIGHUP);
        }
    })?;
    spawn_vital("stops", || {
        while SigSet::from(SIGTSTP).wait().is_ok() {
            match replace_own_stop(None) {
                Some(_until_it_is_over) => halt_job(),
                None => report(Signal::Suspend),
            }
        }
    })?;
    spawn_vital("signals", move || {
        signals.forever().for_each(|number| match number {
            SIGCONT => report(Signal::Continued),
            SIGWINCH => report(Signal::Resized),
            SIGHUP if IGNORES_HANG_UPS.load(Ordering::Relaxed) => {}
            _ => terminate(number),
        });
    })?;
    Ok(())
}

fn terminate(number: i32) {
    IS_ENDING.store(true, Ordering::Relaxed);
    report(Signal::Terminate(number));
}

/// A terminal can close without SIGHUP, and an idle game makes no write that would fail.
fn wait_for_hang_up() -> bool {
    let output = io::stdout();
    loop {
        // macOS reports a hang-up only if some event is asked for.
        let mut watched = [PollFd::new(&output, PollFlags::HUP)];
        match poll(&mut watched, None) {
            Err(Errno::INTR) => {}
            result => {
                return result.is_ok() && watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR);
            }
        }
    }
}

/// Returns once the program is continued. A whole job is stopped for the sake of the terminal, so that goes on
/// until it has the terminal back, or is told to end.
pub(crate) fn stop(reach: Reach) {
    if reach == Reach::Program {
        return halt();
    }
    let (sender, is_over) = mpsc::channel();
    replace_own_stop(Some(sender));
    if kill_process(getpid(), process::Signal::TSTP).is_ok() {
        let _ = is_over.recv();
    }
    while !is_in_the_foreground() {
        thread::sleep(MOMENT);
        if IS_ENDING.load(Ordering::Relaxed) || is_in_the_foreground() {
            return;
        }
        halt();
    }
}

fn halt() {
    let stop = SigSet::from(SIGTSTP);
    let _ = raise(SIGTSTP).and_then(|()| stop.thread_unblock()).and_then(|()| stop.thread_block());
}

/// One signal stops the program with the rest of its job, or a quick `fg` could fall between the two and be lost.
/// Only the thread that waits for SIGTSTP can do this, since it would take the signal from any other.
fn halt_job() {
    let stop = SigSet::from(SIGTSTP);
    if stop.thread_unblock().is_ok() {
        let _ = kill_current_process_group(process::Signal::TSTP);
        let _ = stop.thread_block();
    }
}

fn replace_own_stop(sender: Option<Sender<()>>) -> Option<Sender<()>> {
    std::mem::replace(&mut OWN_STOP.lock().unwrap_or_else(PoisonError::into_inner), sender)
}

/// Also true where there is no terminal to share.
pub(crate) fn is_in_the_foreground() -> bool {
    tcgetpgrp(io::stdin()).ok().is_none_or(|group| group == getpgrp())
}

/// Standard input, which waits while the terminal is the shell's.
pub(crate) fn input() -> impl BufRead + Send {
    BufReader::new(ForegroundInput)
}

struct ForegroundInput;

impl Read for ForegroundInput {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            while !is_in_the_foreground() {
                thread::sleep(MOMENT);
            }
            match io::stdin().read(bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted || !is_in_the_foreground() => {}
                result => return result,
            }
        }
    }
}

/// Dies by the signal itself, so that the shell sees why.
pub(crate) fn end_by(signal: i32) {
    let _ = emulate_default_handler(signal);
}
