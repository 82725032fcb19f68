//! The game and whatever screen lies over it. It knows no terminal and no clock.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::boards::FullScreenGame;
use super::capabilities::Glyphs;
use super::context::Context;
use super::input::{Input, Spot};
use super::keyboard::Report;
use super::keymap::{self, Action, Key, Layout, Scope};
use super::paint::{Frame, Surface, centred, wrap};
use super::panels::{Chrome, Notice};
use super::screens::{self, Flow, GameScreen, Screen};
use super::terminal::modes;
use crate::job::Waker;
use crate::store::{OpenGame, SaveError};
use crate::table::{Dismissal, NO_SUSPENDING};
use crate::text::sentence;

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
    game: Box<dyn GameScreen>,
    /// The screens opened over the game, the visible one last.
    overlays: Vec<Box<dyn Screen>>,
    /// The app's own word, which covers the screen's message until the next key.
    notice: Option<Notice>,
    /// Whether the last key asked to quit, and was asked to confirm.
    is_leaving: bool,
    layout: Layout,
    hotspots: Vec<(Rect, Spot)>,
    /// Earlier games that could not be saved, kept to try again on leaving, or else to print.
    unsaved: Vec<Box<dyn GameScreen>>,
}

impl App {
    pub(crate) fn new<G: FullScreenGame>(game: OpenGame<G>, cx: Context) -> Self {
        Self::showing(screens::game_screen(game, cx.seed, &cx), cx)
    }

    pub(crate) fn showing(game: Box<dyn GameScreen>, cx: Context) -> Self {
        Self {
            is_leaving: false,
            cx,
            game,
            overlays: Vec::new(),
            notice: None,
            layout: Layout::default(),
            hotspots: Vec::new(),
            unsaved: Vec::new(),
        }
    }

    /// For a record's text, in a game that is not saved.
    #[cfg(any(test, feature = "internals"))]
    pub(crate) fn of_text(text: &str, cx: Context) -> Result<Self, crate::record::RecordError> {
        let (record, home) = (crate::record::Record::parse(text.as_bytes())?, crate::store::Home::Nowhere);
        let progress = &mut |_| std::ops::ControlFlow::Continue(());
        crate::games::with_game!(record.kind, G => Ok(Self::new(OpenGame::<G>::new(&record, home, progress)?, cx)))
    }

    /// With the analysis board open over the game, which has not yet had a moment to move.
    pub(crate) fn exploring(mut self) -> Self {
        self.dispatch(Input::Action(Action::Explore));
        self
    }

    /// With these screens open over the game, the visible one last.
    pub(crate) fn under(self, overlays: Vec<Box<dyn Screen>>) -> Self {
        Self { overlays, ..self }
    }

    pub(crate) fn with_warning(self, warning: Option<String>) -> Self {
        Self { notice: warning.map(Notice::warning), ..self }
    }

    pub(crate) fn waker(&self) -> &Waker {
        &self.cx.waker
    }

    pub(crate) fn warn(&mut self, warning: impl ToString) {
        self.notice = Some(Notice::warning(warning));
    }

    pub(crate) fn wants_mouse(&self) -> bool {
        self.cx.mouse && !self.screen().has_text_to_select()
    }

    pub(crate) fn dismissal(&self) -> Option<Dismissal> {
        self.game.dismissal()
    }

    /// When the picture will next change by itself.
    pub(crate) fn wake_at(&self) -> Option<Duration> {
        self.screen().wake_at(&self.cx).into_iter().chain(self.game.table_wakes_at(&self.cx)).min()
    }

    /// What to ask the terminal, whose answers come to [`Self::receive`].
    pub(super) fn questions(&self) -> String {
        let needs_the_background = self.cx.glyphs == Glyphs::Full && self.cx.theme.is_monochrome();
        let questions = [
            (modes::WIDTH_QUESTION, self.cx.glyphs != Glyphs::Ascii),
            (modes::BACKGROUND_QUESTION, needs_the_background),
        ];
        questions.into_iter().filter_map(|(question, is_wanted)| is_wanted.then_some(question)).collect()
    }

    pub(super) fn receive(&mut self, report: Report, now: Duration) -> Option<LoopRequest> {
        match report {
            Report::Event(event) => self.handle(event, now),
            Report::LightBackground => {
                self.cx.is_on_light_paper = true;
                None
            }
            Report::WideSymbols => {
                self.cx.glyphs = Glyphs::Ascii;
                Some(LoopRequest::Repaint)
            }
        }
    }

    pub(crate) fn handle(&mut self, event: Event, now: Duration) -> Option<LoopRequest> {
        self.catch_up(now);
        match event {
            Event::Key(event) => match Key::pressed(event)? {
                keymap::INTERRUPT => Some(LoopRequest::Quit),
                keymap::SUSPEND if self.game.is_hosted() => {
                    self.warn(sentence(NO_SUSPENDING));
                    None
                }
                keymap::SUSPEND => Some(LoopRequest::Suspend),
                keymap::REPAINT => Some(LoopRequest::Repaint),
                key if !self.cx.is_typing && !self.layout.is_meant(key, now) => None,
                key => self.dispatch(self.interpret_key(key, event)),
            },
            Event::Mouse(event) => self.dispatch(self.interpret_mouse(event)?),
            Event::Paste(text) => self.dispatch(Input::Paste(text)),
            // A terminal may scramble its contents on the way back to the size it had.
            Event::Resize(..) => Some(LoopRequest::Repaint),
            Event::FocusGained | Event::FocusLost => None,
        }
    }

    /// Brings everything up to `now`, and draws.
    pub(crate) fn frame(&mut self, area: Rect, now: Duration) -> Frame {
        self.catch_up(now);
        if let Some(flow) = self
            .overlays
            .last_mut()
            .map(|screen| screen.take_flow(&self.cx))
            .filter(|flow| !matches!(flow, Flow::Stay))
        {
            self.follow(flow);
            self.catch_up(now);
        }
        let chrome = Chrome::new(area);
        let (screen, cx) = self.screen_mut();
        screen.update(chrome.body, cx);

        let mut surface = Surface::new(area, &self.cx);
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let text = wrap(&format!("Too small: the game needs {}x{}.", SMALLEST.0, SMALLEST.1), area.width);
            let middle = centred(area, area.width, text.len() as u16);
            surface.lines(middle, text.into_iter().map(|line| Line::from(line).centered()));
        } else {
            let screen = self.screen();
            surface.names = screen.names();
            screen.draw(chrome.body, &mut surface);
            let mut text = screen.chrome_text(&self.cx);
            text.message = self.notice.clone().map_or(text.message, Into::into);
            chrome.draw(&text, &self.game.clocks(!self.overlays.is_empty(), &self.cx), &mut surface);
        }
        let mut frame = surface.finish();
        self.hotspots = std::mem::take(&mut frame.hotspots);
        frame
    }

    /// The clocks stop for as long as `stop` takes, which gives the time afterwards.
    pub(crate) fn suspend(&mut self, now: Duration, mut stop: impl FnMut() -> Duration) {
        self.game.suspend(now, &mut stop);
    }

    /// Saves, and gives what to print once the screen has gone, with why a game could not be saved.
    pub(crate) fn leave(mut self, now: Duration) -> (String, Option<SaveError>) {
        self.cx.now = now;
        let (mut words, mut failure) = (String::new(), None);
        for game in &mut self.unsaved {
            if let Some(error) = game.close(&self.cx) {
                words += &(game.parting_words() + "\n");
                failure = Some(error);
            }
        }
        let failure = self.game.close(&self.cx).or(failure);
        (words + &self.game.parting_words(), failure)
    }

    fn screen(&self) -> &dyn Screen {
        self.overlays.last().map_or(&*self.game, |screen| &**screen)
    }

    fn screen_mut(&mut self) -> (&mut dyn Screen, &Context) {
        let screen: &mut dyn Screen = match self.overlays.last_mut() {
            Some(screen) => &mut **screen,
            None => &mut *self.game,
        };
        (screen, &self.cx)
    }

    pub(crate) fn catch_up(&mut self, now: Duration) {
        self.cx.now = now;
        self.game.hold(self.overlays.iter().any(|screen| screen.holds_the_game()), &self.cx);
        self.game.catch_up(&self.cx);
        if self.game.take_restart() {
            self.overlays.clear();
        }
        self.cx.is_typing = self.screen().takes_text();
    }

    /// A key that means nothing as it stands acts as the one that it is in the place of.
    fn interpret_key(&self, key: Key, event: KeyEvent) -> Input {
        let screen = self.screen();
        let scope = if self.cx.is_typing { Scope::Everywhere } else { screen.scope() };
        let action = |key| self.cx.keymap().action(key, scope).map(Input::Action);
        let stand_in = match key.character() {
            Some(typed) if !self.cx.is_typing && screen.claims_key(typed) => return Input::Key(event),
            None if key == keymap::CONTROL_H => KeyCode::Backspace,
            Some(typed) if !self.cx.is_typing && !screen.has_key(typed) => {
                KeyCode::Char(self.layout.latin(typed))
            }
            _ => return action(key).unwrap_or(Input::Key(event)),
        };
        action(key)
            .filter(|_| !key.character().is_some_and(|typed| self.layout.misleads_with(typed)))
            .or_else(|| action(Key { code: stand_in, control: false }))
            .unwrap_or(Input::Key(stand_in.into()))
    }

    fn interpret_mouse(&self, event: MouseEvent) -> Option<Input> {
        let pointer = Position::new(event.column, event.row);
        let spot = self.hotspots.iter().rev().find(|(area, _)| area.contains(pointer)).map(|&(_, spot)| spot);
        match (event.kind, spot) {
            _ if !self.cx.mouse => None,
            (MouseEventKind::Down(MouseButton::Left), Some(Spot::Action(action))) => {
                Some(Input::Action(action))
            }
            (MouseEventKind::Down(MouseButton::Left), Some(spot)) => Some(Input::Click(spot)),
            (MouseEventKind::Down(MouseButton::Right), _) => Some(Input::Action(Action::Cancel)),
            (MouseEventKind::Moved, Some(spot)) => Some(Input::Hover(spot)),
            (MouseEventKind::ScrollUp, _) => Some(Input::Wheel(-1)),
            (MouseEventKind::ScrollDown, _) => Some(Input::Wheel(1)),
            _ => None,
        }
    }

    fn dispatch(&mut self, input: Input) -> Option<LoopRequest> {
        let was_leaving = self.is_leaving;
        if !matches!(input, Input::Hover(_)) {
            (self.notice, self.is_leaving) = (None, false);
        }
        match input {
            Input::Action(Action::Quit) if self.game.is_hosting_anyone() && !was_leaving => {
                self.is_leaving = true;
                self.warn(self.cx.with_keys(
                    "This would send your guests away. Press {quit} again to quit.",
                    Scope::Everywhere,
                ));
            }
            Input::Action(Action::Quit) => return Some(LoopRequest::Quit),
            Input::Action(Action::Theme) => {
                self.notice = Some(match self.cx.next_theme() {
                    Ok(()) => Notice::plain(format!("Theme: {}.", self.cx.theme.name())),

                    Err(error) => Notice::warning(error),
                });
            }
            Input::Action(Action::Mouse) => {
                self.cx.mouse = !self.cx.mouse;
                let text = if self.cx.mouse { "Mouse on." } else { "Mouse off: text can be selected." };
                self.notice = Some(Notice::plain(text));
            }
            input => {
                let (screen, cx) = self.screen_mut();
                let flow = screen.handle(input, cx);
                return self.follow(flow);
            }
        }
        None
    }

    fn follow(&mut self, flow: Flow) -> Option<LoopRequest> {
        match flow {
            Flow::Stay => return None,
            Flow::Copy(text) => return Some(LoopRequest::Copy(text)),
            Flow::Perform(action) => {
                self.overlays.pop();
                while self
                    .overlays
                    .pop_if(|screen| {
                        !screen.holds_the_game()
                            || !Action::all_in(screen.scope()).any(|known| known == action)
                    })
                    .is_some()
                {}
                self.hotspots.clear();
                return self.dispatch(Input::Action(action));
            }
            Flow::Close => drop(self.overlays.pop()),
            Flow::Open(screen) => self.overlays.push(screen),
            Flow::Help => self.overlays.push(self.game.help()),
            Flow::Start(game) => {
                let mut old = std::mem::replace(&mut self.game, game);
                if old.close(&self.cx).is_some() {
                    self.unsaved.push(old);
                }
                self.overlays.clear();
                (self.cx.seed, self.cx.has_usual_game) = (self.cx.next_seed(), false);
            }
        }
        // They belong to a screen that is no longer there.
        self.hotspots.clear();
        None
    }
}
