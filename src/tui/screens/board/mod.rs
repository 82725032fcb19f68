//! The board as every screen has it: which position is in view, the moves being shown, and a move being chosen.
//!
//! It follows a cursor of its own and knows no table. A screen says where to go, and gets back the moves chosen.

mod choosing;
mod draw;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

pub(super) use self::choosing::Chooser;
use self::choosing::{EarlyMove, Pending};
pub(super) use self::draw::Extras;
use crate::games::{AnyEffect, AnyMove, AnyView, GameKind};
use crate::rules::{Game, Ignore, Message, Seat};
use crate::session::{Cursor, Session, Turn};
use crate::time::Time;
use crate::tui::boards::{AnyBoard, Areas, Panels};
use crate::tui::context::Context;
use crate::tui::timeline::{Clip, Direction, Timeline};

/// The pause between the moves of a line that is being played through.
const PAUSE: Duration = Duration::from_millis(650);

/// Whose hand is on show, in a game with secrets.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Viewpoint {
    Mover,
    /// That of one seat, or nobody's.
    Fixed(Option<Seat>),
}

pub(crate) struct BoardController {
    cursor: Cursor,
    viewpoint: Viewpoint,
    /// The cursor's position as the viewpoint knows it.
    view: Arc<AnyView>,
    widget: AnyBoard,
    timeline: Timeline,
    /// The rest of a line that is being played through, and when its next move is due.
    coming: (VecDeque<AnyMove>, Time),
    /// What the move that led here did, if it was seen to.
    news: Vec<Message>,
    pub(super) chooser: Chooser,
    pending: Pending,
    early: Option<EarlyMove>,
    /// Whether the selection is on a suggested move, which a passing mouse must not disturb.
    is_suggesting: bool,
    pub(super) areas: Areas,
}

impl BoardController {
    pub(super) fn new(cursor: Cursor, viewpoint: Viewpoint) -> Self {
        let view = Arc::new(cursor.position().view(viewpoint.seat_at(&cursor)));
        let mut widget = AnyBoard::new(&view);
        widget.follow(&view, cursor.turns().last().map(|turn| turn.mv));
        Self {
            timeline: Timeline::default(),
            coming: Default::default(),
            news: Vec::new(),
            chooser: Chooser::Mover,
            pending: Pending::Nothing,
            early: None,
            is_suggesting: false,
            areas: Areas::default(),
            cursor,
            viewpoint,
            view,
            widget,
        }
    }

    pub(super) const fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    pub(super) fn view(&self) -> &AnyView {
        &self.view
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.view.kind()
    }

    /// The moves that lead to the position in view.
    pub(super) fn line(&self) -> &[Turn] {
        self.cursor.turns()
    }

    /// Goes to the end of a line of legal moves, and animates the way there if it is a single one.
    pub(super) fn go_to(&mut self, line: &[Turn], cx: &Context) {
        let (here, watcher) = (self.line(), self.watcher());
        let crossed = match (line.strip_prefix(here), here.strip_prefix(line)) {
            (Some(&[turn]), _) => Some((turn, self.play(turn), Direction::Forwards)),
            (_, Some(&[turn])) => {
                self.cursor.take_back();
                Some((turn, self.play(turn), Direction::Backwards))
            }
            _ => None,
        };
        self.cursor.go_to(line);
        let old = Arc::clone(&self.view);
        self.arrive(matches!(crossed, Some((.., Direction::Forwards))));
        let Some((turn, effects, direction)) = crossed else { return };
        // The move is shown as whoever watched it begin would see it.
        let new = if self.watcher() == watcher {
            Arc::clone(&self.view)
        } else {
            self.cursor.position().view(watcher).into()
        };
        let (before, after) = if direction == Direction::Forwards { (old, new) } else { (new, old) };
        if direction == Direction::Forwards {
            self.news = self.cursor.position().narrate(turn.seat, &effects);
        }
        if let Some(speed) = cx.speed() {
            self.timeline.push(Clip { before, after, turn, effects }, direction, speed.factor(), cx.now);
        }
    }

    /// Goes to just after so many of a game's moves, by the shortest way. The board must be on that game's main line.
    pub(super) fn seek(&mut self, session: &Session, moves: usize, cx: &Context) {
        let line = &session.turns()[..moves.min(session.turns().len())];
        if line.len().abs_diff(self.line().len()) > 1 {
            session.seek(&mut self.cursor, moves);
        }
        self.go_to(line, cx);
    }

    /// Goes to the end of a line at once.
    pub(super) fn jump_to(&mut self, line: &[Turn], cx: &Context) {
        self.go_to(line, cx);
        self.hurry();
    }

    /// Plays these moves one after another, once whatever is moving has stopped.
    pub(super) fn play_through(&mut self, moves: impl IntoIterator<Item = AnyMove>, cx: &Context) {
        let wait = if self.is_moving() { self.time_left(cx) + PAUSE } else { Duration::ZERO };
        self.coming = (moves.into_iter().collect(), cx.now + wait);
    }

    /// Takes the same position from a newer copy of the game, which may know more of the deal or have other rules.
    pub(super) fn rebase(&mut self, session: &Session) {
        self.cursor = session.cursor_at(self.line().len());
    }

    /// Shows the position as a seat knows it, or as someone with no seat does.
    pub(super) fn look_as(&mut self, seat: Option<Seat>) {
        self.viewpoint = Viewpoint::Fixed(seat);
        let view = self.kind().has_secrets().then(|| self.cursor.position().view(seat));
        if let Some(view) = view.filter(|view| *view != *self.view) {
            self.view = view.into();
            self.widget.follow(&self.view, self.last_move());
        }
    }

    /// The line that a move would make, or why it cannot be played, as a clause.
    pub(super) fn line_with(&mut self, mv: AnyMove) -> Result<Vec<Turn>, Message> {
        self.cursor.play(mv, &mut Ignore).map_err(|refusal| refusal.to_string())?;
        let line = self.line().to_vec();
        self.cursor.take_back();
        Ok(line)
    }

    pub(super) fn is_moving(&self) -> bool {
        self.timeline.is_playing()
    }

    /// Whether anything is moving, or is about to.
    pub(super) fn is_busy(&self) -> bool {
        self.is_moving() || !self.coming.0.is_empty()
    }

    /// The move that is being shown just now.
    pub(super) fn moving(&self, cx: &Context) -> Option<Turn> {
        self.timeline.moment(cx.now).map(|moment| moment.clip.turn)
    }

    /// How long the moves that are being shown will still take.
    pub(super) fn time_left(&self, cx: &Context) -> Duration {
        self.timeline.time_left(cx.now)
    }

    /// Ends whatever is moving.
    pub(super) fn hurry(&mut self) {
        self.timeline.finish();
    }

    /// Catches up with the time.
    pub(super) fn advance(&mut self, cx: &Context) {
        self.timeline.advance(cx.now);
        if self.coming.1 <= cx.now
            && let Some(line) = self.coming.0.pop_front().and_then(|mv| self.line_with(mv).ok())
        {
            let rest = std::mem::take(&mut self.coming.0);
            self.go_to(&line, cx);
            self.coming = (rest, cx.now + self.time_left(cx) + PAUSE);
        }
    }

    /// Catches up with the time and the window's size, before a frame is drawn.
    pub(super) fn update(&mut self, area: Rect, panels: Panels, cx: &Context) {
        self.advance(cx);
        self.areas = self.widget.arrange(&self.view, area, panels, cx.grain());
    }

    pub(super) fn has_panels(&self) -> bool {
        !self.areas.panels.is_empty()
    }

    /// When its picture will next change by itself.
    pub(super) fn wake_at(&self, cx: &Context) -> Option<Time> {
        self.is_moving()
            .then_some(cx.now + cx.frame_time())
            .or((!self.coming.0.is_empty()).then_some(self.coming.1))
    }

    fn last_move(&self) -> Option<AnyMove> {
        self.line().last().map(|turn| turn.mv)
    }

    fn watcher(&self) -> Option<Seat> {
        self.viewpoint.seat_at(&self.cursor)
    }

    /// Plays a move that is known to be legal, and gives what it did.
    fn play(&mut self, turn: Turn) -> Vec<AnyEffect> {
        let mut effects = Vec::new();
        let _ = self.cursor.play(turn.mv, &mut effects);
        effects
    }

    /// Takes in the cursor's new position. A move chosen ahead of its turn outlasts only a step forwards.
    fn arrive(&mut self, is_a_step_forwards: bool) {
        self.view = self.cursor.position().view(self.watcher()).into();
        (self.news, self.is_suggesting) = (Vec::new(), false);
        self.coming.0.clear();
        self.drop_preview();
        let early = self.early.take().filter(|_| is_a_step_forwards && !self.cursor.status().is_over());
        let is_half_chosen =
            early.as_ref().is_some_and(|early| early.queued.is_none()) && self.widget.is_mid_move();
        if !is_half_chosen || self.kind().has_secrets() {
            self.widget.follow(&self.view, self.last_move());
        }
        if let Some(EarlyMove { seat, queued: Some(mv), .. }) = early {
            self.queue(seat, mv);
        }
    }
}

impl Viewpoint {
    /// In a game with no secrets everyone sees the same, so it is nobody's.
    fn seat_at(self, cursor: &Cursor) -> Option<Seat> {
        let seat = if let Self::Fixed(seat) = self { seat } else { cursor.status().to_move() };
        seat.filter(|_| cursor.position().kind().has_secrets())
    }
}
