//! One game of the network against itself, as positions to learn from.

use std::sync::atomic::AtomicBool;

use crate::bots::search::{self, Tactics, Tree};
use crate::bots::topsy::features;
use crate::bots::topsy::network::Network;
use crate::bots::topsy::packed_tree::PackedTree;
use crate::bots::topsy::shape::{Shape, cells};
use crate::bots::{Breadth, Limits, Observer, Problem, SearchRequest, TranspositionTable, Verdict};
use crate::games::topsy::{Position, Setup};
use crate::rules::{Ignore, Status};
use crate::session::{Referee, Repetition};

/// How much of a target is the game's result. The rest is the search's own opinion.
const RESULT_SHARE: f32 = 0.25;
/// A game this long is going nowhere, and would crowd out the others.
const LONGEST_GAME: usize = 110;

pub(super) struct Sample {
    pub(super) features: Box<[u16]>,
    /// The points that the mover can expect.
    pub(super) target: f32,
}

pub(super) fn game(network: Option<&Network>, nodes: u64, seed: u64) -> Vec<Sample> {
    let (setup, mut dice) = (Setup::default(), fastrand::Rng::with_seed(crate::rules::scramble(seed)));
    let Some(shape) = Shape::of(&setup) else { return Vec::new() };
    let mut referee = Referee::<Position>::new(Position::new(setup), Repetition::DrawsAt(2));
    let (random_moves, mut table, stop) =
        (dice.usize(2..12), TranspositionTable::default(), AtomicBool::new(false));
    let mut seen = Vec::new();
    while let Some(problem) = Problem::of(&referee).filter(|problem| problem.moves_played < LONGEST_GAME) {
        let tree = PackedTree::new(&problem.view, shape, network);
        let request = SearchRequest {
            noise: dice.i32(0..40),
            seed: dice.u64(..),
            ..SearchRequest::new(Limits::nodes(nodes), Breadth::BestMove)
        };
        let mv = if problem.moves_played < random_moves {
            dice.choice(referee.legal_moves())
        } else {
            let observer = Observer { stop: &stop, progress: &mut |_| {} };
            let (best, verdict) =
                search::analyse(tree.clone(), &problem, &request, &mut table, observer).best();
            // The search never asks for an estimate where it can see a win.
            if tree.tactics() != Tactics::Winning {
                seen.push((
                    problem.mover,
                    Sample { features: active_features(&shape, &tree), target: verdict.chance() },
                ));
            }
            // An occasional slip shows what bad positions look like.
            let slips = matches!(verdict, Verdict::Score(_))
                && tree.tactics() == Tactics::Quiet
                && dice.u8(..20) == 0;
            if slips { dice.choice(referee.legal_moves()) } else { Some(best) }
        };
        if mv.is_none_or(|mv| referee.play(mv, &mut Ignore).is_err()) {
            break;
        }
    }
    let blend = |(mover, sample): (_, Sample)| {
        let result = if let Status::Won(winners) = referee.status() {
            f32::from(winners.contains(mover))
        } else {
            0.5
        };
        Sample { target: sample.target + RESULT_SHARE * (result - sample.target), ..sample }
    };
    seen.into_iter().map(blend).collect()
}

fn active_features(shape: &Shape, tree: &PackedTree<'_>) -> Box<[u16]> {
    let (packed, mut active) = (tree.packed(), Vec::new());
    let height = |cell: usize| packed.occupied().to_le_bytes()[cell / 8].count_ones() as usize;
    for who in 0..2 {
        active.extend(cells(packed.pieces[who]).flat_map(|cell| features::of_piece(who, cell, height(cell))));
    }
    features::of_position(shape, packed, packed.pieces.map(|pieces| shape.completions(pieces)), |feature| {
        active.push(feature)
    });
    active.into_iter().map(|feature| feature as u16).collect()
}
