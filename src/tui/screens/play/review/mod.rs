//! A game looked back on: each move judged, and each error with a better move.

mod draw;

use crate::bots::{Grade, Judgement, review};
use crate::job::{Job, Priority};
use crate::session::{Cursor, Session};
use crate::tui::boards::FullScreenGame;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint};
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::theme::Role;

pub(super) struct Review<G: FullScreenGame> {
    /// The game as it stood when the review began.
    session: Session<G>,
    /// Stands just before the chosen move.
    cursor: Cursor<G>,
    job: Job<Judgement<G::Move>>,
    judgements: Vec<Judgement<G::Move>>,
    chosen: usize,
    /// Until a key is pressed, the choice goes to a person's first error, or else to anyone's.
    is_untouched: bool,
}

impl<G: FullScreenGame> Review<G> {
    pub(super) fn new(session: &Session<G>, priority: Priority, cx: &Context) -> Self {
        let game = session.clone();
        let job = Job::spawn(&cx.waker, move |worker| {
            let mut judgements = review(&game, worker.stop_flag());
            while let Some(judgement) = priority.run(worker.stop_flag(), || judgements.next()).flatten() {
                worker.send(judgement);
            }
        });
        Self {
            session: session.clone(),
            cursor: session.cursor_at(0),
            job,
            judgements: Vec::new(),
            chosen: 0,
            is_untouched: true,
        }
    }

    pub(super) fn is_of(&self, session: &Session<G>) -> bool {
        self.session.revision() == session.revision()
    }

    pub(super) fn chosen(&self) -> Option<&Judgement<G::Move>> {
        self.judgements.get(self.chosen)
    }

    pub(super) fn update(&mut self) {
        self.judgements.extend(self.job.results());
        let is_computers = |error: &&Judgement<G::Move>| self.session.player(error.turn.seat).is_computer();
        let first_error = self.errors().min_by_key(is_computers).map(|error| error.index);
        if let Some(first) = first_error.filter(|_| self.is_untouched) {
            self.choose(first);
        }
    }

    pub(super) fn handle(&mut self, input: &Input) {
        let errors = || self.errors().map(|error| error.index);
        let wanted = match *input {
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
            self.choose(index);
        }
    }

    pub(super) fn chrome_text(&self) -> ChromeText<'static> {
        let (judged, length) = (self.judgements.len(), self.session.turns().len());
        let message = self.chosen().map(|judgement| comment(&self.session, judgement)).unwrap_or_default();
        let was_best = self.chosen().is_some_and(|judgement| judgement.grade == Grade::Best);
        let verb = if was_best { "go there" } else { "try the better move" };
        let errors = self.errors().next().map(|_| Hint(&[Action::Up, Action::Down], "errors"));
        ChromeText {
            title: "Review",
            subtitle: self.session.verdict(self.session.status()),
            corner: (judged < length)
                .then(|| Notice::new(format!("Judging move {} of {length}", judged + 1), Role::Muted)),
            message: Notice::plain(message).into(),
            hints: [
                Some(Hint(&[Action::Confirm], verb)),
                errors,
                Some(Hint(&[Action::Left, Action::Right], "moves")),
            ]
            .into_iter()
            .flatten()
            .collect(),
            exits: ChromeText::BACK,
        }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.judgements.len().saturating_sub(1));
        self.session.seek(&mut self.cursor, self.chosen);
    }

    fn errors(&self) -> impl Iterator<Item = &Judgement<G::Move>> {
        self.judgements.iter().filter(|judgement| judgement.grade.is_error())
    }
}

fn comment<G: FullScreenGame>(session: &Session<G>, judgement: &Judgement<G::Move>) -> String {
    let Judgement { index, turn, verdict, grade, tip, .. } = judgement;
    let verdict = verdict.map(|verdict| format!(" ({verdict})")).unwrap_or_default();
    let played =
        format!("Move {}, {}: {}{verdict}", index + 1, G::seat_name(turn.seat), session.describe(turn.mv));
    match grade {
        Grade::Best => format!("{played} was best."),
        Grade::Good | Grade::Unjudged => format!("{played}. Best: {tip}"),
        _ => format!("{played} was a {}. Better: {tip}", judgement.remark()),
    }
}
