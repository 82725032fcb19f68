//! Slow advantages that a side can hold, and which of them a move makes change hands.

use super::facts::Motif;
use super::threat::after;
use crate::bots::coach::{Bearing, Fact};
use crate::games::topsy::{Cell, Move, Outcome, Position, Side};
use crate::rules::{Message, message, whom, whose};

/// A threat this far above the pieces is too far off to mention.
const HIGHEST_TRAP: u16 = 6;

/// The empty cells near the pieces that would complete a line for a side.
fn open_ends(position: &Position, side: Side) -> impl Iterator<Item = Cell> {
    let setup = position.setup();
    let cells = (0..setup.width()).flat_map(move |column| {
        let height = position.column_height(column);
        (height..setup.height().min(height + HIGHEST_TRAP)).map(move |row| Cell::new(column, row))
    });
    cells.filter(move |&cell| position.would_complete(side, cell))
}

/// Those that cannot be played yet.
fn traps(position: &Position, side: Side) -> impl Iterator<Item = Cell> {
    open_ends(position, side).filter(|cell| cell.row() > position.column_height(cell.column()))
}

/// The pieces, where they stand now, that a disarray would leave one short of a line.
fn turned_threat(position: &Position, side: Side) -> Option<Vec<Cell>> {
    let turned = after(position, Move::Disarray).filter(|turned| turned.outcome().is_none())?;
    let gap = open_ends(&turned, side).next()?;
    let run = |(right, up): (i16, i16)| {
        let step = move |cell: &Cell| {
            let (column, row) =
                (cell.column().checked_add_signed(right)?, cell.row().checked_add_signed(up)?);
            Some(Cell::new(column, row))
        };
        std::iter::successors(step(&gap), step).take_while(|&cell| turned.get(cell) == Some(side))
    };
    let lines = [(1, 0), (0, 1), (1, 1), (1, -1)]
        .map(|(right, up)| Vec::from_iter(run((right, up)).chain(run((-right, -up)))));
    let pieces = lines.into_iter().max_by_key(Vec::len)?;
    Some(pieces.into_iter().map(|cell| super::threat::turned(position, cell)).collect())
}

fn has_a_double_line(position: &Position) -> bool {
    after(position, Move::Disarray).is_some_and(|end| end.outcome() == Some(Outcome::BothLines))
}

/// A move that does not end the game, and the positions before and after it.
pub(super) struct Change<'a> {
    pub(super) before: &'a Position,
    pub(super) mv: Move,
    pub(super) after: &'a Position,
}

impl Change<'_> {
    pub(super) fn facts(&self) -> impl Iterator<Item = Fact<Motif>> {
        let sides = [self.before.mover(), self.after.mover()];
        let traps = sides.into_iter().filter_map(|side| self.trap(side));
        let turned = sides.into_iter().filter_map(|side| self.turned_threat(side));
        traps.chain(self.undermining()).chain(self.double_line()).chain(turned)
    }

    /// That a side has gained or lost something, which the two phrases name for either case.
    fn fact(&self, motif: Motif, side: Side, is_gained: bool, [a_thing, thing]: [&str; 2]) -> Fact<Motif> {
        let (seat, attack) = (side.seat(), Bearing::Attack(self.after.mover().seat().into()));
        let (bearing, words): (_, Message) = match (side == self.before.mover(), is_gained) {
            (true, true) => (attack, format!("sets up {a_thing}").into()),
            (true, false) => (Bearing::Drawback, message!["gives up ", whose(seat), " own ", thing]),
            (false, true) => (Bearing::Drawback, message!["hands ", whom(seat), " ", a_thing]),
            (false, false) => (attack, message!["takes away ", whose(seat), " ", thing]),
        };
        Fact::new(motif, bearing, words)
    }

    fn trap(&self, side: Side) -> Option<Fact<Motif>> {
        let is_old = |cell| self.before.get(cell).is_none() && self.before.would_complete(side, cell);
        let gained = traps(self.after, side).find(|&cell| !is_old(cell));
        let lost =
            || traps(self.before, side).next().filter(|_| open_ends(self.after, side).next().is_none());
        let cell = gained.or_else(lost)?;
        let name = cell.name(self.before.setup().numbering());
        let phrases = [&*format!("a line that needs only {name}"), &*format!("line that needed only {name}")];
        let motif = if gained.is_some() { Motif::Trap } else { Motif::LostTrap };
        Some(self.fact(motif, side, gained.is_some(), phrases).weighty().at([cell]))
    }

    /// A drop under one's own trap, when that is all the threat that it leaves.
    fn undermining(&self) -> Option<Fact<Motif>> {
        let (Move::Drop(column), mover) = (self.mv, self.before.mover()) else { return None };
        let cell = Cell::new(column, self.after.column_height(column));
        let is_spent =
            traps(self.before, mover).any(|trap| trap == cell) && super::threat::all(self.after).len() == 1;
        let name = cell.name(self.before.setup().numbering());
        let words =
            message!["lets ", whom((!mover).seat()), format!(" block the line that was waiting at {name}")];
        is_spent.then(|| Fact::new(Motif::Undermining, Bearing::Drawback, words).weighty().at([cell]))
    }

    /// A disarray only swaps the board for the turned one, which the traps tell of.
    fn turned_threat(&self, side: Side) -> Option<Fact<Motif>> {
        let is_settled =
            |position| after(position, Move::Disarray).is_some_and(|end| end.outcome().is_none());
        if self.mv == Move::Disarray || !is_settled(self.before) || !is_settled(self.after) {
            return None;
        }
        let phrases = ["a threat on the turned board", "threat on the turned board"];
        match (turned_threat(self.before, side), turned_threat(self.after, side)) {
            (None, Some(pieces)) => Some(self.fact(Motif::TurnedThreat, side, true, phrases).at(pieces)),
            (Some(_), None) => Some(self.fact(Motif::LostTurnedThreat, side, false, phrases)),
            _ => None,
        }
    }

    /// It saves whichever side is worse off, so its loss can count against either.
    fn double_line(&self) -> impl Iterator<Item = Fact<Motif>> {
        let is_lost = has_a_double_line(self.before) && !has_a_double_line(self.after);
        let bearings = [Bearing::Attack(self.after.mover().seat().into()), Bearing::Drawback];
        let words = "breaks the saving double line, so that a disarray no longer draws";
        bearings
            .into_iter()
            .filter(move |_| is_lost)
            .map(move |bearing| Fact::new(Motif::LostDoubleLine, bearing, words))
    }
}
