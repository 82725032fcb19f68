//! The analysis board: any move for any side, with live evaluation, in a tree of variations beside the game.

mod draw;
mod input;

use ratatui::layout::Rect;

use super::board::{BoardController, Viewpoint};
use super::clipboard::Copying;
use super::coach::Coach;
use super::{Cover, Flow, Interruption, Screen};
use crate::games::AnyMove;
use crate::rules::Message;
use crate::runner::{Client, Event, Link};
use crate::session::{Annotation, Names, NodeId, Session, Turn};
use crate::store::{OpenGame, SaveError};
use crate::table::{Ability, Request, State, TableError};
use crate::tui::boards::Panels;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Field, MoveTree, Notice};

enum Mode {
    Exploring,
    Commenting(Field),
    /// It is asking whether to delete a line.
    Deleting,
}

pub(super) struct AnalysisBoard {
    /// A copy of the game. The table is told of each change to it, and saves that.
    session: Session,
    link: Link,
    /// How the table stood when the board was opened.
    state: State,
    /// A table that was started for this board alone, and whose game stands still.
    own_table: Option<Client>,
    board: BoardController,
    /// The line last visited, along which a step forward undoes a step back.
    trail: Vec<Turn>,
    /// What remains of the engine's line, while it is being stepped into.
    engines_line: Vec<AnyMove>,
    coach: Coach,
    moves: MoveTree,
    mode: Mode,
    notice: Option<Notice>,
    copying: Copying,
}

impl AnalysisBoard {
    /// Opens on a running table's game, after so many of its moves.
    pub(super) fn at_table(
        link: &Link,
        state: &State,
        moves: usize,
        cx: &Context,
    ) -> Result<Self, TableError> {
        let coach = Coach::evaluating(link.ask_for(Ability::Analysis, cx.now)?);
        let mut session = link.copy_of_the_game();
        session.renumber(cx.settings.numbering.unwrap_or(session.numbering()));
        Ok(Self {
            board: BoardController::new(session.cursor_at(moves), Viewpoint::Mover),
            link: link.clone(),
            state: state.clone(),
            own_table: None,
            trail: Vec::new(),
            engines_line: Vec::new(),
            moves: MoveTree::default(),
            mode: Mode::Exploring,
            notice: None,
            copying: Copying::default(),
            session,
            coach,
        })
    }

    /// Opens on a game that no table is running, or gives a clause on why it cannot.
    pub(super) fn open(game: OpenGame, cx: &Context) -> Result<Flow, Message> {
        let (warning, moves) = (game.notes.warning(), game.session.turns().len());
        let client = cx.start_table(game, cx.seed, None)?;
        if client.state().can(Ability::SetAside) {
            client.request(Request::Hold(true), cx.now)?;
        }
        let board = Self::at_table(client.link(), client.state(), moves, cx)?;
        Ok(Flow::Open(Box::new(Self {
            own_table: Some(client),
            notice: warning.map(Notice::warning),
            ..board
        })))
    }

    /// Puts a move on the board, one key away from being played.
    pub(super) fn suggest(&mut self, mv: AnyMove, advice: Notice) {
        self.board.suggest(mv);
        self.notice = Some(advice);
    }

    fn save_failure(&self) -> Option<SaveError> {
        self.link.runner()?.save_failure()
    }

    fn node(&self) -> NodeId {
        self.session.path_to(self.board.line()).pop().unwrap_or(NodeId::ROOT)
    }

    fn go_to(&mut self, line: &[Turn], cx: &Context) {
        if !self.trail.starts_with(line) {
            self.trail = line.to_vec();
        }
        self.board.go_to(line, cx);
    }

    /// The line that is on the board, and as much of its sequel as there is.
    fn whole_line(&self) -> Vec<Turn> {
        let mut line = if self.trail.starts_with(self.board.line()) {
            self.trail.clone()
        } else {
            self.board.line().to_vec()
        };
        let mut node = self.session.path_to(&line).pop();
        while let Some(next) = node.and_then(|node| self.session.continuations(node, line.len()).next()) {
            line.extend(self.session.tree().node(next).turn);
            node = Some(next);
        }
        line
    }

    fn play(&mut self, mv: AnyMove, cx: &Context) -> Result<(), Message> {
        let line = self.board.line_with(mv)?;
        self.annotate(&line, &Annotation::Add, cx)?;
        self.go_to(&line, cx);
        Ok(())
    }

    /// Plays the first move, and keeps the rest for the next time that it is asked.
    fn step_into(&mut self, line: &[AnyMove], cx: &Context) -> Result<(), Message> {
        let Some((&first, rest)) = line.split_first() else { return Ok(()) };
        self.engines_line = rest.to_vec();
        self.play(first, cx)
    }

    fn annotate(&mut self, line: &[Turn], annotation: &Annotation, cx: &Context) -> Result<(), Message> {
        self.session.annotate(line, annotation).map_err(TableError::from)?;
        if self.state.can(Ability::Annotate) {
            self.link.request(Request::Annotate(line.to_vec(), annotation.clone()), cx.now)?;
        }
        self.notice = self.save_failure().map(|reason| Notice::warning(format!("Not saved: {reason}.")));
        Ok(())
    }
}

impl Screen for AnalysisBoard {
    fn scope(&self) -> Scope {
        Scope::Analysis(self.session.kind())
    }

    fn commands(&self) -> Vec<Action> {
        let applies = |&action: &Action| match action {
            Action::Promote | Action::DeleteLine => self.is_in_a_variation(),
            _ => {
                !action.is_common()
                    && action != Action::Explore
                    && self.refusal_of(action).is_none()
                    && self.board.has_a_use_for(action)
            }
        };
        Action::all_in(self.scope())
            .filter(|action| ![Action::Undo, Action::Redo].contains(action))
            .filter(applies)
            .collect()
    }

    fn takes_text(&self) -> bool {
        self.board.typed().is_some() || matches!(self.mode, Mode::Commenting(_))
    }

    fn board(&self) -> Option<&BoardController> {
        Some(&self.board)
    }

    fn names(&self) -> Names {
        // Here one person moves for every side, so none of them is "you" unless sides have no names.
        let kind = self.session.kind();
        if kind.seats_are_numbered() { Names::of_session(&self.session) } else { Names::of_sides(kind) }
    }

    fn cover(&self) -> Cover {
        Cover::Holding
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.respond_to(&input, cx).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::refusal(refusal));
            Flow::Stay
        })
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        for _ in 0..2 {
            // The second time is for the position that a step into the engine's line leads to.
            if let Some((line, _)) = self.coach.update(Some(self.board.cursor()), &self.session)
                && let Err(refusal) = self.step_into(&line, cx)
            {
                self.notice = Some(Notice::refusal(refusal));
            }
        }
        self.board.update(area, Panels::Beside, cx);
        self.moves.update(&self.session, self.board.areas.panels.width);
    }

    fn draw(&self, _: Rect, surface: &mut Surface<'_>) {
        self.draw_body(surface);
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        self.chrome(cx)
    }

    fn catch_up(&mut self, _: Cover, cx: &Context) -> Option<Interruption> {
        while let Some(event) = self.own_table.as_mut()?.next_event(cx.now) {
            if let Event::Saving(words, _) = event {
                self.notice = Some(Notice::warning(words));
            }
        }
        None
    }

    fn close(&mut self, cx: &Context) -> Option<SaveError> {
        self.own_table.as_mut()?.close(cx.now)
    }

    /// It has something to say only of analysis that could not be saved.
    fn parting_words(&self) -> String {
        let runner =
            self.link.runner().filter(|runner| self.own_table.is_some() && runner.save_failure().is_some());
        runner.map(|runner| runner.parting_words()).unwrap_or_default()
    }
}
