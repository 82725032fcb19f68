//! Plain mode on the program's own input and output.

use std::io;
use std::sync::mpsc::{self, Sender};

use super::Voice;
use super::game::{Plain, Typist};
use crate::job::spawn_vital;
use crate::runner::{Client, NO_SUSPENDING, Runner};
use crate::signals::{self, Reach, Signal};
use crate::text::{read_lines, sentence};
use crate::time;

enum Event {
    Line(io::Result<Option<String>>),
    Signal(Signal),
    Wake,
}

/// Plays until the game ends or the player leaves, and gives the signal that made them, if one did.
/// A hosted table is left open after its game, for the guests to look it over.
pub(crate) fn run(
    client: &mut Client,
    is_at_a_terminal: bool,
    voice: Voice,
    has_a_bell: bool,
) -> io::Result<Option<i32>> {
    let (sender, events) = mpsc::channel();
    let (signals, wakes) = (sender.clone(), sender.clone());
    signals::watch(move |signal| drop(signals.send(Event::Signal(signal))));
    client.link().jobs().waker().connect(move || drop(wakes.send(Event::Wake)));
    let (ask_for_a_line, mut has_asked) = (read_on_request(sender)?, false);
    let (is_hosted, runner) = (client.presence().is_some(), client.link().runner().cloned());
    let typist = match (is_at_a_terminal, is_hosted) {
        (true, _) => Typist::Person,
        (false, true) => Typist::Distant { sees_own_typing: false },
        (false, false) => Typist::Script,
    };
    let mut game = Plain::new(client, io::stdout(), voice, typist);

    game.has_a_bell &= has_a_bell;
    let mut play = || {
        if is_hosted {
            game.greet()?;
        }
        while game.advance(time::now())?.is_continue() {
            has_asked = has_asked || game.wants_a_line() && ask_for_a_line.send(()).is_ok();
            match time::receive_by(&events, game.wake_at(time::now())) {
                Some(Event::Line(line)) => {
                    has_asked = false;
                    game.receive(line?, time::now())?;
                }
                Some(Event::Signal(Signal::Terminate(signal))) => return Ok(Some(signal)),
                Some(Event::Signal(Signal::Suspend)) if is_hosted => game.say(sentence(NO_SUSPENDING))?,
                Some(Event::Signal(Signal::Suspend)) => runner.iter().for_each(suspend),
                Some(Event::Signal(Signal::Continued | Signal::Resized) | Event::Wake) | None => {}
            }
        }
        io::Result::Ok(None)
    };
    let ending = play();
    if let Some(runner) = runner.filter(|_| !(is_hosted && game.is_over())) {
        runner.close(time::now());
    }
    let finished = game.finish(time::now());
    ending?.map_or(finished.map(|()| None), |signal| Ok(Some(signal)))
}

/// Stops the program as Ctrl-Z does, and the game's clocks with it.
pub(crate) fn suspend(runner: &Runner) {
    runner.suspend(time::now(), || {
        signals::stop(Reach::Program);
        time::now()
    });
}

/// A clock must be able to run out while a line is awaited, so the wait is another thread's.
fn read_on_request(sender: Sender<Event>) -> io::Result<Sender<()>> {
    let (ask, requests) = mpsc::channel();
    let read = move || {
        let mut lines = read_lines(signals::input());
        requests.iter().all(|()| sender.send(Event::Line(lines.next().transpose())).is_ok())
    };
    spawn_vital("input", read).map(|_| ask)
}
