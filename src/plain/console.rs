//! Plain mode on the program's own input and output.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::PlainGame;
use super::game::{Plain, Typist};
use crate::job::Waker;
use crate::signals::{self, Signal};
use crate::table::Owner;
use crate::text::read_line;
use crate::time;

enum Event {
    Line(io::Result<Option<String>>),
    Signal(Signal),
    Wake,
}

/// Plays until the game ends or the player leaves. `waker` is the table's own, and is connected here.
pub(crate) fn run<G: PlainGame>(owner: &Owner<G>, waker: &Waker, is_at_a_terminal: bool) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let (signals, wakes) = (sender.clone(), sender.clone());
    signals::watch(move |signal| drop(signals.send(Event::Signal(signal))))?;
    waker.connect(move || drop(wakes.send(Event::Wake)));
    let (ask_for_a_line, mut has_asked) = (read_on_request(sender)?, false);
    let typist = if is_at_a_terminal { Typist::Person } else { Typist::Script };
    let mut game = Plain::new(owner.sit_down(waker.clone()), owner, io::stdout(), typist);

    let mut play = || {
        while game.advance(time::now())?.is_continue() {
            has_asked = has_asked || game.wants_a_line() && ask_for_a_line.send(()).is_ok();
            match time::receive_by(&events, game.wake_at(time::now())) {
                Some(Event::Line(line)) => {
                    has_asked = false;
                    game.receive(line?, time::now())?;
                }
                Some(Event::Signal(Signal::Terminate(signal))) => return Ok(Some(signal)),
                Some(Event::Signal(Signal::Suspend)) => owner.suspend(time::now(), || {
                    signals::stop();
                    time::now()
                }),
                Some(Event::Signal(Signal::Continued) | Event::Wake) | None => {}
            }
        }
        io::Result::Ok(None)
    };
    let ending = play();
    owner.close(time::now());
    let finished = game.finish(time::now());
    if let Some(signal) = ending? {
        signals::end_by(signal);
    }
    finished
}

/// A clock must be able to run out while a line is awaited, so the wait is another thread's.
fn read_on_request(sender: Sender<Event>) -> io::Result<Sender<()>> {
    let (ask, requests) = mpsc::channel();
    let read = move || {
        requests.iter().all(|()| sender.send(Event::Line(read_line(&mut io::stdin().lock()))).is_ok())
    };
    thread::Builder::new().name("input".into()).spawn(read).map(|_| ask)
}
