//! The stack of screens, and the keys and the mouse that drive the top one. It knows no terminal and no clock.

mod interpret;

use crossterm::event::Event;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::attention::{Attention, Title};
use super::capabilities::Glyphs;
use super::context::Context;
use super::graphics::Window;
use super::input::{Input, Spot};
use super::keyboard::Report;
use super::keymap::{self, Action, Key, Layout, Scope};
use super::paint::{Frame, Surface, centred, wrap};
use super::panels::{Chrome, Notice};
use super::prose::Prose;
use super::screens::{self, Cover, Flow, Interruption, Screen};
use super::terminal::modes;
use crate::job::Waker;
use crate::record::Record;
use crate::runner::{Client, Dismissal, NO_SUSPENDING};
use crate::store::{Home, OpenGame, SaveError, Setting};
use crate::table::Ability;
use crate::text::printable;
use crate::time::Time;
use crate::training::Reviews;

const SMALLEST: (u16, u16) = (30, 10);

/// What only the event loop can do.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum LoopRequest {
    Quit,
    Suspend,
    Repaint,
    Copy(String),
}

pub(crate) struct App {
    cx: Context,
    /// The screen that is on show.
    top: Box<dyn Screen>,
    /// The screens that it lies over, the nearest last.
    under: Vec<Box<dyn Screen>>,
    /// The game that opens when the last screen is closed. With none, that ends the program.
    fallback: Option<Record>,
    /// The app's own word, which covers the screen's message until the next key.
    notice: Option<Notice>,
    /// Whether the last key asked to quit, and was asked to confirm.
    is_leaving: bool,
    /// Whether the terminal has been asked how wide its symbols are.
    has_asked: bool,
    layout: Layout,
    attention: Attention,
    prose: Prose,
    pub(super) hotspots: Vec<(Rect, Spot)>,
    /// Closed screens whose games could not be saved, kept to try again on leaving, or else to print.
    unsaved: Vec<Box<dyn Screen>>,
}

impl App {
    pub(crate) fn new(first: Box<dyn Screen>, cx: Context) -> Self {
        cx.services.reviews.iter().for_each(Reviews::go_on);
        Self {
            top: first,
            under: Vec::new(),
            fallback: None,
            notice: None,
            is_leaving: false,
            has_asked: false,
            layout: Layout::default(),
            attention: Attention::default(),
            prose: Prose::default(),
            hotspots: Vec::new(),
            unsaved: Vec::new(),
            cx,
        }
    }

    /// Opens on the game that a record's text describes, and does not save it.
    #[cfg(any(test, feature = "internals"))]
    pub(crate) fn of_text(text: &str, cx: Context) -> Result<Self, Box<dyn std::error::Error>> {
        let game = OpenGame::new(&Record::parse(text.as_bytes())?, Home::Nowhere)?;
        Ok(Self::new(screens::start_game(game, cx.seed, None, &cx)?, cx))
    }

    /// With the analysis board open over the game, which has not yet had a moment to move.
    pub(crate) fn exploring(mut self) -> Self {
        self.dispatch(Input::Action(Action::Explore));
        self.catch_up(self.cx.now);
        self
    }

    /// With another screen over the top one, if there is another.
    pub(crate) fn under(mut self, screen: Option<Box<dyn Screen>>) -> Self {
        self.follow(screen.map_or(Flow::Stay, Flow::Open));
        self
    }

    /// With a game to open once every screen has been closed.
    pub(crate) fn falling_back_on(self, game: Record) -> Self {
        Self { fallback: Some(game), ..self }
    }

    pub(crate) fn with_warning(self, warning: Option<String>) -> Self {
        Self { notice: warning.map(Notice::warning), ..self }
    }

    #[cfg(test)]
    pub(super) const fn services(&self) -> &crate::runner::Services {
        &self.cx.services
    }

    pub(crate) fn waker(&self) -> &Waker {
        self.cx.services.jobs.waker()
    }

    pub(crate) fn warn(&mut self, warning: &str) {
        self.notice = Some(Notice::warning(warning));
    }

    pub(crate) fn wants_mouse(&self) -> bool {
        self.cx.mouse && !self.top.has_text_to_select()
    }

    pub(crate) fn dismissal(&self) -> Option<Dismissal> {
        self.game()?.dismissal().filter(|_| !self.has_a_home())
    }

    /// When the picture will next change by itself.
    pub(crate) fn wake_at(&self) -> Option<Time> {
        let table =
            self.game().into_iter().flat_map(|game| [game.wake_at(), game.clock_changes_at(self.cx.now)]);
        table.chain([self.top.wake_at(&self.cx)]).flatten().min()
    }

    /// What to ask the terminal before the next frame. Its answers come to [`Self::receive`].
    pub(super) fn take_questions(&mut self, window: Window, now: Time) -> String {
        let is_first = !std::mem::replace(&mut self.has_asked, true) && self.cx.glyphs != Glyphs::Ascii;
        self.cx.now = now;
        self.cx.take_questions(window) + if is_first { modes::WIDTH_QUESTION } else { "" }
    }

    pub(super) fn receive(&mut self, report: Report, now: Time) -> Option<LoopRequest> {
        match report {
            Report::Event(event) => self.handle(event, now),
            Report::Answer(answer) => {
                self.cx.probe.hear(answer, now);
                None
            }
            Report::WideSymbols => {
                self.cx.glyphs = Glyphs::Ascii;
                Some(LoopRequest::Repaint)
            }
        }
    }

    pub(crate) fn handle(&mut self, event: Event, now: Time) -> Option<LoopRequest> {
        self.catch_up(now);
        match event {
            Event::Key(event) => match Key::pressed(event)? {
                keymap::INTERRUPT => Some(LoopRequest::Quit),
                _ if self.top.takes_any_key() => self.dispatch(Input::Key(event)),
                keymap::SUSPEND if self.game().is_some_and(|game| !game.state().can(Ability::SetAside)) => {
                    self.notice = Some(Notice::refusal(NO_SUSPENDING));
                    None
                }
                keymap::SUSPEND => Some(LoopRequest::Suspend),
                keymap::REPAINT => Some(LoopRequest::Repaint),
                key if !self.cx.is_typing && !self.layout.is_meant(key, now) => None,
                key => {
                    let input = self.unless_prose(key, self.interpret_key(key, event));
                    self.dispatch(input)
                }
            },
            Event::Mouse(event) => self.dispatch(self.interpret_mouse(event)?),
            Event::Paste(text) => self.dispatch(Input::Paste(text)),
            // A terminal may scramble its contents on the way back to the size it had.
            Event::Resize(..) => Some(LoopRequest::Repaint),
            Event::FocusGained | Event::FocusLost => {
                self.attention.note_the_focus(event == Event::FocusGained);
                None
            }
        }
    }

    /// What to send the terminal for its title and its bell. `title` is the one that it has.
    pub(super) fn take_call(&mut self, title: &mut Title) -> String {
        let rings = self.attention.take_ring() && self.cx.has_a_bell();
        title.change_to(self.attention.title(self.game(), self.has_a_home()))
            + if rings { modes::BELL } else { "" }
    }

    /// Brings everything up to `now`, and draws.
    pub(crate) fn frame(&mut self, area: Rect, now: Time) -> Frame {
        self.catch_up(now);
        let flow = self.top.take_flow(&self.cx);
        if !matches!(flow, Flow::Stay) {
            self.follow(flow);
            self.catch_up(now);
        }
        // A message that finds no room takes some from the screen, so that it covers nothing.
        let (mut frame, lacking) = self.draw(Chrome::new(area, 0));
        if lacking > 0 {
            frame = self.draw(Chrome::new(area, lacking)).0;
        }
        self.hotspots = std::mem::take(&mut frame.hotspots);
        frame
    }

    /// Gives the frame, and how many more rows its message needs.
    fn draw(&mut self, chrome: Chrome) -> (Frame, u16) {
        let (area, mut lacking) = (chrome.area, 0);
        self.top.update(chrome.body, &self.cx);
        let mut surface = Surface::new(area, &self.cx);
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let text = wrap(&format!("Too small: the game needs {}x{}.", SMALLEST.0, SMALLEST.1), area.width);
            let middle = centred(area, area.width, text.len() as u16);
            surface.lines(middle, text.into_iter().map(|line| Line::from(line).centered()));
        } else {
            surface.names = self.top.names();
            self.top.draw(chrome.body, &mut surface);
            let mut text = self.top.chrome_text(&self.cx);
            text.message = self.notice.clone().map_or(text.message, Into::into);
            let covered = self.game().filter(|_| self.top.game().is_none());
            let offer = covered.and_then(|game| game.state().offer_to_answer());
            text.corner = offer
                .map(|(offer, _)| Notice::warning(format!("On offer: {}", offer.noun())))
                .or(text.corner);
            text.nameplates.extend(self.under.iter().flat_map(|screen| screen.running_clocks(&self.cx)));
            lacking = chrome.draw(&text, &mut surface);
        }
        (surface.finish(), lacking)
    }

    /// The clocks stop for as long as `stop` takes, which gives the time afterwards.
    pub(crate) fn suspend(&mut self, now: Time, stop: impl FnOnce() -> Time) {
        match self.game().and_then(|game| game.link().runner()) {
            Some(runner) => runner.suspend(now, stop),
            None => drop(stop()),
        }
    }

    /// Saves, and gives what to print once the screen has gone, with why a game could not be saved.
    pub(crate) fn leave(mut self, now: Time) -> (String, Option<SaveError>) {
        self.cx.now = now;
        let (mut words, mut failure) = (String::new(), None);
        let earlier = self.unsaved.len();
        for (index, mut screen) in self.unsaved.into_iter().chain(self.under).chain([self.top]).enumerate() {
            let error = screen.close(&self.cx);
            if index >= earlier {
                words += &screen.parting_words();
            } else if error.is_some() {
                words += &(screen.parting_words() + "\n");
            }
            failure = error.or(failure);
        }
        (words, failure)
    }

    /// The game that is being played, however many screens lie over it.
    pub(super) fn game(&self) -> Option<&Client> {
        self.under.iter().chain([&self.top]).rev().find_map(|screen| screen.game())
    }

    fn has_a_home(&self) -> bool {
        self.under.first().unwrap_or(&self.top).is_home()
    }

    /// Lets every screen hear from its table, from the top down.
    pub(crate) fn catch_up(&mut self, now: Time) {
        self.cx.now = now;
        let (mut cover, mut restarted) = (Cover::Nothing, None);
        for (depth, screen) in [&mut self.top].into_iter().chain(self.under.iter_mut().rev()).enumerate() {
            match screen.catch_up(cover, &self.cx) {
                Some(Interruption::Restart) => restarted = Some(depth),
                Some(Interruption::Notice(notice)) if !self.cx.is_typing => self.notice = Some(notice),
                _ => {}
            }
            screen.take_cue().into_iter().for_each(|cue| self.attention.call(cue));
            cover = cover.max(screen.cover());
        }
        if let Some(depth) = restarted {
            (0..depth).for_each(|_| _ = self.close_top());
            self.cx.has_usual_game = false;
        }
        if let Some(dismissal) = self.game().and_then(Client::dismissal).filter(|_| self.has_a_home()) {
            self.follow(Flow::Home);
            self.notice = Some(Notice::refusal(dismissal.to_string()));
            return self.catch_up(now);
        }
        if let Some(reason) = self.cx.services.jobs.take_failure() {
            self.warn(&format!("Something went wrong in the background, and was left unfinished: {reason}"));
        }
        self.cx.is_typing = self.top.takes_text();
    }

    fn dispatch(&mut self, input: Input) -> Option<LoopRequest> {
        let was_leaving = self.is_leaving;
        if !matches!(input, Input::Hover(_)) {
            (self.notice, self.is_leaving) = (None, false);
            self.attention.note_a_key();
        }
        match input {
            Input::Action(Action::Quit)
                if self.game().is_some_and(Client::is_hosting_anyone) && !was_leaving =>
            {
                self.is_leaving = true;
                self.warn(&self.cx.with_keys(
                    "This would send your guests away. Press {quit} again to quit.",
                    Scope::Everywhere,
                ));
            }
            Input::Action(Action::Quit) => return Some(LoopRequest::Quit),
            Input::Action(Action::Theme) => {
                let name = self.cx.value_after(Setting::Theme, 1);
                self.change(Setting::Theme, &name, &format!("Theme: {}.", printable(&name)));
            }
            Input::Action(Action::Bell) => {
                let words = if self.cx.has_a_bell() { "The bell is off." } else { "The bell is on." };
                self.change(Setting::Bell, &self.cx.value_after(Setting::Bell, 1), words);
            }
            Input::Action(action) if self.top.opened_by() == Some(action) => return self.follow(Flow::Close),
            Input::Action(Action::Help) => {
                return self
                    .follow(screens::command_list(&*self.top, &self.cx).map_or(Flow::Stay, Flow::Open));
            }
            // The list of commands could lead from the rules to the rules without end.
            Input::Action(Action::Rules)
                if self.under.iter().any(|screen| screen.opened_by() == Some(Action::Rules)) =>
            {
                return self.follow(Flow::Close);
            }
            Input::Action(Action::Rules) => {
                let kind = self
                    .top
                    .board()
                    .map(|board| board.kind())
                    .or(self.game().map(|game| game.session().kind()));
                return self.follow(Flow::Open(screens::rules_screen(kind.unwrap_or_default())));
            }
            Input::Action(Action::Ages) => self.cx.shows_ages = !self.cx.shows_ages,
            Input::Action(Action::Mouse) => {
                self.cx.mouse = !self.cx.mouse;
                let text = if self.cx.mouse { "Mouse on." } else { "Mouse off: text can be selected." };
                self.notice = Some(Notice::plain(text));
            }
            input => {
                let flow = self.top.handle(input, &self.cx);
                return self.follow(flow);
            }
        }
        None
    }

    /// Changes a setting. The message line then shows `words`, if there are any, or else the refusal.
    fn change(&mut self, setting: Setting, value: &str, words: &str) {
        let done = (!words.is_empty()).then(|| Notice::plain(words));
        self.notice =
            self.cx.change(setting, value).map_or_else(|refusal| Some(Notice::refusal(refusal)), |()| done);
    }

    fn follow(&mut self, flow: Flow) -> Option<LoopRequest> {
        match flow {
            Flow::Stay => return None,
            Flow::Copy(text) => return Some(LoopRequest::Copy(text)),
            Flow::Change(setting, value) => self.change(setting, &value, ""),
            Flow::Perform(action) => {
                // The screen underneath then holds its game again, or lets it go on, before it acts.
                self.close_top();
                self.catch_up(self.cx.now);
                self.hotspots.clear();
                return self.dispatch(Input::Action(action));
            }
            Flow::Close if !self.close_top() => return Some(LoopRequest::Quit),
            Flow::Close => {}
            Flow::Home => while !self.top.is_home() && self.close_top() {},
            Flow::Open(screen) => self.under.push(std::mem::replace(&mut self.top, screen)),
            Flow::Replace(screen) => {
                let old = std::mem::replace(&mut self.top, screen);
                self.retire(old);
            }
            Flow::Start(screen) => {
                let old = std::mem::replace(&mut self.top, screen);
                for screen in std::mem::take(&mut self.under).into_iter().chain([old]) {
                    if screen.is_home() { self.under.push(screen) } else { self.retire(screen) }
                }
                (self.cx.seed, self.cx.has_usual_game, self.fallback) = (self.cx.next_seed(), false, None);
            }
        }
        // The hotspots belong to a screen that is no longer on show.
        self.hotspots.clear();
        None
    }

    /// Closes the top screen, unless nothing could take its place.
    fn close_top(&mut self) -> bool {
        let fallback = || {
            let game = OpenGame::new(&self.fallback.take()?, Home::SavedGames).ok()?;
            screens::start_game(game, self.cx.seed, None, &self.cx).ok()
        };
        let Some(next) = self.under.pop().or_else(fallback) else { return false };
        let old = std::mem::replace(&mut self.top, next);
        self.retire(old);
        true
    }

    fn retire(&mut self, mut screen: Box<dyn Screen>) {
        if screen.close(&self.cx).is_some() {
            self.unsaved.push(screen);
        }
    }
}
