//! A bundle under the `cfg`s, the editions and the crates of a judge that is not like this machine.

use super::{assert_prints, notes_of, output_of, package};
use crate::support::*;

const LIBRARY: &str = "pub struct Loud; impl Drop for Loud { fn drop(&mut self) { println!(\"dropped\") } }
    pub fn checked() { if cfg!(debug_assertions) { let _guard = Loud; } }
    pub struct Asserted; impl Drop for Asserted { fn drop(&mut self) { println!(\"asserted\") } }
    pub fn asserted() { debug_assert!({ let _guard = Asserted; true }) }
    #[derive(Clone, Copy)] pub struct N(pub i32);
    impl std::ops::Add for N { type Output = N; fn add(self, other: N) -> N { N(sum(self.0, other.0)) } }
    fn sum(a: i32, b: i32) -> i32 { a + b }
    pub fn never_called() {}";

#[test]
fn what_only_a_debug_build_runs_is_kept() {
    let folder = package(2021, "", LIBRARY, "fn main() { p::checked(); p::asserted() }", &[]);
    let bundle = assert_prints(&folder, "");
    assert_eq!(output_of(&bundle, "--edition 2021"), "dropped\nasserted\n");
    assert!(!bundle.contains("never_called"), "{bundle}");
}

#[test]
#[ignore = "slow"]
fn what_only_another_system_builds_or_runs_is_kept() {
    // `panic` stands for the settings of a target, as it can be changed on any machine.
    let library = format!(
        "{LIBRARY} pub const ABORTS: bool = cfg!(panic = \"abort\");
        pub fn last() {{ if ABORTS {{ let _guard = Loud; }} }}
        pub struct Quiet; #[cfg(panic = \"abort\")] impl Drop for Quiet {{ fn drop(&mut self) {{ println!(\"quiet\") }} }}
        pub fn twice(n: N) -> i32 {{ #[cfg(panic = \"abort\")] let n = n + n; n.0 }}"
    );
    let solution = "fn main() { println!(\"{}\", p::twice(p::N(4))); p::last(); p::Quiet;
        #[cfg(not(ONLINE_JUDGE))] { p::Asserted; } }";
    let bundle = assert_prints(&package(2021, "", &library, solution, &[]), "4\nasserted\n");
    assert_eq!(
        output_of(&bundle, "--edition 2021 -Cpanic=abort --cfg ONLINE_JUDGE"),
        "8\ndropped\nquiet\n"
    );
    assert!(!bundle.contains("never_called"), "{bundle}");
}

#[test]
#[ignore = "slow"]
fn a_program_that_needs_two_editions_is_refused_with_that_cause() {
    let library = "pub struct G(pub usize); impl G { pub fn all(&self) -> impl Iterator<Item = usize> { 0..self.0 } }";
    let solution = "fn main() { let mut g = p::G(2); for n in g.all() { if let Some(m) = n.checked_sub(1) && m == 0 { g.0 += 1 } } }";
    let files = [
        ("old/Cargo.toml", "[package]\nname = \"old\"\nedition = \"2021\""),
        ("old/src/lib.rs", library),
    ];
    let folder = package(
        2024,
        "[dependencies]\nold = { path = \"old\" }",
        "pub use old::G;",
        solution,
        &files,
    );
    let cause = "error: the crate `old` is written for edition 2021, and src/main.rs for 2024";
    let refusal = folder.tcrun("bundle src/main.rs").fails(2, "add `+ use<>`").stderr;
    assert!(refusal.starts_with(cause), "{refusal}");

    folder.write("old/src/lib.rs", library.replace("usize> {", "usize> + use<> {"));
    assert_eq!(output_of(&folder.tcrun("bundle src/main.rs").ok(), "--edition 2024"), "");
}

#[test]
#[ignore = "slow"]
fn any_other_refusal_starts_with_the_place_in_the_users_crate() {
    let library =
        "pub mod about { pub fn name() -> &'static str { env!(\"CARGO_PKG_RUST_VERSION\") } }";
    let folder =
        package(2021, "", library, "fn main() { println!(\"{}\", p::about::name()) }", &[]);
    let outcome =
        run(folder.command("bundle src/main.rs").env_remove("CARGO_PKG_RUST_VERSION"), "");
    outcome
        .fails(2, "error: `p::about::name`, in the crate `p`, compiles only in a crate of its own");
}

#[test]
fn a_bundle_for_atcoder_is_tried_with_its_cfg() {
    let folder = Folder::with(&[
        (
            "a.rs",
            "fn main() { println!(\"{}\", if cfg!(any(atcoder, ONLINE_JUDGE)) { 1 } else { 0 }) }",
        ),
        ("b.rs", "fn main() { println!(\"{}\", if cfg!(ONLINE_JUDGE) { 1 } else { 0 }) }"),
        ("test/1.in", ""),
        ("test/1.out", "1\n"),
    ]);
    let note = "it tests `ONLINE_JUDGE`, which AtCoder does not set";
    assert!(notes_of(folder.tcrun("bundle a.rs --crates")).contains(note));
    folder.tcrun("bundle b.rs --crates").fails(2, note);
    assert!(!notes_of(folder.tcrun("bundle b.rs")).contains(note));
}

#[test]
#[ignore = "fetches crates"]
fn the_version_of_every_crate_that_is_left_to_atcoder_is_checked() {
    let solution =
        "fn main() { println!(\"{}\", fixedbitset::FixedBitSet::with_capacity(3).len()) }";
    let folder = package(2021, "[dependencies]\nfixedbitset = \"=0.4.2\"", "", solution, &[]);
    let notes = notes_of(folder.tcrun("bundle src/main.rs --crates"));
    assert!(notes.contains("AtCoder has fixedbitset 0.5.7, and this package has 0.4.2"), "{notes}");
}

#[test]
#[ignore = "slow"]
fn a_cfg_or_a_variable_that_only_cargo_sets_is_named() {
    let library = "pub const ON: [bool; 4] = [cfg!(big), cfg!(spare), option_env!(\"MODP\").is_some(), option_env!(\"SPARE\").is_some()];";
    let config = "[build]\nrustflags = [\"--cfg\", \"big\"]\n[env]\nMODP = \"1\"";
    let solution = "fn main() { println!(\"{:?}\", p::ON) }";
    let folder = package(2021, "", library, solution, &[(".cargo/config.toml", config)]);
    let notes = notes_of(folder.tcrun("bundle src/main.rs"));
    crate::judge::assert_holds(&notes, &["`--cfg big` is on here", "the variable `MODP`"]);
    assert!(!notes.to_lowercase().contains("spare"), "{notes}");
}
