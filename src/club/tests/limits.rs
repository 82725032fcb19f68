//! Each limit, at its edge.

use super::*;

#[test]
fn there_are_eight_connections_for_a_member_and_two_thousand_in_all_from_any_address() {
    let club = Rehearsal::new("Ada Bo");
    let mut tickets = Vec::from_iter((0..8).map(|_| club.enter("Ada")));
    assert!(
        refusal(club.try_to_enter(club.identity("Ada"), Stay::Errand)).starts_with("you have 8 connections")
    );
    tickets.extend((8..2000).map(|_| club.enter("")));
    assert_eq!(
        refusal(club.try_to_enter(club.identity("Bo"), Stay::Lobby)),
        "the club is full: it takes 2000 connections at once"
    );
    tickets.remove(0);
    assert!(club.try_to_enter(club.identity("Ada"), Stay::Lobby).is_ok());
}

#[test]
fn a_member_has_twenty_challenges() {
    let club = Rehearsal::new("Ada Bo");
    let challenges = Vec::from_iter((0..20).map(|_| club.challenge("Ada", "Bo", "")));
    assert!(refusal(club.try_to_challenge("Ada", "", "")).starts_with("you have made 20 challenges"));
    // Neither a game with the computer nor being challenged counts.
    assert!(
        club.try_to_challenge("Ada", "cpu:1", "").is_ok() && club.try_to_challenge("Bo", "Ada", "").is_ok()
    );
    club.by("Ada", |ada, now| ada.decline(challenges[0], now)).unwrap();
    assert!(club.try_to_challenge("Ada", "", "").is_ok());
}

#[test]
fn a_member_has_fifty_games_whoever_makes_the_last_challenge() {
    let club = Rehearsal::new("Ada Bo Cy");
    let (early, accept) = (club.challenge("Ada", "Cy", ""), |name, game| {
        club.by(name, |account, now| account.accept(game, now))
    });
    let games = Vec::from_iter((0..50).map(|_| club.start("Ada", "Bo", "")));
    let refusals = [
        refusal(club.try_to_challenge("Ada", "cpu:1", "")),
        refusal(accept("Cy", early)),
        refusal(accept("Ada", club.challenge("Cy", "Ada", ""))),
    ];
    assert!(refusals.iter().all(|words| words.starts_with("Ada has 50 games in play")), "{refusals:?}");
    club.request("Ada", games[0], Request::Resign(None)).unwrap();
    assert_eq!(accept("Cy", early).unwrap().stage, Stage::Playing);
}

#[test]
fn sixty_join_from_one_address_in_an_hour() {
    let mut club = Rehearsal::new("");
    let join = |club: &Rehearsal, address, name: String| {
        club.club
            .enter(Identity::Visitor(None), address, Stay::Errand, Waker::default(), club.now)?
            .0
            .join(&name, club.now)
    };
    (0..60).for_each(|number| _ = join(&club, HOME, format!("Pupil {number}")).unwrap());
    assert!(refusal(join(club.pass(59 * MINUTE), HOME, "Late".into())).starts_with("60 people have joined"));
    assert!(
        join(&club, [127, 0, 0, 2].into(), "Elsewhere".into()).is_ok()
            && join(club.pass(MINUTE), HOME, "Late".into()).is_ok()
    );
}

#[test]
fn a_board_is_at_most_thirty_by_thirty_for_members_visitors_and_leagues() {
    let club = Rehearsal::new("Ada Bo");
    assert!(club.try_to_challenge("Ada", "Bo", "width: 30\nheight: 30").is_ok());
    let large = proposal("cpu:1", "height: 31");
    let refusals = [
        refusal(club.by("Ada", |ada, now| ada.challenge(&large, now))),
        refusal(club.enter("").0.propose(&large, club.now)),
        refusal(club.organiser.start_a_league(
            "Winter",
            &large.record,
            "1d".parse().unwrap(),
            &["Ada", "Bo"],
        )),
    ];
    assert!(
        refusals.iter().all(|words| words == "at a club, height must be a number from 1 to 30, not '31'"),
        "{refusals:?}"
    );
}

#[test]
fn chat_and_keys_are_limited_however_often_someone_connects() {
    let mut club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "");
    let say = |club: &Rehearsal| {
        [
            club.by("Ada", |ada, now| ada.tell_the_club("hi", now)),
            club.request("Ada", game, Request::Say("hi".into())),
        ]
        .map(|said| said.is_ok())
    };
    assert!((0..5).all(|_| say(club.pass(Duration::from_secs(1))) == [true; 2]) && say(&club) == [false; 2]);
    assert!((0..120).all(|_| say(club.pass(MINUTE)) == [true; 2]));
    assert_eq!(club.by("Bo", |bo, _| bo.chat(1000)).unwrap().len(), 100);
    let added = (0..30)
        .take_while(|number| club.by("Ada", |ada, now| ada.add_key(&key(&number.to_string()), now)).is_ok());
    assert_eq!(added.count(), 20);
}

#[test]
fn a_table_is_let_go_once_nobody_needs_it_even_if_a_visitors_computers_could_play_on() {
    let mut club = Rehearsal::new("Ada Bo");
    club.play(club.start("Ada", "Bo", ""), "3");
    let client =
        club.enter("").0.propose(&proposal("cpu:1,cpu:1", "game: focus"), club.now).unwrap().unwrap();
    let mv = client.session().referee().legal_moves()[0];
    client.request(Request::Play(mv), club.now).unwrap();
    assert_eq!(club.club.tables.count(), 2);
    drop(client);
    assert_eq!(club.pass(MINUTE).club.tables.count(), 0);
}
