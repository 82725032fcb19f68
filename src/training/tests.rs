//! Lessons, puzzles and ratings, played through with no screen.

use std::sync::atomic::AtomicBool;

use jiff::civil::{Date, date};
use tempfile::TempDir;

use super::{Answer, Lesson, Practice, Rating, Selection, Stats, Tracker, daily, puzzles, record_game};
use crate::bots::{Bot, Goal, Motif, Puzzle};
use crate::games::topsy::{Move, Position};
use crate::games::{GameKind, with_game};

use crate::store::{GameResult, Outcome, Preferences, Profile, Progress, Settings, Success};

const DAY: Date = date(2026, 3, 1);
static GO_ON: AtomicBool = AtomicBool::new(false);

fn new_profile() -> (TempDir, Profile) {
    let folder = TempDir::new().unwrap();
    let profile = Profile::at(folder.path().into());
    (folder, profile)
}

fn start(selection: Selection, day: Date, profile: &Profile) -> Practice<Position> {
    selection.start(day, 7, None, Tracker::open(Some(profile.clone()))).unwrap()
}

fn answer<G: Bot>(practice: &Practice<G>) -> G::Move {
    practice.exercise().solution[practice.exercise().progress(practice.cursor())]
}

fn solve<G: Bot>(practice: &mut Practice<G>) {
    while !practice.is_over() {
        assert!(!practice.task().is_empty(), "{:?}", practice.caption());
        assert!(
            matches!(practice.attempt(answer(practice)), Ok(Answer::Right(_))),
            "{:?}",
            practice.caption()
        );
    }
}

fn wrong_moves<G: Bot>(practice: &Practice<G>) -> Vec<G::Move> {
    let mut moves = Vec::new();
    practice.cursor().position().list_moves(&mut moves);
    moves.retain(|&mv| !practice.exercise().accepts(practice.cursor(), mv));
    moves
}

/// Makes a move that is held against the solver.
fn miss(practice: &mut Practice<Position>) {
    for mv in wrong_moves(practice) {
        let Ok(Answer::Wrong(wrong)) = practice.attempt(mv) else { panic!("{mv} was taken") };
        let mistake = wrong.examine(&GO_ON);
        practice.note_mistake(&mistake);
        if !mistake.is_a_slower_win {
            return;
        }
    }
    panic!("every move wins");
}

#[test]
fn every_lesson_plays_through_and_answers_wrong_moves() {
    fn play<G: Bot>(first: &Lesson, profile: &Profile) {
        let mut practice = first.start::<G>(None, Tracker::open(Some(profile.clone()))).unwrap();
        loop {
            let (moves, script) = (wrong_moves(&practice), practice.exercise().script.clone());
            assert!([&script.text, &script.hint, &script.praise].iter().all(|text| !text.is_empty()));
            for mv in [moves[0], moves[moves.len() / 2]] {
                let Ok(Answer::Wrong(wrong)) = practice.attempt(mv) else { panic!("{mv} was taken") };
                let (mistake, mut cursor) = (wrong.examine(&GO_ON), wrong.cursor.clone());
                assert!(
                    mistake.words.ends_with('.') && !mistake.words.contains("not the move"),
                    "{}",
                    mistake.words
                );
                assert!(
                    mistake.refutation.iter().all(|&mv| cursor.play(mv, &mut crate::rules::Ignore).is_ok())
                );
            }
            solve(&mut practice);
            if script
                .tasks
                .iter()
                .any(|task| task.to_lowercase().ends_with("win.") || task.starts_with("Win"))
            {
                assert!(
                    practice.cursor().status().winners().contains(practice.exercise().solver()),
                    "{script:?}"
                );
            }
            if !practice.go_on() {
                break;
            }
        }
    }
    let (_folder, profile) = new_profile();
    let courses: Vec<_> = Lesson::all().chunk_by(|one, other| one.game == other.game).collect();
    assert_eq!(Vec::from_iter(courses.iter().map(|course| course.len())), [12, 4, 4]);
    for course in courses {
        with_game!(course[0].game, G => play::<G>(&course[0], &profile));
    }
    assert_eq!(profile.read::<Progress>().unwrap().lessons.len(), 20);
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
    let (_folder, profile) = new_profile();
    let rating = || Rating::at_puzzles(&profile.read().unwrap()).points();
    let mut practice = start(Selection::Rated(None), DAY, &profile);
    solve(&mut practice);
    let high = rating();
    assert!(high > 900 && practice.go_on());
    miss(&mut practice);
    let low = rating();
    solve(&mut practice);
    assert!(low < high && rating() == low && practice.go_on());
    let steps: Vec<_> = (0..3).map(|_| practice.hint().1).collect();
    assert_eq!((steps[0], steps[2]), (None, Some(answer(&practice))));
    solve(&mut practice);
    let successes =
        Vec::from_iter(profile.read::<Progress>().unwrap().puzzles.iter().map(|attempt| attempt.success));
    assert_eq!((rating(), successes), (low, vec![Success::Solved, Success::Missed, Success::Helped]));
}

#[test]
fn puzzles_are_near_the_rating_and_of_the_motif_and_missed_ones_return() {
    let (_folder, profile) = new_profile();
    let mut practice = start(Selection::Rated(Some(Motif::Offset)), DAY, &profile);
    practice.give_up();
    let progress: Progress = profile.read().unwrap();
    let missed = Puzzle::with_id(progress.puzzles[0].id).unwrap();
    assert!(missed.motifs.contains(Motif::Offset) && missed.rating.abs_diff(900) < 100);
    assert_eq!(puzzles::due(&progress, DAY).count(), 0);

    let mut practice = start(Selection::Rated(None), DAY.tomorrow().unwrap(), &profile);
    solve(&mut practice);
    assert!(practice.go_on());
    assert_eq!(practice.caption().subtitle, format!("{}, seen before", missed.id));
    solve(&mut practice);
    assert_eq!(puzzles::due(&profile.read().unwrap(), date(2027, 1, 1)).count(), 0);
}

#[test]
fn a_slower_win_costs_nothing() {
    let (_folder, profile) = new_profile();
    let slower = Puzzle::all()
        .iter()
        .filter(|puzzle| puzzle.goal == Goal::Win && puzzle.length() == 1)
        .find_map(|puzzle| {
            let mut practice = start(Selection::One(puzzle), DAY, &profile);
            let Ok(Answer::Wrong(wrong)) = practice.attempt(Move::Drop(3)) else { return None };
            Some((wrong.examine(&GO_ON), practice)).filter(|(mistake, _)| mistake.is_a_slower_win)
        });
    let (mistake, mut practice) = slower.unwrap();
    assert!(mistake.words.contains("wins too"));
    practice.note_mistake(&mistake);
    solve(&mut practice);
    assert_eq!(profile.read::<Progress>().unwrap().puzzles.last().unwrap().success, Success::Solved);
}

#[test]
fn the_daily_puzzle_follows_from_the_date_and_keeps_a_streak() {
    let days = || DAY.series(jiff::Span::new().days(1));
    let ids: std::collections::BTreeSet<_> = days().take(365).map(|day| daily::puzzle_of(day).id).collect();
    assert_eq!(ids.len(), 365);

    let (_folder, profile) = new_profile();
    let mut lines = Vec::new();
    for (index, day) in days().enumerate().take(5).filter(|&(index, _)| index != 3) {
        let mut practice = start(Selection::Daily, day, &profile);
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
    let (_folder, profile) = new_profile();
    let mut practice = start(Selection::Streak, DAY, &profile);
    for _ in 0..10 {
        assert!(!practice.allows_hints());
        solve(&mut practice);
        assert!(practice.go_on());
    }
    miss(&mut practice);
    assert_eq!(practice.caption().standing, "Ended at 10, best 10");
    assert!(practice.go_on() && practice.caption().standing == "Streak 0, best 10");
    let progress: Progress = profile.read().unwrap();
    let ratings =
        Vec::from_iter(progress.puzzles.iter().map(|attempt| Puzzle::with_id(attempt.id).unwrap().rating));
    assert!(ratings[10] > ratings[0] + 400 && Rating::at_puzzles(&progress).points() == 900, "{ratings:?}");
}

fn result(number: usize, outcome: Outcome, assisted: bool) -> GameResult {
    let id = serde_json::from_value(number.to_string().into()).unwrap();
    let (date, variant, level) =
        (format!("2026-03-01 10:{number:02}"), "Topsy-Turvy 8x8".into(), "2".parse().unwrap());
    GameResult { id, date, game: GameKind::Topsy, variant, level, outcome, assisted, rated: !assisted }
}

#[test]
fn wins_raise_the_rating_once_each_and_lead_to_the_next_level() {
    let (_folder, profile) = new_profile();
    let games = [
        (0, Outcome::Won, false),
        (0, Outcome::Won, false),
        (1, Outcome::Won, true),
        (2, Outcome::Lost, false),
        (3, Outcome::Won, false),
        (4, Outcome::Won, false),
    ];
    let reports = games.map(|(number, outcome, assisted)| {
        record_game(&profile, &result(number, outcome, assisted)).unwrap()
    });
    assert!(
        reports[0].rating.contains("(+")
            && !reports[1].rating.contains('(')
            && reports[3].rating.contains("(-")
    );
    assert_eq!(reports[2].rating, "Unrated: played with help");
    assert_eq!(reports.map(|report| report.next_level), [None, None, None, None, None, "3".parse().ok()]);
    let json = Stats::gather(Some(&profile), None, DAY).unwrap().to_json();
    let row = &json["games"]["topsy-turvy"]["results"][0];
    assert_eq!([&row["level"], &row["won"], &row["lost"], &row["unrated"]], [2, 4, 1, 1]);
}

#[test]
fn two_copies_lose_nothing_of_each_others() {
    let (_folder, profile) = new_profile();
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let profile = &profile;
            scope.spawn(move || {
                (0..25).for_each(|game| {
                    drop(record_game(profile, &result(25 * copy + game, Outcome::Won, false)).unwrap())
                })
            });
        }
    });
    assert_eq!(profile.read::<Progress>().unwrap().games.len(), 50);
}

#[test]
fn progress_that_cannot_be_read_is_left_alone() {
    for (text, reason) in [
        ("{\"format\":1,\"lessons\":[\"li", "damaged"),
        ("", "damaged"),
        ("{\"format\":2,\"lessons\":7}", "newer version"),
    ] {
        let (folder, profile) = new_profile();
        let path = folder.path().join("progress.json");
        std::fs::write(&path, text).unwrap();
        let mut practice = start(Selection::Daily, DAY, &profile);
        solve(&mut practice);
        assert!(practice.warning().unwrap().contains(reason) && practice.caption().line_to_share.is_some());
        assert!(record_game(&profile, &result(0, Outcome::Won, false)).is_err());
        assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn the_first_format_of_progress_and_preferences_opens_whole() {
    let (folder, profile) = new_profile();
    let files = [
        ("progress.json", include_str!("../../tests/fixtures/progress-format-1.json")),
        ("preferences.json", include_str!("../../tests/fixtures/preferences-format-1.json")),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let progress = profile.update(|_: &mut Progress| {}).unwrap();
    let preferences = profile.update(|_: &mut Preferences| {}).unwrap();
    assert_eq!((progress.games.len(), progress.puzzles.len(), daily::streak(&progress, DAY)), (2, 3, 1));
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
