//! Giving seats to the computer in the middle of a game, or taking them back.

use std::collections::BTreeMap;

use crate::games::GameKind;
use crate::rules::{Seat, Seats, Words};
use crate::session::{Level, Player, Session};
use crate::store::Preferences;
use crate::text::{list, sentence};
use crate::tui::boards::FullScreenGame;
use crate::tui::input::Input;
use crate::tui::keymap::Action;

const LEVEL_NAMES: [&str; Level::COUNT] = ["beginner", "casual", "club", "strong", "expert", "full strength"];

/// The people who have lent their seats to the computer.
pub(super) type Bystanders = BTreeMap<Seat, Player>;

pub(super) struct Seating {
    /// Which seats the computer could have.
    choices: Vec<Seats>,
    chosen: usize,
    /// By seat, so that computers of different levels stay so.
    levels: [Level; Seat::MOST],
    /// For someone with no name who is left alone with the computer.
    person: Player,
}

impl Seating {
    /// Starts from how things are, or else from the last choice, or the mover playing against the computer.
    pub(super) fn new<G: FullScreenGame>(session: &Session<G>, preferences: &Preferences) -> Self {
        let seats = session.seats();
        let all_but = |person: Seat| seats.clone().filter(|&seat| seat != person).collect();
        let now: Seats = seats.clone().filter(|&seat| session.player(seat).is_computer()).collect();
        let remembered = preferences.computer_seats.get(&G::KIND).filter(|_| session.turns().is_empty());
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

    /// A headline, and a line under it.
    pub(super) fn describe<G: Words>(&self) -> String {
        let seats = self.choices[self.chosen];
        let levels: Vec<Level> = seats.map(|seat| self.levels[seat.index()]).collect();
        let strength = match levels[..] {
            [] => return "No computer\npeople take every seat".into(),
            [level, ..] if levels.iter().all(|&other| other == level) => {
                format!("level {level}, {}", LEVEL_NAMES[level.index()])
            }
            _ => format!("levels {}", list(levels)),
        };
        format!("Computer plays {}\n{strength}", list(seats.map(G::seat_name)))
    }

    pub(super) fn remember(&self, kind: GameKind, preferences: &mut Preferences) {
        let mut seats = self.choices[self.chosen];
        preferences.computer_seats.insert(kind, seats.map(Seat::index).collect());
        preferences.level = seats.next().map(|seat| self.levels[seat.index()]).or(preferences.level);
    }

    pub(super) fn sentence<G: Words>(&self) -> String {
        sentence(self.describe::<G>().replace('\n', ": "))
    }

    /// A person whose seat goes to the computer joins the `bystanders`, and comes back under the same name.
    pub(super) fn changes<G: Words>(
        &self,
        session: &Session<G>,
        bystanders: &mut Bystanders,
    ) -> Vec<(Seat, Player)> {
        let (computers, computer) =
            (self.choices[self.chosen], |seat: Seat| Player::Computer(self.levels[seat.index()]));
        let mut changes = Vec::new();
        for seat in computers.filter(|&seat| *session.player(seat) != computer(seat)) {
            if !session.player(seat).is_computer() {
                bystanders.insert(seat, session.player(seat).clone());
            }
            changes.push((seat, computer(seat)));
        }
        for seat in
            session.seats().filter(|&seat| !computers.contains(seat) && session.player(seat).is_computer())
        {
            // With nobody of its own waiting, the seat goes to someone who is changing sides.
            let person = bystanders
                .remove(&seat)
                .or_else(|| computers.into_iter().find_map(|seat| bystanders.remove(&seat)));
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
