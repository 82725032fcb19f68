//! A front end's side of a table: a copy of the game that holds only what its seats may know.

use std::collections::VecDeque;
use std::time::Duration;

use super::link::Link;
use super::listeners::{State, Update};
use super::{News, Offer, Request, TableError};
use crate::bots::Bot;
use crate::rules::{Game, Seat, Seats};
use crate::session::{Command, Ending, Reading, Session, Turn};

/// What has just happened to a client's copy.
pub(crate) enum Event<G: Game> {
    Moved(Turn<G::Move>, Vec<G::Effect>),
    /// These moves were taken back, the earliest first. With none, it was only an ending.
    Rewound(Vec<Turn<G::Move>>),
    Ended(Ending),
    Reseated,
    News(News),
}

pub(crate) struct Client<G: Bot> {
    link: Link<G>,
    session: Session<G>,
    seats: Seats,
    state: State,
    wake_at: Option<Duration>,
    inbox: VecDeque<Update<G>>,
}

impl<G: Bot> Client<G> {
    pub(super) fn new(link: Link<G>, session: Session<G>, seats: Seats) -> Self {
        Self { link, session, seats, state: State::default(), wake_at: None, inbox: VecDeque::new() }
    }

    pub(crate) const fn session(&self) -> &Session<G> {
        &self.session
    }

    pub(crate) const fn state(&self) -> &State {
        &self.state
    }

    /// The seats that it can act for.
    pub(crate) const fn seats(&self) -> Seats {
        self.seats
    }

    /// The mover, if that is one of its seats.
    pub(crate) fn mover(&self) -> Option<Seat> {
        self.session.status().to_move().filter(|&seat| self.seats.contains(seat))
    }

    /// Its seats that are still in the game, from the next to move.
    pub(crate) fn seats_in_play(&self) -> impl Iterator<Item = Seat> + use<G> {
        let (first, own) = (self.session.status().to_move(), self.seats & self.session.contenders());
        let in_turn_order = first
            .into_iter()
            .flat_map(|first| (0..Seat::MOST).map(move |later| Seat::new(first.index() + later)));
        in_turn_order.filter(move |&seat| own.contains(seat))
    }

    /// An offer that is waiting for one of its seats, and that seat.
    pub(crate) fn offer_to_answer(&self) -> Option<(Offer, Seat)> {
        let pending = self.state.offer?;
        Some((pending.offer, (pending.waiting & self.seats).next()?))
    }

    /// What a seat's clock shows.
    pub(crate) fn clock(&self, seat: Seat, now: Duration) -> Option<Reading> {
        let running = self.state.clock.filter(|running| running.seat == seat);
        Some(self.session.clock(seat)?.minus(running.map_or(Duration::ZERO, |running| running.spent(now))))
    }

    /// When a clock's face will next change.
    pub(crate) fn clock_changes_at(&self, now: Duration) -> Option<Duration> {
        let running = self.state.clock.filter(|running| running.at_most.is_none())?;
        Some(
            now.max(running.since)
                + self.clock(running.seat, now).filter(|&left| left > Reading::ZERO)?.until_next_face(),
        )
    }

    /// When the table must next be told the time.
    pub(crate) const fn wake_at(&self) -> Option<Duration> {
        self.wake_at
    }

    pub(crate) fn request(
        &self,
        seat: Seat,
        request: Request<G::Move>,
        now: Duration,
    ) -> Result<(), TableError<G::Illegal>> {
        self.link.request(seat, request, now)
    }

    /// Says how long the moves so far will take to show, which then costs nobody time.
    pub(crate) fn begin_animation(&self, length: Duration, now: Duration) {
        self.link.report_animation(Some(length), now);
    }

    pub(crate) fn skip_animation(&self, now: Duration) {
        self.link.report_animation(None, now);
    }

    /// Takes the copy one step nearer to the table as it stands at `now`. `None` once it has caught up.
    pub(crate) fn next_event(&mut self, now: Duration) -> Option<Event<G>> {
        loop {
            if self.inbox.is_empty() {
                let poll = self.link.poll(now);
                (self.inbox, self.state, self.seats, self.wake_at) =
                    (poll.updates.into(), poll.state, poll.seats, poll.wake_at);
            }
            let event = match self.inbox.pop_front()? {
                Update::Command(command) => self.apply(command),
                Update::News(news) => Some(Event::News(news)),
                Update::Deal(setup) => {
                    self.session = self.session.redealt(setup);
                    None
                }
            };
            if event.is_some() {
                return event;
            }
        }
    }

    fn apply(&mut self, command: Command<G::Move>) -> Option<Event<G>> {
        let event = match command {
            Command::Rewind(moves) => {
                Some(Event::Rewound(self.session.turns().iter().skip(moves).copied().collect()))
            }
            Command::End(ending) => Some(Event::Ended(ending)),
            Command::Seat(..) => Some(Event::Reseated),
            Command::Play(..) | Command::StopClock(_) => None,
        };
        let (is_a_move, mut effects) = (matches!(command, Command::Play(..)), Vec::new());
        let applied = self.session.apply(command, &mut effects);
        debug_assert!(applied.is_ok(), "the table's own game took this command");
        if is_a_move { Some(Event::Moved(*self.session.turns().last()?, effects)) } else { event }
    }
}

impl News {
    /// As a sentence.
    pub(crate) fn describe<G: Bot>(&self, session: &Session<G>) -> String {
        match self {
            Self::Offered(seat, offer) => format!("{} offers {}.", session.full_name(*seat), offer.noun()),
            Self::Declined(seat, offer) => format!("{} declines {}.", session.full_name(*seat), offer.noun()),
            Self::Save(news) => news.to_string(),
        }
    }
}
