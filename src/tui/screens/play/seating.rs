//! Giving seats to the computer in the middle of a game, or taking them back.

use super::hands::LentSeats;
use crate::games::GameKind;
use crate::rules::{Message, Seat, Seats, message, side};
use crate::session::{Level, Player, Session};
use crate::store::Preferences;
use crate::text::list;
use crate::tui::input::Input;
use crate::tui::keymap::Action;
use crate::tui::panels::Banner;

pub(super) struct Seating {
    /// Which seats the computer could have.
    choices: Vec<Seats>,
    chosen: usize,
    /// The level for each seat, so that computers of different levels stay so.
    levels: [Level; Seat::MOST],
    /// The name for someone with none who is left alone with the computer.
    person: Player,
}

impl Seating {
    /// Starts from how things are, or else from the last choice, or the mover playing against the computer.
    pub(super) fn new(session: &Session, preferences: &Preferences) -> Self {
        let seats = session.seats();
        let all_but = |person: Seat| seats.clone().filter(|&seat| seat != person).collect();
        let now: Seats = seats.clone().filter(|&seat| session.player(seat).is_computer()).collect();
        let remembered =
            preferences.computer_seats.get(&session.kind()).filter(|_| session.turns().is_empty());
        let remembered: Seats = seats
            .clone()
            .filter(|seat| remembered.is_some_and(|indexes| indexes.contains(&seat.index())))
            .collect();
        let usual = [now, remembered].into_iter().find(|&seats| !seats.is_empty());
        let usual = usual.unwrap_or_else(|| all_but(session.status().to_move().unwrap_or(Seat::P1)));
        let mut choices = vec![usual];
        let others = seats.clone().map(all_but).chain(seats.clone().map(Seats::from));
        for choice in others.chain([seats.clone().collect(), Seats::EMPTY]) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        let level =
            session.players().iter().find_map(Player::level).or(preferences.level).unwrap_or_default();
        let levels =
            std::array::from_fn(|seat| session.players().get(seat).and_then(Player::level).unwrap_or(level));
        Self { choices, chosen: 0, levels, person: preferences.person() }
    }

    pub(super) fn handle(&mut self, input: &Input) {
        let count = self.choices.len();
        self.levels = self.levels.map(|level| {
            let changed = match input {
                Input::Action(Action::Left) => Level::all().nth(level.index().saturating_sub(1)),
                Input::Action(Action::Right) => level.next(),
                _ => input.character().and_then(|digit| digit.to_string().parse().ok()),
            };
            changed.unwrap_or(level)
        });
        match input {
            Input::Action(Action::Down | Action::Next | Action::Computer) => {
                self.chosen = (self.chosen + 1) % count
            }
            Input::Action(Action::Up | Action::Previous) => self.chosen = (self.chosen + count - 1) % count,
            _ => {}
        }
    }

    pub(super) fn banner(&self) -> Banner {
        let seats = self.choices[self.chosen];
        let levels: Vec<Level> = seats.map(|seat| self.levels[seat.index()]).collect();
        let strength = match levels[..] {
            [] => return Banner::caption("No computer", "people take every seat"),
            [level, ..] if levels.iter().all(|&other| other == level) => {
                format!("level {level} of {}, {}", Level::BEST, level.name())
            }
            _ => format!("levels {}", list(levels)),
        };
        Banner::caption(message!["Computer plays ", Message::list(seats.map(side))], strength)
    }

    pub(super) fn remember(&self, kind: GameKind, preferences: &mut Preferences) {
        let mut seats = self.choices[self.chosen];
        preferences.computer_seats.insert(kind, seats.map(Seat::index).collect());
        preferences.level = seats.next().map(|seat| self.levels[seat.index()]).or(preferences.level);
    }

    pub(super) fn sentence(&self) -> Message {
        let Banner { headline, detail, .. } = self.banner();
        message![headline, ": ", detail, "."]
    }

    /// A person whose seat goes to the computer is kept in `lent_seats`, and comes back under the same name.
    pub(super) fn changes(&self, session: &Session, lent_seats: &mut LentSeats) -> Vec<(Seat, Player)> {
        let (computers, computer) =
            (self.choices[self.chosen], |seat: Seat| Player::Computer(self.levels[seat.index()]));
        let mut changes = Vec::new();
        for seat in computers.filter(|&seat| *session.player(seat) != computer(seat)) {
            if !session.player(seat).is_computer() {
                lent_seats.insert(seat, session.player(seat).clone());
            }
            changes.push((seat, computer(seat)));
        }
        for seat in
            session.seats().filter(|&seat| !computers.contains(seat) && session.player(seat).is_computer())
        {
            // With nobody of its own waiting, the seat goes to someone who is changing sides.
            let person = lent_seats
                .remove(&seat)
                .or_else(|| computers.into_iter().find_map(|seat| lent_seats.remove(&seat)));
            changes.push((seat, person.unwrap_or_default()));
        }
        if let [seat] = Vec::from_iter(session.seats().filter(|&seat| !computers.contains(seat)))[..]
            && *session.player(seat) == Player::Someone
            && self.person != Player::Someone
            && session.turns().len() < session.players().len()
        {
            changes.push((seat, self.person.clone()));
        }
        changes
    }
}
