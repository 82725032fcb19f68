//! The rules.

use super::position_text::Material;
use super::{Cell, Cells, Colour, Draws, IllegalMove, Move, Rules, Setup, Stack};
use crate::rules::{Game, Ignore, Seat, Seats, Sink, Status, scramble};

/// How a game ended.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nobody but this player, and any partner, can move.
    LastToMove(Colour),
    /// This player, with any partner, has the captures that win the short game.
    Captures(Colour),
    /// A draw, unless the setup gives those to Red: a forfeit has left nobody who can move.
    Abandoned,
}

impl Outcome {
    /// The player that it names. [`Position::winners`] also knows of partners, and of who is given a draw.
    pub const fn winner(self) -> Option<Colour> {
        match self {
            Self::LastToMove(colour) | Self::Captures(colour) => Some(colour),
            Self::Abandoned => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Effect {
    /// Pieces came onto a cell, from another or else from the reserve.
    Carried {
        pieces: Stack,
        from: Option<Cell>,
        to: Cell,
    },
    /// These left the bottom of that stack: the mover's own and a partner's to their reserves, the others captured.
    Spilled {
        pieces: Stack,
        reserved: usize,
    },
    /// A player's turn passed, for want of a stack and a reserve.
    Skipped(Colour),
    Forfeited,
}

/// The board, the reserves and captures, and the player to move. It is small enough to copy.
///
/// A position does not know how it was reached, so draws by repetition are left to its caller.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Position {
    stacks: [Stack; 64],
    controlled: [Cells; 4],
    /// The XOR of a hash of each stack with its cell.
    board_hash: u64,
    reserves: [u8; 4],
    captures: [u8; 4],
    forfeited: Seats,
    setup: Setup,
    mover: Colour,
    outcome: Option<Outcome>,
}

impl Position {
    /// The starting layout, with Red to move.
    pub fn new(setup: Setup) -> Self {
        let mut position = Self {
            stacks: [Stack::EMPTY; 64],
            controlled: Default::default(),
            board_hash: 0,
            reserves: Colour::ALL.map(|colour| setup.starting_reserve(colour)),
            captures: [0; 4],
            forfeited: Seats::EMPTY,
            mover: Colour::Red,
            outcome: None,
            setup,
        };
        for cell in Cells::BOARD {
            position.set(cell, setup.starting_piece(cell).map_or(Stack::EMPTY, Stack::of));
        }
        position
    }

    /// The players and rules.
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The player to move, until the game is over.
    pub fn to_move(&self) -> Option<Colour> {
        self.outcome.is_none().then_some(self.mover)
    }

    /// How the game ended, once it has.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Those who have won, once the game is over.
    pub fn winners(&self) -> impl Iterator<Item = Colour> + use<> {
        self.status().winners().map(Colour::of)
    }

    /// What stands on a cell, which may be nothing.
    pub const fn stack(&self, cell: Cell) -> Stack {
        self.stacks[cell.index()]
    }

    /// How many pieces a player has to place.
    pub const fn reserve(&self, colour: Colour) -> usize {
        self.reserves[colour.index()] as usize
    }

    /// How many of others' pieces a player has captured.
    pub const fn captured(&self, colour: Colour) -> usize {
        self.captures[colour.index()] as usize
    }

    /// Every move that [`Self::play`] accepts but the forfeit.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        moves.into_iter()
    }

    /// Plays a move. An error changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.apply(mv, &mut Ignore).map(drop)
    }

    /// With no mover given, the game is over if at most one player can move.
    pub(crate) fn set_up(setup: Setup, material: &Material, mover: Option<Colour>) -> Self {
        let &Material { reserves, captures, forfeited, .. } = material;
        let mut position =
            Self { reserves, captures, forfeited, mover: mover.unwrap_or(Colour::Red), ..Self::new(setup) };
        for (cell, stack) in
            Cells::BOARD.map(|cell| (cell, Stack::EMPTY)).chain(material.stacks.iter().copied())
        {
            position.set(cell, stack);
        }
        let able: Vec<Colour> = setup.colours().filter(|&colour| position.can_move(colour)).collect();
        position.outcome =
            setup.colours().find(|&colour| position.has_enough_captures(colour)).map(Outcome::Captures).or(
                match able[..] {
                    [] => Some(Outcome::Abandoned),
                    [first, ..]
                        if able.iter().all(|&other| setup.are_allies(first, other))
                            && (mover.is_none() || position.have_all_rivals_forfeited(first)) =>
                    {
                        Some(Outcome::LastToMove(first))
                    }
                    _ => None,
                },
            );
        position
    }

    pub(crate) const fn controlled(&self, colour: Colour) -> Cells {
        self.controlled[colour.index()]
    }

    /// Where the stack on a cell can go.
    #[inline]
    pub(crate) fn targets(&self, from: Cell) -> Cells {
        from.reach(self.stack(from).height(), self.setup.rules())
    }

    pub(crate) fn has_forfeited(&self, colour: Colour) -> bool {
        self.forfeited.contains(colour.seat())
    }

    pub(super) fn have_all_rivals_forfeited(&self, colour: Colour) -> bool {
        self.setup.colours().all(|other| self.setup.are_allies(colour, other) || self.has_forfeited(other))
    }

    /// With any partner's.
    pub(crate) fn teams_captures(&self, colour: Colour) -> usize {
        self.setup.team(colour).map(|member| self.captured(member)).sum()
    }

    #[inline]
    fn has_enough_captures(&self, colour: Colour) -> bool {
        self.setup.captures().is_some_and(|goal| self.teams_captures(colour) >= goal.get().into())
    }

    pub(crate) fn can_move(&self, colour: Colour) -> bool {
        (!self.controlled(colour).is_empty() || self.reserve(colour) > 0) && !self.has_forfeited(colour)
    }

    /// How many pieces go from one cell to another.
    #[inline]
    pub(crate) const fn carried(&self, from: Cell, to: Cell) -> usize {
        match self.setup.rules() {
            Rules::Standard => from.distance(to),
            Rules::Taxicab => self.stack(from).height(),
        }
    }

    /// Whether the mover may pick up the stack on a cell.
    pub(crate) fn check_stack(&self, cell: Cell) -> Result<(), IllegalMove> {
        match self.stack(cell).top() {
            _ if self.outcome.is_some() => Err(IllegalMove::GameOver),
            None => Err(IllegalMove::NoStack(cell)),
            Some(owner) if owner != self.mover => Err(IllegalMove::NotYourStack(cell, owner)),
            Some(_) => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        match mv {
            _ if self.outcome.is_some() => Err(IllegalMove::GameOver),
            Move::Place(_) if self.reserve(self.mover) == 0 => Err(IllegalMove::NoReserve(self.mover)),
            Move::Place(_) | Move::Forfeit => Ok(()),
            Move::Slide(from, to) => self.check_stack(from).and(match self.setup.rules() {
                _ if self.targets(from).contains(to) => Ok(()),
                _ if from == to => Err(IllegalMove::SameCell),
                Rules::Standard if !from.is_in_line_with(to) => Err(IllegalMove::NotStraight),
                _ => Err(IllegalMove::TooFar {
                    distance: from.distance(to),
                    height: self.stack(from).height(),
                }),
            }),
        }
    }

    /// Plays a move that would be legal on `mover`'s turn, whoever's turn it is.
    #[inline]
    pub(crate) fn play_as(&mut self, mover: Colour, mv: Move, effects: &mut impl Sink<Effect>) {
        self.mover = mover;
        match mv {
            Move::Slide(from, to) => {
                let (left, pieces) = self.stack(from).split(self.carried(from, to));
                self.set(from, left);
                self.land(pieces, Some(from), to, effects);
            }
            Move::Place(to) => {
                self.reserves[mover.index()] -= 1;
                self.land(Stack::of(mover), None, to, effects);
            }
            Move::Forfeit => {
                self.forfeited = self.forfeited.with(mover.seat());
                effects.report(Effect::Forfeited);
            }
        }
        self.pass_turn(mv == Move::Forfeit, effects);
    }

    /// The fingerprint of everything but whose turn it is.
    pub(crate) fn material_hash(&self) -> u64 {
        let tallies =
            u64::from(u32::from_le_bytes(self.reserves)) << 32 | u64::from(u32::from_le_bytes(self.captures));
        self.forfeited
            .fold(self.board_hash ^ scramble(!tallies), |hash, seat| scramble(hash ^ seat.index() as u64))
    }

    #[inline]
    fn land(&mut self, pieces: Stack, from: Option<Cell>, to: Cell, effects: &mut impl Sink<Effect>) {
        let (stack, spilled) = self.stack(to).under(pieces);
        self.set(to, stack);
        effects.report(Effect::Carried { pieces, from, to });
        if spilled != Stack::EMPTY {
            for piece in spilled.pieces() {
                match self.setup.are_allies(piece, self.mover) {
                    true => self.reserves[piece.index()] += 1,
                    false => self.captures[self.mover.index()] += 1,
                }
            }
            let reserved = spilled.pieces().filter(|&piece| self.setup.are_allies(piece, self.mover)).count();
            effects.report(Effect::Spilled { pieces: spilled, reserved });
        }
    }

    #[inline]
    fn pass_turn(&mut self, has_forfeited: bool, effects: &mut impl Sink<Effect>) {
        let (mover, seats) = (self.mover, self.setup.seats());
        let later = (mover.index() + 1..mover.index() + seats)
            .map(|index| Colour::ALL[if index < seats { index } else { index - seats }]);
        let able = later.clone().filter(|&colour| self.can_move(colour));
        let (next, setup) = (able.clone().next(), self.setup);
        let is_unopposed = |colour| able.clone().all(|other| setup.are_allies(colour, other));
        self.outcome = match next {
            None if has_forfeited => Some(Outcome::Abandoned),
            Some(next) if has_forfeited && is_unopposed(next) => Some(Outcome::LastToMove(next)),
            _ if self.has_enough_captures(mover) => Some(Outcome::Captures(mover)),
            _ => is_unopposed(mover).then_some(Outcome::LastToMove(mover)),
        };
        if let (Some(next), None) = (next, self.outcome) {
            let skipped =
                later.take_while(|&colour| colour != next).filter(|&colour| !self.has_forfeited(colour));
            for colour in skipped {
                effects.report(Effect::Skipped(colour));
            }
            self.mover = next;
        }
    }

    /// The one place that changes the board, which keeps the masks and the hash in step with it.
    #[inline]
    fn set(&mut self, cell: Cell, stack: Stack) {
        for stack in [std::mem::replace(&mut self.stacks[cell.index()], stack), stack] {
            if let Some(owner) = stack.top() {
                self.controlled[owner.index()].toggle(cell);
                self.board_hash ^= scramble((cell.index() * Stack::COUNT + stack.index()) as u64);
            }
        }
    }
}

impl Game for Position {
    type Setup = Setup;
    type Move = Move;
    type Effect = Effect;
    type Undo = Self;
    type View = Self;
    type Sightings = ();
    type Illegal = IllegalMove;

    const FORFEIT: Move = Move::Forfeit;

    fn start(setup: &Setup) -> Self {
        Self::new(*setup)
    }

    fn seats(setup: &Setup) -> usize {
        setup.seats()
    }

    fn status(&self) -> Status {
        match self.outcome.map(Outcome::winner) {
            None => Status::ToMove(self.mover.seat()),
            Some(Some(winner)) => Status::Won(self.team(winner.seat())),
            Some(None) => self.draw_status(),
        }
    }

    fn team(&self, seat: Seat) -> Seats {
        self.setup.team(Colour::of(seat)).map(Colour::seat).collect()
    }

    fn draw_status(&self) -> Status {
        Status::decided((self.setup.draws() == Draws::First).then_some(Seat::P1))
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        let Some(mover) = self.to_move() else { return };
        for from in self.controlled(mover) {
            for to in self.targets(from) {
                moves.push(Move::Slide(from, to));
            }
        }
        if self.reserve(mover) > 0 {
            moves.extend(Cells::BOARD.map(Move::Place));
        }
    }

    fn apply(&mut self, mv: Move, effects: &mut impl Sink<Effect>) -> Result<Self, IllegalMove> {
        self.check(mv)?;
        let before = self.clone();
        self.play_as(self.mover, mv, effects);
        Ok(before)
    }

    fn revert(&mut self, before: Self) {
        *self = before;
    }

    fn fingerprint(&self) -> u64 {
        self.material_hash() ^ self.mover.index() as u64
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }

    fn forfeited(&self) -> Seats {
        self.forfeited
    }

    fn with_turn(&self, seat: Seat) -> Self {
        Self { mover: Colour::of(seat), ..self.clone() }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Setup::default())
    }
}
