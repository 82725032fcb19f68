//! What the screens of a game and of the new-game form need from a club.

use super::Client;
use crate::record::Record;
use crate::rules::{OptionError, Options, Seat};
use crate::session::{Level, Pace, Player};
use crate::time::Time;

/// The most rows or columns that a board at a club may have.
const LONGEST_SIDE: usize = 30;

/// A game that someone would like to play at a club.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    /// A named player is a member to challenge, and one with no name is anyone who accepts.
    pub(crate) record: Record,
    /// The proposer's own seat, whatever the record has there.
    pub(crate) seat: Seat,
    /// Whether the seats are shuffled when the game starts.
    pub(crate) is_by_lot: bool,
    pub(crate) pace: Option<Pace>,
}

impl Proposal {
    /// Refuses a board that is too large for a club. Call it before the board is made, which takes much memory.
    pub(crate) fn check_the_size(options: &Options) -> Result<(), OptionError> {
        let checked = ["width", "height"]
            .into_iter()
            .try_for_each(|key| options.number(key, 1..=LONGEST_SIDE).map(drop));
        checked.map_err(|error| OptionError::new(error.key, format!("at a club, {error}")))
    }

    /// The game's record, with the proposer in their seat.
    pub(crate) fn record_with(&self, proposer: Player) -> Record {
        let mut record = self.record.clone();
        record.players.get_mut(self.seat.index()).into_iter().for_each(|player| *player = proposer.clone());
        record
    }

    /// A proposal in which the proposer moves first, and then these others.
    pub(crate) fn against(mut record: Record, others: impl IntoIterator<Item = Player>) -> Self {
        record.players = [Player::Someone].into_iter().chain(others).collect();
        Self { record, seat: Seat::P1, is_by_lot: false, pace: None }
    }
}

/// What a club knows about the game that was last opened, and its table does not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Asides {
    pub(crate) has_another_waiting: bool,
    pub(crate) rating_change: Option<i32>,
}

/// One person's games at a club. A refusal is a clause. A game that waits for others to accept gives no client.
pub(crate) trait ClubGames: Send + Sync {
    fn propose(&self, proposal: &Proposal, now: Time) -> Result<Option<Client>, String>;

    /// Offers or accepts a rematch of the game that was last opened. With a level, the computer moves to it.
    fn play_again(&self, level: Option<Level>, now: Time) -> Result<Option<Client>, String>;

    fn asides(&self) -> Asides;

    /// Opens the most pressing of the other games that wait for the person.
    fn open_next(&self, now: Time) -> Result<Client, String>;

    /// It differs whenever the person's own games may have changed.
    fn revision(&self) -> u64;

    /// Whether the person can play other people, as a visitor cannot.
    fn is_a_member(&self) -> bool;

    /// Some of the other members, with those who are here first.
    fn opponents(&self) -> Vec<Player>;
}
