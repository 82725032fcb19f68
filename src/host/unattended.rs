//! Hosting with nobody at the keyboard.

use std::io;
use std::sync::mpsc;

use crate::bots::Bot;
use crate::job::Waker;
use crate::signals::{self, Reach, Signal};
use crate::table::{Event, News, Owner, Visitor};
use crate::time;

/// Until the game is over and everyone has left. Gives the signal that came first, if one did.
pub(crate) fn wait_for_the_end<G: Bot>(
    owner: &Owner<G>,
    ready: impl FnOnce() -> io::Result<()>,
    mut report: impl FnMut(String),
) -> io::Result<Option<i32>> {
    let (sender, signals) = mpsc::channel();
    let wakes = sender.clone();
    signals::watch(move |signal| _ = sender.send(Some(signal)))?;
    let mut client =
        owner.door().admit(Visitor::Onlooker, Waker::new(move || _ = wakes.send(None)), time::now());
    ready()?;
    let mut was_over = client.session().status().is_over();
    loop {
        while let Some(event) = client.next_event(time::now()) {
            let session = client.session();
            match event {
                Event::News(news @ (News::Arrived(_) | News::WentAway(_) | News::Returned(_))) => {
                    report(news.describe(session));
                }
                _ if session.status().is_over() && !was_over => report(session.describe_status()),
                _ => {}
            }
            was_over = session.status().is_over();
        }
        if was_over && !client.company().is_some_and(|company| company.is_anyone_connected()) {
            return Ok(None);
        }
        match signals.recv().ok().flatten() {
            Some(Signal::Terminate(signal)) => return Ok(Some(signal)),
            Some(Signal::Suspend) => owner.suspend(time::now(), || {
                signals::stop(Reach::Program);
                time::now()
            }),
            _ => {}
        }
    }
}
