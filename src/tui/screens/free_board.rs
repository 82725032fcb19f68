//! A board with no table behind it. It follows a cursor of its own, and takes moves for whoever is to move.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use crate::bots::Analysis;
use crate::rules::{Ignore, Place, Seat};
use crate::session::{Cursor, Session, Turn};
use crate::text::{one_line, sentence};
use crate::tui::boards::{BoardWidget, FullScreenGame, Note, Panels, Phase, Places, Response, Scene};
use crate::tui::context::{Context, FRAME};
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::Surface;
use crate::tui::panels::{Field, Message, Notice, banner};
use crate::tui::theme::Role;
use crate::tui::timeline::{Clip, Direction, Timeline};

/// Between the moves of a line that is being played through.
const PAUSE: Duration = Duration::from_millis(650);

/// A move that is not yet made.
enum Pending<G: FullScreenGame> {
    Nothing,
    Preview(Clip<G>),
    /// With why the last attempt was refused.
    Typing(Field, Option<String>),
}

pub(super) struct FreeBoard<G: FullScreenGame> {
    cursor: Cursor<G>,
    /// Whose view is shown, if not the mover's.
    viewpoint: Option<Seat>,
    view: Arc<G::View>,
    widget: G::Board,
    timeline: Timeline<G>,
    pending: Pending<G>,
    /// The rest of a line that is being played through, and when its next move is due.
    coming: (VecDeque<G::Move>, Duration),
    pub(super) places: Places,
}

impl<G: FullScreenGame> FreeBoard<G> {
    pub(super) fn new(cursor: Cursor<G>) -> Self {
        let view = Arc::new(cursor.position().view(cursor.status().to_move()));
        let mut board = Self {
            widget: G::Board::new(&view),
            timeline: Timeline::new(),
            pending: Pending::Nothing,
            coming: Default::default(),
            places: Places::default(),
            viewpoint: None,
            cursor,
            view,
        };
        board.follow();
        board
    }

    pub(super) fn seen_by(mut self, seat: Seat) -> Self {
        self.viewpoint = Some(seat);
        self.follow();
        self
    }

    pub(super) const fn cursor(&self) -> &Cursor<G> {
        &self.cursor
    }

    pub(super) fn line(&self) -> &[Turn<G::Move>] {
        self.cursor.turns()
    }

    /// Goes to the end of a line of legal moves, and animates the way there if it is a single one.
    pub(super) fn go_to(&mut self, line: &[Turn<G::Move>], cx: &Context) {
        let here = self.line();
        match (line.strip_prefix(here), here.strip_prefix(line)) {
            (Some(&[turn]), _) => self.animate(turn, Direction::Forwards, cx),
            (_, Some(&[turn])) => {
                self.cursor.take_back();
                self.animate(turn, Direction::Backwards, cx);
            }
            _ => {}
        }
        self.cursor.go_to(line);
        self.follow();
        self.coming.0.clear();
    }

    pub(super) fn jump_to(&mut self, line: &[Turn<G::Move>], cx: &Context) {
        self.go_to(line, cx);
        self.timeline.finish();
    }

    /// The line that a move would make, or why it cannot be played.
    pub(super) fn line_with(&mut self, mv: G::Move) -> Result<Vec<Turn<G::Move>>, String> {
        self.cursor.play(mv, &mut Ignore).map_err(sentence)?;
        let line = self.line().to_vec();
        self.cursor.take_back();
        Ok(line)
    }

    /// Plays these moves one after another, once whatever is moving has stopped.
    pub(super) fn play_through(&mut self, moves: impl IntoIterator<Item = G::Move>, cx: &Context) {
        let wait =
            if self.timeline.is_playing() { self.timeline.time_left(cx.now) + PAUSE } else { Duration::ZERO };
        self.coming = (moves.into_iter().collect(), cx.now + wait);
    }

    /// Whether anything is moving, or is about to.
    pub(super) fn is_busy(&self) -> bool {
        self.timeline.is_playing() || !self.coming.0.is_empty()
    }

    /// Whether Esc has a move to back out of.
    pub(super) fn is_mid_move(&self) -> bool {
        self.widget.is_mid_move() || !matches!(self.pending, Pending::Nothing)
    }

    pub(super) const fn is_previewing(&self) -> bool {
        matches!(self.pending, Pending::Preview(_))
    }

    pub(super) const fn takes_text(&self) -> bool {
        matches!(self.pending, Pending::Typing(..))
    }

    pub(super) fn claims_key(&self, key: char) -> bool {
        self.widget.claims_key(key)
    }

    pub(super) fn has_key(&self, key: char) -> bool {
        G::Board::has_key(&self.view, key)
    }

    /// Shows a move one key away from being played.
    pub(super) fn suggest(&mut self, mv: G::Move) {
        if let Response::Preview(mv) = self.widget.suggest(&self.view, mv) {
            self.pending = self.rehearse(mv).map_or(Pending::Nothing, Pending::Preview);
        }
    }

    /// Only where the move has no cell to be marked by.
    pub(super) fn select(&mut self, mv: G::Move) {
        self.widget.suggest(&self.view, mv);
    }

    /// Gives a move that has been chosen, or a sentence on why it cannot be.
    pub(super) fn handle(&mut self, input: &Input, cx: &Context) -> Result<Option<G::Move>, String> {
        if matches!(input, Input::Hover(_)) && !matches!(self.pending, Pending::Nothing) {
            return Ok(None);
        } else if !matches!(input, Input::Hover(_)) {
            self.timeline.finish();
        }
        let response = match (std::mem::replace(&mut self.pending, Pending::Nothing), input) {
            (Pending::Preview(_) | Pending::Typing(..), Input::Action(Action::Cancel)) => Response::Nothing,
            (Pending::Typing(field, _), _) => return Ok(self.type_in(field, input)),
            (Pending::Preview(clip), Input::Action(Action::Confirm) | Input::Click(_)) => {
                Response::Play(clip.turn.mv)
            }
            (_, Input::Action(Action::TypeMove)) => self.start_typing(""),
            (_, Input::Paste(text)) => self.start_typing(text),
            _ => self.widget.handle(&self.view, input),
        };
        match response {
            Response::Named(mv) if cx.settings.quick_drop == Some(true) => return Ok(Some(mv)),
            Response::Play(mv) => return Ok(Some(mv)),
            Response::Nothing | Response::Named(_) => {}
            Response::Preview(mv) => self.pending = Pending::Preview(self.rehearse(mv)?),
            Response::Refuse(reason) => return Err(sentence(reason)),
        }
        Ok(None)
    }

    pub(super) fn update(&mut self, area: Rect, panels: Panels, cx: &Context) {
        self.timeline.advance(cx.now);
        if self.coming.1 <= cx.now
            && let Some(line) = self.coming.0.pop_front().and_then(|mv| self.line_with(mv).ok())
        {
            let rest = std::mem::take(&mut self.coming.0);
            self.go_to(&line, cx);
            self.coming = (rest, cx.now + self.timeline.time_left(cx.now) + PAUSE);
        }
        self.places = self.widget.arrange(&self.view, area, panels, cx.is_ascii());
    }

    pub(super) fn wake_at(&self, cx: &Context) -> Option<Duration> {
        self.timeline
            .is_playing()
            .then_some(cx.now + FRAME)
            .or((!self.coming.0.is_empty()).then_some(self.coming.1))
    }

    /// Marks for the cells that a refutation turns on, while the board stands so many moves in.
    pub(super) fn dangers(&self, places: &[Place], moves: usize) -> Vec<(Place, Note)> {
        Note::Danger
            .on(places)
            .filter(|_| self.line().len() == moves && !self.cursor.status().is_over())
            .collect()
    }

    /// The analysis and the notes are left out while they are not of what is on show.
    pub(super) fn scene<'a>(
        &'a self,
        is_choosing: bool,
        analysis: Option<&'a Analysis<G::Move>>,
        notes: &'a [(Place, Note)],
        cx: &Context,
    ) -> Scene<'a, G> {
        let still = Scene { last: self.line().last().map(|turn| turn.mv), ..Scene::still(&*self.view) };
        match (self.timeline.moment(cx.now), &self.pending) {
            (Some(moment), _) => Scene { view: &moment.clip.before, phase: Phase::Moving(moment), ..still },
            (None, Pending::Preview(clip)) => Scene { phase: Phase::Previewing(clip), ..still },
            _ if is_choosing && !self.cursor.status().is_over() => {
                Scene { phase: Phase::Choosing, analysis, notes, ..still }
            }
            _ => Scene { analysis, notes, ..still },
        }
    }

    /// `draw_panels` is given their room, and the board's own panel to draw in its turn.
    pub(super) fn draw(
        &self,
        scene: &Scene<'_, G>,
        surface: &mut Surface<'_>,
        draw_panels: impl FnOnce(Rect, &G::Board, &mut Surface<'_>),
    ) {
        self.widget.draw(scene, surface);
        let (area, describe) =
            (self.places.banner, |mv| G::describe_move(self.cursor.position().numbering(), mv));
        match (&scene.phase, self.cursor.reason(), self.widget.finished_move()) {
            (Phase::Moving(moment), ..) => {
                banner::caption(moment, &describe(moment.clip.turn.mv), area, surface)
            }
            (Phase::Previewing(clip), ..) => banner::preview(&describe(clip.turn.mv), area, surface),
            (Phase::Choosing, _, Some(mv)) => banner::preview(&describe(mv), area, surface),
            (_, Some(reason), _) => {
                banner::draw(
                    area,
                    &format!("{}\n{reason}", Session::<G>::short_verdict(self.cursor.status())),
                    Role::Banner,
                    surface,
                );
            }
            _ => {}
        }
        if !self.places.panels.is_empty() {
            draw_panels(self.places.panels, &self.widget, surface);
        }
        self.widget.draw_over_panels(scene, surface);
    }

    /// What the message line must say while a move is typed.
    pub(super) fn prompt(&self) -> Option<Message<'_>> {
        let Pending::Typing(field, refusal) = &self.pending else { return None };
        let advice = refusal
            .as_ref()
            .map_or_else(|| Notice::new(G::Board::notation_advice(&self.view), Role::Muted), Notice::warning);
        Some(Message::Prompt("Move:", field, advice))
    }

    /// What the mover can do now, with `{action-name}` for keys.
    pub(super) fn instruction(&self, cx: &Context) -> String {
        self.widget.instruction(&self.view, cx)
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        match self.pending {
            Pending::Preview(_) | Pending::Typing(..) => vec![Hint(&[Action::Confirm], "play it")],
            Pending::Nothing if self.cursor.status().is_over() => Vec::new(),
            Pending::Nothing => self.widget.hints(&self.view),
        }
    }

    fn start_typing(&mut self, text: &str) -> Response<G::Move> {
        self.pending = Pending::Typing(Field::new(one_line(text)), None);
        Response::Nothing
    }

    fn type_in(&mut self, mut field: Field, input: &Input) -> Option<G::Move> {
        field.edit(input);
        let read = |text: &str| self.cursor.position().read_typed(text).map_err(sentence);
        let attempt = (*input == Input::Action(Action::Confirm)).then(|| read(field.text()));
        let attempt = attempt.map(|mv| mv.and_then(|mv| self.line_with(mv).map(|_| mv)));
        if let Some(Ok(mv)) = attempt {
            return Some(mv);
        }
        self.pending = Pending::Typing(field, attempt.and_then(Result::err));
        None
    }

    fn rehearse(&mut self, mv: G::Move) -> Result<Clip<G>, String> {
        let turn = self.line_with(mv)?[self.line().len()];
        Clip::rehearse(self.cursor.position(), turn).map_err(sentence)
    }

    /// The cursor must stand just before the move.
    fn animate(&mut self, turn: Turn<G::Move>, direction: Direction, cx: &Context) {
        self.timeline.finish();
        if let Some((clip, speed)) = Clip::rehearse(self.cursor.position(), turn).ok().zip(cx.speed()) {
            let seconds = G::Board::seconds(&clip);
            self.timeline.push(clip, direction, seconds, speed.factor(), cx.now);
        }
    }

    fn follow(&mut self) {
        self.view = Arc::new(self.cursor.position().view(self.viewpoint.or(self.cursor.status().to_move())));
        self.widget.follow(&self.view, self.line().last().map(|turn| turn.mv));
        self.pending = Pending::Nothing;
    }
}
