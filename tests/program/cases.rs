//! Results worked out by models of the rules that were written apart from the program.

use serde_json::Value;

use crate::sandbox::Sandbox;

pub fn cases(text: &str) -> impl Iterator<Item = Value> {
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn check_records(text: &str, flags: &str) {
    let sandbox = Sandbox::new();
    for case in cases(text) {
        let record = case["record"].as_str().unwrap();
        let shown = sandbox.json(&format!("show - --json {flags}"), record);
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&shown[field], expected, "{field} of {record}");
        }
    }
}

#[test]
fn topsy_turvy_records_on_both_storages() {
    for storage in ["-b", "-m"] {
        check_records(include_str!("../cases/topsy-turvy.jsonl"), storage);
    }
}

#[test]
fn focus_records() {
    check_records(include_str!("../cases/focus.jsonl"), "");
}

#[test]
fn reef_records() {
    check_records(include_str!("../cases/reef.jsonl"), "");
}

#[test]
fn reef_pattern_counts() {
    use topsy_turvy::reef::{Board, Pattern};
    for case in cases(include_str!("../cases/reef-patterns.jsonl")) {
        let (board, pattern) = (case["board"].as_str().unwrap(), case["pattern"].as_str().unwrap());
        assert_eq!(
            case["count"],
            pattern.parse::<Pattern>().unwrap().count(&board.parse::<Board>().unwrap()),
            "{case}"
        );
    }
    assert_eq!(Sandbox::new().output("reef score --board r1i1,r2j1,r1k1,r1l1 --pattern line:r,r", ""), "2\n");
}

#[test]
fn perft_counts_on_both_storages() {
    let sandbox = Sandbox::new();
    for case in cases(include_str!("../cases/perft.jsonl")) {
        for (depth, count) in (1..).zip(case["counts_from_depth_1"].as_array().unwrap()) {
            for storage in ["-b", "-m"] {
                let counted =
                    sandbox.json(&format!("perft - {depth} {storage}"), case["record"].as_str().unwrap());
                assert_eq!(&counted, count, "{case} at depth {depth}");
            }
        }
    }
}

#[test]
fn the_format_1_fixtures_open_whole() {
    let sandbox = Sandbox::new();
    let shown = sandbox.json("show - --json", include_str!("../fixtures/topsy-turvy-format-1.txt"));
    assert_eq!((&shown["winners"][0], &shown["board"][5]), (&"black".into(), &"*..**oo".into()));

    let shown = sandbox.json("show - --json", include_str!("../fixtures/focus-format-1.txt"));
    assert_eq!((&shown["stacks"]["d7"], &shown["to_move"]), (&"br".into(), &"red".into()));
    let shown = sandbox.json("show - --json", include_str!("../fixtures/reef-format-1.txt"));
    assert_eq!(shown["hands"][0], serde_json::json!([20, 31, 49, 58]));

    sandbox.write(".config/topsy-turvy/settings.toml", include_str!("../fixtures/settings-format-1.toml"));
    sandbox.output("--save game.txt", "0\n");
    assert!(
        sandbox
            .read("game.txt")
            .contains("width: 5\nheight: 4\nrun: 3\nrepetition: 4\nplayers: Ada, Grace\n")
    );
}
