//! The lobby's pages, and the words round them.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::items::Target;
use super::{Lobby, Mode, Page, Subject};
use crate::club::Stage;
use crate::games::GameKind;
use crate::rules::Message;
use crate::tui::boards::Picture;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, centred, take_bottom, take_left, take_top, wrap};
use crate::tui::panels::{ChromeText, Escape, MessageLine, Notice, Tabs, chat};
use crate::tui::screens::SMALLEST_PICTURE;
use crate::tui::screens::menu::picture_of;
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (116, 38);
const NARROWEST_LIST: u16 = 41;
const WIDEST_TEXT: u16 = 64;
/// The rows of the club's chat under the picture, where the window is tall.
const CHAT_ROWS: u16 = 7;

/// Where each part of a page goes.
struct Areas {
    tabs: Rect,
    page: Rect,
    picture: Rect,
    chat: Rect,
}

impl Lobby {
    fn areas(&self, area: Rect) -> Areas {
        let mut rest = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        let tabs = Tabs::take_room(&mut rest);
        // A row parts the page from the message line, and takes a prompt's advice.
        take_bottom(&mut rest, 1);
        let has_boards = self.page() == Page::Games || matches!(self.mode, Mode::LookingBack);
        if !has_boards
            || rest.width <= NARROWEST_LIST + SMALLEST_PICTURE.0
            || rest.height < SMALLEST_PICTURE.1
        {
            return Areas {
                tabs,
                page: take_left(&mut rest, WIDEST_TEXT),
                picture: Rect::ZERO,
                chat: Rect::ZERO,
            };
        }
        let width = NARROWEST_LIST.max(rest.width * 9 / 20);
        let page = take_left(&mut rest, width);
        take_left(&mut rest, 2);
        let has_chat = self.page() == Page::Games
            && !self.chat.is_empty()
            && rest.height >= SMALLEST_PICTURE.1 + 3 + CHAT_ROWS;
        let chat = take_bottom(&mut rest, if has_chat { CHAT_ROWS } else { 0 });
        Areas { tabs, page, picture: rest, chat }
    }

    /// Scrolls to what is chosen, and reads its board if that has room and has changed.
    pub(super) fn fit(&mut self, area: Rect) {
        let Areas { page, picture, chat, .. } = self.areas(area);
        self.list.fit(page.height);
        let rows = match self.page() {
            // The panel's frame takes two rows.
            Page::Chat => chat::count_rows(&self.chat, page.width) + 2,
            _ => self.league_lines(page.width).len(),
        };
        self.tabs.fit(rows, page);
        if self.page() == Page::Chat || !chat.is_empty() {
            self.latest_line_shown = self.latest_line;
        }
        let game = self.chosen_game();
        let wanted = game.map(|game| (game.number, game.stage, game.moves));
        if !picture.is_empty() && self.picture.as_ref().is_none_or(|(shown, _)| *shown != wanted) {
            let session = game.and_then(|game| self.account.preview(game).ok());
            self.picture = Some((
                wanted,
                session.map(|session| Picture::of(&session)).or_else(|| picture_of(GameKind::default())),
            ));
        }
    }

    fn league_lines(&self, width: u16) -> Vec<(String, Role)> {
        let wrapped = |text: &str, role| wrap(text, width).into_iter().map(move |line| (line, role));
        let mut lines = Vec::new();
        for league in &self.leagues {
            lines.extend(
                wrapped(&format!("{}: {}", league.name, league.progress()), Role::Heading)
                    .chain(wrapped(&league.terms, Role::Muted)),
            );
            let roles = [Role::Muted].into_iter().chain(std::iter::repeat(Role::Text));
            lines.extend(
                league.lines(width.into()).into_iter().zip(roles).chain([(String::new(), Role::Text)]),
            );
        }
        if lines.is_empty() {
            lines.extend(wrapped("There is no league yet. In one, each member plays each other twice. The organiser can start it.", Role::Text));
        }
        lines
    }

    pub(super) fn draw_body(&self, area: Rect, surface: &mut Surface<'_>) {
        if let Mode::Welcoming(words) = &self.mode {
            return draw_welcome(words, area, surface);
        }
        let Areas { tabs, mut page, picture, mut chat } = self.areas(area);
        let chat_title = if self.latest_line > self.latest_line_shown { "Chat•" } else { "Chat" };
        self.tabs.draw(&["Games", "Standings", "Leagues", chat_title, "Yours"], tabs, surface);
        match self.page() {
            Page::Leagues => {
                let lines = self.league_lines(page.width).into_iter().skip(self.tabs.scroll);
                surface.lines(
                    page,
                    Vec::from_iter(lines.map(|(text, role)| Line::from(surface.span(text, role)))),
                );
            }
            Page::Chat => {
                chat::draw_earlier(&self.chat, self.tabs.scroll, page.height, &mut page, surface);
            }
            Page::Games | Page::Standings | Page::Yours => self.list.draw(page, surface),
        }
        if let Some((_, Some(board))) = &self.picture {
            board.draw(picture, surface);
        }
        chat::draw(&self.chat, chat.height, &mut chat, surface);
    }

    pub(super) fn chrome(&self) -> ChromeText<'_> {
        let who = self.account.name().map_or("a visitor".into(), |name| name.to_string());
        let here = match self.people_here {
            0 | 1 => "only you here".into(),
            people => format!("{people} here"),
        };
        let more = self.list.more_below().or(self.tabs.more_below().filter(|_| self.page() == Page::Leagues));
        let escape = match self.mode {
            Mode::Choosing if self.page() == Page::Games => Escape::Menu,
            Mode::Removing(_) => Escape::Keep,
            Mode::Welcoming(_) => Escape::Lobby,
            _ => Escape::Back,
        };
        ChromeText {
            subtitle: Message::from(format!("{}; you are {who}; {here}", self.account.club().name())),
            corner: more,
            escape,
            ..ChromeText::new("Lobby", self.message(), self.hints())
        }
    }

    fn message(&self) -> MessageLine<'_> {
        let outage = self.account.outage().map(|error| Notice::refusal(error.as_an_outage()));
        let or =
            |advice: &str| self.notice.clone().or(outage.clone()).unwrap_or_else(|| Notice::aside(advice));
        match &self.mode {
            Mode::Typing(Subject::Chat, field) => {
                MessageLine::Prompt("Say:", field, or("The whole club can read it."))
            }
            Mode::Typing(Subject::Name, field) => {
                MessageLine::Prompt("Your name:", field, or("The others will know you by it."))
            }
            Mode::Typing(Subject::Key, field) => {
                MessageLine::Prompt("Key:", field, or("Paste the line in ~/.ssh/id_ed25519.pub."))
            }
            Mode::Removing(_) => Notice::warning("Remove this key? Your code still works.").into(),
            Mode::Welcoming(_) => or("Copy it somewhere safe before you go on.").into(),
            _ if self.page() == Page::Leagues => or("A win is 2 points, and a draw 1.").into(),
            _ if self.page() == Page::Chat => or("It waits here for those who are away.").into(),
            _ => {
                let advice = self.list.chosen().map_or("", |item| item.advice.as_str());
                // The terms of a challenge must be seen before it is accepted, however small the window.
                let is_needed = self.chosen_game().is_some_and(|game| game.stage == Stage::Challenge);
                self.notice
                    .clone()
                    .or(outage)
                    .unwrap_or_else(|| if is_needed { Notice::plain(advice) } else { Notice::aside(advice) })
                    .into()
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let (pages, new_game) =
            (Hint(&[Action::Left, Action::Right], "page"), Hint(&[Action::NewGame], "new game"));
        let (enter, scroll) =
            (|verb| Hint(&[Action::Confirm], verb), Hint(&[Action::Up, Action::Down], "scroll"));
        let person = self.account.person();
        match (&self.mode, self.list.chosen().map(|item| &item.target)) {
            (Mode::Typing(Subject::Chat, _), _) => vec![enter("send")],
            (Mode::Typing(Subject::Name, _), _) => vec![enter("join")],
            (Mode::Typing(Subject::Key, _), _) => vec![enter("add it")],
            (Mode::Removing(_), _) => vec![enter("remove")],
            (Mode::Welcoming(_), _) => vec![Hint(&[Action::Copy], "copy")],
            _ if self.page() == Page::Chat => vec![enter("write"), pages, scroll],
            _ if self.page() == Page::Leagues => vec![pages, scroll],
            (_, Some(Target::Game(game))) => match (game.stage, game.seat_of(person).is_some()) {
                (Stage::Challenge, true) if game.challenges(person) => {
                    vec![enter("accept"), Hint(&[Action::Decline], "decline"), pages, new_game]
                }
                (Stage::Challenge, true) => vec![Hint(&[Action::Decline], "drop it"), pages, new_game],
                (Stage::Challenge, false) => vec![enter("accept"), pages, new_game],
                (Stage::Declined | Stage::Lapsed, _) => vec![pages, new_game],
                (_, false) => vec![enter("watch"), pages, new_game],
                (_, true) => vec![enter("open "), pages, new_game],
            },
            (_, Some(Target::Challenge(Some(_), _))) => vec![enter("challenge"), pages],
            (_, Some(Target::Key(_))) => vec![enter("remove"), pages],
            (_, Some(Target::Nothing) | None) => vec![pages, new_game],
            _ => vec![enter("open "), pages, new_game],
        }
    }
}

fn draw_welcome(words: &[String; 3], area: Rect, surface: &mut Surface<'_>) {
    let mut area = centred(area.inner(Margin::new(1, 0)), WIDEST_TEXT, area.height);
    let paragraphs = words
        .iter()
        .zip([Role::Text, Role::Key, Role::Text])
        .map(|(text, role)| surface.paragraph(text, area.width, role));
    let lines = Vec::from_iter(paragraphs).join(&Line::default());
    let above = area.height.saturating_sub(lines.len() as u16) / 2;
    take_top(&mut area, above);
    surface.lines(area, lines);
}
