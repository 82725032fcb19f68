//! What a table does when its games cannot be saved.

use std::fs;

use super::hosted::hosted_in;
use super::*;

#[test]
fn a_hosted_game_that_could_not_be_saved_outlasts_a_rematch_and_everyone_is_told() {
    let folder = TempDir::new().unwrap();
    let games = folder.path().join("games");
    fs::write(&games, "a file where the folder should be").unwrap();
    let mut table = hosted_in("", Some(Library::at(games.clone())));
    let mut guest = table.admit(Access::Play(Seat::P2));
    table
        .ask(drop_in(3))
        .ask_as(&guest, Request::Resign(None))
        .ask_as(&guest, Request::Rematch)
        .ask(Request::Rematch);

    let told: Vec<_> = std::iter::from_fn(|| guest.next_event(table.now))
        .filter_map(|event| if let Event::Saving(words, true) = event { Some(words) } else { None })
        .collect();
    assert!(
        !told.is_empty() && told.iter().all(|words| !words.contains("games")),
        "no file is named: {told:?}"
    );
    assert!(guest.is_unsaved() && table.session().turns().is_empty());
    assert!(table.client.close(table.now).is_some());
    assert!(
        table.runner.parting_words().contains("ending: white resigned"),
        "{}",
        table.runner.parting_words()
    );

    fs::remove_file(&games).unwrap();
    assert_eq!(table.client.close(table.now), None);
    let saved = Library::at(games).paths().unwrap().into_iter().map(|path| fs::read_to_string(path).unwrap());
    assert_eq!(saved.filter(|text| text.contains("white resigned")).count(), 1);
}
