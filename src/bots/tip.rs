//! An analysis as advice.

use super::{Analysis, Bot, Problem, Verdict};

/// The best move and why, as a sentence.
pub(crate) fn tip<G: Bot>(problem: &Problem<G>, analysis: &Analysis<G::Move>) -> String {
    let (best, verdict) = analysis.best();
    let others_lose = analysis.moves.len() > 1
        && analysis.moves[1..].iter().all(|(_, verdict)| matches!(verdict, Verdict::LossIn(_)));
    let reason = match verdict {
        Verdict::WinIn(1) => Some("it wins at once".into()),
        Verdict::WinIn(moves) => Some(format!("it wins in {moves}")),
        Verdict::LossIn(moves) => Some(format!("every move loses, and it holds out for {moves}")),
        Verdict::Drawn => {
            Some(if others_lose { "it alone holds the draw" } else { "it holds the draw" }.into())
        }
        Verdict::Score(_) => {
            G::reason_for(&problem.view, best).or(others_lose.then(|| "every other move loses".into()))
        }
    };
    let reason = reason.unwrap_or_else(|| match verdict.chance() {
        0.05..0.95 => format!("it leaves the best chances, about {}", verdict.short()),
        _ => "it looks the strongest".into(),
    });
    format!("{}, as {reason}.", G::describe_move(problem.numbering, best))
}
