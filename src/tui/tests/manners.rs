//! What a hosted table does for people who are chatting, looking elsewhere, or a moment behind.

use std::sync::Arc;

use super::hosted::{GUEST, admit, guest, host};
use super::*;
use crate::runner::{Access, Client, Door};
use crate::store::MemoryShelf;
use crate::table::Request;
use crate::tui::Remote;

/// The host's screen, past the invitations, and the guest's client.
fn both(record: &str) -> (Driver, Client, Door) {
    let (mut host, door) = host(record);
    let guest = admit(&door, GUEST);
    host.frame();
    (host, guest, door)
}

fn type_out(driver: &mut Driver, text: &str) {
    for typed in text.chars() {
        driver.wait(200).press(&if typed == ' ' { "Space".into() } else { typed.to_string() });
    }
}

#[test]
fn words_typed_without_asking_for_the_chat_line_become_chat_and_cost_nothing() {
    for words in ["hi there.", "ok", "gg", "no worries", "lol", "thanks.", "if", "you there"] {
        let (mut host, _guest, door) = both("3 3");
        type_out(&mut host, words);
        if host.press("Enter").shows("Say:") {
            host.press("Enter");
        }
        let witness = admit(&door, Access::Watch);
        assert_eq!(witness.chat().back().map(|line| line.text.as_str()), Some(words), "{}", host.text());
        assert!(witness.session().turns().len() == 2 && !witness.session().status().is_over(), "{words}");
        assert_eq!(witness.state().offer, None, "{words}");
    }
}

#[test]
fn quick_commands_are_still_commands() {
    for (keys, wanted) in [("ll ", "5"), ("hhd ", "!"), ("o ", "^"), ("aa5 ", "5")] {
        let (mut host, _guest, door) = both("3 3");
        type_out(&mut host, keys);
        let last = admit(&door, Access::Watch).session().turns().get(2).map(|turn| turn.mv.to_string());
        assert_eq!(last.as_deref(), Some(wanted), "{keys}");
    }
}

#[test]
fn a_key_meant_for_a_takeback_does_not_accept_the_draw_that_has_just_replaced_it() {
    let (mut host, guest, _door) = both("3 3 4");
    guest.request(Request::Play(crate::games::topsy::Move::Drop(0).into()), host.now).unwrap();
    guest.request(Request::Undo, host.now).unwrap();
    assert!(host.settle().press("Esc").shows("You decline a takeback"));
    guest.request(Request::Draw(None), host.now).unwrap();
    assert!(host.wait(500).press("=").shows("The offer is now of a draw"), "{}", host.text());
    assert!(!host.press("=").shows("Agree to a draw?"));
    assert!(host.wait(1000).press("= Tab Enter").shows("agreed to a draw"));
}

#[test]
fn a_line_of_chat_hides_neither_the_turn_nor_the_result() {
    let (mut host, guest, _door) = both("");
    guest.request(Request::Say("hello".into()), host.now).unwrap();
    assert!(host.shows("Your move. White says: hello"));
    guest.request(Request::Resign(None), host.now).unwrap();
    guest.request(Request::Say("well played".into()), host.now).unwrap();
    assert!(host.shows("You win. White says: well played"));
}

#[test]
fn an_offer_of_a_rematch_shows_through_the_review() {
    let (mut host, guest, _door) = both("0 1 0 1 0 1 0");
    assert!(host.press("v").shows("Review"));
    guest.request(Request::Rematch, host.now).unwrap();
    assert!(host.shows("White offers a rematch. Esc goes back to answer."));
    assert!(host.press("Left").shows("On offer: a rematch"));
}

#[test]
fn a_new_name_is_announced_beside_the_seat_even_where_names_replace_seats() {
    let (mut host, guest, _door) =
        both(&format!("game: reef\ndeck: {}", (1..=60).map(|id| format!("{id} ")).collect::<String>()));
    guest.request(Request::Name("X".into()), host.now).unwrap();
    assert!(host.shows("Player 2 is X."), "{}", host.text());
}

#[test]
fn partners_are_named_in_the_invitations_and_the_welcome() {
    let (mut host, door) = host("game: focus\nseats: 4\nteams: yes");
    assert!(host.shows("Green, with Yellow as partner"), "{}", host.text());
    assert!(guest(&door, GUEST).sized(120, 40).shows("you play Green, with Yellow as partner"));
}

#[test]
fn the_title_and_the_bell_call_a_guest_who_may_be_elsewhere_and_the_title_is_put_back() {
    let ((mut host, door), now) = (host(""), Time::EPOCH);
    let mut remote =
        Remote::new(admit(&door, GUEST), |_| None, Arc::new(MemoryShelf::default()), now).unwrap();
    let sent = |remote: &mut Remote, keys: &str| {
        assert!(remote.press(keys.as_bytes(), now).is_continue());
        String::from_utf8(remote.draw(super::window(80, 24), now)).unwrap()
    };
    assert!(sent(&mut remote, "\r").contains("\x1b[22;0t"));
    assert!(!sent(&mut remote, "/hi\r").contains('\x07'), "one's own line calls nobody");
    host.press("3 Enter");
    assert!(sent(&mut remote, "").ends_with("\x1b]2;Your move - Topsy-Turvy\x1b\\\x07"));
    // With the focus, without it, and then with the bell turned off.
    for (keys, rings) in [("\x1b[I", false), ("\x1b[O", true), ("\x07", false)] {
        sent(&mut remote, keys);
        host.press("/ x Enter");
        assert_eq!(sent(&mut remote, "").contains('\x07'), rings, "{keys:?}");
    }
    assert!(remote.leave(now).contains("\x1b[23;0t"));
}
