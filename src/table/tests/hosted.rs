//! A table with a host in the first seat, and guests in the rest.

use super::*;

const GUEST: Visitor = Visitor::Guest(GuestId(Seat::P2));

fn hosted<G: Bot>(record: &str) -> Sitting<G> {
    let (session, notes) = Record::parse(record.as_bytes()).unwrap().open::<G>().unwrap();
    let hosting = Hosting { guests: session.seats().skip(1).collect(), allows_coach: false };
    let (autosave, options) = (Autosave::new(&session, notes, Home::Nowhere, None), TableOptions::default());
    let owner =
        Owner::new(session, autosave, TableOptions { hosting: Some(hosting), ..options }, Duration::ZERO);
    Sitting { client: owner.sit_down(Waker::default()), owner, now: Duration::ZERO, news: Vec::new() }
}

impl<G: Bot> Sitting<G> {
    fn admit(&self, visitor: Visitor) -> Client<G> {
        self.owner.door().admit(visitor, Waker::default(), self.now)
    }

    fn ask_as(&mut self, guest: &Client<G>, request: Request<G::Move>) -> &mut Self {
        guest.request(guest.seats().next().unwrap(), request, self.now).unwrap();
        self.wait(0)
    }
}

#[test]
fn a_seat_can_be_claimed_after_two_minutes_away_and_its_clock_runs_meanwhile() {
    let mut table = hosted::<Position>("format: 2\nclock: 5+0\n3 3 4");
    drop(table.admit(GUEST));
    assert!(table.wait(119_999).refusal(Seat::P1, Request::Claim).contains("two minutes"));
    assert_eq!(table.client.wake_at(), Some(Duration::from_secs(120)));
    assert_eq!(table.wait(1).clocks(), [300_000, 180_000]);
    let back = table.admit(GUEST);
    assert!(table.wait(1).refusal(Seat::P1, Request::Claim).contains("two minutes"));
    drop(back);
    table.wait(120_000).ask(Seat::P1, Request::Claim);
    assert_eq!(table.session().ending(), Some(Ending::Left(Seat::P2, Departure::Abandoned)));
}

#[test]
fn a_guests_clock_waits_for_them_to_come_and_is_refunded_up_to_a_second() {
    for (round_trip, cost) in [(150, 1850), (5000, 1000)] {
        let mut table = hosted::<Position>("format: 2\nclock: 1+0\n3 3 4");
        let guest = table.wait(600_000).admit(GUEST);
        table.owner.door().report_lag(GUEST, Duration::from_millis(round_trip), table.now);
        table.wait(2000).ask_as(&guest, Request::Play(Move::Drop(4)));
        assert_eq!(table.clocks(), [60_000, 60_000 - cost]);
    }
}

#[test]
fn a_refused_offer_waits_ten_moves_and_a_takeback_goes_to_before_the_askers_move() {
    let mut table = hosted::<Position>("run: 8\n0 0");
    let guest = table.admit(GUEST);
    table.ask(Seat::P1, Request::Offer(Offer::Takeback)).ask_as(&guest, Request::Decline);
    for column in 1..=5 {
        assert!(
            table
                .refusal(Seat::P1, Request::Offer(Offer::Takeback))
                .contains(&format!("in {} moves", 12 - 2 * column))
        );
        table
            .ask(Seat::P1, Request::Play(Move::Drop(column)))
            .ask_as(&guest, Request::Play(Move::Drop(column)));
    }
    table.ask(Seat::P1, Request::Offer(Offer::Takeback)).ask_as(&guest, Request::Offer(Offer::Takeback));
    assert_eq!(table.session().turns().len(), 10);
    assert!(table.owner.control(Control::Undo, table.now).is_err());
}

#[test]
fn a_rematch_moves_everyone_up_a_seat_with_a_new_deal() {
    let mut table = hosted::<reef::Position>(REEF);
    let guests = [Seat::P2, Seat::P3, Seat::P4].map(|seat| table.admit(Visitor::Guest(GuestId(seat))));
    let first_deal = *table.owner.session().setup();
    for request in [Request::Resign, Request::Offer(Offer::Rematch)] {
        guests.iter().for_each(|guest| _ = table.ask_as(guest, request));
    }
    table.ask(Seat::P1, Request::Offer(Offer::Rematch));
    assert_eq!((table.client.seats(), table.admit(GUEST).seats()), (Seat::P4.into(), Seat::P1.into()));
    assert_eq!(table.session().full_name(Seat::P1), "Bob (p1)");
    assert!(table.session().turns().is_empty() && *table.owner.session().setup() != first_deal);
}

#[test]
fn a_guest_who_reads_nothing_is_sent_away_before_their_updates_fill_memory() {
    let mut table = hosted::<Position>("");
    let watcher = table.admit(Visitor::Watcher);
    for _ in 0..5000 {
        table.client.say("hello", table.now).unwrap();
        table.wait(2000);
    }
    assert_eq!((watcher.dismissal(), table.client.chat().len()), (Some(Dismissal::TooSlow), 100));
}

#[test]
fn all_the_guests_searches_take_turns() {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

    let table = hosted::<Position>("0 1 0 1 0 1 0");
    let (priority, running) = (table.admit(Visitor::Watcher).coach().unwrap(), AtomicUsize::new(0));
    let search = || {
        assert_eq!(running.fetch_add(1, SeqCst), 0);
        std::thread::sleep(Duration::from_millis(2));
        running.fetch_sub(1, SeqCst);
    };
    std::thread::scope(|scope| {
        (0..8).for_each(|_| _ = scope.spawn(|| priority.run(&AtomicBool::new(false), search).unwrap()))
    });
}
