//! Refits the weights of Topsy-Turvy's network by self-play, from nothing.

fn main() {
    let default = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/weights/topsy-turvy.bin");
    let (path, start) = (std::env::args().nth(1).unwrap_or(default.into()), std::time::Instant::now());
    topsy_turvy::internals::fit(|weights, news| match std::fs::write(&path, weights) {
        Ok(()) => println!("{:5.0?} {news}", start.elapsed()),
        Err(error) => eprintln!("could not write {path}: {error}"),
    });
}
