//! An account as the screens know it: the same services as at home, with the club behind them and no files.

use std::error::Error;
use std::sync::Arc;

use super::Account;
use crate::club::ClubError;
use crate::job::Jobs;
use crate::runner::{Asides, Client, ClubGames, HostedTables, Proposal, Services, Start, Tables};
use crate::session::{Level, Player};
use crate::store::OpenGame;
use crate::table::ClubTerms;
use crate::time::Time;
use crate::training::Reviews;

/// More than anyone would step through.
const MOST_OPPONENTS: u32 = 100;

impl Account {
    pub(crate) fn services(&self) -> Services {
        let jobs = self.0.jobs.clone();
        Services {
            tables: Some(Arc::new(self.clone())),
            club: Some(Arc::new(self.clone())),
            progress: self.0.progress.clone(),
            preferences: self.0.preferences.clone(),
            reviews: Some(Reviews::new(self.0.progress.clone(), jobs.clone())),
            ..Services::with_no_files(jobs)
        }
    }
}

impl Tables for Account {
    /// Games are played by challenge, so this is only for looking at one. The person has every seat.
    fn start(&self, game: OpenGame, _: Start, _: &Jobs, now: Time) -> Result<Client, Box<dyn Error>> {
        Proposal::check_the_size(&game.session.setup().options())?;
        let people = std::array::from_fn(|seat| (seat < game.session.players().len()).then(|| self.person()));
        Ok(self.open_passing(game.session, ClubTerms { people, ..ClubTerms::default() }, now)?)
    }

    fn hosted(&self) -> Option<&dyn HostedTables> {
        None
    }
}

impl ClubGames for Account {
    fn propose(&self, proposal: &Proposal, now: Time) -> Result<Option<Client>, String> {
        Self::propose(self, proposal, now).map_err(|error| error.to_string())
    }

    fn play_again(&self, level: Option<Level>, now: Time) -> Result<Option<Client>, String> {
        self.propose_again(level, now).map_err(|error| error.to_string())
    }

    fn asides(&self) -> Asides {
        let game = self.last_opened().and_then(|number| self.listing(number).ok());
        Asides {
            has_another_waiting: self.other_games_waiting().is_ok_and(|games| !games.is_empty()),
            rating_change: game.and_then(|game| game.seat_of(self.person())?.1.rating_change),
        }
    }

    fn opponents(&self) -> Vec<Player> {
        let others = self
            .members(MOST_OPPONENTS)
            .into_iter()
            .flatten()
            .filter(|(name, _)| Some(name) != self.name().as_ref());
        others.map(|(name, _)| name.player()).collect()
    }

    fn open_next(&self, now: Time) -> Result<Client, String> {
        let next = self
            .other_games_waiting()
            .and_then(|games| games.first().copied().ok_or(ClubError::NothingWaits));
        next.and_then(|number| self.open(number, now)).map_err(|error| error.to_string())
    }

    fn revision(&self) -> u64 {
        Self::revision(self, false)
    }

    fn is_a_member(&self) -> bool {
        self.name().is_some()
    }
}
