//! Who is connected, and waking those whose lobbies are out of date.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::{ClubError, Member, Result};
use crate::job::{Waker, lock};
use crate::person::PersonId;
use crate::table::{ChatRate, TableError};
use crate::time::Time;

pub(super) const MOST_CONNECTIONS: usize = 2000;
pub(super) const MOST_FOR_A_MEMBER: usize = 8;
/// Far above any member's number.
const FIRST_VISITOR: u64 = 1 << 48;

/// What a connection has come for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Stay {
    Lobby,
    /// A game or the wait for one, with no lobby. Its member is here, but is shown no results.
    Play,
    /// One command. Its member still counts as away.
    Errand,
}

/// Why the club has ended a connection.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum Farewell {
    #[error(
        "the club has closed for now; your games are kept, and their time stands still until it opens again"
    )]
    Closed,
    #[error("the organiser has removed you from the club")]
    Removed,
    #[error("the organiser has given you a new code; ask them for it")]
    Reset,
    #[error("this connection has ended")]
    Left,
}

/// One connection, as the club sees it.
pub(super) struct Line {
    pub(super) stay: Stay,
    waker: Waker,
    pub(super) state: Mutex<LineState>,
}

pub(super) struct LineState {
    pub(super) person: PersonId,
    /// `None` for a visitor.
    pub(super) member: Option<Member>,
    pub(super) farewell: Option<Farewell>,
    /// How often something of the person's own has changed.
    own_changes: u64,
    /// The public changes that it has seen or been woken for. `None` while it is not looking at the lobby.
    public_changes: Option<u64>,
}

#[derive(Default)]
pub(super) struct Attendance {
    register: Mutex<Register>,
    public_changes: AtomicU64,
}

#[derive(Default)]
struct Register {
    people: BTreeMap<PersonId, Vec<Arc<Line>>>,
    connections: usize,
    visitors_so_far: u64,
    chat_rates: BTreeMap<PersonId, ChatRate>,
    /// The members who have left the lobby since this was last taken.
    departures: Vec<PersonId>,
    /// The public changes that every lobby has been woken for.
    all_woken_for: u64,
    is_closed: bool,
}

impl Attendance {
    pub(super) fn add(&self, member: Option<Member>, stay: Stay, waker: Waker) -> Result<Arc<Line>> {
        let register = &mut *lock(&self.register);
        register.visitors_so_far += u64::from(member.is_none());
        let person = member
            .as_ref()
            .map_or(PersonId::numbered(FIRST_VISITOR + register.visitors_so_far), |member| member.id);
        match register.people.get(&person).map_or(0, Vec::len) {
            _ if register.is_closed => return Err(Farewell::Closed.into()),
            MOST_FOR_A_MEMBER.. => return Err(ClubError::TooManyConnections),
            _ if register.connections >= MOST_CONNECTIONS => return Err(ClubError::ClubFull),
            _ => {}
        }
        let state = LineState { person, member, farewell: None, own_changes: 0, public_changes: None }.into();
        let line = Arc::new(Line { stay, waker, state });
        register.insert(&line);
        self.note_a_change_in_who_is_here(stay);
        Ok(line)
    }

    pub(super) fn remove(&self, line: &Arc<Line>) {
        let register = &mut *lock(&self.register);
        register.take_out(line);
        lock(&line.state).farewell.get_or_insert(Farewell::Left);
        register.departures.extend(line.member_in_the_lobby());
        self.note_a_change_in_who_is_here(line.stay);
    }

    /// A visitor has become a member, on the connection that they had.
    pub(super) fn promote(&self, line: &Arc<Line>, member: Member) {
        let register = &mut *lock(&self.register);
        register.take_out(line);
        line.change(|state| (state.person, state.member) = (member.id, Some(member)));
        register.insert(line);
    }

    /// Brings a member's connections up to date with what the organiser has done. `None` is a member no more.
    pub(super) fn update(&self, person: PersonId, member: Option<&Member>) {
        for line in self.lines_of(person) {
            line.change(|state| match (member, &mut state.member) {
                (Some(member), Some(old)) if member.code_hash == old.code_hash => old.clone_from(member),
                (Some(_), _) => state.farewell = Some(Farewell::Reset),
                (None, _) => state.farewell = Some(Farewell::Removed),
            });
        }
    }

    /// Sends everyone away. Gives the members who were in the lobby, or whose leaving it has not yet been noted.
    pub(super) fn close(&self) -> Vec<PersonId> {
        let register = &mut *lock(&self.register);
        register.is_closed = true;
        let mut departures = std::mem::take(&mut register.departures);
        for line in register.people.values().flatten() {
            line.change(|state| state.farewell = Some(Farewell::Closed));
            departures.extend(line.member_in_the_lobby());
        }
        departures
    }

    pub(super) fn is_here(&self, person: PersonId) -> bool {
        self.lines_of(person).iter().any(|line| line.stay != Stay::Errand)
    }

    pub(super) fn is_in_the_lobby(&self, person: PersonId) -> bool {
        self.lines_of(person).iter().any(|line| line.stay == Stay::Lobby)
    }

    /// The members who are here, and then the visitors.
    pub(super) fn people(&self) -> Vec<PersonId> {
        let is_here = |lines: &[Arc<Line>]| lines.iter().any(|line| line.stay != Stay::Errand);
        lock(&self.register)
            .people
            .iter()
            .filter(|(_, lines)| is_here(lines))
            .map(|(&person, _)| person)
            .collect()
    }

    pub(super) fn take_departures(&self) -> Vec<PersonId> {
        std::mem::take(&mut lock(&self.register).departures)
    }

    /// It is counted for the member, so that connecting again is no way round the limit.
    pub(super) fn count_a_line_of_chat(&self, person: PersonId, now: Time) -> Result<(), TableError> {
        lock(&self.register).chat_rates.entry(person).or_default().count(now)
    }

    pub(super) fn note_a_change_for(&self, person: PersonId) {
        self.lines_of(person).iter().for_each(|line| line.change(|_| {}));
    }

    pub(super) fn note_a_public_change(&self) {
        self.public_changes.fetch_add(1, Ordering::Relaxed);
    }

    /// It differs whenever what a connection shows may have changed. One that `is_looking` at the lobby hears of
    /// public changes too.
    pub(super) fn revision(&self, line: &Line, is_looking: bool) -> u64 {
        let state = &mut *lock(&line.state);
        state.public_changes = is_looking.then(|| self.public_changes.load(Ordering::Relaxed));
        state.own_changes + state.public_changes.unwrap_or(0)
    }

    /// Wakes only so many lobbies, the stalest first, so that a busy club's players do not wait for its onlookers.
    pub(super) fn wake_stale_lobbies(&self, most: usize) {
        let (register, changes) = (&mut *lock(&self.register), self.public_changes.load(Ordering::Relaxed));
        if register.all_woken_for == changes {
            return;
        }
        let seen = |line: &Line| lock(&line.state).public_changes.filter(|&seen| seen < changes);
        let mut stale =
            Vec::from_iter(register.people.values().flatten().filter_map(|line| Some((seen(line)?, line))));
        stale.sort_by_key(|&(seen, _)| seen);
        for (_, line) in stale.iter().take(most) {
            lock(&line.state).public_changes = Some(changes);
            line.waker.wake();
        }
        if stale.len() <= most {
            register.all_woken_for = changes;
        }
    }

    fn note_a_change_in_who_is_here(&self, stay: Stay) {
        if stay != Stay::Errand {
            self.note_a_public_change();
        }
    }

    fn lines_of(&self, person: PersonId) -> Vec<Arc<Line>> {
        lock(&self.register).people.get(&person).cloned().unwrap_or_default()
    }
}

impl Register {
    fn insert(&mut self, line: &Arc<Line>) {
        self.people.entry(lock(&line.state).person).or_default().push(Arc::clone(line));
        self.connections += 1;
    }

    fn take_out(&mut self, line: &Arc<Line>) {
        let person = lock(&line.state).person;
        let mut lines = self.people.remove(&person).unwrap_or_default();
        self.connections -= lines.extract_if(.., |other| Arc::ptr_eq(other, line)).count();
        self.people.extend((!lines.is_empty()).then_some((person, lines)));
    }
}

impl Line {
    /// The member to whom this connection has been showing results, if it is a lobby.
    fn member_in_the_lobby(&self) -> Option<PersonId> {
        lock(&self.state).member.as_ref().map(|member| member.id).filter(|_| self.stay == Stay::Lobby)
    }

    fn change(&self, change: impl FnOnce(&mut LineState)) {
        let mut state = lock(&self.state);
        change(&mut state);
        state.own_changes += 1;
        drop(state);
        self.waker.wake();
    }
}
