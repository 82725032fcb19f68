//! The time from a game's state to a frame's bytes, at 200×50.

use std::time::Duration;

use criterion::Criterion;
use topsy_turvy::internals::Offscreen;

/// Half full, with no line before or after a disarray.
const RECORD: &str = "run: 8\n0 1 2 3 4 5 6 7 0 1 2 3 4 5 6 7 1 0 3 2 5 4 7 6 1 0 3 2 5 4 7 6";
const FOCUS: &str = include_str!("../tests/fixtures/focus-format-1.txt");
const REEF: &str = include_str!("../tests/fixtures/reef-format-1.txt");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().configure_from_args();

    let mut screen = Offscreen::new(RECORD, 200, 50)?;
    let mut keys = ["h", "l"].into_iter().cycle();
    criterion.bench_function("frame, selection moves", |bencher| {
        bencher.iter(|| {
            screen.press(keys.next().unwrap_or_default(), Duration::ZERO);
            screen.draw(Duration::ZERO)
        });
    });

    for (width, height) in [(80, 24), (200, 50)] {
        let mut screen = Offscreen::new(RECORD, width, height)?;
        screen.press("0", Duration::ZERO);
        screen.draw(Duration::ZERO)?;
        let mut most = 0;
        for _ in 0..7 {
            screen.press("l", Duration::ZERO);
            most = most.max(screen.draw(Duration::ZERO)?.len());
        }
        println!("moving the selection at {width}x{height} writes at most {most} bytes");
    }

    screen.press("d ", Duration::ZERO);
    let mut times = (0..53).map(|frame| Duration::from_secs(frame) / 60).cycle();
    criterion.bench_function("frame, during a disarray", |bencher| {
        bencher.iter(|| screen.draw(times.next().unwrap_or_default()));
    });

    for (name, record) in [("Focus", FOCUS), ("Reef", REEF)] {
        let mut screen = Offscreen::new(record, 200, 50)?;
        screen.press(" ", Duration::ZERO);
        criterion.bench_function(&format!("frame, {name}"), |bencher| {
            bencher.iter(|| {
                screen.press(keys.next().unwrap_or_default(), Duration::ZERO);
                screen.draw(Duration::ZERO)
            });
        });
    }
    criterion.final_summary();
    Ok(())
}
