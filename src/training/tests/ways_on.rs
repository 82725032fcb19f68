//! What is offered when a game, a streak or a course ends.

use super::*;
use crate::training::{AfterGame, Ladder};

fn commands_after(mut practice: Practice) -> Vec<String> {
    loop {
        if let Err(end) = practice.go_on() {
            return end.next.into_iter().map(|step| step.command()).collect();
        }
    }
}

#[test]
fn a_win_offers_the_next_level_and_a_loss_its_review() {
    let default = |game: &str| AfterGame::choices(&session(game)).first().copied();
    assert_eq!(default("run: 1\nplayers: Ada, cpu:2\n0"), Some(AfterGame::MoveUp("3".parse().unwrap())));
    assert_eq!(default("run: 1\nplayers: Ada, cpu:6\n0"), Some(AfterGame::Rematch));
    assert_eq!(default("run: 1\nplayers: cpu:2, Ada\n0"), Some(AfterGame::Review));
    assert_eq!(default("players: Ada, cpu:2\nending: black resigned"), Some(AfterGame::Rematch));
    assert_eq!(default("players: Ada, cpu:2\nending: agreed\n3"), Some(AfterGame::Rematch));
    assert_eq!([default("run: 1\nplayers: Ada, Bob\n0"), default("players: Ada, cpu:2\n0")], [None, None]);
}

#[test]
fn only_a_rated_win_climbs_the_ladder() {
    let (_folder, shelf) = new_shelf();
    record(&shelf, 0, Outcome::Won, true);
    let beaten = |ladder: Ladder| {
        Vec::from_iter(ladder.0.iter().filter(|rung| rung.is_beaten).map(|rung| rung.rating))
    };
    assert!(beaten(record(&shelf, 1, Outcome::Drawn, false).ladder).is_empty());
    assert_eq!(beaten(record(&shelf, 2, Outcome::Won, false).ladder), [1010]);
    assert!(beaten(Ladder::of(&shelf.read().content, GameKind::Focus)).is_empty());
}

#[test]
fn the_lessons_end_in_a_game_at_the_players_level() {
    let (_folder, shelf) = new_shelf();
    let after = |id| commands_after(Lesson::with_id(id).unwrap().start(None, Tracker::open(&shelf)).unwrap());
    assert_eq!(after("double-line"), ["topsy-turvy --cpu 1", "topsy-turvy puzzle", "topsy-turvy learn line"]);
    assert_eq!(after("reef-tiers")[0], "topsy-turvy reef --cpu 1");
    record(&shelf, 0, Outcome::Won, false);
    assert_eq!(after("double-line")[0], "topsy-turvy --cpu 3");
}

#[test]
fn leaving_a_streak_keeps_it_and_its_puzzle_but_skipping_ends_it() {
    let (_folder, shelf) = new_shelf();
    let mut practice = start(Selection::Streak, DAY, &shelf);
    solve(&mut practice);
    practice.go_on().unwrap();
    let mut again = Selection::Streak.start(DAY, 99, None, Tracker::open(&shelf)).unwrap();
    assert_eq!(again.cursor().turns(), practice.cursor().turns());
    solve(&mut again);
    let again = start(Selection::Streak, DAY, &shelf);
    assert_eq!(text(&again.caption().standing), "Streak 2, best 2");
    assert_eq!(commands_after(again)[0], "topsy-turvy puzzle --streak");
    let mut anew = start(Selection::Streak, DAY, &shelf);
    anew.give_up();
    assert_eq!(anew.go_on().unwrap_err().words, "You solved 0 puzzles in a row. Your best is 2.");
}

#[test]
fn missed_puzzles_are_set_once_they_are_due() {
    let (_folder, shelf) = new_shelf();
    let mut first = start(Selection::Rated(None), DAY, &shelf);
    first.give_up();
    assert!(Selection::Missed.start(DAY, 7, None, Tracker::open(&shelf)).is_err());
    let mut again = start(Selection::Missed, DAY.tomorrow().unwrap(), &shelf);
    assert_eq!(again.cursor().turns(), first.cursor().turns());
    solve(&mut again);
    assert!(again.go_on().is_err());
}

#[test]
fn the_command_for_another_game_keeps_the_seats_and_the_terms() {
    let command = |record: &str| AfterGame::Rematch.command(&crate::testing::session(record)).unwrap();
    assert_eq!(command("players: Ada, cpu:2"), "topsy-turvy --cpu 2 --repetition off");
    let rematch = |record: &str| command(&format!("repetition: 3\n{record}"));
    assert_eq!(rematch("players: Ada, cpu:2"), "topsy-turvy --cpu 2");
    assert_eq!(
        rematch("width: 7\nheight: 6\nclassic: yes\nclock: 3+2\nplayers: cpu:4, Ada"),
        "topsy-turvy --cpu 4 --width 7 --height 6 --classic --clock 3+2"
    );
    assert_eq!(
        rematch("game: focus\nseats: 3\ncaptures: 6\nplayers: Ada, cpu:1, cpu:1"),
        "topsy-turvy focus --players human,cpu:1,cpu:1 --captures 6"
    );
    let deck: String = (1..=60).map(|id| format!(" {id}")).collect();
    assert_eq!(
        command(&format!("game: reef\nopening: free\ndeck:{deck}\nplayers: Ada, cpu:3")),
        "topsy-turvy reef --cpu 3 --opening free"
    );
}
