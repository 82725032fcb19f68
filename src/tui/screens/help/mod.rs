//! The rules, a page to each idea, and then the keys.

mod demonstration;
mod keys;

use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use self::demonstration::Demonstration;
use self::keys::KeyTable;
use super::{Flow, Screen};
use crate::text::shorten;
use crate::tui::boards::{BoardWidget, FullScreenGame};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, centred, take_bottom, take_left, take_top, wrap};
use crate::tui::panels::{ChromeText, Notice, tabs};
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (110, 30);

pub(super) struct Help<G: FullScreenGame> {
    /// Those that the game has a use for.
    actions: Vec<Action>,
    page: usize,
    /// With when it began. `None` until the page has been laid out, and on the page of keys.
    demonstration: Option<(Demonstration<G>, Duration)>,
    scroll: usize,
    /// How many lines of the page are out of view.
    overflow: usize,
}

struct Layout {
    tabs: Rect,
    text: Rect,
    stage: Rect,
}

impl<G: FullScreenGame> Help<G> {
    const PAGES: usize = G::Board::HELP_PAGES.len() + 1;

    pub(super) const fn new(actions: Vec<Action>) -> Self {
        Self { actions, page: 0, demonstration: None, scroll: 0, overflow: 0 }
    }

    pub(super) fn at_the_keys(actions: Vec<Action>) -> Self {
        Self { page: Self::PAGES - 1, ..Self::new(actions) }
    }

    const fn shows_keys(&self) -> bool {
        self.page + 1 == Self::PAGES
    }

    fn turn_to(&mut self, page: usize) {
        *self = Self { page: page % Self::PAGES, ..Self::new(std::mem::take(&mut self.actions)) };
    }

    fn layout(&self, area: Rect) -> Layout {
        let mut stage = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        let is_tall = stage.height > 14;
        take_top(&mut stage, is_tall.into());
        let tabs = take_top(&mut stage, 1 + u16::from(is_tall));
        let wanted = G::Board::DEMONSTRATION_WIDTH;
        let room = wanted.max(stage.width * 2 / 5).min(stage.width * 3 / 5);
        let has_stage = !self.shows_keys() && room >= wanted * 5 / 8;
        let share = stage.width - if has_stage { room } else { 0 };
        let text = take_left(&mut stage, share - u16::from(has_stage));
        take_left(&mut stage, 2);
        Layout { tabs, text, stage }
    }

    fn lines(&self, width: u16, cx: &Context) -> Vec<Line<'static>> {
        match G::Board::HELP_PAGES.get(self.page) {
            Some(page) => {
                wrap(&cx.with_keys(page.text, G::SCOPE), width).into_iter().map(Line::from).collect()
            }
            None => KeyTable::new::<G>(&self.actions, width, cx).lines(cx),
        }
    }
}

impl<G: FullScreenGame> Screen for Help<G> {
    fn handle(&mut self, input: Input, _: &Context) -> Flow {
        match input {
            Input::Action(Action::Cancel | Action::Help) => return Flow::Close,
            Input::Action(Action::Confirm) if self.shows_keys() => return Flow::Close,
            Input::Action(Action::Right | Action::Next | Action::Confirm) => self.turn_to(self.page + 1),
            Input::Action(Action::Left | Action::Previous) => self.turn_to(self.page + Self::PAGES - 1),
            Input::Action(Action::First) => self.turn_to(0),
            Input::Action(Action::Last) => self.turn_to(Self::PAGES - 1),
            Input::Click(Spot::Entry(page)) => self.turn_to(page),
            Input::Click(Spot::Command(action)) => return Flow::Perform(action),
            Input::Action(Action::Up) => self.scroll = self.scroll.saturating_sub(1),
            Input::Action(Action::Down) => self.scroll += 1,
            Input::Action(Action::Earlier) => self.scroll = self.scroll.saturating_sub(8),
            Input::Action(Action::Later) => self.scroll += 8,
            Input::Wheel(rows) => self.scroll = self.scroll.saturating_add_signed(rows),
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        if let (None, Some(page)) = (&self.demonstration, G::Board::HELP_PAGES.get(self.page)) {
            self.demonstration =
                Demonstration::new(page.demonstration).map(|demonstration| (demonstration, cx.now));
        }
        let text = self.layout(area).text;
        self.overflow = self.lines(text.width, cx).len().saturating_sub(text.height.into());
        self.scroll = self.scroll.min(self.overflow);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let Layout { tabs, text, mut stage } = self.layout(area);
        let titles = G::Board::HELP_PAGES.iter().map(|page| page.title).chain(["Keys"]);
        tabs::draw(&Vec::from_iter(titles), self.page, tabs, surface);
        surface.lines(text, self.lines(text.width, surface.cx).into_iter().skip(self.scroll));
        if self.shows_keys() {
            KeyTable::new::<G>(&self.actions, text.width, surface.cx).mark(self.scroll, text, surface);
        }
        if let Some((demonstration, start)) = &self.demonstration {
            let has_room = stage.height > 12;
            let caption_row = take_bottom(&mut stage, has_room.into());
            let caption =
                demonstration.draw(surface.cx.now.saturating_sub(*start), stage, surface).unwrap_or_default();
            let caption = surface
                .span(shorten(caption.lines().last().unwrap_or_default(), stage.width.into()), Role::Heading);
            surface.line(caption_row, Line::from(caption).centered());
        }
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let mut hints = vec![Hint(&[Action::Left, Action::Right], "page")];
        hints.extend((self.overflow > 0).then_some(Hint(&[Action::Up, Action::Down], "scroll")));
        let more = if self.scroll < self.overflow {
            "There is more below: {down} scrolls."
        } else if self.shows_keys() && cx.mouse {
            "A click on a command uses it."
        } else {
            ""
        };
        ChromeText {
            title: "Help",
            subtitle: G::TITLE.into(),
            corner: None,
            message: Notice::new(cx.with_keys(more, G::SCOPE), Role::Muted).into(),
            hints,
            exits: ChromeText::BACK,
        }
    }

    fn wake_at(&self, cx: &Context) -> Option<Duration> {
        let (demonstration, start) = self.demonstration.as_ref()?;
        Some(cx.now + demonstration.rest(cx.now.saturating_sub(*start), cx))
    }
}
