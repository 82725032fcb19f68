//! An analysis as advice.

use super::{Bearing, Fact};
use crate::bots::{Analysis, Bot, Problem, Verdict};

/// The best move and why, as a sentence. With a move of interest, the reason is one that is untrue of that move.
pub(crate) fn tip<G: Bot>(problem: &Problem<G>, analysis: &Analysis<G::Move>) -> String {
    let (best, verdict) = analysis.best();
    let other = problem.of_interest.filter(|&mv| mv != best);
    let others_verdict = other.and_then(|mv| analysis.verdict_on(mv));
    let merit = merit(problem, best, other).map(|fact| fact.words);
    let others_lose = analysis.moves.len() > 1
        && analysis.moves[1..].iter().all(|(_, verdict)| matches!(verdict, Verdict::LossIn(_)));
    let reason = match (verdict, merit) {
        (Verdict::WinIn(1), _) => "it wins at once".into(),
        (Verdict::WinIn(moves), Some(merit)) => format!("it {merit}, and wins in {moves}"),
        (Verdict::WinIn(moves), None) => format!("it wins in {moves}"),
        (Verdict::LossIn(moves), _) if other.is_some() => format!("it holds out for {moves}"),
        (Verdict::LossIn(moves), _) => format!("every move loses, and it holds out for {moves}"),
        (Verdict::Drawn, _) if others_lose => "it alone holds the draw".into(),
        (Verdict::Drawn, _) if others_verdict != Some(verdict) => "it holds the draw".into(),
        (_, Some(merit)) => format!("it {merit}"),
        _ if others_lose => "every other move loses".into(),
        _ => match (verdict.chance(), others_verdict) {
            (_, Some(Verdict::LossIn(_))) => format!("it keeps the game going, at about {}", verdict.short()),
            (_, Some(other)) if other.short() != verdict.short() => {
                format!("it leaves {} and not {}", verdict.short(), other.short())
            }
            (0.05..0.95, None) => format!("it leaves the best chances, about {}", verdict.short()),
            _ => "it looks the strongest".into(),
        },
    };
    format!("{}, as {reason}.", G::describe_move(problem.numbering, best))
}

/// The most telling good that a move does, as the words that follow "it".
pub(crate) fn describe_merit<G: Bot>(problem: &Problem<G>, mv: G::Move) -> Option<String> {
    merit(problem, mv, None).map(|fact| fact.words)
}

/// The most telling thing that a move does, and that the other does not.
pub(super) fn merit<G: Bot>(
    problem: &Problem<G>,
    mv: G::Move,
    other: Option<G::Move>,
) -> Option<Fact<G::Motif>> {
    let others = other.map(|other| G::facts(&problem.view, other)).unwrap_or_default();
    G::facts(&problem.view, mv)
        .into_iter()
        .find(|fact| fact.bearing != Bearing::Drawback && fact.is_missing_from(&others))
}
