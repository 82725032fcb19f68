//! `review`: every move of a record, judged.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::flags::NumberingFlag;
use super::{Failure, read_record, replay};
use crate::bots::{Bot, Grade, Judgement, review};
use crate::games::with_game;
use crate::session::Session;
use crate::text::{count, list};

/// Cells on each side of the chart's middle.
const HALF_BAR: usize = 10;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A record, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    numbering: NumberingFlag,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let file = read_record(&args.file)?.with_numbering(args.numbering.for_a_report(false));
    Ok(with_game!(file.record.kind, G => write_review(&replay::<G>(&file)?, &mut io::stdout().lock()))?)
}

/// Each line is written as soon as its move is judged.
fn write_review<G: Bot>(session: &Session<G>, out: &mut impl Write) -> io::Result<()> {
    let write = |mv| G::write_move(session.numbering(), mv);
    let width = session.turns().iter().map(|turn| write(turn.mv).len()).fold(4, usize::max);
    let subject = session.review_subject();
    writeln!(out, "{:11} {:width$} {:>11}  {}'s chances", "", "Move", "For mover", G::seat_name(subject))?;
    let mut errors = Vec::new();
    for judgement in review(session, &AtomicBool::new(false)) {
        let remark = judgement.remark();
        let Judgement { index, turn, verdict, grade, tip, chance, .. } = judgement;
        let verdict = verdict.map(|verdict| verdict.to_string()).unwrap_or_default();
        let (name, mv) = (G::seat_name(turn.seat), write(turn.mv));
        // Advice names cards in hand, and nobody who is still playing the computer wants to know its.
        let is_secret =
            session.has_secrets() && session.viewer().is_some() && session.player(turn.seat).is_computer();
        let advice = if grade.is_error() && !is_secret { format!(". Better: {tip}") } else { String::new() };
        let line =
            format!("{:4} {name:6} {mv:width$} {verdict:>11}  {} {remark}{advice}", index + 1, bar(chance));
        writeln!(out, "{}", line.trim_end())?;
        errors.push((turn.seat, grade));
    }
    for seat in session.seats() {
        let tally = |grade: Grade| {
            count(errors.iter().filter(|&&error| error == (seat, grade)).count(), &grade.to_string())
        };
        writeln!(
            out,
            "{}: {}.",
            session.full_name(seat),
            list([Grade::Mistake, Grade::Blunder, Grade::MissedWin].map(tally))
        )?;
    }
    let ending = session.ending().map(|ending| format!(": {}", ending.describe::<G>())).unwrap_or_default();
    writeln!(out, "{}{ending}.", session.verdict(session.status()))
}

/// One row of the chart, which grows left or right from the middle.
fn bar(chance: f32) -> String {
    let reach = "#".repeat(((chance - 0.5).abs() * 2.0 * HALF_BAR as f32).round() as usize);
    let (left, right) = if chance < 0.5 { (reach.as_str(), "") } else { ("", reach.as_str()) };
    format!("{left:.>HALF_BAR$}|{right:.<HALF_BAR$}")
}
