//! What the record says of someone's play, and when it keeps quiet.

use serde_json::{Value, json};

use super::*;
use crate::record::Notes;
use crate::store::{Attempt, Finish, MemoryShelf};

const BY_DISARRAY: &str = "players: Ada, cpu:2\n0 0 2 2 7 1 7 3 5 !";
const BY_DROP: &str = "players: Ada, cpu:2\n0 7 0 7 0 7 3 7";
const WON_AS_WHITE: &str = "players: cpu:2, Ada\n0 7 0 7 0 7 3 7";

fn result(game: &str, number: usize) -> GameResult {
    let mut notes = Notes::default();
    notes.date = Some(format!("2026-03-01 10:{number:02}"));
    GameResult::of(&session(game), &notes).unwrap()
}

fn with_games(games: &[(&str, usize)]) -> Progress {
    let games = games.iter().flat_map(|&(game, times)| std::iter::repeat_n(game, times));
    Progress {
        games: games.zip(0..).map(|(game, number)| result(game, number)).collect(),
        ..Progress::default()
    }
}

fn report(progress: &Progress) -> Value {
    let shelf = MemoryShelf::<Progress>::default();
    shelf.update(&mut |kept| kept.clone_from(progress));
    Stats::read(&shelf, DAY).unwrap().to_json()
}

fn insights(progress: &Progress) -> Value {
    report(progress)["games"]["topsy-turvy"]["insights"].take()
}

#[test]
fn a_result_says_what_ended_the_game() {
    let games = [
        (BY_DISARRAY, Finish::Disarray),
        (BY_DROP, Finish::Drop),
        ("players: Ada, cpu:2\n5 4 3 4 3 3 4 5 6 5 2 5 5 4 ^", Finish::Offset),
        ("players: Ada, cpu:2\nclock: 1+0\nending: black timeout", Finish::Clock),
        ("game: focus\nplayers: Ada, cpu:2\nending: red resigned", Finish::Resignation),
    ];
    for (game, finish) in games {
        assert_eq!(result(game, 0).finish, Some(finish), "{game}");
    }
}

#[test]
fn the_usual_loss_leads_to_its_lesson_and_then_to_its_puzzles() {
    assert_eq!(insights(&with_games(&[(BY_DISARRAY, 4)])), json!({}));
    let mut progress = with_games(&[(BY_DISARRAY, 4), (BY_DROP, 2)]);
    let losses = insights(&progress)["losses"].take();
    assert_eq!(losses["sentence"], "You usually lose to a disarray: 4 of 6.");
    assert_eq!(losses["counts"], json!({ "drop": 2, "disarray": 4 }));
    assert_eq!(losses["practice"], "topsy-turvy learn their-disarray");
    progress.lessons.insert("their-disarray".into());
    assert_eq!(insights(&progress)["losses"]["practice"], "topsy-turvy puzzle --motif turned-line");
    assert!(insights(&with_games(&[(BY_DISARRAY, 3), (BY_DROP, 3)]))["losses"]["practice"].is_null());
}

#[test]
fn each_seat_with_enough_games_has_its_score() {
    let seats = |white| insights(&with_games(&[(BY_DROP, 5), (WON_AS_WHITE, white)]))["seats"].take();
    assert!(seats(4)["sentence"] == "You score 0% as Black (5 games)." && seats(4)["practice"].is_null());
    assert_eq!(seats(6)["sentence"], "You score 0% as Black (5 games) and 100% as White (6 games).");
    assert_eq!(seats(6)["practice"], "topsy-turvy learn double-threat");
}

#[test]
fn accuracy_has_a_trend_after_ten_games() {
    let trend = |games, step: f32| {
        let mut progress = with_games(&[(BY_DROP, games)]);
        let figures = progress
            .games
            .iter()
            .zip(0_u8..)
            .map(|(game, index)| (game.id.clone(), 60.0 + step * f32::from(index)));
        progress.accuracy = figures.collect();
        insights(&progress)["accuracy"]["trend"].take()
    };
    assert_eq!([trend(10, 1.0), trend(10, 0.2), trend(30, -1.0)], ["rising", "steady", "falling"]);
    assert!(trend(9, 1.0).is_null());
}

#[test]
fn the_weakest_motif_is_judged_by_first_tries() {
    let attempts = |motif, other, success| {
        let puzzles = Puzzle::all()
            .iter()
            .filter(move |puzzle| puzzle.motifs.contains(motif) && !puzzle.motifs.contains(other));
        puzzles.take(5).map(move |puzzle| Attempt { id: puzzle.id, date: DAY, success, against: None })
    };
    let solved = || attempts(Motif::DoubleThreat, Motif::DoubleLine, Success::Solved);
    let of = |puzzles| report(&Progress { puzzles, ..Progress::default() })["puzzles"]["insights"].take();
    assert_eq!(of(solved().collect()), json!({}));
    let tries = [Success::Missed, Success::Solved]
        .map(|success| attempts(Motif::DoubleLine, Motif::DoubleThreat, success));
    let found = of(solved().chain(tries.into_iter().flatten()).collect());
    assert_eq!(found["weakest_motif"]["practice"], "topsy-turvy puzzle --motif double-line");
    assert_eq!([&found["weakest_motif"]["solved"], &found["strongest_motif"]["solved"]], [0, 5]);
}
