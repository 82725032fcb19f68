//! The people at a table: who is here, and who has been away so long that the game can be claimed.

use std::time::Duration;

use super::{ChatRate, Effect, News, State, Table, TableError};
use crate::person::PersonId;
use crate::rules::{Message, Seat, Seats, by_reader, message, player};
use crate::session::{Departure, Ending};
use crate::text::{count, list, shorten};
use crate::time::Time;

/// How long a mover may be away, if they have no more than [`SHORT_CLOCK`] on their clock.
const SHORT_WAIT: Duration = Duration::from_secs(2 * 60);
/// How long any other mover may be away.
const LONG_WAIT: Duration = Duration::from_secs(24 * 60 * 60);
/// How long a turn at a club may last, with no clock and no pace.
const CLUB_WAIT: Duration = Duration::from_secs(14 * 24 * 60 * 60);
const SHORT_CLOCK: Duration = Duration::from_secs(60 * 60);
/// The most of a link's round trip that a clock is refunded for each move.
const LONGEST_LAG: Duration = Duration::from_secs(1);

/// Watchers past these are only counted, so that the list stays short.
const MOST_WATCHERS_NAMED: usize = 3;
const LONGEST_WATCHERS_NAME: usize = 16;

/// What the host decides before anyone comes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hosting {
    /// The seats that guests begin in.
    pub(crate) guests: Seats,
    pub(crate) allows_coach: bool,
}

/// Why a person is at the table.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Role {
    /// Started the table, and has whichever seats are played at its keyboard.
    Host,
    /// Has a seat, and plays it from a distance.
    Guest,
    /// Follows the game with no seat, and may chat.
    Watcher,
    /// Waits for the record, and is neither seen nor counted.
    Unseen,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Attendance {
    /// They have not come since the table opened.
    Expected,
    Here,
    Away,
}

#[derive(Clone)]
pub(super) struct Person {
    pub(super) role: Role,
    pub(super) attendance: Attendance,
    /// When their connection was lost, or when the table opened if they have not come.
    pub(super) absent_since: Time,
    /// How long their link takes there and back.
    pub(super) lag: Duration,
    /// The name of someone with no seat. A player's is in the session.
    pub(super) name: Option<String>,
    pub(super) was_asked_a_name: bool,
    /// Names and offers of a rematch count as lines too.
    pub(super) chat_rate: ChatRate,
    /// How things stood when they were last told.
    pub(super) told: Option<State>,
}

/// Who is at a table that is hosted or at a club.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Presence {
    /// Each seat that is a guest's, with the guest and whether they are here.
    pub(crate) guests: Vec<(Seat, PersonId, Attendance)>,
    /// Each watcher, with their name if they have given one.
    pub(crate) watchers: Vec<(PersonId, Option<String>)>,
    /// How long the mover may be away before the others can claim the game.
    pub(crate) longest_absence: Duration,
    /// Whether the players are meant to be here together, as they are not in a slow game.
    pub(crate) expects_everyone: bool,
    pub(crate) allows_coach: bool,
}

/// The guest who begins in a seat. They keep the id when a rematch moves everyone up.
pub(crate) fn guest_in(seat: Seat) -> PersonId {
    (0..=seat.index()).fold(PersonId::HOST, |id, _| id.next())
}

pub(super) fn describe_wait(wait: Duration) -> &'static str {
    match wait {
        SHORT_WAIT => "two minutes",
        LONG_WAIT => "a day",
        _ => "two weeks",
    }
}

impl Person {
    pub(super) fn new(role: Role, now: Time) -> Self {
        Self {
            role,
            attendance: Attendance::Expected,
            absent_since: now,
            lag: Duration::ZERO,
            name: None,
            was_asked_a_name: false,
            chat_rate: ChatRate::default(),
            told: None,
        }
    }
}

impl Presence {
    /// `None` for a seat that is no guest's.
    pub(crate) fn attendance(&self, seat: Seat) -> Option<Attendance> {
        self.guests.iter().find(|(own, ..)| *own == seat).map(|&(.., attendance)| attendance)
    }

    pub(crate) fn has_a_guest(&self, wanted: Attendance) -> bool {
        self.guests.iter().any(|&(.., attendance)| attendance == wanted)
    }

    pub(crate) fn is_anyone_connected(&self) -> bool {
        !self.watchers.is_empty() || self.has_a_guest(Attendance::Here)
    }

    /// The watchers other than the reader, such as `Cy and 2 others`, if there are any.
    pub(crate) fn describe_watchers(&self, reader: PersonId) -> Option<String> {
        let others = self.watchers.iter().filter(|&&(id, _)| id != reader);
        let names =
            others.clone().filter_map(|(_, name)| Some(shorten(name.as_ref()?, LONGEST_WATCHERS_NAME)));
        let mut words: Vec<String> = names.take(MOST_WATCHERS_NAMED).collect();
        let rest = others.count() - words.len();
        let has_company = !words.is_empty() || self.watchers.iter().any(|&(id, _)| id == reader);
        words.extend((rest > 0).then(|| if has_company { count(rest, "other") } else { rest.to_string() }));
        (!words.is_empty()).then(|| list(words))
    }

    /// The longest absence in words.
    pub(crate) fn describe_wait(&self) -> &'static str {
        describe_wait(self.longest_absence)
    }

    /// Says that a mover has been away for all of that, as a clause.
    pub(crate) fn describe_overdue(&self, mover: Seat) -> Message {
        message![player(mover), by_reader(mover, " has", " have"), " been away for ", self.describe_wait()]
    }
}

impl Table {
    /// Who is here, if the table is hosted or at a club.
    pub(crate) fn presence(&self) -> Option<Presence> {
        let guest = |seat| self.guest(seat).map(|(id, guest)| (seat, id, guest.attendance));
        Some(Presence {
            allows_coach: self.hosting()?.allows_coach,
            guests: self.session.seats().filter_map(guest).collect(),
            watchers: self
                .people
                .iter()
                .filter(|(_, person)| person.role == Role::Watcher)
                .map(|(&id, person)| (id, person.name.clone()))
                .collect(),
            longest_absence: self.longest_absence(),
            expects_everyone: !self.is_a_slow_game(),
        })
    }

    /// The guest in a seat, if it is a guest's.
    pub(super) fn guest(&self, seat: Seat) -> Option<(PersonId, &Person)> {
        let id = self.person_in(seat)?;
        Some((id, self.people.get(&id).filter(|person| person.role == Role::Guest)?))
    }

    pub(super) fn join(&mut self, id: PersonId, role: Role) {
        let person = self.people.entry(id).or_insert_with(|| Person::new(role, self.clock.now()));
        person.told = None;
        let before = std::mem::replace(&mut person.attendance, Attendance::Here);
        let Some(seat) = self.seats_of(id).next().filter(|_| role == Role::Guest) else { return };
        if before == Attendance::Expected && self.session.status().to_move() == Some(seat) {
            self.clock.wait_for_the_mover_no_longer();
        }
        match before {
            Attendance::Here => return,
            Attendance::Away if self.club().is_none() => {
                self.tell_news(&News::Returned(seat), |other, _| other != id)
            }
            Attendance::Expected | Attendance::Away => {
                self.tell_news(&News::Arrived(seat), |other, _| other != id)
            }
        }
        self.store(Effect::StoreTable);
    }

    pub(super) fn leave(&mut self, id: PersonId) {
        match (self.seats_of(id).next(), self.people.get_mut(&id)) {
            (Some(seat), Some(guest)) if guest.role == Role::Guest => {
                (guest.attendance, guest.absent_since) = (Attendance::Away, self.clock.now());
                // In a slow game, to leave after a move is no news.
                if !self.is_a_slow_game() {
                    self.tell_news(&News::WentAway(seat), |_, _| true);
                }
            }
            _ => drop(self.people.remove(&id)),
        }
    }

    /// The lag stays as it is during the guest's own turn, so that their clock never jumps.
    pub(super) fn note_lag(&mut self, id: PersonId, round_trip: Duration) {
        let is_running = self.running_clock().is_some_and(|running| self.person_in(running.seat) == Some(id));
        if let Some(person) = self.people.get_mut(&id).filter(|person| !is_running || person.lag.is_zero()) {
            person.lag = round_trip.min(LONGEST_LAG);
        }
    }

    /// When the mover's absence began to count, if they are absent. Only time in their own turn counts, and someone
    /// who has never moved or come has nothing to abandon.
    pub(super) fn absence_began(&self) -> Option<Time> {
        let mover = self.session.status().to_move().filter(|_| self.move_is_due_at().is_none())?;
        let (_, guest) = self.guest(mover)?;
        let is_absent = guest.attendance == Attendance::Away
            || guest.attendance == Attendance::Expected && self.has_moved(mover);
        // A slow game is visited without a move being made, and that must not put off a claim for ever.
        let is_slow = self.is_a_slow_game();
        is_absent.then(|| {
            if is_slow { self.clock.turn_began() } else { guest.absent_since.max(self.clock.turn_began()) }
        })
    }

    /// How long the mover may be away. It goes by their clock as they left it, so that the wait never shortens.
    fn longest_absence(&self) -> Duration {
        let left = self.session.status().to_move().and_then(|mover| self.session.clock(mover));
        let spent =
            self.running_clock().zip(self.absence_began()).map(|(running, began)| running.spent(began));
        match left.map(|left| left.minus(spent.unwrap_or_default()).duration()) {
            Some(left) if left <= SHORT_CLOCK => SHORT_WAIT,
            _ if self.is_a_slow_game() => CLUB_WAIT,
            _ => LONG_WAIT,
        }
    }

    /// When the game can be claimed, and from which seat.
    pub(super) fn claim_opens_at(&self) -> Option<(Time, Seat)> {
        Some((self.absence_began()? + self.longest_absence(), self.session.status().to_move()?))
    }

    /// The seat that has been away too long, unless it is the claimant's own.
    pub(super) fn overdue(&self, claimant: PersonId) -> Result<Seat, TableError> {
        let overdue = self
            .claim_opens_at()
            .filter(|&(time, seat)| time <= self.clock.now() && self.person_in(seat) != Some(claimant));
        overdue.map(|(_, seat)| seat).ok_or_else(|| TableError::NobodyIsOverdue(self.longest_absence()))
    }

    pub(super) fn claim(&mut self, claimant: PersonId) -> Result<(), TableError> {
        Ok(self.end(Ending::Left(self.overdue(claimant)?, Departure::Abandoned))?)
    }
}
