//! What each input means in the lobby.

use strum::VariantArray;

use super::items::Target;
use super::{Lobby, Mode, Page, Subject};
use crate::club::{ClubError, GameNumber, Listing, Stage};
use crate::games::GameKind;
use crate::key::ParseKeyError;
use crate::session::Player;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;
use crate::tui::panels::{Field, List, Notice, Tabs};
use crate::tui::screens::new_game::NewGame;
use crate::tui::screens::settings::SettingsScreen;
use crate::tui::screens::{Flow, TIME_TO_NOTICE, game_screen};

impl Lobby {
    pub(super) fn respond_to(&mut self, input: &Input, cx: &Context) -> Result<Flow, ClubError> {
        if !matches!(input, Input::Hover(_)) {
            self.notice = None;
        }
        match (&mut self.mode, input) {
            (Mode::Choosing | Mode::LookingBack, _) => return self.while_choosing(input, cx),
            (_, Input::Hover(_)) => {}
            (Mode::Typing(..), Input::Action(Action::Cancel)) => self.mode = Mode::Choosing,
            (Mode::Typing(subject, field), Input::Action(Action::Confirm)) => {
                let (subject, text) = (*subject, field.text().trim().to_owned());
                self.mode = self.submit(subject, &text, cx)?;
            }
            (Mode::Typing(_, field), _) => field.edit(input),
            (Mode::Removing(key), _) => {
                let fingerprint = std::mem::take(&mut key.fingerprint);
                self.mode = Mode::Choosing;
                if *input == Input::Action(Action::Confirm) {
                    self.account.remove_key(&fingerprint, cx.now)?;
                }
            }
            // The Enter that chose the name must not sweep the code away.
            (Mode::Welcoming(_), Input::Action(Action::Cancel)) => self.turn_to(Page::Games),
            (Mode::Welcoming([_, code, _]), Input::Action(Action::Copy)) => {
                self.notice = Some(Notice::news("Copied, if your terminal allows it. If not, select it."));
                return Ok(Flow::Copy(code.clone()));
            }
            (Mode::Welcoming(_), _) => {}
        }
        Ok(Flow::Stay)
    }

    /// Gives what the keyboard does next. A refusal leaves the text to be mended.
    fn submit(&mut self, subject: Subject, text: &str, cx: &Context) -> Result<Mode, ClubError> {
        match subject {
            _ if text.is_empty() => {}
            Subject::Chat => self.account.tell_the_club(text, cx.now)?,
            Subject::Name => {
                return Ok(Mode::Welcoming(self.account.welcome(self.account.join(text, cx.now)?)));
            }
            Subject::Key => {
                let key = text.parse().map_err(|error: ParseKeyError| ClubError::Rules(error.to_string()))?;
                self.account.add_key(&key, cx.now)?;
            }
        }
        Ok(Mode::Choosing)
    }

    fn while_choosing(&mut self, input: &Input, cx: &Context) -> Result<Flow, ClubError> {
        let (page, pages) = (self.page(), Page::VARIANTS.len());
        match *input {
            Input::Action(Action::Cancel) if matches!(self.mode, Mode::LookingBack) => {
                self.turn_to(Page::Yours)
            }
            Input::Action(Action::Cancel | Action::Menu) => {
                self.turn_to(if page == Page::Games { Page::Yours } else { Page::Games })
            }
            Input::Action(Action::Right | Action::Next) => {
                self.turn_to(Page::VARIANTS[(self.tabs.open + 1) % pages])
            }
            Input::Action(Action::Left | Action::Previous) => {
                self.turn_to(Page::VARIANTS[(self.tabs.open + pages - 1) % pages])
            }
            Input::Click(Spot::Tab(index)) => self.turn_to(Page::VARIANTS[index % pages]),
            Input::Action(Action::Chat) => self.start_to_chat()?,
            Input::Action(Action::Confirm) if page == Page::Chat => self.start_to_chat()?,
            Input::Key(_) | Input::Paste(_) if page == Page::Chat => {
                self.start_to_chat()?;
                if input.character() != Some('/') {
                    return self.respond_to(input, cx);
                }
            }
            Input::Action(Action::NewGame) if self.account.name().is_none() => {
                return self.follow(Target::Computer, cx);
            }
            Input::Action(Action::NewGame) => {
                return self.follow(Target::Challenge(None, GameKind::default()), cx);
            }
            Input::Action(Action::NextGame) => {
                let next = self.overview.your_move.first().ok_or(ClubError::NothingWaits)?;
                return self.open_game(next.number, cx);
            }
            Input::Action(Action::Settings) => return self.follow(Target::Settings, cx),
            Input::Action(Action::Decline) => {
                if let Some(game) = self.chosen_game().filter(|game| game.stage == Stage::Challenge) {
                    self.check_that_it_was_meant(cx)?;
                    self.account.decline(game.number, cx.now)?;
                }
            }
            Input::Action(Action::Confirm | Action::First | Action::Last) if page == Page::Leagues => {}
            // The chat is scrolled from its end.
            Input::Action(Action::Up) if page == Page::Chat => self.tabs.handle(&Input::Wheel(1), pages),
            Input::Action(Action::Down) if page == Page::Chat => self.tabs.handle(&Input::Wheel(-1), pages),
            Input::Wheel(rows) if page == Page::Chat => self.tabs.handle(&Input::Wheel(-rows), pages),
            _ if page == Page::Chat => {}
            _ if page == Page::Leagues => self.tabs.handle(input, pages),
            _ if self.list.handle(input) => {
                return self
                    .list
                    .chosen()
                    .map(|item| item.target.clone())
                    .map_or(Ok(Flow::Stay), |target| self.follow(target, cx));
            }
            Input::Hover(_) => {}
            _ => self.shifted_at = None,
        }
        Ok(Flow::Stay)
    }

    fn follow(&mut self, target: Target, cx: &Context) -> Result<Flow, ClubError> {
        let form = |kind, opponent| Flow::Open(Box::new(NewGame::at_a_club(kind, opponent, cx)));
        match target {
            Target::Game(game) => return self.take_up(&game, cx),
            Target::Challenge(name, kind) => {
                return Ok(form(kind, name.map(|name| name.player()).unwrap_or_default()));
            }
            Target::Computer => {
                return Ok(form(
                    GameKind::default(),
                    Player::Computer(cx.preferences().level.unwrap_or_default()),
                ));
            }
            Target::Place(index) => {
                return Ok(self.places.get(index).map_or(Flow::Stay, |place| Flow::Open((place.target)(cx))));
            }
            Target::Leave => return Ok(Flow::Close),
            Target::Settings => return Ok(Flow::Open(Box::<SettingsScreen>::default())),
            Target::FinishedGames => {
                self.turn_to(Page::Yours);
                self.mode = Mode::LookingBack;
            }
            Target::Join => self.mode = Mode::Typing(Subject::Name, Field::default()),
            Target::AddKey => self.mode = Mode::Typing(Subject::Key, Field::default()),
            Target::Key(key) => self.mode = Mode::Removing(key),
            Target::Nothing => {}
        }
        Ok(Flow::Stay)
    }

    /// Accepts a challenge, or opens a game.
    fn take_up(&mut self, game: &Listing, cx: &Context) -> Result<Flow, ClubError> {
        if game.stage == Stage::Challenge && self.account.name().is_none() {
            return self.follow(Target::Join, cx);
        } else if game.stage == Stage::Challenge {
            self.check_that_it_was_meant(cx)?;
            if self.account.accept(game.number, cx.now)?.stage != Stage::Playing {
                return Ok(Flow::Stay);
            }
        }
        self.open_game(game.number, cx)
    }

    pub(super) fn open_game(&mut self, number: GameNumber, cx: &Context) -> Result<Flow, ClubError> {
        self.to_open = None;
        Ok(Flow::Open(game_screen(self.account.open(number, cx.now)?, None, cx)))
    }

    /// A key that was meant for one item must not answer a challenge that has just taken its place.
    fn check_that_it_was_meant(&self, cx: &Context) -> Result<(), ClubError> {
        match self.shifted_at {
            Some(time) if cx.now < time + TIME_TO_NOTICE => {
                Err(ClubError::Rules("the list has just changed, so look again".into()))
            }
            _ => Ok(()),
        }
    }

    fn start_to_chat(&mut self) -> Result<(), ClubError> {
        self.turn_to(Page::Chat);
        self.account.name().ok_or(ClubError::Visitor)?;
        self.mode = Mode::Typing(Subject::Chat, Field::default());
        Ok(())
    }

    fn turn_to(&mut self, page: Page) {
        (self.tabs, self.list, self.mode, self.read_at) =
            (Tabs::at(page as usize), List::default(), Mode::Choosing, None);
    }
}
