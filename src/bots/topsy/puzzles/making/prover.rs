//! An AND/OR search for wins of a given length. Unlike the player's search it has no estimate, no reduction and no
//! rule of repetition, so its "no" is as certain as its "yes".

use std::collections::HashMap;

use crate::bots::search::{End, Tactics, Tree, Wanted};
use crate::bots::topsy::packed_tree::PackedTree;
use crate::bots::topsy::{Instructions, Network};
use crate::games::topsy::{Outcome, Position};

/// With fewer moves to go, ordering them costs more than it saves.
const LENGTH_TO_ORDER: u32 = 4;

/// For the standard board. Lengths count both sides' moves.
#[derive(Default)]
pub(super) struct Prover {
    /// By position and length, which is odd for the mover's win and even for their loss.
    known: HashMap<(u64, u32), bool>,
}

impl Prover {
    /// In how many moves at best the side to move wins, if it is at most `longest`.
    pub(super) fn win(&mut self, position: &Position, longest: u32) -> Option<u32> {
        match position.outcome() {
            Some(outcome) => (outcome == Outcome::Line(position.mover())).then_some(0),
            None => self.shortest(position, (1..=longest).step_by(2)),
        }
    }

    /// For how many moves at best the side to move holds out, if it is at most `longest`.
    pub(super) fn loss(&mut self, position: &Position, longest: u32) -> Option<u32> {
        match position.outcome() {
            Some(outcome) => (outcome == Outcome::Line(!position.mover())).then_some(0),
            None => self.shortest(position, (2..=longest).step_by(2)),
        }
    }

    fn shortest(&mut self, position: &Position, mut lengths: impl Iterator<Item = u32>) -> Option<u32> {
        let mut tree = PackedTree::<8, 1>::new(position, Network::built_in(), Instructions::best());
        lengths.find(|&length| self.is_forced(&mut tree, length))
    }

    /// Whether the side that would make the last of so many moves is sure to have won by then.
    fn is_forced(&mut self, tree: &mut impl Tree, length: u32) -> bool {
        let is_attackers_turn = length % 2 == 1;
        match (tree.end(), tree.tactics()) {
            (Some(end), _) => return end == if is_attackers_turn { End::Won } else { End::Lost },
            (None, Tactics::Winning) => return is_attackers_turn,
            (None, _) if length < 2 => return false,
            (None, _) => {}
        }
        let key = (length > 2).then(|| (tree.key(), length));
        if let Some(&is_forced) = key.and_then(|key| self.known.get(&key)) {
            return is_forced;
        }
        let wanted = match tree.tactics() {
            Tactics::Threatened => Wanted::Defences,
            _ if length >= LENGTH_TO_ORDER && !is_attackers_turn => Wanted::Promising,
            _ => Wanted::All,
        };
        let mut moves = Vec::with_capacity(10);
        let is_complete = tree.list(wanted, &mut moves);
        assert!(is_complete, "a proof needs every move");
        moves.sort_by_key(|&(_, worth)| -worth);
        // The attacker needs one move that forces it, and the defender one that does not.
        let has_such_a_move = moves.into_iter().any(|(code, _)| {
            tree.play(code);
            let is_forced = self.is_forced(tree, length - 1);
            tree.take_back();
            is_forced == is_attackers_turn
        });
        let is_forced = has_such_a_move == is_attackers_turn;
        self.known.extend(key.map(|key| (key, is_forced)));
        is_forced
    }
}
