use std::{fs, io};

use tempfile::TempDir;

use super::*;
use crate::games::topsy::Move;
use crate::record::Record;
use crate::rules::Ignore;
use crate::session::{Command, Session};

struct Game {
    session: Session,
    autosave: Autosave,
}

impl Game {
    fn new(record: &Record, home: Home, folder: &TempDir) -> Self {
        let (session, notes) = record.open().unwrap();
        let autosave = Autosave::new(&session, notes, home, Some(Library::at(folder.path().into())));
        Self { session, autosave }
    }

    fn resume(text: &str, folder: &TempDir) -> Self {
        let path = folder.path().join("old.txt");
        fs::write(&path, text).unwrap();
        let file = RecordFile::read(&path).unwrap();
        Self::new(&file.record, Home::Opened { path, bytes: text.into() }, folder)
    }

    fn apply(&mut self, command: Command) -> Option<SaveNews> {
        self.session.apply(command, &mut Ignore).unwrap();
        self.autosave.save(&self.session)
    }
}

/// The last line of each file, sorted.
fn endings(folder: &TempDir) -> Vec<String> {
    let text = |entry: io::Result<fs::DirEntry>| fs::read_to_string(entry.unwrap().path()).unwrap();
    let mut endings: Vec<_> =
        fs::read_dir(folder).unwrap().map(|e| text(e).lines().last().unwrap().to_owned()).collect();
    endings.sort();
    endings
}

#[test]
fn games_started_in_the_same_second_get_their_own_files() {
    let folder = TempDir::new().unwrap();
    for column in 0..3 {
        Game::new(&Record::default(), Home::SavedGames, &folder)
            .apply(Command::Play(Move::Drop(column).into(), None));
    }
    assert_eq!(endings(&folder), ["0", "1", "2"]);
}

#[test]
fn undo_and_redo_are_saved_and_no_move_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    let mut game = Game::new(&Record::default(), Home::SavedGames, &folder);
    game.apply(Command::Play(Move::Drop(3).into(), None));
    game.apply(Command::Rewind(0));
    assert_eq!(endings(&folder), [""; 0]);
    game.apply(Command::Play(Move::Drop(3).into(), None));
    assert_eq!(endings(&folder), ["3"]);
}

#[test]
fn looking_never_rewrites_a_file() {
    let folder = TempDir::new().unwrap();
    let mut game = Game::resume("3,3;4", &folder);
    game.autosave.flush(&game.session);
    assert_eq!(endings(&folder), ["3,3;4"]);
}

#[test]
fn a_finished_game_is_kept_when_its_moves_are_dropped() {
    let folder = TempDir::new().unwrap();
    let mut game = Game::resume("0101010", &folder);
    assert!(matches!(game.apply(Command::Rewind(6)), Some(SaveNews::Branched(_))));
    assert_eq!(endings(&folder), ["0 1 0 1 0 1", "0101010"]);
    game.apply(Command::Play(Move::Drop(0).into(), None));
    assert_eq!(endings(&folder), ["0101010"], "the same game must not be counted twice");
    game.apply(Command::Rewind(1));
    game.apply(Command::Play(Move::Drop(5).into(), None));
    assert_eq!(endings(&folder), ["0 5", "0101010"]);
}

#[test]
fn a_failed_save_leaves_the_file_whole_and_the_next_one_catches_up() {
    let folder = TempDir::new().unwrap();
    let mut game = Game::resume("3", &folder);
    let path = folder.path().join("old.txt");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    assert!(matches!(game.apply(Command::Play(Move::Drop(4).into(), None)), Some(SaveNews::Failed(_))));
    assert_eq!(endings(&folder), ["3"]);
    assert!(game.autosave.parting_words(&game.session).ends_with("\n3 4\n"));
    fs::set_permissions(&path, writable).unwrap();
    assert_eq!(game.apply(Command::Play(Move::Drop(5).into(), None)), Some(SaveNews::Recovered));
    assert_eq!(endings(&folder), ["3 4 5"]);
}

#[test]
fn with_no_home_the_save_fails_with_that_reason() {
    let (session, notes) = Record::parse(b"3").unwrap().open().unwrap();
    let news = Autosave::new(&crate::testing::session(""), notes, Home::SavedGames, None).save(&session);
    assert!(news.unwrap().to_string().contains("no home folder"));
}

#[test]
fn a_damaged_file_hides_no_other_and_each_game_has_a_headline() {
    let folder = TempDir::new().unwrap();
    let games = [
        "players: Ada, Bob\n.",
        "players: Bob, Ada\n3 .",
        "players: Ada, human\nrepetition: 2\n!!",
        "9",
        "3",
    ];
    for (index, text) in games.into_iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.txt")), text).unwrap();
    }
    let library = Library::at(folder.path().into());
    let entries = Entry::read_all(&library, &library.list().unwrap());
    assert_eq!((entries.len(), entries.iter().filter(|entry| entry.summary.is_err()).count()), (5, 1));
    let mut headlines =
        Vec::from_iter(entries.iter().flat_map(|entry| &entry.summary).map(Summary::headline));
    headlines.sort();
    assert_eq!(
        headlines,
        ["Ada v White, drawn", "Black v White, unfinished", "Bob beat Ada", "Bob beat Ada"]
    );
    assert!(library.latest_unfinished().is_some());
}

#[test]
fn a_game_deleted_meanwhile_is_not_offered_for_resuming() {
    let folder = TempDir::new().unwrap();
    let game = Game::resume("3", &folder);
    assert!(game.autosave.parting_words(&game.session).contains("old.txt"));
    fs::remove_file(folder.path().join("old.txt")).unwrap();
    assert_eq!(game.autosave.parting_words(&game.session), "");
}

#[test]
fn a_folder_that_another_program_has_locked_is_still_saved_in() {
    let folder = TempDir::new().unwrap();
    let mut game = Game::resume("3", &folder);
    let held = fs::File::open(&folder).and_then(|held| held.lock().map(|()| held));
    assert_eq!(game.apply(Command::Play(Move::Drop(4).into(), None)), None);
    assert_eq!(endings(&folder), ["3 4"]);
    drop(held);
}

#[test]
fn a_record_is_never_replaced_by_one_too_long_to_open() {
    let folder = TempDir::new().unwrap();
    let mut game = Game::resume(&format!("#{}\n3", "x".repeat((4 << 20) - 10)), &folder);
    let news = game.apply(Command::Play(Move::Drop(4).into(), None));
    assert!(matches!(news, Some(SaveNews::Failed(reason)) if reason.to_string().contains("over 4 MiB")));
    assert_eq!(endings(&folder), ["3"]);
}

#[test]
fn only_its_moves_say_whether_a_game_is_unfinished() {
    let folder = TempDir::new().unwrap();
    let is_found = |text| {
        Game::resume(text, &folder);
        Library::at(folder.path().into()).latest_unfinished().is_some()
    };
    assert!(is_found("result: Black wins\n010101") && !is_found("0101010"));
}

#[test]
fn a_launch_in_which_nothing_is_played_leaves_no_file_unless_one_was_asked_for() {
    let (folder, record) = (TempDir::new().unwrap(), Record::parse(b"clock: 1+0\n3 4").unwrap());
    let mut game = Game::new(&record, Home::SavedGames, &folder);
    game.apply(Command::StopClock("0:30".parse().unwrap()));
    game.autosave.flush(&game.session);
    assert_eq!(endings(&folder), [""; 0]);
    let mut game = Game::new(&record, Home::Chosen(folder.path().join("mine.txt")), &folder);
    game.autosave.save(&game.session);
    assert_eq!(endings(&folder), ["3 4"]);
}

#[test]
fn a_games_folder_that_is_removed_is_made_again_by_a_move_or_on_leaving() {
    let folder = TempDir::new().unwrap();
    let mut game = Game::new(&Record::default(), Home::SavedGames, &folder);
    game.apply(Command::Play(Move::Drop(3).into(), None));
    fs::remove_dir_all(&folder).unwrap();
    assert_eq!(
        (game.apply(Command::Play(Move::Drop(4).into(), None)), endings(&folder)),
        (None, vec!["3 4".into()])
    );
    game.apply(Command::Play(Move::Forfeit.into(), None));
    fs::remove_dir_all(&folder).unwrap();
    game.autosave.flush(&game.session);
    assert_eq!(endings(&folder), ["3 4 ."]);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&folder).unwrap()) & 0o777, 0o700);
}

#[cfg(unix)]
#[test]
fn a_file_system_without_a_full_sync_still_saves_and_a_failing_disk_does_not() {
    use rustix::io::Errno;
    let saves = |error: Errno| atomic::unless_unsupported(Err(error.into())).is_ok();
    assert!(
        [Errno::NOTSUP, Errno::INVAL, Errno::NOTTY].map(saves) == [true; 3]
            && !saves(Errno::IO)
            && !saves(Errno::NOSPC)
    );
}

#[cfg(unix)]
#[test]
fn the_draft_of_a_private_file_is_private_before_anything_is_written_to_it() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    let record = folder.path().join("game.txt");
    fs::write(&record, "3").unwrap();
    fs::set_permissions(&record, fs::Permissions::from_mode(0o600)).unwrap();
    let draft = atomic::create_draft(&folder.path().join("draft"), &record, false).unwrap();
    assert_eq!(draft.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_hosting_file_from_a_newer_version_says_so_whatever_it_holds() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, r#"{"format": 3, "seats": "all"}"#).unwrap();
    assert_eq!(super::HostedGame::read(file.path()), Err(super::FileError::too_new(file.path())));
}
