//! A guest's full screen: bytes in, and bytes out.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use crossterm::event::Event;

use super::app::{App, LoopRequest};
use super::attention::Title;
use super::graphics::Window;
use super::keyboard::{Keyboard, Report};
use super::terminal::{Encoder, modes};
use super::{Capabilities, Context, ThemeError, screens};
use crate::runner::{Client, Dismissal, Services};
use crate::store::{Preferences, SharedShelf};
use crate::time::Time;

const LONGEST_PASTE: usize = 64 << 10;

pub(crate) struct Remote {
    app: App,
    keyboard: Keyboard,
    /// The keys that have arrived and not yet been acted on.
    waiting: VecDeque<Report>,
    encoder: Encoder,
    /// Whether mouse reports are on, once our modes are set.
    mouse: Option<bool>,
    /// Goes to their clipboard with the next frame.
    copied: Option<String>,
    title: Title,
}

impl Remote {
    /// `variable` looks in the guest's environment.
    pub(crate) fn new(
        client: Client,
        variable: impl Fn(&str) -> Option<String>,
        preferences: SharedShelf<Preferences>,
        now: Time,
    ) -> Result<Self, ThemeError> {
        let services = Services { preferences, ..Services::with_no_files(client.link().jobs().clone()) };
        Self::start(services, variable, now, |cx| App::new(screens::game_screen(client, None, &cx), cx))
    }

    /// A club's lobby, with any game open over it.
    #[cfg(feature = "club")]
    pub(crate) fn at_a_club(
        account: &crate::club::Account,
        game: Option<Client>,
        variable: impl Fn(&str) -> Option<String>,
        now: Time,
    ) -> Result<Self, ThemeError> {
        Self::start(account.services(), variable, now, |cx| {
            let game = game.map(|client| screens::game_screen(client, None, &cx));
            App::new(screens::lobby_screen(account.clone()), cx).under(game)
        })
    }

    fn start(
        services: Services,
        variable: impl Fn(&str) -> Option<String>,
        now: Time,
        open: impl FnOnce(Context) -> App,
    ) -> Result<Self, ThemeError> {
        let mut cx = Context::for_guest(services, Capabilities::from_variables(variable))?;
        cx.now = now;
        Ok(Self {
            app: open(cx),
            keyboard: Keyboard::new(LONGEST_PASTE),
            waiting: VecDeque::new(),
            encoder: Encoder::default(),
            mouse: None,
            copied: None,
            title: Title::NONE,
        })
    }

    /// The game that is open, if one is.
    pub(crate) fn game(&self) -> Option<&Client> {
        self.app.game()
    }

    /// Takes in bytes, whose keys then wait for [`Self::act`].
    pub(crate) fn receive(&mut self, bytes: &[u8], now: Time) {
        self.app.catch_up(now);
        self.waiting.extend(self.keyboard.read(bytes, now));
    }

    pub(crate) fn has_keys_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Acts on the next key that is waiting, if one is. It breaks when the guest leaves.
    pub(crate) fn act(&mut self, now: Time) -> ControlFlow<()> {
        match self.waiting.pop_front() {
            Some(Report::Event(Event::Paste(text))) if text.len() > LONGEST_PASTE => {
                self.app.warn("That paste was dropped: it is more than 64 KiB.");
            }
            report => match report.and_then(|report| self.app.receive(report, now)) {
                Some(LoopRequest::Quit) => return ControlFlow::Break(()),
                Some(LoopRequest::Repaint) => self.encoder.forget(),
                Some(LoopRequest::Copy(text)) => self.copied = Some(text),
                Some(LoopRequest::Suspend) | None => {}
            },
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn warn(&mut self, warning: &str) {
        self.app.warn(warning);
    }

    /// What is left of a flood could be any keys at all, so it goes too.
    pub(crate) fn lose_input(&mut self, warning: &str, now: Time) {
        self.keyboard.skip_flood(now);
        self.app.warn(warning);
    }

    /// Empty when the screen is up to date.
    pub(crate) fn draw(&mut self, window: Window, now: Time) -> Vec<u8> {
        let questions = self.app.take_questions(window, now);
        let (frame, mut bytes) = (self.app.frame(window.area(), now), Vec::new());
        if self.mouse.is_none() {
            bytes.extend(modes::enter().bytes());
        }
        if !questions.is_empty() {
            bytes.extend(questions.bytes());
            self.encoder.forget();
        }
        let wants_mouse = self.app.wants_mouse();
        if self.mouse.replace(wants_mouse) != Some(wants_mouse) {
            bytes.extend(modes::mouse(wants_mouse).bytes());
        }
        bytes.extend(self.copied.take().map(|text| modes::copy(&text)).unwrap_or_default().bytes());
        bytes.extend(self.encoder.update(frame).unwrap_or_default());
        bytes.extend(self.app.take_call(&mut self.title).bytes());
        bytes
    }

    /// When there will next be something to do. A picture that changes counts only if it `can_draw`.
    pub(crate) fn wake_at(&self, can_draw: bool) -> Option<Time> {
        self.keyboard.wake_at().into_iter().chain(self.app.wake_at().filter(|_| can_draw)).min()
    }

    pub(crate) fn dismissal(&self) -> Option<Dismissal> {
        self.app.dismissal()
    }

    /// Restores the terminal, and prints the parting words.
    pub(crate) fn leave(mut self, now: Time) -> String {
        self.title.change_to(None)
            + self.encoder.erasure()
            + &self.mouse.map(|_| modes::leave()).unwrap_or_default()
            + &self.app.leave(now).0
    }
}
