//! The built-in puzzles, held to the rules and to what is said of them.

use std::collections::{HashMap, HashSet};

use strum::VariantArray;

use super::making::{is_sound, look_alike, mine, motifs, rate, reached_by, select};
use super::*;
use crate::bots::tests::can_win;
use crate::games::topsy::Position;
use crate::rules::{Ignore, Status};
use crate::session::{Referee, Repetition};

fn start_of(puzzle: &Puzzle) -> Referee<Position> {
    let mut referee = Referee::new(Position::default(), Repetition::Off);
    puzzle.moves.iter().for_each(|&mv| referee.play(mv, &mut Ignore).unwrap());
    referee
}

fn sample(count: usize, is_wanted: impl Fn(&&Puzzle) -> bool) -> Vec<&'static Puzzle> {
    fastrand::Rng::with_seed(1).choose_multiple(Puzzle::all().iter().filter(is_wanted), count)
}

#[test]
fn every_line_reads_and_is_written_back() {
    assert!(Puzzle::all().iter().map(Puzzle::to_string).eq(BUILT_IN.lines()));
    assert!(Puzzle::all().is_sorted_by(|one, next| one.id < next.id));
    assert!(Puzzle::all().len() >= 2000 && BUILT_IN.len() < 300_000);
}

#[test]
fn every_solution_is_legal_and_ends_as_its_goal_says() {
    for puzzle in Puzzle::all() {
        let mut referee = start_of(puzzle);
        let solver = referee.status().to_move().unwrap();
        puzzle.solution.iter().for_each(|&mv| referee.play(mv, &mut Ignore).unwrap());
        match puzzle.goal {
            Goal::Win => assert_eq!(referee.status(), Status::Won(solver.into()), "{puzzle}"),
            Goal::Save => assert!(referee.status().winners().is_empty() && puzzle.length() == 1, "{puzzle}"),
        }
        assert!(puzzle.solution.len() % 2 == 1 && puzzle.length() <= 6, "{puzzle}");
        assert_eq!(puzzle.motifs, motifs(&reached_by(&puzzle.moves), puzzle.goal, &puzzle.solution));
    }
}

#[test]
fn the_set_is_varied() {
    let (all, mut first_moves) = (Puzzle::all(), HashMap::new());
    let boards: HashSet<u64> = all.iter().map(|puzzle| look_alike(&reached_by(&puzzle.moves))).collect();
    assert_eq!(boards.len(), all.len(), "a board comes twice, or with its mirror image");
    all.iter().for_each(|puzzle| *first_moves.entry(puzzle.solution[0]).or_insert(0) += 1);
    assert!(first_moves.values().all(|count| 3 * count <= all.len()), "{first_moves:?}");
    let is_special =
        |puzzle: &&Puzzle| puzzle.solution.iter().step_by(2).any(|mv| !matches!(mv, Move::Drop(_)));
    assert!(2 * all.iter().filter(is_special).count() >= all.len());
    assert!(
        Motif::VARIANTS.iter().all(|&motif| sample(50, |puzzle| puzzle.motifs.contains(motif)).len() == 50)
    );
    assert!((1..=6).all(|length| sample(50, |puzzle| puzzle.length() == length).len() == 50));
}

#[test]
fn a_sample_is_proven_again() {
    for length in 1..=6 {
        for puzzle in sample(14 - 2 * length, |puzzle| puzzle.length() == length) {
            assert!(is_sound(puzzle), "{puzzle}");
        }
    }
}

#[test]
fn the_rules_alone_agree_that_short_wins_have_one_first_move() {
    for puzzle in sample(12, |puzzle| puzzle.motifs.contains(Motif::Short)) {
        let mut referee = start_of(puzzle);
        let solver = referee.status().to_move().unwrap();
        for mv in referee.legal_moves() {
            referee.play(mv, &mut Ignore).unwrap();
            let wins = can_win(&mut referee, solver, puzzle.solution.len() as u32 - 1);
            assert_eq!(wins, mv == puzzle.solution[0], "{mv} in {puzzle}");
            referee.take_back();
        }
    }
}

#[test]
fn mining_gives_sound_puzzles_and_one_game_is_too_few_for_a_set() {
    let mined = (0..).map(mine).find(|puzzles| !puzzles.is_empty()).unwrap();
    assert!(mined.iter().all(is_sound));
    assert!(select(&[mined]).is_err());
}

#[test]
fn a_sample_is_rated_as_the_list_has_it() {
    for puzzle in sample(3, |_| true) {
        assert_eq!(rate(puzzle), puzzle.rating, "{puzzle}");
    }
}

#[test]
fn ids_and_motifs_read_as_people_type_them() {
    assert_eq!(" #004AE".parse::<PuzzleId>().unwrap().to_string(), "004ae");
    assert!(["4ae", "+04ae", "004ag", ""].iter().all(|text| text.parse::<PuzzleId>().is_err()));
    assert_eq!("Double Threat".parse(), Ok(Motif::DoubleThreat));
    assert!("fork".parse::<Motif>().unwrap_err().to_string().contains("double-threat"));
}
