//! How much worse than the best a move was, in a word.

use crate::bots::Verdict;

/// Chances thrown away, and points in a game that has its own. Chances alone would excuse whatever is done once a game
/// is all but decided.
const LOSSES: [(Grade, f32, f32); 3] =
    [(Grade::Blunder, 0.25, 7.0), (Grade::Mistake, 0.12, 3.0), (Grade::Inaccuracy, 0.06, 2.0)];
/// A move that leaves this much has probably only slowed a win down.
const STILL_WINNING: f32 = 0.9;

#[derive(Clone, Copy, Debug, Eq, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
    /// A proven win was there, and this move lets it go.
    MissedWin,
}

impl Grade {
    pub(crate) const ERRORS: [Self; 4] = [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedWin];

    pub(super) fn of(played: Verdict, best: Verdict, points_lost: f32) -> Self {
        let lost = best.chance() - played.chance();
        let by_loss = LOSSES.iter().find(|&&(_, chances, points)| lost >= chances || points_lost >= points);
        match (played, best, by_loss.map(|&(grade, ..)| grade)) {
            _ if played.rank() >= best.rank() => Self::Best,
            (Verdict::Score(_), Verdict::WinIn(..=5), _) if played.chance() >= STILL_WINNING => {
                Self::Inaccuracy
            }
            (Verdict::Score(_), Verdict::WinIn(_), _) if played.chance() >= STILL_WINNING => Self::Good,
            (Verdict::Score(_) | Verdict::Drawn, Verdict::WinIn(_), _) => Self::MissedWin,
            // However bad things were, walking into a short proven loss is worth pointing out.
            (Verdict::LossIn(..=4), Verdict::Score(_), None | Some(Self::Inaccuracy)) => Self::Mistake,
            (Verdict::LossIn(soon @ ..=6), Verdict::LossIn(late), _) if late >= 2 * soon => Self::Inaccuracy,
            (.., grade) => grade.unwrap_or(Self::Good),
        }
    }

    pub(crate) const fn is_error(self) -> bool {
        !matches!(self, Self::Best | Self::Good)
    }

    /// As JSON spells it.
    pub(crate) fn id(self) -> &'static str {
        self.into()
    }

    pub(crate) fn name(self) -> String {
        self.id().replace('_', " ")
    }

    /// `1 blunder`, `2 inaccuracies`.
    pub(crate) fn count(self, number: usize) -> String {
        crate::text::count(number, &self.name()).replace("ys", "ies")
    }
}
