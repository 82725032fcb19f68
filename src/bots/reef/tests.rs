//! The network's file, what the search knows, and its fitting.

use std::sync::atomic::AtomicBool;

use super::features::{ROWS, STAGES};
use super::fit;
use super::network::{LANES, Network};
use super::policy::Policy;
use crate::bots::{Bot, Breadth, Limits, Problem, SearchRequest};
use crate::games::reef::{Move, Position, Seat, Setup};
use crate::rules::Ignore;
use crate::session::{Referee, Repetition};

/// Each position of a game that the network plays against itself.
fn game(seats: usize, seed: u64) -> impl Iterator<Item = Referee<Position>> {
    let start = Referee::new(Position::new(Setup::shuffled(seats, seed).unwrap()), Repetition::Off);
    std::iter::successors(Some(start), |referee| {
        let (mut next, mv) = (referee.clone(), Policy::new(Network::built_in()).best_move(referee.game())?);
        next.play(mv, &mut Ignore).ok().map(|()| next)
    })
}

#[test]
fn the_weights_fit_the_network() {
    assert_eq!(include_bytes!("../../../assets/weights/reef.bin").len(), 2 * (ROWS * LANES + STAGES));
}

#[test]
fn a_sampled_world_agrees_with_the_view_and_with_the_cards_seen_drawn() {
    let (mut dice, mut drawn) = (fastrand::Rng::with_seed(1), Vec::new());
    let positions: Vec<_> = game(3, 4).collect();
    for pair in positions.windows(2).filter(|pair| !pair[1].status().is_over()) {
        let (before, real) = (pair[0].game().table(), pair[1].game());
        drawn.extend(before.cards_on_offer());
        let problem = Problem::of(&pair[1]).unwrap();
        let world = Position::sample(&problem.view, &problem.sightings, &mut dice);
        assert_eq!(world.view(Some(problem.mover)), problem.view);
        for seat in Seat::first(3) {
            let known = |position: &Position| {
                Vec::from_iter(position.table().hand(seat).unwrap().filter(|card| drawn.contains(card)))
            };
            assert_eq!(known(&world), known(real));
        }
    }
}

#[test]
fn the_chances_add_up_and_hold_steady_and_the_moves_listed_are_different_ideas() {
    let request = SearchRequest::new(Limits::nodes(20_000), Breadth::EveryMove);
    let analyse = |referee: Referee<Position>| {
        Some(Position::analyse_alone(&Problem::of(&referee)?, &request, &AtomicBool::new(false)))
    };
    let analyses: Vec<_> = game(2, 9).skip(2).take(30).filter_map(analyse).collect();
    for analysis in &analyses {
        assert_eq!(analysis.percentages().iter().sum::<u32>(), 100);
        assert!(
            !matches!(analysis.moves[..], [(Move::Play(one, _), _), (Move::Play(other, _), _), ..] if one == other)
        );
    }
    let swings: f32 = analyses.windows(2).map(|pair| (pair[0].chances[0] - pair[1].chances[0]).abs()).sum();
    assert!(swings / 29.0 < 0.12, "{swings}");
}

#[test]
fn a_fit_that_is_stopped_and_run_again_gives_the_same_weights() {
    let folder = tempfile::TempDir::new().unwrap();
    let fit = |name, games| fit::fit(&folder.path().join(name), games, |_| {}).unwrap();
    assert_ne!(fit("stopped", 50), fit("whole", 100));
    assert_eq!(fit("stopped", 100), fit("whole", 100));
}
