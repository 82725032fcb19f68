//! A game looked back on: the advantage as a chart, and each error with a better move.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::bots::{Grade, Judgement, review};
use crate::game::Ignore;
use crate::session::{Command, Session};
use crate::text::pad;
use crate::tui::boards::{Phase, Scene, Shown, draw_alone};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Canvas, Surface, centred, take_bottom, take_left, take_top};
use crate::tui::panels::{Notice, Trim};
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (130, 44);
const LIST_WIDTH: u16 = 46;

pub(super) struct Review<G: Shown> {
    /// A copy of the game, which stands just before the chosen move.
    session: Session<G>,
    job: Job<Judgement<G::Move>>,
    judgements: Vec<Judgement<G::Move>>,
    chosen: usize,
    /// Until a key is pressed, the choice goes to the first error that is found.
    is_untouched: bool,
}

impl<G: Shown> Review<G> {
    pub(super) fn new(session: &Session<G>, cx: &Context) -> Self {
        let game = session.clone();
        let job = Job::spawn(&cx.waker, move |worker| {
            review(&game, worker.stop_flag()).for_each(|judgement| worker.send(judgement))
        });
        let mut review =
            Self { session: session.clone(), job, judgements: Vec::new(), chosen: 0, is_untouched: true };
        review.choose(0);
        review
    }

    pub(super) fn is_of(&self, session: &Session<G>) -> bool {
        self.session.revision() == session.revision()
    }

    pub(super) fn chosen(&self) -> Option<&Judgement<G::Move>> {
        self.judgements.get(self.chosen)
    }

    pub(super) fn update(&mut self) {
        self.judgements.extend(self.job.results());
        let first_error = self.errors().next().map(|error| error.index);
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

    pub(super) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let mut area = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        // The advice takes two rows of the message line.
        take_bottom(&mut area, 1);
        let chart_height = if area.height < 12 { 0 } else { area.height * 2 / 5 };
        self.draw_chart(take_top(&mut area, chart_height), surface);
        let board_width = area.width.saturating_sub(LIST_WIDTH);
        let last = self.session.last_turn().map(|turn| turn.mv);
        let scene = Scene { view: &self.session.view(), last, phase: Phase::Still, analysis: None };
        draw_alone::<G>(&scene, take_left(&mut area, board_width), surface);
        self.draw_errors(area, surface);
    }

    pub(super) fn trim(&self) -> Trim<'static> {
        let (judged, length) = (self.judgements.len(), self.session.turns().len());
        let message = self.chosen().map_or_else(
            String::new,
            |Judgement { index, turn, verdict, grade, tip, .. }| {
                let played = format!(
                    "Move {}, {}: {} ({verdict})",
                    index + 1,
                    G::seat_name(turn.seat),
                    G::describe_move(turn.mv)
                );
                match grade {
                    Grade::Best => format!("{played} was best."),
                    Grade::Good | Grade::Unjudged => format!("{played}. Best was {tip}"),
                    _ => format!("{played} was a {grade}. Better was {tip}"),
                }
            },
        );
        let was_best = self.chosen().is_some_and(|judgement| judgement.grade == Grade::Best);
        let deed = if was_best { "go there" } else { "try the better move" };
        let errors = self.errors().next().map(|_| Hint(&[Action::Up, Action::Down], "errors"));
        Trim {
            title: "Review",
            subtitle: self.session.verdict(self.session.result()),
            corner: (judged < length)
                .then(|| Notice::new(format!("Judging move {} of {length}", judged + 1), Role::Muted)),
            message: Notice::plain(message).into(),
            hints: [
                Some(Hint(&[Action::Confirm], deed)),
                errors,
                Some(Hint(&[Action::Left, Action::Right], "moves")),
            ]
            .into_iter()
            .flatten()
            .collect(),
            exits: Trim::BACK,
        }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.judgements.len().saturating_sub(1));
        // These moves have all been played before.
        let _ = self.session.apply(Command::Visit(self.chosen), &mut Ignore);
    }

    fn errors(&self) -> impl Iterator<Item = &Judgement<G::Move>> {
        self.judgements.iter().filter(|judgement| judgement.grade.is_error())
    }

    /// The subject's share of each column is its chances after that move.
    fn draw_chart(&self, area: Rect, surface: &mut Surface<'_>) {
        let (subject, seats) = (self.session.review_subject(), self.session.players().len());
        let mut plot = surface.panel(area, &format!("{}'s chances", G::seat_name(subject)));
        let marks = take_bottom(&mut plot, 1);
        let scale = take_left(&mut plot, 5);
        if plot.is_empty() {
            return;
        }
        surface.line(scale, surface.span("100%", Role::Muted));
        surface.line(Rect { y: scale.bottom() - 1, ..scale }, surface.span("  0%", Role::Muted));

        let (length, width) = (self.session.turns().len().max(1), usize::from(plot.width));
        let x_of = |index: usize| plot.x + (index * width / length) as u16;
        let (top, bottom, mut chance) = (f32::from(plot.top()), f32::from(plot.bottom()), 0.5);
        let mut canvas = Canvas::new(plot, surface.paper());
        let mut bars = Vec::new();
        for judgement in &self.judgements {
            chance = judgement.chance_of(subject, seats).unwrap_or(chance);
            let (left, right) =
                (x_of(judgement.index), x_of(judgement.index + 1).max(x_of(judgement.index) + 1));
            let (xs, level) = (f32::from(left)..f32::from(right), bottom - chance * (bottom - top));
            canvas.rectangle(xs.clone(), top..level, surface.ground(Role::Ghost));
            canvas.rectangle(xs, level..bottom, surface.ink(Role::Board));
            bars.push(Rect { x: left, width: right - left, ..plot.union(marks) });
        }
        canvas.show(surface);
        for (judgement, bar) in self.judgements.iter().zip(&bars) {
            surface.hotspot(*bar, Spot::Entry(judgement.index));
            if judgement.grade.is_error() {
                surface.put(
                    bar.x + (bar.width - 1) / 2,
                    marks.y,
                    mark(judgement.grade),
                    surface.style(Role::Warning),
                );
            }
        }
        if let Some((judgement, bar)) = self.chosen().zip(bars.get(self.chosen)) {
            surface.put(
                bar.x + (bar.width - 1) / 2,
                marks.y,
                mark(judgement.grade),
                surface.style(Role::Selected),
            );
            surface.rest_cursor(bar.x + (bar.width - 1) / 2, marks.y);
        }
    }

    fn draw_errors(&self, area: Rect, surface: &mut Surface<'_>) {
        let inside = surface.panel(area, "Errors");
        let before = self.errors().filter(|error| error.index <= self.chosen).count();
        let shown = self.errors().skip(before.saturating_sub(inside.height.into()));
        for (Judgement { index, turn, grade, .. }, row) in shown.zip(inside.rows()) {
            let (seat, mv) = (G::seat_name(turn.seat), G::describe_move(turn.mv));
            let text = format!("{:3} {seat:6} {} {grade:10} {mv}", index + 1, mark(*grade));
            let role = if *index == self.chosen { Role::Selected } else { Role::Text };
            surface.line(row, surface.span(pad(&text, row.width.into()), role));
            surface.hotspot(row, Spot::Entry(*index));
        }
        if self.errors().next().is_none() {
            let text = if self.judgements.len() < self.session.turns().len() {
                "None so far."
            } else {
                "None found."
            };
            surface.line(inside, Line::from(surface.span(text, Role::Muted)));
        }
    }
}

const fn mark(grade: Grade) -> &'static str {
    match grade {
        Grade::Mistake => "?",
        Grade::Blunder => "X",
        Grade::MissedWin => "W",
        Grade::Best | Grade::Good | Grade::Unjudged => "▲",
    }
}
