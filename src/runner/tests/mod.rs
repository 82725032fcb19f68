mod hosted;
mod saving;

use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::games::topsy::Move;
use crate::games::{AnyMove, AnyPosition};
use crate::record::{self, Notes, Record};
use crate::rules::{Game, Message, Seats, Status};
use crate::session::{Departure, Ending, Level, Player, Reading, Session};
use crate::store::{Autosave, Home, Library, RecordFile};
use crate::table::{News, Offer, Request, Snapshot, TableOptions};
use crate::testing::{fuzz_factor, sample, wait_until};

const REEF: &str = include_str!("../../../tests/fixtures/reef-format-1.txt");

/// A table, its one client, and a pretend clock.
struct Sitting {
    runner: Runner,
    client: Client,
    now: Time,
    news: Vec<News>,
}

impl Sitting {
    fn new(record: &str) -> Self {
        Self::saved_in(record, Home::Nowhere, None)
    }

    fn saved_in(record: &str, home: Home, library: Option<Library>) -> Self {
        let (session, notes) = Record::parse(record.as_bytes()).unwrap().open().unwrap();
        let files = GameFiles::new(Autosave::new(&session, notes, home, library), None);
        Self::at(Table::new(session, TableOptions::default(), Snapshot::default(), Time::EPOCH), files)
    }

    fn at(table: Table, files: GameFiles) -> Self {
        let (jobs, now) = (Jobs::for_the_host(), Time::EPOCH);
        let runner = Runner::new(table, files, jobs.clone());
        Self { client: runner.sit_down(jobs, now), runner, now, news: Vec::new() }
    }

    /// The table's own game, with all its secrets.
    fn real(&self) -> Session {
        lock(&self.runner.0).table.session().clone()
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        while let Some(event) = self.client.next_event(self.now) {
            self.news.extend(if let Event::News(news) = event { Some(news) } else { None });
        }
        self
    }

    /// Gives the computers the real time that they need, while the table's own stands still.
    fn let_computers_finish(&mut self) -> &mut Self {
        wait_until(|| {
            self.wait(0).client.state().thinking_since.is_none() && !self.client.state().is_weighing_a_draw
        });
        self
    }

    fn ask(&mut self, request: Request) -> &mut Self {
        self.client.request(request, self.now).unwrap();
        self.wait(0)
    }

    fn refusal(&mut self, request: Request) -> String {
        self.session().text(&Message::from(self.client.request(request, self.now).unwrap_err()))
    }

    fn play(&mut self, moves: &str) -> &mut Self {
        for text in moves.split(' ') {
            let mv = self.session().live().position().read_typed(text).unwrap();
            self.ask(Request::Play(mv));
        }
        self
    }

    fn session(&self) -> &Session {
        self.client.session()
    }

    fn clocks(&self) -> Vec<u64> {
        self.session().seats().map(|seat| self.client.clock(seat, self.now).unwrap().milliseconds()).collect()
    }
}

fn drop_in(column: u16) -> Request {
    Request::Play(Move::Drop(column).into())
}

#[test]
fn a_request_from_the_wrong_seat_is_refused() {
    let mut table = Sitting::new("players: Ada, cpu:1");
    assert_eq!(table.refusal(Request::Resign(Some(Seat::P2))), "that seat is not yours");
    assert_eq!(table.refusal(Request::Draw(Some(Seat::P4))), "that seat is not yours");
    assert_eq!(Sitting::new("players: cpu:6, Ada").refusal(drop_in(0)), "it is the computer's turn");
}

#[test]
fn each_clock_starts_after_its_first_move_and_gains_the_increment() {
    let mut table = Sitting::new("clock: 1+2");
    assert_eq!(table.wait(90_000).play("3").wait(90_000).clocks(), [62_000, 60_000]);
    assert_eq!(table.play("3").wait(5_000).clocks(), [57_000, 62_000]);
    assert_eq!(table.play("4").wait(1_500).clocks(), [59_000, 60_500]);
}

#[test]
fn running_out_loses_and_undo_gives_the_time_back() {
    let mut table = Sitting::new("clock: 0.1+0");
    assert_eq!(table.play("3 3").client.wake_at(), Some(Time::EPOCH + Duration::from_secs(6)));
    assert!(!table.wait(1_000).play("4").wait(5_999).session().status().is_over());
    assert_eq!(table.wait(1).session().ending(), Some(Ending::Left(Seat::P2, Departure::Timeout)));
    assert_eq!((table.session().status(), table.clocks()), (Status::Won(Seat::P1.into()), vec![5_000, 0]));
    assert_eq!(table.ask(Request::Undo).clocks(), [5_000, 6_000]);
    assert_eq!(table.ask(Request::Undo).clocks(), [6_000, 6_000]);
    assert_eq!(table.wait(700).ask(Request::Redo).clocks(), [5_000, 6_000]);
}

#[test]
fn a_move_that_comes_after_the_flag_is_too_late_even_if_nobody_was_looking() {
    let mut table = Sitting::new("clock: 0.1+0\n3 3");
    table.now += Duration::from_secs(7);
    assert_eq!(table.refusal(drop_in(0)), "the game is over");
}

#[test]
fn animation_and_pauses_cost_nobody_time() {
    let mut table = Sitting::new("clock: 1+0\n3 3");
    table.play("4").ask(Request::Animate(Some(Duration::from_millis(900))));
    assert_eq!(table.wait(1_000).clocks(), [60_000, 59_900]);
    assert_eq!(table.ask(Request::Pause(true)).wait(500_000).clocks(), [60_000, 59_900]);
    assert_eq!(table.refusal(drop_in(0)), "the game is paused");
    assert_eq!(table.ask(Request::Pause(false)).wait(900).clocks(), [60_000, 59_000]);
    table.runner.suspend(table.now, || Time::EPOCH + Duration::from_secs(9_000));
    table.now = Time::EPOCH + Duration::from_secs(9_001);
    assert_eq!(table.wait(0).clocks(), [60_000, 58_000]);
}

#[test]
fn among_three_a_seat_that_leaves_forfeits_on_its_turn_and_the_last_one_in_wins() {
    let mut table = Sitting::new("game: focus\nseats: 3");
    assert_eq!(table.ask(Request::Resign(Some(Seat::P2))).session().status(), Status::ToMove(Seat::P1));
    assert_eq!(table.refusal(Request::Resign(Some(Seat::P2))), "that seat is not in the game");
    assert_eq!(table.play("c7-d7").session().status(), Status::ToMove(Seat::P3));
    assert_eq!(table.ask(Request::Resign(Some(Seat::P1))).session().status(), Status::Won(Seat::P3.into()));
    assert_eq!(table.ask(Request::Undo).ask(Request::Undo).session().contenders().len(), 3);
}

#[test]
fn a_draw_needs_everyone_and_a_move_turns_it_down() {
    let (mut table, draw) = (Sitting::new("3"), |seat| Request::Draw(Some(seat)));
    assert!(table.ask(draw(Seat::P1)).refusal(draw(Seat::P1)).contains("still waiting"));
    assert_eq!(table.play("4").news.last(), Some(&News::Declined(Seat::P2, Offer::Draw)));
    assert_eq!(table.refusal(Request::Decline), "there is no offer to answer");
    assert_eq!(
        table.ask(draw(Seat::P1)).play("5").ask(draw(Seat::P2)).session().ending(),
        Some(Ending::Agreed)
    );
}

#[test]
fn the_computer_takes_a_draw_only_when_it_stands_worse_or_the_game_is_level_and_long() {
    let accepts = |record: &str| {
        let mut table = Sitting::new(&format!("players: Ada, cpu:1\n{record}"));
        table.ask(Request::Draw(Some(Seat::P1))).let_computers_finish().session().status() == Status::Drawn
    };
    assert!(!accepts("") && !accepts("3 2") && !accepts("classic: yes\n0 3 0 4 7 2"));
    assert!(accepts("classic: yes\n3 0 4 0 2 7"));
    // Nobody can make a line on this board, whose pieces are taken off as fast as they are dropped.
    let level = |rounds| format!("width: 4\nheight: 1\n{}", "0 1 ^ ! ".repeat(rounds));
    assert!(!accepts(&level(2)) && accepts(&level(10)));
}

#[test]
fn undo_and_redo_pass_over_the_computers_replies() {
    let mut table = Sitting::new("players: Ada, cpu\n3 3 4 4");
    assert_eq!(table.ask(Request::Undo).session().turns().len(), 2);
    assert_eq!(table.ask(Request::Undo).ask(Request::Redo).session().turns().len(), 2);
}

#[test]
fn the_computer_never_loses_on_time() {
    fn check(record: &str) {
        let mut table = Sitting::new(&format!("players: cpu:6, cpu:5\nclock: 0.02+0\n{record}"));
        assert!(
            table.let_computers_finish().session().status().is_over() && table.session().ending().is_none()
        );
    }
    check("repetition: 3");
    check("game: focus\nrepetition: 3\ncaptures: 3");
}

#[test]
fn a_clients_copy_owes_nothing_to_the_cards_that_it_has_not_seen() {
    let game = REEF.replace("Bob, Cy, Di", "cpu, cpu, cpu");
    let swapped = game.replace("21 22 1 2 3 4", "60 21 1 2 59 3").replace("59 60\n", "4 22\n");
    let [one, other] =
        [&game, &swapped].map(|record| record::write(Sitting::new(record).session(), &Notes::default()));
    assert!(game != swapped && one == other && one.contains("deck: 20 31 "), "{one}");
}

/// All that a record must bring back.
fn state_of(session: &Session) -> (AnyPosition, Status, Option<Ending>, Vec<Option<Reading>>, Seats) {
    let clocks = session.seats().map(|seat| session.clock(seat)).collect();
    (session.live().position().clone(), session.status(), session.ending(), clocks, session.contenders())
}

fn throw_random_requests(record: &str, seed: u64) {
    let (folder, mut dice) = (TempDir::new().unwrap(), fastrand::Rng::with_seed(seed));
    let library = Library::at(folder.path().into());
    let mut table = Sitting::saved_in(record, Home::SavedGames, Some(library.clone()));
    for _ in 0..150 {
        table.wait([0, 10, 400, 3_000][dice.usize(..4)]).let_computers_finish();
        let (real, anyone) = (table.real(), Seat::new(dice.usize(..Seat::MOST)));
        let (mover, length) = (real.status().to_move(), real.turns().len());
        let mv = dice
            .choice(real.referee().legal_moves())
            .filter(|_| dice.u8(..30) > 0)
            .unwrap_or(AnyMove::Forfeit);
        let player =
            [Player::Someone, Player::Computer(Level::all().next().unwrap())][dice.usize(..2)].clone();
        let (seat, request) = match dice.u8(..60) {
            0..2 => (None, Request::Undo),
            2 => (None, Request::Redo),
            3 => (None, Request::PlayFrom(dice.usize(..=length + 1), mv)),
            4 => (None, Request::Pause(dice.u8(..4) == 0)),
            // Computers alone could play a whole game before the next request.
            5 if anyone != Seat::P1 => (None, Request::Reseat(vec![(anyone, player)])),
            5..11 if mover.is_none() => (None, Request::Undo),
            6 => (Some(anyone), Request::Resign(Some(anyone))),
            7..12 => (Some(anyone), Request::Draw(Some(anyone))),
            12 => (None, Request::Decline),
            _ => (Some(mover.unwrap_or(anyone)), Request::Play(mv)),
        };
        let is_a_persons =
            |seat: Seat| real.players().get(seat.index()).is_some_and(|player| !player.is_computer());
        match table.client.request(request.clone(), table.now) {
            Ok(()) => assert!(
                seat.is_none_or(|seat| is_a_persons(seat) && mover.is_some()),
                "seed {seed}: {request:?}"
            ),
            Err(_) => assert_eq!(table.real().revision(), real.revision(), "seed {seed}: {request:?}"),
        }
        let real = table.let_computers_finish().real();
        let known = |session: &Session| {
            table.client.seats().map(|seat| session.live().position().view(Some(seat))).collect::<Vec<_>>()
        };
        assert!(
            known(table.session()) == known(&real) && table.session().status() == real.status(),
            "seed {seed}"
        );
        let text = record::write(&real, &Notes::default());
        let (reopened, _) =
            Record::parse(text.as_bytes()).unwrap().open().unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(
            (state_of(&reopened), record::write(&reopened, &Notes::default())),
            (state_of(&real), text),
            "seed {seed}"
        );
    }
    table.runner.close(table.now);
    let real = table.real();
    let saved = library
        .paths()
        .unwrap()
        .into_iter()
        .map(|path| RecordFile::read(&path).unwrap().record.open().unwrap().0);
    let start = crate::testing::session(record);
    let is_untouched =
        real.endings().is_empty() && (real.turns().is_empty() || real.turns() == start.turns());
    assert!(
        is_untouched || saved.into_iter().any(|saved| state_of(&saved) == state_of(&real)),
        "seed {seed}"
    );
}

#[test]
fn fuzzed_requests_never_pass_from_a_wrong_seat_and_the_record_always_reopens() {
    let reef = REEF.replace("Bob, Cy, Di", "Bob, cpu:1, Di").replace("seats:", "clock: 0.2+1\nseats:");
    for seed in sample(0..8 * u64::from(fuzz_factor()), 3, 2) {
        throw_random_requests("clock: 0.2+0.5\nrepetition: 3\n{Start} 3 (4 {Why not?} 4) 3", seed);
        throw_random_requests("width: 5\nheight: 4\nplayers: Ada, cpu:1\nrepetition: 3", seed);
        throw_random_requests("game: focus\nseats: 4\ncaptures: 2\nrepetition: 3\nclock: 0.1+1", seed);
        throw_random_requests(&reef, seed);
    }
}

#[test]
fn a_position_that_is_hidden_again_by_undo_is_concealed_again() {
    let mut table = Sitting::new(&REEF.replace("Bob, Cy, Di", "cpu:1, cpu:1, cpu:1"));
    let hidden = *table.session().setup();
    table.ask(Request::Resign(Some(Seat::P1))).let_computers_finish();
    assert!(table.session().status().is_over() && table.session().setup() == table.real().setup());
    assert_eq!(*table.ask(Request::Undo).session().setup(), hidden);
    assert_eq!(table.session().contenders().len(), 4);
}
