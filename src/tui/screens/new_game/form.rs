//! The choices that make a new game, and how each is changed.

use strum::VariantArray;

use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{OptionKind, Options, Preset, Seat, Seats, SetupOption};
use crate::runner::Plan;
use crate::session::{
    ClockChoice, Level, ParsePlayerError, ParseTimeControlError, Player, Repetition, TimeControl,
};
use crate::store::{ListenAddress, ParseListenError};
use crate::table::Hosting;
use crate::tui::context::Context;

#[derive(Clone, Copy, Debug)]
pub(super) enum Row {
    Game,
    Preset,
    Option(&'static SetupOption),
    Repetition,
    Clock,
    Player(Seat),
    Listen,
    Coach,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum FormError {
    #[error(transparent)]
    Player(#[from] ParsePlayerError),
    #[error(transparent)]
    Clock(#[from] ParseTimeControlError),
    #[error(transparent)]
    Listen(#[from] ParseListenError),
}

/// A seat keeps its name while the computer is tried in it.
#[derive(Clone, Debug, Default)]
struct SeatChoice {
    name: String,
    occupant: Occupant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Occupant {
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
    /// As `--clock` takes it.
    clock: String,
    seats: [SeatChoice; Seat::MOST],
    can_host: bool,
    /// As `--listen` takes it.
    listen: String,
    allows_coach: bool,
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
            can_host: plan.is_some(),
            listen: listen.to_string(),
            allows_coach: hosting.allows_coach,
        };
        form.start_from(record.options.clone());
        form
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let mut rows = vec![Row::Game, Row::Preset];
        let offered = |option: &&SetupOption| !matches!(option.kind, OptionKind::Dealt);
        rows.extend(self.kind.options().iter().filter(offered).map(Row::Option));
        rows.retain(|_| self.position.is_none());
        rows.extend(self.kind.can_repeat().then_some(Row::Repetition));
        rows.push(Row::Clock);
        rows.extend(Seat::first(self.seat_count()).map(Row::Player));
        if !self.guests().is_empty() {
            rows.extend([Row::Listen, Row::Coach]);
        }
        rows
    }

    pub(super) fn label(&self, row: Row) -> &'static str {
        match row {
            Row::Game => "Game",
            Row::Preset => "Preset",
            Row::Option(option) => option.label,
            Row::Repetition => "Repetition",
            Row::Clock => "Clock",
            Row::Listen => "Port",
            Row::Coach => "Coach",
            Row::Player(seat) => self.kind.seat_name(seat),
        }
    }

    pub(super) fn value(&self, row: Row) -> String {
        match row {
            Row::Game => self.kind.title().into(),
            Row::Preset => self.preset().map_or("Custom", |index| self.presets()[index].name).into(),
            Row::Option(option) => self.options.get(option.key).unwrap_or_default().into(),
            Row::Clock => self.clock.clone(),
            Row::Listen => self.listen.clone(),
            Row::Coach => if self.allows_coach { "on" } else { "off" }.into(),
            Row::Repetition => match self.repetition {
                None => "automatic".into(),
                Some(Repetition::Off) => "off".into(),
                Some(Repetition::DrawsAt(times)) => format!("draws at {times}"),
            },
            Row::Player(seat) => match &self.seats[seat.index()] {
                SeatChoice { occupant: Occupant::Computer(level), .. } => format!("Computer {level}"),
                SeatChoice { occupant: Occupant::Guest, .. } => "Guest, over ssh".into(),
                SeatChoice { name, .. } if name.is_empty() => "Person".into(),
                SeatChoice { name, .. } => name.clone(),
            },
        }
    }

    /// Moves a row to its next value, or its previous one.
    pub(super) fn step(&mut self, row: Row, by: isize, cx: &Context) {
        match row {
            Row::Game => {
                self.kind = cycled(GameKind::VARIANTS, &self.kind, by);
                self.start_from(cx.preferences().options(self.kind, &cx.settings));
            }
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
            Row::Clock => {
                let choices: Vec<_> = [None].into_iter().chain(TimeControl::PRESETS.map(Some)).collect();
                let current = self.clock.parse().map_or(None, |ClockChoice(clock)| clock);
                self.clock = clock_text(cycled(&choices, &current, by));
            }
            Row::Player(seat) => {
                let mut choices: Vec<_> =
                    [Occupant::Person].into_iter().chain(Level::all().map(Occupant::Computer)).collect();
                choices.extend(self.can_host.then_some(Occupant::Guest));
                let occupant = &mut self.seats[seat.index()].occupant;
                *occupant = cycled(&choices, occupant, by);
            }
            Row::Listen => {
                let mut listen: ListenAddress = self.listen.parse().unwrap_or_default();
                listen.0.set_port(listen.0.port().saturating_add_signed(by as i16));
                self.listen = listen.to_string();
            }
            Row::Coach => self.allows_coach ^= true,
        }
    }

    /// The text of a row that can be typed in.
    pub(super) fn text(&self, row: Row) -> Option<String> {
        match row {
            Row::Option(SetupOption { kind: OptionKind::Number, .. }) | Row::Clock | Row::Listen => {
                Some(self.value(row))
            }
            Row::Player(seat) => Some(self.seats[seat.index()].name.clone()),
            _ => None,
        }
    }

    pub(super) fn set_text(&mut self, row: Row, text: &str) {
        match row {
            Row::Option(option) => self.options.set(option.key, text),
            Row::Clock => self.clock = text.to_owned(),
            Row::Listen => self.listen = text.to_owned(),
            Row::Player(seat) => {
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
        ClockChoice(record.clock) = self.clock.parse()?;
        record.position.clone_from(&self.position);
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
        let is_here = |seat: &Seat| self.seats[seat.index()].occupant == Occupant::Person;
        let people: Vec<&Player> = Seat::first(self.seat_count())
            .filter(is_here)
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
        Seat::first(self.seat_count())
            .filter(|seat| self.seats[seat.index()].occupant == Occupant::Guest)
            .collect()
    }

    fn start_from(&mut self, options: Options) {
        self.options = Options::from_iter(self.presets()[0].options.iter().copied()).overridden_by(options);
        // In the spelling that the rows step through, whichever way a file or flag put it.
        let spelled = self.kind.read_setup(&self.options).map(|setup| setup.options());
        for &(key, usual) in self.presets()[0].options.iter().filter(|_| spelled.is_ok()) {
            self.options
                .set(key, spelled.as_ref().ok().and_then(|options| options.get(key)).unwrap_or(usual));
        }
    }

    fn seat_count(&self) -> usize {
        self.options.seats().unwrap_or(2)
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
