//! The search's own positions, held to the rules.

use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::*;
use crate::bots::search::{End, Tactics, Tree, Wanted};
use crate::bots::{self, Breadth, Limits, Verdict};
use crate::games::topsy::Setup;
use crate::rules::Game;
use crate::testing::{seeded, session};

fn setups(longest_side: u16) -> impl Strategy<Value = Setup> {
    (1..=longest_side, 1..=longest_side, 1..=8_u16, 0..8_u8).prop_map(|(width, height, run, roll)| {
        Setup::new(width, height, run.min(width.max(height))).unwrap().with_classic(roll == 0)
    })
}

fn wins(position: &Position, mv: Move) -> bool {
    let mut after = position.clone();
    after.play(mv).unwrap();
    after.outcome().and_then(|outcome| outcome.winner()) == position.to_move()
}

fn listed(tree: &impl Tree<Move = Move>, wanted: Wanted) -> Vec<(search::Code, Move)> {
    let mut codes = Vec::new();
    tree.list(wanted, &mut codes);
    codes.into_iter().map(|(code, _)| (code, tree.decode(code).unwrap())).collect()
}

/// Plays one random game on both, and after each move compares the tree with a fresh one.
fn walk_in_lockstep<T: Tree<Move = Move>>(setup: Setup, seed: u64, tree_of: impl Fn(&Position) -> T) {
    let (mut position, mut dice) = (Position::new(setup), fastrand::Rng::with_seed(seed));
    let mut tree = tree_of(&position);
    for _ in 0..150 {
        let (moves, fresh, mover) = (listed(&tree, Wanted::All), tree_of(&position), position.to_move());
        assert!(moves.iter().map(|&(_, mv)| mv).eq(position.legal_moves()));
        assert_eq!(
            (tree.key(), tree.estimate(), tree.tactics()),
            (fresh.key(), fresh.estimate(), fresh.tactics())
        );
        assert_eq!(tree.fingerprint(), position.fingerprint());
        let can_win = position.legal_moves().any(|mv| wins(&position, mv));
        assert!(if tree.tactics() == Tactics::Winning { can_win } else { !(can_win && T::SEES_EVERY_WIN) });
        if tree.tactics() == Tactics::Threatened {
            let defences = listed(&tree, Wanted::Defences);
            for &(_, mv) in moves.iter().filter(|mv| !defences.contains(mv)) {
                let mut after = position.clone();
                after.play(mv).unwrap();
                assert!(
                    after.legal_moves().any(|reply| wins(&after, reply)),
                    "{mv} was left out, but defends"
                );
            }
        }
        let (code, mv) = *dice.choice(&moves).unwrap();
        tree.play(code);
        tree.take_back();
        assert_eq!(tree.key(), fresh.key());
        tree.play(code);
        position.play(mv).unwrap();
        let end = position.outcome().map(|outcome| match outcome.winner() {
            None => End::Drawn,
            winner if winner == mover => End::Lost,
            Some(_) => End::Won,
        });
        assert_eq!(tree.end(), end);
        if end.is_some() {
            return;
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_packed_position_follows_the_rules(
        setup in prop_oneof![Just(Setup::default()), setups(8)],
        seed: u64,
    ) {
        let network = Network::built_in().filter(|_| Network::suits(&setup));
        let shape = Shape::of(&setup).unwrap();
        walk_in_lockstep(setup, seed, |position| PackedTree::new(position, shape, network));
    }

    #[test]
    fn the_wide_position_follows_the_rules(setup in setups(18), seed: u64) {
        walk_in_lockstep(setup, seed, WideTree::new);
    }
}

#[test]
fn the_packed_position_counts_as_the_rules_do() {
    assert_eq!(packed_perft(&Position::default(), 7), Some(7_491_833));
    assert_eq!(packed_perft(&Position::new(Setup::new(3, 3, 3).unwrap()), 9), Some(517_162));
}

#[test]
fn the_built_in_weights_fit_the_network() {
    assert!(Network::built_in().is_some());
}

fn analyse(record: &str, limits: Limits) -> (Analysis<Move>, String) {
    let problem = Problem::of(session::<Position>(record).referee()).unwrap();
    let analysis = Position::analyse_alone(
        &problem,
        &SearchRequest::new(limits, Breadth::EveryMove),
        &AtomicBool::new(false),
    );
    let tip = bots::tip(&problem, &analysis);
    (analysis, tip)
}

#[test]
fn tips_give_concrete_reasons() {
    let tip = |record| analyse(record, Limits { depth: Some(5), ..Limits::default() }).1;
    assert_eq!(tip("0 7 1 7 2 6"), "Column 3, as it wins at once.");
    assert_eq!(tip("classic: yes\n0 7 1 7 2"), "Column 3, as it stops a line in column 3.");
    assert!(tip("classic: yes\n3 3 4 4").ends_with(", as it wins in 3."));
    assert!(tip("classic: yes\n3 3 4 4 5").ends_with(", as every move loses, and it holds out for 2."));

    let position = session::<Position>("0 0 2 2 7 1 7 3").live().position().clone();
    assert_eq!(
        Position::reason_for(&position, Move::Offset).unwrap(),
        "otherwise a disarray gives White 4 in a line"
    );
}

#[test]
fn a_win_that_the_opponent_can_escape_by_repetition_is_not_called_proven() {
    // Black's three are open at both ends. White's disarray changes nothing, but may repeat a position.
    let verdict = |rule| {
        analyse(&format!("repetition: {rule}\n3 ! 4 ! 5"), Limits::nodes(20_000)).0.verdict_on(Move::Disarray)
    };
    assert_eq!(verdict("off"), Some(Verdict::LossIn(2)));
    let repeating = analyse("repetition: 2\n3 ! 4 ! 5 ! ", Limits::nodes(20_000)).0;
    assert_eq!(repeating.verdict_on(Move::Disarray), Some(Verdict::Score(0)));
    let escaping = analyse("repetition: 3\n3 ! 4 ! 5 ! ! !", Limits::nodes(20_000)).0;
    assert_eq!(escaping.verdict_on(Move::Disarray), Some(Verdict::Score(0)));
}

#[test]
fn a_fixed_search_visits_a_fixed_number_of_nodes() {
    // A change here means that the computer plays differently, and wants a match to show that it is no worse.
    let nodes = |record| analyse(record, Limits { depth: Some(7), ..Limits::default() }).0.nodes;
    insta::assert_debug_snapshot!([
        nodes("3 4 4 3 ^ 2"),
        nodes("width: 7\nheight: 6\n3 3"),
        nodes("width: 10\n4 5")
    ]);
}
