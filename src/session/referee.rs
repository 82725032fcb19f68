//! The rules that depend on how a position was reached: repetition and the move limit.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use crate::games::{AnyIllegal, AnyPosition, OneGame, PartOf};
use crate::rules::{Game, Sink, Status};
use crate::text::quote;

/// A game that reaches this many moves is drawn.
pub(crate) const MOVE_LIMIT: usize = 100_000;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Repetition {
    Off,
    /// A position that stands this many times, 2 or more, is a draw.
    DrawsAt(u32),
}

impl Repetition {
    /// A computer would otherwise repeat a safe position for ever.
    pub(crate) const WITH_COMPUTER: Self = Self::DrawsAt(3);
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("repetition must be off or a number from 2 up, not {}", quote(.0))]
pub(crate) struct ParseRepetitionError(String);

impl FromStr for Repetition {
    type Err = ParseRepetitionError;

    fn from_str(text: &str) -> Result<Self, ParseRepetitionError> {
        match text.trim().parse() {
            Ok(times @ 2..) => Ok(Self::DrawsAt(times)),
            _ if text.trim().eq_ignore_ascii_case("off") => Ok(Self::Off),
            _ => Err(ParseRepetitionError(text.into())),
        }
    }
}

impl fmt::Display for Repetition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Off => f.write_str("off"),
            Self::DrawsAt(times) => times.fmt(f),
        }
    }
}

/// Why the referee drew a game that its own rules would let go on.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Stoppage {
    Repeated(u32),
    MoveLimit,
}

impl fmt::Display for Stoppage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repeated(times) => write!(f, "the same position has stood {times} times"),
            Self::MoveLimit => write!(f, "the game has reached {MOVE_LIMIT} moves"),
        }
    }
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum Refusal<Illegal = AnyIllegal> {
    #[error(transparent)]
    Illegal(Illegal),
    #[error("the game is over")]
    GameOver,
    #[error("that seat is not in the game")]
    NotPlaying,
    #[error(
        "this record has all the {} moves that one can hold; delete a variation to play on",
        super::MOST_MOVES
    )]
    RecordFull,
}

/// A position with the way back to the start.
#[derive(Clone)]
pub(crate) struct Referee<G: Game = AnyPosition> {
    game: G,
    undos: Vec<G::Undo>,
    repetition: Repetition,
    /// How often each position has stood. Kept only while the repetition rule is on.
    stood: HashMap<u64, u32>,
    stoppage: Option<Stoppage>,
}

impl Referee {
    /// The same in one game's own types, which are faster to walk through. `None` if it is of another game.
    pub(crate) fn narrowed<G: OneGame>(&self) -> Option<Referee<G>> {
        let undos = self.undos.iter().map(|undo| G::own_undo(undo).cloned()).collect::<Option<_>>()?;
        let game = <G as PartOf<AnyPosition>>::narrow(&self.game)?.clone();
        Some(Referee {
            game,
            undos,
            repetition: self.repetition,
            stood: self.stood.clone(),
            stoppage: self.stoppage,
        })
    }
}

impl<G: Game> Referee<G> {
    pub(crate) fn new(game: G, repetition: Repetition) -> Self {
        let stood = HashMap::from([(game.fingerprint(), 1)]);
        Self { game, undos: Vec::new(), repetition, stood, stoppage: None }
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    pub(crate) fn moves_played(&self) -> usize {
        self.undos.len()
    }

    /// What reverses each move so far.
    pub(crate) fn undos(&self) -> &[G::Undo] {
        &self.undos
    }

    pub(crate) fn repetition(&self) -> Repetition {
        self.repetition
    }

    pub(crate) fn stoppage(&self) -> Option<Stoppage> {
        self.stoppage
    }

    pub(crate) fn status(&self) -> Status {
        if self.stoppage.is_some() { self.game.draw_status() } else { self.game.status() }
    }

    /// The fingerprints of the positions that would draw by standing once more.
    pub(crate) fn repeats_that_draw(&self) -> impl Iterator<Item = u64> {
        let draws = |times: u32| matches!(self.repetition, Repetition::DrawsAt(limit) if times + 1 >= limit);
        self.stood.iter().filter(move |&(_, &times)| draws(times)).map(|(&fingerprint, _)| fingerprint)
    }

    pub(crate) fn sightings(&self) -> G::Sightings {
        self.game.sightings(&self.undos)
    }

    pub(crate) fn moves_left(&self) -> usize {
        MOVE_LIMIT - self.undos.len()
    }

    pub(crate) fn legal_moves(&self) -> Vec<G::Move> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        moves
    }

    pub(crate) fn list_moves(&self, moves: &mut Vec<G::Move>) {
        if self.stoppage.is_none() {
            self.game.list_moves(moves);
        }
    }

    pub(crate) fn play(
        &mut self,
        mv: G::Move,
        effects: &mut impl Sink<G::Effect>,
    ) -> Result<(), Refusal<G::Illegal>> {
        if self.status().is_over() {
            return Err(Refusal::GameOver);
        }
        self.undos.push(self.game.apply(mv, effects).map_err(Refusal::Illegal)?);
        if self.game.status().is_over() {
            return Ok(());
        }
        if let Repetition::DrawsAt(limit) = self.repetition {
            let times = self.stood.entry(self.game.fingerprint()).or_default();
            *times += 1;
            self.stoppage = (*times >= limit).then_some(Stoppage::Repeated(limit));
        }
        self.stoppage = self.stoppage.or((self.undos.len() >= MOVE_LIMIT).then_some(Stoppage::MoveLimit));
        Ok(())
    }

    /// Takes back the latest move, and says whether there was one.
    pub(crate) fn take_back(&mut self) -> bool {
        let Some(undo) = self.undos.pop() else { return false };
        if self.repetition != Repetition::Off && !self.game.status().is_over() {
            let fingerprint = self.game.fingerprint();
            if let Some(times @ 2..) = self.stood.remove(&fingerprint) {
                self.stood.insert(fingerprint, times - 1);
            }
        }
        self.game.revert(undo);
        self.stoppage = None;
        true
    }
}
