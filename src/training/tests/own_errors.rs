//! The player's own errors, from a game's end to their last return.

use jiff::ToSpan;

use super::*;
use crate::job::Jobs;
use crate::record::Notes;
use crate::training::{GameReview, Reviews, errors_due};

/// Ada misses a win at once with her fourth move, and loses. The book knows this board, so a review is quick.
const LOST: &str = "width: 7\nheight: 6\nclassic: yes\nplayers: Ada, cpu:2\n0 6 0 6 0 6 3 6";

fn finish(game: &str, shelf: &SharedShelf<Progress>) {
    let game = session(game);
    record_game(&**shelf, &game, &GameResult::of(&game, &Notes::default()).unwrap(), DAY);
}

fn review_all(shelf: &SharedShelf<Progress>) {
    while let Some(review) = GameReview::next(&**shelf) {
        review.finish(&**shelf, &GO_ON).unwrap();
    }
}

/// A shelf with only the missed win on it.
fn with_one_error() -> (TempDir, SharedShelf<Progress>) {
    let (folder, shelf) = new_shelf();
    finish(LOST, &shelf);
    review_all(&shelf);
    let kept = shelf
        .update(&mut |progress| progress.errors.retain(|_, error| error.record.ends_with("0 6 0 6 0 6")));
    let error = kept.content.errors.values().next().unwrap();
    assert_eq!((error.played.as_str(), error.best.as_str(), error.wins), ("3", "0", true));
    (folder, shelf)
}

fn due_date(shelf: &SharedShelf<Progress>) -> Option<Date> {
    shelf.read().content.errors.values().next().map(|error| error.due)
}

#[test]
fn an_error_comes_back_after_1_3_7_and_21_days_and_then_no_more() {
    let ((_folder, shelf), mut day) = (with_one_error(), DAY);
    for wait in [1, 3, 7, 21] {
        day += wait.days();
        assert_eq!(due_date(&shelf), Some(day));
        assert_eq!([day.yesterday().unwrap(), day].map(|day| errors_due(&shelf.read().content, day)), [0, 1]);
        solve(&mut start(Selection::Mine, day, &shelf));
    }
    assert_eq!(due_date(&shelf), None);
    assert!(Selection::Mine.start(day, 7, None, Tracker::open(&shelf)).is_err());
}

#[test]
fn a_miss_starts_it_again_and_early_practice_changes_nothing() {
    let (_folder, shelf) = with_one_error();
    solve(&mut start(Selection::Mine, DAY, &shelf));
    assert_eq!(due_date(&shelf), Some(DAY + 1.day()));
    solve(&mut start(Selection::Mine, DAY + 1.day(), &shelf));
    let mut practice = start(Selection::Mine, DAY + 9.days(), &shelf);
    miss(&mut practice);
    solve(&mut practice);
    assert_eq!(due_date(&shelf), Some(DAY + 10.days()));
    solve(&mut start(Selection::Mine, DAY + 10.days(), &shelf));
    assert_eq!(due_date(&shelf), Some(DAY + 13.days()));
}

#[test]
fn the_same_position_is_kept_once_and_keeps_its_dates() {
    let (_folder, shelf) = with_one_error();
    solve(&mut start(Selection::Mine, DAY + 1.day(), &shelf));
    finish(&LOST.replace("3 6", "4 6"), &shelf);
    review_all(&shelf);
    let errors =
        shelf.read().content.errors.into_values().filter(|error| error.record.ends_with("0 6 0 6 0 6"));
    assert_eq!(Vec::from_iter(errors.map(|error| error.due)), [DAY + 4.days()]);
}

#[test]
fn a_review_that_is_cut_short_is_finished_later_in_the_background() {
    let (_folder, shelf) = new_shelf();
    finish(LOST, &shelf);
    assert!(GameReview::next(&*shelf).unwrap().finish(&*shelf, &AtomicBool::new(true)).is_none());
    assert_eq!(shelf.read().content.unreviewed.len(), 1);
    let reviews = Reviews::new(shelf.clone(), Jobs::for_the_host());
    reviews.go_on();
    crate::testing::wait_until(|| shelf.read().content.unreviewed.is_empty());
    let progress = shelf.read().content;
    assert!(!progress.errors.is_empty() && progress.accuracy.len() == 1);
}

#[test]
fn errors_of_focus_and_reef_are_set_as_they_were_played() {
    for game in [
        include_str!("../../../tests/fixtures/focus-format-1.txt"),
        include_str!("../../../tests/fixtures/reef-format-1.txt"),
    ] {
        let (game, (_folder, shelf)) = (session(game), new_shelf());
        let judgement = crate::bots::judge(&game, game.live().clone(), &GO_ON).unwrap();
        shelf.update(&mut |progress| {
            progress.errors.extend([crate::training::own_errors::of(&game, &judgement, DAY)])
        });
        let mut practice = start(Selection::Mine, DAY + 1.day(), &shelf);
        assert_eq!(practice.cursor().position(), game.cursor_at(judgement.index).position());
        solve(&mut practice);
        assert_eq!(due_date(&shelf), Some(DAY + 4.days()));
    }
}

#[test]
fn stored_errors_and_streaks_open_whole() {
    let ((folder, shelf), text) =
        (new_shelf(), include_str!("../../../tests/fixtures/progress-with-errors-format-1.json"));
    let path = folder.path().join("progress.json");
    std::fs::write(&path, text).unwrap();
    shelf.update(&mut |_| {});
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&std::fs::read_to_string(&path).unwrap()), json(text));
    assert_eq!(answer(&start(Selection::Mine, DAY, &shelf)), Move::Drop(0).into());
    assert_eq!(start(Selection::Streak, DAY, &shelf).caption().standing, "Streak 3, best 4".into());
    assert!(GameReview::next(&*shelf).is_some());
}
