//! Lessons, puzzles and retried errors: a position, a move to find, and what goes wrong with any other.

mod draw;

use ratatui::layout::Rect;

use super::analysis::AnalysisBoard;
use super::board::{BoardController, Viewpoint};
use super::menu::end_menu;
use super::{Cover, Flow, Screen, clipboard};
use crate::games::AnyMove;
use crate::job::Job;
use crate::rules::{Message, message};
use crate::session::Names;
use crate::store::OpenGame;
use crate::time::Time;
use crate::training::{Answer, Hints, Lesson, Mistake, Practice, Ruling, Selection, today};
use crate::tui::boards::Panels;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Notice};

/// How far the exercise in hand has got.
enum Step {
    Asking,
    Judging(Job<Ruling>),
    Wrong(Mistake),
    /// It is solved, and these words say so.
    Solved(Message),
    /// It has been given up, and these moves were the rest of the solution.
    GivenUp(Vec<AnyMove>),
}

struct PracticeScreen {
    practice: Practice,
    /// It may lag behind the practice while a reply is shown, or run ahead of it along a wrong move.
    board: BoardController,
    step: Step,
    /// Whether the lesson's text has yet to be seen. With no panel for it, it comes before the board.
    is_unread: bool,
    /// What was wrong with the last try, which stays in the panel through the next.
    last_mistake: Message,
    /// Keys that were pressed for the next try while the last was being judged.
    early_keys: Vec<Input>,
    notice: Option<Notice>,
}

pub(crate) fn lesson_screen(lesson: &Lesson, cx: &Context) -> Box<dyn Screen> {
    lesson
        .start(cx.settings.numbering, cx.tracker())
        .map_or_else(end_menu, |course| practice_screen(course, cx))
}

pub(crate) fn puzzle_screen(selection: Selection, cx: &Context) -> Box<dyn Screen> {
    let seed = cx.seed ^ cx.now.since(Time::EPOCH).as_millis() as u64;
    let started = selection.start(today(), seed, cx.settings.numbering, cx.tracker());
    started.map_or_else(end_menu, |course| practice_screen(course, cx))
}

pub(super) fn practice_screen(practice: Practice, cx: &Context) -> Box<dyn Screen> {
    let (board, notice) = (
        BoardController::new(practice.cursor().clone(), Viewpoint::Mover),
        practice.warning().map(Notice::warning),
    );
    let mut screen = PracticeScreen {
        practice,
        board,
        notice,
        step: Step::Asking,
        is_unread: false,
        last_mistake: Message::default(),
        early_keys: Vec::new(),
    };
    screen.pose(cx);
    Box::new(screen)
}

impl PracticeScreen {
    /// A puzzle begins with the move that led to it, which is the newest piece and often the point.
    fn pose(&mut self, cx: &Context) {
        let (exercise, mut cursor) = (self.practice.exercise(), self.practice.cursor().clone());
        self.is_unread = !exercise.script.text.is_empty() && exercise.error.is_none();
        if exercise.script.text.is_empty() {
            cursor.take_back();
        }
        self.board = BoardController::new(cursor, Viewpoint::Fixed(Some(exercise.solver())));
        self.board.go_to(self.practice.cursor().turns(), cx);
        (self.step, self.last_mistake) = (Step::Asking, Message::default());
    }

    fn ask_again(&mut self, cx: &Context) {
        self.step = Step::Asking;
        if self.board.line() != self.practice.cursor().turns() {
            self.board.jump_to(self.practice.cursor().turns(), cx);
        }
    }

    fn is_reading(&self) -> bool {
        self.is_unread && !self.board.has_panels()
    }

    fn attempt(&mut self, mv: AnyMove, cx: &Context) -> Result<(), Message> {
        let line = self.board.line_with(mv)?;
        let answer = self.practice.attempt(mv).map_err(|refusal| refusal.to_string())?;
        self.board.go_to(&line, cx);
        self.last_mistake = Message::default();
        match answer {
            Answer::Right(None) => self.step = Step::Solved(self.practice.exercise().praise.clone()),
            Answer::Right(reply) => {
                self.board.play_through(reply, cx);
                self.notice = Some(Notice::news(message!["Yes. ", self.practice.task()]));
            }
            Answer::Other(other) => {
                self.step = Step::Judging(
                    cx.services.jobs.spawn(move |worker| worker.send(other.examine(worker.stop_flag()))),
                );
            }
        }
        Ok(())
    }

    fn conclude(&mut self, ruling: Ruling, cx: &Context) {
        self.practice.conclude(&ruling);
        self.step = match ruling {
            Ruling::AlsoGood(words) => Step::Solved(words),
            Ruling::Mistake(mistake) => {
                self.board.play_through(mistake.refutation.iter().copied(), cx);
                self.last_mistake = mistake.words.clone();
                Step::Wrong(mistake)
            }
        };
        if matches!(self.step, Step::Wrong(_)) {
            std::mem::take(&mut self.early_keys).into_iter().for_each(|input| drop(self.handle(input, cx)));
        }
        self.early_keys.clear();
    }

    fn hint(&mut self, cx: &Context) {
        self.ask_again(cx);
        let (words, mv) = self.practice.hint();
        self.notice = Some(Notice::news(words));
        if let Some(mv) = mv {
            self.board.suggest(mv);
        }
    }

    fn give_up(&mut self, cx: &Context) {
        self.ask_again(cx);
        let rest = self.practice.give_up();
        self.board.play_through(rest.clone(), cx);
        self.step = Step::GivenUp(rest);
    }

    fn go_on(&mut self, cx: &Context) -> Flow {
        if let Err(end) = self.practice.go_on() {
            return Flow::Replace(end_menu(end));
        }
        self.pose(cx);
        Flow::Stay
    }

    fn analyse(&self, cx: &Context) -> Result<Flow, Message> {
        let session =
            self.practice.for_analysis().ok_or("this one cannot be opened on the analysis board")?;
        AnalysisBoard::open(OpenGame::unsaved(session), cx)
    }

    /// A refusal is a clause.
    fn respond_to(&mut self, input: &Input, cx: &Context) -> Result<Flow, Message> {
        let is_over = self.practice.is_over();
        match (&self.step, input) {
            (_, Input::Action(Action::Cancel)) if !self.board.is_mid_move() => return Ok(Flow::Close),
            (Step::Judging(_), Input::Key(_) | Input::Action(Action::Left | Action::Right)) => {
                self.early_keys.push(input.clone())
            }
            (Step::Judging(_), _) => {}
            (Step::Asking, Input::Hover(_)) if self.board.is_busy() || self.notice.is_some() => {}
            (_, Input::Action(Action::Confirm) | Input::Click(_)) if self.is_reading() => {
                self.is_unread = false
            }
            // A key that hurries the last move along must not sweep its result away.
            (Step::Solved(_), Input::Action(Action::Confirm) | Input::Click(_)) if self.board.is_busy() => {
                self.board.hurry()
            }
            (_, Input::Action(Action::Confirm)) if is_over => return Ok(self.go_on(cx)),
            (_, Input::Action(Action::Later)) => return Ok(self.go_on(cx)),
            _ if self.is_reading() => {}
            (_, Input::Action(Action::Explore)) if is_over => return self.analyse(cx),
            (_, Input::Action(Action::Explore)) => {
                return Err("the analysis board opens once this is solved or given up".into());
            }
            (_, Input::Action(Action::Copy)) if is_over => {
                let line = self
                    .practice
                    .caption()
                    .line_to_share
                    .clone()
                    .ok_or("only the daily puzzle has a line to share")?;
                let (flow, notice) = clipboard::copied("line", line);
                self.notice = Some(notice);
                return Ok(flow);
            }
            _ if is_over => {}
            (_, Input::Action(Action::Tip)) if self.practice.hints() == Hints::TheAnswer => self.give_up(cx),
            (_, Input::Action(Action::Tip)) => self.hint(cx),
            (_, Input::Action(Action::Solution | Action::Resign)) => self.give_up(cx),
            (Step::Wrong(_), Input::Action(Action::Confirm | Action::Undo) | Input::Click(_)) => {
                self.ask_again(cx)
            }
            (Step::Wrong(_), Input::Hover(_) | Input::Wheel(_)) => {}
            (Step::Asking | Step::Wrong(_), _) => {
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

impl Screen for PracticeScreen {
    fn scope(&self) -> Scope {
        Scope::Practice(self.board.kind())
    }

    fn board(&self) -> Option<&BoardController> {
        Some(&self.board)
    }

    fn names(&self) -> Names {
        let exercise = self.practice.exercise();
        Names::on_screen(self.board.kind(), exercise.session.players(), Some(exercise.solver()))
    }

    fn commands(&self) -> Vec<Action> {
        let applies = |&action: &Action| match action {
            Action::Explore => self.practice.is_over() && !self.board.kind().has_secrets(),
            Action::Copy => self.practice.is_over() && self.practice.caption().line_to_share.is_some(),
            _ if self.practice.is_over() => false,
            Action::Tip => self.practice.hints() != Hints::Nothing,
            Action::Disarray | Action::Offset | Action::Ages => self.board.has_a_use_for(action),
            _ => matches!(action, Action::Place | Action::Buy | Action::TypeMove | Action::Solution),
        };
        Action::all_in(self.scope()).filter(applies).collect()
    }

    fn cover(&self) -> Cover {
        Cover::Holding
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.notice.take_if(|_| !matches!(input, Input::Hover(_)));
        self.respond_to(&input, cx).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::refusal(refusal));
            Flow::Stay
        })
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        if let Step::Judging(job) = &self.step {
            let ruling = job.results().next();
            match ruling {
                Some(ruling) => self.conclude(ruling, cx),
                None if job.has_failed() => self.ask_again(cx),
                None => {}
            }
        }
        self.board.update(area, Panels::Beside, cx);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        self.draw_body(area, surface);
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        self.chrome(cx)
    }
}
