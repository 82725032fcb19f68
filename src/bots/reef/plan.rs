//! One seat's own next turns. Opponents appear only as time passing and as the risk that a card goes.

use std::cmp::Ordering;

use super::odds;
use crate::games::reef::{Board, Card, Cards, Cells, Colour, HAND_LIMIT, Move, Stack, Supply, View};
use crate::rules::Seat;

/// Hundredths of a point.
pub(super) type Value = i32;

pub(super) const POINT: Value = 100;
/// What a turn is worth, since opponents score about this much in one.
const TURN: Value = 260;
/// A card in hand has had its turn of taking paid for, but not the turn that plays it.
const CARD: Value = 130;
/// The percentage of what a card would score now that it is credited with before it is played.
const PROMISE: Value = 65;
/// The same, of one match, when that match lacks a single coral.
const NEAR_MISS: Value = 22;
/// For each opponent's turn that a card on the table has to survive.
const RISK: Value = 35;
const COVERED_CELL: Value = 14;
const RAISED_CELL: Value = 8;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct Plan {
    board: Board,
    hand: Cards,
    /// The cards in sight that have not been taken.
    on_offer: Cards,
    /// Cards drawn after the known ones ran out.
    strangers: u8,
    supply: Supply,
    turns_used: u32,
    /// Points, less the price of the turns used and the risks run.
    banked: Value,
}

impl Plan {
    pub(super) const fn points(&self) -> Value {
        self.banked
    }

    fn played(self, card: Card, board: Board) -> Plan {
        let banked = self.banked + card.score(&board) as Value * POINT - TURN;
        Plan {
            board,
            hand: self.hand.without(card),
            supply: self.supply.draw(card).1,
            turns_used: self.turns_used + 1,
            banked,
            ..self
        }
    }

    fn hand_size(&self) -> usize {
        self.hand.len() + usize::from(self.strangers)
    }

    /// Any order will do that brings equal plans together, and is the same on every machine.
    fn sort_key(&self) -> impl Ord + use<> {
        let Self { board, hand, on_offer, strangers, supply, turns_used, banked } = *self;
        (board.sort_key(), hand, on_offer, strangers, supply, turns_used, banked)
    }
}

impl Ord for Plan {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Plan {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// About how many turns the mover has left, this one included.
pub(super) fn turns_left(view: &View) -> u32 {
    // Each player draws on half their turns, and uses a coral of the scarcest colour on about a third.
    let players = view.contenders().count().max(1);
    let scarcest = Colour::ALL.into_iter().map(|colour| view.supply(colour)).min().unwrap_or(0);
    let rounds = (3 * scarcest).min(2 * view.deck_size()).div_ceil(players) as u32;
    if view.is_last_round() { 1 } else { rounds + 1 }
}

pub(super) struct Planner<'a> {
    view: &'a View,
    seat: Seat,
    turns_left: u32,
    turns: u32,
}

impl<'a> Planner<'a> {
    pub(super) fn new(view: &'a View, seat: Seat, turns: u32) -> Self {
        let turns_left = turns_left(view);
        Self { view, seat, turns_left, turns: turns.min(turns_left) }
    }

    /// How many turns a plan covers.
    pub(super) const fn turns(&self) -> u32 {
        self.turns
    }

    fn rivals(&self) -> usize {
        self.view.contenders().count().saturating_sub(1).max(1)
    }

    /// The plan that starts with a legal move.
    pub(super) fn after(&self, mv: Move) -> Option<Plan> {
        let view = self.view;
        let now = Plan {
            board: view.board(self.seat),
            hand: view.visible_hand(self.seat)?,
            on_offer: view.cards_on_offer().collect(),
            strangers: 0,
            supply: view.corals_left(),
            turns_used: 0,
            banked: view.score(self.seat) as Value * POINT,
        };
        match mv {
            Move::Open(opening) => {
                Some(Plan { board: now.board.after(&opening.placements()).ok()?, turns_used: 1, ..now })
            }
            Move::Take(card) => Some(self.draw(now, card)),
            Move::Buy(_) => Some(self.draw(now, view.deck_top()?)),
            Move::Play(card, placements) => {
                Some(now.played(card, now.board.after(placements.as_slice()).ok()?))
            }
            Move::Forfeit => None,
        }
    }

    /// The value of the best plan that a beam finds, and how many it looked at. `None` if it was too late.
    pub(super) fn best_plan(
        &self,
        start: Plan,
        width: usize,
        is_late: &(impl Fn() -> bool + Sync),
    ) -> Option<(Value, u64)> {
        let (mut beam, mut best, mut nodes) = (vec![(self.value(&start), start)], Value::MIN, 0);
        while !beam.is_empty() {
            let mut next = Vec::new();
            for &(value, plan) in &beam {
                if is_late() {
                    return None;
                } else if self.is_final(&plan) || plan.turns_used >= self.turns {
                    best = best.max(value);
                    continue;
                }
                nodes += self.extend(plan, 1 + width.ilog2() as usize, &mut next);
            }
            next.sort_unstable_by(|one, other| other.cmp(one));
            next.dedup();
            next.truncate(width);
            beam = next;
        }
        Some((if best == Value::MIN { self.value(&start) } else { best }, nodes))
    }

    /// Comparable between plans of different lengths, since each turn is charged for.
    pub(super) fn value(&self, plan: &Plan) -> Value {
        let at_the_end = |card: Card| card.final_score(&plan.board) as Value * POINT;
        if self.is_final(plan) {
            // Opponents lose the promise of their cards and boards too.
            return plan.banked + plan.hand.map(at_the_end).sum::<Value>() + 2 * CARD;
        }
        let promise = |card: Card| {
            let near_miss = if card.pattern().is_one_short(&plan.board) { NEAR_MISS } else { 0 };
            match card.pattern().count(&plan.board) {
                0 => near_miss * card.points() as Value,
                count => (PROMISE * count as Value + near_miss / 2) * card.points() as Value,
            }
        };
        let cells = |tier| plan.board.at_least(tier).len() as Value;
        let reef = (cells(1) - 12) * COVERED_CELL + (cells(2) - 8) * RAISED_CELL;
        plan.banked + plan.hand.map(promise).sum::<Value>() + plan.hand_size() as Value * CARD + reef
    }

    /// A plan's value as a verdict's score.
    pub(super) fn score(&self, value: Value) -> i32 {
        odds::score(self.view, self.seat, self.turns_left, value)
    }

    fn is_final(&self, plan: &Plan) -> bool {
        plan.supply.has_run_out() || plan.turns_used >= self.turns_left
    }

    fn draw(&self, plan: Plan, card: Card) -> Plan {
        // The deck's top card costs a point now, and has often reached the display by later.
        let lying = self.view.points_on(card).map_or(-POINT, |points| points as Value * POINT);
        let risk = RISK * (plan.turns_used * self.rivals() as u32) as Value;
        let banked = plan.banked + if plan.turns_used == 0 { lying } else { lying / 2 - risk } - TURN;
        Plan {
            hand: plan.hand.with(card),
            on_offer: plan.on_offer.without(card),
            turns_used: plan.turns_used + 1,
            banked,
            ..plan
        }
    }

    /// Adds each draw, and the best few ways of playing each card. Gives how many plans it looked at.
    fn extend(&self, plan: Plan, per_card: usize, next: &mut Vec<(Value, Plan)>) -> u64 {
        let (valued, mut nodes, turns_used) = (|plan| (self.value(&plan), plan), 0, plan.turns_used + 1);
        if plan.hand_size() < HAND_LIMIT {
            next.extend(plan.on_offer.map(|card| valued(self.draw(plan, card))));
            next.push(valued(Plan {
                strangers: plan.strangers + 1,
                turns_used,
                banked: plan.banked + POINT - TURN,
                ..plan
            }));
        }
        if plan.strangers > 0 {
            next.push(valued(Plan {
                strangers: plan.strangers - 1,
                turns_used,
                banked: plan.banked + CARD,
                ..plan
            }));
        }
        for card in plan.hand {
            let first = next.len();
            each_board(plan.board, plan.supply.draw(card).0, |board| {
                next.push(valued(plan.played(card, board)))
            });
            nodes += (next.len() - first) as u64;
            if next.len() > first + per_card {
                next[first..].select_nth_unstable_by(per_card, |one, other| other.cmp(one));
                next.truncate(first + per_card);
            }
        }
        nodes + 1
    }
}

/// Each board that placing the corals can leave, once.
fn each_board(board: Board, corals: [Option<Colour>; 2], mut found: impl FnMut(Board)) {
    let open = |board: Board| Cells::ALL - board.at_least(Stack::TALLEST);
    let [Some(first), second] = corals else { return found(board) };
    for cell in open(board) {
        let halfway = board.with(first, cell);
        let Some(second) = second else {
            found(halfway);
            continue;
        };
        open(halfway)
            .filter(|&other| first != second || other >= cell)
            .for_each(|other| found(halfway.with(second, other)));
        if first != second && open(halfway).contains(cell) {
            found(board.with(second, cell).with(first, cell));
        }
    }
}
