//! Hosting with nobody at the keyboard.

use std::io::{self, Write};
use std::sync::mpsc;

use crate::runner::{Client, Event};
use crate::session::Session;
use crate::signals::{self, Signal};
use crate::{plain, time};

/// Waits until the game is over and everyone has left, and gives the signal that came first, if one did.
///
/// Each event is given to `report`, with the game as it then stands and whether the event ended it.
/// Trouble with saving goes to standard error, where a log will have it.
pub(crate) fn wait_for_the_end(
    client: &mut Client,
    ready: impl FnOnce() -> io::Result<()>,
    mut report: impl FnMut(&Event, &Session, bool),
) -> io::Result<Option<i32>> {
    let (sender, signals) = mpsc::channel();
    let wakes = sender.clone();
    signals::watch(move |signal| _ = sender.send(Some(signal)));
    client.link().jobs().waker().connect(move || _ = wakes.send(None));
    ready()?;
    let mut was_over = client.session().status().is_over();
    loop {
        while let Some(event) = client.next_event(time::now()) {
            let session = client.session();
            if let Event::Saving(words, _) = &event {
                let _ = writeln!(io::stderr(), "{words}");
            }
            report(&event, session, session.status().is_over() && !was_over);
            was_over = session.status().is_over();
        }
        if was_over && !client.is_hosting_anyone() {
            return Ok(None);
        }
        match signals.recv().ok().flatten() {
            Some(Signal::Terminate(signal)) => return Ok(Some(signal)),
            Some(Signal::Suspend) => client.link().runner().into_iter().for_each(plain::suspend),
            _ => {}
        }
    }
}
