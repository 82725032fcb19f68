//! Plain mode over a wire.

use std::io::{self, Write};

use super::teletype::{Teletype, Typed};
use super::visit::Visit;
use crate::plain::{Plain, Typist, Voice};
use crate::runner::{Client, Dismissal};
use crate::ssh::UNREAD_INPUT_DROPPED;
use crate::text::read_lines;
use crate::time;

/// Gives why the guest was sent away, if they were.
pub(super) fn play(mut client: Client, wants_a_rematch: bool, reader: &mut Reader<'_>) -> Option<Dismissal> {
    let visit = reader.visit;
    let typist = Typist::Distant { sees_own_typing: visit.has_a_terminal };
    let mut game = Plain::new(&mut client, Printer::new(visit), Voice::Plain, typist);
    game.wants_a_rematch = wants_a_rematch;
    // A printer cannot fail.
    let _ = converse(&mut game, reader);
    let dismissal = game.dismissal().filter(|_| !game.is_over());
    let _ = game.finish(time::now());
    dismissal
}

fn converse(game: &mut Plain<'_, impl Write>, reader: &mut Reader<'_>) -> io::Result<()> {
    let visit = reader.visit;
    game.greet()?;
    loop {
        if !visit.wire.has_room() {
            // The table keeps what happens meanwhile, and sends away a guest who falls too far behind.
            if game.dismissal().is_some() || !visit.wait(None, Some(game.client())) {
                return Ok(());
            }
            continue;
        } else if visit.wire.take_overflow() {
            game.say(UNREAD_INPUT_DROPPED)?;
        }
        if visit.is_over() || game.advance(time::now())?.is_break() {
            return Ok(());
        }
        visit.rest();
        match game.wants_a_line().then(|| reader.next_line()).flatten() {
            Some(Typed::Line(line)) => game.receive(Some(line), time::now())?,
            Some(Typed::End) => game.receive(None, time::now())?,
            Some(Typed::Interrupt) => return Ok(()),
            None if visit.wait(game.wake_at(time::now()), Some(game.client())) => {}
            None => return Ok(()),
        }
    }
}

/// Makes lines of what a caller sends.
pub(super) struct Reader<'a> {
    pub(super) visit: &'a Visit<'a>,
    teletype: Teletype,
}

impl<'a> Reader<'a> {
    pub(super) fn new(visit: &'a Visit<'a>) -> Self {
        Self { visit, teletype: Teletype::default() }
    }

    /// Waits for a line, and calls `meanwhile` whenever it is woken. `None` once there will be no more.
    pub(super) fn wait_for_a_line(&mut self, mut meanwhile: impl FnMut()) -> Option<String> {
        loop {
            self.visit.rest();
            // Lines wait while the answers to earlier ones have not arrived, so that those cannot pile up.
            if self.visit.wire.has_room() && !self.visit.is_over() {
                meanwhile();
                match self.next_line() {
                    Some(Typed::Line(line)) => return Some(line),
                    Some(Typed::End | Typed::Interrupt) => return None,
                    None => {}
                }
            }
            if self.visit.is_over() || !self.visit.wait(None, None) {
                return None;
            }
        }
    }

    /// `None` if a whole line has not come yet.
    fn next_line(&mut self) -> Option<Typed> {
        let Self { visit, teletype } = self;
        let typed = if visit.has_a_terminal {
            let mut echo = String::new();
            let typed = std::iter::from_fn(|| visit.wire.take_byte())
                .find_map(|byte| teletype.press(byte, &mut echo));
            visit.print(&echo);
            typed
        } else {
            visit.wire.take_line().and_then(|line| read_lines(&line[..]).next()?.ok()).map(Typed::Line)
        };
        typed.or_else(|| visit.wire.is_at_the_end().then_some(Typed::End))
    }
}

/// Sends all that was written between two flushes at once.
pub(super) struct Printer<'a> {
    visit: &'a Visit<'a>,
    text: Vec<u8>,
}

impl<'a> Printer<'a> {
    pub(super) const fn new(visit: &'a Visit<'a>) -> Self {
        Self { visit, text: Vec::new() }
    }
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
