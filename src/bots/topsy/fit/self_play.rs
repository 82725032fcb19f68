//! Games of the network against itself, on boards of many sizes.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::recipe::Generation;
use crate::bots::topsy::Network;
use crate::bots::topsy::threat::after;
use crate::bots::{Bot, Breadth, Limits, Memory, Observer, Problem, SearchRequest, Verdict};
use crate::games::topsy::{Move, Position, Setup};
use crate::rules::{Ignore, scramble};
use crate::session::{Referee, Repetition};

/// Widths and heights that are never played, so that matches on them show how well the network carries over.
const HELD_OUT: [(u16, u16); 4] = [(9, 7), (6, 9), (12, 8), (13, 13)];
/// A game this long is going nowhere, and would crowd out the others.
const LONGEST_GAME: usize = 110;
/// How many random moves a game starts with. A short opening cannot fill even the smallest board.
const OPENING: Range<usize> = 1..10;
const SHORT_OPENING: Range<usize> = 2..5;
/// One move in this many is random, to show what bad positions look like.
const MOVES_TO_A_SLIP: u8 = 24;

#[derive(Deserialize, Serialize)]
pub(super) struct Game {
    /// Width, height and run.
    size: [u16; 3],
    is_classic: bool,
    /// Each as it was played, and what a search made of the position before it.
    pub(super) turns: Vec<(MoveIndex, Option<Finding>)>,
}

/// A drop's column, or from the width on, the disarray and the offset.
pub(super) type MoveIndex = u8;

/// The best move, and the points that the mover can expect.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Finding(pub(super) MoveIndex, pub(super) f32);

pub(super) fn index_of(mv: Move, setup: &Setup) -> MoveIndex {
    (match mv {
        Move::Drop(column) => column,
        Move::Disarray => setup.width(),
        Move::Offset | Move::Forfeit => setup.width() + 1,
    }) as MoveIndex
}

/// Mostly the boards that are most played.
pub(super) fn random_setup(dice: &mut fastrand::Rng, standard_percent: u8) -> Setup {
    let mut side = |least| dice.u16(least..=16).min(dice.u16(least..=16));
    let (width, height) = (side(5), side(4));
    let run = match (width.min(height), dice.u8(..10)) {
        (..=5, ..2) => 3,
        (..=7, ..8) | (_, ..3) => 4,
        (9.., 8..) => 6,
        _ => 5,
    };
    let (width, height, run) = match dice.u8(..20) {
        _ if dice.u8(..100) < standard_percent => (8, 8, 4),
        ..5 => (7, 6, 4),
        5..9 => (10, 10, 5),
        _ if HELD_OUT.contains(&(width, height)) => (width + 1, height, run),
        _ => (width, height, run),
    };
    Setup::new(width, height, run).unwrap_or_default().with_classic(dice.u8(..14) == 0)
}

/// A network with its own memory, that searches so many nodes for a move.
pub(super) struct Player {
    memory: Memory,
    nodes: u64,
}

impl Player {
    pub(super) fn new(network: &Arc<Network>, nodes: u64) -> Self {
        Self { memory: Memory::new(Memory::USUAL_MEBIBYTES, Some(Arc::clone(network))), nodes }
    }

    /// `None` once the game is over, or too long.
    pub(super) fn choose(
        &mut self,
        referee: &Referee<Position>,
        noise: i32,
        seed: u64,
    ) -> Option<(Move, Verdict)> {
        let problem = Problem::of(referee).filter(|problem| problem.moves_played < LONGEST_GAME)?;
        // With a depth, a classic game is not handed to the solver.
        let limits = Limits { time: None, depth: Some(u32::MAX), nodes: Some(self.nodes) };
        let request = SearchRequest { noise, seed, ..SearchRequest::new(limits, Breadth::BestMove) };
        let observer = Observer { stop: &AtomicBool::new(false), progress: &mut |_| {} };
        Some(Position::analyse(&problem, &request, &mut self.memory, observer).best())
    }
}

impl Game {
    pub(super) fn play(network: &Arc<Network>, plan: &Generation, seed: u64) -> Self {
        let mut dice = fastrand::Rng::with_seed(scramble(seed));
        let (setup, noise) = (random_setup(&mut dice, plan.standard_percent), dice.i32(0..12));
        let opens_with_drops = plan.has_short_openings && dice.bool();
        let random_moves = dice.usize(if opens_with_drops { SHORT_OPENING } else { OPENING });
        let mut referee = Referee::<Position>::new(Position::new(setup), Repetition::DrawsAt(3));
        let (mut player, mut turns) = (Player::new(network, plan.nodes), Vec::new());
        loop {
            let is_opening = turns.len() < random_moves;
            let mut moves = referee.legal_moves();
            moves.retain(|mv| matches!(mv, Move::Drop(_)) || !(is_opening && opens_with_drops));
            let Some(random) = dice.choice(moves) else { break };
            let (mv, finding) = if is_opening {
                (random, None)
            } else {
                let Some((best, verdict)) = player.choose(&referee, noise, dice.u64(..)) else { break };
                let slips = dice.u8(..MOVES_TO_A_SLIP) == 0
                    && matches!(verdict, Verdict::Score(_))
                    && !loses_at_once(referee.game(), random);
                (if slips { random } else { best }, Some(Finding(index_of(best, &setup), verdict.chance())))
            };
            turns.extend(referee.play(mv, &mut Ignore).ok().map(|()| (index_of(mv, &setup), finding)));
        }
        Self { size: [setup.width(), setup.height(), setup.run()], is_classic: setup.is_classic(), turns }
    }

    pub(super) fn setup(&self) -> Option<Setup> {
        let [width, height, run] = self.size;
        Some(Setup::new(width, height, run).ok()?.with_classic(self.is_classic))
    }
}

fn loses_at_once(position: &Position, mv: Move) -> bool {
    let is_lost = |end: &Position| {
        end.outcome().and_then(|outcome| outcome.winner()) == position.to_move().map(|side| !side)
    };
    after(position, mv).is_some_and(|next| {
        is_lost(&next) || next.legal_moves().filter_map(|reply| after(&next, reply)).any(|end| is_lost(&end))
    })
}
