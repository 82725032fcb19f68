//! Each error of a game again, with the answer hidden.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::free_board::FreeBoard;
use super::{Flow, Screen};
use crate::bots::{Judgement, judge};
use crate::job::{Job, Priority};
use crate::rules::Status;
use crate::session::Session;
use crate::tui::boards::{BoardWidget, FullScreenGame, Note, Panels};
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::names::Names;
use crate::tui::paint::{Surface, take_top, wrap};
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::theme::Role;

/// A move is as good as the best if it gives up no more of the chances than this.
const TOLERANCE: f32 = 0.04;

enum Stage<Move> {
    Asking,
    Judging(Job<Judgement<Move>>),
    Wrong(Box<Judgement<Move>>),
    /// Found, or given away.
    Answered(Notice),
}

pub(super) struct Retry<G: FullScreenGame> {
    session: Session<G>,
    /// Never empty.
    errors: Vec<Judgement<G::Move>>,
    current: usize,
    found: usize,
    stage: Stage<G::Move>,
    board: FreeBoard<G>,
    priority: Priority,
    refusal: Option<String>,
}

impl<G: FullScreenGame> Retry<G> {
    /// `None` with no errors.
    pub(super) fn of(
        session: &Session<G>,
        errors: Vec<Judgement<G::Move>>,
        priority: Priority,
    ) -> Option<Self> {
        let board = FreeBoard::new(session.cursor_at(errors.first()?.index));
        Some(Self {
            session: session.clone(),
            errors,
            current: 0,
            found: 0,
            stage: Stage::Asking,
            board,
            priority,
            refusal: None,
        })
    }

    fn error(&self) -> &Judgement<G::Move> {
        &self.errors[self.current]
    }

    fn ask(&mut self, cx: &Context) {
        self.stage = Stage::Asking;
        self.board.jump_to(&self.session.turns()[..self.errors[self.current].index], cx);
    }

    fn go_on(&mut self, cx: &Context) -> Flow {
        if self.current + 1 == self.errors.len() {
            return Flow::Close;
        }
        self.current += 1;
        self.ask(cx);
        Flow::Stay
    }

    fn attempt(&mut self, mv: G::Move, cx: &Context) -> Result<(), String> {
        let line = self.board.line_with(mv)?;
        self.board.go_to(&line, cx);
        if mv == self.error().best.0 {
            self.succeed(format!("Yes: {}", self.error().tip));
        } else if mv == self.error().turn.mv {
            self.fail(self.error().clone(), cx);
        } else {
            let (session, cursor, priority) =
                (self.session.clone(), self.board.cursor().clone(), self.priority);
            self.stage = Stage::Judging(Job::spawn(&cx.waker, move |worker| {
                let judgement =
                    priority.run(worker.stop_flag(), || judge(&session, cursor, worker.stop_flag()));
                if let Some(judgement) = judgement.flatten() {
                    worker.send(judgement);
                }
            }));
        }
        Ok(())
    }

    fn succeed(&mut self, words: String) {
        (self.found, self.stage) = (self.found + 1, Stage::Answered(Notice::new(words, Role::Good)));
    }

    fn fail(&mut self, judgement: Judgement<G::Move>, cx: &Context) {
        self.board.play_through(judgement.refutation.iter().copied(), cx);
        self.stage = Stage::Wrong(Box::new(judgement));
    }

    fn message(&self, cx: &Context) -> Notice {
        let Judgement { turn, .. } = self.error();
        match &self.stage {
            Stage::Asking if self.board.is_mid_move() => {
                Notice::plain(cx.with_keys(&self.board.instruction(cx), G::SCOPE))
            }
            Stage::Asking => Notice::plain(format!(
                "{} played {}. Find a better move.",
                G::seat_name(turn.seat),
                self.session.describe(turn.mv)
            )),
            Stage::Judging(_) => Notice::plain("Looking at that…"),
            Stage::Wrong(judgement) => {
                let reason = judgement.reason.as_ref().filter(|reason| !reason.names_the_better_move);
                let words = reason.map_or("is not good enough", |reason| &reason.words);
                Notice::warning(format!("{} {words}.", self.session.describe(judgement.turn.mv)))
            }
            Stage::Answered(notice) => notice.clone(),
        }
    }
}

impl<G: FullScreenGame> Screen for Retry<G> {
    fn scope(&self) -> Scope {
        G::SCOPE
    }

    fn takes_text(&self) -> bool {
        self.board.takes_text()
    }

    fn claims_key(&self, key: char) -> bool {
        self.board.claims_key(key)
    }

    fn names(&self) -> Names {
        Names::of::<G>(self.session.players())
    }

    fn has_key(&self, key: char) -> bool {
        self.board.has_key(key)
    }

    fn holds_the_game(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.refusal.take_if(|_| !matches!(input, Input::Hover(_)));
        match (&self.stage, &input) {
            (_, Input::Action(Action::Cancel)) if !self.board.is_mid_move() => return Flow::Close,
            (_, Input::Action(Action::Help)) => return Flow::Help,
            (Stage::Answered(_), Input::Action(Action::Confirm)) | (_, Input::Action(Action::Later)) => {
                return self.go_on(cx);
            }
            (Stage::Wrong(_), Input::Action(Action::Confirm | Action::Undo) | Input::Click(_)) => {
                self.ask(cx)
            }
            (Stage::Asking | Stage::Wrong(_), Input::Action(Action::Tip)) => {
                self.ask(cx);
                self.board.play_through([self.error().best.0], cx);
                self.stage = Stage::Answered(Notice::plain(format!("Best: {}", self.error().tip)));
            }
            (Stage::Asking, _) => {
                let attempt =
                    self.board.handle(&input, cx).and_then(|mv| mv.map_or(Ok(()), |mv| self.attempt(mv, cx)));
                self.refusal = attempt.err().or(self.refusal.take());
            }
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        let judgement = if let Stage::Judging(job) = &self.stage { job.results().next() } else { None };
        match judgement {
            Some(attempt)
                if attempt.verdict.is_some()
                    && !attempt.grade.is_error()
                    && attempt.chances_lost() <= TOLERANCE =>
            {
                self.succeed(format!("Yes, that is good too. Best: {}", self.error().tip));
            }
            Some(attempt) => self.fail(attempt, cx),
            None => {}
        }
        self.board.update(area, Panels::Beside, cx);
    }

    fn draw(&self, _: Rect, surface: &mut Surface<'_>) {
        let (Judgement { turn, index, .. }, cursor) = (self.error(), self.board.cursor());
        let notes: Vec<_> = match &self.stage {
            Stage::Asking => {
                Note::Played.on(&G::places_of(&cursor.position().view(Some(turn.seat)), turn.mv)).collect()
            }
            Stage::Wrong(attempt) => attempt
                .reason
                .iter()
                .flat_map(|reason| self.board.dangers(&reason.places, index + 1 + reason.after))
                .collect(),
            Stage::Judging(_) | Stage::Answered(_) => Vec::new(),
        };
        let scene = self.board.scene(matches!(self.stage, Stage::Asking), None, &notes, surface.cx);
        self.board.draw(&scene, surface, |mut area, board, surface| {
            let inside = surface.panel(take_top(&mut area, 6), &format!("Move {}", index + 1));
            let mover = Line::from(vec![
                G::Board::token(turn.seat, surface),
                format!(
                    " {}",
                    surface.names.personalise(&Session::<G>::short_verdict(Status::ToMove(turn.seat)))
                )
                .into(),
            ]);
            let words =
                format!("In the game: {}, {}.", self.session.describe(turn.mv), self.error().remark());
            surface.lines(
                inside,
                [mover].into_iter().chain(wrap(&words, inside.width).into_iter().map(Line::from)),
            );
            board.draw_panel(&scene, &mut area, surface);
        });
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let is_last = self.current + 1 == self.errors.len();
        let ways_out = [Hint(&[Action::Tip], "answer"), Hint(&[Action::Later], "skip")];
        let hints = match self.stage {
            Stage::Asking => [self.board.hints(), ways_out.into()].concat(),
            Stage::Judging(_) => Vec::new(),
            Stage::Wrong(_) => [Hint(&[Action::Confirm], "try again")].into_iter().chain(ways_out).collect(),
            Stage::Answered(_) => vec![Hint(&[Action::Confirm], if is_last { "finish" } else { "next" })],
        };
        ChromeText {
            title: "Retry my mistakes",
            subtitle: format!("{} of {}", self.current + 1, self.errors.len()),
            corner: Some(Notice::new(format!("{} put right", self.found), Role::Muted)),
            message: self.board.prompt().unwrap_or_else(|| {
                self.refusal.as_ref().map_or_else(|| self.message(cx), Notice::warning).into()
            }),
            hints,
            exits: ChromeText::BACK,
        }
    }

    fn wake_at(&self, cx: &Context) -> Option<Duration> {
        self.board.wake_at(cx)
    }
}
