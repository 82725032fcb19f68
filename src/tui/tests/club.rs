//! The lobby and the games of a club, with no network.

use insta::assert_snapshot;

use super::*;
use crate::club::tests::{HOUR, MINUTE, Rehearsal};
use crate::club::{GameNumber, Stage, Ticket};
use crate::record::Record;
use crate::testing::fuzz_factor;
use crate::tui::Remote;
use crate::tui::screens::lobby_screen;

/// The connection lasts as long as the ticket.
fn lobby(club: &Rehearsal, name: &str) -> (Driver, Ticket) {
    let ticket = club.enter(name);
    let capabilities = Capabilities { wants_colour: false, ..Capabilities::FULL };
    let app = App::new(
        lobby_screen(ticket.0.clone()),
        Context::for_guest(ticket.0.services(), capabilities).unwrap(),
    );
    (Driver { app, now: club.now, ..Driver::new("") }, ticket)
}

fn busy_club() -> Rehearsal {
    let mut club = Rehearsal::new("Ada Bo Cy Di");
    club.play(club.start("Ada", "Cy", ""), "0 1 0 1 0 1 0");
    club.play(club.start("Bo", "Ada", "pace: 3d"), "3 3 4");
    club.play(club.start("Ada", "Di", "pace: 12h"), "3");
    club.play(club.start("Bo", "Cy", ""), "3 4");
    club.challenge("Cy", "Ada", "game: reef\npace: 1d");
    club.pass(2 * HOUR + 10 * MINUTE);
    club
}

#[test]
fn the_lobbys_pages_in_a_usual_window_and_on_a_phone() {
    let club = busy_club();
    club.by("Bo", |bo, now| bo.tell_the_club("Anyone for Reef tonight?", now)).unwrap();
    let (mut ada, _ticket) = lobby(&club, "Ada");
    assert_snapshot!("lobby", ada.text());
    assert_snapshot!("challenge_form", ada.press("n").text());
    club.organiser
        .start_a_league("Winter", &Record::default(), "1d".parse().unwrap(), &["Bo", "Cy", "Di"])
        .unwrap();
    ada.press("Esc");
    let mut ada = ada.sized(45, 20);
    assert_snapshot!(
        "lobby_on_a_phone",
        ["", "Right", "Right", "Right", "Right"].map(|key| ada.press(key).text()).concat()
    );
}

#[test]
fn someone_who_arrives_alone_can_play_the_computer_at_once_and_comes_back_to_the_lobby() {
    let mut club = Rehearsal::new("Ada");
    for name in ["Ada", "a visitor"] {
        let (mut alone, _ticket) = lobby(&club, name);
        assert!(alone.shows("Lessons") && alone.shows("Puzzles") && alone.shows("only you here"));
        alone.click("Play the computer").press("Enter 3 Enter").settle();
        crate::testing::wait_until(|| {
            alone.now = club.pass(Duration::from_secs(1)).now.max(alone.now);
            alone.moves() == 2
        });
        assert!(
            alone.settle().shows("Esc lobby") && !alone.shows("Chat") && alone.press("Esc").shows("Play now")
        );
        assert_eq!(alone.shows("You v Computer 3"), name == "Ada");
    }
}

#[test]
fn the_lobby_changes_as_things_happen_and_a_game_with_a_clock_opens_by_itself() {
    let club = Rehearsal::new("Ada Bo");
    let ((mut ada, _first), (mut bo, _second)) = (lobby(&club, "Ada"), lobby(&club, "Bo"));
    assert!(bo.shows("2 here") && !bo.shows("Challenges"));
    assert!(ada.press("n Down Right").shows("Bo") && ada.press("Right").shows("Anyone"));
    assert!(ada.press("Z Enter").shows("There is no member called 'Z'."));
    assert!(ada.press("Backspace b o Down 5 + 3 Enter").shows("▸ You challenge Bo"));
    assert!(bo.shows("Ada challenges you") && bo.press("Home").shows("5 min each plus 3 s a move, rated."));
    assert!(bo.press("Enter").shows("Esc lobby") && ada.shows("Esc lobby"));
}

#[test]
fn each_opponent_of_a_challenge_is_chosen_on_their_own_row() {
    let club = Rehearsal::new("Ada Bo Cy");
    let (mut ada, _ticket) = lobby(&club, "Ada");
    ada.press("n End Up Right End Enter Down Right Esc Home Down Down Right Right");
    assert!(ada.shows("Anyone") && ada.shows("◂ Cy"), "{}", ada.text());
}

#[test]
fn after_a_move_one_key_goes_to_the_next_game_that_waits() {
    let club = Rehearsal::new("Ada Bo Cy");
    let games = [club.start("Ada", "Bo", "pace: 3d"), club.start("Ada", "Cy", "pace: 1d")];
    let (mut ada, _ticket) = lobby(&club, "Ada");
    assert!(
        ada.press("Enter").shows("Move due in 1 day")
            && ada.press("3 Enter").settle().shows("Cy to move. Press > for your next game.")
    );
    assert!(ada.press("> 4 Enter").settle().shows("Bo to move.") && !ada.shows("next game"));
    assert!(
        ada.press(">").shows("No other game is waiting for you.")
            && games.map(|game| club.listing(game).moves) == [1, 1]
    );
    club.play(games[1], "3");
    assert!(ada.shows("You v Cy: it is your move.") && ada.press("Esc").shows("▸ You v Cy"));
}

#[test]
fn enter_after_a_game_offers_a_rematch_and_accepts_one() {
    let club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "");
    let ((mut ada, _first), (mut bo, _second)) = (lobby(&club, "Ada"), lobby(&club, "Bo"));
    ada.press("Enter");
    bo.press("Enter");
    club.play(game, "0 1 0 1 0 1 0");
    assert!(ada.settle().settle().shows("Rating +162") && ada.press("Enter").shows("▸ You challenge Bo"));
    assert!(bo.settle().settle().shows("Ada offers a rematch. Enter accepts it."));
    assert!(bo.press("Enter").shows("Your move") && ada.shows("Bo to move"));
}

#[test]
fn a_key_meant_for_one_item_does_not_accept_a_challenge_that_has_taken_its_place() {
    let club = Rehearsal::new("Ada Bo Cy");
    let [first, second] = ["Bo", "Cy"].map(|maker| club.challenge(maker, "Ada", ""));
    let (mut ada, _ticket) = lobby(&club, "Ada");
    assert!(ada.shows("▸ Bo challenges you"));
    club.by("Bo", |bo, now| bo.decline(first, now)).unwrap();
    assert!(ada.press("Enter").shows("look again") && club.listing(second).stage == Stage::Challenge);
    assert!(!ada.wait(1000).press("d").shows("Challenges") && club.listing(second).stage == Stage::Declined);
    assert!(lobby(&club, "Cy").0.shows("Declined: you v Ada"));
}

#[test]
fn a_visitor_joins_and_is_shown_their_code_until_they_leave_it() {
    let club = Rehearsal::new("Ada");
    let (mut visitor, ticket) = lobby(&club, "");
    assert!(visitor.press("Enter Y o u Enter").shows("would pass for"));
    assert!(
        visitor.press("Backspace Backspace Backspace B o Enter Enter Enter").shows("Welcome, Bo.")
            && !visitor.app.wants_mouse()
    );
    assert!(
        visitor.press("Esc").shows("you are Bo")
            && visitor.shows("Challenge someone")
            && ticket.0.name().is_some()
    );
    assert!(visitor.press("/ h i Enter").shows("Bo: hi") && lobby(&club, "Ada").0.shows("Chat•"));
}

#[test]
fn settings_are_kept_on_the_server_and_a_seat_that_is_taken_over_leads_to_the_lobby() {
    let club = Rehearsal::new("Ada Bo");
    club.start("Ada", "Bo", "");
    let (mut first, ticket) = lobby(&club, "Ada");
    first.press("Enter Ctrl-G");
    assert!(!Context::for_guest(club.enter("Ada").0.services(), Capabilities::FULL).unwrap().has_a_bell());
    let _second = club.enter("Ada").0.open(GameNumber(1), club.now);
    assert!(
        first.shows("taken over")
            && first.shows("Play now")
            && first.app.dismissal().is_none()
            && ticket.0.farewell().is_none()
    );
}

#[test]
fn reshuffling_the_cards_that_a_member_cannot_see_changes_no_byte_of_any_screen() {
    let bytes_sent = |deck: &[u8], name| {
        let mut club = Rehearsal::new("Ada Bo Cy");
        let (game, deck) =
            (club.start("Ada", "Bo", "game: reef"), Vec::from_iter(deck.iter().map(u8::to_string)).join(" "));
        club.tamper(&format!("UPDATE games SET record = 'game: reef\ndeck: {deck}'"));
        club.play(game, "r1j2,g1j3,b1k2,y1k3 r1j2,g1j3,b1k2,y1k3 take:5");
        let ticket = club.enter(name);
        let (mut remote, mut bytes) =
            (Remote::at_a_club(&ticket.0, None, |_| None, club.now).unwrap(), Vec::new());
        for (step, keys) in (0..).zip([
            "",
            if name == "Bo" { "" } else { "\x1b[F" },
            "\r",
            "\t",
            "\r",
            "t",
            "e",
            "v",
            "'",
            "{",
            "]",
            "z",
            "mplay:1,r1i1\r",
        ]) {
            let now = club.now + step * Duration::from_millis(200);
            assert!(remote.press(keys.as_bytes(), now).is_continue());
            bytes.extend(remote.draw(super::window(120, 40), now));
        }
        assert!(remote.game().is_some());
        String::from_utf8(bytes).unwrap() + &remote.leave(club.now + HOUR)
    };
    let (deck, mut other) = (Vec::from_iter(1..=60), Vec::from_iter(1..=60));
    other[11..].reverse();
    other.swap(0, 11);
    other.swap(1, 40);
    assert_eq!(bytes_sent(&deck, "Bo"), bytes_sent(&other, "Bo"));
    other.swap(2, 20);
    assert_ne!(bytes_sent(&deck, "Bo"), bytes_sent(&other, "Bo"));
    assert_eq!(bytes_sent(&deck, "Cy"), bytes_sent(&other, "Cy"));
}

#[test]
fn fuzz_no_keys_in_the_lobby_panic_or_change_a_game_between_others() {
    let keys = Vec::from_iter("\r \r \r \x1b \t \x1b[C \x1b[D \x1b[A \x1b[B \x1b[B \x1b[F 3 d o u n s g f = * > / m t v ; [ y ? \x1a \x1b[<0;9;8M \x1b[200~width:99\x1b[201~".split(' '));
    for seed in 0..4 * u64::from(fuzz_factor()) {
        let (mut club, mut dice) = (busy_club(), fastrand::Rng::with_seed(seed));
        let (others, ticket) =
            (club.listing(GameNumber(4)), club.enter(if seed % 2 == 0 { "Ada" } else { "" }));
        let connect = |now| Remote::at_a_club(&ticket.0, None, |_| None, now).unwrap();
        let mut remote = connect(club.now);
        for _ in 0..400 {
            let now = club.pass(Duration::from_millis(400)).now;
            if remote.press(keys[dice.usize(..keys.len())].as_bytes(), now).is_break() {
                remote = connect(now);
            }
            remote.draw(super::window(dice.u16(1..130), dice.u16(1..45)), now);
        }
        assert_eq!(club.listing(GameNumber(4)), others);
    }
}

#[test]
fn chat_that_waited_shows_on_a_phone_and_typing_on_the_chat_page_is_never_a_command() {
    let club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "pace: 3d");
    club.by("Bo", |bo, now| bo.request(game, crate::table::Request::Say("good luck".into()), now)).unwrap();
    let (ada, _ticket) = lobby(&club, "Ada");
    let mut ada = ada.sized(45, 20);
    assert!(ada.press("Enter").reads("says: good luck") && !ada.shows("away"));
    assert!(ada.press("Esc Left Left q u i t e Enter").shows("Ada: quite"));
}

#[test]
fn a_reef_is_headed_by_its_owners_name_and_a_code_that_is_on_show_is_printed_on_leaving() {
    let club = Rehearsal::new("Ada Bo");
    club.start("Ada", "Bo", "game: reef");
    let (mut visitor, _ticket) = lobby(&club, "");
    assert!(
        visitor.press("End").text().matches("Ada").count() == 2 && !visitor.shows("Black"),
        "{}",
        visitor.text()
    );
    visitor.press("Home Enter C y Enter");
    assert!(visitor.app.leave(club.now).0.starts_with("Welcome, Cy. Your code is"));
}
