//! What a move does, as far as the rules alone can show it.

use super::holdings::Change;
use super::threat::{self, Threat, after};
use crate::bots::coach::{Bearing, Fact};
use crate::games::topsy::{Cell, Move, Outcome, Position, Side};
use crate::rules::{Game, Message, message, whose};

/// A double threat is sought in the columns this near to a drop, or to the middle after a special move.
const REACH: u16 = 8;

#[derive(Clone, Copy, Debug, serde::Deserialize, Eq, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Motif {
    Line,
    /// A line for the other side alone.
    Gift,
    DoubleLine,
    Filling,
    /// Its size is how many.
    Threat,
    /// An offset takes the piece that stood in a line's way.
    Defender,
    /// A cell that would complete a line, and cannot be played yet.
    Trap,
    LostTrap,
    /// A drop under one's own trap, which can then be blocked.
    Undermining,
    /// A disarray would leave a side one piece short of a line.
    TurnedThreat,
    LostTurnedThreat,
    LostDoubleLine,
    /// One more drop would make a double threat.
    Preparation,
    /// A disarray that leaves every cell as it was.
    Pass,
    Block,
    DisarrayDefence,
    OffsetDefence,
}

impl Motif {
    #[cfg(any(test, feature = "internals"))]
    pub(super) const fn is_a_defence(self) -> bool {
        matches!(self, Self::Block | Self::DisarrayDefence | Self::OffsetDefence)
    }
}

pub(super) fn of(position: &Position, mv: Move) -> Vec<Fact<Motif>> {
    let Some((mover, next)) = position.to_move().zip(after(position, mv)) else { return Vec::new() };
    let trial = Trial { position, mv, next: &next, mover };
    match next.outcome() {
        Some(outcome) => trial.ending(outcome),
        None => trial
            .attacks()
            .chain(trial.defences())
            .chain(trial.preparation())
            .chain(trial.pass())
            .chain(Change { before: position, mv, after: &next }.facts())
            .collect(),
    }
}

/// What the side that has just moved would do next.
pub(super) fn threat_against(position: &Position) -> Option<Fact<Motif>> {
    as_one_fact(position, &threat::all(position))
}

fn as_one_fact(position: &Position, threats: &[Threat]) -> Option<Fact<Motif>> {
    let victim = position.to_move()?;
    let words = format!("threatens {}", threat::describe(position, threats)?);
    let fact = Fact::new(Motif::Threat, Bearing::Attack(victim.seat().into()), words);
    Some(fact.sized(threats.len()).at(threats.iter().flat_map(Threat::cells)))
}

/// A move, and the positions before and after it.
struct Trial<'a> {
    position: &'a Position,
    mv: Move,
    next: &'a Position,
    mover: Side,
}

impl Trial<'_> {
    fn attack(&self) -> Bearing {
        Bearing::Attack((!self.mover).seat().into())
    }

    fn ending(&self, outcome: Outcome) -> Vec<Fact<Motif>> {
        let (lines, other) = (self.next.lines(), !self.mover);
        let shape = lines.first().map_or("", |line| line.direction.noun());
        let fact = |motif, bearing, words: Message| {
            Fact::new(motif, bearing, words).weighty().at(lines.iter().flat_map(|line| line.cells()))
        };
        let draw = |motif, words: &str| {
            [self.attack(), Bearing::Drawback].map(|bearing| fact(motif, bearing, words.into())).into()
        };
        let words = match (outcome, self.mv) {
            (Outcome::Forfeit { .. }, _) => return Vec::new(),
            (Outcome::Full, _) => return draw(Motif::Filling, "fills the board, for a draw"),
            (Outcome::BothLines, _) => return draw(Motif::DoubleLine, "gives both sides a line, for a draw"),
            (Outcome::Line(side), _) if side == other => {
                return vec![fact(
                    Motif::Gift,
                    Bearing::Drawback,
                    message!["completes ", whose(other.seat()), " ", shape],
                )];
            }
            (_, Move::Disarray) => format!("turns the board over into a winning {shape}"),
            (_, Move::Offset) => {
                let is_in_the_line = |gap: &Cell| {
                    lines[0].cells().any(|cell| cell.column() == gap.column() && cell.row() >= gap.row())
                };
                let gaps = self.position.offset_targets().into_iter().flatten().filter(is_in_the_line);
                let link = if shape == "column" { "into a winning" } else { "onto the" };
                format!("drops {} {link} {shape}", threat::name_columns(self.position, gaps))
            }
            _ => format!("completes the {shape}"),
        };
        vec![fact(Motif::Line, self.attack(), words.into())]
    }

    fn attacks(&self) -> impl Iterator<Item = Fact<Motif>> {
        let threats = threat::all(self.next);
        let threat = as_one_fact(self.next, &threats);
        let removed =
            self.position.offset_targets().filter(|_| self.mv == Move::Offset).map(|[_, newest]| newest);
        let is_open = |&cell: &Cell| threats.contains(&Threat::Drop(cell));
        let defender = removed.filter(is_open).map(|cell| {
            let words = format!(
                "removes the defender in {}, and threatens a line there",
                threat::name_columns(self.next, [cell])
            );
            Fact::new(Motif::Defender, self.attack(), words).weighty().at([cell])
        });
        let (double, single) =
            if threat.as_ref().is_some_and(|fact| fact.size > 1) { (threat, None) } else { (None, threat) };
        double.into_iter().chain(defender).chain(single)
    }

    fn defences(&self) -> impl Iterator<Item = Fact<Motif>> {
        let other = !self.mover;
        threat::all(self.position).into_iter().filter_map(move |threat| {
            let outcome = after(self.next, threat.mv()).and_then(|end| end.outcome());
            let (motif, words) = match (&threat, outcome) {
                (_, Some(Outcome::Line(side))) if side == other => return None,
                (Threat::Above(_), _) => return None,
                (&Threat::Drop(cell), _) => (
                    Motif::Block,
                    format!("stops a line at {}", threat::name_columns(self.position, [cell])).into(),
                ),
                (Threat::Disarray(_), Some(Outcome::BothLines)) => (
                    Motif::DisarrayDefence,
                    message!["makes ", whose(other.seat()), " disarray only a draw, with a line for both"],
                ),
                (Threat::Disarray(_), _) => {
                    (Motif::DisarrayDefence, message!["stops ", whose(other.seat()), " line by disarray"])
                }
                (Threat::Offset(_), _) => {
                    (Motif::OffsetDefence, message!["stops ", whose(other.seat()), " line by offset"])
                }
            };
            Some(Fact::new(motif, Bearing::Benefit, words).weighty())
        })
    }

    fn preparation(&self) -> Option<Fact<Motif>> {
        let width = self.next.setup().width();
        let middle = if let Move::Drop(column) = self.mv { column } else { width / 2 };
        let forks = |position: &Position, column| {
            after(position, Move::Drop(column)).is_some_and(|end| threat::all(&end).len() > 1)
        };
        let again = self.next.with_turn(self.mover.seat());
        let mut columns = middle.saturating_sub(REACH)..width.min(middle + REACH);
        let column = columns.find(|&column| forks(&again, column) && !forks(self.position, column))?;
        let cell = Cell::new(column, self.next.column_height(column));
        let words = format!("prepares a double threat in {}", threat::name_columns(self.next, [cell]));
        Some(Fact::new(Motif::Preparation, self.attack(), words).sized(2).at([cell]))
    }

    fn pass(&self) -> Option<Fact<Motif>> {
        let is_unchanged =
            || self.position.pieces(self.mover).all(|cell| self.next.get(cell) == Some(self.mover));
        (self.mv == Move::Disarray && is_unchanged()).then(|| {
            Fact::new(Motif::Pass, Bearing::Drawback, "changes no cell, and so gives the turn away").weighty()
        })
    }
}
