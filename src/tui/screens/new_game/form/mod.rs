//! The choices that make a new game, and how each is changed.

mod club;
mod words;

use strum::VariantArray;

use self::club::Standing;
use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{OptionKind, Options, Preset, Seat, Seats, SetupOption};
use crate::runner::Plan;
use crate::session::{
    ClockChoice, Level, ParsePaceError, ParsePlayerError, ParseTimeControlError, Player, Repetition,
    TimeControl,
};
use crate::store::{ListenAddress, ParseListenError};
use crate::table::Hosting;
use crate::tui::context::Context;

#[derive(Clone, Copy, Debug)]
pub(super) enum Row {
    /// Who has every seat but one's own.
    Opponent,
    Side,
    /// The name of a person at this keyboard.
    Name(Seat),
    Game,
    /// Leads to the second page.
    More,
    Preset,
    Option(&'static SetupOption),
    Repetition,
    Clock,
    /// Whether a game against one computer is rated.
    Stakes,
    Player(Seat),
    Listen,
    Coach,
}

impl Row {
    pub(super) fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Name(one), Self::Name(other)) | (Self::Player(one), Self::Player(other)) => one == other,
            (Self::Option(one), Self::Option(other)) => one.key == other.key,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum FormError {
    #[error(transparent)]
    Player(#[from] ParsePlayerError),
    #[error(transparent)]
    Clock(#[from] ParseTimeControlError),
    #[error(transparent)]
    Listen(#[from] ParseListenError),
    #[error(transparent)]
    Pace(#[from] ParsePaceError),
}

/// A seat keeps its name while the computer is tried in it.
#[derive(Clone, Debug, Default)]
struct SeatChoice {
    name: String,
    occupant: Occupant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Occupant {
    #[default]
    Person,
    Computer(Level),
    Guest,
}

pub(super) struct Form {
    kind: GameKind,
    options: Options,
    position: Option<String>,
    repetition: Option<Repetition>,
    /// The time control as `--clock` takes it, or a pace at a club.
    clock: String,
    seats: [SeatChoice; Seat::MOST],
    /// The seat of whoever is filling in the form.
    own: Seat,
    /// Whether that seat is to be drawn by lot instead.
    is_by_lot: bool,
    /// Whether the page with the board, the rules and every seat is open.
    pub(super) shows_more: bool,
    can_host: bool,
    /// Where guests connect, as `--listen` takes it.
    listen: String,
    allows_coach: bool,
    is_casual: bool,
    /// `None` except at a club, where the other people are its members.
    standing: Option<Standing>,
}

impl Form {
    /// `plan` is `None` in a program that cannot host.
    pub(super) fn like(record: &Record, position: Option<String>, plan: Option<Plan>) -> Self {
        let Plan { hosting, listen } = plan.unwrap_or_default();
        let seating = |seat: usize| match record.players.get(seat) {
            _ if hosting.guests.contains(Seat::new(seat)) => {
                SeatChoice { name: String::new(), occupant: Occupant::Guest }
            }
            Some(player @ Player::Named(_)) => {
                SeatChoice { name: player.to_string(), occupant: Occupant::Person }
            }
            Some(&Player::Computer(level)) => {
                SeatChoice { name: String::new(), occupant: Occupant::Computer(level) }
            }
            Some(Player::Someone) | None => SeatChoice::default(),
        };
        let (kind, repetition) = (record.kind, record.repetition);
        let mut form = Self {
            kind,
            position,
            repetition,
            clock: clock_text(record.clock),
            options: Options::default(),
            seats: std::array::from_fn(seating),
            own: Seat::P1,
            is_by_lot: false,
            shows_more: false,
            can_host: plan.is_some(),
            listen: listen.to_string(),
            allows_coach: hosting.allows_coach,
            is_casual: record.is_casual,
            standing: None,
        };
        form.start_from(record.options.clone());
        form.find_own_seat();
        // Seats that are added later are like the others.
        let (usual, count) = (form.opponent().unwrap_or_default(), form.seat_count());
        form.seats[count..].iter_mut().for_each(|seat| seat.occupant = usual);
        form
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let (can_vary, seats) = (self.position.is_none(), Seat::first(self.seat_count()));
        if self.shows_more {
            let options =
                self.kind.options().iter().filter(|option| !matches!(option.kind, OptionKind::Dealt));
            let board = [Row::Preset].into_iter().chain(options.map(Row::Option)).filter(|_| can_vary);
            return board
                .chain(self.kind.can_repeat().then_some(Row::Repetition))
                .chain(seats.filter(|&seat| !self.is_at_a_club() || seat != self.own).map(Row::Player))
                .collect();
        } else if self.is_at_a_club() {
            return self.rows_at_a_club();
        }
        let mut rows = vec![Row::Opponent, Row::Side, Row::Clock];
        let is_a_duel = matches!(self.opponent(), Some(Occupant::Computer(_))) && self.seat_count() == 2;
        rows.extend((is_a_duel && can_vary).then_some(Row::Stakes));
        let named = [self.own].into_iter().chain(self.others().filter(|_| self.seat_count() == 2));
        rows.extend(named.filter(|&seat| self.occupant(seat) == Occupant::Person).map(Row::Name));
        rows.extend([Row::Listen, Row::Coach].into_iter().filter(|_| !self.guests().is_empty()));
        rows.extend(can_vary.then_some(Row::Game).into_iter().chain([Row::More]));
        rows
    }

    /// Moves a row to its next value, or its previous one.
    pub(super) fn step(&mut self, row: Row, by: isize, cx: &Context) {
        match row {
            Row::Opponent => {
                let occupant = cycled(&self.occupants(), &self.opponent().unwrap_or_default(), by);
                self.face(occupant);
            }
            Row::Side => {
                let choices = Vec::from_iter(Seat::first(self.seat_count()).map(Some).chain([None]));
                let seat = cycled(&choices, &Some(self.own).filter(|_| !self.is_by_lot), by);
                self.is_by_lot = seat.is_none();
                self.sit_in(seat.unwrap_or(self.own));
            }
            Row::Name(seat) if self.is_at_a_club() => self.step_the_member(seat, by, cx),
            Row::Name(_) | Row::More => {}
            Row::Game => self.choose_game(cycled(GameKind::VARIANTS, &self.kind, by), cx),
            Row::Preset => {
                let indices: Vec<_> = (0..self.presets().len()).map(Some).collect();
                let preset = &self.presets()[cycled(&indices, &self.preset(), by).unwrap_or(0)];
                for &(key, value) in preset.options {
                    self.options.set(key, value);
                }
            }
            Row::Option(&SetupOption { key, kind: OptionKind::Choice(choices), .. }) => {
                self.options.set(key, cycled(choices, &self.value(row).as_str(), by));
            }
            Row::Option(&SetupOption { key, kind: OptionKind::Number, .. }) => {
                self.options
                    .set(key, self.value(row).parse().unwrap_or(0_usize).saturating_add_signed(by).max(1));
            }
            Row::Option(SetupOption { kind: OptionKind::Dealt, .. }) => {}
            Row::Repetition => {
                let rules = [None, Some(Repetition::Off)]
                    .into_iter()
                    .chain((2..=5).map(|n| Some(Repetition::DrawsAt(n))));
                self.repetition = cycled(&rules.collect::<Vec<_>>(), &self.repetition, by);
            }
            Row::Clock if self.is_at_a_club() => self.step_the_time(by),
            Row::Clock => {
                let choices: Vec<_> = [None].into_iter().chain(TimeControl::PRESETS.map(Some)).collect();
                let current = self.clock.parse().map_or(None, |ClockChoice(clock)| clock);
                self.clock = clock_text(cycled(&choices, &current, by));
            }
            Row::Player(seat) => {
                self.seats[seat.index()].occupant = cycled(&self.occupants(), &self.occupant(seat), by)
            }
            Row::Listen => {
                let mut listen: ListenAddress = self.listen.parse().unwrap_or_default();
                listen.0.set_port(listen.0.port().saturating_add_signed(by as i16));
                self.listen = listen.to_string();
            }
            Row::Stakes => self.is_casual ^= true,
            Row::Coach => self.allows_coach ^= true,
        }
        self.keep_a_seat();
    }

    pub(super) fn choose_game(&mut self, kind: GameKind, cx: &Context) {
        self.kind = kind;
        self.start_from(cx.preferences().options(kind, &cx.settings));
    }

    /// The second page can give any seat to anyone, so the person's own seat is then looked for again.
    pub(super) fn turn_the_page(&mut self) {
        self.shows_more ^= true;
        self.find_own_seat();
    }

    fn find_own_seat(&mut self) {
        let found =
            [self.own].into_iter().chain(self.others()).find(|&seat| self.occupant(seat) == Occupant::Person);
        self.own = found.unwrap_or(self.own);
    }

    /// Gives every other seat to such an opponent.
    pub(super) fn face(&mut self, opponent: Occupant) {
        for (seat, choice) in Seat::ALL.into_iter().zip(&mut self.seats) {
            choice.occupant = if seat == self.own { Occupant::Person } else { opponent };
        }
    }

    /// Settles who sits where, if that was left to chance.
    pub(super) fn draw_lots(&mut self, seed: u64) {
        if self.is_by_lot {
            self.sit_in(Seat::new(seed as usize % self.seat_count()));
        }
    }

    fn sit_in(&mut self, seat: Seat) {
        self.seats.swap(self.own.index(), seat.index());
        self.own = seat;
    }

    fn occupant(&self, seat: Seat) -> Occupant {
        self.seats[seat.index()].occupant
    }

    fn occupants(&self) -> Vec<Occupant> {
        Some(Occupant::Person)
            .filter(|_| self.standing != Some(Standing::Visitor))
            .into_iter()
            .chain(Level::all().map(Occupant::Computer))
            .chain(self.can_host.then_some(Occupant::Guest))
            .collect()
    }

    fn others(&self) -> impl Iterator<Item = Seat> {
        Seat::first(self.seat_count()).filter(|&seat| seat != self.own)
    }

    /// Who has the other seats, if they are all alike.
    fn opponent(&self) -> Option<Occupant> {
        let first = self.occupant(self.others().next()?);
        self.others().all(|seat| self.occupant(seat) == first).then_some(first)
    }

    /// The text of a row that can be typed in.
    pub(super) fn text(&self, row: Row) -> Option<String> {
        match row {
            Row::Clock => Some(self.clock.clone()),
            Row::Option(SetupOption { kind: OptionKind::Number, .. }) | Row::Listen => Some(self.value(row)),
            Row::Player(seat) | Row::Name(seat) => Some(self.seats[seat.index()].name.clone()),
            _ => None,
        }
    }

    pub(super) fn set_text(&mut self, row: Row, text: &str) {
        match row {
            Row::Option(option) => self.options.set(option.key, text),
            Row::Clock => self.clock = text.to_owned(),
            Row::Listen => self.listen = text.to_owned(),
            Row::Player(seat) | Row::Name(seat) => {
                self.seats[seat.index()] = SeatChoice { name: text.to_owned(), occupant: Occupant::Person }
            }
            _ => {}
        }
    }

    /// The game as it stands, whose setup is still to be checked.
    pub(super) fn record(&self) -> Result<Record, FormError> {
        let player = |seat: &SeatChoice| match seat.occupant {
            Occupant::Person => seat.name.parse(),
            Occupant::Computer(level) => Ok(Player::Computer(level)),
            Occupant::Guest => Ok(Player::Someone),
        };
        let players = self.seats[..self.seat_count()].iter().map(player).collect::<Result<_, _>>()?;
        let repetition = self.repetition.filter(|_| self.kind.can_repeat());
        let mut record = Record::new(self.kind, self.options.clone(), players, repetition);
        (record.clock, _) = self.time()?;
        record.position.clone_from(&self.position);
        record.is_casual =
            self.is_casual && (self.is_at_a_club() || record.players.iter().any(Player::is_computer));
        Ok(record)
    }

    /// How to host it, if it has guests.
    pub(super) fn plan(&self) -> Result<Option<Plan>, FormError> {
        let hosting = Hosting { guests: self.guests(), allows_coach: self.allows_coach };
        Ok(if hosting.guests.is_empty() {
            None
        } else {
            Some(Plan { hosting, listen: self.listen.parse()? })
        })
    }

    /// Keeps the choices of a game that is starting, for the next time that the form is opened.
    pub(super) fn remember(&self, record: &Record, cx: &Context) {
        let people: Vec<&Player> = Seat::first(self.seat_count())
            .filter(|&seat| self.occupant(seat) == Occupant::Person)
            .filter_map(|seat| record.players.get(seat.index()))
            .collect();
        cx.remember(|preferences| {
            preferences.remember_name(&people);
            if self.position.is_none() && self.guests().is_empty() {
                preferences.remember_game(record);
            }
        });
    }

    fn guests(&self) -> Seats {
        Seat::first(self.seat_count()).filter(|&seat| self.occupant(seat) == Occupant::Guest).collect()
    }

    fn start_from(&mut self, options: Options) {
        self.options = Options::from_iter(self.presets()[0].options.iter().copied()).overridden_by(options);
        // The options are put in the spelling that the rows step through, however a file or flag spelled them.
        let spelled = self.kind.read_setup(&self.options).map(|setup| setup.options());
        for &(key, usual) in self.presets()[0].options.iter().filter(|_| spelled.is_ok()) {
            self.options
                .set(key, spelled.as_ref().ok().and_then(|options| options.get(key)).unwrap_or(usual));
        }
        self.keep_a_seat();
    }

    /// A game with fewer seats may have lost the one that was chosen.
    fn keep_a_seat(&mut self) {
        if self.own.index() >= self.seat_count() {
            self.sit_in(Seat::P1);
        }
    }

    fn seat_count(&self) -> usize {
        self.options.seats().unwrap_or(2).clamp(2, Seat::MOST)
    }

    fn presets(&self) -> &'static [Preset] {
        self.kind.presets()
    }

    fn preset(&self) -> Option<usize> {
        self.presets().iter().position(|preset| {
            preset.options.iter().all(|&(key, value)| self.options.get(key) == Some(value))
        })
    }
}

fn clock_text(clock: Option<TimeControl>) -> String {
    clock.map_or("off".into(), |clock| clock.to_string())
}

/// The choice `by` places from the current one, or the first if that is not among them.
fn cycled<T: Copy + PartialEq>(choices: &[T], current: &T, by: isize) -> T {
    let index = choices.iter().position(|choice| choice == current);
    choices[index.map_or(0, |index| (index as isize + by).rem_euclid(choices.len() as isize) as usize)]
}
