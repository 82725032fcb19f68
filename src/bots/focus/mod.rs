//! Focus's computer player.

mod estimate;
mod tree;

use self::tree::FocusTree;
use super::{Analysis, Bot, Memory, Observer, Problem, SearchRequest, Skill, search};
use crate::games::focus::{Effect, Move, Position, describe_spill};
use crate::rules::Game;

impl Bot for Position {
    const SKILLS: [Skill; 5] = [
        Skill { depth: 1, nodes: 500, noise: 90, lapse_rate: 0.5 },
        Skill { depth: 1, nodes: 500, noise: 45, lapse_rate: 0.15 },
        Skill { depth: 2, nodes: 1_500, noise: 30, lapse_rate: 0.0 },
        Skill { depth: 3, nodes: 6_000, noise: 10, lapse_rate: 0.0 },
        Skill { depth: 6, nodes: 100_000, noise: 3, lapse_rate: 0.0 },
    ];
    const REVIEW_NODES: u64 = 300_000;

    fn analyse(
        problem: &Problem<Self>,
        request: &SearchRequest,
        memory: &mut Memory,
        observer: Observer<'_, Move>,
    ) -> Analysis<Move> {
        // The search compares the mover with one rival, but a level game among more is less than even odds.
        let rivals = problem.view.setup().seats() - 1;
        let progress =
            &mut |analysis: &Analysis<Move>| (observer.progress)(&analysis.clone().against(rivals));
        let (tree, observer) =
            (FocusTree::new(&problem.view, problem.mover), Observer { stop: observer.stop, progress });
        search::analyse(tree, problem, request, &mut memory.table, observer).against(rivals)
    }

    fn reason_for(position: &Self, mv: Move) -> Option<String> {
        let (mover, mut effects) = (position.to_move()?, Vec::new());
        position.clone().apply(mv, &mut effects).ok()?;
        match *effects.as_slice() {
            [_, Effect::Spilled(pieces), ..] => Some(format!("it {}", describe_spill(pieces, mover))),
            [Effect::Carried { to, .. }, ..] => {
                let (stack, owner) =
                    (position.stack(to), position.stack(to).top().filter(|&owner| owner != mover)?);
                (stack.height() > 1).then(|| format!("it takes over {owner}'s stack of {}", stack.height()))
            }
            _ => None,
        }
    }
}
