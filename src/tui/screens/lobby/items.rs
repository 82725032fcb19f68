//! What is on each of the lobby's lists.

use strum::VariantArray;

use super::{Lobby, Mode, Page};
use crate::club::{ClubError, Listing, Name, Stage, Standing};
use crate::games::GameKind;
use crate::key::Key;
use crate::text::sentence;
use crate::tui::context::Context;
use crate::tui::panels::ListItem;
use crate::tui::screens::menu::SETTINGS_ADVICE;

const MOST_MEMBERS: u32 = 100;
const MOST_FINISHED_GAMES: u32 = 200;

type Item = ListItem<Target>;

#[derive(Clone)]
pub(super) enum Target {
    Game(Box<Listing>),
    /// The form for a game against this member, or against anyone.
    Challenge(Option<Name>, GameKind),
    Computer,
    /// One of the person's own places, by its index.
    Place(usize),
    Settings,
    Leave,
    FinishedGames,
    Join,
    Key(Key),
    AddKey,
    Nothing,
}

impl Target {
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Game(one), Self::Game(other)) => one.number == other.number,
            (Self::Challenge(one, game), Self::Challenge(other, other_game)) => {
                (one, game) == (other, other_game)
            }
            (Self::Place(one), Self::Place(other)) => one == other,
            (Self::Key(one), Self::Key(other)) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Lobby {
    pub(super) fn items(&self, cx: &Context) -> Result<Vec<Item>, ClubError> {
        Ok(match self.page() {
            Page::Games => self.games(cx),
            Page::Standings => self.standings()?,
            Page::Yours if matches!(self.mode, Mode::LookingBack) => {
                let games = Vec::from_iter(
                    self.account.finished_games(MOST_FINISHED_GAMES)?.iter().map(|game| self.game(game, cx)),
                );
                let none = games.is_empty().then(|| {
                    Item::new("None yet", "", "Each game is kept here once it is over.", Target::Nothing)
                });
                Item::group("Your finished games", games.into_iter().chain(none)).collect()
            }
            Page::Yours => self.yours()?,
            Page::Leagues | Page::Chat => Vec::new(),
        })
    }

    /// What can be started comes before what can only be looked at, so that nobody who is alone has to seek it.
    fn games(&self, cx: &Context) -> Vec<Item> {
        let [your_move, challenges, waiting, to_watch, results] =
            self.overview.groups().map(|(heading, games)| {
                Vec::from_iter(Item::group(heading, games.iter().map(|game| self.game(game, cx))))
            });
        let first = match self.account.name() {
            Some(_) => Item::new(
                "Challenge someone",
                "",
                "Play a member, or anyone who accepts.",
                Target::Challenge(None, GameKind::default()),
            ),
            None => Item::new("Join the club", "", "Choose a name, to play other people.", Target::Join),
        };
        let computer = Item::new(
            "Play the computer",
            "",
            "It has six levels, and never keeps you waiting.",
            Target::Computer,
        );
        let start = Item::group("Play now", [first, computer].into_iter().chain(self.places().take(2)));
        let mut groups = [your_move, challenges, waiting, start.collect(), to_watch, results];
        if self.account.name().is_none() {
            // A visitor must join before they can accept a challenge.
            groups.swap(0, 3);
        }
        groups.into_iter().flatten().collect()
    }

    fn game(&self, game: &Listing, cx: &Context) -> Item {
        let person = self.account.person();
        let is_waiting =
            game.stage == Stage::Challenge && game.seat_of(person).is_some() && !game.challenges(person);
        let advice = sentence(game.terms()) + if is_waiting { " It waits for an answer." } else { "" };
        let title = Some(game.kind).filter(|&kind| kind != GameKind::default()).map(GameKind::title);
        let mark = title.or(game.league.as_ref().map(|_| "league")).map(|mark| format!(" ({mark})"));
        Item::new(
            game.headline(Some(person)) + &mark.unwrap_or_default(),
            game.remark(person, cx.now),
            advice,
            Target::Game(game.clone().into()),
        )
    }

    fn standings(&self) -> Result<Vec<Item>, ClubError> {
        let own = self.account.name();
        let member = |name: Name, label: String, detail: String, words: String, kind| match own.as_ref() {
            Some(own) if *own != name => Item::new(label, detail, words, Target::Challenge(Some(name), kind)),
            _ => Item::new(label, detail, words, Target::Nothing),
        };
        let mut items = Vec::new();
        for &kind in GameKind::VARIANTS {
            let rated = (1..).zip(self.account.standings(kind, MOST_MEMBERS)?).map(
                |(rank, Standing { name, rating, tally })| {
                    let words = format!(
                        "{name} has won {}, drawn {} and lost {}.",
                        tally.won, tally.drawn, tally.lost
                    );
                    member(name.clone(), format!("{rank:>2} {name}"), format!("rated {rating}"), words, kind)
                },
            );
            items.extend(Item::group(kind.title(), rated));
        }
        let advice = if items.is_empty() { "Ratings appear after the first rated game." } else { "" };
        let all = self.account.members(MOST_MEMBERS)?.into_iter().map(|(name, is_here)| {
            let detail = if Some(&name) == own.as_ref() {
                "you"
            } else if is_here {
                "here now"
            } else {
                ""
            };
            member(name.clone(), name.to_string(), detail.into(), advice.into(), GameKind::default())
        });
        items.extend(Item::group("Members", all));
        Ok(items)
    }

    fn yours(&self) -> Result<Vec<Item>, ClubError> {
        let is_a_member = self.account.name().is_some();
        let finished =
            Item::new("Finished games", "", "Look back on one, or review it.", Target::FinishedGames);
        let own = Some(finished).filter(|_| is_a_member).into_iter().chain(self.places().skip(2)).chain([
            Item::new("Settings", "", SETTINGS_ADVICE, Target::Settings),
            Item::new(
                "Leave",
                "",
                if is_a_member { "Your games are kept." } else { "Nothing of a visitor's is kept." },
                Target::Leave,
            ),
        ]);
        let mut items =
            Vec::from_iter(Item::group("Learn", self.places().take(2)).chain(Item::group("Yours", own)));
        if is_a_member {
            let keys = self
                .account
                .keys()?
                .into_iter()
                .map(|key| Item::new(&key.description, "", &key.fingerprint, Target::Key(key.clone())));
            let add =
                Item::new("Add a key", "", "With an ssh key, your name does for your code.", Target::AddKey);
            items.extend(Item::group("Your keys", keys.chain([add])));
        }
        Ok(items)
    }

    /// The lessons, the puzzles, and then the record.
    fn places(&self) -> impl Iterator<Item = Item> {
        self.places
            .iter()
            .enumerate()
            .map(|(index, place)| Item::new(&place.label, &place.detail, &place.advice, Target::Place(index)))
    }
}
