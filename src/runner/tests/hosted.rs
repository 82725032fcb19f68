//! A table with a host in the first seat, and guests in the rest.

use super::*;
use crate::job::Waker;
use crate::table::{Ability, Hosting, Venue};

const GUEST: Access = Access::Play(Seat::P2);

fn hosted(record: &str) -> Sitting {
    hosted_in(record, None)
}

/// It is saved if it has a library.
pub(super) fn hosted_in(record: &str, library: Option<Library>) -> Sitting {
    let (session, notes) = Record::parse(record.as_bytes()).unwrap().open().unwrap();
    let venue = Venue::Hosted(Hosting { guests: session.seats().skip(1).collect(), allows_coach: false });
    let home = if library.is_some() { Home::SavedGames } else { Home::Nowhere };
    let files = GameFiles::new(Autosave::new(&session, notes, home, library).hosted(), None);
    Sitting::at(
        Table::new(
            session,
            TableOptions { venue, ..TableOptions::default() },
            Snapshot::default(),
            Time::EPOCH,
        ),
        files,
    )
}

impl Sitting {
    pub(super) fn admit(&self, access: Access) -> Client {
        self.runner.door().admit(access, Waker::default(), self.now)
    }

    pub(super) fn ask_as(&mut self, guest: &Client, request: Request) -> &mut Self {
        guest.request(request, self.now).unwrap();
        self.wait(0)
    }
}

#[test]
fn a_seat_can_be_claimed_after_two_minutes_away_and_its_clock_runs_meanwhile() {
    let mut table = hosted("format: 2\nclock: 5+0\n3 3 4");
    drop(table.admit(GUEST));
    assert!(table.wait(0).wait(119_999).refusal(Request::Claim).contains("two minutes"));
    assert_eq!(table.client.wake_at(), Some(Time::EPOCH + Duration::from_secs(120)));
    assert_eq!(table.wait(1).clocks(), [300_000, 180_000]);
    let back = table.admit(GUEST);
    assert!(table.wait(1).refusal(Request::Claim).contains("two minutes"));
    drop(back);
    table.wait(0).wait(120_000).ask(Request::Claim);
    assert_eq!(table.session().ending(), Some(Ending::Left(Seat::P2, Departure::Abandoned)));
}

#[test]
fn a_guests_clock_waits_for_them_to_come_and_is_refunded_up_to_a_second() {
    for (round_trip, cost) in [(150, 1850), (5000, 1000)] {
        let mut table = hosted("format: 2\nclock: 1+0\n3 3 4");
        let guest = table.wait(600_000).admit(GUEST);
        guest.link().report_lag(Duration::from_millis(round_trip), table.now);
        table.wait(2000).ask_as(&guest, drop_in(4));
        assert_eq!(table.clocks(), [60_000, 60_000 - cost]);
    }
}

#[test]
fn a_refused_offer_waits_ten_moves_and_a_takeback_goes_to_before_the_askers_move() {
    let mut table = hosted("run: 8\n0 0");
    let guest = table.admit(GUEST);
    table.ask(Request::Undo).ask_as(&guest, Request::Decline);
    for column in 1..=5 {
        assert!(table.refusal(Request::Undo).contains(&format!("in {} moves", 12 - 2 * column)));
        table.ask(drop_in(column)).ask_as(&guest, drop_in(column));
    }
    table.ask(Request::Undo).ask_as(&guest, Request::Undo);
    assert_eq!(table.session().turns().len(), 10);
    assert_eq!(table.refusal(Request::Redo), "that cannot be done in a hosted game");
}

#[test]
fn a_rematch_moves_everyone_up_a_seat_with_a_new_deal() {
    let mut table = hosted(REEF);
    let guests = [Seat::P2, Seat::P3, Seat::P4].map(|seat| table.admit(Access::Play(seat)));
    let first_deal = *table.real().setup();
    for request in [Request::Resign(None), Request::Rematch] {
        guests.iter().for_each(|guest| _ = table.ask_as(guest, request.clone()));
    }
    table.ask(Request::Rematch);
    assert_eq!((table.client.seats(), table.admit(GUEST).seats()), (Seat::P4.into(), Seat::P1.into()));
    assert_eq!(table.session().full_name(Seat::P1), "Bob (p1)");
    assert!(table.session().turns().is_empty() && *table.real().setup() != first_deal);
}

#[test]
fn a_guest_who_reads_nothing_is_sent_away_before_their_updates_fill_memory() {
    let mut table = hosted("");
    let watcher = table.admit(Access::Watch);
    for _ in 0..5000 {
        table.ask(Request::Say("hello".into())).wait(2000);
    }
    assert_eq!((watcher.dismissal(), table.client.chat().len()), (Some(Dismissal::TooSlow), 100));
}

#[test]
fn all_the_guests_searches_take_turns_and_end_when_they_leave() {
    let table = hosted("0 1 0 1 0 1 0");
    let watchers = [(); 8].map(|()| table.admit(Access::Watch));
    let (pool, start) = (table.client.link().jobs().pool(), table.session().cursor_at(0));
    let study = |watcher: &Client| {
        watcher.link().ask_for(Ability::Evaluation, table.now).unwrap().study(&start, Effort::Timed)
    };
    let jobs = watchers.each_ref().map(study);
    assert!(pool.waiting() >= 6, "one runs at a time, for most of a second");
    drop(jobs);
    assert_eq!(pool.waiting(), 0);
    wait_until(|| pool.is_idle());
}
