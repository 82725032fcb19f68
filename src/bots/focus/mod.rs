//! Focus's computer player.

mod estimate;
mod facts;
mod tree;

pub(crate) use self::facts::Motif;
use self::tree::FocusTree;
use super::coach::Fact;
use super::{Analysis, Bot, Memory, Observer, Problem, SearchRequest, Skill, search};
use crate::games::focus::{Move, Position};
use crate::rules::Place;
use crate::session::Level;

impl Bot for Position {
    type Motif = Motif;

    const SKILLS: [Skill; 5] = [
        Skill { depth: 1, nodes: 500, noise: 90, lapse_rate: 0.5 },
        Skill { depth: 1, nodes: 500, noise: 45, lapse_rate: 0.15 },
        Skill { depth: 2, nodes: 1_500, noise: 30, lapse_rate: 0.0 },
        Skill { depth: 3, nodes: 6_000, noise: 10, lapse_rate: 0.0 },
        Skill { depth: 6, nodes: 100_000, noise: 3, lapse_rate: 0.0 },
    ];
    const RATINGS: [u16; Level::COUNT] = [800, 970, 1370, 1770, 2170, 2570];
    const REVIEW_NODES: u64 = 300_000;

    fn analyse(
        problem: &Problem<Self>,
        request: &SearchRequest,
        memory: &mut Memory,
        observer: Observer<'_, Move>,
    ) -> Analysis<Move> {
        // The search compares the mover with one rival, but a level game among more is less than even odds.
        let rivals = problem.view.setup().seats() / problem.team.len() - 1;
        let progress =
            &mut |analysis: &Analysis<Move>| (observer.progress)(&analysis.clone().against(rivals));
        let (tree, observer) =
            (FocusTree::new(&problem.view, problem.mover), Observer { stop: observer.stop, progress });
        search::analyse(tree, problem, request, &mut memory.table, observer).against(rivals)
    }

    fn facts(position: &Self, mv: Move) -> Vec<Fact<Motif>> {
        facts::of(position, mv)
    }

    fn places_of(_: &Self, mv: Move) -> Vec<Place> {
        match mv {
            Move::Slide(from, to) => vec![from.into(), to.into()],
            Move::Place(cell) => vec![cell.into()],
            Move::Forfeit => Vec::new(),
        }
    }
}
