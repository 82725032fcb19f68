//! An analysis as advice.

use super::{Bearing, Fact};
use crate::bots::analysis::distance;
use crate::bots::{Analysis, Problem, Verdict, facts};
use crate::games::AnyMove;
use crate::rules::{Message, by_medium, message};

/// The best move and why, as a sentence.
pub(crate) fn tip(problem: &Problem, analysis: &Analysis) -> Message {
    message![analysis.best().0.name(problem.numbering), ", as ", why_best(problem, analysis), "."]
}

/// Why the best move is best, as a clause. With a move of interest, the reason is one that is untrue of that move.
pub(super) fn why_best(problem: &Problem, analysis: &Analysis) -> Message {
    let (best, verdict) = analysis.best();
    let other = problem.of_interest.filter(|&mv| mv != best);
    let others_verdict = other.and_then(|mv| analysis.verdict_on(mv));
    let merit = merit(problem, best, other).map(|fact| fact.words);
    let others_lose = analysis.moves.len() > 1
        && analysis.moves[1..].iter().all(|(_, verdict)| matches!(verdict, Verdict::LossIn(_)));
    let holding_out = |moves| by_medium("it holds out the longest", format!("it holds out for {moves}"));
    match (verdict, merit) {
        (Verdict::WinIn(1), _) => "it wins at once".into(),
        (Verdict::WinIn(moves), Some(merit)) => message!["it ", merit, ", and wins in ", distance(moves)],
        (Verdict::WinIn(moves), None) => message!["it wins in ", distance(moves)],
        (Verdict::LossIn(moves), _) if other.is_some() => holding_out(moves),
        (Verdict::LossIn(moves), _) => message!["every move loses, and ", holding_out(moves)],
        (Verdict::Drawn, _) if others_lose => "it alone holds the draw".into(),
        (Verdict::Drawn, _) if others_verdict != Some(verdict) => "it holds the draw".into(),
        (_, Some(merit)) => message!["it ", merit],
        _ if others_lose => "every other move loses".into(),
        _ => match (verdict.chance(), others_verdict) {
            (_, Some(Verdict::LossIn(_))) => {
                format!("it keeps the game going, at about {}", verdict.short()).into()
            }
            (_, Some(other)) if other.short() != verdict.short() => {
                let [best, other] = [verdict, other].map(Verdict::short);
                format!("the computer puts the chances at {best} and not {other}").into()
            }
            (0.05..0.95, None) => format!("it leaves the best chances, about {}", verdict.short()).into(),
            _ => "the computer judges it the strongest".into(),
        },
    }
}

/// The most telling good that a move does, as the words that follow "it".
pub(crate) fn describe_merit(problem: &Problem, mv: AnyMove) -> Option<Message> {
    merit(problem, mv, None).map(|fact| fact.words)
}

/// The most telling thing that a move does, and that the other does not.
pub(super) fn merit(problem: &Problem, mv: AnyMove, other: Option<AnyMove>) -> Option<Fact> {
    merits(problem, mv, other).next()
}

/// All the good that a move does and the other does not, the most telling first.
pub(super) fn merits(problem: &Problem, mv: AnyMove, other: Option<AnyMove>) -> impl Iterator<Item = Fact> {
    let others = other.map(|other| facts(&problem.view, other)).unwrap_or_default();
    facts(&problem.view, mv)
        .into_iter()
        .filter(move |fact| fact.bearing != Bearing::Drawback && fact.is_missing_from(&others))
}
