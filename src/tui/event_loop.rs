//! Sleeps until something happens, tells the app, and draws.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::app::{App, LoopRequest};
use super::keyboard::{self, Report};
use super::terminal::Terminal;
use crate::signals::{self, Signal};
use crate::store::SaveError;
use crate::time;

/// How long a flood of input may keep the screen from being drawn.
const LONGEST_BATCH: Duration = Duration::from_millis(40);

enum Event {
    Terminal(io::Result<Report>),
    Signal(Signal),
    Wake,
}

/// Plays until the player leaves, then prints the app's parting words on the ordinary screen. Gives why a
/// game could not be saved, if one could not.
pub(crate) fn run(mut app: App) -> io::Result<Option<SaveError>> {
    let (sender, events) = mpsc::channel();
    let (signals, wakes) = (sender.clone(), sender.clone());
    // Before any mode is set, so that no signal can find the terminal changed and unwatched.
    signals::watch(move |signal| drop(signals.send(Event::Signal(signal))));
    app.waker().connect(move || drop(wakes.send(Event::Wake)));

    let mut terminal = Terminal::open()?;
    keyboard::local::listen(move |report| drop(sender.send(Event::Terminal(report))))?;
    let ending = play(&mut app, &mut terminal, &events);
    let (parting_words, unsaved) = app.leave(time::now());
    drop(terminal);
    let mut out = io::stdout();
    let printed = out.write_all(parting_words.as_bytes()).and_then(|()| out.flush());
    if let Some(signal) = ending? {
        signals::end_by(signal);
    }
    printed.map(|()| unsaved)
}

/// Gives the signal that ended the game, if one did.
fn play(app: &mut App, terminal: &mut Terminal, events: &Receiver<Event>) -> io::Result<Option<i32>> {
    loop {
        terminal.set_mouse(app.wants_mouse())?;
        let window = terminal.window();
        // A Windows console does not pass the answers on.
        if cfg!(unix) {
            terminal.ask(&app.take_questions(window, time::now()))?;
        }
        terminal.show(app.frame(window.area(), time::now()))?;
        terminal.call(app)?;
        let first = time::receive_by(events, app.wake_at());
        // Mouse motion and held keys come in bursts: take them all, then draw once.
        let deadline = Instant::now() + LONGEST_BATCH;
        let waiting = std::iter::from_fn(|| (Instant::now() < deadline).then(|| events.try_recv().ok())?);
        for event in first.into_iter().chain(waiting) {
            match event {
                Event::Terminal(report) => match app.receive(report?, time::now()) {
                    Some(LoopRequest::Quit) => return Ok(None),
                    Some(LoopRequest::Suspend) => suspend(app, terminal)?,
                    Some(LoopRequest::Repaint) => terminal.forget(),
                    Some(LoopRequest::Copy(text)) => terminal.copy(&text),
                    None => {}
                },
                Event::Signal(Signal::Terminate(signal)) => return Ok(Some(signal)),
                Event::Signal(Signal::Suspend) => suspend(app, terminal)?,
                Event::Signal(Signal::Continued) => terminal.retake()?,
                Event::Signal(Signal::Resized) => terminal.forget(),
                Event::Wake => {}
            }
        }
    }
}

fn suspend(app: &mut App, terminal: &mut Terminal) -> io::Result<()> {
    let mut result = Ok(());
    app.suspend(time::now(), || {
        result = terminal.suspend();
        time::now()
    });
    result
}
