//! Pages to choose from by a row of tabs, each of which scrolls if it is too long.

use ratatui::layout::Rect;

use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, take_left, take_top, width_of};
use crate::tui::panels::Notice;
use crate::tui::theme::Role;

/// How many lines the keys for earlier and later scroll by.
const LEAP: isize = 8;

#[derive(Default)]
pub(crate) struct Tabs {
    pub(crate) open: usize,
    /// How many lines of the open page are above the view.
    pub(crate) scroll: usize,
    /// How many of its lines do not fit.
    overflow: usize,
}

impl Tabs {
    pub(crate) fn at(open: usize) -> Self {
        Self { open, ..Self::default() }
    }

    /// Takes the tabs' own rows off the top of `area`.
    pub(crate) fn take_room(area: &mut Rect) -> Rect {
        let is_tall = u16::from(area.height > 14);
        take_top(area, is_tall);
        take_top(area, 1 + is_tall)
    }

    /// Turns to another of so many pages, or scrolls.
    pub(crate) fn handle(&mut self, input: &Input, pages: usize) {
        let last = pages.saturating_sub(1);
        let (page, lines) = match *input {
            Input::Action(Action::Right | Action::Next | Action::Confirm) => (self.open + 1, 0),
            Input::Action(Action::Left | Action::Previous) => (self.open + last, 0),
            Input::Action(Action::First) => (0, 0),
            Input::Action(Action::Last) => (last, 0),
            Input::Click(Spot::Tab(page)) => (page, 0),
            Input::Action(Action::Up) => (self.open, -1),
            Input::Action(Action::Down) => (self.open, 1),
            Input::Action(Action::Earlier) => (self.open, -LEAP),
            Input::Action(Action::Later) => (self.open, LEAP),
            Input::Wheel(lines) => (self.open, lines),
            _ => return,
        };
        self.scroll = self.scroll.saturating_add_signed(lines);
        if page != self.open {
            *self = Self::at(page % (last + 1));
        }
    }

    /// Keeps the scrolling within a page of so many lines.
    pub(crate) fn fit(&mut self, lines: usize, area: Rect) {
        self.overflow = lines.saturating_sub(area.height.into());
        self.scroll = self.scroll.min(self.overflow);
    }

    /// For the corner.
    pub(crate) fn more_below(&self) -> Option<Notice> {
        (self.scroll < self.overflow).then(Notice::more_below)
    }

    pub(crate) fn hints() -> Vec<Hint> {
        vec![Hint(&[Action::Left, Action::Right], "page"), Hint(&[Action::Up, Action::Down], "scroll")]
    }

    /// A narrow row starts at the open page.
    pub(crate) fn draw(&self, titles: &[&str], mut row: Rect, surface: &mut Surface<'_>) {
        let is_cramped = titles.iter().map(|title| width_of(title) + 2).sum::<u16>() > row.width;
        for (page, title) in titles.iter().enumerate().skip(if is_cramped { self.open } else { 0 }) {
            let role = if page == self.open { Role::Selected } else { Role::Text };
            let tab = take_left(&mut row, width_of(title) + 2);
            surface.line(tab, surface.span(format!(" {title} "), role));
            surface.hotspot(tab, Spot::Tab(page));
            if page == self.open {
                surface.rest_cursor(tab.x, tab.y);
            }
        }
    }
}
