//! A database that is read-only, full, locked or damaged.

use std::fs;

use rusqlite::Connection;

use super::*;
use crate::games::topsy::Move;
use crate::rules::Seat;
use crate::table::TableError;

#[test]
fn a_move_that_cannot_be_stored_is_refused_and_every_games_time_stands_still() {
    for cause in ["attempt to write a readonly database", "database is locked"] {
        let mut club = Rehearsal::new("Ada Bo");
        let [open, timed, unloaded] =
            ["pace: 10m", "clock: 10+0", "pace: 10m"].map(|terms| club.start("Ada", "Bo", terms));
        [open, timed, unloaded].into_iter().for_each(|game| club.play(game, "3 3"));
        let [ada, bo] = ["Ada", "Bo"].map(|name| club.enter(name));
        let (mover, mut other, _clock) = (
            ada.0.open(open, club.now).unwrap(),
            bo.0.open(open, club.now).unwrap(),
            ada.0.open(timed, club.now),
        );
        club.pass(4 * MINUTE);
        let intruder = Connection::open(club.folder.path().join("club.db")).unwrap();
        club.club.office.database.set(if cause.contains("locked") {
            "busy_timeout = 0"
        } else {
            "query_only = true"
        });
        intruder.execute_batch("BEGIN IMMEDIATE").unwrap();

        assert_eq!(mover.request(Request::Play(Move::Drop(4).into()), club.now), Err(TableError::NotStored));
        assert!(
            refusal(ada.0.play(timed, "4", club.pass(DAY).now)).contains(cause) && club.has_logged(cause)
        );
        assert!(refusal(club.try_to_challenge("Ada", "Bo", "")).contains(cause) && bo.0.outage().is_some());
        while other.next_event(club.now).is_some() {}
        assert!(other.session().turns().len() == 2 && other.state().stops.is_stalled);

        drop(intruder);
        club.club.office.database.set("query_only = false");
        club.pass(DAY);
        assert!(
            [open, timed, unloaded]
                .iter()
                .all(|&game| club.listing(game).deadline == Some(club.now + 6 * MINUTE))
        );
        club.pass(5 * MINUTE).play(timed, "4");
        assert_eq!(club.stored(timed).clock(Seat::P1).unwrap().duration(), MINUTE);
        mover.request(Request::Play(Move::Drop(4).into()), club.now).unwrap();
        assert_eq!(
            [open, unloaded].map(|game| club.pass(MINUTE).listing(game).stage),
            [Stage::Playing, Stage::Over]
        );
    }
}

#[test]
fn a_full_disk_is_named_and_progress_waits_until_there_is_room() {
    let mut club = Rehearsal::new("Ada Bo");
    let ada = club.enter("Ada");
    club.club.office.database.set("max_page_count = 1");
    let progress = ada.0.services().progress;
    let kept = progress
        .update(&mut |progress| progress.lessons.extend((0..20_000).map(|number| number.to_string())));
    assert!(
        kept.failure.unwrap().to_string().contains("full") && club.has_logged("database or disk is full")
    );
    assert!(club.pass(MINUTE).club.office.outage().is_some());
    club.club.office.database.set("max_page_count = 100000");
    club.club.tick(crate::time::now() + HOUR);
    assert!(progress.update(&mut |_| {}).failure.is_none());
    assert_eq!(club.by("Ada", |ada, _| ada.services().progress.read().content.lessons.len()), 20_000);
}

#[test]
fn a_damaged_game_or_document_is_named_and_kept_and_holds_up_no_other() {
    let mut club = Rehearsal::new("Ada Bo");
    let [damaged, sound] = [(); 2].map(|()| club.start("Ada", "Bo", "pace: 1h"));
    club.tamper("UPDATE games SET record = record || ' 3 99' WHERE id = 1");
    club.tamper("INSERT INTO documents VALUES (1, 'progress', '{\"lessons\": 7')");
    assert!(
        refusal(club.by("Ada", |ada, now| ada.play(damaged, "3", now)))
            .starts_with("game 1 cannot be read: ")
    );
    assert_eq!(club.pass(HOUR).listing(sound).stage, Stage::CalledOff);
    assert!(
        club.has_logged("game 1 is set aside")
            && club.by("Ada", |ada, _| ada.services().progress.update(&mut |_| {}).failure.is_some())
    );
    let kept = club.organiser.0.read(|sql| sql.value::<String>("SELECT content FROM documents", [])).unwrap();
    assert_eq!(kept.as_deref(), Some("{\"lessons\": 7"));
    // Once it has been mended, its deadline falls with nobody's help.
    club.organiser
        .0
        .write(|sql| sql.run("UPDATE games SET record = replace(record, ' 3 99', '')", []))
        .unwrap();
    assert_eq!(club.pass(HOUR).listing(damaged).stage, Stage::CalledOff);
}

#[test]
fn a_file_that_is_newer_foreign_or_no_database_is_refused_untouched() {
    let sqlite = |statements: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        Connection::open(file.path()).unwrap().execute_batch(statements).unwrap();
        fs::read(file.path()).unwrap()
    };
    for (bytes, words) in [
        (
            sqlite("PRAGMA application_id = 0x5454636c; PRAGMA user_version = 99; CREATE TABLE later (x)"),
            "written by a newer version",
        ),
        (sqlite("CREATE TABLE recipes (x)"), "not a club's database"),
        (b"my notes, which are no database at all".repeat(99), "file is not a database"),
    ] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("club.db"), &bytes).unwrap();
        let error = Organiser::open(folder.path()).err().unwrap().to_string();
        assert!(error.contains("club.db") && error.contains(words), "{error}");
        assert!(
            fs::read(folder.path().join("club.db")).unwrap() == bytes
                && fs::read_dir(folder.path()).unwrap().count() == 1
        );
    }
}

#[test]
fn a_league_whose_terms_are_damaged_stops_no_game_from_ending() {
    let mut club = Rehearsal::new("Ada Bo Cy Di");
    club.organiser
        .start_a_league("Winter", &Record::default(), "1h".parse().unwrap(), &["Ada", "Bo", "Cy", "Di"])
        .unwrap();
    club.pass(MINUTE).tamper("UPDATE leagues SET record = 'game: chess'");
    assert_eq!(club.pass(HOUR).listing(GameNumber(1)).stage, Stage::CalledOff);
    assert!(club.has_logged("its terms are damaged") && club.club.office.outage().is_none());
}
