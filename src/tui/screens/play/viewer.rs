//! What is in view: which position of the game, whose hand, and the moves that are still being shown.

use std::sync::Arc;

use super::seating::Bystanders;
use crate::rules::{Game, Seat, Status};
use crate::session::{Cursor, Refusal, Turn};
use crate::table::{Client, Event};
use crate::tui::boards::{BoardWidget, FullScreenGame, Response};
use crate::tui::context::Context;
use crate::tui::panels::Notice;
use crate::tui::theme::Role;
use crate::tui::timeline::{Clip, Direction, Timeline};

/// Why no move can be made in the position in view.
#[derive(Debug, thiserror::Error)]
pub(super) enum CannotMove<Illegal> {
    #[error(transparent)]
    Refused(#[from] Refusal<Illegal>),
    #[error("the hand is still covered")]
    Covered,
    #[error("it is the computer's turn")]
    ComputersTurn,
    #[error("it is {0}'s turn")]
    OthersTurn(String),
    #[error("a hosted game cannot be played on from an earlier move")]
    Hosted,
}

pub(super) struct Viewer<G: FullScreenGame> {
    /// Stands at an earlier position while one is being looked at.
    browsing: Option<Cursor<G>>,
    /// Whose hand is on screen. Where several people keep secrets, each has to ask for theirs.
    trusted: Option<Seat>,
    pub(super) bystanders: Bystanders,
    /// The position in view, as that seat knows it.
    pub(super) view: Arc<G::View>,
    pub(super) board: G::Board,
    /// Whether the selection is on a suggested move, which a passing mouse must not disturb.
    pub(super) is_suggesting: bool,
    pub(super) timeline: Timeline<G>,
    /// What the move that led to the position in view did, if it was seen to.
    pub(super) news: Option<String>,
    pub(super) history_scroll: isize,
    /// The number of the move in the log that the mouse is on.
    pub(super) inspected: Option<usize>,
}

impl<G: FullScreenGame> Viewer<G> {
    pub(super) fn new(client: &Client<G>) -> Self {
        let sole_seat = client.seats().next().filter(|_| client.seats().len() == 1);
        let trusted = sole_seat.filter(|_| !client.session().status().is_over());
        let view = Arc::new(client.session().live().position().view(trusted));
        let mut board = G::Board::new(&view);
        board.follow(&view, client.session().turns().last().map(|turn| turn.mv));
        Self {
            browsing: None,
            bystanders: Bystanders::new(),
            is_suggesting: false,
            timeline: Timeline::new(),
            news: None,
            history_scroll: 0,
            inspected: None,
            trusted,
            view,
            board,
        }
    }

    pub(super) fn cursor<'a>(&'a self, client: &'a Client<G>) -> &'a Cursor<G> {
        self.browsing.as_ref().unwrap_or(client.session().live())
    }

    /// How many moves lead to the position in view.
    pub(super) fn viewed(&self, client: &Client<G>) -> usize {
        self.cursor(client).turns().len()
    }

    pub(super) fn last_move(&self, client: &Client<G>) -> Option<G::Move> {
        self.cursor(client).turns().last().map(|turn| turn.mv)
    }

    pub(super) fn status(&self, client: &Client<G>) -> Status {
        self.browsing.as_ref().map_or_else(|| client.session().status(), Cursor::status)
    }

    pub(super) const fn is_in_the_past(&self) -> bool {
        self.browsing.is_some()
    }

    /// Whether an earlier position is in view, with no move begun in it.
    pub(super) fn is_browsing(&self) -> bool {
        self.is_in_the_past() && !self.board.is_mid_move()
    }

    /// The seat that may move in the position in view. In the past, a person may move for any seat.
    pub(super) fn chooser(&self, client: &Client<G>) -> Result<Seat, CannotMove<G::Illegal>> {
        let seat = self.status(client).to_move().ok_or(Refusal::GameOver)?;
        let is_open = self.is_in_the_past() && !G::HAS_SECRETS && !client.seats().is_empty();
        match client.session().player(seat) {
            _ if self.covered_seat(client).is_some() => Err(CannotMove::Covered),
            _ if self.is_in_the_past() && client.is_hosted() => Err(CannotMove::Hosted),
            _ if is_open || client.seats().contains(seat) => Ok(seat),
            player if player.is_computer() => Err(CannotMove::ComputersTurn),
            _ => Err(CannotMove::OthersTurn(client.session().full_name(seat))),
        }
    }

    /// The seat that may choose its next move while another seat thinks.
    pub(super) fn early_chooser(&self, client: &Client<G>) -> Option<Seat> {
        let next =
            client.seats_in_play().next().filter(|_| client.mover().is_none() && !self.is_in_the_past());
        next.filter(|&seat| !G::HAS_SECRETS || self.trusted == Some(seat))
    }

    /// The person to move, while their hand is covered.
    pub(super) fn covered_seat(&self, client: &Client<G>) -> Option<Seat> {
        let mover = self.status(client).to_move().filter(|&seat| client.seats().contains(seat));
        mover.filter(|&seat| G::HAS_SECRETS && self.trusted != Some(seat))
    }

    /// A sentence on the move that the mouse is on, or else on the one that history has been stepped to.
    pub(super) fn inspection(&self, client: &Client<G>) -> Option<String> {
        let index = self.inspected.or(self.is_browsing().then(|| self.viewed(client)))?.checked_sub(1)?;
        G::Board::inspect(
            client.session().referee().undos().get(index)?,
            client.session().turns().get(index)?.mv,
        )
    }

    pub(super) fn uncover(&mut self, client: &Client<G>) {
        self.look_as(self.covered_seat(client), client);
        self.board.follow(&self.view, self.last_move(client));
    }

    pub(super) fn suggest(&mut self, mv: G::Move) -> Response<G::Move> {
        self.is_suggesting = true;
        self.board.suggest(&self.view, mv)
    }

    /// Tries a person's move on a copy of the position in view, and says what would come of it.
    pub(super) fn rehearse(
        &self,
        mv: G::Move,
        client: &Client<G>,
    ) -> Result<(Clip<G>, Notice), CannotMove<G::Illegal>> {
        let (cursor, name) = (self.cursor(client), client.session().describe(mv));
        if let Some(seat) = self.early_chooser(client) {
            let clip = Clip::rehearse(&cursor.position().with_turn(seat), Turn { seat, mv })
                .map_err(Refusal::Illegal)?;
            return Ok((clip, Notice::plain(format!("{name} would leave this board, as things stand now."))));
        }
        let (seat, mut trial, mut effects) = (self.chooser(client)?, cursor.clone(), Vec::new());
        let turn = trial.play(mv, &mut effects)?;
        let verdict = match (trial.reason(), trial.status()) {
            (None, _) => Notice::plain(format!("{name} would leave this board, and the game would go on.")),
            (Some(reason), Status::Drawn) => Notice::warning(format!("{name} draws: {reason}.")),
            (Some(reason), status) if status.winners().contains(seat) => {
                Notice::new(format!("{name} wins: {reason}."), Role::Good)
            }
            (Some(reason), status) => {
                Notice::warning(format!("{name} loses. {}: {reason}.", client.session().verdict(status)))
            }
        };
        let after = Arc::new(trial.position().view(Some(seat)));
        Ok((Clip { before: Arc::clone(&self.view), after, turn, effects }, verdict))
    }

    /// Looks at the position after this many moves. The game goes on meanwhile.
    pub(super) fn visit(&mut self, moves: usize, client: &Client<G>, cx: &Context) {
        let (turns, from) = (client.session().turns(), self.viewed(client));
        let moves = moves.min(turns.len());
        let effects_from_here = |viewer: &Self| {
            let turn = turns[viewer.viewed(client)];
            Some((turn, effects_of(viewer.cursor(client), turn)))
        };
        let forwards = (moves == from + 1).then(|| effects_from_here(self)).flatten();
        self.browsing = (moves < turns.len()).then(|| {
            let mut cursor = self.browsing.take().unwrap_or_else(|| client.session().terms().start());
            client.session().seek(&mut cursor, moves);
            cursor
        });
        let backwards = (moves + 1 == from).then(|| effects_from_here(self)).flatten();
        let crossed = forwards
            .map(|step| (step, Direction::Forwards))
            .or(backwards.map(|step| (step, Direction::Backwards)));
        self.show(crossed, client, cx);
        self.board.follow(&self.view, self.last_move(client));
    }

    /// Keeps up with the game. A move that was begun ahead of its turn is left in hand if `keeps_choice`.
    pub(super) fn follow(&mut self, event: Event<G>, keeps_choice: bool, client: &Client<G>, cx: &Context) {
        let crossed = match event {
            Event::Moved(..) if self.is_in_the_past() => return,
            Event::Moved(turn, effects) => Some(((turn, effects), Direction::Forwards)),
            Event::Rewound(turns) => match (self.browsing.take(), turns.as_slice()) {
                (None, &[turn]) => {
                    Some(((turn, effects_of(client.session().live(), turn)), Direction::Backwards))
                }
                _ => None,
            },
            _ => None,
        };
        self.show(crossed, client, cx);
        client.begin_animation(self.timeline.time_left(cx.now), cx.now);
        if !(keeps_choice && self.board.is_mid_move() && !G::HAS_SECRETS) {
            self.board.follow(&self.view, self.last_move(client));
        }
    }

    /// For when the client has learned more of what was hidden.
    pub(super) fn look_again(&mut self, client: &Client<G>) {
        self.browsing = self.browsing.take().map(|cursor| client.session().cursor_at(cursor.turns().len()));
        let old = Arc::clone(&self.view);
        self.look_as(self.trusted_seat(client), client);
        if old != self.view {
            self.board.follow(&self.view, self.last_move(client));
        }
    }

    /// Takes in a new position, and animates the way there if that crossed a single move.
    fn show(&mut self, crossed: Option<(Step<G>, Direction)>, client: &Client<G>, cx: &Context) {
        let (old, watcher) = (Arc::clone(&self.view), self.trusted);
        self.look_as(self.trusted_seat(client), client);
        (self.history_scroll, self.news, self.is_suggesting) = (0, None, false);
        let Some(((turn, effects), direction)) = crossed else { return };
        // The move is shown as the seat that watched it begin would see it.
        let new = match self.trusted == watcher {
            true => Arc::clone(&self.view),
            false => Arc::new(self.cursor(client).position().view(watcher)),
        };
        let (before, after) = if direction == Direction::Forwards { (old, new) } else { (new, old) };
        self.news = (direction == Direction::Forwards)
            .then(|| G::narrate(client.session().numbering(), turn.seat, &effects));
        if let Some(speed) = cx.speed() {
            let clip = Clip { before, after, turn, effects };
            let seconds = G::Board::seconds(&clip);
            self.timeline.push(clip, direction, seconds, speed.factor(), cx.now);
        }
    }

    fn look_as(&mut self, seat: Option<Seat>, client: &Client<G>) {
        self.trusted = seat;
        self.view = Arc::new(self.cursor(client).position().view(seat));
    }

    /// Whose view may be shown without asking, given whose is.
    fn trusted_seat(&self, client: &Client<G>) -> Option<Seat> {
        let (mut own, mover) = (client.seats(), self.status(client).to_move());
        match (own.next(), own.next()) {
            _ if client.session().status().is_over() => mover,
            // Someone who has just left the game may still be at the keyboard.
            (only, None) if self.bystanders.is_empty() || only == self.trusted => only,
            _ => self.trusted.filter(|&seat| mover == Some(seat) && client.seats().contains(seat)),
        }
    }
}

/// A move, and what it did.
type Step<G> = (Turn<<G as Game>::Move>, Vec<<G as Game>::Effect>);

fn effects_of<G: Game>(before: &Cursor<G>, turn: Turn<G::Move>) -> Vec<G::Effect> {
    Clip::rehearse(before.position(), turn).map(|clip| clip.effects).unwrap_or_default()
}
