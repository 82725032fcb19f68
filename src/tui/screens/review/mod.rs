//! A game looked back on: each move judged, and each error with what it allows and a better move.

mod chart;
mod draw;
mod plot;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use ratatui::layout::Rect;

use self::draw::Commentary;
use super::analysis::AnalysisBoard;
use super::board::{BoardController, Viewpoint};
use super::clipboard::Copying;
use super::practice::practice_screen;
use super::{Flow, Screen};
use crate::bots::{Judgement, accuracy, deciding_error};
use crate::job::Job;
use crate::rules::{Message, Seat, Seats, message, who, whose};
use crate::runner::{Client, Link, Permit};
use crate::session::{Names, Session};
use crate::table::{Ability, State, TableError};
use crate::text::{count, ordinal};
use crate::time::Time;
use crate::training;
use crate::tui::boards::Panels;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::history::round_of;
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
    /// Until a key is pressed, the choice goes to the error that decided the game, or else the worst.
    is_untouched: bool,
    commentary: Commentary,
    names: Names,
    notice: Option<Notice>,
    copying: Copying,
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
        if !matches!(input, Input::Hover(_) | Input::Action(Action::Copy)) {
            review.copying = Copying::default();
        }
        review.respond_to(&input, cx).unwrap_or_else(|refusal| {
            review.notice = Some(Notice::refusal(refusal));
            Flow::Stay
        })
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        self.0.borrow_mut().update(area, cx);
    }

    fn draw(&self, _: Rect, surface: &mut Surface<'_>) {
        self.0.borrow().draw(surface);
    }

    fn chrome_text(&self, _: &Context) -> ChromeText<'_> {
        self.0.borrow().chrome_text()
    }

    fn commands(&self) -> Vec<Action> {
        vec![
            Action::Retry,
            Action::Explore,
            Action::Copy,
            Action::Earlier,
            Action::Later,
            Action::Beginning,
            Action::Latest,
        ]
    }

    fn scope(&self) -> Scope {
        Scope::Review
    }

    fn names(&self) -> Names {
        self.0.borrow().names.clone()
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
            commentary: Commentary::Nowhere,
            names: client.names(),
            notice: None,
            copying: Copying::default(),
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
            let weight = |error: &&Judgement| (error.chances_lost() * 100.0) as u8;
            let first = self.deciding_error().or_else(|| self.errors().max_by_key(weight));
            self.choose(first.map_or(self.chosen, |error| error.index), cx);
        }
        let stage;
        (stage, self.commentary) = draw::layout(area);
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

            Input::Action(Action::Explore | Action::Tip) => return self.analyse(cx),
            Input::Action(Action::Retry) => return self.retry(cx),
            Input::Action(Action::Copy) => {
                let (flow, notice) =
                    self.copying.copy(&self.session, self.session.turns(), self.board.cursor(), cx);
                self.notice = Some(notice);
                return Ok(flow);
            }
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
            board.suggest(best.0, Notice::news(message!["Best: ", tip]));
        }
        Ok(Flow::Open(Box::new(board)))
    }

    fn retry(&self, cx: &Context) -> Result<Flow, Message> {
        if self.unjudged() > 0 {
            return Err("the review has not finished yet".into());
        }
        let own = || self.errors().filter(|error| self.own_seats.contains(error.turn.seat));
        let refusal = match own().next() {
            Some(_) => "your errors all came when the game was already lost",
            None => "you made no mistakes to retry",
        };
        let practice = training::retry(&self.session, own(), cx.tracker()).ok_or(refusal)?;
        Ok(Flow::Open(practice_screen(practice, cx)))
    }

    fn chrome_text(&self) -> ChromeText<'static> {
        let hints = vec![
            Hint(&[Action::Up, Action::Down], "errors"),
            Hint(&[Action::Confirm], if self.is_showing() { "go back " } else { "show why" }),
            Hint(&[Action::Left, Action::Right], "moves"),
            Hint(&[Action::Retry], "retry"),
        ];
        let (judged, turns) = (self.judgements.len(), self.session.turns());
        let corner = match judged < turns.len() {
            true => format!("Judging: {judged} of {} moves", turns.len()).into(),
            false => whose(turns[self.chosen].seat)
                .capitalised()
                .and(format!(" {} move", ordinal(round_of(&turns[..=self.chosen])))),
        };
        ChromeText {
            subtitle: Some(self.session.status())
                .filter(|status| status.is_over())
                .map_or("the game so far".into(), |status| self.names.verdict(status)),
            corner: Some(Notice::new(corner, Role::Muted)),
            ..ChromeText::new(
                "Review",
                self.notice.clone().unwrap_or_else(|| Notice::plain(self.message())),
                hints,
            )
        }
    }

    /// Plays the chosen move and its refutation, or else the win that it missed.
    fn show_why(&mut self, cx: &Context) {
        let moves = self.chosen().map(Judgement::demonstration).unwrap_or_default();
        self.is_untouched = false;
        self.board.play_through(moves, cx);
    }

    fn choose(&mut self, index: usize, cx: &Context) {
        self.chosen = index.min(self.session.turns().len().saturating_sub(1));
        self.board.jump_to(&self.session.turns()[..self.chosen], cx);
    }

    /// How many of the first moves are still to be judged.
    fn unjudged(&self) -> usize {
        self.session.turns().len() - self.judgements.len()
    }

    fn deciding_error(&self) -> Option<&Judgement> {
        deciding_error(self.judgements.iter(), self.session.status())
    }

    /// The person's own errors, or everyone's if they made none.
    fn errors(&self) -> impl Iterator<Item = &Judgement> {
        let all = || self.judgements.iter().filter(|judgement| judgement.grade.is_error());
        let is_own = |error: &&Judgement| self.own_seats.contains(error.turn.seat);
        let has_none = !all().any(|error| is_own(&error));
        all().filter(move |error| has_none || is_own(error))
    }

    fn describe_accuracy(&self) -> Message {
        Message::join(
            self.accuracies.iter().map(|&(seat, accuracy)| message![who(seat), format!(": {accuracy:.0}%")]),
            ", ",
        )
    }

    /// Where the chosen move stands among the errors, and as much of the rest as has no other place.
    fn message(&self) -> Message {
        let Some(judgement) = self.chosen() else { return Message::default() };
        let errors = self.errors().count();
        let place = match self.errors().position(|error| error.index == self.chosen) {
            _ if self.deciding_error().is_some_and(|error| error.index == self.chosen) => {
                "This move decided the game.".into()
            }
            _ if self.unjudged() > 0 => "Still judging the earlier moves.".into(),
            Some(_) if errors == 1 => "The only error.".into(),
            Some(index) => format!("The {} of {errors} errors.", ordinal(index + 1)),
            None if errors == 0 => "Nobody made an error.".into(),
            None => format!("{} found.", count(errors, "error")),
        };
        let (grade, played) = (draw::grade(judgement) + ".", self.session.name_move(judgement.turn.mv));
        match (self.commentary, &judgement.reason) {
            (Commentary::Beside(_) | Commentary::Under(_), _) if self.is_showing() => {
                "Playing it out on the board.".into()
            }
            (Commentary::Beside(_), _) => place.into(),
            (Commentary::Under(_), _) if !judgement.grade.is_error() && !self.accuracies.is_empty() => {
                message![grade, " Accuracy. ", self.describe_accuracy()]
            }
            (Commentary::Under(_), _) => Message::join([place.into(), grade.into()], " "),
            (_, Some(reason)) if self.is_showing() => reason.sentence.clone(),
            _ if judgement.best.0 == judgement.turn.mv => message![played, " was best."],
            _ => message![
                played,
                ": ",
                judgement.remark(),
                ". Best: ",
                self.session.name_move(judgement.best.0),
                "."
            ],
        }
    }
}
