//! A club's first screen, which stays under every other: who waits for you, and where else to go.

mod draw;
mod input;
mod items;

use std::collections::VecDeque;

use ratatui::layout::Rect;
use strum::VariantArray;

use self::items::Target;
use super::menu::{Opener, own_places};
use super::{Cover, Flow, Interruption, Screen};
use crate::club::{Account, ClubError, GameNumber, League, Listing, Overview, Stage};
use crate::key::Key;
use crate::runner::Cue;
use crate::table::{ChatLine, LINES_KEPT};
use crate::time::Time;
use crate::tui::boards::Picture;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Field, List, ListItem, Notice, Tabs};

/// The most leagues that are shown.
const MOST_LEAGUES: u32 = 10;

#[derive(Clone, Copy, Debug, Eq, PartialEq, VariantArray)]
enum Page {
    Games,
    Standings,
    Leagues,
    Chat,
    Yours,
}

/// What the keyboard is doing.
enum Mode {
    Choosing,
    /// The list is of the person's finished games.
    LookingBack,
    Typing(Subject, Field),
    /// It is asking whether to remove this key.
    Removing(Key),
    /// It is showing a new member their code, in these words.
    Welcoming([String; 3]),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Subject {
    Chat,
    Name,
    Key,
}

/// A game, as far as it has come.
type Moment = (GameNumber, Stage, u32);

struct Lobby {
    account: Account,
    tabs: Tabs,
    list: List<Target>,
    mode: Mode,
    /// The club's revision that all this is of, and whether the lobby was on top then. `None` if it is out of date.
    read_at: Option<(u64, bool)>,
    overview: Overview,
    people_here: usize,
    leagues: Vec<League>,
    chat: VecDeque<ChatLine>,
    /// The numbers of the latest line of chat, and of the latest that has been on show.
    latest_line: i64,
    latest_line_shown: i64,
    /// The lessons, the puzzles and the person's record, as they stood when the lobby was last uncovered.
    places: Vec<ListItem<Opener>>,
    /// The board beside the list, and the game that it is of, if it is of one.
    picture: Option<(Option<Moment>, Option<Picture>)>,
    /// The latest challenge of the person's own that the list has shown.
    own_challenge: Option<GameNumber>,
    /// A game that has just begun, and that the person is waiting to play.
    to_open: Option<GameNumber>,
    /// When the item under the cursor last gave way to another by itself.
    shifted_at: Option<Time>,
    notice: Option<Notice>,
    cue: Option<Cue>,
}

pub(in crate::tui) fn lobby_screen(account: Account) -> Box<dyn Screen> {
    Box::new(Lobby {
        overview: account.own_games().unwrap_or_default(),
        latest_line_shown: account.last_old_line().unwrap_or_default(),
        account,
        tabs: Tabs::default(),
        list: List::default(),
        mode: Mode::Choosing,
        read_at: None,
        people_here: 0,
        leagues: Vec::new(),
        chat: VecDeque::new(),
        latest_line: 0,

        places: Vec::new(),
        picture: None,
        own_challenge: None,
        to_open: None,
        shifted_at: None,
        notice: None,
        cue: None,
    })
}

impl Lobby {
    fn page(&self) -> Page {
        Page::VARIANTS[self.tabs.open]
    }

    fn chosen_game(&self) -> Option<&Listing> {
        if let Target::Game(game) = &self.list.chosen()?.target { Some(game) } else { None }
    }

    /// Takes in how the person's games now stand, and gives a sentence on anything that is worth calling them for.
    fn hear(&mut self, overview: Overview, is_on_top: bool, cx: &Context) -> Option<Notice> {
        let (person, open) = (self.account.person(), self.account.last_opened().filter(|_| !is_on_top));
        let has_begun = |game: &&Listing| {
            self.overview
                .challenges
                .iter()
                .any(|old| old.number == game.number && old.seat_of(person).is_some())
        };
        let awaited = overview
            .in_play()
            .filter(has_begun)
            .find(|game| game.clock.is_some() || game.rematch_of.is_some());
        self.to_open = awaited.map(|game| game.number).filter(|_| is_on_top).or(self.to_open);
        let news = overview
            .news_since(&self.overview, person)
            .into_iter()
            .find(|(game, _)| Some(game.number) != open);
        let notice = news.map(|(game, words)| {
            self.cue = Some(if game.is_the_move_of(person) { Cue::YourMove } else { Cue::Offer });
            let is_a_rematch =
                game.stage == Stage::Challenge && game.rematch_of.is_some() && game.rematch_of == open;
            Notice::news(
                words
                    + &if is_a_rematch {
                        cx.with_keys(" {confirm} accepts it.", Scope::Everywhere)
                    } else {
                        String::new()
                    },
            )
        });
        self.overview = overview;
        notice
    }

    /// Reads all that the open page shows.
    fn read(&mut self, is_uncovered: bool, cx: &Context) -> Result<(), ClubError> {
        let news = self.hear(self.account.overview()?, true, cx);
        // The list of games shows the news itself.
        self.notice = news.filter(|_| self.page() != Page::Games).or(self.notice.take());
        self.people_here = self.account.count_those_here();
        if self.account.chat(1)?.last().map_or(0, |&(number, _)| number) != self.latest_line {
            let lines = self.account.chat(LINES_KEPT as u32)?;
            self.latest_line = lines.last().map_or(0, |&(number, _)| number);
            self.chat = lines.into_iter().map(|(_, line)| line).collect();
        }
        if self.page() == Page::Leagues {
            self.leagues = self.account.leagues(MOST_LEAGUES)?;
        }
        if is_uncovered {
            self.places = own_places(&cx.tracker()).into();
        }
        let had_items = self.list.chosen().is_some();
        let has_stayed = self.list.replace(self.items(cx)?, |old, new| old.target.is_same(&new.target));
        self.shifted_at = (had_items && !has_stayed && !is_uncovered).then_some(cx.now).or(self.shifted_at);
        self.choose_afresh(is_uncovered);
        Ok(())
    }

    /// Whoever comes back to the list wants the challenge that they have just made, or else what is most pressing.
    fn choose_afresh(&mut self, is_uncovered: bool) {
        let own = self
            .overview
            .challenges
            .iter()
            .filter(|game| game.maker == Some(self.account.person()))
            .map(|game| game.number)
            .max();
        let new = own.filter(|_| own > self.own_challenge && self.read_at.is_some());
        self.own_challenge = self.own_challenge.max(own);
        if is_uncovered && self.page() == Page::Games {
            let is_new = |item: &ListItem<Target>| matches!(&item.target, Target::Game(game) if Some(game.number) == new);
            self.list.choose(self.list.items.iter().position(is_new).unwrap_or(0));
        }
    }
}

impl Screen for Lobby {
    fn is_home(&self) -> bool {
        true
    }

    fn scope(&self) -> Scope {
        Scope::Lobby
    }

    fn commands(&self) -> Vec<Action> {
        let next = (!self.overview.your_move.is_empty()).then_some(Action::NextGame);
        [Action::NewGame].into_iter().chain(next).chain([Action::Chat, Action::Settings]).collect()
    }

    fn takes_text(&self) -> bool {
        // Whoever looks at the chat may start typing, and their q must not quit.
        matches!(self.mode, Mode::Typing(..)) || self.page() == Page::Chat && self.account.name().is_some()
    }

    fn has_text_to_select(&self) -> bool {
        matches!(self.mode, Mode::Welcoming(_))
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.respond_to(&input, cx).unwrap_or_else(|error| {
            self.notice = Some(Notice::refusal(error.to_string()));
            Flow::Stay
        })
    }

    fn catch_up(&mut self, cover: Cover, cx: &Context) -> Option<Interruption> {
        let is_on_top = cover == Cover::Nothing;
        let now = (self.account.revision(is_on_top), is_on_top);
        if self.read_at == Some(now) {
            return None;
        } else if !is_on_top {
            self.read_at = Some(now);
            return self.hear(self.account.own_games().ok()?, false, cx).map(Interruption::Notice);
        }
        let is_uncovered = self.places.is_empty() || self.read_at.is_some_and(|(_, was_on_top)| !was_on_top);
        if let Err(error) = self.read(is_uncovered, cx) {
            self.notice = Some(Notice::refusal(error.to_string()));
        }
        self.read_at = Some(now);
        None
    }

    /// Someone who leaves straight from their welcome has no other copy of their code.
    fn parting_words(&self) -> String {
        if let Mode::Welcoming(words) = &self.mode { words.join("\n\n") + "\n" } else { String::new() }
    }

    fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }

    fn take_flow(&mut self, cx: &Context) -> Flow {
        let is_free = matches!(self.mode, Mode::Choosing | Mode::LookingBack);
        let number = self.to_open.take_if(|_| is_free);
        number.and_then(|number| self.open_game(number, cx).ok()).unwrap_or(Flow::Stay)
    }

    fn wake_at(&self, cx: &Context) -> Option<Time> {
        let times = self.overview.in_play().filter_map(|game| game.time_left(cx.now)?.lasts());
        times.min().filter(|_| self.page() == Page::Games).map(|wait| cx.now + wait)
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        let person = self.account.person();
        for item in &mut self.list.items {
            if let Target::Game(game) = &item.target {
                item.detail = game.remark(person, cx.now);
            }
        }
        self.fit(area);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        self.draw_body(area, surface);
    }

    fn chrome_text(&self, _: &Context) -> ChromeText<'_> {
        self.chrome()
    }
}
