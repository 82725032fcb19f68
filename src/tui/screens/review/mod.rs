//! A game looked back on: each move judged, and each error with what it allows and a better move.

mod chart;
mod draw;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use ratatui::layout::Rect;

use super::analysis::AnalysisBoard;
use super::board::{BoardController, Viewpoint};
use super::practice::practice_screen;
use super::{Flow, Screen};
use crate::bots::{Grade, Judgement, accuracy, places_of};
use crate::games::AnyMove;
use crate::job::Job;
use crate::rules::{Game, Message, Seat, Seats, message, who};
use crate::runner::{Client, Link, Permit};
use crate::session::{Names, Session};
use crate::table::{Ability, State, TableError};
use crate::time::Time;
use crate::training;
use crate::tui::boards::Panels;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::theme::Role;

/// The game's screen keeps a clone, so that the review goes on while it is closed and costs nothing to come back to.
#[derive(Clone)]
pub(super) struct ReviewScreen(Rc<RefCell<Review>>);

struct Review {
    /// The game as it stood when the review began.
    session: Session,
    link: Link,
    /// How the table stood when the review was last opened.
    state: State,
    /// The seats whose errors come first, and can be retried.
    own_seats: Seats,
    /// It stands just before the chosen move, unless it is showing what comes of that move.
    board: BoardController,
    job: Job<Judgement>,
    /// The judgements of the game's last moves, in order. They come in from the end.
    judgements: VecDeque<Judgement>,
    /// Each seat's accuracy, once every move is judged.
    accuracies: Vec<(Seat, f32)>,
    /// How many moves come before the chosen one.
    chosen: usize,
    /// Until a key is pressed, the choice goes to the worst error.
    is_untouched: bool,
    /// Whether the board is showing the best move by its selection.
    is_best_selected: bool,
    has_panels: bool,
    notice: Option<Notice>,
}

impl ReviewScreen {
    /// Opens the `kept` review if it is still of the client's game, or else starts another in its place.
    pub(super) fn open(
        client: &Client,
        kept: &mut Option<Self>,
        cx: &Context,
    ) -> Result<Box<dyn Screen>, TableError> {
        let (permit, session) = (client.link().ask_for(Ability::Review, cx.now)?, client.session());
        kept.take_if(|screen| !screen.0.borrow().is_of(session));
        let screen = kept.get_or_insert_with(|| Self(Rc::new(Review::new(client, &permit).into())));
        screen.0.borrow_mut().state = client.state().clone();
        Ok(Box::new(screen.clone()))
    }
}

impl Screen for ReviewScreen {
    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        let review = &mut *self.0.borrow_mut();
        review.notice.take_if(|_| !matches!(input, Input::Hover(_)));
        review.respond_to(&input, cx).unwrap_or_else(|refusal| {
            review.notice = Some(Notice::refusal(refusal));
            Flow::Stay
        })
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        self.0.borrow_mut().update(area, cx);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        self.0.borrow().draw(area, surface);
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        self.0.borrow().chrome_text(cx)
    }

    fn scope(&self) -> Scope {
        Scope::Review
    }

    fn names(&self) -> Names {
        Names::of_session(&self.0.borrow().session)
    }

    fn wake_at(&self, cx: &Context) -> Option<Time> {
        self.0.borrow().board.wake_at(cx)
    }
}

impl Review {
    fn new(client: &Client, permit: &Permit) -> Self {
        let (session, seats) = (client.session().clone(), client.seats());
        let chosen = session.turns().len().saturating_sub(1);
        Self {
            link: client.link().clone(),
            state: client.state().clone(),
            own_seats: if seats.is_empty() { session.seats().collect() } else { seats },
            board: BoardController::new(session.cursor_at(chosen), Viewpoint::Mover),
            job: permit.review(&session),
            judgements: VecDeque::new(),
            accuracies: Vec::new(),
            is_untouched: true,
            is_best_selected: false,
            has_panels: false,
            notice: None,
            session,
            chosen,
        }
    }

    fn is_of(&self, session: &Session) -> bool {
        self.session.turns() == session.turns()
            && self.session.status() == session.status()
            && !self.job.has_failed()
    }

    fn chosen(&self) -> Option<&Judgement> {
        self.judgements.get(self.chosen.checked_sub(self.unjudged())?)
    }

    /// Whether the board has moved on from the chosen move.
    fn is_showing(&self) -> bool {
        self.board.is_busy() || self.board.line().len() != self.chosen
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        let before = self.unjudged();
        self.job.results().for_each(|judgement| self.judgements.push_front(judgement));
        if self.unjudged() == 0 && self.accuracies.is_empty() {
            let (judgements, seats) = (Vec::from_iter(&self.judgements), self.session.players().len());
            self.accuracies =
                self.session.seats().map(|seat| (seat, accuracy(&judgements, seat, seats))).collect();
        }
        if self.is_untouched && before != self.unjudged() {
            let weight = |error: &&Judgement| {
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

    /// A refusal is a clause.
    fn respond_to(&mut self, input: &Input, cx: &Context) -> Result<Flow, Message> {
        let errors = || self.errors().map(|error| error.index);
        let wanted = match *input {
            Input::Action(Action::Confirm | Action::Cancel | Action::Review) if self.is_showing() => {
                Some(self.chosen)
            }
            Input::Action(Action::Cancel | Action::Review) => return Ok(Flow::Close),
            Input::Action(Action::Help) => return Ok(Flow::Help),
            Input::Action(Action::Explore | Action::Tip) => return self.analyse(cx),
            Input::Action(Action::Retry) => return self.retry(cx),
            Input::Action(Action::Confirm) => {
                self.show_why(cx);
                None
            }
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
        Ok(Flow::Stay)
    }

    fn analyse(&self, cx: &Context) -> Result<Flow, Message> {
        let mut board = AnalysisBoard::at_table(&self.link, &self.state, self.chosen, cx)?;
        if let Some(Judgement { best, tip, .. }) = self.chosen() {
            board.suggest(best.0, Notice::new(message!["Best: ", tip], Role::Good));
        }
        Ok(Flow::Open(Box::new(board)))
    }

    fn retry(&self, cx: &Context) -> Result<Flow, Message> {
        if self.unjudged() > 0 {
            return Err("the review has not finished yet".into());
        }
        let errors =
            self.errors().filter(|error| self.own_seats.contains(error.turn.seat)).cloned().collect();
        let practice =
            training::retry(&self.session, errors, cx.tracker()).ok_or("you made no mistakes to retry")?;
        Ok(Flow::Open(practice_screen(practice, cx)))
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'static> {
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
            self.errors()
                .any(|error| self.own_seats.contains(error.turn.seat))
                .then_some(Hint(&[Action::Retry], "retry mistakes")),
            Some(Hint(&[Action::Explore], "analyse")),
        ];
        let (judged, length) = (self.judgements.len(), self.session.turns().len());
        ChromeText {
            title: "Review",
            subtitle: self.session.status().verdict(),
            corner: (judged < length)
                .then(|| Notice::new(format!("Judging: {judged} of {length} moves"), Role::Muted)),
            message: self.notice.clone().unwrap_or_else(|| Notice::plain(self.comment(cx))).into(),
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
        self.is_best_selected = self.unmarked_best().is_some_and(|mv| self.board.select(mv));
    }

    /// The best move, if it has no cells to be marked by. The board then shows it as if it were being chosen.
    fn unmarked_best(&self) -> Option<AnyMove> {
        let Judgement { turn, best, .. } = self.chosen().filter(|_| !self.is_showing())?;
        places_of(&self.board.cursor().position().view(Some(turn.seat)), best.0).is_empty().then_some(best.0)
    }

    /// How many of the first moves are still to be judged.
    fn unjudged(&self) -> usize {
        self.session.turns().len() - self.judgements.len()
    }

    fn errors(&self) -> impl Iterator<Item = &Judgement> {
        self.judgements.iter().filter(|judgement| judgement.grade.is_error())
    }

    fn comment(&self, cx: &Context) -> Message {
        let Some(judgement) = self.chosen() else { return "This move is still to be judged.".into() };
        let (Judgement { index, turn, grade, tip, .. }, mv) =
            (judgement, self.session.describe(judgement.turn.mv));
        let comment = match (grade, &judgement.reason) {
            (Grade::Best, _) => message![mv, " was best."],
            (Grade::Good, _) => message![mv, ". Best: ", tip],
            _ if self.has_panels => message![mv, ": ", judgement.remark(), ". ", judgement.explanation()],
            // The whole of it would cover a small board, so the reason waits to be asked for.
            _ if !self.is_showing() => {
                let (better, key) = (self.session.describe(judgement.best.0), cx.key(Action::Confirm));
                format!("{mv}: {}. Better: {better}. {key} shows why.", judgement.remark()).into()
            }
            (_, Some(reason)) => return message![mv, " ", &reason.words, "."],
            (_, None) => return judgement.explanation(),
        };
        let figures =
            self.accuracies.iter().map(|&(seat, accuracy)| message![who(seat), format!(" {accuracy:.0}%")]);
        let number = format!("{}. ", index + 1);
        match grade {
            // The panels say the rest, where there are any.
            _ if self.has_panels => comment,
            Grade::Best if !self.accuracies.is_empty() => {
                message![number, comment, " Accuracy: ", Message::list(figures), "."]
            }
            _ => message![number, who(turn.seat), ", ", comment],
        }
    }
}
