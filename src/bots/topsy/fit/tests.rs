//! Fitting, on a small scale.

use super::*;
use crate::bots::Verdict;
use crate::bots::search::{ONE_NAT, Tree, Wanted};
use crate::bots::topsy::Instructions;
use crate::bots::topsy::network::weights::rows;
use crate::bots::topsy::wide::WideTree;

#[test]
fn training_learns_and_the_rounded_network_agrees_with_the_fitted_one() {
    let games =
        (0..120).map(|seed| Game::play(Network::built_in(), &Generation::at(0), seed)).collect::<Vec<_>>();
    let (samples, mut model): (Vec<_>, _) = (Sample::all_in(&games), Model::random());
    let [error, hits] = model.measure(&samples);
    training::train(&mut model, games, &Generation { epochs: 120, ..Generation::at(99) }, 1);
    let after = model.measure(&samples);
    assert!(after[0] < error / 2.0 && after[1] > 1.5 * hits, "from {error} and {hits} to {after:?}");

    let (network, mut dice) = (network_of(&model.to_bytes()).unwrap(), fastrand::Rng::with_seed(1));
    let mut gaps = Vec::new();
    for _ in 0..30 {
        let mut position = Position::new(random_setup(&mut dice, 60));
        while let Some(sample) = Sample::of(&position, None, 0.0).filter(|_| position.outcome().is_none()) {
            let (fitted, mut tree, mut moves) = (
                model.forward(&sample),
                WideTree::new(&position, &network, Instructions::best()),
                Vec::new(),
            );
            gaps.push((Verdict::Score(tree.estimate()).chance() - fitted.chance).abs());
            tree.list(Wanted::Promising, &mut moves);
            let odds = |worth: i32| (worth as f32 / ONE_NAT as f32).exp();
            let total: f32 = moves.iter().map(|&(_, worth)| odds(worth)).sum();
            let (code, worth) = *dice.choice(&moves).unwrap();
            let mv = tree.decode(code).unwrap();
            gaps.push(
                (odds(worth) / total - fitted.policy[usize::from(self_play::index_of(mv, position.setup()))])
                    .abs(),
            );
            position.play(mv).unwrap();
        }
    }
    let (mean, worst) =
        (gaps.iter().sum::<f32>() / gaps.len() as f32, gaps.iter().copied().fold(0.0, f32::max));
    assert!(gaps.len() > 500 && mean < 0.01 && worst < 0.06, "{mean} and at worst {worst}");
}

#[test]
fn an_early_generation_fits_only_the_rows_of_a_small_network() {
    let (plan, mut model) = (Generation::at(0), Model::random());
    let games = (0..10).map(|seed| Game::play(Network::built_in(), &plan, seed)).collect();
    training::train(&mut model, games, &plan, 1);
    assert_ne!(model.0[rows::VALUE].0, Model::random().0[rows::VALUE].0);
    rows::of_a_small_network().for_each(|row| model.0[row] = Default::default());
    assert!(model.to_bytes().iter().all(|&byte| byte == 0));
}

#[test]
fn untrained_weights_do_not_displace_the_built_in_ones() {
    let built_in = include_bytes!("../../../../assets/weights/topsy-turvy.bin");
    let (is_stronger, share) = challenge(&Model::random().to_bytes(), built_in).unwrap();
    assert!(!is_stronger && share < 0.3, "{share}");
}

#[test]
fn it_goes_on_from_its_folder() {
    let (folder, weights) = (tempfile::tempdir().unwrap(), Model::random().to_bytes());
    fs::write(folder.path().join("weights-0.bin"), &weights).unwrap();
    assert!(fit(folder.path(), 0, |news| panic!("{news}")).unwrap() == weights);

    let game = serde_json::to_string(&Game::play(Network::built_in(), &Generation::at(0), 1)).unwrap();
    fs::write(folder.path().join(games_file(1)), format!("\n{game}\n{}\n{game}", &game[..20])).unwrap();
    assert_eq!(saved_games(folder.path(), 1).len(), 2);
}
