//! Plain mode over a wire.

use std::io::{self, Write};

use super::guest::Visit;
use super::teletype::{Teletype, Typed};
use super::throttle::Throttle;
use crate::plain::{Plain, Typist, Voice};
use crate::runner::{Client, Dismissal};
use crate::ssh::UNREAD_INPUT_DROPPED;
use crate::text::read_lines;
use crate::time;

/// Gives why the guest was sent away, if they were.
pub(super) fn play(mut client: Client, wants_a_rematch: bool, visit: &Visit<'_>) -> Option<Dismissal> {
    let typist = Typist::Distant { sees_own_typing: visit.has_a_terminal };
    let mut game = Plain::new(&mut client, Printer { visit, text: Vec::new() }, Voice::Plain, typist);
    game.wants_a_rematch = wants_a_rematch;
    // A printer cannot fail.
    let _ = converse(&mut game, visit);
    let dismissal = game.dismissal().filter(|_| !game.is_over());
    let _ = game.finish(time::now());
    dismissal
}

fn converse(game: &mut Plain<'_, impl Write>, visit: &Visit<'_>) -> io::Result<()> {
    let (mut teletype, mut throttle) = (Teletype::default(), Throttle::default());
    game.greet()?;
    loop {
        if !visit.wire.has_room() {
            // The table keeps what happens meanwhile, and sends away a guest who falls too far behind.
            if game.dismissal().is_some() || !visit.wait(None) {
                return Ok(());
            }
            continue;
        } else if visit.wire.take_overflow() {
            game.say(UNREAD_INPUT_DROPPED)?;
        }
        let start = time::now();
        if game.advance(start)?.is_break() {
            return Ok(());
        }
        throttle.rest(start);
        match game.wants_a_line().then(|| next_line(visit, &mut teletype)).flatten() {
            Some(Typed::Line(line)) => game.receive(Some(line), time::now())?,
            Some(Typed::End) => game.receive(None, time::now())?,
            Some(Typed::Interrupt) => return Ok(()),
            None if visit.wait(game.wake_at(time::now())) => {}
            None => return Ok(()),
        }
    }
}

fn next_line(visit: &Visit<'_>, teletype: &mut Teletype) -> Option<Typed> {
    let typed = if visit.has_a_terminal {
        let mut echo = String::new();
        let typed =
            std::iter::from_fn(|| visit.wire.take_byte()).find_map(|byte| teletype.press(byte, &mut echo));
        visit.print(&echo);
        typed
    } else {
        visit.wire.take_line().and_then(|line| read_lines(&line[..]).next()?.ok()).map(Typed::Line)
    };
    typed.or_else(|| visit.wire.is_at_the_end().then_some(Typed::End))
}

/// Sends all that was written between two flushes at once.
struct Printer<'a> {
    visit: &'a Visit<'a>,
    text: Vec<u8>,
}

impl Write for Printer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.visit.print(&String::from_utf8_lossy(&std::mem::take(&mut self.text)));
        Ok(())
    }
}
