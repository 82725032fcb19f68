//! The rules.

use std::hash::{Hash, Hasher};

use super::ages::Age;
use super::stacks::Stacks;
use super::{Cell, Effect, IllegalMove, Line, Move, Refusal, Setup, Side, Storage};
use crate::rules::{Game, Ignore, Numbering, Seat, Sink, Status};

/// How a game ended.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// This side alone has a line, whoever moved.
    Line(Side),
    /// One side gave up.
    Forfeit {
        /// The other side.
        winner: Side,
    },
    /// A draw: one move gave both sides a line.
    BothLines,
    /// A draw: the board is full.
    Full,
}

impl Outcome {
    /// The winner, unless it is a draw.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Self::Line(winner) | Self::Forfeit { winner } => Some(winner),
            Self::BothLines | Self::Full => None,
        }
    }
}

/// The cells, each side's age order and the side to move.
///
/// Equality and hashing use all three and ignore the storage. A position does not know how it was
/// reached, so draws by repetition are left to its caller.
///
/// ```
/// use topsy_turvy::topsy::{IllegalMove, Move, Outcome, Position, Side};
///
/// let mut position = Position::default();
/// assert_eq!(position.play(Move::Offset), Err(IllegalMove::NothingToOffset(Side::Black)));
/// for column in [0, 1, 0, 1, 0, 1, 0] {
///     position.play(Move::Drop(column))?;
/// }
/// assert_eq!(position.outcome(), Some(Outcome::Line(Side::Black)));
/// # Ok::<(), IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    setup: Setup,
    board: Stacks,
    mover: Side,
    outcome: Option<Outcome>,
    lines: Vec<Line>,
}

/// A few bytes whatever the board's size, so that history does not grow with it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Undo {
    Drop,
    Disarray,
    Offset([Cell; 2]),
    Nothing,
}

impl Position {
    /// The empty board, with Black to move.
    pub fn new(setup: Setup) -> Self {
        Self { setup, board: Stacks::new(&setup), mover: Side::Black, outcome: None, lines: Vec::new() }
    }

    /// The board and rules being played.
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The side to move, until the game is over.
    pub fn to_move(&self) -> Option<Side> {
        self.outcome.is_none().then_some(self.mover)
    }

    /// How the game ended, once it has.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The piece on a cell. A cell off the board has none.
    pub fn get(&self, cell: Cell) -> Option<Side> {
        self.board.get(cell)
    }

    /// A side's pieces from the oldest to the newest.
    pub fn pieces(&self, side: Side) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        self.board.pieces(side)
    }

    /// Every move that [`Self::play`] accepts but the forfeit: the drops from the left, then
    /// disarray and offset.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let drops = (0..self.setup.width()).map(Move::Drop);
        drops.chain([Move::Disarray, Move::Offset]).filter(|&mv| self.check(mv).is_ok())
    }

    /// Plays a move. An error changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.apply(mv, &mut Ignore).map(drop).map_err(|refusal| refusal.illegal)
    }

    /// From each side's cells, oldest first, which must stand on each other with no gap.
    pub(crate) fn set_up(setup: Setup, pieces: [Vec<Cell>; 2], mover: Side) -> Self {
        let mut position = Self { board: Stacks::holding(&setup, &pieces), mover, ..Self::new(setup) };
        position.board.find_all_lines(setup.run(), &mut position.lines);
        position.outcome = position.judge();
        position
    }

    /// Whose turn it is, or would have been.
    pub(crate) const fn mover(&self) -> Side {
        self.mover
    }

    pub(crate) fn piece_count(&self) -> usize {
        Side::BOTH.map(|side| self.board.pieces(side).len()).iter().sum()
    }

    /// How many pieces a column holds.
    pub(crate) fn column_height(&self, column: u16) -> u16 {
        self.board.height(column)
    }

    /// For each side, which of the 64 cells from this one up it holds. The first is the lowest bit.
    pub(crate) fn word_from(&self, cell: Cell) -> [u64; 2] {
        let [white, taken] = self.board.word_from(cell);
        [taken ^ white, white]
    }

    /// How many of its side's pieces are older than the one on `cell`.
    pub(crate) fn rank(&self, cell: Cell) -> Option<usize> {
        self.board.ages().rank(cell)
    }

    /// Whether a piece of `side` on a free cell would make a line.
    pub(crate) fn would_complete(&self, side: Side, cell: Cell) -> bool {
        self.board.longest_line_with(side, cell) >= self.setup.run()
    }

    /// The lines that ended the game.
    pub(crate) fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The mover's oldest piece and the opponent's newest, if an offset can be played.
    pub(crate) fn offset_targets(&self) -> Option<[Cell; 2]> {
        self.check(Move::Offset).ok()?;
        let ages = self.board.ages();
        Some([ages.get(self.mover, Age::Oldest)?, ages.get(!self.mover, Age::Newest)?])
    }

    /// The two that the opponent's offset would take, if it were their turn.
    pub(crate) fn rivals_offset_targets(&self) -> Option<[Cell; 2]> {
        self.check(Move::Offset).ok()?;
        let ages = self.board.ages();
        Some([ages.get(!self.mover, Age::Oldest)?, ages.get(self.mover, Age::Newest)?])
    }

    pub(crate) fn check(&self, mv: Move) -> Result<(), Refusal> {
        self.legality(mv).map_err(|illegal| self.refusal(illegal))
    }

    const fn refusal(&self, illegal: IllegalMove) -> Refusal {
        Refusal { illegal, numbering: self.setup.numbering() }
    }

    fn legality(&self, mv: Move) -> Result<(), IllegalMove> {
        match mv {
            _ if self.outcome.is_some() => Err(IllegalMove::GameOver),
            Move::Drop(column) if column >= self.setup.width() => {
                Err(IllegalMove::NoSuchColumn { column, last: self.setup.width() - 1 })
            }
            Move::Drop(column) if self.board.height(column) == self.setup.height() => {
                Err(IllegalMove::ColumnFull(column))
            }
            Move::Disarray | Move::Offset if self.setup.is_classic() => Err(IllegalMove::Classic),
            Move::Offset => [self.mover, !self.mover]
                .into_iter()
                .find(|&side| self.board.pieces(side).len() == 0)
                .map_or(Ok(()), |side| Err(IllegalMove::NothingToOffset(side))),
            Move::Drop(_) | Move::Disarray | Move::Forfeit => Ok(()),
        }
    }

    fn drop_piece(&mut self, column: u16, effects: &mut impl Sink<Effect>) -> Undo {
        let cell = self.board.drop(self.mover, column);
        effects.report(Effect::Landed(self.mover, cell));
        self.board.find_lines_through(cell, self.setup.run(), &mut self.lines);
        Undo::Drop
    }

    fn disarray(&mut self, effects: &mut impl Sink<Effect>) -> Undo {
        self.board.disarray();
        effects.report(Effect::Reflected);
        let top = self.setup.height();
        for column in 0..self.setup.width() {
            let by = top - self.board.height(column);
            if (1..top).contains(&by) {
                effects.report(Effect::Fell { column, rows: by..top, by });
            }
        }
        self.board.find_all_lines(self.setup.run(), &mut self.lines);
        Undo::Disarray
    }

    fn offset(&mut self, effects: &mut impl Sink<Effect>) -> Option<Undo> {
        let [oldest, newest] = self.offset_targets()?;
        effects.report(Effect::Removed(self.mover, oldest));
        effects.report(Effect::Removed(!self.mover, newest));

        let (low, high) = (oldest.min(newest), oldest.max(newest));
        let top = |gap: Cell| self.board.height(gap.column);
        let falls = if low.column == high.column {
            [(low, high.row, 1), (high, top(high), 2)]
        } else {
            [(low, top(low), 1), (high, top(high), 1)]
        };
        for (gap, end, by) in falls.into_iter().filter(|&(gap, end, _)| gap.row + 1 < end) {
            effects.report(Effect::Fell { column: gap.column, rows: gap.row + 1..end, by });
        }

        let removed = self.board.offset(self.mover)?;
        for gap in [low, high] {
            for row in gap.row..self.board.height(gap.column) {
                self.board.find_lines_through(Cell::new(gap.column, row), self.setup.run(), &mut self.lines);
            }
        }
        Some(Undo::Offset(removed))
    }

    fn judge(&self) -> Option<Outcome> {
        match Side::BOTH.map(|side| self.lines.iter().any(|line| line.side == side)) {
            [true, true] => Some(Outcome::BothLines),
            [true, false] => Some(Outcome::Line(Side::Black)),
            [false, true] => Some(Outcome::Line(Side::White)),
            [false, false] => (self.piece_count() == self.setup.cells()).then_some(Outcome::Full),
        }
    }
}

impl Game for Position {
    type Setup = Setup;
    type Move = Move;
    type Effect = Effect;
    type Undo = Undo;
    type View = Self;
    type Sightings = ();
    type Illegal = Refusal;

    const FORFEIT: Move = Move::Forfeit;

    fn start(setup: &Setup) -> Self {
        Self::new(*setup)
    }

    fn seats(_: &Setup) -> usize {
        Side::BOTH.len()
    }

    fn status(&self) -> Status {
        self.outcome
            .map_or(Status::ToMove(self.mover.seat()), |end| Status::decided(end.winner().map(Side::seat)))
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.extend(self.legal_moves());
    }

    fn apply(&mut self, mv: Move, effects: &mut impl Sink<Effect>) -> Result<Undo, Refusal> {
        self.check(mv)?;
        let undo = match mv {
            Move::Drop(column) => self.drop_piece(column, effects),
            Move::Disarray => self.disarray(effects),
            Move::Offset => {
                self.offset(effects).ok_or_else(|| self.refusal(IllegalMove::NothingToOffset(self.mover)))?
            }
            Move::Forfeit => {
                effects.report(Effect::Forfeited);
                self.outcome = Some(Outcome::Forfeit { winner: !self.mover });
                Undo::Nothing
            }
        };
        for &line in &self.lines {
            effects.report(Effect::Lined(line));
        }
        self.outcome = self.outcome.or_else(|| self.judge());
        self.mover = !self.mover;
        Ok(undo)
    }

    fn revert(&mut self, undo: Undo) {
        self.mover = !self.mover;
        self.outcome = None;
        self.lines.clear();
        match undo {
            Undo::Drop => self.board.undo_drop(self.mover),
            Undo::Disarray => self.board.disarray(),
            Undo::Offset(removed) => self.board.undo_offset(self.mover, removed),
            Undo::Nothing => {}
        }
    }

    fn numbering(&self) -> Numbering {
        self.setup.numbering()
    }

    fn fingerprint(&self) -> u64 {
        self.board.ages().fingerprint(self.mover)
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }

    fn with_turn(&self, seat: Seat) -> Self {
        Self { mover: Side::of(seat), ..self.clone() }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Setup::default())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        // The age orders name every occupied cell, so the cells need no comparing.
        let rules = |position: &Self| position.setup.with_storage(Storage::default());
        (rules(self), self.mover, self.outcome) == (rules(other), other.mover, other.outcome)
            && Side::BOTH.iter().all(|&side| self.board.pieces(side).eq(other.board.pieces(side)))
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}
