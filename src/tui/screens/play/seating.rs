//! Giving seats to the computer in the middle of a game, or taking them back.

use std::collections::BTreeMap;

use crate::rules::{Seat, Seats, Words};
use crate::session::{Level, Player, Session};
use crate::text::{list, sentence};
use crate::tui::input::Input;
use crate::tui::keymap::Action;

const LEVEL_NAMES: [&str; Level::COUNT] = ["beginner", "casual", "club", "strong", "expert", "full strength"];

/// The people who have lent their seats to the computer.
pub(super) type Bystanders = BTreeMap<Seat, Player>;

pub(super) struct Seating {
    /// Which seats the computer could have.
    choices: Vec<Seats>,
    chosen: usize,
    level: Level,
}

impl Seating {
    /// Starts from how things are, or else from the mover playing against the computer.
    pub(super) fn new<G: Words>(session: &Session<G>) -> Self {
        let seats = session.seats();
        let all_but = |person: Seat| seats.clone().filter(|&seat| seat != person).collect();
        let now: Seats = seats.clone().filter(|&seat| session.player(seat).is_computer()).collect();
        let usual =
            if now.is_empty() { all_but(session.status().to_move().unwrap_or(Seat::P1)) } else { now };
        let mut choices = vec![usual];
        let others = seats.clone().map(all_but).chain(seats.clone().map(Seats::from));
        for choice in others.chain([seats.clone().collect(), Seats::EMPTY]) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        Self {
            choices,
            chosen: 0,
            level: session.players().iter().find_map(Player::level).unwrap_or_default(),
        }
    }

    pub(super) fn handle(&mut self, input: &Input) {
        let level = |index: usize| Level::all().nth(index);
        let count = self.choices.len();
        let changed = match input {
            Input::Action(Action::Left) => self.level.index().checked_sub(1).and_then(level),
            Input::Action(Action::Right) => level(self.level.index() + 1),
            _ => input.character().and_then(|digit| digit.to_string().parse().ok()),
        };
        self.level = changed.unwrap_or(self.level);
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
        let seats: Vec<_> = self.choices[self.chosen].map(G::seat_name).collect();
        if seats.is_empty() {
            return "No computer\npeople take every seat".into();
        }
        format!("Computer plays {}\nlevel {}, {}", list(seats), self.level, LEVEL_NAMES[self.level.index()])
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
        let (computers, computer) = (self.choices[self.chosen], Player::Computer(self.level));
        let mut changes = Vec::new();
        for seat in computers.filter(|&seat| *session.player(seat) != computer) {
            if !session.player(seat).is_computer() {
                bystanders.insert(seat, session.player(seat).clone());
            }
            changes.push((seat, computer.clone()));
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
        changes
    }
}
