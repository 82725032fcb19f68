//! The search's own positions, held to the rules.

use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::*;
use crate::bots::search::{End, Tactics, Tree, Wanted};
use crate::bots::tests::can_win;
use crate::bots::{self, Breadth, Budget, Limits, Strength, Verdict};
use crate::games::AnyMove;
use crate::games::topsy::Setup;
use crate::rules::{Game, Ignore, Seat, Status};
use crate::session::{Level, Referee, Repetition};
use crate::testing::{referee, seeded, session};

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

fn listed(tree: &mut impl Tree<Move = Move>, wanted: Wanted) -> Vec<(search::Code, Move)> {
    let mut codes = Vec::new();
    tree.list(wanted, &mut codes);
    codes.into_iter().map(|(code, _)| (code, tree.decode(code).unwrap())).collect()
}

/// Plays one random game on both, and after each move compares the tree with a fresh one.
fn walk_in_lockstep<T: Tree<Move = Move>>(setup: Setup, seed: u64, tree_of: impl Fn(&Position) -> T) {
    let (mut position, mut dice) = (Position::new(setup), fastrand::Rng::with_seed(seed));
    let (mut tree, mut last) = (tree_of(&position), None);
    for _ in 0..150 {
        let (moves, mut fresh, mover) =
            (listed(&mut tree, Wanted::All), tree_of(&position), position.to_move());
        assert!(moves.iter().map(|&(_, mv)| mv).eq(position.legal_moves()));
        assert_eq!(
            (tree.key(), tree.estimate(), tree.tactics()),
            (fresh.key(), fresh.estimate(), fresh.tactics())
        );
        assert!(tree.is_among(&[position.fingerprint()]) && !tree.is_among(&[position.fingerprint() ^ 1]));
        let is_winning = position.legal_moves().any(|mv| wins(&position, mv));
        assert_eq!(tree.tactics() == Tactics::Winning, is_winning);
        let draws = |mv| {
            threat::after(&position, mv)
                .and_then(|end| end.outcome())
                .is_some_and(|end| end.winner().is_none())
        };
        let can_draw = last == Some(Move::Disarray) || [Move::Disarray, Move::Offset].into_iter().any(draws);
        assert!(is_winning || tree.has_a_draw_in_hand() == can_draw, "{position:?}");
        if tree.tactics() == Tactics::Threatened && tree.list(Wanted::Defences, &mut Vec::new()) {
            let defences = listed(&mut tree, Wanted::Defences);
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
        last = Some(mv);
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
        setup in prop_oneof![Just(Setup::default()), setups(8), setups(16)],
        seed: u64,
    ) {
        with_layout!(
            &setup,
            <ROWS, WORDS> => walk_in_lockstep(setup, seed, packed::<ROWS, WORDS>),
            unreachable!("{setup:?} fits no layout")
        );
    }

    #[test]
    fn the_wide_position_follows_the_rules(setup in setups(24), seed: u64) {
        walk_in_lockstep(setup, seed, wide);
    }

    #[test]
    fn both_positions_see_a_board_alike(setup in setups(16), seed: u64) {
        for position in random_game(setup, seed) {
            let (mut wide, mut packed) = (wide(&position), packed::<16, 4>(&position));
            prop_assert_eq!((wide.tactics(), wide.estimate()), (packed.tactics(), packed.estimate()), "{:?}", position);
        }
    }
}

fn packed<const ROWS: usize, const WORDS: usize>(position: &Position) -> PackedTree<'static, ROWS, WORDS> {
    PackedTree::new(position, Network::built_in(), Instructions::best())
}

fn wide(position: &Position) -> WideTree<'static> {
    WideTree::new(position, Network::built_in(), Instructions::best())
}

/// Its first positions, while it is unfinished.
pub(super) fn random_game(setup: Setup, seed: u64) -> impl Iterator<Item = Position> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let next = move |position: &Position| {
        let mut next = position.clone();
        next.play(dice.choice(position.legal_moves().collect::<Vec<_>>())?).ok()?;
        next.outcome().is_none().then_some(next)
    };
    std::iter::successors(Some(Position::new(setup)), next).take(40)
}

#[test]
fn vector_instructions_give_the_same_moves_as_plain_ones() {
    for (width, height, run) in [(8, 8, 4), (7, 6, 3), (13, 7, 4), (10, 10, 5), (16, 16, 6), (30, 20, 5)] {
        for position in random_game(Setup::new(width, height, run).unwrap(), 1).step_by(4) {
            let problem = Problem::of(&Referee::new(position, Repetition::Off)).unwrap();
            let request = SearchRequest::new(Limits::nodes(1_000), Breadth::EveryMove);
            let [plain, vectors] = [Instructions::PLAIN, Instructions::best()]
                .map(|instructions| search_on(instructions, &problem, &request));
            assert_eq!((plain.moves, plain.line, plain.nodes), (vectors.moves, vectors.line, vectors.nodes));
        }
    }
}

#[test]
fn a_win_that_a_special_move_would_bring_is_a_threat() {
    let mut seen = [0; 2];
    for position in (0..1500).flat_map(|seed| random_game(Setup::new(6, 6, 4).unwrap(), seed)) {
        let allows_an_offset = |drop| {
            let mut after = position.clone();
            after.play(drop).is_ok() && after.check(Move::Offset).is_ok() && wins(&after, Move::Offset)
        };
        let fears_offset =
            position.legal_moves().filter(|mv| matches!(mv, Move::Drop(_))).all(allows_an_offset);
        for (count, is_threatened) in seen.iter_mut().zip([turns_into_a_loss(&position), fears_offset]) {
            *count += usize::from(is_threatened);
            assert!(!is_threatened || packed::<8, 1>(&position).tactics() != Tactics::Quiet, "{position:?}");
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

fn turns_into_a_loss(position: &Position) -> bool {
    let mut turned = position.clone();
    turned.play(Move::Disarray).unwrap();
    turned.outcome().and_then(|outcome| outcome.winner()) == position.to_move().map(|side| !side)
}

#[test]
fn the_packed_position_counts_as_the_rules_do() {
    assert_eq!(packed_perft(&Position::default(), 7), Some(7_491_833));
    assert_eq!(packed_perft(&Position::new(Setup::new(3, 3, 3).unwrap()), 9), Some(517_162));
}

#[test]
fn a_weights_file_is_checked() {
    let mut bytes = include_bytes!("../../../assets/weights/topsy-turvy.bin").to_vec();
    assert!(Network::from_bytes(&bytes).is_ok() && Network::from_bytes(&bytes[2..]).is_err());
    bytes[1] = 0x7f;
    assert!(Network::from_bytes(&bytes).is_err());
}

#[test]
fn a_position_that_is_met_again_is_assessed_as_it_was() {
    let (start, mut dice) = (Position::default(), fastrand::Rng::with_seed(1));
    let mut tree = packed::<8, 1>(&start);
    for _ in 0..3_000 {
        let mut position = start.clone();
        for _ in 0..4 {
            let (code, mv) = dice.choice(listed(&mut tree, Wanted::All)).unwrap();
            tree.play(code);
            position.play(mv).unwrap();
            let (mut fresh, mut moves) = (packed::<8, 1>(&position), [Vec::new(), Vec::new()]);
            tree.list(Wanted::Promising, &mut moves[0]);
            fresh.list(Wanted::Promising, &mut moves[1]);
            assert_eq!((tree.estimate(), &moves[0]), (fresh.estimate(), &moves[1]));
        }
        (0..4).for_each(|_| tree.take_back());
    }
}

#[test]
fn the_table_is_kept_from_one_search_to_the_next() {
    let problem = Problem::of(&referee::<Position>("3 4 4 3 ^ 2")).unwrap();
    let (request, mut memory) = (
        SearchRequest::new(Limits { depth: Some(10), ..Limits::default() }, Breadth::BestMove),
        Memory::default(),
    );
    let [first, second] = [(); 2].map(|()| {
        Position::analyse(
            &problem,
            &request,
            &mut memory,
            Observer { stop: &false.into(), progress: &mut |_| {} },
        )
        .nodes
    });
    assert!(second < first / 2, "{first} and then {second}");
}

#[test]
fn connect_four_is_exact_from_the_first_move() {
    let classic = |moves| format!("classic: yes\nwidth: 7\nheight: 6\n{moves}");
    let start = analyse(&classic(""), Limits::nodes(1)).0;
    let [side, near] = [Verdict::LossIn(40), Verdict::LossIn(42)];
    let columns = [side, near, Verdict::Drawn, Verdict::WinIn(41), Verdict::Drawn, near, side];
    assert!(
        (0..7).map(|column| start.verdict_on(Move::Drop(column))).eq(columns.map(Some)),
        "{:?}",
        start.moves
    );

    let problem = Problem::of(session(&classic("3 1")).referee()).unwrap();
    for seed in 0..5 {
        let mv = Strength::Level(Level::BEST).choose(
            &problem,
            seed,
            Budget::Unlimited,
            &mut Memory::default(),
            &false.into(),
        );
        assert!(matches!(mv, AnyMove::Topsy(Move::Drop(1 | 5))), "{mv}");
    }
}

fn analyse(record: &str, limits: Limits) -> (Analysis<Move>, String) {
    let game = session(record);
    let problem = Problem::of(game.referee()).unwrap();
    let analysis =
        problem.analyse_alone(&SearchRequest::new(limits, Breadth::EveryMove), &AtomicBool::new(false));
    (analysis.narrowed::<Position>(), game.text(&bots::tip(&problem, &analysis)))
}

#[test]
fn tips_give_concrete_reasons() {
    let tip = |record| analyse(record, Limits { depth: Some(5), ..Limits::default() }).1;
    assert_eq!(tip("0 7 1 7 2 6"), "Column 3, as it wins at once.");
    assert_eq!(tip("classic: yes\n0 7 1 7 2"), "Column 3, as it stops a line at column 3.");
    assert!(tip("classic: yes\n3 3 4 4").contains(", as it threatens lines at columns "));
    assert!(tip("classic: yes\n3 3 4 4").ends_with(", and wins in 3."));
    assert!(tip("classic: yes\n3 3 4 4 5").ends_with(", as every move loses, and it holds out for 2."));

    let game = session("0 0 2 2 7 1 7 3");
    assert_eq!(
        game.text(&bots::facts(&game.live().position().view(None), Move::Offset.into())[0].words),
        "stops White's line by disarray"
    );
}

#[test]
fn a_certain_draw_is_called_one() {
    let mut draws = [0; 2];
    for position in (0..300).flat_map(|seed| random_game(Setup::new(4, 3, 3).unwrap(), seed)) {
        let mut referee = Referee::new(position.clone(), Repetition::Off);
        let request = SearchRequest::new(Limits { depth: Some(4), ..Limits::default() }, Breadth::EveryMove);
        for (mv, verdict) in
            Position::analyse_alone(&Problem::of(&referee).unwrap(), &request, &false.into()).moves
        {
            referee.play(mv, &mut Ignore).unwrap();
            let is_over = referee.status().is_over();
            assert!(
                !is_over || (referee.status() == Status::Drawn) == (verdict == Verdict::Drawn),
                "{mv} in {position:?}"
            );
            if verdict == Verdict::Drawn {
                draws[usize::from(is_over)] += 1;
                assert!(!Seat::first(2).any(|seat| can_win(&mut referee, seat, 5)), "{mv} in {position:?}");
            }
            referee.take_back();
        }
    }
    assert!(draws.iter().all(|&count| count > 5), "{draws:?}");
}

#[test]
fn a_win_that_the_opponent_can_escape_by_repetition_is_not_called_proven() {
    // Black's three are open at both ends. White's disarray changes nothing, but may repeat a position.
    let verdict = |rule| {
        analyse(&format!("repetition: {rule}\n3 ! 4 ! 5"), Limits::nodes(20_000)).0.verdict_on(Move::Disarray)
    };
    assert_eq!(verdict("off"), Some(Verdict::LossIn(2)));
    let repeating = analyse("repetition: 2\n3 ! 4 ! 5 ! ", Limits::nodes(20_000)).0;
    assert_eq!(repeating.verdict_on(Move::Disarray), Some(Verdict::Drawn));
    let escaping = analyse("repetition: 3\n3 ! 4 ! 5 ! ! !", Limits::nodes(20_000)).0;
    assert_eq!(escaping.verdict_on(Move::Disarray), Some(Verdict::Drawn));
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
