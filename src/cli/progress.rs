//! Showing that a long replay is getting somewhere.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::record::OnProgress;

/// A replay that takes less gets no bar.
const PATIENCE: Duration = Duration::from_millis(250);
const STEPS: u64 = 1000;

/// It draws only on a terminal, and leaves nothing behind.
pub(super) fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style.progress_chars("#>-")).with_finish(ProgressFinish::AndClear)
}

pub(super) fn with_progress<T>(replay: impl FnOnce(OnProgress<'_>) -> T) -> T {
    let (start, mut bar) = (Instant::now(), None);
    replay(&mut |share| {
        if start.elapsed() > PATIENCE {
            bar.get_or_insert_with(|| progress_bar(STEPS, "Replaying {wide_bar} {percent}%"))
                .set_position((share * STEPS as f32) as u64);
        }
        ControlFlow::Continue(())
    })
}
