//! The menu, lessons, puzzles, the player's record and what is remembered.

use super::Driver;
use crate::bots::Puzzle;
use crate::games::topsy::Move;
use crate::store::{FileShelf, Progress, Shelf};
use crate::training::{Selection, today};

impl Driver {
    pub(super) fn progress(&self) -> Progress {
        FileShelf::new(self.folder.path().join("profile")).read().content
    }

    fn solve(&mut self, puzzle: &Puzzle) -> &mut Self {
        for mv in puzzle.solution.iter().step_by(2) {
            self.settle().settle().press(&format!("{mv} Enter"));
        }
        self.settle()
    }
}

#[test]
fn a_newcomer_gets_the_board_and_one_line_that_leads_to_the_lessons() {
    let mut driver = Driver::with_profile("");
    assert!(driver.expect("New? Esc leads to lessons.").shows("Esc menu"));
    insta::assert_snapshot!("menu", driver.press("Esc").text());
    insta::assert_snapshot!("lesson", driver.press("Enter Enter").text());
    driver.press("6 Enter").expect("Your row still").press("Enter 4 Enter").settle().expect("Four in a row.");
    driver.press("Enter 5 Enter").settle().press("Enter").expect("A block");
    driver.press("0 Enter").expect("column 6").settle().settle().expect("You lost to White");
    let progress = format!("1 of {} done", crate::training::Lesson::all().len());
    assert!(driver.press("Esc").shows("▸ A block") && driver.press("Esc").shows(&progress));
    assert!(driver.press("Esc").shows("Black to move"));
}

#[test]
fn a_small_window_shows_a_lessons_text_before_its_board() {
    let mut driver = Driver::new("").sized(40, 12);
    assert!(driver.press("Esc").click("Lessons").click("A line").shows("Pieces fall to the bottom"));
    assert!(driver.click("try it").reads("Make four in a row"));
    assert!(driver.press("4 Enter").settle().shows("Four in a row."));
}

#[test]
fn a_lesson_names_each_key_once_and_says_when_it_does_not_count() {
    let mut driver = Driver::with_profile("");
    driver.press("Esc").click("Lessons").click("Covering a piece").press("Enter");
    assert_eq!(driver.text().matches("Esc back").count(), 1);
    driver.press("Esc s").settle().expect("It counts as done");
    assert!(driver.progress().lessons.is_empty());
}

#[test]
fn a_review_before_your_first_move_is_not_help() {
    let mut driver = Driver::with_profile("players: cpu:1, human");
    driver.expect("Your move").settle().press("v").expect("Review").press("Esc f Enter").settle();
    assert!(!driver.progress().games[0].assisted);
}

#[test]
fn the_daily_puzzle_is_hinted_solved_shared_and_analysed() {
    let (mut driver, puzzle) = (Driver::with_profile(""), Selection::Daily.all(today())[0]);
    driver.press("Esc").click("Puzzles").click("Daily puzzle").settle();
    assert!(driver.press(";").shows("once this is solved") && driver.press("t").shows("In this one"));
    assert!(driver.solve(puzzle).shows("Solved") && driver.press("'").shows("solved first time with 1 hint"));
    assert!(driver.press(";").shows("Analysis") && driver.press("]").shows("In a variation"));
    assert!(driver.press("Esc Esc").shows("solved, 1 day in a row"));
}

#[test]
fn a_puzzle_that_is_given_up_plays_its_solution_and_counts_as_missed() {
    let mut driver = Driver::with_profile("");
    driver
        .press("Esc")
        .click("Puzzles")
        .press("Enter f")
        .until("the afterword", |driver| driver.shows("In this one"));
    let first = Puzzle::with_id(driver.progress().puzzles[0].id).unwrap().solution[0];
    let name = if let Move::Drop(column) = first { format!("Column {column}") } else { format!("{first:?}") };
    assert!(driver.shows(&format!("The solution. You: {name}.")) && driver.shows("(-"));
}

#[test]
fn wins_are_rated_and_a_rematch_is_scored_as_a_run() {
    // With a run of one, whoever starts wins.
    let mut driver = Driver::with_profile("run: 1\nplayers: human, cpu:1");
    driver.press("Enter").settle().expect("Rating about 9");
    driver.settle().press("Down Enter").expect("level at 1-1 after 2 games").settle();
    driver.click("Play a rematch").press("t Enter").expect("Tip:").press("Enter").settle();
    assert!(driver.shows("Unrated: played with help"));
    let flags = Vec::from_iter(driver.progress().games.iter().map(|game| game.rated));
    assert_eq!(flags, [true, true, false]);
    driver.press("Esc").click("Your record").expect("Latest run against level 1: 2 won");
}

#[test]
fn choices_are_remembered_and_settings_still_win() {
    let mut driver = Driver::with_profile("");
    driver.press("y y n Right Right Down Down Down Down A d a End Enter Right Enter");
    let title = driver.text().lines().next().unwrap().to_owned();
    let colour = driver.frame().buffer[(0, 0)].bg;

    let mut driver = driver.restarted("");
    assert!(!driver.shows(&title), "the board that opens is the usual one");
    assert_eq!(driver.frame().buffer[(0, 0)].bg, colour);
    assert!(
        driver.press("n Enter").shows(&title) && driver.shows("Computer 2") && driver.press("n").shows("Ada")
    );

    let mut driver = driver.restarted("");
    assert!(driver.press("c").shows("level 2") && driver.press("5 Enter n").shows("Ada"));
    let mut driver = driver.restarted("theme = 'dark'\nplayers = ['Eve', 'Bob']");
    assert_ne!(driver.frame().buffer[(0, 0)].bg, colour);
    assert!(driver.press("c").shows("level 5") && driver.press("Esc n").shows("Eve"));
}

#[test]
fn the_saved_games_name_their_variants_and_can_be_filtered() {
    let mut driver = Driver::new("");
    let games = [
        "width: 7\nheight: 6\nclassic: yes\nplayers: Ada, Bob\n3",
        "players: Eve, Bob\n3",
        "game: focus\nplayers: Eve, cpu:1\nb5-c5",
    ];
    for (index, text) in games.iter().enumerate() {
        std::fs::write(driver.folder.path().join(format!("{index}.txt")), text).unwrap();
    }
    assert!(driver.press("g").expect("3 games\n").shows("Classic 7"));
    driver = driver.sized(40, 12);
    assert!(
        driver.reads("You v Computer 1, unfinished Focus, 1 move")
            && driver.reads("Ada v Bob, unfinished Classic 7x6")
    );
    driver = driver.sized(80, 24);
    assert!(driver.press("/ e v e").shows("2 with: eve") && !driver.shows("Classic"));
    assert!(driver.press("Space z").shows("0 with: eve z") && driver.press("Esc").shows("Classic"));
    assert!(
        driver.press("/ 7 x 6 Enter d Enter").shows("No game has all")
            && !driver.folder.path().join("0.txt").exists()
    );
    assert!(driver.press("/ Ctrl-U f o c Enter Enter").expect("Green").shows("Focus"));
}

#[test]
fn the_menu_holds_the_clock_and_passes_its_keys_on() {
    let mut driver = Driver::new("clock: 1+0\n3 3 4");
    driver.press("Esc").wait(120_000).press("Esc");
    assert!(driver.shows("White to move") && driver.press("Esc n").shows("Opponent"));
}

#[test]
fn ages_that_were_turned_on_in_a_game_do_not_number_a_lesson_that_cannot_explain_them() {
    let lesson_after = |keys| Driver::with_profile("").press(keys).expect("A line, part 1").text();
    assert_eq!(lesson_after("a Esc Enter Enter"), lesson_after("Esc Enter Enter"));
}
