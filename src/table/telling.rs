//! What each person at a table is told, which is never more than their seats may know.

use std::collections::{BTreeMap, VecDeque};

use strum::{EnumCount, VariantArray};

use super::clock::{RunningClock, Stops};
use super::offers::PendingOffer;
use super::{Ability, Attendance, ChatLine, ClubTerms, Effect, Offer, Presence, Role, Table, TableError};
use crate::games::AnySetup;
use crate::person::PersonId;
use crate::rules::{Message, Seat, Seats, by_reader, message, player};
use crate::session::{Command, Player, Reading, Refusal, Series, Session};
use crate::time::Time;

/// What someone who has just joined starts from.
pub(crate) struct Arrival {
    pub(crate) session: Session,
    pub(crate) state: State,
    pub(crate) chat: VecDeque<ChatLine>,
}

/// What keeps a person's copy of the game in step.
#[derive(Clone)]
pub(crate) enum Update {
    Command(Command),
    /// In a game with secrets, the setup as the person now knows it.
    Deal(AnySetup),
    Rematch(Box<Session>),
    News(News),
    State(Box<State>),
}

/// Something that happened, and left the game itself as it was.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum News {
    Offered(Seat, Offer),
    Declined(Seat, Offer),
    /// A line of chat, and who has just said it. Nobody is given for one that was held back.
    Said(ChatLine, Option<PersonId>),
    Arrived(Seat),
    WentAway(Seat),
    Returned(Seat),
    /// The computer's move was refused, so the game is paused.
    Stuck(Refusal),
}

/// How things stand for one person, beside the game.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct State {
    pub(crate) role: Role,
    /// The seats that they act for.
    pub(crate) seats: Seats,
    /// Whether they are at a distance, and have yet to be asked who they are.
    pub(crate) owes_a_name: bool,
    pub(crate) clock: Option<RunningClock>,
    pub(crate) stops: Stops,
    pub(crate) offer: Option<PendingOffer>,
    /// When a computer began on the move that it owes.
    pub(crate) thinking_since: Option<Time>,
    pub(crate) is_weighing_a_draw: bool,
    pub(crate) series: Series,
    /// Who is here, if the table is hosted or at a club.
    pub(crate) presence: Option<Presence>,
    /// The club's terms, if the table is at a club.
    pub(crate) club: Option<ClubTerms>,
    /// When the mover must have moved, unless their clock says that.
    pub(crate) deadline: Option<Time>,
    /// For each ability in order, whether using it now would be help.
    helps: [bool; Ability::COUNT],
    /// For each ability in order, whether they have it now.
    abilities: [Result<(), TableError>; Ability::COUNT],
}

impl State {
    /// Whether the person has an ability just now, and why not if they do not.
    pub(crate) fn check(&self, ability: Ability) -> Result<(), TableError> {
        self.abilities[ability as usize].clone()
    }

    pub(crate) fn can(&self, ability: Ability) -> bool {
        self.check(ability).is_ok()
    }

    /// Whether an ability has a place at this table, even if this is not the moment for it.
    pub(crate) fn offers(&self, ability: Ability) -> bool {
        !matches!(self.check(ability), Err(TableError::Barred(_)))
    }

    /// Whether they have an ability now, and using it would count as help.
    pub(crate) fn would_be_help(&self, ability: Ability) -> bool {
        self.can(ability) && self.helps[ability as usize]
    }

    /// What a seat's clock shows at `now`, if it had this reading when it was last stopped.
    pub(crate) fn clock_at(&self, seat: Seat, reading: Reading, now: Time) -> Reading {
        self.clock
            .filter(|running| running.seat == seat)
            .map_or(reading, |running| reading.minus(running.spent(now)))
    }

    /// An offer that is waiting for the person's answer, and the seat that they answer for.
    pub(crate) fn offer_to_answer(&self) -> Option<(Offer, Seat)> {
        let pending = self.offer?;
        Some((pending.offer, (pending.waiting & self.seats).next()?))
    }
}

impl News {
    /// The news as a sentence.
    pub(crate) fn describe(&self, session: &Session) -> Message {
        let about = |seat, about, addressed| message![player(seat), by_reader(seat, about, addressed)];
        match *self {
            Self::Offered(seat, offer) => message![player(seat), offer.made_by(seat), "."],
            Self::Declined(seat, offer) => {
                message![about(seat, " declines ", " decline "), offer.noun(), "."]
            }
            Self::Said(ref line, _) => line.to_string().into(),
            Self::Arrived(seat) => about(seat, " has arrived.", " have arrived."),
            Self::WentAway(seat) if session.status().is_over() => about(seat, " has left.", " have left."),
            Self::WentAway(seat) => about(seat, " is away.", " are away."),
            Self::Returned(seat) => about(seat, " is back.", " are back."),
            Self::Stuck(refusal) => format!("The computer cannot move: {refusal}.").into(),
        }
    }
}

impl Table {
    /// All that someone who has joined needs, as things stand now.
    pub(crate) fn arrival(&self, id: PersonId) -> Option<Arrival> {
        let person = self.people.get(&id)?;
        let chat = self.chat.iter().filter(|line| line.is_for(person.role)).cloned().collect();
        Some(Arrival { session: self.session_for(id), state: person.told.clone()?, chat })
    }

    /// The same for someone who is only looking in, and has not joined.
    pub(crate) fn glimpse(&self, id: PersonId) -> Arrival {
        // Whoever has no seat is shown no more of the chat than the players are.
        let chat = self.chat.iter().filter(|line| line.is_for(Role::Guest)).cloned().collect();
        Arrival { session: self.session_for(id), state: self.state_for(id, self.role_of(id)), chat }
    }

    /// The game as a person may know it. The host's variations and comments are their own.
    pub(crate) fn session_for(&self, id: PersonId) -> Session {
        match self.session.has_secrets() || id != PersonId::HOST && self.session.has_annotations() {
            true => self.session.redealt(self.session.setup_known_to(self.seats_of(id))),
            false => self.session.clone(),
        }
    }

    pub(super) fn tell_command(&mut self, command: &Command) {
        // All watchers know the same, so each deal is worked out once.
        let mut deals = BTreeMap::new();
        for (id, _) in self.present() {
            let seats = self.seats_of(id);
            let deal = self.session.kind().has_secrets().then(|| {
                *deals.entry(Vec::from_iter(seats)).or_insert_with(|| self.session.setup_known_to(seats))
            });
            // A move may show cards that the copy must hold first. Anything else may hide some again.
            let mut updates = [deal.map(Update::Deal), Some(Update::Command(command.clone()))];
            if !matches!(command, Command::Play(..)) {
                updates.reverse();
            }
            self.outbox.others.extend(updates.into_iter().flatten().map(|update| Effect::Tell(id, update)));
        }
    }

    pub(super) fn tell_of_a_rematch(&mut self) {
        for (id, _) in self.present() {
            self.outbox.others.push(Effect::Tell(id, Update::Rematch(self.session_for(id).into())));
        }
    }

    pub(super) fn tell_news(&mut self, news: &News, is_for: impl Fn(PersonId, Role) -> bool) {
        let hearers = self.present().into_iter().filter(|&(id, role)| is_for(id, role));
        self.outbox.others.extend(hearers.map(|(id, _)| Effect::Tell(id, Update::News(news.clone()))));
    }

    /// Tells each person how things now stand for them, if that has changed.
    pub(super) fn tell_states(&mut self) {
        for (id, role) in self.present() {
            let state = self.state_for(id, role);
            if let Some(person) =
                self.people.get_mut(&id).filter(|person| person.told.as_ref() != Some(&state))
            {
                person.told = Some(state.clone());
                self.outbox.others.push(Effect::Tell(id, Update::State(state.into())));
            }
        }
    }

    /// Everyone who is connected.
    fn present(&self) -> Vec<(PersonId, Role)> {
        let present = self.people.iter().filter(|(_, person)| person.attendance == Attendance::Here);
        present.map(|(&id, person)| (id, person.role)).collect()
    }

    fn state_for(&self, id: PersonId, role: Role) -> State {
        let seats = self.seats_of(id);
        let is_unnamed = seats.into_iter().all(|seat| *self.session.player(seat) == Player::Someone);
        let was_asked = self.people.get(&id).is_some_and(|person| person.was_asked_a_name);
        State {
            club: self.club(),
            deadline: self.move_is_due_at(),
            owes_a_name: role != Role::Host
                && self.club().is_none()
                && is_unnamed
                && !was_asked
                && (seats.is_empty() || !self.is_over()),
            clock: self.running_clock(),
            stops: self.clock.stops,
            offer: self.offers.pending,
            thinking_since: self.thinking.move_began(),
            is_weighing_a_draw: self.thinking.is_weighing_a_draw(),
            series: self.series,
            presence: self.presence(),
            helps: std::array::from_fn(|index| self.is_help(Ability::VARIANTS[index])),
            abilities: std::array::from_fn(|index| self.check(id, Ability::VARIANTS[index])),
            role,
            seats,
        }
    }
}
