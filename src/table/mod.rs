//! Runs one game with no screen: turns, computer moves, undo, offers, clocks and saving.
//!
//! It takes a [`Request`] from a named seat, is told the time, and gives each listener updates. Front ends
//! reach it through a [`Client`], and whoever started it also has an [`Owner`].

mod chat;
mod client;
mod clock;
mod computer;
mod guests;
mod history;
mod invitations;
mod link;
mod listeners;
mod offers;
mod request;
mod scorekeeper;
#[cfg(test)]
mod tests;
mod tournament;
mod ugi;

use std::collections::BTreeMap;
use std::time::Duration;

pub(crate) use chat::{ChatLine, LONGEST_CHAT_LINE};
pub(crate) use client::{Client, Event};
pub(crate) use guests::{Attendance, Company, Guest, GuestId, Hosting, NO_SUSPENDING};
pub(crate) use invitations::{Invitations, Plan, Reception};
pub(crate) use link::{Door, Owner, Visitor};
pub(crate) use listeners::News;
pub(crate) use offers::Offer;
pub(crate) use request::{Control, Dismissal, Request, TableError};
pub(crate) use tournament::{Entrant, Played, Tournament};

use self::chat::Chat;
use self::clock::TurnClock;
use self::computer::{Answer, Computers};
use self::history::History;
use self::listeners::{Listeners, Party, State};
use self::offers::Offers;
use self::scorekeeper::Scorekeeper;
use self::ugi::{Engine, EngineFault};
use crate::bots::{Bot, Contestant};
use crate::job::Waker;
use crate::rules::{Ignore, Seat, Seats};
use crate::session::{Command, Departure, Ending, Player, Refusal, Session};
use crate::store::Autosave;
use crate::store::Profile;

/// Who makes a seat's moves.
#[derive(Clone)]
enum Holder {
    Keyboard,
    /// With the time that their link takes.
    Guest(Guest, Duration),
    Computer(Contestant),
    Engine(Engine),
}

/// How a table runs its computer players, and whether it has guests.
#[derive(Clone, Default)]
pub(crate) struct TableOptions {
    pub(crate) seed: u64,
    /// The least time that a computer seems to take. It is not charged for the wait.
    pub(crate) pace: Duration,
    /// Wakes whoever tells the table the time.
    pub(crate) waker: Waker,
    pub(crate) hosting: Option<Hosting>,
    /// Where a game against the computer is to count.
    pub(crate) profile: Option<Profile>,
}

struct Table<G: Bot> {
    session: Session<G>,
    autosave: Autosave,
    holders: Vec<Holder>,
    listeners: Listeners<G>,
    clock: TurnClock,
    offers: Offers,
    computers: Computers<G>,
    history: History<G::Move>,
    hosting: Option<Hosting>,
    chat: Chat,
    scorekeeper: Option<Scorekeeper>,
    /// Why outside engines have lost their seats.
    faults: Vec<(Seat, EngineFault)>,
}

impl Holder {
    fn of(player: &Player) -> Self {
        player.level().map_or(Self::Keyboard, |level| Self::Computer(Contestant::Level(level)))
    }

    const fn party(&self) -> Option<Party> {
        match self {
            Self::Keyboard => Some(Party::Keyboard),
            Self::Guest(guest, _) => Some(Party::Guest(guest.id)),
            Self::Computer(_) | Self::Engine(_) => None,
        }
    }
}

impl<G: Bot> Table<G> {
    fn new(session: Session<G>, autosave: Autosave, options: TableOptions, now: Duration) -> Self {
        let holder = |seat| match options.hosting.is_some_and(|hosting| hosting.guests.contains(seat)) {
            true => Holder::Guest(
                Guest { id: GuestId(seat), attendance: Attendance::Expected(now) },
                Duration::ZERO,
            ),
            false => Holder::of(session.player(seat)),
        };
        let was_over = session.status().is_over();
        let has_a_head_start = !session.turns().is_empty() && !autosave.was_opened();
        let mut table = Self {
            scorekeeper: options.profile.clone().map(|profile| Scorekeeper { profile, was_over }),
            holders: session.seats().map(holder).collect(),
            hosting: options.hosting,
            chat: Chat::default(),
            listeners: Listeners::default(),
            clock: TurnClock::new(now),
            offers: Offers::default(),
            computers: Computers::new(options),
            history: History::default(),
            faults: Vec::new(),
            session,
            autosave,
        };
        if has_a_head_start {
            table.note_help();
        }
        table
    }

    fn seats_of(&self, party: Party) -> Seats {
        self.session.seats().filter(|seat| self.holders[seat.index()].party() == Some(party)).collect()
    }

    fn people(&self) -> Seats {
        self.session.seats().filter(|seat| self.holders[seat.index()].party().is_some()).collect()
    }

    /// Does whatever has fallen due, and saves before anyone can hear of it.
    fn tick(&mut self, now: Duration) {
        self.clock.advance(now);
        while self.take_a_step().is_some() {}
        if let Some(news) = self.autosave.save(&self.session) {
            self.listeners.tell(&News::Save(news), |party| party == Party::Keyboard);
        }
        self.keep_score();
        if self.session.status().is_over() {
            self.release_chat();
        }
        while let Some(party) = self.listeners.straggler() {
            self.listeners.dismiss(Dismissal::TooSlow, |other| other == party);
            self.note_attendance(party, false);
        }
        self.listeners.wake(self.state());
    }

    /// When something will next fall due without a job's waking anyone.
    fn wake_at(&self) -> Option<Duration> {
        let due = self.computers.due_at(&self.clock).filter(|_| !self.clock.is_paused());
        let absences = self.session.seats().filter_map(|seat| self.overdue_at(seat));
        absences.chain(self.flag_falls_at().or(due)).filter(|&time| time > self.clock.now()).min()
    }

    fn request(
        &mut self,
        party: Party,
        seat: Seat,
        request: Request<G::Move>,
    ) -> Result<(), TableError<G::Illegal>> {
        if self.hosting.is_some() && self.seats_of(party).is_empty() {
            return Err(TableError::Watching);
        } else if !self.seats_of(party).contains(seat) {
            return Err(TableError::NotYourSeat);
        }
        let mover = self.session.status().to_move();
        if mover.is_some() && !self.session.contenders().contains(seat) {
            return Err(Refusal::NotPlaying.into());
        }
        match request {
            Request::Offer(offer) => self.offer(seat, offer)?,
            Request::Decline => self.decline(seat)?,
            _ if mover.is_none() => return Err(Refusal::GameOver.into()),
            Request::Play(_) if mover != Some(seat) => {
                return Err(TableError::NotYourTurn(mover.map_or("", G::seat_name)));
            }
            Request::Play(_) if self.clock.is_paused() => return Err(TableError::Paused),
            Request::Play(mv) => self.play(mv, self.time_spent())?,
            Request::Resign => self.end(Ending::Left(seat, Departure::Resigned))?,
            Request::Claim => self.claim()?,
        }
        Ok(())
    }

    fn control(&mut self, control: Control<G::Move>) -> Result<(), TableError<G::Illegal>> {
        match control {
            _ if self.hosting.is_some() => Err(TableError::Hosted),
            Control::Undo => self.undo(),
            Control::Redo => self.redo(),
            Control::PlayFrom(moves, mv) => self.play_from(moves, mv),
            Control::Pause(is_paused) => {
                self.pause(is_paused);
                Ok(())
            }
            Control::Seat(seat, player) => {
                self.stop_clock();
                let holder = Holder::of(&player);
                self.session.apply(Command::Seat(seat, player.clone()), &mut Ignore)?;
                self.holders[seat.index()] = holder;
                self.announce(&Command::Seat(seat, player));
                // Calling the computer in during the first round is only a way of starting.
                if self.session.turns().len() >= self.holders.len() {
                    self.note_help();
                }
                Ok(())
            }
        }
    }

    fn pause(&mut self, is_paused: bool) {
        self.stop_clock();
        self.clock.set_paused(is_paused);
    }

    /// `None` once nothing more is due.
    fn take_a_step(&mut self) -> Option<()> {
        let mover = self.session.status().to_move();
        self.computers.follow(&self.session, &self.holders, self.offers.awaits_a_draw_from(), &self.clock);
        let mover = mover?;
        if let Some((seat, accepts)) = self.computers.take_decision() {
            return if accepts { self.offer(seat, Offer::Draw) } else { self.decline(seat) }.ok();
        } else if self.session.departed().contains(mover) {
            return self.commit(Command::Play(G::FORFEIT, None)).ok();
        } else if self.flag_falls_at().is_some_and(|time| time <= self.clock.now()) {
            return self.commit(Command::End(Ending::Left(mover, Departure::Timeout))).ok();
        }
        let Answer { choice, spent } = self.computers.take_answer(&self.clock)?;
        let spent = if self.clock_has_started(mover) { spent } else { Duration::ZERO };
        let is_late =
            !spent.is_zero() && self.session.clock(mover).is_some_and(|left| spent > left.duration());
        let played = choice.and_then(|mv| match is_late {
            true => Err(EngineFault::OutOfTime),
            false => self.play(mv, spent).map_err(|refusal| EngineFault::illegal(mv, &refusal)),
        });
        played
            .or_else(|fault| {
                let departure = fault.departure();
                self.faults.push((mover, fault));
                self.commit(Command::End(Ending::Left(mover, departure)))
            })
            .ok()
    }

    fn play(&mut self, mv: G::Move, spent: Duration) -> Result<(), Refusal<G::Illegal>> {
        let mover = self.session.status().to_move().ok_or(Refusal::GameOver)?;
        let clock = self.session.clock(mover).zip(self.session.terms().clock);
        self.commit(Command::Play(
            mv,
            clock.map(|(left, control)| left.minus(spent).plus(control.increment)),
        ))?;
        self.history.forget_undone();
        // To move is to turn an offer down. A computer answers in its own time.
        if self.people().contains(mover) {
            let _ = self.decline(mover);
        }
        self.offers.count_a_move();
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Result<(), Refusal<G::Illegal>> {
        self.stop_clock();
        self.commit(Command::End(ending))
    }

    /// The one way that the game changes, once it is seated.
    fn commit(&mut self, command: Command<G::Move>) -> Result<(), Refusal<G::Illegal>> {
        let mover = self.session.status().to_move();
        self.session.apply(command.clone(), &mut Ignore)?;
        if matches!(command, Command::Play(..) | Command::Rewind(_))
            || self.session.status().to_move() != mover
        {
            self.clock.start_turn();
        }
        if matches!(command, Command::Rewind(_)) {
            self.note_help();
        }
        if matches!(command, Command::Rewind(_) | Command::End(_)) || self.session.status().is_over() {
            self.offers.withdraw();
        }
        self.announce(&command);
        Ok(())
    }

    fn announce(&mut self, command: &Command<G::Move>) {
        // All watchers know the same, so it is worked out once.
        let mut known = BTreeMap::new();
        let mut deal = |seats: Seats| {
            known.entry(Vec::from_iter(seats)).or_insert_with(|| self.session.setup_known_to(seats)).clone()
        };
        let deals = self
            .listeners
            .parties()
            .map(|party| G::HAS_SECRETS.then(|| deal(self.seats_of(party))))
            .collect();
        self.listeners.announce(command, deals);
    }

    /// The game as a party may know it.
    fn session_for(&self, party: Party) -> Session<G> {
        // The owner's variations and comments are their own.
        match self.session.has_secrets() || party != Party::Keyboard && self.session.has_annotations() {
            true => self.session.redealt(self.session.setup_known_to(self.seats_of(party))),
            false => self.session.clone(),
        }
    }

    fn state(&self) -> State {
        State {
            clock: self.running_clock(),
            is_paused: self.clock.is_paused(),
            offer: self.offers.pending(),
            can_redo: self.history.can_redo(),
            thinking_since: self.computers.thinking_since(),
            is_weighing_an_offer: self.computers.is_deciding(),
            company: self.company(),
        }
    }
}
