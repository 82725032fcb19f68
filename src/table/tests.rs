//! The table alone: inputs and times go in, and effects come out. The runner's tests cover it with all its parts.

use std::time::Duration;

use super::refusal::Barred;
use super::{
    Ability, Effect, Finding, Hosting, Input, Offer, Request, Role, SearchId, Snapshot, Table, TableError,
    TableOptions, Venue, guest_in,
};
use crate::games::AnyMove;
use crate::games::topsy::Move;
use crate::person::PersonId;
use crate::rules::Seat;
use crate::session::{Departure, Ending, Fairness, Unrated};
use crate::testing::session;
use crate::time::Time;

const HOST: PersonId = PersonId::HOST;
const MINUTE: u64 = 60;
const DAY: u64 = 24 * 60 * MINUTE;

/// A table, and the time that it has been told.
struct Bench {
    table: Table,
    now: Time,
}

impl Bench {
    fn at_home(record: &str) -> Self {
        Self::open(record, Venue::Home, Snapshot::default())
    }

    /// The guest has the second seat, and has come.
    fn hosted(record: &str) -> Self {
        let mut bench = Self::open(record, with_a_guest(), Snapshot::default());
        bench.give(Input::Join(guest(), Role::Guest));
        bench
    }

    fn open(record: &str, venue: Venue, snapshot: Snapshot) -> Self {
        let (options, now) = (TableOptions { venue, ..TableOptions::default() }, Time::EPOCH);
        let mut table = Table::new(session(record), options, snapshot, now);
        table.handle(Input::Join(HOST, Role::Host), now).0.unwrap();
        Self { table, now }
    }

    #[track_caller]
    fn give(&mut self, input: Input) -> Vec<Effect> {
        let (result, effects) = self.table.handle(input, self.now);
        result.unwrap();
        effects
    }

    #[track_caller]
    fn ask(&mut self, person: PersonId, request: Request) -> Vec<Effect> {
        self.give(Input::Request(person, request))
    }

    fn try_to(&mut self, person: PersonId, request: Request) -> Result<(), TableError> {
        self.table.handle(Input::Request(person, request), self.now).0
    }

    /// The table hears nothing meanwhile, not even a tick.
    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self
    }

    fn can_claim(&mut self) -> bool {
        self.give(Input::Tick);
        self.table.check(HOST, Ability::Claim).is_ok()
    }

    /// Gives the second seat to the computer, and says how the game then counts.
    fn call_the_computer_in(&mut self) -> Fairness {
        self.ask(HOST, Request::Reseat(vec![(Seat::P2, "cpu:1".parse().unwrap())]));
        self.table.session().fairness()
    }
}

fn guest() -> PersonId {
    guest_in(Seat::P2)
}

fn with_a_guest() -> Venue {
    Venue::Hosted(Hosting { guests: Seat::P2.into(), allows_coach: false })
}

fn drop_in(column: u16) -> AnyMove {
    Move::Drop(column).into()
}

fn search_among(effects: Vec<Effect>) -> SearchId {
    effects.into_iter().find_map(Effect::into_search).unwrap().0
}

#[test]
fn all_that_stores_comes_before_all_that_tells() {
    let mut bench = Bench::hosted("0 1 0 1 0 1");
    let requests = [
        (guest(), Request::Say("hello".into())),
        (guest(), Request::Draw(None)),
        (HOST, Request::Play(drop_in(0))),
        (HOST, Request::Rematch),
        (guest(), Request::Accept(Offer::Rematch)),
    ];
    for (person, request) in requests {
        let is_a_store = |effect: &Effect| {
            matches!(effect, Effect::StoreFinished(_) | Effect::StoreGame | Effect::StoreTable)
        };
        let stores = Vec::from_iter(bench.ask(person, request.clone()).iter().map(is_a_store));
        assert!(stores.starts_with(&[true]) && stores.ends_with(&[false]), "{request:?}: {stores:?}");
        assert!(stores.iter().rev().is_sorted(), "{request:?}: {stores:?}");
    }
}

#[test]
fn an_answer_that_comes_after_an_undo_is_never_played() {
    let mut bench = Bench::at_home("players: Ada, cpu:6\n3 4");
    let abandoned = search_among(bench.ask(HOST, Request::Play(drop_in(3))));
    let effects = bench.ask(HOST, Request::Undo);
    assert!(effects.iter().any(|effect| matches!(effect, Effect::StopSearch(id) if *id == abandoned)));
    let wanted = search_among(bench.ask(HOST, Request::Play(drop_in(5))));
    for (search, column, moves) in [(abandoned, 0, 3), (wanted, 1, 4)] {
        bench.give(Input::Found(search, Finding::Move(drop_in(column), Duration::ZERO)));
        assert_eq!(bench.table.session().turns().len(), moves);
    }
    assert_eq!(bench.table.session().turns()[3].mv, drop_in(1));
}

#[test]
fn an_absence_counts_from_the_leaving_however_long_the_table_was_quiet_before_it() {
    let mut bench = Bench::hosted("clock: 10+0\n3 3 4");
    bench.wait(3 * MINUTE).give(Input::Leave(guest()));
    assert!(!bench.can_claim() && !bench.wait(2 * MINUTE - 1).can_claim());
    bench.wait(1).ask(HOST, Request::Claim);
    assert_eq!(bench.table.session().ending(), Some(Ending::Left(Seat::P2, Departure::Abandoned)));
}

#[test]
fn only_time_in_the_absent_players_own_turn_counts() {
    let mut bench = Bench::hosted("clock: 30+0\n3 3");
    bench.give(Input::Leave(guest()));
    assert!(!bench.wait(10 * MINUTE).can_claim());
    bench.ask(HOST, Request::Play(drop_in(4)));
    assert!(!bench.wait(2 * MINUTE - 1).can_claim() && bench.wait(1).can_claim());
}

#[test]
fn with_more_than_an_hour_on_the_clock_or_no_clock_the_wait_is_a_day() {
    for (clock, wait) in [("clock: 60+0", 2 * MINUTE), ("clock: 1440+0", DAY), ("", DAY)] {
        // With a clock of a day, the flag would fall first if the guest had moved already.
        let mut bench = Bench::hosted(&format!("{clock}\n3"));
        bench.give(Input::Leave(guest()));
        assert_eq!(bench.table.wake_at(), Some(Time::EPOCH + Duration::from_secs(wait)), "{clock}");
        assert!(!bench.wait(wait - 1).can_claim() && bench.wait(1).can_claim(), "{clock}");
    }
}

#[test]
fn a_table_built_again_keeps_its_offers_chat_and_deadlines() {
    const GAME: &str = "clock: 30+0\n3 3 4";
    let mut first = Bench::hosted(GAME);
    first.ask(HOST, Request::Undo);
    first.ask(guest(), Request::Decline);
    first.ask(guest(), Request::Draw(None));
    first.ask(guest(), Request::Say("back soon".into()));
    first.give(Input::Leave(guest()));
    first.wait(90).give(Input::Tick);
    let stored = serde_json::to_string(&first.table.snapshot()).unwrap();

    let options = TableOptions { venue: with_a_guest(), ..TableOptions::default() };
    let now = first.now + Duration::from_secs(DAY);
    let table = Table::new(session(GAME), options, serde_json::from_str(&stored).unwrap(), now);
    let mut second = Bench { table, now };
    second.give(Input::Join(HOST, Role::Host));
    assert_eq!(second.table.snapshot(), first.table.snapshot());
    assert_eq!(second.table.arrival(HOST).unwrap().chat[0].text, "back soon");
    assert_eq!(second.try_to(HOST, Request::Undo), Err(TableError::AnswerFirst(Offer::Draw)));
    second.ask(HOST, Request::Decline);
    assert_eq!(second.try_to(HOST, Request::Undo), Err(TableError::TooSoon(Offer::Takeback, 10)));
    assert!(!second.wait(29).can_claim() && second.wait(1).can_claim());
}

#[test]
fn help_that_was_had_before_the_computer_joined_still_counts() {
    for ability in [Ability::Tip, Ability::Evaluation, Ability::Threats] {
        let mut bench = Bench::at_home("");
        bench.ask(HOST, Request::Help(ability));
        assert_eq!(bench.call_the_computer_in(), Fairness { had_help: true, unrated: None }, "{ability:?}");
    }
}

#[test]
fn a_computer_that_joins_late_is_the_reason_that_the_game_is_unrated() {
    assert_eq!(Bench::at_home("3").call_the_computer_in(), Fairness::default());
    assert_eq!(
        Bench::at_home("3 3").call_the_computer_in(),
        Fairness { had_help: false, unrated: Some(Unrated::LateComputer) }
    );
}

#[test]
fn nothing_that_a_player_does_takes_a_rated_game_off_their_record() {
    let ways_out = [
        Request::Help(Ability::Analysis),
        Request::Help(Ability::Review),
        Request::Undo,
        Request::PlayFrom(0, drop_in(5)),
        Request::Reseat(vec![(Seat::P2, "cpu:2".parse().unwrap())]),
    ];
    for request in ways_out {
        let mut bench = Bench::at_home("players: Ada, cpu:1\n3 3 4 4");
        bench.ask(HOST, request.clone());
        assert_eq!(
            bench.table.session().fairness(),
            Fairness { had_help: true, unrated: None },
            "{request:?}"
        );
    }
}

#[test]
fn a_guests_game_against_the_computer_is_marked_as_theirs() {
    let bench = Bench::hosted("players: cpu:1, human");
    assert_eq!(bench.table.session().fairness().unrated, Some(Unrated::Guest));
}

#[test]
fn each_person_is_told_what_they_may_do_and_why_not_the_rest() {
    let (mut bench, watcher) = (Bench::hosted(""), guest_in(Seat::P4).next());
    bench.give(Input::Join(watcher, Role::Watcher));
    let cases = [
        (HOST, Ability::Play, Ok(())),
        (guest(), Ability::Play, Err(TableError::NotYourTurn(Seat::P1))),
        (watcher, Ability::Play, Err(Barred::Watching.into())),
        (watcher, Ability::Chat, Ok(())),
        (HOST, Ability::Tip, Err(Barred::NoCoach.into())),
        (HOST, Ability::Pause, Err(Barred::Hosted.into())),
        (guest(), Ability::SaveCopy, Err(Barred::HostOnly.into())),
    ];
    for (person, ability, answer) in cases {
        assert_eq!(bench.table.arrival(person).unwrap().state.check(ability), answer, "{ability:?}");
    }
    assert_eq!(bench.try_to(HOST, Request::Help(Ability::Tip)), Err(Barred::NoCoach.into()));
}
