//! The analysis board: any move for any side, with live evaluation, in a tree of variations beside the game.

mod draw;
mod input;
mod keeper;

use std::time::Duration;

use ratatui::layout::Rect;

pub(super) use self::keeper::Keeper;
use super::clipboard::Copying;
use super::coach::Coach;
use super::free_board::FreeBoard;
use super::{Flow, Screen};
use crate::job::Priority;
use crate::record::Notes;
use crate::session::{Annotation, Cursor, NodeId, Session, Turn};
use crate::store::{Autosave, Home, OpenGame};
use crate::table::TableError;
use crate::text::sentence;
use crate::tui::boards::{FullScreenGame, Panels};
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::Scope;
use crate::tui::names::Names;
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Field, MoveTree, Notice};

enum Mode {
    Exploring,
    Commenting(Field),
    /// Waiting to be told that it is meant.
    Deleting,
}

pub(super) struct AnalysisBoard<G: FullScreenGame> {
    /// A copy. The keeper hears of each change to it.
    session: Session<G>,
    keeper: Keeper<G>,
    board: FreeBoard<G>,
    /// The line last visited, along which a step forward undoes a step back.
    trail: Vec<Turn<G::Move>>,
    /// What remains of the engine's line, while it is being stepped into.
    engines_line: Vec<G::Move>,
    coach: Coach<G>,
    priority: Priority,
    moves: MoveTree,
    mode: Mode,
    notice: Option<Notice>,
    copying: Copying,
}

impl<G: FullScreenGame> AnalysisBoard<G> {
    pub(super) fn new(session: Session<G>, cursor: Cursor<G>, keeper: Keeper<G>, priority: Priority) -> Self {
        let mut coach = Coach::new(session.players().len());
        coach.shows_evaluation = true;
        Self {
            board: FreeBoard::new(cursor),
            trail: Vec::new(),
            engines_line: Vec::new(),
            moves: MoveTree::default(),
            mode: Mode::Exploring,
            notice: None,
            copying: Copying::default(),
            session,
            keeper,
            coach,
            priority,
        }
    }

    /// For a game that no table is running, or else why it cannot be analysed.
    pub(super) fn open(
        OpenGame { session, notes, home, .. }: OpenGame<G>,
        cx: &Context,
    ) -> Result<Box<dyn Screen>, String> {
        if session.has_secrets() {
            return Err(sentence(TableError::<G::Illegal>::HiddenCards));
        }
        let (warning, cursor) = (notes.warning(), session.live().clone());
        let keeper = Keeper::File(Box::new(Autosave::new(&session, notes, home, cx.library.clone())));
        Ok(Box::new(Self {
            notice: warning.map(Notice::warning),
            ..Self::new(session, cursor, keeper, Priority::Own)
        }))
    }

    /// For a position that has no file. It gets one among the saved games once something is added to it.
    pub(super) fn unsaved(session: Session<G>, cx: &Context) -> Self {
        let autosave = Autosave::new(&session, Notes::default(), Home::Library, cx.library.clone());
        let cursor = session.live().clone();
        Self::new(session, cursor, Keeper::File(Box::new(autosave)), Priority::Own)
    }

    /// With a move on the board, one key away from being played.
    pub(super) fn suggesting(mut self, mv: G::Move, advice: Notice) -> Self {
        self.board.suggest(mv);
        Self { notice: Some(advice), ..self }
    }

    fn node(&self) -> NodeId {
        self.session.path_to(self.board.line()).pop().unwrap_or(NodeId::ROOT)
    }

    fn go_to(&mut self, line: &[Turn<G::Move>], cx: &Context) {
        if !self.trail.starts_with(line) {
            self.trail = line.to_vec();
        }
        self.board.go_to(line, cx);
    }

    /// The line that is on the board, and as much of its sequel as there is.
    fn whole_line(&self) -> Vec<Turn<G::Move>> {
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

    fn play(&mut self, mv: G::Move, cx: &Context) -> Result<(), String> {
        let line = self.board.line_with(mv)?;
        self.annotate(&line, &Annotation::Add, cx)?;
        self.go_to(&line, cx);
        Ok(())
    }

    /// Plays the first move, and keeps the rest for the next time that it is asked.
    fn step_into(&mut self, line: &[G::Move], cx: &Context) -> Result<(), String> {
        let Some((&first, rest)) = line.split_first() else { return Ok(()) };
        self.engines_line = rest.to_vec();
        self.play(first, cx)
    }

    fn annotate(
        &mut self,
        line: &[Turn<G::Move>],
        annotation: &Annotation,
        cx: &Context,
    ) -> Result<(), String> {
        self.session.annotate(line, annotation).map_err(sentence)?;
        self.notice = self.keeper.keep(&self.session, line, annotation, cx).map(Notice::warning);
        Ok(())
    }
}

impl<G: FullScreenGame> Screen for AnalysisBoard<G> {
    fn scope(&self) -> Scope {
        Scope::Analysis(G::KIND)
    }

    fn takes_text(&self) -> bool {
        self.board.takes_text() || matches!(self.mode, Mode::Commenting(_))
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
        self.respond_to(&input, cx).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::warning(refusal));
            Flow::Stay
        })
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        for _ in 0..2 {
            // The second time is for the position that a step into the engine's line leads to.
            if let Some((line, _)) = self.coach.update(Some((self.board.cursor(), self.priority)), cx)
                && let Err(refusal) = self.step_into(&line, cx)
            {
                self.notice = Some(Notice::warning(refusal));
            }
        }
        self.board.update(area, Panels::Beside, cx);
        self.moves.update(&self.session, self.board.places.panels.width);
    }

    fn draw(&self, _: Rect, surface: &mut Surface<'_>) {
        self.draw_body(surface);
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        self.chrome(cx)
    }

    fn wake_at(&self, cx: &Context) -> Option<Duration> {
        self.board.wake_at(cx)
    }
}
