//! Fits Reef's network by self-play, on every core: `fit-reef FILE GAMES`.
//!
//! FILE holds the fit so far, so it can be stopped and run again. The built-in weights are replaced only if the new
//! ones beat them in a match.

use std::error::Error;
use std::{env, fs};

use topsy_turvy::internals::{challenge_at_reef, fit_reef};

const BUILT_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/weights/reef.bin");

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, games] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fit-reef FILE GAMES".into());
    };
    let weights = fit_reef(file.as_ref(), games.parse()?, |news| println!("{news}"))?;
    let (is_stronger, share) = challenge_at_reef(&weights, &fs::read(BUILT_IN)?);
    if is_stronger {
        fs::write(BUILT_IN, weights)?;
    }
    let outcome = if is_stronger { "and replaces them" } else { "and they stay" };
    println!("it took {:.1}% of the points from the built-in weights, {outcome}", 100.0 * share);
    Ok(())
}
