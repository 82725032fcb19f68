//! The rules, a page to each idea.

mod demonstration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use self::demonstration::Demonstration;
use super::{Flow, Screen};
use crate::games::GameKind;
use crate::session::Names;
use crate::text::shorten;
use crate::time::Time;
use crate::tui::boards::{self, Looks};
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Scope};
use crate::tui::paint::{Surface, centred, take_bottom, take_left, wrap};
use crate::tui::panels::{ChromeText, Notice, Tabs};
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (110, 30);

struct Rules {
    kind: GameKind,
    looks: Looks,

    tabs: Tabs,
    /// With when it began. `None` until the page has been laid out.
    demonstration: Option<(Demonstration, Time)>,
}

struct Layout {
    tabs: Rect,
    text: Rect,
    stage: Rect,
}

pub(in crate::tui) fn rules_screen(kind: GameKind) -> Box<dyn Screen> {
    Box::new(Rules { kind, looks: boards::looks(kind), tabs: Tabs::default(), demonstration: None })
}

impl Rules {
    fn layout(&self, area: Rect) -> Layout {
        let mut stage = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        let tabs = Tabs::take_room(&mut stage);
        let wanted = self.looks.demonstration_width;
        let room = wanted.max(stage.width * 2 / 5).min(stage.width * 3 / 5);
        let has_stage = room >= wanted * 5 / 8;
        let share = stage.width - if has_stage { room } else { 0 };
        let text = take_left(&mut stage, share - u16::from(has_stage));
        take_left(&mut stage, 2);
        Layout { tabs, text, stage }
    }

    fn lines(&self, width: u16, cx: &Context) -> Vec<Line<'static>> {
        let text = self.looks.help_pages.get(self.tabs.open).map_or("", |page| page.text);
        wrap(&cx.with_keys(text, Scope::Game(self.kind)), width).into_iter().map(Line::from).collect()
    }
}

impl Screen for Rules {
    fn opened_by(&self) -> Option<Action> {
        Some(Action::Rules)
    }

    fn handle(&mut self, input: Input, _: &Context) -> Flow {
        let page = self.tabs.open;
        match input {
            Input::Action(Action::Cancel) => return Flow::Close,
            _ => self.tabs.handle(&input, self.looks.help_pages.len()),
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
        let titles = self.looks.help_pages.iter().map(|page| page.title);
        self.tabs.draw(&Vec::from_iter(titles), tabs, surface);
        surface.lines(text, self.lines(text.width, surface.cx).into_iter().skip(self.tabs.scroll));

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
        let more = if self.tabs.more_below().is_some() { "There is more below: {down} scrolls." } else { "" };
        let message = Notice::new(cx.with_keys(more, Scope::Game(self.kind)), Role::Muted);
        ChromeText { subtitle: self.kind.title().into(), ..ChromeText::new("Rules", message, Tabs::hints()) }
    }

    fn names(&self) -> Names {
        Names::of_sides(self.kind)
    }

    fn wake_at(&self, cx: &Context) -> Option<Time> {
        let (demonstration, start) = self.demonstration.as_ref()?;
        Some(cx.now + demonstration.rest(cx.now.since(*start), cx))
    }
}
