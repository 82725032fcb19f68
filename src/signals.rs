//! Signals, job control and hang-ups: all that the program asks of Unix alone.

pub(crate) use platform::{end_by, stop, watch};

/// What the system asks of the program.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix sends signals"))]
pub(crate) enum Signal {
    /// With the number of the signal to die by, once the terminal is restored.
    Terminate(i32),
    Suspend,
    Continued,
}

#[cfg(unix)]
mod platform {
    use std::io::{self, IsTerminal};
    use std::thread;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use super::Signal;

    /// How long the main loop gets to leave by itself. It may be stuck writing to a dead link.
    const GRACE: Duration = Duration::from_millis(1500);

    /// Reports signals and the terminal's closing from threads that sleep until then.
    pub(crate) fn watch(report: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT])?;
        let terminate = {
            let report = report.clone();
            move |number| {
                report(Signal::Terminate(number));
                thread::sleep(GRACE);
                end_by(number);
            }
        };
        let hang_up = terminate.clone();
        thread::Builder::new().name("hang-up".into()).spawn(move || {
            if io::stdout().is_terminal() && wait_for_hang_up() {
                hang_up(SIGHUP);
            }
        })?;
        thread::Builder::new().name("signals".into()).spawn(move || {
            signals.forever().for_each(|number| match number {
                SIGTSTP => report(Signal::Suspend),
                SIGCONT => report(Signal::Continued),
                _ => terminate(number),
            });
        })?;
        Ok(())
    }

    /// A terminal can close without SIGHUP, and an idle game makes no write that would fail.
    fn wait_for_hang_up() -> bool {
        let output = io::stdout();
        loop {
            // A hang-up is reported even when no event is asked for.
            let mut watched = [PollFd::new(&output, PollFlags::empty())];
            match poll(&mut watched, None) {
                Err(Errno::INTR) => {}
                result => {
                    return result.is_ok()
                        && watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR);
                }
            }
        }
    }

    /// Returns once the program is continued.
    pub(crate) fn stop() {
        let _ = emulate_default_handler(SIGTSTP);
    }

    /// Dies by the signal itself, so that the shell sees why.
    pub(crate) fn end_by(signal: i32) {
        let _ = emulate_default_handler(signal);
    }
}

#[cfg(not(unix))]
mod platform {
    use super::Signal;

    pub(crate) fn watch(_: impl Fn(Signal)) -> std::io::Result<()> {
        Ok(())
    }

    pub(crate) fn stop() {}

    pub(crate) fn end_by(_: i32) {}
}
