//! Lays out `tcrun --help`, and keeps TopCoder out of the help that a contestant reads.

use clap::Command;

const GROUPS: [(&str, &str); 4] = [
    ("Run your solution", "test submit judge solve bundle"),
    ("Practise", "init list read new mark"),
    ("Work with cases", "show gen validate check import export"),
    ("Set up", "completions"),
];

/// A round on AtCoder or Codeforces uses these commands, and has no use for `--format`.
const CONTEST_COMMANDS: [&str; 3] = ["test", "solve", "bundle"];

pub const EXAMPLES: &str = r#"With no command, tcrun answers the cases on stdin, each of which starts with its problem's ID. In a
practice folder, or with folders listed in TCRUN_PATH, an ID builds and runs your own solution.

Examples:
  In a contest:
    tcrun test --watch
    tcrun solve b.cpp --local
    tcrun judge b.cpp --generator gen.py --reference brute.py
    tcrun bundle > paste.cpp

  To practise on TopCoder's problems:
    tcrun init practice --library topcoder
    tcrun new MafiaGame && tcrun test --watch
    tcrun judge Foo.html foo.rs --stress --reference brute.py

  With the eight built-in solvers:
    echo 'WordleColors "ABBEY", "BABES"' | tcrun
    tcrun gen MinePut --size small --count 3 | tcrun
    tcrun bundle MinePut > main.rs

Exit codes: 0 success, 1 a solution failed, 2 bad usage, bad input or no verdict. `check` has its own."#;

/// Lists the subcommands under headings, which clap cannot do by itself.
pub fn grouped(command: Command) -> Command {
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_string();
    for (heading, names) in GROUPS {
        template += &format!("\n{heading}:\n");
        for subcommand in names.split(' ').filter_map(|name| command.find_subcommand(name)) {
            let about = subcommand.get_about().unwrap_or_default();
            template += &format!("  {:<13}{about}\n", subcommand.get_name());
        }
    }
    with_brief_format(command).help_template(template + "\nOptions:\n{options}{after-help}")
}

/// Gives each contest command its own copy of the global `--format`, whose help lists no formats.
fn with_brief_format(mut command: Command) -> Command {
    let format = command.get_arguments().find(|argument| argument.get_id() == "format");
    let brief = format.expect("`Cli` declares --format").clone().hide_possible_values(true).help(
        "How a method's arguments are written, as `tcrun --help` explains. A contest program does not need it",
    );
    for name in CONTEST_COMMANDS {
        // Where nothing can be run, as on Windows, a command may be missing.
        if let Some(subcommand) = command.find_subcommand_mut(name) {
            *subcommand = std::mem::take(subcommand).arg(brief.clone());
        }
    }
    command
}
