//! What `tcrun --help` says.

const GROUPS: [(&str, &str); 4] = [
    ("Practise", "init list read new test submit"),
    ("Solve and judge", "solve judge mark bundle"),
    ("Work with cases", "show gen validate check import export"),
    ("Set up", "completions"),
];

pub const EXAMPLES: &str = r#"With no command, tcrun runs `solve`. In a practice folder, or with folders listed in TCRUN_PATH,
an ID on stdin builds and runs your own solution from there.

Examples:
  echo 'WordleColors "ABBEY", "BABES"' | tcrun
  tcrun init practice --library topcoder
  tcrun new MafiaGame && tcrun test --watch
  tcrun judge Foo.html foo.rs --stress
  tcrun judge Foo.html foo.rs --reference brute.py
  tcrun judge src/bin/a.rs --watch
  tcrun bundle src/bin/a.rs > paste.rs
  tcrun show Foo.html --explain
  tcrun gen MinePut --size small --count 3 | tcrun
  tcrun bundle MinePut > main.rs

Exit codes: 0 success, 1 a solution failed, 2 bad usage or input. `check` has its own."#;

/// Lists the subcommands under headings, which clap cannot do by itself.
pub fn grouped(command: clap::Command) -> clap::Command {
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_string();
    for (heading, names) in GROUPS {
        template += &format!("\n{heading}:\n");
        for subcommand in names.split(' ').filter_map(|name| command.find_subcommand(name)) {
            let about = subcommand.get_about().unwrap_or_default();
            template += &format!("  {:<13}{about}\n", subcommand.get_name());
        }
    }
    command.help_template(template + "\nOptions:\n{options}{after-help}")
}
