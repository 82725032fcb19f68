//! Challenges, deadlines, ratings and leagues.

use super::*;
use crate::rules::{Seat, Status};
use crate::session::{Departure, Ending};
use crate::store::Progress;
use crate::table::Ability;
use crate::testing::wait_until;

const BLACK_WINS: &str = "0 1 0 1 0 1 0";
const SECOND: Duration = Duration::from_secs(1);

#[test]
fn a_challenge_keeps_its_id_as_a_game_and_the_result_is_rated_once() {
    let mut club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "pace: 3d");
    club.play(game, BLACK_WINS);
    club.request("Bo", game, Request::Say("well played".into())).unwrap();
    club.crash(HOUR);
    assert_eq!(refusal(club.request("Ada", game, Request::Resign(None))), "the game is over");
    assert_eq!(club.standings(), [("Ada".into(), 1662, [1, 0, 0]), ("Bo".into(), 1338, [0, 0, 1])]);
    let results = Vec::from_iter(
        club.take_alerts()
            .into_iter()
            .filter(|alert| alert.occasion == Occasion::Result)
            .map(|alert| alert.text),
    );
    assert_eq!(results, ["You beat Bo.", "You lost to Ada."]);
}

#[test]
fn only_a_standard_game_between_two_members_is_rated() {
    let club = Rehearsal::new("Ada Bo Cy");
    let is_rated = |others, terms| club.listing(club.challenge("Ada", others, terms)).is_rated;
    assert!(
        ["", "width: 8\nclock: 3+2", "game: focus", "game: reef"]
            .into_iter()
            .all(|terms| is_rated("Bo", terms))
    );
    let unusual =
        ["# casual", "width: 7", "classic: yes", "game: focus\ncaptures: 6", "game: reef\nopening: free"];
    assert!(
        !unusual.into_iter().any(|terms| is_rated("Bo", terms))
            && !is_rated("cpu:1", "")
            && !is_rated("Bo,Cy", "game: reef")
    );
}

#[test]
fn a_missed_deadline_loses_with_nobody_connected_after_one_warning() {
    let mut club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "pace: 10h");
    club.play(game, "3 3");
    club.take_alerts();
    assert!(club.pass(8 * HOUR - SECOND).take_alerts().is_empty());
    let warnings = club.pass(SECOND).pass(2 * HOUR - SECOND).take_alerts();
    assert_eq!(
        Vec::from_iter(warnings.iter().map(|alert| (alert.occasion, &*alert.text))),
        [(Occasion::Deadline, "You v Bo: it is your move, with 2 h left.")]
    );
    assert_eq!(club.listing(game).stage, Stage::Playing);
    assert_eq!(club.pass(SECOND).stored(game).ending(), Some(Ending::Left(Seat::P1, Departure::Timeout)));
    assert_eq!(club.standings()[0].0, "Bo");
}

#[test]
fn nobody_who_is_here_is_alerted() {
    let club = Rehearsal::new("Ada Bo");
    let _bo = club.enter("Bo");
    club.play(club.start("Ada", "Bo", ""), "3 3");
    assert!(club.take_alerts().iter().map(|alert| alert.member.to_string()).eq(["Ada", "Ada"]));
}

#[test]
fn time_that_the_server_was_down_is_given_back_to_deadlines_clocks_and_challenges() {
    let mut club = Rehearsal::new("Ada Bo");
    let games = [
        club.start("Ada", "Bo", "pace: 10m"),
        club.start("Ada", "Bo", "clock: 10+0"),
        club.challenge("Ada", "Bo", ""),
    ];
    games[..2].iter().for_each(|&game| club.play(game, "3 3"));
    club.pass(4 * MINUTE).crash(30 * DAY);
    let left = games.map(|game| club.listing(game).deadline.unwrap().since(club.now));
    assert_eq!(left, [6 * MINUTE, 6 * MINUTE, 7 * DAY - 4 * MINUTE]);
    club.pass(6 * MINUTE - SECOND).play(games[1], "4");
    assert_eq!(club.stored(games[1]).clock(Seat::P1).unwrap().duration(), SECOND);
    assert_eq!(club.pass(SECOND).listing(games[0]).stage, Stage::Over);
}

#[test]
fn a_game_in_which_a_seat_never_moved_is_called_off_however_it_ends() {
    let mut club = Rehearsal::new("Ada Bo");
    let games = ["pace: 5m", "clock: 60+0", "", ""].map(|terms| club.start("Ada", "Bo", terms));
    games.iter().for_each(|&game| club.play(game, "3"));
    club.request("Ada", games[2], Request::Resign(None)).unwrap();
    club.play(games[3], ".");
    club.pass(5 * MINUTE).crash(HOUR);
    assert!(
        games.iter().all(|&game| club.listing(game).stage == Stage::CalledOff) && club.standings().is_empty()
    );
    let session = club.stored(games[0]);
    assert_eq!(
        session.text(&session.describe_status()),
        "Called off: White ran out of time before everyone had moved."
    );
}

#[test]
fn a_challenge_lapses_after_a_week_or_with_a_clock_when_its_maker_leaves() {
    let mut club = Rehearsal::new("Ada Bo");
    let (slow, by_command, [first, second]) = (
        club.challenge("Ada", "Bo", ""),
        club.challenge("Ada", "", "clock: 3+2"),
        [(); 2].map(|()| club.enter("Ada")),
    );
    let stages = |club: &Rehearsal, games: [GameNumber; 3]| {
        games.map(|game| club.listing(game).stage == Stage::Challenge)
    };
    let games =
        [slow, by_command, first.0.challenge(&proposal("Bo", "clock: 3+2"), club.now).unwrap().number];
    drop(first);
    assert_eq!(stages(club.pass(10 * MINUTE), games), [true, false, true]);
    drop(second);
    assert_eq!(stages(club.pass(SECOND), games), [true, false, false]);
    assert_eq!(stages(club.pass(7 * DAY), games), [false; 3]);
    assert_eq!(
        refusal(club.by("Bo", |bo, now| bo.accept(slow, now))),
        "challenge 1 was declined, or has lapsed"
    );
}

#[test]
fn a_challenge_for_four_waits_for_everyone_and_an_open_seat_can_be_given_back() {
    let club = Rehearsal::new("Ada Bo Cy Di");
    let game = club.challenge("Ada", "Bo,,cpu:1", "game: focus");
    let accept = |name| club.by(name, |account, now| account.accept(game, now)).map(|game| game.stage);
    assert_eq!(accept("Cy").unwrap(), Stage::Challenge);
    assert_eq!(
        [refusal(accept("Di")), refusal(accept("Ada"))],
        ["challenge 1 is not for you", "challenge 1 is waiting for others to accept it"]
    );
    club.by("Cy", |cy, now| cy.decline(game, now)).unwrap();
    assert_eq!([accept("Di").unwrap(), accept("Bo").unwrap()], [Stage::Challenge, Stage::Playing]);
    assert_eq!(
        Vec::from_iter(club.stored(game).players().iter().map(Player::to_string)),
        ["Ada", "Bo", "Di", "cpu:1"]
    );
}

#[test]
fn seats_go_by_lot_and_each_deal_is_new() {
    let club = Rehearsal::new("Ada Bo");
    let games = Vec::from_iter((0..12).map(|_| {
        let by_lot = Proposal { is_by_lot: true, ..proposal("Bo", "game: reef") };
        let number = club.by("Ada", |ada, now| ada.challenge(&by_lot, now)).unwrap().number;
        club.by("Bo", |bo, now| bo.accept(number, now)).unwrap();
        (club.mover(number).unwrap(), *club.stored(number).setup())
    }));
    assert!((2..=10).contains(&games.iter().filter(|(first, _)| first == "Ada").count()));
    assert!(games.windows(2).all(|pair| pair[0].1 != pair[1].1));
}

#[test]
fn offers_and_chat_wait_for_whoever_is_away_even_through_a_restart() {
    let mut club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "");
    club.play(game, "3 3");
    club.request("Ada", game, Request::Draw(None))
        .and(club.request("Ada", game, Request::Say("shall we?".into())))
        .unwrap();
    club.crash(DAY);
    assert_eq!(
        club.by("Bo", |bo, _| bo.overview()).unwrap().your_move[0]
            .remark(club.listing(game).seats[1].person().unwrap(), club.now),
        "draw offered"
    );
    assert_eq!(club.by("Bo", |bo, now| bo.glimpse(game, now)).unwrap().chat[0].text, "shall we?");
    club.by("Bo", |bo, now| bo.accept(game, now)).unwrap();
    assert_eq!((club.stored(game).status(), club.standings()[0].2), (Status::Drawn, [0, 1, 0]));
}

#[test]
fn a_rematch_is_one_new_challenge_with_the_seats_changed() {
    let club = Rehearsal::new("Ada Bo Cy");
    let (game, rematch) = (club.start("Ada", "Bo", "pace: 1d"), |name, game| {
        club.by(name, |account, now| account.rematch(game, now))
    });
    assert_eq!(refusal(rematch("Ada", game)), "the game is not over yet");
    club.play(game, BLACK_WINS);
    assert_eq!(refusal(rematch("Cy", game)), "you are watching, and have no seat");
    let [offered, again, accepted] = ["Ada", "Ada", "Bo"].map(|name| rematch(name, game).unwrap());
    assert!(
        offered == again
            && accepted.number == offered.number
            && accepted.is_rated
            && accepted.pace == club.listing(game).pace
    );
    assert_eq!(club.mover(accepted.number).as_deref(), Some("Bo"));
}

#[test]
fn an_untimed_game_can_be_claimed_after_two_weeks_of_one_turn() {
    let mut club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "");
    club.play(game, "3 3");
    drop(club.pass(13 * DAY).enter("Ada").0.open(game, club.now));
    assert!(refusal(club.request("Bo", game, Request::Claim)).contains("two weeks"));
    assert!(refusal(club.pass(DAY).request("Ada", game, Request::Claim)).contains("another player"));
    club.request("Bo", game, Request::Claim).unwrap();
    assert_eq!(club.stored(game).ending(), Some(Ending::Left(Seat::P1, Departure::Abandoned)));
}

#[test]
fn the_coach_is_off_until_the_end_except_for_someone_alone_with_computers() {
    let club = Rehearsal::new("Ada Bo Cy");
    let [duel, solo] = [club.start("Ada", "Bo", ""), club.challenge("Ada", "cpu:1", "")];
    let has_a_coach = |name, game| {
        let (ticket, abilities) =
            (club.enter(name), [Ability::Tip, Ability::Evaluation, Ability::Threats, Ability::Analysis]);
        let client = ticket.0.open(game, club.now).unwrap();
        abilities.iter().any(|&ability| client.link().ask_for(ability, club.now).is_ok())
    };
    assert_eq!(
        [("Ada", duel), ("Cy", duel), ("Ada", solo), ("Cy", solo)]
            .map(|(name, game)| has_a_coach(name, game)),
        [false, false, true, false]
    );
    club.play(duel, BLACK_WINS);
    assert!(has_a_coach("Ada", duel) && has_a_coach("Cy", duel));
}

#[test]
fn a_computer_answers_with_nobody_there_even_after_a_restart_and_the_result_is_the_members_own() {
    let mut club = Rehearsal::new("Ada");
    let game = club.challenge("Ada", "cpu:1", "");
    club.play(game, "3");
    club.crash(HOUR);
    wait_until(|| club.pass(SECOND).listing(game).moves == 2);
    club.request("Ada", game, Request::Resign(None)).unwrap();
    let progress: Progress = club.by("Ada", |ada, _| ada.services().progress.read().content);
    assert!(matches!(&progress.games[..], [result] if result.rated) && club.standings().is_empty());
}

#[test]
fn a_league_has_each_pair_twice_four_games_at_a_time_and_parts_ties_by_sonneborn_berger() {
    let mut club = Rehearsal::new("Ada Bo Cy Di");
    club.organiser
        .start_a_league("Winter", &Record::default(), "1d".parse().unwrap(), &["Ada", "bo", "Cy", "Di"])
        .unwrap();
    let mut pairs = Vec::new();
    for number in (1..=12).map(GameNumber) {
        club.pass(SECOND);
        assert!(
            ["Ada", "Bo", "Cy", "Di"].iter().all(|name| club
                .by(name, |account, _| account.own_games())
                .unwrap()
                .in_play()
                .count()
                <= 4)
        );
        let pair = Vec::from_iter(club.stored(number).players().iter().map(Player::to_string)).join(" ");
        // Ada and Bo each take 8 points, and Ada takes hers from the stronger players.
        let winner = match &*pair {
            "Ada Bo" | "Bo Ada" | "Ada Cy" | "Cy Ada" => "Ada",
            "Bo Cy" | "Cy Bo" | "Bo Di" | "Di Bo" => "Bo",
            "Cy Di" | "Di Cy" => "Cy",
            _ => "Di",
        };
        club.play(number, if pair.starts_with(winner) { BLACK_WINS } else { "7 0 1 0 1 0 1 0" });
        pairs.push(pair);
    }
    pairs.sort();
    pairs.dedup();
    let league = club.organiser.league("WINTER").unwrap();
    let table = Vec::from_iter(
        league.table.iter().map(|row| (row.rank, row.name.to_string(), row.points, row.tie_break)),
    );
    assert_eq!(
        table,
        [
            (1, "Ada".into(), 8, 24.0),
            (2, "Bo".into(), 8, 16.0),
            (3, "Di".into(), 4, 16.0),
            (4, "Cy".into(), 4, 8.0)
        ]
    );
    assert!(
        pairs.len() == 12
            && league.progress() == "won by Ada"
            && club.has_logged("the league Winter is over")
    );
}

#[test]
fn a_bad_league_or_challenge_is_named_and_changes_nothing() {
    let club = Rehearsal::new("Ada Bo");
    let league = |name, players: &str| {
        club.organiser.start_a_league(
            name,
            &Record::default(),
            "1d".parse().unwrap(),
            &Vec::from_iter(players.split(',')),
        )
    };
    assert_eq!(
        ["Ada", "Ada,ADA", "Ada,Zed"].map(|players| refusal(league("Winter", players))),
        ["a league has from 2 to 100 players", "Ada would have two seats", "there is no member called 'Zed'"]
    );
    league("Winter", "Ada,Bo").unwrap();
    assert_eq!(refusal(league("winter", "Ada,Bo")), "there is already a league called Winter");
    for (others, terms, words) in [
        ("Ada", "", "you cannot challenge yourself"),
        ("Bo,bo", "game: reef", "Bo would have two seats"),
        ("Bo,cpu", "", "this game has 2 seats"),
        ("Bo", "clock: 3+2\npace: 1d", "a clock or a pace"),
        ("Bo", "run: 0", "run"),
    ] {
        assert!(refusal(club.try_to_challenge("Ada", others, terms)).contains(words), "{words}");
    }
    assert!(club.by("Ada", |ada, _| ada.overview()).unwrap().challenges.is_empty());
}

#[test]
fn a_game_of_three_is_called_off_as_soon_as_a_seat_leaves_without_a_move() {
    let mut club = Rehearsal::new("Ada Bo Cy");
    let game = club.challenge("Ada", "Bo,Cy", "game: focus\npace: 1d");
    ["Bo", "Cy"]
        .into_iter()
        .for_each(|name| _ = club.by(name, |account, now| account.accept(game, now)).unwrap());
    club.play(game, "c7-d7");
    let session = club.pass(DAY).stored(game);
    assert_eq!(
        session.text(&session.describe_status()),
        "Called off: Green ran out of time before everyone had moved."
    );
    assert_eq!(club.listing(game).stage, Stage::CalledOff);
}

#[test]
fn watchers_cannot_push_out_what_one_player_has_left_for_another() {
    let mut club = Rehearsal::new("Ada Bo Cy");
    let (game, cy) = (club.start("Ada", "Bo", ""), club.enter("Cy"));
    club.request("Ada", game, Request::Say("back on Friday".into())).unwrap();
    (0..110).for_each(|_| {
        cy.0.open(game, club.pass(MINUTE).now)
            .unwrap()
            .request(Request::Say("spam".into()), club.now)
            .unwrap()
    });
    assert!(
        club.by("Bo", |bo, now| bo.glimpse(game, now))
            .unwrap()
            .chat
            .iter()
            .map(|line| &line.text)
            .eq(["back on Friday"])
    );
}

#[test]
fn setting_the_systems_clock_back_between_runs_changes_nobodys_time() {
    let mut club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "pace: 10m");
    club.now = club.pass(4 * MINUTE).now.earlier_by(400 * DAY);
    club.crash(Duration::ZERO);
    assert_eq!(club.listing(game).deadline, Some(club.now + 6 * MINUTE));
}

#[test]
fn a_result_that_was_seen_before_the_club_stopped_is_not_news_again() {
    let mut club = Rehearsal::new("Ada Bo");
    let game = club.start("Ada", "Bo", "");
    club.play(game, "0 1 0 1 0 1 0");
    let _in_the_lobby = club.pass(MINUTE).enter("Ada");
    club.club.close(club.now);
    club.crash(HOUR);
    let news = |name| club.by(name, |account, _| account.overview().unwrap().results.len());
    assert_eq!([news("Ada"), news("Bo")], [0, 1]);
}
