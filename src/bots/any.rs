//! The searches and the facts of whichever game is being played. [`Bot`] describes each item.

use std::any::Any;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;

use super::{Analysis, Bot, Fact, Memory, Observer, Problem, SearchRequest, Skill};
use crate::games::{AnyMove, AnyView, GameKind, OneGame, any, focus, reef, topsy, with_game, with_own};
use crate::rules::Place;
use crate::session::Level;

any! {
    /// A kind of thing that a move can do. Lessons name one as `{ reef = "scoring" }`.
    #[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq)]
    #[serde(rename_all = "lowercase")]
    AnyMotif {
        Topsy(<topsy::Position as Bot>::Motif),
        Focus(<focus::Position as Bot>::Motif),
        Reef(<reef::Position as Bot>::Motif),
    }
}

pub(super) fn skill(kind: GameKind, level: Level) -> Option<Skill> {
    with_game!(kind, G => G::SKILLS).get(level.index()).copied()
}

pub(crate) const fn ratings(kind: GameKind) -> [u16; Level::COUNT] {
    with_game!(kind, G => G::RATINGS)
}

pub(crate) const fn review_nodes(kind: GameKind) -> u64 {
    with_game!(kind, G => G::REVIEW_NODES)
}

pub(crate) fn facts(view: &AnyView, mv: AnyMove) -> Vec<Fact> {
    with_own!(view, AnyView(view), G => {
        G::own_move(mv).into_iter().flat_map(|mv| G::facts(view, mv)).map(Fact::widened).collect()
    })
}

pub(super) fn threat_against(view: &AnyView) -> Option<Fact> {
    with_own!(view, AnyView(view), G => G::threat_against(view).map(Fact::widened))
}

pub(crate) fn places_of(view: &AnyView, mv: AnyMove) -> Vec<Place> {
    with_own!(view, AnyView(view), G => G::own_move(mv).map(|mv| G::places_of(view, mv)).unwrap_or_default())
}

impl Problem {
    pub(crate) const fn kind(&self) -> GameKind {
        self.view.kind()
    }

    pub(crate) fn analyse(
        &self,
        request: &SearchRequest,
        memory: &mut Memory,
        observer: Observer<'_>,
    ) -> Analysis {
        let Observer { stop, progress } = observer;
        with_own!(&self.view, AnyView(view), G => {
            let progress = &mut |analysis: &Analysis<_>| progress(&analysis.widened::<G>());
            G::analyse(&self.narrowed(&**view), request, memory, Observer { stop, progress }).widened::<G>()
        })
    }

    pub(crate) fn analyse_alone(&self, request: &SearchRequest, stop: &AtomicBool) -> Analysis {
        self.analyse(request, &mut Memory::default(), Observer { stop, progress: &mut |_| {} })
    }

    pub(super) fn points_for(&self, score: i32) -> Option<f32> {
        with_own!(&self.view, AnyView(view), G => G::points_for(&self.narrowed(&**view), score))
    }

    /// The same problem in one game's own types. `view` is what its own view holds.
    fn narrowed<G: OneGame>(&self, view: &G::View) -> Problem<G> {
        let &Self { mover, team, draw, numbering, moves_played, moves_left, .. } = self;
        Problem {
            view: view.clone(),
            sightings: <dyn Any>::downcast_ref(&self.sightings).cloned().unwrap_or_default(),
            repeats_that_draw: self.repeats_that_draw.clone(),
            of_interest: self.of_interest.and_then(G::own_move),
            mover,
            team,
            draw,
            numbering,
            moves_played,
            moves_left,
        }
    }
}

impl Analysis {
    /// The same analysis in one game's own moves.
    pub(crate) fn narrowed<G: OneGame>(&self) -> Analysis<G::Move> {
        self.map(G::own_move)
    }
}

impl<Move: Copy> Analysis<Move> {
    fn widened<G: OneGame<Move = Move>>(&self) -> Analysis {
        self.map(|mv| Some(G::any_move(mv)))
    }

    fn map<Other>(&self, convert: impl Fn(Move) -> Option<Other>) -> Analysis<Other> {
        Analysis {
            moves: self.moves.iter().filter_map(|&(mv, verdict)| Some((convert(mv)?, verdict))).collect(),
            line: self.line.iter().copied().filter_map(&convert).collect(),
            chances: self.chances.clone(),
            depth: self.depth,
            nodes: self.nodes,
        }
    }
}

impl<Motif: Into<AnyMotif>> Fact<Motif> {
    fn widened(self) -> Fact {
        let Self { motif, size, is_weighty, card, bearing, words, places } = self;
        Fact { motif: motif.into(), size, is_weighty, card, bearing, words, places }
    }
}
