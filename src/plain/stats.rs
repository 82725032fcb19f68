//! The player's record as text.

use std::io::{self, Write};

use crate::games::GameKind;
use crate::session::Names;
use crate::training::{Insight, Ladder, Stats, Trend};

const WIDTH: usize = 72;
const MOST_BARS: usize = 10;
const LONGEST_BAR: f32 = 30.0;

pub(crate) fn write_stats(stats: &Stats, out: &mut impl Write) -> io::Result<()> {
    for (index, page) in stats.pages().iter().enumerate() {
        writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, page.title)?;
        let lines = page
            .sentences
            .iter()
            .map(|sentence| sentence.text(&Names::in_text(GameKind::default(), &[])))
            .chain(page.insights.iter().map(describe))
            .chain(page.ladder.iter().map(Ladder::describe))
            .chain(page.table(WIDTH))
            .chain(page.trends.iter().flat_map(chart));
        lines.into_iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    Ok(())
}

fn describe(Insight { sentence, remedy, .. }: &Insight) -> String {
    remedy.map_or(sentence.clone(), |remedy| format!("{sentence} To practise: {}", remedy.command()))
}

/// A bar to a row, for points spread evenly from the first to the latest.
fn chart(trend: &Trend) -> Vec<String> {
    let (count, (bottom, top)) = (trend.points.len(), trend.scale());
    let bars = count.min(MOST_BARS);
    let rows = (0..bars).map(|bar| {
        let (date, value) = &trend.points[bar * (count - 1) / (bars - 1).max(1)];
        let length = ((value - bottom) / (top - bottom) * LONGEST_BAR).clamp(1.0, LONGEST_BAR);
        format!("  {date:10} {value:4.0} {}", "#".repeat(length as usize))
    });
    (count > 0).then(|| format!("{} over time:", trend.title)).into_iter().chain(rows).collect()
}
