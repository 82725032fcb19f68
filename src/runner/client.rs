//! A front end's side of a table: a copy of the game that holds only what its seats may know.

use std::collections::VecDeque;

use super::mailbox::Letter;
use super::{Dismissal, Invitations, Link, Reception, Runner};
use crate::games::AnyEffect;
use crate::job::Jobs;
use crate::person::PersonId;
use crate::record::{self, Notes};
use crate::rules::{Message, Numbering, Seat, Seats, message, side};
use crate::session::{Command, Ending, Names, Pace, Reading, Session, Stakes, TimeLeft, Turn};
use crate::store::{SaveError, SaveNews};
use crate::table::{
    Ability, Arrival, ChatLine, LINES_KEPT, News, Presence, Request, Role, State, TableError, Update,
};
use crate::text::printable;
use crate::time::Time;
use crate::training::Report;

/// What has just happened to a client's copy.
pub(crate) enum Event {
    Moved(Turn, Vec<AnyEffect>),
    /// These moves were taken back, the earliest first. With none, it was only an ending.
    Rewound(Vec<Turn>),
    Ended(Ending),
    /// A seat has gone to the computer, or come back from it.
    Reseated,
    Renamed(Seat),
    /// The copy is of another game now.
    Rematch,
    News(News),
    /// A sentence on the saving of the game, and whether it is bad news.
    Saving(String, bool),
    /// The game has gone on the player's record.
    Recorded(Report),
}

/// Dropping it leaves the table.
pub(crate) struct Client {
    link: Link,
    session: Session,
    state: State,
    chat: VecDeque<ChatLine>,
    /// What has been collected and not yet acted on.
    letters: VecDeque<Letter>,
    wake_at: Option<Time>,
    /// The number in the series of the game that it joined.
    first_game: usize,
    /// Keeps the server open. Only the host of a hosted game has one.
    reception: Option<Reception>,
}

impl Client {
    pub(super) fn join(runner: &Runner, person: PersonId, role: Role, jobs: Jobs, now: Time) -> Self {
        let (link, Arrival { session, state, chat }) = Link::open(runner, person, role, jobs, now);
        Self {
            first_game: state.series.game(),
            link,
            session,
            state,
            chat,
            letters: VecDeque::new(),
            wake_at: None,
            reception: None,
        }
    }

    /// The host's client, made to keep the table open to guests until it is closed.
    pub(crate) fn with_reception(mut self, reception: Reception) -> Self {
        self.reception = Some(reception);
        self
    }

    pub(crate) const fn link(&self) -> &Link {
        &self.link
    }

    pub(crate) const fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) const fn state(&self) -> &State {
        &self.state
    }

    /// Who is at the table, if it is hosted.
    pub(crate) const fn presence(&self) -> Option<&Presence> {
        self.state.presence.as_ref()
    }

    pub(crate) fn invitations(&self) -> Option<&Invitations> {
        Some(&self.reception.as_ref()?.invitations)
    }

    /// The latest lines, the newest last.
    pub(crate) const fn chat(&self) -> &VecDeque<ChatLine> {
        &self.chat
    }

    /// Why it has been sent away, if it has. What it was told before then can still be collected.
    pub(crate) fn dismissal(&self) -> Option<Dismissal> {
        self.link.mailbox.dismissal()
    }

    pub(crate) fn request(&self, request: Request, now: Time) -> Result<(), TableError> {
        self.link.request(request, now)
    }

    /// `None` unless the game goes on the person's record.
    pub(crate) fn stakes(&self) -> Option<Stakes> {
        Stakes::of(&self.session).filter(|_| !self.seats().is_empty() && self.link.counts_results())
    }

    /// Whether this would be the first help in a rated game, which is worth asking about.
    pub(crate) fn would_cost(&self, ability: Ability) -> bool {
        !self.session.status().is_over()
            && self.state.would_be_help(ability)
            && self.stakes() == Some(Stakes::Rated)
    }

    /// Whether closing it would send anyone away.
    pub(crate) fn is_hosting_anyone(&self) -> bool {
        self.state.role == Role::Host && self.presence().is_some_and(Presence::is_anyone_connected)
    }

    /// Whether the game is not on disk as it was played.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.link.mailbox.is_unsaved()
    }

    /// Why the game is not on disk as it was played. Only the host is told.
    pub(crate) fn save_failure(&self) -> Option<SaveError> {
        self.link.runner()?.save_failure()
    }

    /// Stops the host's game and saves it, or says why that cannot be done. It may be tried again.
    pub(crate) fn close(&mut self, now: Time) -> Option<SaveError> {
        if let Some(runner) = self.link.runner() {
            runner.close(now);
        }
        self.reception = None;
        self.save_failure()
    }

    /// The seats that it can act for.
    pub(crate) const fn seats(&self) -> Seats {
        self.state.seats
    }

    /// The players as its screen calls them.
    pub(crate) fn names(&self) -> Names {
        let you = self.seats().next().filter(|_| self.seats().len() == 1);
        Names::on_screen(self.session.kind(), self.session.players(), you)
    }

    /// Names the columns of its own copy otherwise. Nobody else sees that.
    pub(crate) fn renumber(&mut self, numbering: Numbering) {
        self.session.renumber(numbering);
    }

    /// The mover, if that is one of its seats.
    pub(crate) fn mover(&self) -> Option<Seat> {
        self.session.status().to_move().filter(|&seat| self.seats().contains(seat))
    }

    /// Its seats that are still in the game, from the next to move.
    pub(crate) fn seats_in_play(&self) -> impl Iterator<Item = Seat> + use<> {
        self.session.in_turn_order(self.seats())
    }

    /// What a seat's clock shows.
    pub(crate) fn clock(&self, seat: Seat, now: Time) -> Option<Reading> {
        Some(self.state.clock_at(seat, self.session.clock(seat)?, now))
    }

    /// How long the mover has, where no clock shows it.
    pub(crate) fn time_left(&self, now: Time) -> Option<TimeLeft> {
        self.state.deadline.map(|deadline| TimeLeft(deadline.since(now)))
    }

    /// When a clock's face, or the time left, will next change.
    pub(crate) fn clock_changes_at(&self, now: Time) -> Option<Time> {
        if let Some(left) = self.time_left(now) {
            return left.lasts().map(|wait| now + wait);
        }
        let running = self.state.clock.filter(|running| running.at_most.is_none())?;
        let left = self.clock(running.seat, now).filter(|&left| left > Reading::ZERO)?;
        Some(now.max(running.since) + left.until_next_face())
    }

    /// When the host must next ask for events, since that is what tells the table the time.
    pub(crate) const fn wake_at(&self) -> Option<Time> {
        self.wake_at
    }

    /// The game as a record, unless its deal is still a secret.
    pub(crate) fn record(&self) -> Option<String> {
        (!self.session.has_secrets()).then(|| public_record(&self.session, &Notes::default()))
    }

    /// The records of the games that it has seen through to a rematch, each with an empty line before and after.
    pub(crate) fn earlier_records(&self) -> String {
        let records =
            (self.first_game..self.state.series.game()).filter_map(|game| self.link.earlier_record(game));
        records.map(|record| format!("\n{record}\n")).collect()
    }

    /// The setup, any clock and any pace, in a few words.
    pub(crate) fn describe_terms(&self) -> Message {
        let pace = self.state.club.and_then(|terms| terms.pace).map(Pace::in_words);
        Message::join([self.session.describe_terms(), pace.into()], ", ")
    }

    /// Which side it is on at a hosted table, as a clause.
    pub(crate) fn describe_role(&self) -> Message {
        match self.seats().is_empty() {
            true => "you are watching".into(),
            false => message![
                "you play ",
                Message::list(self.seats().map(side)),
                self.session.describe_partners(self.seats())
            ],
        }
    }

    /// Who has been away so long that it may claim the game, as a clause.
    pub(crate) fn describe_overdue(&self) -> Option<Message> {
        let mover = self.session.status().to_move().filter(|_| self.state.can(Ability::Claim))?;
        Some(self.presence()?.describe_overdue(mover))
    }

    /// Takes the copy one step nearer to the table as it stands at `now`. `None` once it has caught up.
    pub(crate) fn next_event(&mut self, now: Time) -> Option<Event> {
        loop {
            if self.letters.is_empty() {
                self.collect(now);
            }
            let event = match self.letters.pop_front()? {
                Letter::Update(update) => self.apply(update),
                Letter::Saving(news) => {
                    Some(Event::Saving(news.to_string(), matches!(news, SaveNews::Failed(_))))
                }
                Letter::NotSaved => {
                    Some(Event::Saving("The host's computer cannot save this game just now.".into(), true))
                }
                Letter::Recorded(report) => Some(Event::Recorded(report)),
            };
            if event.is_some() {
                // An ending shows the whole deal, and whoever hears of it may ask for the record at once.
                if let Some(&Letter::Update(Update::Deal(setup))) =
                    self.letters.front().filter(|_| self.session.status().is_over())
                {
                    self.session = self.session.redealt(setup);
                }
                return event;
            }
        }
    }

    fn collect(&mut self, now: Time) {
        self.wake_at = self.link.runner().and_then(|runner| runner.tick(now));
        let (letters, state) = self.link.mailbox.collect();
        self.letters = letters.into();
        if let Some(state) = state {
            self.state = *state;
        }
    }

    fn apply(&mut self, update: Update) -> Option<Event> {
        match update {
            Update::Command(command) => return self.apply_command(command),
            Update::News(news) => {
                if let News::Said(line, _) = &news {
                    self.chat.push_back(line.clone());
                    self.chat.drain(..self.chat.len().saturating_sub(LINES_KEPT));
                }
                return Some(Event::News(news));
            }
            Update::Rematch(session) => {
                self.session = *session;
                return Some(Event::Rematch);
            }
            Update::Deal(setup) => self.session = self.session.redealt(setup),
            Update::State(state) => self.state = *state,
        }
        None
    }

    fn apply_command(&mut self, command: Command) -> Option<Event> {
        let event = match command {
            Command::Rewind(moves) => {
                Some(Event::Rewound(self.session.turns().iter().skip(moves).copied().collect()))
            }
            Command::End(ending) => Some(Event::Ended(ending)),
            // Where there are guests, only a name ever changes a seat.
            Command::Seat(seat, _) if self.presence().is_some() => Some(Event::Renamed(seat)),
            Command::Seat(..) => Some(Event::Reseated),
            Command::Play(..) | Command::StopClock(_) | Command::Fairness(_) => None,
        };
        let (is_a_move, mut effects) = (matches!(command, Command::Play(..)), Vec::new());
        let applied = self.session.apply(command, &mut effects);
        assert!(applied.is_ok() || !cfg!(test), "the table's own game took this command");
        if is_a_move { Some(Event::Moved(*self.session.turns().last()?, effects)) } else { event }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.link.hang_up();
    }
}

/// A game's record with nothing of the host's own in it, fit to print.
pub(crate) fn public_record(session: &Session, notes: &Notes) -> String {
    let bare = session.redealt(*session.setup());
    record::write(&bare, notes).lines().map(|line| printable(line) + "\n").collect()
}
