//! `review`: every move of a record, judged.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use serde_json::{Map, Value, json};

use super::flags::NumberingFlag;
use super::progress::progress_bar;
use super::{Failure, read_record, replay};
use crate::bots::{Grade, Judgement, accuracy, chances, deciding_error, review};
use crate::games::AnyMove;
use crate::rules::message;
use crate::session::Session;
use crate::text::list;

/// Cells on each side of the chart's middle.
const HALF_BAR: usize = 10;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A record, or - for standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    numbering: NumberingFlag,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let file = read_record(&args.file)?.with_numbering(args.numbering.for_a_report(args.json));
    let out = &mut io::stdout().lock();

    let session = replay(&file)?;
    let judgements = judge_all(&session);
    Ok(if args.json {
        writeln!(out, "{}", to_json(&session, &judgements))
    } else {
        write_review(&session, &judgements, out)
    }?)
}

fn judge_all(session: &Session) -> Vec<Judgement> {
    let bar = progress_bar(session.turns().len() as u64, "Judging {wide_bar} {pos}/{len} moves");
    let mut judgements = Vec::from_iter(bar.wrap_iter(review(session, &AtomicBool::new(false))));
    judgements.reverse();
    judgements
}

fn to_json(session: &Session, judgements: &[Judgement]) -> Value {
    let write = |mv: AnyMove| mv.write(session.numbering());
    let entry = |judgement: &Judgement| {
        let advice = Some(judgement)
            .filter(|judgement| session.may_reveal(judgement.turn.seat) && judgement.grade != Grade::Best);
        json!({
            "seat": session.kind().seat_id(judgement.turn.seat),
            "move": write(judgement.turn.mv),
            "grade": judgement.grade.id(),
            "better": advice.map(|advice| write(advice.best.0)),
            "refutation": judgement.refutation.iter().map(|&mv| write(mv)).collect::<Value>(),
            "reason": advice.and_then(|advice| Some(session.text(&advice.reason.as_ref()?.words))),
        })
    };
    let rounded = |seat| {
        (f64::from(accuracy(&Vec::from_iter(judgements), seat, session.players().len())) * 10.0).round()
            / 10.0
    };
    json!({
        "accuracy": session.seats().map(|seat| (session.kind().seat_id(seat), rounded(seat).into())).collect::<Map<_, _>>(),
        "deciding_move": deciding_error(judgements.iter(), session.status()).map(|error| error.index + 1),
        "moves": judgements.iter().map(entry).collect::<Value>(),
    })
}

fn write_review(session: &Session, judgements: &[Judgement], out: &mut impl Write) -> io::Result<()> {
    let write = |mv: AnyMove| mv.write(session.numbering());
    let width = session.turns().iter().map(|turn| write(turn.mv).len()).fold(4, usize::max);
    let (subject, seats) = (session.review_subject(), session.players().len());
    if let Some(error) = deciding_error(judgements.iter(), session.status()) {
        let deed = message![session.describe_turn(error.turn), ". ", error.explanation(session.numbering())];
        writeln!(out, "Move {} decided the game. {}\n", error.index + 1, session.text(&deed))?;
    }
    writeln!(
        out,
        "{:11} {:width$} {:>11}  {}'s chances",
        "",
        "Move",
        "For mover",
        session.kind().seat_name(subject)
    )?;
    for (judgement, chance) in judgements.iter().zip(chances(judgements, seats)) {
        let Judgement { index, turn, verdict, grade, .. } = judgement;
        let verdict = verdict.map(|verdict| verdict.to_string()).unwrap_or_default();
        let (name, mv, mut remark) =
            (session.kind().seat_name(turn.seat), write(turn.mv), judgement.remark());
        if grade.is_error() && session.may_reveal(turn.seat) {
            remark += &format!(". {}", session.text(&judgement.explanation(session.numbering())));
        }
        let line = format!("{:4} {name:6} {mv:width$} {verdict:>11}  {} {remark}", index + 1, bar(chance));
        writeln!(out, "{}", line.trim_end())?;
    }
    for seat in session.seats() {
        let own = || judgements.iter().filter(|judgement| judgement.turn.seat == seat);
        let errors =
            list(Grade::ERRORS.map(|grade| grade.count(own().filter(|own| own.grade == grade).count())));
        writeln!(
            out,
            "{}: {:.0}% accurate, with {errors}.",
            session.full_name(seat),
            accuracy(&Vec::from_iter(judgements), seat, seats)
        )?;
    }
    let ending =
        session.ending().map(|ending| format!(": {}", session.text(&ending.describe()))).unwrap_or_default();
    writeln!(out, "{}{ending}.", session.text(&session.status().verdict()))
}

/// One row of the chart, which grows left or right from the middle.
fn bar(chance: f32) -> String {
    let reach = "#".repeat(((chance - 0.5).abs() * 2.0 * HALF_BAR as f32).round() as usize);
    let (left, right) = if chance < 0.5 { (reach.as_str(), "") } else { ("", reach.as_str()) };
    format!("{left:.>HALF_BAR$}|{right:.<HALF_BAR$}")
}
