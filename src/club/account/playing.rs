//! A person's challenges and games. Every rule of a game itself is its table's.

use super::{Account, Opened};
use crate::club::challenges::{self, LIFETIME, SHORT_LIFETIME};
use crate::club::games::{GameRow, StoredGame};
use crate::club::{ClubError, GameNumber, Listing, Result, Stage, Stay};
use crate::job::lock;
use crate::person::PersonId;
use crate::record::Record;
use crate::rules::{Message, Seat, Seats};
use crate::runner::{Client, Proposal, public_record};
use crate::session::{Level, Player, Session, Unrated};
use crate::table::{Ability, Arrival, Barred, ClubTerms, Input, Request, TableError};
use crate::time::Time;

impl Account {
    /// Gives the challenge, which is a game already if it is to computers alone.
    pub(crate) fn challenge(&self, proposal: &Proposal, now: Time) -> Result<Listing> {
        self.make_a_challenge(proposal, None, now)
    }

    /// Accepts a challenge, or else the offer in a game. Gives how it then stands.
    pub(crate) fn accept(&self, number: GameNumber, now: Time) -> Result<Listing> {
        let member = self.member()?;
        let accepted = self.club().office.change(now, |change| {
            let challenge =
                Some(Listing::read(change.sql, number)?).filter(|game| game.stage == Stage::Challenge);
            challenge.map(|challenge| challenges::accept(change, &member, &challenge)).transpose()
        })?;
        if let Some(game) = accepted {
            return Ok(game);
        }
        let (offer, _) = self.glimpse(number, now)?.state.offer_to_answer().ok_or(TableError::NoOffer)?;
        self.request(number, Request::Accept(offer), now)?;
        self.listing(number)
    }

    /// Declines or withdraws a challenge, or else declines the offer in a game.
    pub(crate) fn decline(&self, number: GameNumber, now: Time) -> Result<()> {
        let member = self.member()?;
        let declined = self.club().office.change(now, |change| {
            let challenge =
                Some(Listing::read(change.sql, number)?).filter(|game| game.stage == Stage::Challenge);
            challenge.map(|challenge| challenges::decline(change, member.id, &challenge)).transpose()
        })?;
        declined.map_or_else(|| self.request(number, Request::Decline, now), Ok)
    }

    /// Accepts the rematch of a finished game if one is on offer, and otherwise offers one.
    pub(crate) fn rematch(&self, number: GameNumber, now: Time) -> Result<Listing> {
        let Arrival { session, state, .. } = self.glimpse(number, now)?;
        state.check(Ability::Rematch)?;
        let proposal = state.club.and_then(|terms| rematch_of(&session, terms, self.person()));
        self.offer_or_accept(number, &proposal.ok_or(TableError::NoSeat)?, now)
    }

    pub(crate) fn listing(&self, number: GameNumber) -> Result<Listing> {
        self.read(|sql| Listing::read(sql, number))
    }

    /// The game as it is stored, with nothing in it that an onlooker may not know.
    pub(crate) fn preview(&self, game: &Listing) -> Result<Session> {
        let session = self.read(|sql| GameRow::read(sql, game))?.replay()?.session;
        Ok(session.redealt(session.setup_known_to(Seats::EMPTY)))
    }

    /// How a game stands, as far as the person may know, without their going to its table.
    pub(crate) fn glimpse(&self, number: GameNumber, now: Time) -> Result<Arrival> {
        self.check_that_it_is_open()?;
        Ok(self.club().tables.open(number, now)?.glimpse(self.person(), now))
    }

    pub(crate) fn record(&self, number: GameNumber, now: Time) -> Result<String> {
        if self.glimpse(number, now)?.session.has_secrets() {
            return Err(ClubError::SecretRecord);
        }
        let game = self.read(|sql| GameRow::read(sql, &Listing::read(sql, number)?))?.replay()?;
        Ok(public_record(&game.session, &game.notes))
    }

    /// Plays a move as it was typed. It is read from the person's own copy, so a refusal tells no secret.
    pub(crate) fn play(&self, number: GameNumber, typed: &str, now: Time) -> Result<()> {
        let Arrival { session, state, .. } = self.glimpse(number, now)?;
        state.check(Ability::Play).map_err(|refusal| self.explain(refusal, &session))?;
        let mv = session
            .live()
            .position()
            .read_typed(typed)
            .map_err(|error| ClubError::Rules(error.to_string()))?;
        self.request(number, Request::Play(mv), now)
    }

    /// Asks something of a game in which the person has a seat, without their going to its table.
    pub(crate) fn request(&self, number: GameNumber, request: Request, now: Time) -> Result<()> {
        let (person, table) = (self.member()?.id, self.club().tables.open(number, now)?);
        let Arrival { session, state, .. } = table.glimpse(person, now);
        if state.seats.is_empty() {
            return Err(TableError::NoSeat.into());
        }
        table.submit(Input::Request(person, request), now).map_err(|refusal| self.explain(refusal, &session))
    }

    /// Goes to a game's table, to play or else to watch.
    pub(crate) fn open(&self, number: GameNumber, now: Time) -> Result<Client> {
        self.check_that_it_is_open()?;
        let table = self.club().tables.open(number, now)?;
        let client =
            table.admit(self.person(), self.name().map(|name| name.player()), self.0.jobs.clone(), now);
        Ok(self.note_as_opened(client, Some(number)))
    }

    pub(crate) fn last_opened(&self) -> Option<GameNumber> {
        lock(&self.0.last_opened).number
    }

    /// Makes a challenge, and opens its game if that begins at once. A visitor can play only computers.
    pub(crate) fn propose(&self, proposal: &Proposal, now: Time) -> Result<Option<Client>> {
        if self.name().is_some() {
            return self.open_if_begun(&self.challenge(proposal, now)?, now);
        }
        let (record, chance) = (proposal.record_with(Player::Someone), &self.club().office.chance);
        let mut record = Record::new_like(&challenges::check(&record, proposal.pace)?);
        if record.players.iter().filter(|player| !player.is_computer()).count() > 1 {
            return Err(ClubError::Visitor);
        } else if proposal.is_by_lot {
            fastrand::Rng::with_seed(chance()?).shuffle(&mut record.players);
        }
        let (session, _) = record.dealt(chance()?).open()?;
        let people = std::array::from_fn(|seat| {
            session.players().get(seat).filter(|player| !player.is_computer()).map(|_| self.person())
        });
        let client = self.open_passing(
            session,
            ClubTerms { people, pace: proposal.pace, ..ClubTerms::default() },
            now,
        )?;
        Ok(Some(self.note_as_opened(client, None)))
    }

    /// Proposes a rematch of the game that was last opened. If a level is given, the computers play at it.
    pub(super) fn propose_again(&self, level: Option<Level>, now: Time) -> Result<Option<Client>> {
        let Opened { number, rematch } = lock(&self.0.last_opened).clone();
        let mut proposal = rematch.ok_or(TableError::Barred(Barred::Watching))?;
        for player in proposal.record.players.iter_mut().filter(|player| player.is_computer()) {
            *player = level.map_or(player.clone(), Player::Computer);
        }
        match number {
            Some(number) => self.open_if_begun(&self.offer_or_accept(number, &proposal, now)?, now),
            None => self.propose(&proposal, now),
        }
    }

    /// The games that wait for the person, beside the one that was last opened. The most pressing is first.
    pub(super) fn other_games_waiting(&self) -> Result<Vec<GameNumber>> {
        let numbers = self.own_games()?.your_move.into_iter().map(|game| game.number);
        Ok(numbers.filter(|&number| Some(number) != self.last_opened()).collect())
    }

    /// A table that nobody else can come to, and whose game is stored nowhere.
    pub(super) fn open_passing(&self, session: Session, terms: ClubTerms, now: Time) -> Result<Client> {
        self.check_that_it_is_open()?;
        let game = StoredGame::new(session, ClubTerms { is_passing: true, ..terms }, now);
        Ok(self.club().tables.open_passing(game, self.person(), now)?.admit(
            self.person(),
            None,
            self.0.jobs.clone(),
            now,
        ))
    }

    fn make_a_challenge(
        &self,
        proposal: &Proposal,
        rematch_of: Option<GameNumber>,
        now: Time,
    ) -> Result<Listing> {
        let member = self.member()?;
        let is_brief = proposal.record.clock.is_some() && self.0.line.stay != Stay::Lobby;
        let lifetime = if is_brief { SHORT_LIFETIME } else { LIFETIME };
        self.club()
            .office
            .change(now, |change| challenges::make(change, &member, proposal, lifetime, rematch_of))
    }

    fn offer_or_accept(&self, finished: GameNumber, proposal: &Proposal, now: Time) -> Result<Listing> {
        let own = self.own_games()?;
        let standing =
            own.challenges.iter().chain(own.in_play()).find(|game| game.rematch_of == Some(finished));
        match standing {
            Some(challenge) if challenge.challenges(self.person()) => self.accept(challenge.number, now),
            Some(game) => Ok(game.clone()),
            None => self.make_a_challenge(proposal, Some(finished), now),
        }
    }

    fn open_if_begun(&self, game: &Listing, now: Time) -> Result<Option<Client>> {
        (game.stage == Stage::Playing).then(|| self.open(game.number, now)).transpose()
    }

    fn note_as_opened(&self, client: Client, number: Option<GameNumber>) -> Client {
        let rematch =
            client.state().club.and_then(|terms| rematch_of(client.session(), terms, self.person()));
        *lock(&self.0.last_opened) = Opened { number, rematch };
        client
    }

    /// Puts a table's refusal into words, with the players' names or else the cause of an outage.
    fn explain(&self, refusal: TableError, session: &Session) -> ClubError {
        let outage = self.outage().filter(|_| refusal == TableError::NotStored);
        outage.unwrap_or_else(|| ClubError::Rules(session.text(&Message::from(refusal))))
    }
}

/// The same game with everyone moved up a seat, so that someone else begins.
fn rematch_of(session: &Session, terms: ClubTerms, person: PersonId) -> Option<Proposal> {
    let (mut record, seats) = (Record::new_like(session), session.players().len());
    let seat = terms.people.iter().position(|&seated| seated == Some(person))?;
    record.players.rotate_left(1);
    record.is_casual = if terms.lone_person().is_some() {
        session.fairness().unrated == Some(Unrated::Casual)
    } else {
        !terms.is_rated
    };
    Some(Proposal { record, seat: Seat::new((seat + seats - 1) % seats), is_by_lot: false, pace: terms.pace })
}
