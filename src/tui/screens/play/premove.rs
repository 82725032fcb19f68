//! A move chosen while another seat thinks, and played as soon as its turn comes.

use super::viewer::Viewer;
use crate::rules::Seat;
use crate::table::Client;
use crate::tui::boards::{BoardWidget, FullScreenGame, Response};
use crate::tui::input::Input;

/// Each view is of the position as if it were the chooser's turn already.
pub(super) enum Premove<G: FullScreenGame> {
    None,
    Choosing(G::View),
    Queued(Seat, G::Move, G::View),
}

impl<G: FullScreenGame> Premove<G> {
    pub(super) const fn view(&self) -> Option<&G::View> {
        match self {
            Self::None => None,
            Self::Choosing(view) | Self::Queued(_, _, view) => Some(view),
        }
    }

    pub(super) const fn queued(&self) -> Option<G::Move> {
        if let Self::Queued(_, mv, _) = self { Some(*mv) } else { None }
    }

    /// Gives an input to the board on a seat's behalf. A move that is queued stays so until another is.
    pub(super) fn handle(
        &mut self,
        seat: Seat,
        input: &Input,
        client: &Client<G>,
        viewer: &mut Viewer<G>,
    ) -> Response<G::Move> {
        if let Self::None = self {
            let view = view_for(seat, client);
            viewer.board.follow(&view, viewer.last_move(client));
            *self = Self::Choosing(view);
        }
        self.view().map_or(Response::Nothing, |view| viewer.board.handle(view, input))
    }

    pub(super) fn queue(&mut self, seat: Seat, mv: G::Move, client: &Client<G>, viewer: &mut Viewer<G>) {
        let view = view_for(seat, client);
        viewer.board.suggest(&view, mv);
        *self = Self::Queued(seat, mv, view);
    }

    pub(super) fn cancel(&mut self, client: &Client<G>, viewer: &mut Viewer<G>) {
        *self = Self::None;
        viewer.board.follow(&viewer.view, viewer.last_move(client));
    }

    /// Another seat has moved.
    pub(super) fn follow(&mut self, client: &Client<G>, viewer: &mut Viewer<G>) {
        match *self {
            Self::Queued(seat, mv, _) if client.mover() != Some(seat) => self.queue(seat, mv, client, viewer),
            Self::Queued(..) => {}
            _ => *self = Self::None,
        }
    }

    pub(super) fn take_if_due(&mut self, client: &Client<G>) -> Option<(Seat, G::Move)> {
        let Self::Queued(seat, mv, _) = *self else { return None };
        (client.mover() == Some(seat) && !client.state().is_paused).then(|| {
            *self = Self::None;
            (seat, mv)
        })
    }
}

fn view_for<G: FullScreenGame>(seat: Seat, client: &Client<G>) -> G::View {
    client.session().live().position().with_turn(seat).view(Some(seat))
}
