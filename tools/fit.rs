//! Fits Topsy-Turvy's network by self-play, on every core: `fit FOLDER GENERATION`.
//!
//! The games and each generation's weights stay in FOLDER, so it can be stopped and run again. The built-in weights
//! are replaced only if that generation beats them in a match.

use std::error::Error;
use std::fs;
use std::time::Instant;

use topsy_turvy::internals::{challenge, fit};

const BUILT_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/weights/topsy-turvy.bin");

fn main() -> Result<(), Box<dyn Error>> {
    let (arguments, start) = (std::env::args().skip(1).collect::<Vec<_>>(), Instant::now());
    let [folder, generation] = arguments.as_slice() else {
        return Err("usage: fit FOLDER GENERATION".into());
    };
    let weights =
        fit(folder.as_ref(), generation.parse()?, |news| println!("{:6.0?} {news}", start.elapsed()))?;
    let (is_stronger, share) = challenge(&weights, &fs::read(BUILT_IN)?)?;
    if is_stronger {
        fs::write(BUILT_IN, weights)?;
    }
    let outcome = if is_stronger { "and replaces them" } else { "and they stay" };
    println!("it took {:.1}% of the points from the built-in weights, {outcome}", 100.0 * share);
    Ok(())
}
