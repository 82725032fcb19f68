//! Why an error is one: what it does to its own side, what it allows, or what it misses.

use super::{Bearing, Fact, tip};
use crate::bots::analysis::distance;
use crate::bots::{Problem, Verdict, facts};
use crate::games::{AnyMove, AnyPosition};
use crate::rules::{Game, Ignore, Message, Place, message};

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Reason {
    /// What follows "it", such as "allows Offset, which drops column 5 onto the diagonal".
    pub(crate) words: Message,
    /// The same as a sentence of its own, which says who does what.
    pub(crate) sentence: Message,
    /// Where to look, once so many moves of the refutation have been played.
    pub(crate) places: Vec<Place>,
    pub(crate) after: usize,
    /// Whether the words give the better move away.
    pub(crate) names_the_better_move: bool,
}

/// An error, with all that is known of it.
pub(super) struct Case<'a> {
    pub(super) position: &'a AnyPosition,
    pub(super) problem: &'a Problem,
    pub(super) played: (AnyMove, Verdict),
    pub(super) best: (AnyMove, Verdict),
    pub(super) refutation: &'a [AnyMove],
}

impl Case<'_> {
    /// `None` where the rules show nothing, and only the estimate has fallen.
    pub(super) fn reason(&self) -> Option<Reason> {
        match (self.played.1, self.best.1) {
            (Verdict::LossIn(moves @ 2..), _) => self.allowed_win(moves - 1),
            (Verdict::LossIn(_), _) => self.drawback(),
            (_, Verdict::WinIn(moves)) => Some(self.missed_win(moves)),
            _ => self.drawback().or_else(|| self.allowed_attack()).or_else(|| self.missed_merit()),
        }
    }

    fn drawback(&self) -> Option<Reason> {
        let [played, best] = [self.played.0, self.best.0].map(|mv| facts(&self.problem.view, mv));
        let fact = played
            .into_iter()
            .find(|fact| fact.bearing == Bearing::Drawback && fact.is_missing_from(&best))?;
        let sentence = message!["That ", &fact.words, "."];
        Some(Reason {
            words: fact.words,
            sentence,
            places: fact.places,
            after: 0,
            names_the_better_move: false,
        })
    }

    fn allowed_win(&self, moves: u32) -> Option<Reason> {
        self.refutation.first()?;
        let first = self.attacks(self.played.0, 0).into_iter().next();
        let last = self.attacks(self.played.0, moves as usize - 1).into_iter().next();
        let (words, places, after) = match (first, last) {
            (Some(first), _) if moves == 1 => (first.words, first.places, 1),
            (Some(first), _) => (message![first.words, ", and wins in ", distance(moves)], first.places, 1),
            (None, Some(last)) => {
                let finish = self.name(self.refutation[moves as usize - 1]);
                (
                    message![by_force(moves), ": in the end ", finish, " ", last.words],
                    last.places,
                    moves as usize,
                )
            }
            (None, None) => (by_force(moves), Vec::new(), 1),
        };
        self.allowing(0, &words, places, after)
    }

    /// The first thing in the refutation that the same moves would not do after the better one. Past the reply, it
    /// must be more than a single threat.
    fn allowed_attack(&self) -> Option<Reason> {
        (0..self.refutation.len()).find_map(|index| {
            let anyway = self.attacks(self.best.0, index);
            let fact = self
                .attacks(self.played.0, index)
                .into_iter()
                .find(|fact| (index == 0 || fact.size > 1) && fact.is_missing_from(&anyway))?;
            self.allowing(index, &fact.words, fact.places, index + 1)
        })
    }

    /// The reason that the move at `index` of the refutation does something, which `words` say.
    fn allowing(&self, index: usize, words: &Message, places: Vec<Place>, after: usize) -> Option<Reason> {
        let (way, mv, numbering) =
            (&self.refutation[..index], self.refutation[index], self.problem.numbering);
        let attacker = self.after(self.played.0, index)?.status().to_move()?;
        let [in_text, on_screen] = match way {
            [] => Default::default(),
            _ => [
                format!("the sequence {} and then ", AnyMove::write_all(way, numbering)),
                format!(
                    "Play goes on: {}. ",
                    Vec::from_iter(way.iter().map(|mv| mv.deed(numbering).name)).join(", ")
                ),
            ],
        };
        Some(Reason {
            words: message!["allows ", in_text, self.name(mv), ", which ", words],
            sentence: message![on_screen, mv.deed(numbering).done_next_by(attacker), ", which ", words, "."],
            names_the_better_move: false,
            places,
            after,
        })
    }

    fn missed_win(&self, moves: u32) -> Reason {
        let words = match tip::merit(self.problem, self.best.0, Some(self.played.0)) {
            Some(fact) if moves == 1 => fact.words,
            Some(fact) => message![fact.words, ", and wins in ", distance(moves)],
            None => by_force(moves),
        };
        self.missed(&words)
    }

    fn missed_merit(&self) -> Option<Reason> {
        Some(self.missed(&tip::merit(self.problem, self.best.0, Some(self.played.0))?.words))
    }

    fn missed(&self, words: &Message) -> Reason {
        Reason {
            words: message!["misses ", self.name(self.best.0), ", which ", words],
            sentence: message!["It ", words, "."],
            places: Vec::new(),
            after: 0,
            names_the_better_move: true,
        }
    }

    /// The position after `first` and so many moves of the refutation, if they can be played there.
    fn after(&self, first: AnyMove, moves: usize) -> Option<AnyPosition> {
        let (mut position, mut line) =
            (self.position.clone(), [&first].into_iter().chain(self.refutation.iter().take(moves)));
        line.all(|&mv| position.apply(mv, &mut Ignore).is_ok()).then_some(position)
    }

    /// What one move of the refutation does to the erring seat, if it is played out after `first`.
    fn attacks(&self, first: AnyMove, index: usize) -> Vec<Fact> {
        let Some((position, &mv)) = self.after(first, index).zip(self.refutation.get(index)) else {
            return Vec::new();
        };
        let Some(attacker) = position.status().to_move() else { return Vec::new() };
        let mut facts = facts(&position.view(Some(attacker)), mv);
        facts.retain(
            |fact| matches!(fact.bearing, Bearing::Attack(victims) if victims.contains(self.problem.mover)),
        );
        facts
    }

    fn name(&self, mv: AnyMove) -> Message {
        mv.name(self.problem.numbering)
    }
}

fn by_force(moves: u32) -> Message {
    message!["wins by force in ", distance(moves)]
}
