//! A game in progress. Keys, typed lines, computer moves and records all change it by [`Command`].

mod perft;
mod player;
mod referee;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use perft::perft;
#[cfg(feature = "internals")]
pub(crate) use perft::perft_on_one_thread;
pub(crate) use player::{Level, Player, next_person};
pub(crate) use referee::{Referee, Refusal, Repetition};

use crate::game::{Game, Ignore, Seat, Sink, Status};

#[derive(Clone, Debug)]
pub(crate) enum Command<Move> {
    /// Plays from the position in view, dropping any later moves.
    Play(Move),
    Undo,
    Redo,
    /// Looks at the position after this many moves. The game itself does not change.
    Visit(usize),
    Seat(Seat, Player),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Turn<Move> {
    pub(crate) seat: Seat,
    pub(crate) mv: Move,
}

#[derive(Clone)]
pub(crate) struct Session<G: Game> {
    setup: G::Setup,
    players: Vec<Player>,
    /// Stands at the position in view.
    referee: Referee<G>,
    /// Whether the repetition rule still follows who is seated, as it may until the first move.
    repetition_is_open: bool,
    /// The game's moves, then those that were undone.
    turns: Vec<Turn<G::Move>>,
    length: usize,
    /// The status after the game's last move, wherever the view is.
    result: Status,
    revision: u64,
}

impl<G: Game> Session<G> {
    /// Seats beyond `players` go to people. With no `repetition` given, who is seated decides it.
    pub(crate) fn new(setup: G::Setup, mut players: Vec<Player>, repetition: Option<Repetition>) -> Self {
        players.resize(G::seats(&setup), Player::Someone);
        let referee = Referee::new(&setup, repetition.unwrap_or_else(|| usual_repetition::<G>(&players)));
        Self {
            result: referee.status(),
            repetition_is_open: repetition.is_none(),
            turns: Vec::new(),
            length: 0,
            revision: 0,
            setup,
            players,
            referee,
        }
    }

    /// Applies a command. One that moves the view by a single move, in either direction, reports
    /// what that move does.
    pub(crate) fn apply(
        &mut self,
        command: Command<G::Move>,
        effects: &mut impl Sink<G::Effect>,
    ) -> Result<(), Refusal<G::Illegal>> {
        match command {
            Command::Visit(target) => return self.visit(target.min(self.length), effects),
            Command::Play(mv) => {
                let (seat, from) = (self.status().to_move().ok_or(Refusal::GameOver)?, self.viewed());
                self.referee.play(mv, effects)?;
                self.turns.truncate(from);
                self.turns.push(Turn { seat, mv });
                self.repetition_is_open = false;
                self.end_here();
            }
            Command::Undo => {
                self.visit(self.length.checked_sub(1).ok_or(Refusal::NothingToUndo)?, effects)?;
                self.end_here();
            }
            Command::Redo if !self.can_redo() => return Err(Refusal::NothingToRedo),
            Command::Redo => {
                self.visit(self.length + 1, effects)?;
                self.end_here();
            }
            Command::Seat(..) if self.result.is_over() => return Err(Refusal::GameOver),
            Command::Seat(seat, player) => {
                if let Some(place) = self.players.get_mut(seat.index()) {
                    *place = player;
                }
                if self.repetition_is_open {
                    self.referee = Referee::new(&self.setup, usual_repetition::<G>(&self.players));
                }
            }
        }
        self.revision += 1;
        Ok(())
    }

    pub(crate) fn setup(&self) -> &G::Setup {
        &self.setup
    }

    pub(crate) fn players(&self) -> &[Player] {
        &self.players
    }

    pub(crate) fn player(&self, seat: Seat) -> &Player {
        self.players.get(seat.index()).unwrap_or(&Player::Someone)
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<G> {
        Seat::first(self.players.len())
    }

    /// The referee at the position in view.
    pub(crate) fn referee(&self) -> &Referee<G> {
        &self.referee
    }

    /// The status of the position in view.
    pub(crate) fn status(&self) -> Status {
        self.referee.status()
    }

    /// The status after the game's last move.
    pub(crate) fn result(&self) -> Status {
        self.result
    }

    /// The game's moves, without those undone.
    pub(crate) fn turns(&self) -> &[Turn<G::Move>] {
        &self.turns[..self.length]
    }

    /// How many moves lead to the position in view.
    pub(crate) fn viewed(&self) -> usize {
        self.referee.moves_played()
    }

    /// The move that led to the position in view.
    pub(crate) fn last_turn(&self) -> Option<Turn<G::Move>> {
        self.turns[..self.viewed()].last().copied()
    }

    /// How many of the game's moves come after the position in view.
    pub(crate) fn moves_ahead(&self) -> usize {
        self.length - self.viewed()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.length < self.turns.len()
    }

    /// Grows whenever the game changes, and not when it is only looked at.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The computer's level, if the game is waiting for a computer.
    pub(crate) fn computer_to_move(&self) -> Option<Level> {
        self.result.to_move().and_then(|seat| self.player(seat).level())
    }

    /// How many undos lead back to a person's turn: one if no person has moved.
    pub(crate) fn undos_to_a_person(&self) -> usize {
        let mut latest_first = self.turns().iter().rev();
        latest_first.position(|turn| !self.player(turn.seat).is_computer()).map_or(1, |later| later + 1)
    }

    /// How many redos lead on to a person's turn: one if only computers play.
    pub(crate) fn redos_to_a_person(&self) -> usize {
        if self.players.iter().all(Player::is_computer) {
            return 1;
        }
        let replies = self.turns.iter().skip(self.length + 1);
        1 + replies.take_while(|turn| self.player(turn.seat).is_computer()).count()
    }

    /// The person whose knowledge a screen shows: the mover, or else the next person to play.
    pub(crate) fn viewer(&self) -> Option<Seat> {
        next_person(&self.players, self.status().to_move()?)
    }

    /// Whether the seats still have something to keep from each other.
    pub(crate) fn has_secrets(&self) -> bool {
        G::HAS_SECRETS && !self.result.is_over()
    }

    /// Whose chances a review charts: the first person's, or else the first seat's.
    pub(crate) fn review_subject(&self) -> Seat {
        next_person(&self.players, Seat::P1).unwrap_or(Seat::P1)
    }

    pub(crate) fn view(&self) -> G::View {
        self.referee.game().view(self.viewer())
    }

    /// The same game, looked at after its last move.
    pub(crate) fn at_end(&self) -> Self {
        let mut session = self.clone();
        // Every one of these moves has been played before.
        let _ = session.visit(self.length, &mut Ignore);
        session
    }

    /// The repetition rule, unless it is the one that these players would get anyway.
    pub(crate) fn unusual_repetition(&self) -> Option<Repetition> {
        Some(self.referee.repetition()).filter(|&rule| rule != usual_repetition::<G>(&self.players))
    }

    fn end_here(&mut self) {
        self.length = self.viewed();
        self.result = self.status();
    }

    fn visit(
        &mut self,
        target: usize,
        effects: &mut impl Sink<G::Effect>,
    ) -> Result<(), Refusal<G::Illegal>> {
        let from = self.viewed();
        while self.viewed() > target && self.referee.take_back() {}
        if from.abs_diff(target) == 1 {
            self.referee.play(self.turns[from.min(target)].mv, effects)?;
            if target < from {
                self.referee.take_back();
            }
        }
        while self.viewed() < target {
            self.referee.play(self.turns[self.viewed()].mv, &mut Ignore)?;
        }
        Ok(())
    }
}

fn usual_repetition<G: Game>(players: &[Player]) -> Repetition {
    if G::CAN_REPEAT && players.iter().any(Player::is_computer) {
        Repetition::WITH_COMPUTER
    } else {
        Repetition::Off
    }
}
