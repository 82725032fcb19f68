//! The club with no sockets, and a clock that is passed in.

mod failures;
mod games;
mod limits;
mod members;
mod simulation;

use std::collections::BTreeMap;

use tempfile::TempDir;

use super::*;
use crate::code::MemberCode;
use crate::games::GameKind;
use crate::record::Record;
use crate::runner::Proposal;
use crate::session::{Player, Session};
use crate::table::Request;

pub(crate) const MINUTE: Duration = Duration::from_secs(60);
pub(crate) const HOUR: Duration = Duration::from_secs(60 * 60);
pub(crate) const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const HOME: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

/// An open club in a folder of its own.
pub(crate) struct Rehearsal {
    pub(crate) club: Arc<Club>,
    pub(crate) organiser: Organiser,
    pub(crate) now: Time,
    codes: BTreeMap<String, MemberCode>,
    events: Arc<Mutex<Vec<Event>>>,
    dice: Arc<Mutex<fastrand::Rng>>,
    lock: FolderLock,
    folder: TempDir,
}

impl Rehearsal {
    /// The members' names are separated by spaces.
    pub(crate) fn new(members: &str) -> Self {
        Self::seeded(members, 1)
    }

    fn seeded(members: &str, seed: u64) -> Self {
        let (folder, events, now) = (TempDir::new().unwrap(), Arc::default(), Time::EPOCH + 20_000 * DAY);
        let (lock, dice) =
            (FolderLock::take(folder.path()).unwrap(), Arc::new(Mutex::new(fastrand::Rng::with_seed(seed))));
        let (club, organiser) =
            (open(folder.path(), &lock, &events, &dice, now), Organiser::open(folder.path()).unwrap());
        organiser.0.set("synchronous = OFF");
        let codes =
            members.split_whitespace().map(|name| (name.into(), organiser.add(name).unwrap().1)).collect();
        Self { club, organiser, now, codes, events, dice, lock, folder }
    }

    /// Stops it without warning, and starts it again so much later.
    fn crash(&mut self, downtime: Duration) {
        self.now += downtime;
        self.club = open(self.folder.path(), &self.lock, &self.events, &self.dice, self.now);
    }

    /// Lets time pass while it runs.
    pub(crate) fn pass(&mut self, time: Duration) -> &mut Self {
        self.now += time;
        while self.club.tick(self.now) <= self.now {}
        self
    }

    fn identity(&self, name: &str) -> Identity {
        self.club.identify(&self.codes[name].to_string(), Credential::None).unwrap().unwrap()
    }

    fn try_to_enter(&self, identity: Identity, stay: Stay) -> Result<Ticket> {
        self.club.enter(identity, HOME, stay, Waker::default(), self.now)
    }

    /// In the lobby. Whoever has no code is a visitor.
    pub(crate) fn enter(&self, name: &str) -> Ticket {
        let identity =
            if self.codes.contains_key(name) { self.identity(name) } else { Identity::Visitor(None) };
        self.try_to_enter(identity, Stay::Lobby).unwrap()
    }

    /// Does one thing as a member, who stays away.
    pub(crate) fn by<T>(&self, name: &str, errand: impl FnOnce(&Account, Time) -> T) -> T {
        errand(&self.try_to_enter(self.identity(name), Stay::Errand).unwrap().0, self.now)
    }

    /// The maker has the first seat. `terms` are lines of a record, and perhaps last `pace: …`.
    pub(crate) fn try_to_challenge(&self, maker: &str, others: &str, terms: &str) -> Result<GameNumber> {
        self.by(maker, |account, now| Ok(account.challenge(&proposal(others, terms), now)?.number))
    }

    pub(crate) fn challenge(&self, maker: &str, others: &str, terms: &str) -> GameNumber {
        self.try_to_challenge(maker, others, terms).unwrap()
    }

    pub(crate) fn start(&self, first: &str, second: &str, terms: &str) -> GameNumber {
        let number = self.challenge(first, second, terms);
        self.by(second, |account, now| account.accept(number, now)).unwrap().number
    }

    /// Each move is made by whoever is to move.
    pub(crate) fn play(&self, number: GameNumber, moves: &str) {
        for typed in moves.split_whitespace() {
            self.by(&self.mover(number).unwrap(), |account, now| account.play(number, typed, now)).unwrap();
        }
    }

    fn mover(&self, number: GameNumber) -> Option<String> {
        let game = self.listing(number);
        game.seats[game.mover?.index()].member.as_ref().map(|(_, name)| name.to_string())
    }

    fn request(&self, name: &str, number: GameNumber, request: Request) -> Result<()> {
        self.by(name, |account, now| account.request(number, request, now))
    }

    pub(crate) fn listing(&self, number: GameNumber) -> Listing {
        self.club.office.read(|sql| Listing::read(sql, number)).unwrap()
    }

    /// The game as it is on disk.
    fn stored(&self, number: GameNumber) -> Session {
        self.club
            .office
            .read(|sql| super::games::GameRow::read(sql, &Listing::read(sql, number)?)?.replay())
            .unwrap()
            .session
    }

    /// Changes the database behind the club's back, and starts the club again.
    pub(crate) fn tamper(&mut self, statement: &str) {
        self.organiser.0.write(|sql| sql.run(statement, [])).unwrap();
        self.crash(Duration::ZERO);
    }

    fn standings(&self) -> Vec<(String, i32, [u32; 3])> {
        let standings =
            self.club.office.read(|sql| ratings::standings(sql, GameKind::Topsy, u32::MAX)).unwrap();
        standings
            .into_iter()
            .map(|Standing { name, rating, tally }| {
                (name.to_string(), rating, [tally.won, tally.drawn, tally.lost])
            })
            .collect()
    }

    fn take_alerts(&self) -> Vec<Alert> {
        let alerts =
            lock(&self.events).extract_if(.., |event| matches!(event, Event::Alert(_))).collect::<Vec<_>>();
        alerts
            .into_iter()
            .filter_map(|event| if let Event::Alert(alert) = event { Some(alert) } else { None })
            .collect()
    }

    fn has_logged(&self, words: &str) -> bool {
        lock(&self.events).iter().any(|event| matches!(event, Event::Log(line) if line.contains(words)))
    }
}

fn open(
    folder: &Path,
    held: &FolderLock,
    events: &Arc<Mutex<Vec<Event>>>,
    dice: &Arc<Mutex<fastrand::Rng>>,
    now: Time,
) -> Arc<Club> {
    let (events, dice) = (Arc::clone(events), Arc::clone(dice));
    let surroundings = Surroundings {
        signboard: Signboard { name: Some("Thursday Club".into()), listen: None },
        is_open: true,
        pool: Pool::default(),
        chance: Box::new(move || Ok(lock(&dice).u64(..))),
        listener: Box::new(move |event| lock(&events).push(event)),
        waker: Waker::default(),
    };
    let club = Club::open(folder, held, surroundings, now).unwrap();
    // No test cuts the power, and waiting for the disk would be most of their time.
    club.office.database.set("synchronous = OFF");
    club
}

/// An opponent with no name is anyone.
fn proposal(others: &str, terms: &str) -> Proposal {
    let (terms, pace) = terms
        .split_once("pace: ")
        .map_or((terms, None), |(terms, pace)| (terms, Some(pace.parse().unwrap())));
    let mut record = Record::parse(terms.as_bytes()).unwrap();
    record.is_casual = terms.contains("# casual");
    Proposal { pace, ..Proposal::against(record, Player::parse_list(others).unwrap()) }
}

/// The words of a refusal.
fn refusal<T>(result: Result<T>) -> String {
    result.err().expect("it should be refused").to_string()
}

fn key(fingerprint: &str) -> Key {
    Key { fingerprint: format!("SHA256:{fingerprint}"), description: "ssh-ed25519 a\x1b[2J@home".into() }
}
