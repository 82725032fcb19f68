//! Lessons and puzzles: a position, a move to find, and what goes wrong with any other.

mod draw;

use std::time::Duration;

use ratatui::layout::Rect;

use super::analysis::AnalysisBoard;
use super::free_board::FreeBoard;
use super::help::Help;
use super::{Flow, Screen, clipboard};
use crate::games::with_game;
use crate::job::Job;
use crate::text::sentence;
use crate::training::{Answer, Lesson, Mistake, Practice, Selection, Tracker, today};
use crate::tui::boards::{FullScreenGame, Panels};
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Scope};
use crate::tui::names::Names;
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::theme::Role;

/// The keys that mean something here, beside those of the board.
const ACTIONS: [Action; 8] = [
    Action::Confirm,
    Action::TypeMove,
    Action::Tip,
    Action::Resign,
    Action::Later,
    Action::Explore,
    Action::Cancel,
    Action::Quit,
];

enum Stage<Move> {
    Asking,
    Judging(Job<Mistake<Move>>),
    Wrong(Mistake<Move>),
    Solved,
    GivenUp,
}

struct PracticeScreen<G: FullScreenGame> {
    practice: Practice<G>,
    /// It may lag behind the practice while a reply is shown, or run ahead of it along a wrong move.
    board: FreeBoard<G>,
    stage: Stage<G::Move>,
    /// Whether the lesson's text has yet to be seen. With no panel for it, it comes before the board.
    is_unread: bool,
    notice: Option<Notice>,
}

pub(crate) fn lesson_screen(lesson: &Lesson, cx: &Context) -> Option<Box<dyn Screen>> {
    let tracker = Tracker::open(cx.profile.clone());
    with_game!(lesson.game, G => Some(PracticeScreen::open(lesson.start::<G>(cx.settings.numbering, tracker)?, cx)))
}

pub(crate) fn puzzle_screen(selection: Selection, cx: &Context) -> Option<Box<dyn Screen>> {
    let seed = cx.seed ^ cx.now.as_millis() as u64;
    Some(PracticeScreen::open(
        selection.start(today(), seed, cx.settings.numbering, Tracker::open(cx.profile.clone()))?,
        cx,
    ))
}

impl<G: FullScreenGame> PracticeScreen<G> {
    fn open(practice: Practice<G>, cx: &Context) -> Box<dyn Screen> {
        let board = FreeBoard::new(practice.cursor().clone());
        let mut screen = Self {
            notice: practice.warning().map(Notice::warning),
            practice,
            board,
            stage: Stage::Asking,
            is_unread: false,
        };
        screen.pose(cx);
        Box::new(screen)
    }

    /// A puzzle begins with the move that led to it, which is the newest piece and often the point.
    fn pose(&mut self, cx: &Context) {
        let (exercise, mut cursor) = (self.practice.exercise(), self.practice.cursor().clone());
        self.is_unread = !exercise.script.text.is_empty();
        if !self.is_unread {
            cursor.take_back();
        }
        self.board = FreeBoard::new(cursor).seen_by(exercise.solver());
        self.board.go_to(self.practice.cursor().turns(), cx);
        self.stage = Stage::Asking;
    }

    fn ask_again(&mut self, cx: &Context) {
        self.stage = Stage::Asking;
        if self.board.line() != self.practice.cursor().turns() {
            self.board.jump_to(self.practice.cursor().turns(), cx);
        }
    }

    fn is_reading(&self) -> bool {
        self.is_unread && self.board.places.panels.is_empty()
    }

    fn attempt(&mut self, mv: G::Move, cx: &Context) -> Result<(), String> {
        let line = self.board.line_with(mv)?;
        let answer = self.practice.attempt(mv).map_err(sentence)?;
        self.board.go_to(&line, cx);
        match answer {
            Answer::Right(None) => self.stage = Stage::Solved,
            Answer::Right(reply) => {
                self.board.play_through(reply, cx);
                self.notice = Some(Notice::new(format!("Yes. {}", self.practice.task()), Role::Good));
            }
            Answer::Wrong(wrong) => {
                self.stage = Stage::Judging(Job::spawn(&cx.waker, move |worker| {
                    worker.send(wrong.examine(worker.stop_flag()))
                }))
            }
        }
        Ok(())
    }

    fn hint(&mut self, cx: &Context) {
        self.ask_again(cx);
        let (words, mv) = self.practice.hint();
        self.notice = Some(Notice::new(words, Role::Good));
        if let Some(mv) = mv {
            self.board.suggest(mv);
        }
    }

    fn give_up(&mut self, cx: &Context) {
        self.ask_again(cx);
        self.board.play_through(self.practice.give_up(), cx);
        self.stage = Stage::GivenUp;
    }

    fn go_on(&mut self, cx: &Context) -> Flow {
        if !self.practice.go_on() {
            return Flow::Close;
        }
        self.pose(cx);
        Flow::Stay
    }

    fn analyse(&self, cx: &Context) -> Result<Flow, String> {
        let session =
            self.practice.for_analysis().ok_or("This one cannot be opened on the analysis board.")?;
        Ok(Flow::Open(Box::new(AnalysisBoard::unsaved(session, cx))))
    }

    /// A refusal is a whole sentence.
    fn respond_to(&mut self, input: &Input, cx: &Context) -> Result<Flow, String> {
        let is_over = self.practice.is_over();
        match (&self.stage, input) {
            (_, Input::Action(Action::Cancel)) if !self.board.is_mid_move() => return Ok(Flow::Close),
            (_, Input::Action(Action::Help)) => {
                return Ok(Flow::Open(Box::new(Help::<G>::new(ACTIONS.into()))));
            }
            (Stage::Judging(_), _) => {}
            (Stage::Asking, Input::Hover(_)) if self.board.is_busy() || self.notice.is_some() => {}
            (_, Input::Action(Action::Confirm) | Input::Click(_)) if self.is_reading() => {
                self.is_unread = false
            }
            // A key that hurries the last move along must not sweep its result away.
            (Stage::Solved, Input::Action(Action::Confirm) | Input::Click(_)) if self.board.is_busy() => {
                self.board.jump_to(self.practice.cursor().turns(), cx)
            }
            (_, Input::Action(Action::Confirm)) if is_over => return Ok(self.go_on(cx)),
            (_, Input::Action(Action::Later)) => return Ok(self.go_on(cx)),
            _ if self.is_reading() => {}
            (_, Input::Action(Action::Explore)) if is_over => return self.analyse(cx),
            (_, Input::Action(Action::Explore)) => {
                return Err("The analysis board opens once this is solved or given up.".into());
            }
            (_, Input::Action(Action::Copy)) if is_over => {
                let line = self
                    .practice
                    .caption()
                    .line_to_share
                    .clone()
                    .ok_or("Only the daily puzzle has a line to share.")?;
                let (flow, notice) = clipboard::copied("line", line);
                self.notice = Some(notice);
                return Ok(flow);
            }
            _ if is_over => {}
            (_, Input::Action(Action::Tip)) => self.hint(cx),
            (_, Input::Action(Action::Resign)) => self.give_up(cx),
            (Stage::Wrong(_), Input::Action(Action::Confirm | Action::Undo) | Input::Click(_)) => {
                self.ask_again(cx)
            }
            (Stage::Asking, _) => {
                self.ask_again(cx);
                self.is_unread = false;
                if let Some(mv) = self.board.handle(input, cx)? {
                    self.attempt(mv, cx)?;
                }
            }
            _ => {}
        }
        Ok(Flow::Stay)
    }
}

impl<G: FullScreenGame> Screen for PracticeScreen<G> {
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
        Names::of::<G>(self.practice.exercise().session.players())
    }

    fn has_key(&self, key: char) -> bool {
        self.board.has_key(key)
    }

    fn holds_the_game(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.notice.take_if(|_| !matches!(input, Input::Hover(_)));
        self.respond_to(&input, cx).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::warning(refusal));
            Flow::Stay
        })
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        if let Stage::Judging(job) = &self.stage
            && let Some(mistake) = { job.results().next() }
        {
            self.practice.note_mistake(&mistake);
            self.board.play_through(mistake.refutation.iter().copied(), cx);
            self.stage = Stage::Wrong(mistake);
        }
        self.board.update(area, Panels::Beside, cx);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        self.draw_body(area, surface);
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        self.chrome(cx)
    }

    fn wake_at(&self, cx: &Context) -> Option<Duration> {
        self.board.wake_at(cx)
    }
}
