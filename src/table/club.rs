//! What is particular to a table at a club: deadlines, games that never began, and time that is given back.

use std::time::Duration;

use super::{Attendance, Offer, Role, Table, Venue};
use crate::games::AnyMove;
use crate::person::PersonId;
use crate::rules::Seat;
use crate::session::{Command, Fairness, Pace, Player, Unrated};
use crate::time::Time;

/// A clock starts only after its seat's first move, so that move has this long.
const TIME_FOR_A_FIRST_MOVE: Duration = Duration::from_secs(5 * 60);

/// What a club settles about a table.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct ClubTerms {
    /// By seat. A computer plays each seat that has nobody.
    pub(crate) people: [Option<PersonId>; Seat::MOST],
    pub(crate) pace: Option<Pace>,
    /// Whether it counts towards the club's own ratings.
    pub(crate) is_rated: bool,
    /// Whether the game lasts only for its visit, as a visitor's does.
    pub(crate) is_passing: bool,
}

impl ClubTerms {
    /// The one person at the table, if no other has a seat.
    pub(crate) fn lone_person(self) -> Option<PersonId> {
        let mut people = self.people.into_iter().flatten();
        people.next().filter(|&first| people.all(|other| other == first))
    }
}

impl Table {
    /// When the mover loses unless they have moved, by their clock or otherwise.
    pub(crate) fn deadline(&self) -> Option<Time> {
        self.flag_falls_at().or_else(|| self.move_is_due_at())
    }

    /// Whether a computer owes a move or an answer.
    pub(crate) const fn is_thinking(&self) -> bool {
        self.thinking.is_under_way()
    }

    /// The offer that is waiting for a seat's answer.
    pub(crate) fn offer_to(&self, seat: Seat) -> Option<Offer> {
        self.offers.pending.filter(|pending| pending.waiting.contains(seat)).map(|pending| pending.offer)
    }

    /// The role that a person has on coming to a club's table.
    pub(crate) fn role_of(&self, person: PersonId) -> Role {
        if self.seats_of(person).is_empty() { Role::Watcher } else { Role::Guest }
    }

    /// Takes up a club's game as [`Self::charged_since`] left it. Its time runs whether or not anyone comes.
    pub(crate) fn continued_from(mut self, charged_since: Time) -> Self {
        self.clock.continue_turn_from(charged_since);
        self.people.values_mut().for_each(|person| person.attendance = Attendance::Away);
        self
    }

    /// Stops the game's time and refuses every request, since nothing can be stored.
    pub(crate) const fn stall(&mut self) {
        self.clock.stops.is_stalled = true;
    }

    /// Goes on after a stall, with the time that it lasted given back.
    pub(crate) fn give_back(&mut self, length: Duration, now: Time) {
        self.clock.advance(now);
        self.clock.continue_turn_from(self.charged_since() + length);
        self.clock.stops.is_stalled = false;
    }

    pub(super) const fn club(&self) -> Option<ClubTerms> {
        if let Venue::Club(terms) = self.options.venue { Some(terms) } else { None }
    }

    /// Whether it is at a club, and has no clock.
    pub(super) fn is_a_slow_game(&self) -> bool {
        self.club().is_some() && self.session.terms().clock.is_none()
    }

    /// A deadline that no clock shows.
    pub(super) fn move_is_due_at(&self) -> Option<Time> {
        let mover = self.session.status().to_move().filter(|&seat| self.person_in(seat).is_some())?;
        let is_a_first_move = self.session.terms().clock.is_some() && !self.has_moved(mover);
        let time =
            self.club()?.pace.map(Pace::duration).or(is_a_first_move.then_some(TIME_FOR_A_FIRST_MOVE))?;
        (!self.clock.is_stopped()).then(|| self.clock.turn_began() + time)
    }

    /// The club names every member who comes, so whoever has no name is not one.
    pub(super) fn is_a_visitor(&self, person: PersonId) -> bool {
        let is_unnamed = self.people.get(&person).is_some_and(|person| person.name.is_none());
        self.club().is_some_and(|terms| terms.is_passing) || is_unnamed && self.seats_of(person).is_empty()
    }

    pub(super) fn give_name(&mut self, id: PersonId, player: Player) {
        self.people.get_mut(&id).into_iter().for_each(|person| person.name = player.title());
        if let Some(seat) = self.seats_of(id).find(|&seat| *self.session.player(seat) != player) {
            // A finished game keeps the old name until it is next read.
            let _ = self.commit(Command::Seat(seat, player));
        }
    }

    fn has_played(&self, seat: Seat) -> bool {
        self.session.turns().iter().any(|turn| turn.seat == seat && turn.mv != AnyMove::Forfeit)
    }

    pub(super) fn has_lost_a_seat_that_never_moved(&self) -> bool {
        self.club().is_some()
            && self
                .session
                .seats()
                .any(|seat| !self.session.contenders().contains(seat) && !self.has_played(seat))
    }

    pub(super) fn call_off_unless_all_have_moved(&mut self) {
        if self.club().is_some() && !self.session.seats().all(|seat| self.has_played(seat)) {
            let fairness = Fairness { unrated: Some(Unrated::CalledOff), ..self.session.fairness() };
            // The session never refuses this.
            let _ = self.commit(Command::Fairness(fairness));
        }
    }
}
