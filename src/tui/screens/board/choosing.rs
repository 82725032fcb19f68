//! Choosing a move: on the board, by a preview, by typing it, or ahead of one's turn.

use std::sync::Arc;

use super::BoardController;
use crate::games::{AnyMove, AnyView, PartOf, UnreadableMove, topsy};
use crate::rules::{Game, Message, Seat, Status, message};
use crate::session::Turn;
use crate::text::one_line;
use crate::tui::boards::{self, Response};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::panels::{Field, MessageLine, Notice};
use crate::tui::theme::Role;
use crate::tui::timeline::Clip;

/// Who is choosing a move in the position in view.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(in super::super) enum Chooser {
    Mover,
    /// A seat whose turn has not come yet.
    Early(Seat),
    /// The selection still moves, but a move is refused with this clause.
    Nobody(Message),
    /// The mover has yet to ask for their hand, and the board takes no keys.
    Covered,
}

/// A move that is not yet made.
pub(super) enum Pending {
    Nothing,
    /// The board shows what the move would leave, and the notice says what would come of it.
    Preview(Clip, Notice),
    /// The move is being typed. The notice says why the last attempt was refused.
    Typing(Field, Option<Notice>),
}

/// A move that is being chosen while another seat thinks.
pub(super) struct EarlyMove {
    pub(super) seat: Seat,
    /// The position as if it were that seat's turn already.
    pub(super) view: AnyView,
    /// The move that is to be played as soon as its turn comes.
    pub(super) queued: Option<AnyMove>,
}

impl BoardController {
    /// Gives a move that has been chosen, or why it cannot be, as a clause.
    pub(in super::super) fn handle(
        &mut self,
        input: &Input,
        cx: &Context,
    ) -> Result<Option<AnyMove>, Message> {
        if matches!(input, Input::Hover(_)) {
            if matches!(self.pending, Pending::Nothing) && !self.is_suggesting && self.queued().is_none() {
                self.widget.handle(self.early.as_ref().map_or(&self.view, |early| &early.view), input);
            }
            return Ok(None);
        }
        self.hurry();
        self.is_suggesting = false;
        let response = match (std::mem::replace(&mut self.pending, Pending::Nothing), input) {
            (Pending::Preview(..) | Pending::Typing(..), Input::Action(Action::Cancel)) => Response::Nothing,
            (Pending::Typing(field, _), _) => return Ok(self.type_in(field, input)),
            (Pending::Preview(clip, _), Input::Action(Action::Confirm) | Input::Click(Spot::Board(_))) => {
                Response::Play(clip.turn.mv)
            }
            (_, Input::Action(Action::TypeMove)) => self.start_typing(""),
            (_, Input::Paste(text)) => self.start_typing(text),
            _ => self.hand_to_widget(input),
        };
        match response {
            Response::Named(mv) if cx.settings.quick_drop == Some(true) => {
                self.choosing_seat().map(|_| Some(mv))
            }
            Response::Play(mv) => self.choosing_seat().map(|_| Some(mv)),
            Response::Nothing | Response::Named(_) => Ok(None),
            Response::Preview(mv) => self.preview(mv).map(|()| None),
            Response::Refuse(reason) => Err(reason.into()),
        }
    }

    /// Shows what a move would leave, one key away from being played.
    pub(in super::super) fn preview(&mut self, mv: AnyMove) -> Result<(), Message> {
        let (clip, verdict) = self.rehearse(mv)?;
        self.pending = Pending::Preview(clip, verdict);
        Ok(())
    }

    /// The move that is being previewed, and what would come of it.
    pub(in super::super) const fn previewed(&self) -> Option<(AnyMove, &Notice)> {
        if let Pending::Preview(clip, verdict) = &self.pending { Some((clip.turn.mv, verdict)) } else { None }
    }

    pub(in super::super) fn drop_preview(&mut self) {
        if self.previewed().is_some() {
            self.pending = Pending::Nothing;
        }
    }

    /// Puts the selection on a move, or previews it, so that it is one key away from being played.
    pub(in super::super) fn suggest(&mut self, mv: AnyMove) {
        self.is_suggesting = true;
        if let Response::Preview(mv) = self.widget.suggest(&self.view, mv) {
            // A move that cannot be previewed is still named by whoever suggested it.
            let _ = self.preview(mv);
        }
    }

    /// Keeps a move until its seat's turn comes.
    pub(in super::super) fn queue(&mut self, seat: Seat, mv: AnyMove) {
        let view = self.view_with_turn(seat);
        self.widget.suggest(&view, mv);
        self.early = Some(EarlyMove { seat, view, queued: Some(mv) });
    }

    pub(in super::super) fn queued(&self) -> Option<AnyMove> {
        self.early.as_ref()?.queued
    }

    /// Gives the queued move, if it is this seat's.
    pub(in super::super) fn take_queued(&mut self, seat: Seat) -> Option<AnyMove> {
        self.early.take_if(|early| early.seat == seat && early.queued.is_some())?.queued
    }

    /// Forgets a move that was begun or queued ahead of its turn, and says whether there was one.
    pub(in super::super) fn cancel_early_move(&mut self) -> bool {
        self.early.take().map(|_| self.widget.follow(&self.view, self.last_move())).is_some()
    }

    /// Reads a move for the seat that is choosing.
    pub(in super::super) fn read(&self, text: &str) -> Result<AnyMove, UnreadableMove> {
        match self.chooser {
            Chooser::Early(seat) => self.cursor.position().with_turn(seat).read_typed(text),
            _ => self.cursor.position().read_typed(text),
        }
    }

    /// Whether Esc has a move to back out of.
    pub(in super::super) fn is_mid_move(&self) -> bool {
        self.widget.is_mid_move() || !matches!(self.pending, Pending::Nothing)
    }

    /// What has been typed of a move, while one is being typed.
    pub(in super::super) fn typed(&self) -> Option<&str> {
        if let Pending::Typing(field, _) = &self.pending { Some(field.text().trim()) } else { None }
    }

    pub(in super::super) fn stop_typing(&mut self) {
        self.pending = Pending::Nothing;
    }

    /// Whether a character names a place just now, though it may also be a command's key.
    pub(crate) fn claims_key(&self, key: char) -> bool {
        matches!(self.pending, Pending::Nothing)
            && self.chooser != Chooser::Covered
            && self.widget.claims_key(key)
    }

    /// Whether a character that is no command's key means something on this board.
    pub(crate) fn has_key(&self, key: char) -> bool {
        boards::has_key(&self.view, key)
    }

    /// What the message line must say while a move is typed.
    pub(in super::super) fn prompt(&self) -> Option<MessageLine<'_>> {
        let Pending::Typing(field, refusal) = &self.pending else { return None };
        let advice = || Notice::new(boards::notation_advice(&self.view), Role::Muted);
        Some(MessageLine::Prompt("Move:", field, refusal.clone().unwrap_or_else(advice)))
    }

    /// What the mover can do now, as a sentence.
    pub(in super::super) fn instruction(&self, cx: &Context) -> String {
        cx.with_keys(&self.widget.instruction(&self.view, cx), Scope::Game(self.kind()))
    }

    pub(in super::super) fn hints(&self) -> Vec<Hint> {
        let confirm = Hint(&[Action::Confirm], "play");
        let for_a_preview = |hint: Hint| if hint.0 == confirm.0 { confirm } else { hint };
        match (&self.pending, self.widget.hints(&self.view)) {
            (Pending::Preview(..), hints) => hints.into_iter().map(for_a_preview).collect(),
            (Pending::Typing(..), _) => vec![confirm],
            (Pending::Nothing, hints) => hints,
        }
    }

    /// Whether an action of this game's own is worth offering under its rules. Its key may work even so.
    pub(in super::super) fn has_a_use_for(&self, action: Action) -> bool {
        let has_offsets = topsy::Position::narrow(self.cursor.position())
            .is_some_and(|position| !position.setup().is_classic());
        !matches!(action, Action::Disarray | Action::Offset | Action::Ages) || has_offsets
    }

    /// The seat that a chosen move would be for, or why there is none, as a clause.
    pub(in super::super) fn choosing_seat(&self) -> Result<Seat, Message> {
        match &self.chooser {
            Chooser::Mover => self.cursor.status().to_move().ok_or_else(|| "the game is over".into()),
            Chooser::Early(seat) => Ok(*seat),
            Chooser::Nobody(reason) => Err(reason.clone()),
            Chooser::Covered => Err("the hand is still covered".into()),
        }
    }

    fn hand_to_widget(&mut self, input: &Input) -> Response {
        match self.chooser {
            Chooser::Covered => return Response::Nothing,
            Chooser::Early(seat) if self.early.is_none() && *input != Input::Action(Action::Cancel) => {
                let view = self.view_with_turn(seat);
                self.widget.follow(&view, self.last_move());
                self.early = Some(EarlyMove { seat, view, queued: None });
            }
            _ => {}
        }
        self.widget.handle(self.early.as_ref().map_or(&self.view, |early| &early.view), input)
    }

    fn view_with_turn(&self, seat: Seat) -> AnyView {
        self.cursor.position().with_turn(seat).view(Some(seat))
    }

    fn start_typing(&mut self, text: &str) -> Response {
        self.pending = Pending::Typing(Field::new(one_line(text)), None);
        Response::Nothing
    }

    fn type_in(&mut self, mut field: Field, input: &Input) -> Option<AnyMove> {
        field.edit(input);
        let refusal = match field.text().trim() {
            _ if *input != Input::Action(Action::Confirm) => None,
            "" => return None,
            text => match self
                .read(text)
                .map_err(|error| error.to_string().into())
                .and_then(|mv| self.rehearse(mv))
            {
                Ok((clip, _)) => return Some(clip.turn.mv),
                Err(reason) => Some(Notice::refusal(reason)),
            },
        };
        self.pending = Pending::Typing(field, refusal);
        None
    }

    /// Tries a move without playing it, and says what would come of it.
    fn rehearse(&mut self, mv: AnyMove) -> Result<(Clip, Notice), Message> {
        let (seat, name) = (self.choosing_seat()?, mv.deed(self.cursor.position().numbering()).name);
        if matches!(self.chooser, Chooser::Early(_)) {
            let clip = Clip::rehearse(&self.cursor.position().with_turn(seat), Turn { seat, mv });
            let verdict = Notice::plain(format!("This is the board after {name}, as things stand now."));
            return Ok((clip.map_err(|illegal| illegal.to_string())?, verdict));
        }
        let mut effects = Vec::new();
        let turn = self.cursor.play(mv, &mut effects).map_err(|refusal| refusal.to_string())?;
        let verdict = match (self.cursor.reason(), self.cursor.status()) {
            (None, _) => Notice::aside(boards::foretell(self.kind(), mv)),
            (Some(reason), Status::Drawn) => Notice::warning(message![name, " draws: ", reason, "."]),
            (Some(reason), status) if status.winners().contains(seat) => {
                Notice::new(message![name, " wins: ", reason, "."], Role::Good)
            }
            (Some(reason), status) => {
                Notice::warning(message![name, " loses. ", status.verdict(), ": ", reason, "."])
            }
        };
        let after = Arc::new(self.cursor.position().view(Some(seat)));
        self.cursor.take_back();
        Ok((Clip { before: Arc::clone(&self.view), after, turn, effects }, verdict))
    }
}
