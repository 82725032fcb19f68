//! Monte Carlo search over worlds sampled from the mover's view.
//!
//! Each candidate starts at the network's opinion of it. Then all are played out for a few rounds in the same worlds,
//! so that the luck of the deal cancels, and those that fall behind drop out.

use rayon::prelude::*;

use super::network::{Network, chances};
use super::policy::{Beam, Policy, after};
use crate::bots::analysis::SCORE_SCALE;
use crate::bots::{Analysis, Breadth, Problem, SearchRequest, Verdict};
use crate::games::reef::{Card, Move, Position};
use crate::rules::scramble;

const WAYS_TO_PLAY_A_CARD: usize = 4;
/// The network's first opinion is averaged over so many worlds, and then weighs as much as so many rollouts.
const FIRST_WORLDS: u64 = 8;
const PRIOR_WEIGHT: f32 = 16.0;
pub(super) const ROUNDS_PLAYED_OUT: u32 = 3;
/// A candidate drops out once it trails by this many points, over the root of its weight.
const MARGIN: f32 = 6.0;
/// Noise is given in hundredths of a point.
const NOISE_UNIT: f32 = 0.01;

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// The sum of what it gained over the reference, the network's opinion included, and how many results that is.
    gains: f32,
    weight: f32,
    /// The same for all the ways of playing one card, or the best of them would always seem to shine.
    noise: f32,
    is_live: bool,
}

impl Candidate {
    fn gain(&self) -> f32 {
        self.gains / self.weight
    }

    fn appeal(&self) -> f32 {
        self.gain() + self.noise
    }
}

/// Moves that differ only in where the corals go, or in which card gets the point, are one idea.
fn idea(mv: Move) -> usize {
    if let Move::Play(card, _) | Move::Take(card) = mv { card.id().into() } else { 0 }
}

pub(super) struct Search<'a> {
    network: &'a Network,
    problem: &'a Problem<Position>,
    seed: u64,
    /// The first is the reference, which the network likes best.
    candidates: Vec<Candidate>,
    /// By seat, the points to expect after the reference.
    points: Vec<f32>,
    worlds: u64,
    pub(super) nodes: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(network: &'a Network, problem: &'a Problem<Position>, request: &SearchRequest) -> Self {
        let (seed, mover, mut policy) = (request.seed, problem.mover, Policy::new(network));
        let mut search = Self {
            network,
            problem,
            seed,
            candidates: Vec::new(),
            points: Vec::new(),
            worlds: FIRST_WORLDS,
            nodes: 0,
        };
        let worlds: Vec<Position> = (0..FIRST_WORLDS).map(|index| search.world(index)).collect();
        let mut moves: Vec<Move> = match request.breadth {
            Breadth::Glance => greediest_moves(problem, seed),
            _ => policy
                .options(&worlds[0], Beam::FULL, WAYS_TO_PLAY_A_CARD)
                .into_iter()
                .map(|(mv, _)| mv)
                .collect(),
        };
        moves.extend(problem.of_interest.filter(|mv| *mv != Move::Forfeit && !moves.contains(mv)));
        let mean = |mv, value: &dyn Fn(&Position) -> f32| {
            worlds.iter().filter_map(|world| after(world, mv)).map(|next| value(&next)).sum::<f32>()
                / worlds.len() as f32
        };
        let lead = |mv| match request.breadth {
            Breadth::Glance => mean(mv, &|next| next.table().score(mover) as f32),
            _ => mean(mv, &|next| network.lead(next.table(), mover)),
        };
        let mut leads: Vec<(Move, f32)> = moves.into_iter().map(|mv| (mv, lead(mv))).collect();
        leads.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (reference, best) = *leads.first().unwrap_or(&(Move::Forfeit, 0.0));
        let (mut dice, size) = (fastrand::Rng::with_seed(seed), -request.noise..=request.noise);
        let noises = [(); Card::COUNT + 1]
            .map(|()| (dice.i32(size.clone()) + dice.i32(size.clone())) as f32 * NOISE_UNIT);
        search.candidates = Vec::from_iter(leads.iter().map(|&(mv, lead)| Candidate {
            mv,
            gains: (lead - best) * PRIOR_WEIGHT,
            weight: PRIOR_WEIGHT,
            noise: noises[idea(mv)],
            is_live: true,
        }));
        search.points =
            Vec::from_iter(problem.view.each_seat().map(|seat| match problem.view.has_forfeited(seat) {
                true => f32::NEG_INFINITY,
                false => mean(reference, &|next| network.final_points(next.table(), seat)),
            }));
        search.nodes = policy.nodes + FIRST_WORLDS * (leads.len() * problem.view.seats()) as u64;
        search.drop_laggards();
        search
    }

    /// Whether more rollouts could change the choice.
    pub(super) fn is_open(&self) -> bool {
        self.candidates.iter().filter(|candidate| candidate.is_live).count() > 1
    }

    /// Plays the live candidates out in more worlds, each on its own thread if there is a `pool`. A world that is cut
    /// short counts for nothing.
    pub(super) fn deepen(
        &mut self,
        rounds: u32,
        pool: Option<&rayon::ThreadPool>,
        is_late: &(impl Fn() -> bool + Sync),
    ) {
        let worlds = self.worlds..self.worlds + pool.map_or(1, |pool| 2 * pool.current_num_threads()) as u64;
        let play = |index| self.play_out_all(&self.world(index), rounds, is_late);
        let results: Vec<_> = match pool {
            Some(pool) => pool.install(|| worlds.clone().into_par_iter().filter_map(play).collect()),
            None => worlds.clone().filter_map(play).collect(),
        };
        for (leads, nodes) in results {
            for (candidate, lead) in self.candidates.iter_mut().zip(&leads) {
                if let Some((lead, reference)) = lead.zip(leads[0]) {
                    (candidate.gains, candidate.weight) =
                        (candidate.gains + lead - reference, candidate.weight + 1.0);
                }
            }
            self.nodes += nodes;
        }
        self.worlds = worlds.end;
        self.drop_laggards();
    }

    /// The best way of each idea, and the move of interest.
    pub(super) fn analysis(&self, depth: u32) -> Analysis<Move> {
        let (mut ranked, mut is_listed) = (self.candidates.clone(), [false; Card::COUNT + 1]);
        ranked.sort_by(|one, other| other.appeal().total_cmp(&one.appeal()));
        ranked.retain(|candidate| {
            !std::mem::replace(&mut is_listed[idea(candidate.mv)], true)
                || Some(candidate.mv) == self.problem.of_interest
        });
        // What the best move gains is mostly what it was picked for, so it is not added to the mover's chances.
        let (spread, best) =
            (self.network.spread(&self.problem.view), ranked.first().map_or(0.0, Candidate::gain));
        let chances = chances(&self.points, spread);
        let own = chances[self.problem.mover.index()].clamp(1e-6, 1.0 - 1e-6);
        let score = |gain: f32| {
            Verdict::Score((((own / (1.0 - own)).ln() + (gain - best) / spread) * SCORE_SCALE) as i32)
        };
        let mut moves: Vec<_> =
            ranked.iter().map(|candidate| (candidate.mv, score(candidate.gain()))).collect();
        if moves.is_empty() {
            moves.push((Move::Forfeit, Verdict::Score(0)));
        }
        Analysis { line: vec![moves[0].0], moves, chances, depth, nodes: self.nodes }
    }

    fn world(&self, index: u64) -> Position {
        let dice = &mut fastrand::Rng::with_seed(scramble(scramble(self.seed) ^ index));
        Position::sample(&self.problem.view, &self.problem.sightings, dice)
    }

    /// The mover's lead at the end of each rollout, and the nodes that they took.
    fn play_out_all(
        &self,
        world: &Position,
        rounds: u32,
        is_late: &impl Fn() -> bool,
    ) -> Option<(Vec<Option<f32>>, u64)> {
        let (mut policy, mut leads) = (Policy::new(self.network), Vec::new());
        for (index, candidate) in self.candidates.iter().enumerate() {
            let is_wanted = index == 0 || candidate.is_live;
            let mut position = is_wanted.then(|| after(world, candidate.mv)).flatten();
            for _ in 0..rounds as usize * world.table().seats() {
                let Some(position) = &mut position else { break };
                let Some(mv) = policy.best_move(position) else { break };
                position.play(mv).ok().filter(|()| !is_late())?;
            }
            leads.push(position.map(|end| self.network.lead(end.table(), self.problem.mover)));
        }
        Some((leads, policy.nodes + 1))
    }

    fn drop_laggards(&mut self) {
        let best = self.candidates.iter().map(Candidate::appeal).fold(f32::MIN, f32::max);
        for candidate in &mut self.candidates {
            candidate.is_live = best - candidate.appeal() < MARGIN / candidate.weight.sqrt();
        }
    }
}

/// For each idea, a way that scores the most at once.
fn greediest_moves(problem: &Problem<Position>, seed: u64) -> Vec<Move> {
    let (board, mut is_listed) = (problem.view.board(problem.mover), [false; Card::COUNT + 1]);
    let mut moves: Vec<Move> = problem.view.legal_moves().collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut moves);
    moves.sort_by_cached_key(|&mv| match mv {
        Move::Play(card, placements) => {
            board.after(placements.as_slice()).map_or(0, |board| -i64::from(card.score(&board)))
        }
        _ => 0,
    });
    moves.retain(|&mv| !std::mem::replace(&mut is_listed[idea(mv)], true));
    moves
}
