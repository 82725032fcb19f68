//! Fits the network from nothing: each generation plays itself, and the next learns from those games.

mod model;
mod self_play;

use rayon::prelude::*;

use self::model::Model;
use super::network::Network;

/// The games of each generation, and the nodes searched for each of their moves.
const SCHEDULE: [(u64, u64); 9] = [
    (12_000, 600),
    (16_000, 600),
    (20_000, 800),
    (24_000, 1_000),
    (30_000, 1_200),
    (36_000, 1_500),
    (40_000, 1_500),
    (40_000, 2_000),
    (40_000, 2_500),
];
/// Older positions were judged by too weak a player to be worth keeping.
const MOST_POSITIONS: usize = 5_000_000;

/// Hands `report` each generation's weights file, with a line on how it went.
pub(crate) fn fit(mut report: impl FnMut(&[u8], &str)) {
    let (mut model, mut network, mut samples) = (Model::new(), None::<Network>, Vec::new());
    for (generation, (games, nodes)) in (0..).zip(SCHEDULE) {
        let seeds = (generation << 32..(generation << 32) + games).into_par_iter();
        let fresh: Vec<_> =
            seeds.flat_map_iter(|seed| self_play::game(network.as_ref(), nodes, seed)).collect();
        let (count, loss) = (fresh.len(), model.loss(&fresh));
        samples.drain(..samples.len().saturating_sub((3 * count).min(MOST_POSITIONS - count)));
        samples.extend(fresh);
        model.train(&samples, generation);
        let bytes = model.to_bytes();
        network = Network::from_bytes(&bytes);
        report(
            &bytes,
            &format!(
                "generation {generation}: {count} new positions, whose error before training was {loss:.5}"
            ),
        );
    }
}
