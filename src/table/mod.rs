//! Every rule of playing a game together: turns, clocks, offers, undo, chat, help, and who may do what.
//!
//! A table does no input or output, and starts no thread. An [`Input`] and the time go in, and [`Effect`]s come out
//! for whoever runs it to carry out in order. It can be built again from its session and its [`Snapshot`].

mod ability;
mod chat;
mod clock;
mod club;
mod computer;
mod history;
mod offers;
mod people;
mod protocol;
mod refusal;
mod snapshot;
mod telling;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

pub(crate) use self::ability::Ability;
use self::chat::Chat;
pub(crate) use self::chat::{ChatLine, ChatRate, LINES_KEPT, chat_text};
use self::clock::TurnClock;
pub(crate) use self::club::ClubTerms;
use self::computer::Thinking;
pub(crate) use self::computer::{Finding, Search, SearchId};
pub(crate) use self::offers::Offer;
use self::offers::Offers;
use self::people::Person;
pub(crate) use self::people::{Attendance, Hosting, Presence, Role, guest_in};
pub(crate) use self::protocol::{Effect, Input, Request};
pub(crate) use self::refusal::{Barred, TableError};
pub(crate) use self::snapshot::Snapshot;
pub(crate) use self::telling::{Arrival, News, State, Update};
use crate::games::AnyMove;
use crate::person::PersonId;
use crate::rules::{Ignore, Seat, Seats};
use crate::session::{
    Command, Departure, Ending, Fairness, Player, Reading, Refusal, Series, Session, Turn, Unrated,
    lone_person,
};
use crate::time::Time;

/// A computer's answer that came sooner would be hard to follow.
pub(crate) const SHORTEST_TURN: Duration = Duration::from_millis(300);

/// Who the seats that are not the computer's belong to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Venue {
    /// They are all the host's.
    #[default]
    Home,
    Hosted(Hosting),
    Club(ClubTerms),
    /// They belong to outside engines, and nobody is present.
    Match,
}

/// All that is chosen about a table, beside its game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TableOptions {
    pub(crate) venue: Venue,
    /// Decides the computer's choices, and the deal of any rematch.
    pub(crate) seed: u64,
    /// The least time that a computer seems to take over a move. It is not charged for the wait.
    pub(crate) shortest_turn: Duration,
    /// Whether the moves so far were given, as `--moves` gives them, instead of being played and saved.
    pub(crate) has_given_moves: bool,
}

#[derive(Clone)]
pub(crate) struct Table {
    session: Session,
    options: TableOptions,
    /// The person in each seat. A program makes the moves of a seat that has none.
    seated: Vec<Option<PersonId>>,
    people: BTreeMap<PersonId, Person>,
    clock: TurnClock,
    offers: Offers,
    thinking: Thinking,
    /// The moves that were undone, each with its mover's clock. The last is the next to redo.
    undone: Vec<(Turn, Option<Reading>)>,
    chat: Chat,
    series: Series,
    /// Whether anyone has had help in this game, even before the computer joined it.
    has_had_help: bool,
    outbox: Outbox,
}

/// The effects that an input has led to so far. It is empty between one input and the next.
#[derive(Clone, Default)]
struct Outbox {
    stores: Vec<Effect>,
    /// These follow the stores, so that nobody hears of what has not been stored.
    others: Vec<Effect>,
}

impl Table {
    /// A table for a game, new or not. `snapshot` is what an earlier table for the same game remembered.
    pub(crate) fn new(session: Session, options: TableOptions, snapshot: Snapshot, now: Time) -> Self {
        let person_in = |seat| match options.venue {
            Venue::Club(terms) => terms.people[Seat::index(seat)],
            _ if session.player(seat).is_computer() => None,
            Venue::Match => None,
            Venue::Hosted(hosting) if hosting.guests.contains(seat) => Some(guest_in(seat)),
            Venue::Home | Venue::Hosted(_) => Some(PersonId::HOST),
        };
        let seated: Vec<_> = session.seats().map(person_in).collect();
        let guests = seated.iter().flatten().filter(|&&id| id != PersonId::HOST);
        let mut table = Self {
            people: guests.map(|&id| (id, Person::new(Role::Guest, now))).collect(),
            clock: TurnClock::new(now),
            offers: Offers::default(),
            thinking: Thinking::default(),
            undone: Vec::new(),
            chat: Chat::default(),
            series: Series::default(),
            has_had_help: false,
            outbox: Outbox::default(),
            session,
            options,
            seated,
        };
        table.restore(snapshot);
        let has_a_head_start = options.has_given_moves && !table.session.turns().is_empty();
        table.begin_game(has_a_head_start.then_some(Unrated::HeadStart));
        table
    }

    pub(crate) const fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) const fn series(&self) -> Series {
        self.series
    }

    /// Takes one input at `now`. Whatever has fallen due by then happens first, so even a refusal can have effects.
    pub(crate) fn handle(&mut self, input: Input, now: Time) -> (Result<(), TableError>, Vec<Effect>) {
        self.clock.advance(now);
        self.do_what_is_due();
        let mut result = Ok(());
        match input {
            Input::Tick => {}
            Input::Join(person, role) => self.join(person, role),
            Input::Leave(person) => self.leave(person),
            Input::Name(person, player) => self.give_name(person, player),
            Input::Lag(person, round_trip) => self.note_lag(person, round_trip),
            Input::Found(search, finding) => self.thinking.receive(search, finding),
            Input::Suspend(is_suspended) => self.change_stops(|stops| stops.is_suspended = is_suspended),
            Input::Request(person, request) => result = self.answer(person, request),
        }
        self.do_what_is_due();
        self.tell_states();
        let Outbox { mut stores, others } = std::mem::take(&mut self.outbox);
        stores.extend(others);
        (result, stores)
    }

    /// When the table next needs an [`Input::Tick`], unless another input comes first.
    pub(crate) fn wake_at(&self) -> Option<Time> {
        let times =
            [self.claim_opens_at().map(|(time, _)| time), self.deadline(), self.computers_move_due_at()];
        times.into_iter().flatten().filter(|&time| time > self.clock.now()).min()
    }

    /// `None` unless people play it from a distance.
    fn hosting(&self) -> Option<Hosting> {
        match self.options.venue {
            Venue::Hosted(hosting) => Some(hosting),
            Venue::Club(_) => Some(Hosting { guests: self.peoples_seats(), allows_coach: false }),
            Venue::Home | Venue::Match => None,
        }
    }

    fn person_in(&self, seat: Seat) -> Option<PersonId> {
        *self.seated.get(seat.index())?
    }

    fn seats_of(&self, person: PersonId) -> Seats {
        self.session.seats().filter(|&seat| self.person_in(seat) == Some(person)).collect()
    }

    /// The seats that have a person in them.
    fn peoples_seats(&self) -> Seats {
        self.session.seats().filter(|&seat| self.person_in(seat).is_some()).collect()
    }

    /// The seat that a person acts for: the one that they name, or else their next to move.
    fn acting_seat(&self, person: PersonId, named: Option<Seat>) -> Result<Seat, TableError> {
        let own = self.seats_of(person);
        match named.or_else(|| self.session.in_turn_order(own).chain(own).next()) {
            Some(seat) if !own.contains(seat) => Err(TableError::NotYourSeat),
            Some(seat) if !self.is_over() && !self.session.contenders().contains(seat) => {
                Err(Refusal::NotPlaying.into())
            }
            seat => seat.ok_or(TableError::NoSeat),
        }
    }

    fn is_over(&self) -> bool {
        self.session.status().is_over()
    }

    fn answer(&mut self, person: PersonId, request: Request) -> Result<(), TableError> {
        if self.clock.stops.is_stalled && !matches!(request, Request::Animate(_)) {
            return Err(TableError::NotStored);
        }
        request.ability().map_or(Ok(()), |ability| self.check(person, ability))?;
        match request {
            Request::Rematch | Request::MoveUp(_) if self.club().is_some() => {
                return Err(TableError::RematchIsAChallenge);
            }
            Request::Name(_) if self.club().is_some() => return Err(Barred::NamedByTheClub.into()),
            Request::Play(mv) => self.play(mv, self.time_spent())?,
            Request::PlayFrom(moves, mv) => self.play_from(moves, mv)?,
            Request::Resign(seat) => {
                self.end(Ending::Left(self.acting_seat(person, seat)?, Departure::Resigned))?
            }
            Request::Draw(seat) => self.offer(person, seat, Offer::Draw)?,
            Request::Undo if self.hosting().is_some() => self.offer(person, None, Offer::Takeback)?,
            Request::Undo => self.undo()?,
            Request::Redo => self.redo()?,
            Request::Rematch if self.hosting().is_some() => self.offer(person, None, Offer::Rematch)?,
            Request::Rematch => self.start_rematch(None),
            Request::MoveUp(level) => self.start_rematch(Some(level)),
            Request::Accept(offer) => {
                self.offer_awaiting(person).and_then(|_| self.offer(person, None, offer))?
            }
            Request::Decline => self.decline(self.offer_awaiting(person)?.0),
            Request::Claim => self.claim(person)?,
            Request::Pause(is_paused) => self.change_stops(|stops| stops.is_paused = is_paused),
            Request::Hold(is_held) => self.change_stops(|stops| stops.is_held = is_held),
            Request::Reseat(changes) => self.reseat(changes)?,
            Request::Help(ability) => self.give_help(ability),
            Request::Say(text) => self.say(person, &text)?,
            Request::Name(text) => self.take_name(person, &text)?,
            Request::Annotate(line, annotation) => {
                self.session.annotate(&line, &annotation)?;
                self.store(Effect::StoreGame);
            }
            Request::Animate(length) => self.allow_for_animation(person, length),
        }
        Ok(())
    }

    fn do_what_is_due(&mut self) {
        while self.take_a_step().is_some() {}
    }

    /// Does one thing that has fallen due. `None` once there is none.
    fn take_a_step(&mut self) -> Option<()> {
        self.keep_computers_thinking();
        let mover = self.session.status().to_move().filter(|_| !self.clock.stops.is_stalled)?;
        if self.has_lost_a_seat_that_never_moved() {
            // It is called off now, rather than after the others have played it out.
            self.commit(Command::End(Ending::Agreed)).ok()
        } else if self.session.departed().contains(mover) {
            self.commit(Command::Play(AnyMove::Forfeit, None)).ok()
        } else if self.deadline().is_some_and(|time| time <= self.clock.now()) {
            self.commit(Command::End(Ending::Left(mover, Departure::Timeout))).ok()
        } else {
            self.act_for_a_computer(mover)
        }
    }

    fn play(&mut self, mv: AnyMove, spent: Duration) -> Result<(), Refusal> {
        let mover = self.session.status().to_move().ok_or(Refusal::GameOver)?;
        let clock = self.session.clock(mover).zip(self.session.terms().clock);
        self.commit(Command::Play(
            mv,
            clock.map(|(left, control)| left.minus(spent).plus(control.increment)),
        ))?;
        self.undone.clear();
        self.offers_after_a_move(mover);
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Result<(), Refusal> {
        self.stop_clock();
        self.commit(Command::End(ending))
    }

    fn reseat(&mut self, changes: Vec<(Seat, Player)>) -> Result<(), Refusal> {
        if changes.iter().any(|(seat, _)| seat.index() >= self.seated.len()) {
            return Err(Refusal::NotPlaying);
        }
        let is_late = self.is_help(Ability::Reseat) && !changes.is_empty();
        if is_late && self.computers_opponent().is_some() {
            self.note_help();
        }
        self.change_stops(|stops| stops.is_paused = false);
        for (seat, player) in changes {
            self.seated[seat.index()] = (!player.is_computer()).then_some(PersonId::HOST);
            self.commit(Command::Seat(seat, player))?;
        }
        // A game that was rated counts as helped instead, so that a loss to the new computer still counts.
        self.update_fairness((is_late && !self.session.fairness().had_help).then_some(Unrated::LateComputer));
        Ok(())
    }

    /// The person in a game of one person against computers.
    fn computers_opponent(&self) -> Option<PersonId> {
        self.person_in(lone_person(self.session.players())?)
    }

    /// Notes what is known of a game from its start.
    fn begin_game(&mut self, unrated: Option<Unrated>) {
        let is_a_guests =
            self.computers_opponent().is_some_and(|person| person != PersonId::HOST) && self.club().is_none();
        self.update_fairness(is_a_guests.then_some(Unrated::Guest).or(unrated));
        self.store(Effect::StoreGame);
    }

    fn give_help(&mut self, ability: Ability) {
        if self.is_help(ability) {
            self.note_help();
        }
    }

    fn note_help(&mut self) {
        self.has_had_help |= !self.is_over();
        self.update_fairness(None);
    }

    /// Brings a game against the computer up to date with any help, and with a reason not to rate it.
    fn update_fairness(&mut self, unrated: Option<Unrated>) {
        let old = self.session.fairness();
        let new = Fairness { had_help: old.had_help || self.has_had_help, unrated: old.unrated.or(unrated) };
        // A guest's game is never the host's to count, whatever else is true of it.
        let new = Fairness { unrated: unrated.filter(|&why| why == Unrated::Guest).or(new.unrated), ..new };
        if new != old && self.computers_opponent().is_some() && !self.is_over() {
            // The session never refuses this.
            let _ = self.commit(Command::Fairness(new));
        }
    }

    /// Changes the game, and does all that follows from a change. Nothing else changes its moves or players.
    fn commit(&mut self, command: Command) -> Result<(), Refusal> {
        let before = self.session.status();
        self.session.apply(command.clone(), &mut Ignore)?;
        let (after, is_a_rewind) = (self.session.status(), matches!(command, Command::Rewind(_)));
        self.store(Effect::StoreGame);
        self.tell_command(&command);
        if is_a_rewind || matches!(command, Command::Play(..)) || after.to_move() != before.to_move() {
            self.clock.start_turn();
        }
        if !matches!(command, Command::Fairness(_) | Command::StopClock(_)) {
            self.stop_thinking();
        }
        if is_a_rewind || matches!(command, Command::End(_)) || after.is_over() {
            self.withdraw_offer();
        }
        if is_a_rewind {
            self.has_had_help = true;
            self.update_fairness(before.is_over().then_some(Unrated::PlayedOn));
        }
        if after.is_over() && !before.is_over() {
            self.call_off_unless_all_have_moved();
            self.store(Effect::StoreTable);
            self.outbox.others.push(Effect::Ended);
            self.release_chat();
        }
        Ok(())
    }

    /// Asks for something to be stored, once however often it changes in one input.
    fn store(&mut self, effect: Effect) {
        let stores = &mut self.outbox.stores;
        stores.retain(|other| std::mem::discriminant(other) != std::mem::discriminant(&effect));
        stores.push(effect);
    }
}
