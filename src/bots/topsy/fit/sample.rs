//! A game as positions to learn from.

use rayon::prelude::*;

use super::self_play::{Finding, Game, MoveIndex, index_of};
use crate::bots::search::{Tactics, Tree};
use crate::bots::topsy::network::features::{BoardFeatures, ColumnFeatures};
use crate::bots::topsy::packed_tree::PackedTree;
use crate::bots::topsy::shape::with_layout;
use crate::bots::topsy::{Instructions, Network};
use crate::games::topsy::Position;

/// The λ of TD(λ): how much of a target comes from the later positions, and not from its own search.
const HINDSIGHT: f32 = 0.5;

pub(super) struct Sample {
    pub(super) board: BoardFeatures,
    pub(super) columns: Box<[ColumnFeatures]>,
    /// A bit for each legal move.
    pub(super) legal: u32,
    /// `None` where every move loses.
    pub(super) best: Option<MoveIndex>,
    /// The points that the mover can expect.
    pub(super) target: f32,
}

impl Sample {
    /// `None` where the search would see a win, and never ask for an estimate.
    pub(super) fn of(position: &Position, best: Option<MoveIndex>, target: f32) -> Option<Self> {
        let (board, columns) = with_layout!(
            position.setup(),
            <ROWS, WORDS> => {
                let tree = PackedTree::<ROWS, WORDS>::new(position, Network::built_in(), Instructions::best());
                (tree.tactics() != Tactics::Winning).then(|| tree.features())
            },
            None
        )?;
        let legal = position.legal_moves().map(|mv| 1 << index_of(mv, position.setup())).sum();
        Some(Self { board, columns: columns.into(), legal, best, target })
    }

    pub(super) fn all_in(games: &[Game]) -> Vec<Self> {
        games.par_iter().flat_map_iter(Self::all_of).collect()
    }

    fn all_of(game: &Game) -> Vec<Self> {
        let (mut later, mut targets) = (None, Vec::new());
        for &(played, finding) in game.turns.iter().rev() {
            later = finding.map(|Finding(best, chance)| match later {
                // A proof needs no hindsight, and what follows a slip says nothing of the position before it.
                Some(reply) if played == best && chance.fract() != 0.0 => {
                    chance + HINDSIGHT * (1.0 - reply - chance)
                }
                _ => chance,
            });
            targets.push(later);
        }
        let Some(setup) = game.setup() else { return Vec::new() };
        let mut position = Position::new(setup);
        let turns =
            game.turns.iter().zip(targets.into_iter().rev()).map_while(|(&(played, finding), target)| {
                let sample = finding.zip(target).and_then(|(Finding(best, chance), target)| {
                    Self::of(&position, (chance > 0.0).then_some(best), target)
                });
                let mv = position.legal_moves().find(|&mv| index_of(mv, &setup) == played)?;
                position.play(mv).ok().map(|()| sample)
            });
        turns.flatten().collect()
    }
}
