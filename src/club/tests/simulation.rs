//! Hundreds of members play for months, while the club is stopped at random. A model beside it keeps the truth.

use std::collections::BTreeSet;

use super::*;
use crate::games::AnyMove;
use crate::session::{Departure, Ending, Pace};
use crate::testing::fuzz_factor;

const MEMBERS: usize = 200;
const STEPS: usize = 4000;
/// Small boards end soon, and the standard ones are rated.
const TERMS: [&str; 6] = [
    "pace: 12h",
    "pace: 3d",
    "width: 5\nheight: 4\nrun: 3\npace: 1d",
    "game: focus\npace: 2d",
    "game: reef\npace: 2d",
    "# casual\npace: 1d",
];

/// What the club has acknowledged of one game.
struct Known {
    moves: Vec<AnyMove>,
    pace: Pace,
    /// `None` once the game is over.
    deadline: Option<Time>,
}

struct Simulation {
    club: Rehearsal,
    dice: fastrand::Rng,
    names: Vec<String>,
    challenges: Vec<(GameNumber, String)>,
    games: BTreeMap<GameNumber, Known>,
    lobbies: Vec<Ticket>,
    results_told: BTreeSet<(GameNumber, Name)>,
    timeouts: usize,
}

impl Simulation {
    fn anyone(&mut self) -> String {
        self.names[self.dice.usize(..MEMBERS)].clone()
    }

    fn in_play(&self) -> Vec<GameNumber> {
        self.games.iter().filter(|(_, game)| game.deadline.is_some()).map(|(&number, _)| number).collect()
    }

    fn step(&mut self) {
        match (self.dice.u8(..100), self.dice.choice(self.in_play())) {
            (0, _) => self.stop_and_start(),
            (1..4, _) => {
                let name = self.anyone();
                self.lobbies.push(self.club.enter(&name));
                self.lobbies.drain(..self.lobbies.len().saturating_sub(5));
            }
            (4..12, _) => {
                let time = self.dice.u32(1..900) * MINUTE;
                self.pass(time);
            }
            (12..22, _) => self.answer(),
            (22..30, _) | (_, None) => self.challenge(),
            (30..35, Some(game)) => self.intrude(game),
            (35..41, Some(game)) => self.offer(game),
            (_, Some(game)) => (0..self.dice.usize(2..5)).for_each(|_| self.make_a_move(game)),
        }
        self.find_new_games();
        for alert in self.club.take_alerts().into_iter().filter(|alert| alert.occasion == Occasion::Result) {
            assert!(self.results_told.insert((alert.game, alert.member)), "game {} ended twice", alert.game);
        }
    }

    fn challenge(&mut self) {
        let ([maker, other], terms) = ([self.anyone(), self.anyone()], TERMS[self.dice.usize(..TERMS.len())]);
        let made = self.club.try_to_challenge(&maker, if self.dice.bool() { &other } else { "" }, terms);
        self.challenges.extend(made.ok().map(|number| (number, other)));
    }

    /// Some have lapsed by now, and are refused.
    fn answer(&mut self) {
        if !self.challenges.is_empty() {
            let ((number, name), accepts) = (
                self.challenges.swap_remove(self.dice.usize(..self.challenges.len())),
                self.dice.u8(..8) > 0,
            );
            let _ = self.club.by(&name, |account, now| {
                if accepts { account.accept(number, now).map(drop) } else { account.decline(number, now) }
            });
        }
    }

    /// Those that have just begun, by a challenge or in a league.
    fn find_new_games(&mut self) {
        let playing = self
            .club
            .club
            .office
            .read(|sql| {
                sql.rows::<(GameNumber, Pace)>("SELECT id, pace FROM games WHERE stage = 'playing'", [])
            })
            .unwrap();
        for (number, pace) in playing {
            self.games.entry(number).or_insert(Known {
                moves: Vec::new(),
                pace,
                deadline: Some(self.club.now + pace.duration()),
            });
        }
    }

    fn make_a_move(&mut self, number: GameNumber) {
        let Some(mover) = self.club.mover(number) else { return };
        let mv = self.club.by(&mover, |account, now| {
            let moves = account.glimpse(number, now).unwrap().session.referee().legal_moves();
            let mv = self
                .dice
                .choice(Vec::from_iter(moves.into_iter().filter(|&mv| mv != AnyMove::Forfeit)))
                .unwrap();
            account.play(number, &mv.to_string(), now).map(|()| mv).unwrap()
        });
        self.games.get_mut(&number).unwrap().moves.push(mv);
        self.begin_a_turn(number);
    }

    fn begin_a_turn(&mut self, number: GameNumber) {
        let game = self.games.get_mut(&number).unwrap();
        game.deadline = Some(self.club.now + game.pace.duration())
            .filter(|_| self.club.listing(number).stage == Stage::Playing);
    }

    /// A draw, a takeback, an answer to either, or a resignation.
    fn offer(&mut self, number: GameNumber) {
        let name = self.club.listing(number).seats[self.dice.usize(..2)].player().to_string();
        let request = [
            Request::Draw(None),
            Request::Draw(None),
            Request::Undo,
            Request::Undo,
            Request::Decline,
            Request::Resign(None),
        ][self.dice.usize(..6)]
        .clone();
        let may_take_back =
            self.club.request(&name, number, request.clone()).is_ok() && matches!(request, Request::Undo);
        let (listing, game) = (self.club.listing(number), self.games.get_mut(&number).unwrap());
        if listing.stage != Stage::Playing || may_take_back && (listing.moves as usize) < game.moves.len() {
            game.moves.truncate(if may_take_back { listing.moves as usize } else { usize::MAX });
            self.begin_a_turn(number);
        }
    }

    fn intrude(&mut self, number: GameNumber) {
        let (name, before) = (self.anyone(), self.club.listing(number));
        let has_a_seat = before.members().any(|(_, member)| member.to_string() == name);
        let waiting = before
            .members()
            .map(|(_, name)| name.to_string())
            .find(|name| Some(name) != self.club.mover(number).as_ref())
            .unwrap();
        let mv = self.club.stored(number).referee().legal_moves()[0];
        assert!(
            self.club.request(&waiting, number, Request::Play(mv)).is_err()
                && self.club.request(&waiting, number, Request::Resign(before.mover)).is_err()
        );
        for request in [Request::Play(mv), Request::Resign(None), Request::Draw(None), Request::Decline] {
            assert!(has_a_seat || self.club.request(&name, number, request).is_err());
        }
        assert_eq!(self.club.listing(number), before);
    }

    /// Exactly the games whose deadlines have come must end.
    fn pass(&mut self, time: Duration) {
        self.club.pass(time);
        let is_late = |game: &Known, now| game.deadline.is_some_and(|deadline| deadline <= now);
        for number in self.in_play() {
            let (game, listing) = (self.games.get_mut(&number).unwrap(), self.club.listing(number));
            if is_late(game, self.club.now) {
                assert!(
                    matches!(self.club.stored(number).ending(), Some(Ending::Left(_, Departure::Timeout))),
                    "game {number}"
                );
                (game.deadline, self.timeouts) = (None, self.timeouts + 1);
            }
            assert_eq!(listing.deadline, game.deadline, "game {number}");
        }
    }

    fn stop_and_start(&mut self) {
        self.lobbies.clear();
        if self.dice.bool() {
            self.club.club.close(self.club.now);
        }
        let downtime = self.dice.u32(..5000) * MINUTE;
        self.club.crash(downtime);
        self.games
            .values_mut()
            .filter_map(|game| game.deadline.as_mut())
            .for_each(|deadline| *deadline += downtime);
    }
}

fn simulate(seed: u64) {
    let names = Vec::from_iter((0..MEMBERS).map(|number| format!("Member-{number}")));
    let club = Rehearsal::seeded(&names.join(" "), seed);
    let start = club.now;
    for (league, players) in [("Small", 0..3), ("Odd", 2..7), ("Large", 10..18)] {
        let players = Vec::from_iter(names[players].iter().map(String::as_str));
        club.organiser.start_a_league(league, &Record::default(), "2d".parse().unwrap(), &players).unwrap();
    }
    let dice = fastrand::Rng::with_seed(seed);
    let mut all = Simulation {
        club,
        dice,
        names,
        challenges: Vec::new(),
        games: BTreeMap::new(),
        lobbies: Vec::new(),
        results_told: BTreeSet::new(),
        timeouts: 0,
    };
    all.club.pass(Duration::ZERO);
    all.find_new_games();
    (0..STEPS).for_each(|_| all.step());
    while !all.in_play().is_empty() {
        all.pass(DAY);
        all.find_new_games();
    }

    let (club, mut rated) = (&all.club, 0);
    for (&number, game) in &all.games {
        let session = club.stored(number);
        assert!(
            session.turns().iter().map(|turn| turn.mv).eq(game.moves.iter().copied()),
            "seed {seed}, game {number}"
        );
        rated += u32::from(club.listing(number).is_rated && !session.is_called_off());
    }
    let sum = |query| club.club.office.read(|sql| sql.value::<i64>(query, [])).unwrap().unwrap();
    assert_eq!(sum("SELECT sum(won + drawn + lost) FROM ratings"), 2 * i64::from(rated));
    assert_eq!(sum("SELECT count(rating_change) FROM seats"), 2 * i64::from(rated));
    assert_eq!(
        sum("SELECT CAST(sum(round(rating) - 1500) AS INTEGER) FROM ratings"),
        sum("SELECT sum(rating_change) FROM seats")
    );
    for league in ["Small", "Odd", "Large"].map(|name| club.organiser.league(name).unwrap()) {
        assert_eq!(
            (league.games_left, league.table.iter().map(|row| row.points as usize).sum::<usize>()),
            (0, 2 * league.games)
        );
    }
    assert!(
        club.now > start + 90 * DAY && rated > 50 && all.timeouts > 50 && all.games.len() > 150,
        "it tried too little: {rated} rated, {} late and {} in all",
        all.timeouts,
        all.games.len()
    );
}

#[test]
fn months_of_play_with_stops_at_random_lose_nothing_and_count_everything_once() {
    (0..u64::from(fuzz_factor())).for_each(simulate);
}
