//! Lessons, puzzles and ratings, played through with no screen.

mod insight;
mod own_errors;
mod ways_on;

use std::cmp::Ordering;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use jiff::civil::{Date, date};
use tempfile::TempDir;

use super::{
    Answer, Hints, Lesson, Practice, Rating, Report, Ruling, Selection, Stats, Tracker, daily, puzzles,
    record_game,
};
use crate::bots::{Goal, Motif, Puzzle};
use crate::games::topsy::Move;
use crate::games::{AnyMove, GameKind};
use crate::rules::{Game, Message};
use crate::session::{Command, Fairness, Level, Names};
use crate::store::{
    FileShelf, GameResult, Outcome, Preferences, Progress, Settings, SharedShelf, Shelf, Success,
};
use crate::testing::{sample, session};

const DAY: Date = date(2026, 3, 1);
static GO_ON: AtomicBool = AtomicBool::new(false);

fn new_shelf() -> (TempDir, SharedShelf<Progress>) {
    let folder = TempDir::new().unwrap();
    let shelf = Arc::new(FileShelf::new(folder.path().into()));
    (folder, shelf)
}

fn start(selection: Selection, day: Date, shelf: &SharedShelf<Progress>) -> Practice {
    selection.start(day, 7, None, Tracker::open(shelf)).unwrap()
}

fn text(message: &Message) -> String {
    message.text(&Names::in_text(GameKind::default(), &[]))
}

fn answer(practice: &Practice) -> AnyMove {
    practice.exercise().solution[practice.exercise().progress(practice.cursor())]
}

fn solve(practice: &mut Practice) {
    while !practice.is_over() {
        assert!(!practice.task().is_empty(), "{:?}", practice.caption());
        assert!(
            matches!(practice.attempt(answer(practice)), Ok(Answer::Right(_))),
            "{:?}",
            practice.caption()
        );
    }
}

fn wrong_moves(practice: &Practice) -> Vec<AnyMove> {
    let mut moves = Vec::new();
    practice.cursor().position().list_moves(&mut moves);
    moves.retain(|&mv| !practice.exercise().accepts(practice.cursor(), mv));
    moves
}

fn is_a_slower_win(ruling: &Ruling) -> bool {
    matches!(ruling, Ruling::Mistake(mistake) if mistake.is_a_slower_win)
}

/// Makes a move that is held against the solver.
fn miss(practice: &mut Practice) {
    for mv in wrong_moves(practice) {
        let Ok(Answer::Other(wrong)) = practice.attempt(mv) else { panic!("{mv} was taken") };
        let ruling = wrong.examine(&GO_ON);
        practice.conclude(&ruling);
        if !is_a_slower_win(&ruling) {
            return;
        }
    }
    panic!("every move wins");
}

#[test]
fn every_lesson_plays_through_and_answers_wrong_moves() {
    fn play(first: &Lesson, shelf: &SharedShelf<Progress>) {
        let mut practice = first.start(None, Tracker::open(shelf)).unwrap();
        loop {
            let (moves, script) = (wrong_moves(&practice), practice.exercise().script.clone());
            assert!(
                !script.text.is_empty() && !script.hint.is_empty() && !practice.exercise().praise.is_empty()
            );
            for mv in sample([moves[0], moves[moves.len() / 2]], 2, script.text.len()) {
                let Ok(Answer::Other(wrong)) = practice.attempt(mv) else { panic!("{mv} was taken") };
                let Ruling::Mistake(mistake) = wrong.examine(&GO_ON) else { panic!("{mv} was praised") };
                let (words, mut cursor) = (wrong.session.text(&mistake.words), wrong.cursor.clone());
                assert!(words.ends_with('.') && !words.contains("not the move"), "{words}");
                assert!(
                    mistake.refutation.iter().all(|&mv| cursor.play(mv, &mut crate::rules::Ignore).is_ok())
                );
            }
            solve(&mut practice);
            let exercise = practice.exercise();
            if exercise
                .tasks
                .iter()
                .map(|task| exercise.session.text(task))
                .any(|task| task.to_lowercase().ends_with("win.") || task.starts_with("Win"))
            {
                assert!(
                    practice.cursor().status().winners().contains(practice.exercise().solver()),
                    "{script:?}"
                );
            }
            if practice.go_on().is_err() {
                break;
            }
        }
    }
    let (_folder, shelf) = new_shelf();
    let courses: Vec<_> = Lesson::all().chunk_by(|one, other| one.game == other.game).collect();
    assert_eq!(Vec::from_iter(courses.iter().map(|course| course.len())), [12, 4, 4]);
    for course in courses {
        play(&course[0], &shelf);
    }
    assert_eq!(shelf.read().content.lessons.len(), Lesson::all().len());
}

#[test]
fn the_next_lesson_is_the_first_that_is_not_done() {
    let progress =
        Progress { lessons: ["line".to_owned(), "focus-cover".into()].into(), ..Progress::default() };
    let chosen = |name| Lesson::choose(name, &progress).map(|lesson| lesson.id.as_str());
    assert_eq!(
        [None, Some("Focus"), Some(" LINE "), Some("A block")].map(chosen),
        ["block", "focus-reach", "line", "block"].map(Ok)
    );
    assert!(chosen(Some("chess")).unwrap_err().to_string().contains("there is no lesson"));
}

#[test]
fn only_the_first_try_at_a_puzzle_is_rated_and_a_hinted_one_is_not() {
    let (_folder, shelf) = new_shelf();
    let rating = || Rating::at_puzzles(&shelf.read().content).points();
    let mut practice = start(Selection::Rated(None), DAY, &shelf);
    solve(&mut practice);
    let high = rating();
    assert!(high > 900 && practice.go_on().is_ok());
    miss(&mut practice);
    let low = rating();
    solve(&mut practice);
    assert!(low < high && rating() == low && practice.go_on().is_ok());
    let steps: Vec<_> = (0..3).map(|_| practice.hint().1).collect();
    assert_eq!((steps[0], steps[2]), (None, Some(answer(&practice))));
    solve(&mut practice);
    let successes = Vec::from_iter(shelf.read().content.puzzles.iter().map(|attempt| attempt.success));
    assert_eq!((rating(), successes), (low, vec![Success::Solved, Success::Missed, Success::Helped]));
}

#[test]
fn puzzles_are_near_the_rating_and_of_the_motif_and_missed_ones_return() {
    let (_folder, shelf) = new_shelf();
    let mut practice = start(Selection::Rated(Some(Motif::Offset)), DAY, &shelf);
    practice.give_up();
    let progress: Progress = shelf.read().content;
    let missed = Puzzle::with_id(progress.puzzles[0].id).unwrap();
    assert!(missed.motifs.contains(Motif::Offset) && missed.rating.abs_diff(900) < 100);
    assert_eq!(puzzles::due(&progress, DAY).count(), 0);

    let mut practice = start(Selection::Rated(None), DAY.tomorrow().unwrap(), &shelf);
    solve(&mut practice);
    assert!(practice.go_on().is_ok());
    assert_eq!(text(&practice.caption().subtitle), format!("{}, seen before", missed.id));
    solve(&mut practice);
    assert_eq!(puzzles::due(&shelf.read().content, date(2027, 1, 1)).count(), 0);
}

#[test]
fn a_slower_win_costs_nothing() {
    let (_folder, shelf) = new_shelf();
    let slower = Puzzle::all()
        .iter()
        .filter(|puzzle| puzzle.goal == Goal::Win && puzzle.length() == 1)
        .find_map(|puzzle| {
            let mut practice = start(Selection::One(puzzle), DAY, &shelf);
            let Ok(Answer::Other(wrong)) = practice.attempt(Move::Drop(3).into()) else { return None };
            Some((wrong.examine(&GO_ON), practice)).filter(|(ruling, _)| is_a_slower_win(ruling))
        });
    let (ruling, mut practice) = slower.unwrap();
    assert!(
        matches!(&ruling, Ruling::Mistake(mistake) if session("").text(&mistake.words).contains("wins too"))
    );
    practice.conclude(&ruling);
    solve(&mut practice);
    assert_eq!(shelf.read().content.puzzles.last().unwrap().success, Success::Solved);
}

#[test]
fn the_daily_puzzle_follows_from_the_date_and_keeps_a_streak() {
    let days = || DAY.series(jiff::Span::new().days(1));
    let ids: std::collections::BTreeSet<_> = days().take(365).map(|day| daily::puzzle_of(day).id).collect();
    assert_eq!(ids.len(), 365);

    let (_folder, shelf) = new_shelf();
    let mut lines = Vec::new();
    for (index, day) in days().enumerate().take(5).filter(|&(index, _)| index != 3) {
        let mut practice = start(Selection::Daily, day, &shelf);
        assert_eq!(practice.caption().line_to_share, None);
        if index == 1 {
            miss(&mut practice);
        }
        solve(&mut practice);
        lines.extend(practice.caption().line_to_share.clone());
    }
    assert_eq!(
        lines,
        [
            "Topsy-Turvy daily 2026-03-01: solved first time",
            "Topsy-Turvy daily 2026-03-02: solved in 2 tries, 2 days in a row",
            "Topsy-Turvy daily 2026-03-03: solved first time, 3 days in a row",
            "Topsy-Turvy daily 2026-03-05: solved first time",
        ]
    );
}

#[test]
fn a_streak_climbs_until_the_first_error() {
    let (_folder, shelf) = new_shelf();
    let mut practice = start(Selection::Streak, DAY, &shelf);
    for _ in 0..10 {
        assert_eq!(practice.hints(), Hints::Nothing);
        solve(&mut practice);
        assert!(practice.go_on().is_ok());
    }
    miss(&mut practice);
    assert_eq!(text(&practice.caption().standing), "Ended at 10, best 10");
    assert_eq!(practice.go_on().unwrap_err().words, "You solved 10 puzzles in a row, your best yet.");
    assert_eq!(text(&start(Selection::Streak, DAY, &shelf).caption().standing), "Streak 0, best 10");
    let progress: Progress = shelf.read().content;
    let ratings =
        Vec::from_iter(progress.puzzles.iter().map(|attempt| Puzzle::with_id(attempt.id).unwrap().rating));
    assert!(ratings[10] > ratings[0] + 400 && Rating::at_puzzles(&progress).points() == 900, "{ratings:?}");
}

/// Puts a game against level 2 on the record.
fn record(shelf: &SharedShelf<Progress>, number: usize, outcome: Outcome, assisted: bool) -> Report {
    let id = serde_json::from_value(number.to_string().into()).unwrap();
    let (date, variant, level) =
        (format!("2026-03-01 10:{number:02}"), "Topsy-Turvy 8x8".into(), "2".parse().unwrap());
    let mut game = session("players: Ada, cpu:2");
    game.apply(Command::Fairness(Fairness { had_help: assisted, unrated: None }), &mut crate::rules::Ignore)
        .unwrap();
    record_game(
        &**shelf,
        &game,
        &GameResult {
            id,
            date,
            game: GameKind::Topsy,
            variant,
            level,
            outcome,
            assisted,
            rated: false,
            seat: None,
            finish: None,
        },
        DAY,
    )
}

#[test]
fn wins_raise_the_rating_once_each_and_lead_to_the_next_level() {
    let (_folder, shelf) = new_shelf();
    let games = [
        (0, Outcome::Won, false),
        (0, Outcome::Won, false),
        (1, Outcome::Won, true),
        (2, Outcome::Lost, false),
        (3, Outcome::Won, false),
        (4, Outcome::Won, false),
    ];
    let reports = games.map(|(number, outcome, assisted)| record(&shelf, number, outcome, assisted));
    assert!(
        text(&reports[0].rating).contains("(+")
            && !text(&reports[1].rating).contains('(')
            && text(&reports[3].rating).contains("(-")
    );
    assert_eq!(text(&reports[2].rating), "Unrated: played with help");
    assert_eq!(reports[0].ladder.next_level().to_string(), "3");
    let json = Stats::read(&*shelf, DAY).unwrap().to_json();
    assert_eq!(json["games"]["topsy-turvy"]["next_level"], 3);
    let row = &json["games"]["topsy-turvy"]["results"][0];
    assert_eq!([&row["level"], &row["won"], &row["lost"], &row["unrated"]], [2, 4, 1, 1]);
}

#[test]
fn two_copies_lose_nothing_of_each_others() {
    let (_folder, shelf) = new_shelf();
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let shelf = &shelf;
            scope.spawn(move || {
                (0..25).for_each(|game| {
                    assert_eq!(record(shelf, 25 * copy + game, Outcome::Won, false).warning(), None);
                })
            });
        }
    });
    assert_eq!(shelf.read().content.games.len(), 50);
}

#[test]
fn progress_that_cannot_be_read_is_left_alone_and_catches_up_once_it_is_mended() {
    for (text, reason) in
        [("{\"format\":1,\"lessons\":[\"li", "damaged"), ("{\"format\":2,\"lessons\":7}", "newer version")]
    {
        let (folder, shelf) = new_shelf();
        let path = folder.path().join("progress.json");
        std::fs::write(&path, text).unwrap();
        let mut practice = start(Selection::Daily, DAY, &shelf);
        solve(&mut practice);
        assert!(practice.warning().unwrap().contains(reason) && practice.caption().line_to_share.is_some());
        assert!(record(&shelf, 0, Outcome::Won, false).warning().unwrap().contains(reason));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);

        std::fs::write(&path, r#"{"format":1,"lessons":["line"]}"#).unwrap();
        let restarted: SharedShelf<Progress> = Arc::new(FileShelf::new(folder.path().into()));
        assert_eq!(record(&restarted, 1, Outcome::Lost, false).warning(), None);
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1, "nothing is left waiting");
        let progress = restarted.read().content;
        assert_eq!((progress.lessons.len(), progress.games.len(), daily::streak(&progress, DAY)), (1, 2, 1));
    }
}

#[test]
fn the_first_format_of_progress_and_preferences_opens_whole() {
    let (folder, shelf) = new_shelf();
    let files = [
        ("progress.json", include_str!("../../../tests/fixtures/progress-format-1.json")),
        ("preferences.json", include_str!("../../../tests/fixtures/preferences-format-1.json")),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let progress = shelf.update(&mut |_| {}).content;
    let preferences = FileShelf::<Preferences>::new(folder.path().into()).update(&mut |_| {}).content;
    assert_eq!((progress.games.len(), progress.puzzles.len(), daily::streak(&progress, DAY)), (2, 3, 1));
    let record = Stats::read(&*shelf, DAY).unwrap().to_json();
    assert_eq!([&record["games"]["topsy-turvy"]["rating"], &record["puzzles"]["rating"]], [1057, 958]);
    let game = preferences.last_game(&Settings::default()).unwrap();
    assert_eq!(
        (preferences.person().to_string().as_str(), game.kind, game.options.get("rules")),
        ("Ada", GameKind::Focus, Some("taxicab"))
    );
    for (name, text) in files {
        let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        assert_eq!(json(&std::fs::read_to_string(folder.path().join(name)).unwrap()), json(text));
    }
}

#[test]
fn an_empty_file_is_a_fresh_start_and_a_very_long_one_still_takes_results() {
    let (folder, shelf) = new_shelf();
    std::fs::write(folder.path().join("preferences.json"), "").unwrap();
    let preferences = FileShelf::<Preferences>::new(folder.path().into());
    assert!(preferences.update(&mut |preferences| preferences.level = Some(Level::BEST)).failure.is_none());
    assert_eq!(preferences.read().content.level, Some(Level::BEST));

    let long = format!(r#"{{"format":1,"lessons":["{}"]}}"#, "x".repeat(5 << 20));
    std::fs::write(folder.path().join("progress.json"), long).unwrap();
    assert_eq!(record(&shelf, 0, Outcome::Won, false).warning(), None);
    assert_eq!((shelf.read().content.lessons.len(), shelf.read().content.games.len()), (1, 1));
}

#[test]
fn help_never_cancels_a_loss() {
    let (_folder, shelf) = new_shelf();
    assert!(text(&record(&shelf, 0, Outcome::Lost, true).rating).contains("(-"));
}

#[test]
fn a_hint_or_a_wrong_move_outlasts_quitting() {
    let puzzle = Puzzle::all().iter().find(|puzzle| puzzle.goal != Goal::Win).unwrap();
    let success_after = |before_quitting: fn(&mut Practice)| {
        let (_folder, shelf) = new_shelf();
        before_quitting(&mut start(Selection::One(puzzle), DAY, &shelf));
        solve(&mut start(Selection::One(puzzle), DAY, &shelf));
        let progress = shelf.read().content;
        (progress.puzzles[0].success, Rating::at_puzzles(&progress).points().cmp(&900))
    };
    assert_eq!(success_after(|_| {}), (Success::Solved, Ordering::Greater));
    assert_eq!(success_after(|practice| drop(practice.hint())), (Success::Helped, Ordering::Equal));
    // The search that would explain the move never finishes.
    let blunder = |practice: &mut Practice| drop(practice.attempt(wrong_moves(practice)[0]));
    assert_eq!(success_after(blunder), (Success::Missed, Ordering::Less));
}

#[test]
fn puzzles_still_work_on_the_last_day_that_has_a_date() {
    let (_folder, shelf) = new_shelf();
    for selection in [Selection::Daily, Selection::Rated(None)] {
        let mut practice = start(selection, Date::MAX, &shelf);
        miss(&mut practice);
        solve(&mut practice);
    }
    assert_eq!(puzzles::due(&shelf.read().content, Date::MAX).count(), 0);
    assert_eq!(Stats::read(&*shelf, Date::MAX).unwrap().pages().len(), 4);
}
