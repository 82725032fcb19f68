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
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::{Surface, centred, take_top, wrap};
use crate::tui::panels::{ChromeText, List, ListItem, Notice};
use crate::tui::theme::Role;

mod contents;
mod face;

pub(super) use self::contents::{SETTINGS_ADVICE, end_menu, main_menu, own_places, table_menu};
pub(crate) use self::contents::{host_again_menu, lessons_menu, puzzles_menu};
pub(super) use self::face::picture_of;

const WIDTH: u16 = 48;
const LARGEST_WITH_A_FACE: (u16, u16) = (92, 23);

/// An item has a target, and the game that the main menu pictures beside it.
type Item = ListItem<(Target, GameKind)>;

enum Target {
    /// What this action does in the game.
    Action(Action),
    Screen(Box<Opening>),
    /// Back to the screen underneath.
    Close,
    /// Starts a lesson, puzzles or a game in place of the menu.
    Step(NextStep),
    /// Starts this game in place of every screen, with guests if there is a plan.
    Game(Box<OpenGame>, Option<Plan>),
}

type Opening = dyn Fn(&Context) -> Box<dyn Screen>;
pub(super) type Opener = fn(&Context) -> Box<dyn Screen>;

#[derive(Default)]
struct Contents {
    items: Vec<Item>,
    /// The one to start on.
    next: usize,
    warning: Option<String>,
}

struct Menu {
    title: &'static str,
    read: Box<dyn Fn(&Context) -> Contents>,
    list: List<(Target, GameKind)>,
    /// The item that the contents last said to start on.
    next: usize,
    warning: Option<String>,
    /// Sentences that stand above the items.
    words: String,
    /// Whether the contents have yet to be read, or another screen may have changed what there is to say.
    is_stale: bool,
    /// The game's keys work through the main menu, which shows some of them.
    scope: Scope,
    /// Each game's picture, in their order. Only the main menu has any.
    pictures: Vec<Picture>,
}

fn item(
    label: impl Into<String>,
    detail: impl Into<String>,
    advice: impl Into<String>,
    target: Target,
) -> Item {
    Item::new(label, detail, advice, (target, GameKind::default()))
}

fn pictured(item: Item, game: GameKind) -> Item {
    item.map(|(target, _)| (target, game))
}

impl Menu {
    fn open(title: &'static str, scope: Scope, list: impl Fn(&Context) -> Contents + 'static) -> Box<Self> {
        Box::new(Self {
            title,
            read: Box::new(list),
            list: List::default(),
            next: 0,
            warning: None,
            words: String::new(),
            is_stale: true,
            scope,

            pictures: Vec::new(),
        })
    }

    fn follow(&mut self, cx: &Context) -> Flow {
        self.is_stale = true;
        let flow = match self.list.chosen().map(|item| &item.target.0) {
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
            (self.warning, self.is_stale) = (Some(sentence(clause)), false);
            Flow::Stay
        })
    }

    /// The name or the words, the picture, and the list.
    fn layout(&self, area: Rect) -> [Rect; 3] {
        let area = area.inner(Margin::new(1, 0));
        if self.pictures.is_empty() {
            let mut list = centred(area, WIDTH, area.height);
            let rows = if self.words.is_empty() { 0 } else { wrap(&self.words, list.width).len() as u16 + 1 };
            if rows > 0 {
                list = centred(list, WIDTH, rows + self.list.height(list.height.saturating_sub(rows)));
            }
            return [take_top(&mut list, rows), Rect::ZERO, list];
        }
        let mut list = centred(area, LARGEST_WITH_A_FACE.0, LARGEST_WITH_A_FACE.1);
        let [name, picture] = face::take_room(&mut list, self.list.height(0));
        [name, picture, centred(list, face::WIDTH, list.height)]
    }
}

impl Screen for Menu {
    fn scope(&self) -> Scope {
        self.scope
    }

    fn commands(&self) -> Vec<Action> {
        let action =
            |item: &Item| if let Target::Action(action) = item.target.0 { Some(action) } else { None };
        self.list.items.iter().filter_map(action).filter(|action| !action.is_common()).collect()
    }

    fn cover(&self) -> Cover {
        Cover::Holding
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        let is_listed = |action| {
            self.list.items.iter().any(|item| matches!(item.target.0, Target::Action(own) if own == action))
        };
        match input {
            Input::Action(Action::Cancel | Action::Menu) => return Flow::Close,

            Input::Action(Action::NewGame) if !self.pictures.is_empty() => {
                return Flow::Perform(Action::NewGame);
            }
            Input::Action(action) if is_listed(action) => return Flow::Perform(action),

            _ if self.list.handle(&input) => return self.follow(cx),
            _ => {}
        }
        Flow::Stay
    }

    fn catch_up(&mut self, cover: Cover, cx: &Context) -> Option<Interruption> {
        if cover == Cover::Nothing && std::mem::take(&mut self.is_stale) {
            let Contents { items, next, warning } = (self.read)(cx);
            // Rows may have come or gone above the chosen one.
            if !self.list.replace(items, |old, new| old.label == new.label && next == self.next) {
                self.list.choose(next);
            }
            (self.next, self.warning) = (next, warning);
        }
        None
    }

    fn update(&mut self, area: Rect, _: &Context) {
        let [.., area] = self.layout(area);
        self.list.fit(area.height);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let [name, stage, list] = self.layout(area);
        match self.words.as_str() {
            "" => face::draw_name(name, surface),
            words => surface.lines(name, surface.paragraph(words, name.width, Role::Text)),
        }
        if let Some(picture) = self.list.chosen().and_then(|item| self.pictures.get(item.target.1 as usize)) {
            picture.draw(stage, surface);
        }
        self.list.draw(centred(list, list.width, self.list.height(list.height)), surface);
    }

    fn chrome_text(&self, _: &Context) -> ChromeText<'_> {
        let advice = || Notice::aside(self.list.chosen().map_or("", |item| item.advice.as_str()));
        let hints = vec![Hint(&[Action::Up, Action::Down], "choose"), Hint(&[Action::Confirm], "open")];

        ChromeText {
            corner: self.list.more_below(),
            ..ChromeText::new(self.title, self.warning.clone().map_or_else(advice, Notice::warning), hints)
        }
    }
}
