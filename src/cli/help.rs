//! The first page of `--help`, which lists the subcommands by what they are for.

use clap::Command;

/// Any other subcommand is for scripts, and is only named.
const GROUPS: [(&str, &[&str]); 2] = [
    ("Play", &["focus", "reef", "host", "club", "resume"]),
    ("Improve", &["learn", "puzzle", "explore", "review", "stats"]),
];

const USAGE: &str = "\
topsy-turvy [OPTIONS]            play at once; Esc opens the menu
       topsy-turvy COMMAND [OPTIONS]    each has its own --help";

const EXAMPLES: &str = "\
topsy-turvy --cpu 2               you against the computer
  topsy-turvy host --clock 3+2      you against a friend far away, with clocks
  topsy-turvy puzzle --daily        today's puzzle
  topsy-turvy -w 7 -h 6 --classic   plain Connect Four";

/// Clap has only one list of subcommands, so that one is hidden.
pub(super) fn grouped(command: Command) -> Command {
    let (header, literal) = (*command.get_styles().get_header(), *command.get_styles().get_literal());
    let section = |title: &str, lines: &str| format!("{header}{title}:{header:#}\n{lines}\n\n");
    let line = |name: &&str| {
        Some(format!("  {literal}{name:9}{literal:#}{}", command.find_subcommand(name)?.get_about()?))
    };
    let groups = GROUPS
        .map(|(title, names)| section(title, &Vec::from_iter(names.iter().filter_map(line)).join("\n")));
    let others = command
        .get_subcommands()
        .map(Command::get_name)
        .filter(|name| GROUPS.iter().all(|(_, names)| !names.contains(name)));
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{}{}{}{{all-args}}",
        section("Examples", &format!("  {EXAMPLES}")),
        groups.concat(),
        section("For scripts", &format!("  {}", Vec::from_iter(others).join(", "))),
    );
    command.override_usage(USAGE).help_template(template).mut_subcommands(|subcommand| subcommand.hide(true))
}
