//! A guest's full screen: bytes in, and bytes out.

use std::ops::ControlFlow;
use std::time::Duration;

use crossterm::event::Event;
use ratatui::layout::Rect;

use super::app::{App, LoopRequest};
use super::keyboard::{Keyboard, Report};
use super::paint::Frame;
use super::terminal::{encode_update, modes};
use super::{Capabilities, Context, FullScreenGame, ThemeError, screens};
use crate::job::Waker;
use crate::table::{Client, Dismissal};

const LONGEST_PASTE: usize = 64 << 10;

pub(crate) struct Remote {
    app: App,
    keyboard: Keyboard,
    /// What the screen shows, if that is known.
    shown: Option<Frame>,
    /// Whether mouse reports are on, once our modes are set.
    mouse: Option<bool>,
    /// Goes to their clipboard with the next frame.
    copied: Option<String>,
}

impl Remote {
    /// `variable` looks in the guest's environment.
    pub(crate) fn new<G: FullScreenGame>(
        client: Client<G>,
        variable: impl Fn(&str) -> Option<String>,
        waker: Waker,
        now: Duration,
    ) -> Result<Self, ThemeError> {
        let mut cx = Context::for_guest(Capabilities::from_variables(variable))?;
        (cx.waker, cx.now) = (waker, now);
        let app = App::showing(screens::guest_screen(client, &cx), cx);
        Ok(Self { app, keyboard: Keyboard::new(LONGEST_PASTE), shown: None, mouse: None, copied: None })
    }

    /// Breaks when the guest leaves.
    pub(crate) fn receive(&mut self, bytes: &[u8], now: Duration) -> ControlFlow<()> {
        self.app.catch_up(now);
        for report in self.keyboard.read(bytes, now) {
            if matches!(&report, Report::Event(Event::Paste(text)) if text.len() > LONGEST_PASTE) {
                self.app.warn("That paste was dropped: it is more than 64 KiB.");
                continue;
            }
            match self.app.receive(report, now) {
                Some(LoopRequest::Quit) => return ControlFlow::Break(()),
                Some(LoopRequest::Repaint) => self.shown = None,
                Some(LoopRequest::Copy(text)) => self.copied = Some(text),
                Some(LoopRequest::Suspend) | None => {}
            }
        }
        ControlFlow::Continue(())
    }

    /// What is left of a flood could be any keys at all, so it goes too.
    pub(crate) fn lose_input(&mut self, warning: &str, now: Duration) {
        self.keyboard.skip_flood(now);
        self.app.warn(warning);
    }

    /// Empty when the screen is up to date.
    pub(crate) fn draw(&mut self, (width, height): (u16, u16), now: Duration) -> Vec<u8> {
        let frame = self.app.frame(Rect::new(0, 0, width, height), now);
        let mut bytes = Vec::new();
        if self.mouse.is_none() {
            bytes.extend((modes::enter() + &self.app.questions()).bytes());
        }
        let wants_mouse = self.app.wants_mouse();
        if self.mouse.replace(wants_mouse) != Some(wants_mouse) {
            bytes.extend(modes::mouse(wants_mouse).bytes());
        }
        bytes.extend(self.copied.take().map(|text| modes::copy(&text)).unwrap_or_default().bytes());
        bytes.extend(encode_update(self.shown.as_ref(), &frame).unwrap_or_default());
        self.shown = Some(frame);
        bytes
    }

    /// When there will next be something to do. A picture that changes counts only if it `can_draw`.
    pub(crate) fn wake_at(&self, can_draw: bool) -> Option<Duration> {
        self.keyboard.wake_at().into_iter().chain(self.app.wake_at().filter(|_| can_draw)).min()
    }

    pub(crate) fn dismissal(&self) -> Option<Dismissal> {
        self.app.dismissal()
    }

    /// Restores the terminal, and prints the parting words.
    pub(crate) fn leave(self, now: Duration) -> String {
        self.mouse.map(|_| modes::leave()).unwrap_or_default() + &self.app.leave(now).0
    }
}
