//! Who someone is, what the organiser can change, and what nobody can do.

use super::*;
use crate::games::topsy::Move;
use crate::rules::{Seat, Status};
use crate::table::Ability;

fn who(club: &Rehearsal, user: &str, credential: Credential<'_>) -> String {
    match club.club.identify(user, credential).unwrap() {
        Some(Identity::Member(member)) => member.name.to_string(),
        Some(Identity::Visitor(key)) => format!("a visitor with {} key", usize::from(key.is_some())),
        None => "nobody".into(),
    }
}

#[test]
fn a_code_a_name_with_its_key_or_a_key_alone_says_who_someone_is() {
    let club = Rehearsal::new("Ada Bo");
    let ([own, other], code) = ([key("ada"), key("other")], club.codes["Bo"].to_string().to_uppercase());
    club.by("Ada", |ada, now| ada.add_key(&own, now)).unwrap();
    for (user, credential, expected) in [
        (&*code, Credential::None, "Bo"),
        (&code, Credential::Key(&own), "Bo"),
        ("ADA", Credential::Key(&own), "Ada"),
        ("root", Credential::Key(&own), "Ada"),
        ("Ada", Credential::None, "nobody"),
        ("Ada", Credential::Key(&other), "nobody"),
        ("Bo", Credential::Key(&own), "nobody"),
        ("Ada", Credential::LastResort, "a visitor with 0 key"),
        ("root", Credential::Key(&other), "a visitor with 1 key"),
    ] {
        assert_eq!(who(&club, user, credential), expected, "{user} {credential:?}");
    }
}

#[test]
fn no_code_is_stored_or_logged() {
    let club = Rehearsal::new("Ada");
    let codes = [
        club.codes["Ada"],
        club.enter("").0.join("Bo", club.now).unwrap(),
        club.organiser.reset("Ada").unwrap().1,
    ];
    let files = std::fs::read_dir(club.folder.path())
        .unwrap()
        .flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let all =
        String::from_utf8_lossy(&Vec::from_iter(files)).into_owned() + &format!("{:?}", lock(&club.events));
    assert!(
        all.contains("Bo")
            && codes
                .iter()
                .all(|code| !all.contains(&code.to_string())
                    && !all.contains(&code.to_string().replace('-', "")))
    );
}

#[test]
fn a_visitor_who_joins_keeps_their_key_and_their_progress() {
    let club = Rehearsal::new("Ada");
    let visitor = club.try_to_enter(Identity::Visitor(Some(key("new"))), Stay::Lobby).unwrap();
    visitor.0.services().progress.update(&mut |progress| progress.best_streak = 7);
    assert_eq!(refusal(visitor.0.join("ADA", club.now)), "there is already a member called Ada");
    let code = visitor.0.join(" Bo ", club.now).unwrap();
    assert_eq!(refusal(visitor.0.join("Cy", club.now)), "you are a member already");
    assert_eq!(
        [who(&club, "root", Credential::Key(&key("new"))), who(&club, &code.to_string(), Credential::None)],
        ["Bo", "Bo"]
    );
    let again = club
        .try_to_enter(club.club.identify("Bo", Credential::Key(&key("new"))).unwrap().unwrap(), Stay::Errand)
        .unwrap();
    assert_eq!(again.0.services().progress.read().content.best_streak, 7);
}

#[test]
fn a_visitor_can_watch_and_play_the_computer_and_nothing_else() {
    let club = Rehearsal::new("Ada Bo");
    let (game, open, now, ticket) =
        (club.start("Ada", "Bo", ""), club.challenge("Ada", "", ""), club.now, club.enter(""));
    let visitor = &ticket.0;
    let refusals = [
        refusal(visitor.accept(open, now)),
        refusal(visitor.propose(&proposal("Ada", ""), now)),
        refusal(visitor.tell_the_club("hello", now)),
        refusal(visitor.add_key(&key("new"), now)),
        refusal(visitor.request(game, Request::Resign(None), now)),
    ];
    assert!(refusals.iter().all(|words| words.starts_with("only members")), "{refusals:?}");
    assert_eq!(
        visitor.open(game, now).unwrap().request(Request::Say("psst".into()), now).unwrap_err().to_string(),
        "only members can chat"
    );
    let own = visitor.propose(&proposal("cpu:1", ""), now).unwrap().unwrap();
    own.request(Request::Play(Move::Drop(3).into()), now).unwrap();
    assert_eq!(refusal(visitor.listing(GameNumber(3))), "there is no game or challenge 3");
}

#[test]
fn nobody_can_act_for_another_or_reach_a_file_from_any_table() {
    let club = Rehearsal::new("Ada Bo Cy");
    let (game, challenge, now) = (club.start("Ada", "Bo", ""), club.challenge("Ada", "Bo", ""), club.now);
    let [bo, cy, visitor] = ["Bo", "Cy", ""].map(|name| club.enter(name));
    let solo = visitor.0.propose(&proposal("cpu:1", ""), now).unwrap().unwrap();
    for client in [&bo, &cy, &visitor].map(|ticket| ticket.0.open(game, now).unwrap()) {
        let mv = Move::Drop(3).into();
        let requests = [
            Request::Play(mv),
            Request::PlayFrom(0, mv),
            Request::Resign(Some(Seat::P1)),
            Request::Draw(Some(Seat::P1)),
            Request::Pause(true),
            Request::Hold(true),
            Request::Name("Ada".into()),
            Request::Reseat(vec![(Seat::P1, Player::Someone)]),
            Request::Claim,
        ];
        assert!(requests.into_iter().all(|request| client.request(request, now).is_err()));
        for client in [&client, &solo] {
            assert!(
                client.link().runner().is_none()
                    && ![Ability::SaveCopy, Ability::SavedGames, Ability::Invite]
                        .iter()
                        .any(|&ability| client.state().offers(ability))
            );
        }
    }
    assert!(
        cy.0.accept(challenge, now).is_err()
            && cy.0.decline(challenge, now).is_err()
            && cy.0.play(game, "3", now).is_err()
    );
    assert_eq!(
        (club.stored(game).status(), club.listing(challenge).stage),
        (Status::ToMove(Seat::P1), Stage::Challenge)
    );
}

#[test]
fn nobody_can_see_take_or_remove_anothers_key() {
    let club = Rehearsal::new("Ada Bo");
    let [ada, bo] = ["Ada", "Bo"].map(|name| club.enter(name));
    ada.0.add_key(&key("ada"), club.now).unwrap();
    assert_eq!(refusal(bo.0.add_key(&key("ada"), club.now)), "that key is already in use at this club");
    assert!(bo.0.remove_key("ada", club.now).is_err() && bo.0.keys().unwrap().is_empty());
    assert_eq!(ada.0.keys().unwrap()[0].description, r"ssh-ed25519 a\u{1b}[2J@home");
    ada.0.remove_key("ada", club.now).unwrap();
    assert_eq!(who(&club, "Ada", Credential::Key(&key("ada"))), "nobody");
}

#[test]
fn a_reset_ends_the_old_code_the_keys_and_any_connection_made_with_them() {
    let mut club = Rehearsal::new("Ada Bo");
    let (game, ada, half_way_in) = (club.start("Ada", "Bo", ""), club.enter("Ada"), club.identity("Ada"));
    ada.0.add_key(&key("ada"), club.now).unwrap();
    let (_, code) = club.organiser.reset("ada").unwrap();
    assert!(ada.0.add_key(&key("thief"), club.now).is_err());
    assert!(refusal(club.try_to_enter(half_way_in, Stay::Lobby)).contains("new code"));
    assert!(
        club.pass(MINUTE).club.office.outage().is_none()
            && refusal(ada.0.play(game, "3", club.now)).contains("new code")
    );
    let users = [
        who(&club, &club.codes["Ada"].to_string(), Credential::None),
        who(&club, "Ada", Credential::Key(&key("ada"))),
        who(&club, &code.to_string(), Credential::None),
    ];
    assert_eq!(users, ["nobody", "nobody", "Ada"]);
}

#[test]
fn a_new_name_shows_at_once_in_games_that_are_open_and_in_those_that_are_over() {
    let mut club = Rehearsal::new("Ada Bo");
    let [over, open] = [(); 2].map(|()| club.start("Ada", "Bo", ""));
    club.play(over, "0 1 0 1 0 1 0");
    let bo = club.enter("Bo");
    let mut client = bo.0.open(open, club.now).unwrap();
    assert_eq!(refusal(club.organiser.rename("Ada", "BO")), "there is already a member called Bo");
    club.organiser.rename("Ada", "ADA").and(club.organiser.rename("ada", "Adah")).unwrap();
    while client.next_event(club.pass(MINUTE).now).is_some() {}
    assert_eq!(client.session().player(Seat::P1).to_string(), "Adah");
    assert!(bo.0.record(over, club.now).unwrap().contains("players: Adah, Bo"));
}

#[test]
fn a_removed_member_is_sent_away_and_forfeits_and_their_finished_games_remain() {
    let mut club = Rehearsal::new("Ada Bo Cy Di Ed");
    let [over, open, challenge] =
        [club.start("Ada", "Bo", ""), club.start("Ada", "Bo", ""), club.challenge("Bo", "Ada", "")];
    club.play(over, "0 1 0 1 0 1 0");
    club.play(open, "3 3");
    club.organiser
        .start_a_league("Winter", &Record::default(), "1d".parse().unwrap(), &["Ada", "Bo", "Cy", "Di", "Ed"])
        .unwrap();
    let ada = club.enter("Ada");
    club.organiser.remove("Ada").unwrap();
    assert_eq!(club.pass(MINUTE).listing(challenge).stage, Stage::Declined);
    assert_eq!(
        (ada.0.farewell(), club.stored(open).status()),
        (Some(Farewell::Removed), Status::Won(Seat::P2.into()))
    );
    assert_eq!(club.listing(over).headline(None), "Ada beat Bo");
    assert!(club.standings().iter().all(|(name, ..)| name != "Ada") && club.organiser.add("Ada").is_ok());
    (0..20).for_each(|_| _ = club.pass(DAY));
    let league = club.organiser.league("Winter").unwrap();
    assert_eq!(
        (league.games_left, league.table[4].name.to_string(), league.table[4].tally.lost),
        (0, "Ada".into(), 8)
    );
}

#[test]
fn names_and_chat_stay_text_in_sql_the_log_and_alerts() {
    let club = Rehearsal::new("x';DROP/**/TABLE--\" $(id)`id`");
    let [first, second] = [0, 1].map(|index| club.codes.keys().nth(index).unwrap().as_str());
    let game = club.start(first, second, "");
    let words = "'); DROP TABLE members; --\x1b[2J\u{202e}\n";
    club.by(first, |account, now| account.tell_the_club(words, now))
        .and(club.request(first, game, Request::Say(words.into())))
        .unwrap();
    let heard = club.by(second, |account, now| {
        [account.chat(1).unwrap().remove(0).1, account.glimpse(game, now).unwrap().chat.remove(0).unwrap()]
    });
    assert!(heard.iter().all(|line| line.text == r"'); DROP TABLE members; --\u{1b}[2J\u{202e}"));
    assert!(club.has_logged(&format!("{first} v {second}")) && club.take_alerts()[0].text.starts_with(first));
    assert_eq!(club.stored(game).player(Seat::P2).to_string(), second);
}
