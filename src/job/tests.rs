use std::sync::atomic::AtomicUsize;

use super::pool::HOSTS_THREADS;
use super::*;
use crate::testing::wait_until;

/// The jobs of three guests, in one pool.
fn guests() -> [Jobs; 3] {
    let (pool, mut person) = (Pool::default(), PersonId::HOST);
    std::array::from_fn(|_| {
        person = person.next();
        Jobs::new(pool.clone(), person, Waker::default())
    })
}

/// A job that keeps its thread until it is dropped.
fn blocker(jobs: &Jobs) -> Job<()> {
    let job = jobs.spawn(|worker| {
        worker.send(());
        wait_until(|| worker.go_on().is_break());
    });
    wait_until(|| job.results().next().is_some());
    job
}

#[test]
fn guests_take_turns_however_many_jobs_and_steps_each_has() {
    let (guests, order) = (guests(), Arc::new(Mutex::new(String::new())));
    let blocker = blocker(&guests[0]);
    let start = |guest: usize, letter, mut steps: u32| {
        let order = Arc::clone(&order);
        guests[guest].spawn_in_steps::<()>(move |_| {
            lock(&order).push(letter);
            steps -= 1;
            if steps == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    };
    let _jobs = [start(0, 'a', 1), start(0, 'a', 1), start(0, 'a', 1), start(1, 'b', 3), start(2, 'c', 1)];
    drop(blocker);
    wait_until(|| guests[0].pool().is_idle());
    assert_eq!(*lock(&order), "bcababa");
}

#[test]
fn the_threads_are_bounded_and_the_host_never_waits_for_a_guest() {
    let [guest, other, _] = guests();
    let host = Jobs::new(guest.pool().clone(), PersonId::HOST, Waker::default());
    let blockers = Vec::from_iter([&guest].into_iter().chain([&host; HOSTS_THREADS]).map(blocker));
    let late = [&other, &host].map(|jobs| jobs.spawn(|worker| worker.send(())));
    assert_eq!(host.pool().waiting(), 2);
    drop(blockers);
    late.iter().for_each(|job| wait_until(|| job.results().next().is_some()));
}

#[test]
fn jobs_that_are_dropped_while_they_wait_never_run_and_take_no_room() {
    let ([guest, ..], runs) = (guests(), Arc::new(AtomicUsize::new(0)));
    let blocker = blocker(&guest);
    for runs in vec![Arc::clone(&runs); 1000] {
        guest.spawn::<()>(move |_| _ = runs.fetch_add(1, Ordering::Relaxed));
    }
    assert_eq!(guest.pool().waiting(), 0);
    drop(blocker);
    wait_until(|| guest.pool().is_idle());
    assert_eq!(runs.load(Ordering::Relaxed), 0);
}

#[test]
fn a_panic_fails_its_own_job_and_no_other() {
    let [guest, other, _] = guests();
    let (failing, sound) =
        (guest.spawn::<()>(|_| panic!("on purpose")), other.spawn(|worker| worker.send(7)));
    wait_until(|| sound.results().next() == Some(7));
    assert!(failing.has_failed() && !sound.has_failed());
    assert_eq!([guest.take_failure(), other.take_failure()], [Some("on purpose".into()), None]);
}

#[test]
fn a_clubs_pool_leaves_a_core_free_and_urgent_work_goes_first_but_starves_nobody() {
    let (pool, mut person) = (Pool::for_a_club(3), PersonId::HOST);
    let [busy, slow, hurried] = std::array::from_fn(|_| {
        person = person.next();
        Jobs::new(pool.clone(), person, Waker::default())
    });
    let ([first, _second], order) = ([&busy; 2].map(blocker), Arc::new(Mutex::new(String::new())));
    let start = |jobs: Jobs, letter| {
        let order = Arc::clone(&order);
        jobs.spawn::<()>(move |_| lock(&order).extend(serves_guests().then_some(letter)))
    };
    let _jobs =
        [start(slow, 'a'), start(hurried.clone().urgent_if(true), 'b'), start(hurried.urgent_if(true), 'c')];
    assert_eq!(pool.waiting(), 3);
    drop(first);
    wait_until(|| *lock(&order) == "bac");
}
