//! A list of places to go.

use ratatui::layout::{Margin, Rect};

use super::{Cover, Flow, Interruption, Screen, next_step, start_game};
use crate::games::GameKind;
use crate::runner::Plan;
use crate::store::OpenGame;
use crate::text::sentence;
use crate::training::NextStep;
use crate::tui::boards::Picture;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::{Surface, centred, take_top, width_of, wrap};
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::theme::Role;

mod contents;
mod face;

pub(super) use self::contents::{end_menu, main_menu, table_menu};
pub(crate) use self::contents::{host_again_menu, lessons_menu, puzzles_menu};

const WIDTH: u16 = 48;
const LARGEST_WITH_A_FACE: (u16, u16) = (92, 23);

struct Item {
    /// Stands above it, if it is the first of a group.
    heading: Option<&'static str>,
    label: String,
    /// How things stand there, in a few words.
    detail: String,
    /// A sentence for the message line.
    advice: String,
    target: Target,
    /// The game that the main menu pictures beside it.
    game: GameKind,
}

enum Target {
    /// What this action does in the game.
    Action(Action),
    Screen(Box<Opener>),
    /// Back to the screen underneath.
    Close,
    /// It takes the menu's place.
    Step(NextStep),
    /// Starts this game in place of every screen, with guests if there is a plan.
    Game(Box<OpenGame>, Option<Plan>),
}

type Opener = dyn Fn(&Context) -> Box<dyn Screen>;

#[derive(Default)]
struct Contents {
    items: Vec<Item>,
    /// The one to start on.
    next: usize,
    warning: Option<String>,
}

struct Menu {
    title: &'static str,
    list: Box<dyn Fn(&Context) -> Contents>,
    contents: Contents,
    /// Sentences that stand above the items.
    words: String,
    chosen: usize,
    /// Whether the contents have yet to be read, or another screen may have changed what there is to say.
    is_stale: bool,
    /// The game's keys work through the main menu, which shows some of them.
    scope: Scope,
    top: usize,
    has_more_below: bool,
    /// Each game's picture, in their order. Only the main menu has any.
    pictures: Vec<Picture>,
}

impl Item {
    fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        advice: impl Into<String>,
        target: Target,
    ) -> Self {
        Self {
            heading: None,
            label: label.into(),
            detail: detail.into(),
            advice: advice.into(),
            target,
            game: GameKind::default(),
        }
    }
}

impl Menu {
    fn open(title: &'static str, scope: Scope, list: impl Fn(&Context) -> Contents + 'static) -> Box<Self> {
        Box::new(Self {
            title,
            list: Box::new(list),
            chosen: 0,
            contents: Contents::default(),
            words: String::new(),
            is_stale: true,
            scope,
            top: 0,
            has_more_below: false,
            pictures: Vec::new(),
        })
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.contents.items.len().saturating_sub(1));
    }

    fn follow(&mut self, cx: &Context) -> Flow {
        self.is_stale = true;
        let flow = match self.contents.items.get(self.chosen).map(|item| &item.target) {
            Some(&Target::Action(action)) => Ok(Flow::Perform(action)),
            Some(Target::Screen(open)) => Ok(Flow::Open(open(cx))),
            Some(Target::Close) => Ok(Flow::Close),
            Some(&Target::Step(step)) => next_step::take(step, Flow::Replace, cx),
            Some(Target::Game(game, plan)) => {
                start_game((**game).clone(), cx.next_seed(), *plan, cx).map(Flow::Start)
            }
            None => Ok(Flow::Stay),
        };
        flow.unwrap_or_else(|clause| {
            (self.contents.warning, self.is_stale) = (Some(sentence(clause)), false);
            Flow::Stay
        })
    }

    /// Each row's item, or else its heading. Items are spaced out where there is room.
    fn rows(&self, height: u16) -> Vec<Row> {
        let rows =
            self.contents.items.iter().enumerate().flat_map(|(index, item)| {
                item.heading.map(Row::Heading).into_iter().chain([Row::Item(index)])
            });
        let rows: Vec<Row> = rows.collect();
        let gap = Row::Heading("");
        let in_groups = rows.chunk_by(|_, next| matches!(next, Row::Item(_))).collect::<Vec<_>>().join(&gap);
        let one_by_one = rows.chunks(1).collect::<Vec<_>>().join(&gap);
        let has_groups = in_groups.len() > rows.len();
        Some(if has_groups { in_groups } else { one_by_one })
            .filter(|spaced| spaced.len() <= height.into())
            .unwrap_or(rows)
    }

    /// The name or the words, the picture, and the list.
    fn layout(&self, area: Rect) -> [Rect; 3] {
        let area = area.inner(Margin::new(1, 0));
        if self.pictures.is_empty() {
            let mut list = centred(area, WIDTH, area.height);
            let rows = if self.words.is_empty() { 0 } else { wrap(&self.words, list.width).len() as u16 + 1 };
            if rows > 0 {
                list = centred(list, WIDTH, rows + self.rows(list.height.saturating_sub(rows)).len() as u16);
            }
            return [take_top(&mut list, rows), Rect::ZERO, list];
        }
        let mut list = centred(area, LARGEST_WITH_A_FACE.0, LARGEST_WITH_A_FACE.1);
        let [name, picture] = face::take_room(&mut list, self.rows(0).len() as u16);
        [name, picture, centred(list, face::WIDTH, list.height)]
    }
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Row {
    Heading(&'static str),
    Item(usize),
}

impl Screen for Menu {
    fn scope(&self) -> Scope {
        self.scope
    }

    fn commands(&self) -> Vec<Action> {
        let action = |item: &Item| if let Target::Action(action) = item.target { Some(action) } else { None };
        self.contents.items.iter().filter_map(action).filter(|action| !action.is_common()).collect()
    }

    fn cover(&self) -> Cover {
        Cover::Holding
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        let count = self.contents.items.len().max(1);
        let is_listed = |action| {
            self.contents.items.iter().any(|item| matches!(item.target, Target::Action(own) if own == action))
        };
        match input {
            Input::Action(Action::Cancel | Action::Menu) => return Flow::Close,
            Input::Action(Action::Confirm) => return self.follow(cx),
            Input::Action(Action::Down | Action::Next) => self.choose((self.chosen + 1) % count),
            Input::Action(Action::Up | Action::Previous) => self.choose((self.chosen + count - 1) % count),
            Input::Action(Action::First) => self.choose(0),
            Input::Action(Action::Last) => self.choose(count),
            Input::Action(Action::NewGame) if !self.pictures.is_empty() => {
                return Flow::Perform(Action::NewGame);
            }
            Input::Action(action) if is_listed(action) => return Flow::Perform(action),

            Input::Wheel(rows) => self.choose(self.chosen.saturating_add_signed(rows)),
            Input::Hover(Spot::Entry(index)) => self.choose(index),
            Input::Click(Spot::Entry(index)) => {
                self.choose(index);
                return self.follow(cx);
            }
            _ => {}
        }
        Flow::Stay
    }

    fn catch_up(&mut self, cover: Cover, cx: &Context) -> Option<Interruption> {
        if cover == Cover::Nothing && std::mem::take(&mut self.is_stale) {
            let old = std::mem::replace(&mut self.contents, (self.list)(cx));
            // Rows may have come or gone above the chosen one.
            let label =
                old.items.get(self.chosen).map(|item| &item.label).filter(|_| old.next == self.contents.next);
            let same = self.contents.items.iter().position(|item| Some(&item.label) == label);
            self.choose(same.unwrap_or(self.contents.next));
        }
        None
    }

    fn update(&mut self, area: Rect, _: &Context) {
        let [.., area] = self.layout(area);
        let (rows, height) = (self.rows(area.height), usize::from(area.height.max(1)));
        let row = rows.iter().position(|&row| row == Row::Item(self.chosen)).unwrap_or(0);
        let with_heading = self.top.min(row.saturating_sub(1)).min(rows.len().saturating_sub(height));
        self.top = with_heading.max((row + 1).saturating_sub(height));
        self.has_more_below = self.top + height < rows.len();
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let [name, stage, list] = self.layout(area);
        match self.words.as_str() {
            "" => face::draw_name(name, surface),
            words => surface.lines(name, surface.paragraph(words, name.width, Role::Text)),
        }
        if let Some(picture) =
            self.contents.items.get(self.chosen).and_then(|item| self.pictures.get(item.game as usize))
        {
            picture.draw(stage, surface);
        }
        let rows = self.rows(list.height);
        let area = centred(list, list.width, rows.len() as u16);
        for (&row, line) in rows.iter().skip(self.top).zip(area.rows()) {
            let index = match row {
                Row::Heading(heading) => {
                    surface.line(line, surface.span(heading, Role::Heading));
                    continue;
                }
                Row::Item(index) => index,
            };
            let (Item { label, detail, .. }, is_chosen) = (&self.contents.items[index], index == self.chosen);
            let label = format!("{} {label}", if is_chosen { "▸" } else { " " });
            let room = usize::from(line.width.saturating_sub(width_of(&label) + 2));
            // Half a detail could mislead.
            let detail = if usize::from(width_of(detail)) <= room { detail.as_str() } else { "" };
            let [strong, weak] = if is_chosen { [Role::Selected; 2] } else { [Role::Text, Role::Muted] };
            surface.line(
                line,
                vec![surface.span(label, strong), surface.span(format!(" {detail:>room$} "), weak)],
            );
            surface.hotspot(line, Spot::Entry(index));
            if is_chosen {
                surface.rest_cursor(line.x, line.y);
            }
        }
    }

    fn chrome_text(&self, _: &Context) -> ChromeText<'_> {
        let Contents { items, warning, .. } = &self.contents;
        let advice = || Notice::aside(items.get(self.chosen).map_or("", |item| item.advice.as_str()));
        let hints = vec![Hint(&[Action::Up, Action::Down], "choose"), Hint(&[Action::Confirm], "open")];
        let corner = self.has_more_below.then(|| Notice::new("▼ more below", Role::Muted));
        ChromeText {
            corner,
            ..ChromeText::new(self.title, warning.clone().map_or_else(advice, Notice::warning), hints)
        }
    }
}
