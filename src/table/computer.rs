//! The computer's part: which searches the table needs, and what it does with their findings.

use std::time::Duration;

use super::{Effect, News, Offer, Table};
use crate::bots::{Budget, Problem};
use crate::games::AnyMove;
use crate::rules::Seat;
use crate::session::{Command, Departure, Ending};
use crate::time::Time;

/// Identifies one of the searches that a table has asked for.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct SearchId(u64);

/// A question for the program in a seat.
#[derive(Clone)]
pub(crate) enum Search {
    /// Which move the problem's mover makes.
    Move { problem: Problem, budget: Budget, seed: u64 },
    /// Whether a seat accepts a draw, among so many sides. With no problem to judge by, it does not.
    Draw { problem: Option<Problem>, seat: Seat, sides: usize },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Finding {
    /// A move, and the time spent on choosing it. Neither saving nor showing it costs anyone time.
    Move(AnyMove, Duration),
    AcceptsDraw(bool),
    /// The program gave no answer. If a move was wanted, its seat leaves the game in this way.
    Failed(Departure),
}

/// A search that has been asked for.
#[derive(Clone)]
struct Thought {
    id: SearchId,
    seat: Seat,
    began: Time,
    finding: Option<Finding>,
}

#[derive(Clone, Default)]
pub(super) struct Thinking {
    on_a_move: Option<Thought>,
    on_a_draw: Option<Thought>,
    last_id: SearchId,
}

impl Thinking {
    /// A finding that is late, because the game has changed, matches no thought.
    pub(super) fn receive(&mut self, id: SearchId, finding: Finding) {
        for thought in self.on_a_move.iter_mut().chain(&mut self.on_a_draw).filter(|thought| thought.id == id)
        {
            thought.finding = Some(finding);
        }
    }

    /// When a computer began on the move that it owes.
    pub(super) fn move_began(&self) -> Option<Time> {
        self.on_a_move.as_ref().map(|thought| thought.began)
    }

    /// What it took to choose that move, once it has.
    pub(super) fn time_taken(&self) -> Option<Duration> {
        if let Finding::Move(_, spent) = self.on_a_move.as_ref()?.finding? { Some(spent) } else { None }
    }

    pub(super) const fn is_under_way(&self) -> bool {
        self.on_a_move.is_some() || self.on_a_draw.is_some()
    }

    pub(super) const fn is_weighing_a_draw(&self) -> bool {
        self.on_a_draw.is_some()
    }
}

impl Table {
    /// Starts whatever searches the game calls for, and stops any that it does not.
    pub(super) fn keep_computers_thinking(&mut self) {
        let is_a_programs = |&seat: &Seat| self.person_in(seat).is_none();
        let mover = self
            .session
            .status()
            .to_move()
            .filter(|&seat| !self.clock.is_stopped() && !self.session.departed().contains(seat))
            .filter(is_a_programs);
        let decider =
            self.offers.awaits_a_draw_from().find(is_a_programs).filter(|_| !self.clock.stops.is_stalled);
        let (on_a_move, on_a_draw) = (self.thinking.on_a_move.take(), self.thinking.on_a_draw.take());
        self.thinking.on_a_move = self.follow(on_a_move, mover, Self::search_for_a_move);
        self.thinking.on_a_draw = self.follow(on_a_draw, decider, Self::search_on_a_draw);
    }

    pub(super) fn stop_thinking(&mut self) {
        let thoughts = self.thinking.on_a_move.take().into_iter().chain(self.thinking.on_a_draw.take());
        self.outbox.others.extend(thoughts.map(|thought| Effect::StopSearch(thought.id)));
    }

    /// When a move that has been chosen may be played. An offer is answered first.
    pub(super) fn computers_move_due_at(&self) -> Option<Time> {
        let thought = self.thinking.on_a_move.as_ref().filter(|thought| thought.finding.is_some())?;
        let time = (thought.began + self.options.shortest_turn).max(self.clock.screens_are_still_at());
        (!self.thinking.is_weighing_a_draw()).then_some(time)
    }

    /// Acts on one finding whose time has come. `None` if there is none.
    pub(super) fn act_for_a_computer(&mut self, mover: Seat) -> Option<()> {
        if let Some(Thought { seat, finding, .. }) =
            self.thinking.on_a_draw.take_if(|thought| thought.finding.is_some())
        {
            match finding {
                Some(Finding::AcceptsDraw(true)) => self.agree(seat.into(), Offer::Draw).ok()?,
                _ => self.decline(seat),
            }
            return Some(());
        }
        self.computers_move_due_at().filter(|&time| time <= self.clock.now())?;
        let left = self.session.clock(mover).filter(|_| self.clock_has_started(mover));
        let departure = match self.thinking.on_a_move.take()?.finding? {
            Finding::Move(_, spent) if left.is_some_and(|left| spent > left.duration()) => Departure::Timeout,
            Finding::Move(mv, spent) => {
                if let Err(refusal) = self.play(mv, left.map_or(Duration::ZERO, |_| spent)) {
                    // Only a record with no room left refuses a legal move, and that is no fault of the computer's.
                    self.clock.stops.is_paused = true;
                    self.tell_news(&News::Stuck(refusal), |_, _| true);
                }
                return Some(());
            }
            Finding::Failed(departure) => departure,
            Finding::AcceptsDraw(_) => Departure::Abandoned,
        };
        self.commit(Command::End(Ending::Left(mover, departure))).ok()
    }

    /// Keeps a thought if it is for the wanted seat. Otherwise it stops that one, and starts any that is wanted.
    fn follow(
        &mut self,
        thought: Option<Thought>,
        wanted: Option<Seat>,
        search: fn(&Self, Seat) -> Option<Search>,
    ) -> Option<Thought> {
        match thought {
            Some(thought) if Some(thought.seat) == wanted => return Some(thought),
            Some(thought) => self.outbox.others.push(Effect::StopSearch(thought.id)),
            None => {}
        }
        let (seat, id) = (wanted?, SearchId(self.thinking.last_id.0 + 1));
        let search = search(self, seat)?;
        self.thinking.last_id = id;
        self.outbox.others.push(Effect::Search(id, search.into()));
        Some(Thought { id, seat, began: self.clock.now(), finding: None })
    }

    fn search_for_a_move(&self, seat: Seat) -> Option<Search> {
        let clock = self.session.clock(seat).zip(self.session.terms().clock);
        let budget =
            clock.map_or(Budget::Unlimited, |(left, control)| Budget::of(left.duration(), control.increment));
        Some(Search::Move { problem: Problem::of(self.session.referee())?, budget, seed: self.options.seed })
    }

    /// Where the mover's chances say nothing of this seat's, it goes by how things stood on its own last turn.
    fn search_on_a_draw(&self, seat: Seat) -> Option<Search> {
        let session = &self.session;
        let is_plain =
            session.status().to_move() == Some(seat) || self.seated.len() == 2 && !session.has_secrets();
        let own_last = || session.turns().iter().rposition(|turn| turn.seat == seat);
        let problem = match is_plain {
            true => Problem::of(session.referee()),
            false => own_last().and_then(|moves| Problem::of(session.cursor_at(moves).referee())),
        };
        Some(Search::Draw { problem, seat, sides: session.sides() })
    }
}
