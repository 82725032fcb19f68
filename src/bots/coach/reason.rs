//! Why an error is one: what it does to its own side, what it allows, or what it misses.

use super::{Bearing, Fact, tip};
use crate::bots::{Problem, Verdict, facts};
use crate::games::{AnyMove, AnyPosition};
use crate::rules::{Game, Ignore, Message, Place, Seat, message};

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Reason {
    /// What follows "it", such as "allows Offset, which drops column 5 onto the diagonal".
    pub(crate) words: Message,
    /// Where to look, once so many moves of the refutation have been played.
    pub(crate) places: Vec<Place>,
    pub(crate) after: usize,
    /// Whether the words give the better move away.
    pub(crate) names_the_better_move: bool,
}

impl Reason {
    const fn new(words: Message, places: Vec<Place>, after: usize) -> Self {
        Self { words, places, after, names_the_better_move: false }
    }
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
        Some(Reason::new(fact.words, fact.places, 0))
    }

    fn allowed_win(&self, moves: u32) -> Option<Reason> {
        let reply = self.name(*self.refutation.first()?);
        let first = self.attacks(self.played.0, 0).into_iter().next();
        let last = self.attacks(self.played.0, moves as usize - 1).into_iter().next();
        let (words, places, after) = match (first, last) {
            (Some(first), _) if moves == 1 => (first.words, first.places, 1),
            (Some(first), _) => (first.words.and(format!(", and wins in {moves}")), first.places, 1),
            (None, Some(last)) => {
                let finish = self.name(self.refutation[moves as usize - 1]);
                (
                    message![format!("wins by force in {moves}: in the end {finish} "), last.words],
                    last.places,
                    moves as usize,
                )
            }
            (None, None) => (format!("wins by force in {moves}").into(), Vec::new(), 1),
        };
        Some(Reason::new(message!["allows ", reply, ", which ", words], places, after))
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
            let way = AnyMove::write_all(&self.refutation[..index], self.problem.numbering);
            let way = if index == 0 { way } else { format!("the sequence {way} and then ") };
            let words = message!["allows ", way, self.name(self.refutation[index]), ", which ", fact.words];
            Some(Reason::new(words, fact.places, index + 1))
        })
    }

    fn missed_win(&self, moves: u32) -> Reason {
        let words = match tip::merit(self.problem, self.best.0, Some(self.played.0)) {
            Some(fact) if moves == 1 => fact.words,
            Some(fact) => fact.words.and(format!(", and wins in {moves}")),
            None => format!("wins by force in {moves}").into(),
        };
        self.missed(&words)
    }

    fn missed_merit(&self) -> Option<Reason> {
        Some(self.missed(&tip::merit(self.problem, self.best.0, Some(self.played.0))?.words))
    }

    fn missed(&self, words: &Message) -> Reason {
        let words = message!["misses ", self.name(self.best.0), ", which ", words];
        Reason { names_the_better_move: true, ..Reason::new(words, Vec::new(), 0) }
    }

    /// What one move of the refutation does to the erring seat, if it is played out after `first`.
    fn attacks(&self, first: AnyMove, index: usize) -> Vec<Fact> {
        let mut position = self.position.clone();
        let is_legal = [&first]
            .into_iter()
            .chain(self.refutation.iter().take(index))
            .all(|&mv| position.apply(mv, &mut Ignore).is_ok());
        let attacker: Option<Seat> = position.status().to_move().filter(|_| is_legal);
        let Some((attacker, &mv)) = attacker.zip(self.refutation.get(index)) else { return Vec::new() };
        let mut facts = facts(&position.view(Some(attacker)), mv);
        facts.retain(
            |fact| matches!(fact.bearing, Bearing::Attack(victims) if victims.contains(self.problem.mover)),
        );
        facts
    }

    fn name(&self, mv: AnyMove) -> String {
        mv.describe(self.problem.numbering)
    }
}
