//! The search's walk over Focus.
//!
//! Three or four players are searched as two, by best-reply search: after each of the hero's moves,
//! the one opponent with the most harmful move makes it and the others pass. Teams are two sides
//! already, so each of the four moves in turn, and one who cannot is given a pass.

use super::estimate::{Scales, material};
use crate::bots::search::{Code, End, LARGEST_ESTIMATE, Selectivity, Tactics, Tree, Wanted};
use crate::games::focus::{Cell, Cells, Colour, Move, Position, Stack};
use crate::rules::{Game, Ignore, Seat, Seats, scramble};

/// A slide's code is its two cells. A placement has its colour, past the last cell, for the first.
const RESERVES: usize = 64;
const PASS: Code = Code((RESERVES as u16 + 4) * 64);

#[derive(Clone)]
pub(super) struct FocusTree {
    hero: Colour,
    scales: Scales,
    position: Position,
    above: Vec<Position>,
}

impl FocusTree {
    pub(super) fn new(position: &Position, mover: Seat) -> Self {
        Self {
            hero: Colour::of(mover),
            scales: Scales::new(position),
            position: position.clone(),
            above: Vec::new(),
        }
    }

    fn is_heros_turn(&self) -> bool {
        self.above.len().is_multiple_of(2)
    }

    /// Those of whom one moves next.
    fn movers(&self) -> Seats {
        match self.position.setup() {
            setup if setup.has_teams() => Seat::new(self.hero.index() + self.above.len()).into(),
            _ if self.is_heros_turn() => self.hero.seat().into(),
            setup => Seat::first(setup.seats()).collect::<Seats>().without(self.hero.seat()),
        }
    }

    fn for_the_mover(&self, heros_score: i32) -> i32 {
        (if self.is_heros_turn() { heros_score } else { -heros_score })
            .clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    fn read(&self, Code(code): Code) -> Option<(Colour, Move)> {
        let (origin, to) = (usize::from(code) / 64, Cell::from_index(usize::from(code) % 64)?);
        Some(match Cell::from_index(origin) {
            Some(from) => (self.position.stack(from).top()?, Move::Slide(from, to)),
            None => (*Colour::ALL.get(origin.checked_sub(RESERVES)?)?, Move::Place(to)),
        })
    }

    /// Says whether the list is complete.
    fn list_for(&self, colour: Colour, wanted: Wanted, moves: &mut Vec<(Code, i32)>) -> bool {
        let (position, scales) = (&self.position, &self.scales);
        let mut add = |origin: usize, to: Cell, gain: i32| {
            // Among opponents, what matters is the harm to the hero.
            let spite = i32::from(
                !position.setup().are_allies(colour, self.hero)
                    && position.controlled(self.hero).contains(to),
            ) * 400;
            moves.push((Code((origin * 64 + to.index()) as u16), gain * 40 + spite));
        };
        for from in position.controlled(colour) {
            for to in position.targets(from) {
                let (left, pieces) = position.stack(from).split(position.carried(from, to));
                let at_origin = scales.lead(colour, left) + scales.lead(colour, pieces)
                    - scales.lead(colour, position.stack(from));
                add(from.index(), to, at_origin + scales.gain(colour, pieces, position.stack(to)));
            }
        }
        if position.reserve(colour) == 0 {
            return true;
        }
        // A reserve piece is wasted on anything but a rival's stack or a full one.
        let is_promising = |stack: Stack| {
            stack.top().is_some_and(|owner| {
                !position.setup().are_allies(owner, colour) || stack.height() == Stack::TALLEST
            })
        };
        let is_choosy =
            wanted != Wanted::All && !self.above.is_empty() && !position.controlled(colour).is_empty();
        for to in Cells::BOARD.filter(|&to| !is_choosy || is_promising(position.stack(to))) {
            add(
                RESERVES + colour.index(),
                to,
                scales.gain(colour, Stack::of(colour), position.stack(to)) - 70,
            );
        }
        !is_choosy
    }
}

impl Tree for FocusTree {
    type Move = Move;

    const SEES_EVERY_WIN: bool = false;
    const QUICK_WIN: i32 = 3;
    const SELECTIVITY: Selectivity =
        Selectivity { futility_margin: 60, deepest_futility: 3, has_a_network: false };

    fn end(&self) -> Option<End> {
        let setup = self.position.setup();
        let hero_wins = match self.position.outcome() {
            Some(outcome) => outcome.winner().is_some_and(|winner| setup.are_allies(winner, self.hero)),
            // Being skipped is not yet losing, but it is as near as this search can say.
            None if self.is_heros_turn() && !setup.has_teams() && !self.position.can_move(self.hero) => false,
            None => return None,
        };
        Some(if hero_wins == self.is_heros_turn() { End::Won } else { End::Lost })
    }

    fn tactics(&self) -> Tactics {
        Tactics::Quiet
    }

    fn estimate(&mut self) -> i32 {
        self.for_the_mover(self.scales.estimate(&self.position, self.hero, self.movers()))
    }

    fn glance(&mut self) -> i32 {
        self.for_the_mover(material(&self.position, self.hero))
    }

    fn list(&mut self, wanted: Wanted, moves: &mut Vec<(Code, i32)>) -> bool {
        let (mut is_complete, first) = (true, moves.len());
        for colour in self.movers().map(Colour::of).filter(|&colour| self.position.can_move(colour)) {
            is_complete &= self.list_for(colour, wanted, moves);
        }
        if moves.len() == first && self.position.setup().has_teams() {
            moves.push((PASS, 0));
        }
        is_complete
    }

    fn play(&mut self, code: Code) {
        let read = self.read(code);
        self.above.push(self.position.clone());
        if let Some((colour, mv)) = read {
            self.position.play_as(colour, mv, &mut Ignore);
        }
    }

    fn take_back(&mut self) {
        if let Some(position) = self.above.pop() {
            self.position = position;
        }
    }

    fn decode(&self, code: Code) -> Option<Move> {
        self.read(code).map(|(_, mv)| mv).filter(|_| self.above.is_empty() || self.is_faithful())
    }

    fn key(&self) -> u64 {
        let turns = if self.position.setup().has_teams() { 4 } else { 2 };
        self.position.material_hash()
            ^ scramble((turns * self.hero.index() + self.above.len() % turns) as u64)
    }

    fn is_among(&self, fingerprints: &[u64]) -> bool {
        fingerprints.binary_search(&self.position.fingerprint()).is_ok()
    }

    fn is_faithful(&self) -> bool {
        self.position.setup().seats() == 2
    }
}
