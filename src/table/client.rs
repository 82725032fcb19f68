//! A front end's side of a table: a copy of the game that holds only what its seats may know.

use std::collections::VecDeque;
use std::time::Duration;

use super::chat::LINES_KEPT;
use super::link::{Arrival, Link};
use super::listeners::{Party, State, Update};
use super::{ChatLine, Company, Dismissal, News, Offer, Request, TableError};
use crate::bots::Bot;
use crate::job::Priority;
use crate::record::{self, Notes};
use crate::rules::{Game, Seat, Seats};
use crate::session::{Command, Ending, Reading, Session, Turn};
use crate::text::{list, printable};

/// What has just happened to a client's copy.
pub(crate) enum Event<G: Game> {
    Moved(Turn<G::Move>, Vec<G::Effect>),
    /// These moves were taken back, the earliest first. With none, it was only an ending.
    Rewound(Vec<Turn<G::Move>>),
    Ended(Ending),
    /// A seat has gone to the computer, or come back from it.
    Reseated,
    Renamed(Seat),
    /// It is a copy of another game now.
    Rematch,
    News(News),
}

pub(crate) struct Client<G: Bot> {
    link: Link<G>,
    session: Session<G>,
    seats: Seats,
    state: State,
    wake_at: Option<Duration>,
    inbox: VecDeque<Update<G>>,
    chat: VecDeque<ChatLine>,
}

impl<G: Bot> Client<G> {
    pub(super) fn new(link: Link<G>, Arrival { session, seats, state, chat }: Arrival<G>) -> Self {
        Self { link, session, seats, state, chat, wake_at: None, inbox: VecDeque::new() }
    }

    pub(crate) const fn session(&self) -> &Session<G> {
        &self.session
    }

    pub(crate) const fn state(&self) -> &State {
        &self.state
    }

    /// Only a hosted table has any.
    pub(crate) const fn company(&self) -> Option<&Company> {
        self.state.company.as_ref()
    }

    pub(crate) const fn is_hosted(&self) -> bool {
        self.company().is_some()
    }

    pub(crate) const fn is_watcher(&self) -> bool {
        matches!(self.link.party(), Party::Watcher(_))
    }

    /// The latest lines, the newest last.
    pub(crate) const fn chat(&self) -> &VecDeque<ChatLine> {
        &self.chat
    }

    /// What it was sent before then can still be collected.
    pub(crate) fn dismissal(&self) -> Option<Dismissal> {
        self.link.dismissal()
    }

    /// How its tips and reviews are to be run, if it may have any now.
    pub(crate) fn coach(&self) -> Result<Priority, TableError<G::Illegal>> {
        if self.company().is_some_and(|company| !company.allows_coach) && !self.session.status().is_over() {
            return Err(TableError::NoCoach);
        }
        Ok(if self.link.party() == Party::Keyboard { Priority::Own } else { Priority::Guest })
    }

    /// Whether it is at a distance, and has yet to be asked who it is.
    pub(crate) fn owes_a_name(&self) -> bool {
        let is_unnamed = self.seats.into_iter().all(|seat| self.session.player(seat).title().is_none());
        let is_too_late = !self.seats.is_empty() && self.session.status().is_over();
        self.link.party() != Party::Keyboard && is_unnamed && !is_too_late && !self.link.was_asked_a_name()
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
        self.link.act(now, |table, party| table.request(party, seat, request))
    }

    /// Says that the coach has been asked, which makes an unfinished game unrated.
    pub(crate) fn note_help(&self, now: Duration) {
        let _ = self.link.act(now, |table, _| {
            table.note_help();
            Ok(())
        });
    }

    pub(crate) fn say(&self, text: &str, now: Duration) -> Result<(), TableError<G::Illegal>> {
        self.link.act(now, |table, party| table.say(party, text))
    }

    pub(crate) fn give_name(&self, text: &str, now: Duration) -> Result<(), TableError<G::Illegal>> {
        self.link.act(now, |table, party| table.take_name(party, text))
    }

    /// The game as a record, unless its deal is still a secret.
    pub(crate) fn record(&self) -> Option<String> {
        let text = (!self.session.has_secrets()).then(|| record::write(&self.session, &Notes::default()))?;
        Some(text.lines().map(|line| printable(line) + "\n").collect())
    }

    /// Which side it is on at a hosted table, as a clause.
    pub(crate) fn describe_role(&self) -> String {
        match self.seats.is_empty() {
            true => "you are watching".into(),
            false => format!("you play {}", list(self.seats.map(G::seat_name))),
        }
    }

    /// Those whom it may put out of the game, as a clause.
    pub(crate) fn describe_overdue(&self) -> Option<String> {
        let overdue = self.seats_in_play().next().and(self.company())?.overdue;
        let (names, verb) = (
            list(overdue.map(|seat| self.session.full_name(seat))),
            if overdue.len() == 1 { "has" } else { "have" },
        );
        (!overdue.is_empty()).then(|| format!("{names} {verb} been away for two minutes"))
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
                Update::News(news) => {
                    if let News::Said(line) = &news {
                        self.chat.push_back(line.clone());
                        self.chat.drain(..self.chat.len().saturating_sub(LINES_KEPT));
                    }
                    Some(Event::News(news))
                }
                Update::Rematch(session) => {
                    self.session = *session;
                    Some(Event::Rematch)
                }
                Update::Deal(setup) => {
                    self.session = self.session.redealt(setup);
                    None
                }
            };
            if event.is_some() {
                // An ending shows the whole deal, and whoever hears of it may ask for the record at once.
                if let Some(Update::Deal(setup)) =
                    self.inbox.front().filter(|_| self.session.status().is_over())
                {
                    self.session = self.session.redealt(setup.clone());
                }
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
            Command::Seat(seat, _) if self.is_hosted() => Some(Event::Renamed(seat)),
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
            Self::Offered(seat, offer) => format!("{} {}.", session.full_name(*seat), offer.predicate()),
            Self::Declined(seat, offer) => format!("{} declines {}.", session.full_name(*seat), offer.noun()),
            Self::Save(news) => news.to_string(),
            Self::Recorded(Ok(report)) => {
                let advice = report.next_level.map(|level| format!(" You are ready for level {level}."));
                format!("{}.{}", report.rating, advice.unwrap_or_default())
            }
            Self::Recorded(Err(error)) => format!("This game is not on your record: {error}."),
            Self::Said(line) => format!("{} says: {}", line.speaker, line.text),
            Self::Arrived(seat) => format!("{} has arrived.", session.full_name(*seat)),
            Self::WentAway(seat) if session.status().is_over() => {
                format!("{} has left.", session.full_name(*seat))
            }
            Self::WentAway(seat) => format!("{} is away.", session.full_name(*seat)),
            Self::Returned(seat) => format!("{} is back.", session.full_name(*seat)),
        }
    }
}
