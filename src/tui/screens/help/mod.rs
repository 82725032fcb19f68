//! The rules, a page to each idea, and then the keys.

mod demonstration;
mod keys;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use self::demonstration::Demonstration;
use self::keys::KeyTable;
use super::{Flow, Screen};
use crate::games::GameKind;
use crate::rules::Seat;
use crate::runner::Client;
use crate::session::{Names, Player};
use crate::text::shorten;
use crate::time::Time;
use crate::tui::boards::{self, Looks};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Scope};
use crate::tui::paint::{Surface, centred, take_bottom, take_left, wrap};
use crate::tui::panels::{ChromeText, Notice, Tabs};
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (110, 30);

pub(super) struct Help {
    kind: GameKind,
    looks: Looks,
    /// The actions that have a use where it was opened.
    actions: Vec<Action>,
    tabs: Tabs,
    /// With when it began. `None` until the page has been laid out, and on the page of keys.
    demonstration: Option<(Demonstration, Time)>,
}

struct Layout {
    tabs: Rect,
    text: Rect,
    stage: Rect,
}

/// The help of the game that is being played, or of the main game if none is.
pub(in crate::tui) fn usual_help(game: Option<&Client>) -> Box<dyn Screen> {
    let kind = game.map_or(GameKind::Topsy, |game| game.session().kind());
    let actions = Action::all_in(Scope::Game(kind))
        .filter(|action| game.is_none_or(|game| action.is_offered(game.state())));
    Box::new(Help::new(kind, actions.collect()))
}

impl Help {
    pub(super) fn new(kind: GameKind, actions: Vec<Action>) -> Self {
        Self { kind, looks: boards::looks(kind), actions, tabs: Tabs::default(), demonstration: None }
    }

    pub(super) fn at_the_keys(kind: GameKind, actions: Vec<Action>) -> Self {
        Self { tabs: Tabs::at(boards::looks(kind).help_pages.len()), ..Self::new(kind, actions) }
    }

    const fn shows_keys(&self) -> bool {
        self.tabs.open == self.looks.help_pages.len()
    }

    fn layout(&self, area: Rect) -> Layout {
        let mut stage = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        let tabs = Tabs::take_room(&mut stage);
        let wanted = self.looks.demonstration_width;
        let room = wanted.max(stage.width * 2 / 5).min(stage.width * 3 / 5);
        let has_stage = !self.shows_keys() && room >= wanted * 5 / 8;
        let share = stage.width - if has_stage { room } else { 0 };
        let text = take_left(&mut stage, share - u16::from(has_stage));
        take_left(&mut stage, 2);
        Layout { tabs, text, stage }
    }

    fn lines(&self, width: u16, cx: &Context) -> Vec<Line<'static>> {
        match self.looks.help_pages.get(self.tabs.open) {
            Some(page) => wrap(&cx.with_keys(page.text, Scope::Game(self.kind)), width)
                .into_iter()
                .map(Line::from)
                .collect(),
            None => KeyTable::new(&self.looks, &self.actions, width, cx).lines(cx),
        }
    }
}

impl Screen for Help {
    fn handle(&mut self, input: Input, _: &Context) -> Flow {
        let page = self.tabs.open;
        match input {
            Input::Action(Action::Cancel | Action::Help) => return Flow::Close,
            Input::Action(Action::Confirm) if self.shows_keys() => return Flow::Close,
            Input::Click(Spot::Command(action)) => return Flow::Perform(action),
            _ => self.tabs.handle(&input, self.looks.help_pages.len() + 1),
        }
        self.demonstration.take_if(|_| self.tabs.open != page);
        Flow::Stay
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        if let (None, Some(page)) = (&self.demonstration, self.looks.help_pages.get(self.tabs.open)) {
            self.demonstration =
                Demonstration::new(page.demonstration).map(|demonstration| (demonstration, cx.now));
        }
        let text = self.layout(area).text;
        self.tabs.fit(self.lines(text.width, cx).len(), text);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let Layout { tabs, text, mut stage } = self.layout(area);
        let titles = self.looks.help_pages.iter().map(|page| page.title).chain(["Keys"]);
        self.tabs.draw(&Vec::from_iter(titles), tabs, surface);
        surface.lines(text, self.lines(text.width, surface.cx).into_iter().skip(self.tabs.scroll));
        if self.shows_keys() {
            KeyTable::new(&self.looks, &self.actions, text.width, surface.cx).mark(
                self.tabs.scroll,
                text,
                surface,
            );
        }
        if let Some((demonstration, start)) = &self.demonstration {
            let has_room = stage.height > 12;
            let caption_row = take_bottom(&mut stage, has_room.into());
            let banner = demonstration.draw(surface.cx.now.since(*start), stage, surface);
            let words =
                banner.map(|banner| if banner.detail.is_empty() { banner.headline } else { banner.detail });
            let words = words.unwrap_or_default().text(&surface.names);
            let caption = surface.span(shorten(&words, stage.width.into()), Role::Heading);
            surface.line(caption_row, Line::from(caption).centered());
        }
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let more = if self.tabs.has_more_below() {
            "There is more below: {down} scrolls."
        } else if self.shows_keys() && cx.mouse {
            "A click on a command uses it."
        } else {
            ""
        };
        let message = Notice::new(cx.with_keys(more, Scope::Game(self.kind)), Role::Muted);
        ChromeText {
            subtitle: self.kind.title().into(),
            ..ChromeText::new("Help", message, self.tabs.hints())
        }
    }

    fn names(&self) -> Names {
        Names::on_screen(self.kind, &vec![Player::Someone; Seat::MOST])
    }

    fn wake_at(&self, cx: &Context) -> Option<Time> {
        let (demonstration, start) = self.demonstration.as_ref()?;
        Some(cx.now + demonstration.rest(cx.now.since(*start), cx))
    }
}
