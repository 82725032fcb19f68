//! One thread's answer to one question: does the score reach a target?

use super::bits::Bits;
use super::node::Node;
use super::rules::Rules;
use super::table::{Address, TranspositionTable};
use super::{Score, bounds};

/// With fewer free cells than this, looking every child up first costs more than it saves.
const FREE_CELLS_TO_LOOK_AHEAD: Score = 16;
/// Threads keep out of each other's way only in subtrees with at least this many free cells.
const FREE_CELLS_TO_SHARE: Score = 20;
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;

/// Where a move leads once any forced replies have been played.
#[derive(Clone, Copy)]
struct Child<B> {
    node: Node<B>,
    address: Address,
    /// Whether the side that made the move is to move again.
    is_own_turn: bool,
}

/// What came of looking at a move without searching.
enum Prospect<B> {
    /// A bound for the mover that settles the question for this move.
    Settled(Score),
    Open(Node<B>, bool),
}

pub(super) struct Searcher<'a, R> {
    pub(super) rules: R,
    pub(super) table: &'a TranspositionTable,
    pub(super) is_parallel: bool,
    /// Told the nodes since it was last asked, and says whether to give up.
    pub(super) should_halt: &'a (dyn Fn(u64) -> bool + Sync),
    pub(super) nodes: u64,
    pub(super) is_halted: bool,
}

impl<R: Rules> Searcher<'_, R> {
    /// A lower bound of at least `target`, or an upper bound below it. The mover must have no winning move.
    pub(super) fn probe(&mut self, node: Node<R::Bits>, target: Score) -> Option<Score> {
        let bound = bounds::settle(&self.rules, &node, node.safe_landings(&self.rules), target)
            .unwrap_or_else(|| self.search(&node, self.table.address(node.shared_key(&self.rules)), target));
        (self.should_halt)(self.nodes % NODES_BETWEEN_CHECKS);
        (!self.is_halted).then_some(bound)
    }

    fn search(&mut self, node: &Node<R::Bits>, address: Address, target: Score) -> Score {
        let [least, most] = self.table.bounds::<R::Bits>(address);
        if least >= target {
            return least;
        } else if most < target {
            return most;
        }
        let before = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.is_halted |= (self.should_halt)(NODES_BETWEEN_CHECKS);
        }
        let bound = self.search_moves(node, target);
        if !self.is_halted {
            let bounds = if bound >= target { [bound, most] } else { [least, bound] };
            self.table.store::<R::Bits>(address, bounds, self.nodes - before);
        }
        bound
    }

    #[inline(always)]
    fn search_moves(&mut self, node: &Node<R::Bits>, target: Score) -> Score {
        let rules = self.rules;
        let mut children =
            R::per_column(Child { node: *node, address: Address::default(), is_own_turn: false });
        // Each child's appeal, with its index in the low byte.
        let mut order = R::per_column(0);
        let (children, order) = (children.as_mut(), order.as_mut());
        let (mut count, mut best, mut landings) = (0, -(node.free / 2), node.safe_landings(&rules));

        // Every move gets a quick look before any is searched, since one that wins outright saves the rest.
        while landings.any() {
            let next = node.after(&rules, landings.lowest());
            let appeal = self.appeal(&next, landings.lowest());
            landings = landings.without_lowest();
            match self.prospect(next, target) {
                Prospect::Settled(bound) if bound >= target => return bound,
                Prospect::Settled(bound) => best = best.max(bound),
                Prospect::Open(node, is_own_turn) => {
                    children[count] =
                        Child { node, is_own_turn, address: self.table.address(node.shared_key(&rules)) };
                    order[count] = appeal << 8 | count as i32;
                    count += 1;
                }
            }
        }
        if node.free >= FREE_CELLS_TO_LOOK_AHEAD {
            for child in &children[..count] {
                let [least, most] = self.table.bounds::<R::Bits>(child.address);
                let assured = if child.is_own_turn { least } else { -most };
                if assured >= target {
                    return assured;
                }
            }
        }

        let is_shared = self.is_parallel && node.free >= FREE_CELLS_TO_SHARE;
        for tried in 0..count {
            let mut pick = (tried..count).max_by_key(|&place| order[place]).unwrap_or(tried);
            // Once the first move has failed they probably all will, so each thread takes a different one.
            if is_shared && tried > 0 {
                let is_idle =
                    |&place: &usize| !self.table.is_busy(children[order[place] as u8 as usize].address);
                pick = (tried..count).filter(is_idle).max_by_key(|&place| order[place]).unwrap_or(pick);
            }
            order.swap(tried, pick);
            let Child { node, address, is_own_turn } = &children[order[tried] as u8 as usize];
            if is_shared {
                self.table.set_busy(*address, true);
            }
            let bound = if *is_own_turn {
                self.search(node, *address, target)
            } else {
                -self.search(node, *address, 1 - target)
            };
            if is_shared {
                self.table.set_busy(*address, false);
            }
            if bound >= target || self.is_halted {
                return bound;
            }
            best = best.max(bound);
        }
        best
    }

    /// Plays out forced replies to a move, until the question is settled or somebody has a choice.
    #[inline(always)]
    fn prospect(&self, mut node: Node<R::Bits>, target: Score) -> Prospect<R::Bits> {
        let mut is_own_turn = false;
        loop {
            let safe = node.safe_landings(&self.rules);
            if let Some(bound) =
                bounds::settle(&self.rules, &node, safe, if is_own_turn { target } else { 1 - target })
            {
                return Prospect::Settled(if is_own_turn { bound } else { -bound });
            } else if safe.without_lowest().any() {
                return Prospect::Open(node, is_own_turn);
            }
            (node, is_own_turn) = (node.after(&self.rules, safe), !is_own_turn);
        }
    }

    /// How promising a move is, mostly by the threats that it leaves. The weights are tuned by node counts,
    /// which show that a threat to win next move deserves nothing extra: it is blocked and gone.
    #[inline(always)]
    fn appeal(&self, after: &Node<R::Bits>, landing: R::Bits) -> i32 {
        let rules = &self.rules;
        // A threat right above the opponent's can never be played.
        let threats = after.other_threats & !after.own_threats.up(1);
        let is_pinning = (threats & after.landings(rules).up(1)).any();
        let (column, row) =
            (landing.lowest_place() / rules.stride(), landing.lowest_place() % rules.stride());
        let is_following = (landing & rules.top_and_alternate_rows()).any() == (after.free % 2 == 0);
        let place = 6 * column.min(rules.width() - 1 - column) + row;
        50 * i32::from(is_pinning) + 45 * threats.count() as i32 + place as i32 - 3 * i32::from(is_following)
    }
}
