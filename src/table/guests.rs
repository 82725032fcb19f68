//! The people at a distance: who holds which seat, who is here, and who has been away too long.

use std::time::Duration;

use super::listeners::Party;
use super::{Holder, News, Table, TableError};
use crate::bots::Bot;
use crate::rules::{Seat, Seats};
use crate::session::{Departure, Ending};

pub(crate) const NO_SUSPENDING: &str =
    "a hosted game cannot be suspended, since the others would have to wait";
const AWAY_TOO_LONG: Duration = Duration::from_secs(120);
/// The most of a link's round trip that a clock is refunded for each move.
const LONGEST_LAG: Duration = Duration::from_secs(1);

/// What the host decides before anyone comes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hosting {
    pub(crate) guests: Seats,
    pub(crate) allows_coach: bool,
}

/// A guest is known by the seat that they began in, since a rematch moves everyone up.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct GuestId(pub(crate) Seat);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Attendance {
    /// They have not come since the table opened, which was then.
    Expected(Duration),
    Here,
    /// Since then.
    Away(Duration),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Guest {
    pub(crate) id: GuestId,
    pub(crate) attendance: Attendance,
}

/// Who is at a hosted table.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Company {
    /// By seat.
    pub(crate) guests: Vec<Option<Guest>>,
    pub(crate) watchers: usize,
    /// The seats that have been away for so long that the others may claim the game.
    pub(crate) overdue: Seats,
    pub(crate) allows_coach: bool,
}

impl Company {
    pub(crate) fn attendance(&self, seat: Seat) -> Option<Attendance> {
        Some((*self.guests.get(seat.index())?)?.attendance)
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = (Seat, Guest)> {
        Seat::ALL.into_iter().zip(&self.guests).filter_map(|(seat, guest)| Some((seat, (*guest)?)))
    }

    pub(crate) fn expects_someone(&self) -> bool {
        self.seats().any(|(_, guest)| matches!(guest.attendance, Attendance::Expected(_)))
    }

    pub(crate) fn is_anyone_connected(&self) -> bool {
        self.watchers > 0 || self.seats().any(|(_, guest)| guest.attendance == Attendance::Here)
    }
}

impl<G: Bot> Table<G> {
    pub(super) fn company(&self) -> Option<Company> {
        let guest = |holder: &Holder| if let Holder::Guest(guest, _) = *holder { Some(guest) } else { None };
        let is_overdue = |&seat: &Seat| self.overdue_at(seat).is_some_and(|time| time <= self.clock.now());
        Some(Company {
            allows_coach: self.hosting?.allows_coach,
            guests: self.holders.iter().map(guest).collect(),
            watchers: self.listeners.parties().filter(|party| matches!(party, Party::Watcher(_))).count(),
            overdue: self.session.seats().filter(is_overdue).collect(),
        })
    }

    pub(super) fn note_attendance(&mut self, party: Party, is_here: bool) {
        let (now, Some(seat)) = (self.clock.now(), self.seats_of(party).next()) else { return };
        let Holder::Guest(guest, _) = &mut self.holders[seat.index()] else { return };
        let new = if is_here { Attendance::Here } else { Attendance::Away(now) };
        let news = match (std::mem::replace(&mut guest.attendance, new), is_here) {
            (Attendance::Here, true) => return,
            (Attendance::Away(_), true) => News::Returned(seat),
            (Attendance::Expected(_), true) => {
                if self.session.status().to_move() == Some(seat) {
                    self.clock.start_turn();
                }
                News::Arrived(seat)
            }
            (_, false) => News::WentAway(seat),
        };
        self.listeners.tell(&news, |other| other != party);
    }

    /// It stays as it is during the guest's own turn, so that their clock never jumps.
    pub(super) fn note_lag(&mut self, party: Party, round_trip: Duration) {
        let is_running = |seat| self.running_clock().is_some_and(|running| running.seat == seat);
        let Some(seat) = self.seats_of(party).next() else { return };
        let is_fixed = is_running(seat);
        if let Holder::Guest(_, lag) = &mut self.holders[seat.index()]
            && (!is_fixed || lag.is_zero())
        {
            *lag = round_trip.min(LONGEST_LAG);
        }
    }

    /// When an absent guest's seat may be claimed. Someone who never came has nothing to abandon.
    pub(super) fn overdue_at(&self, seat: Seat) -> Option<Duration> {
        let Holder::Guest(guest, _) = self.holders[seat.index()] else { return None };
        let since = match guest.attendance {
            Attendance::Away(since) => since,
            Attendance::Expected(since) if self.has_moved(seat) => since,
            Attendance::Expected(_) | Attendance::Here => return None,
        };
        let is_playing = !self.session.status().is_over() && self.session.contenders().contains(seat);
        is_playing.then_some(since + AWAY_TOO_LONG)
    }

    pub(super) fn claim(&mut self) -> Result<(), TableError<G::Illegal>> {
        let overdue = self.company().ok_or(TableError::NotHosted)?.overdue;
        if overdue.is_empty() {
            return Err(TableError::NobodyIsOverdue);
        }
        Ok(overdue.into_iter().try_for_each(|seat| self.end(Ending::Left(seat, Departure::Abandoned)))?)
    }
}
