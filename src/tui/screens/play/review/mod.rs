//! A game looked back on: each move judged, and each error with what it allows and a better move.

mod chart;
mod draw;

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::Rect;

use crate::bots::{Grade, Judgement, accuracy, review};
use crate::job::{Job, Priority};
use crate::rules::{Seat, Seats};
use crate::session::Session;
use crate::text::list;
use crate::tui::boards::{FullScreenGame, Panels};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint};
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::screens::free_board::FreeBoard;
use crate::tui::screens::retry::Retry;
use crate::tui::theme::Role;

pub(super) struct Review<G: FullScreenGame> {
    /// The game as it stood when the review began.
    session: Session<G>,
    /// Whose errors come first, and can be retried.
    own_seats: Seats,
    priority: Priority,
    /// Stands just before the chosen move, unless it is showing what comes of it.
    board: FreeBoard<G>,
    job: Job<Judgement<G::Move>>,
    /// Those of the game's last moves, in order. They come in from the end.
    judgements: VecDeque<Judgement<G::Move>>,
    /// Each seat's, once all is judged.
    accuracies: Vec<(Seat, f32)>,
    chosen: usize,
    /// Until a key is pressed, the choice goes to the worst error.
    is_untouched: bool,
    has_panels: bool,
}

impl<G: FullScreenGame> Review<G> {
    /// The game must have a move.
    pub(super) fn new(session: &Session<G>, seats: Seats, priority: Priority, cx: &Context) -> Self {
        let (game, chosen) = (session.clone(), session.turns().len().saturating_sub(1));
        let job = Job::spawn(&cx.waker, move |worker| {
            let mut judgements = review(&game, worker.stop_flag());
            while let Some(judgement) = priority.run(worker.stop_flag(), || judgements.next()).flatten() {
                worker.send(judgement);
            }
        });
        Self {
            session: session.clone(),
            own_seats: if seats.is_empty() { session.seats().collect() } else { seats },
            board: FreeBoard::new(session.cursor_at(chosen)),
            judgements: VecDeque::new(),
            accuracies: Vec::new(),
            is_untouched: true,
            has_panels: false,
            priority,
            job,
            chosen,
        }
    }

    pub(super) fn is_of(&self, session: &Session<G>) -> bool {
        self.session.turns() == session.turns() && self.session.status() == session.status()
    }

    /// How many moves come before the chosen one.
    pub(super) const fn place(&self) -> usize {
        self.chosen
    }

    pub(super) fn chosen(&self) -> Option<&Judgement<G::Move>> {
        self.judgements.get(self.chosen.checked_sub(self.unjudged())?)
    }

    /// Whether the board has moved on from the chosen move.
    pub(super) fn is_showing(&self) -> bool {
        self.board.is_busy() || self.board.line().len() != self.chosen
    }

    pub(super) fn retry(&self) -> Result<Retry<G>, &'static str> {
        let errors: Vec<_> =
            self.errors().filter(|error| self.own_seats.contains(error.turn.seat)).cloned().collect();
        if self.unjudged() > 0 {
            return Err("the review has not finished yet");
        }
        Retry::of(&self.session, errors, self.priority).ok_or("you made no mistakes to retry")
    }

    pub(super) fn update(&mut self, area: Rect, cx: &Context) {
        let before = self.unjudged();
        self.job.results().for_each(|judgement| self.judgements.push_front(judgement));
        if self.unjudged() == 0 && self.accuracies.is_empty() {
            let (judgements, seats) = (Vec::from_iter(&self.judgements), self.session.players().len());
            self.accuracies =
                self.session.seats().map(|seat| (seat, accuracy(&judgements, seat, seats))).collect();
        }
        if self.is_untouched && before != self.unjudged() {
            let weight = |error: &&Judgement<G::Move>| {
                (self.own_seats.contains(error.turn.seat), (error.chances_lost() * 100.0) as u8)
            };
            self.choose(self.errors().max_by_key(weight).map_or(self.chosen, |error| error.index), cx);
        } else if (self.unjudged()..before).contains(&self.chosen) {
            self.choose(self.chosen, cx);
        }
        let (stage, panels) = draw::layout(area);
        self.has_panels = !panels.is_empty();
        self.board.update(stage, Panels::Hidden, cx);
    }

    pub(super) fn wake_at(&self, cx: &Context) -> Option<Duration> {
        self.board.wake_at(cx)
    }

    pub(super) fn handle(&mut self, input: &Input, cx: &Context) {
        let errors = || self.errors().map(|error| error.index);
        let wanted = match *input {
            Input::Action(Action::Confirm | Action::Cancel) if self.is_showing() => Some(self.chosen),
            Input::Action(Action::Confirm) => return self.show_why(cx),
            Input::Action(Action::Up | Action::Previous) | Input::Wheel(..0) => {
                errors().filter(|&index| index < self.chosen).last()
            }
            Input::Action(Action::Down | Action::Next) | Input::Wheel(0..) => {
                errors().find(|&index| index > self.chosen)
            }
            Input::Action(Action::Left | Action::Earlier) => self.chosen.checked_sub(1),
            Input::Action(Action::Right | Action::Later) => Some(self.chosen + 1),
            Input::Action(Action::First | Action::Beginning) => Some(0),
            Input::Action(Action::Last | Action::Latest) => Some(usize::MAX),
            Input::Click(Spot::Entry(index)) => Some(index),
            _ => None,
        };
        if let Some(index) = wanted {
            self.is_untouched = false;
            self.choose(index, cx);
        }
    }

    pub(super) fn chrome_text(&self, notice: Option<&Notice>, cx: &Context) -> ChromeText<'static> {
        let is_an_error = self.chosen().is_some_and(|judgement| judgement.grade.is_error());
        let verb = if self.is_showing() {
            "go back"
        } else if is_an_error {
            "show why"
        } else {
            "play it"
        };
        let hints = [
            Some(Hint(&[Action::Confirm], verb)),
            self.errors().next().map(|_| Hint(&[Action::Up, Action::Down], "errors")),
            Some(Hint(&[Action::Left, Action::Right], "moves")),
            // There is nothing to redo here, and the key's letter suits.
            self.errors()
                .any(|error| self.own_seats.contains(error.turn.seat))
                .then_some(Hint(&[Action::Redo], "retry mistakes")),
            Some(Hint(&[Action::Explore], "analyse")),
        ];
        let (judged, length) = (self.judgements.len(), self.session.turns().len());
        ChromeText {
            title: "Review",
            subtitle: self.session.verdict(self.session.status()),
            corner: (judged < length)
                .then(|| Notice::new(format!("Judging: {judged} of {length} moves"), Role::Muted)),
            message: notice.cloned().unwrap_or_else(|| Notice::plain(self.comment(cx))).into(),
            hints: hints.into_iter().flatten().collect(),
            exits: ChromeText::BACK,
        }
    }

    /// Plays the chosen move and its refutation, or else the win that it missed.
    fn show_why(&mut self, cx: &Context) {
        let moves = match self.chosen() {
            Some(Judgement { reason: Some(reason), best, .. }) if reason.names_the_better_move => {
                vec![best.0]
            }
            Some(Judgement { turn, refutation, .. }) => [&[turn.mv], refutation.as_slice()].concat(),
            None => Vec::new(),
        };
        self.is_untouched = false;
        self.board.play_through(moves, cx);
    }

    fn choose(&mut self, index: usize, cx: &Context) {
        self.chosen = index.min(self.session.turns().len().saturating_sub(1));
        self.board.jump_to(&self.session.turns()[..self.chosen], cx);
        if let Some(mv) = self.chosen().map(|judgement| judgement.best.0).filter(|_| G::HAS_SECRETS) {
            self.board.select(mv);
        }
    }

    /// How many of the first moves are still to be judged.
    fn unjudged(&self) -> usize {
        self.session.turns().len() - self.judgements.len()
    }

    fn errors(&self) -> impl Iterator<Item = &Judgement<G::Move>> {
        self.judgements.iter().filter(|judgement| judgement.grade.is_error())
    }

    fn comment(&self, cx: &Context) -> String {
        let Some(judgement) = self.chosen() else { return "This move is still to be judged.".into() };
        let (Judgement { index, turn, grade, tip, .. }, mv) =
            (judgement, self.session.describe(judgement.turn.mv));
        let comment = match (grade, &judgement.reason) {
            (Grade::Best, _) => format!("{mv} was best."),
            (Grade::Good, _) => format!("{mv}. Best: {tip}"),
            _ if self.has_panels => format!("{mv}: {}. {}", judgement.remark(), judgement.explanation()),
            // The whole of it would cover a small board, so the reason waits to be asked for.
            _ if !self.is_showing() => {
                let (better, key) = (self.session.describe(judgement.best.0), cx.key(Action::Confirm));
                format!("{mv}: {}. Better: {better}. {key} shows why.", judgement.remark())
            }
            (_, Some(reason)) => return format!("{mv} {}.", reason.words),
            (_, None) => return judgement.explanation(),
        };
        // The panels say the rest, where there are any.
        let figures =
            self.accuracies.iter().map(|&(seat, accuracy)| format!("{} {accuracy:.0}%", G::seat_name(seat)));
        match (self.has_panels, list(figures)) {
            (true, _) => comment,
            (false, figures) if *grade == Grade::Best && !figures.is_empty() => {
                format!("{}. {comment} Accuracy: {figures}.", index + 1)
            }
            (false, _) => format!("{}. {}, {comment}", index + 1, G::seat_name(turn.seat)),
        }
    }
}
