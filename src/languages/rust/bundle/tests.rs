//! Tests of the search alone, with no compiler. Each expected list is worked out from the library's
//! text.

use super::items::{ItemKind, Items, ROOT};
use super::scope::Scopes;
use super::search::{ItemMark, ItemSearch, Width};

use crate::languages::rust::tokens::lex;

const LIBRARY: &str = "mod p {
    pub mod graph {
        use super::math::*;
        pub struct Graph;
        impl Graph { pub fn new() -> Self { gcd(); Graph } pub fn flow(&self) {} }
        impl Drop for Graph { fn drop(&mut self) {} }
    }
    pub mod math { pub fn gcd() {} pub fn lcm() {} pub const MOD: u32 = 7; }
    pub mod tree { pub struct Tree; impl Tree { pub fn new() -> Self { Tree } } }
    pub use math::lcm as least;
}";

/// Returns the names of what is kept for a solution, in the library's order. The first item of each
/// `marked` name has that mark.
fn kept(solution: &str, width: Width, marked: &[(&str, ItemMark)]) -> String {
    let mut items = Items::new();
    items.add_module(&syn::parse_str::<syn::File>(LIBRARY).unwrap().items, ROOT);
    items.push(ItemKind::Root, "", ROOT, &lex(solution).unwrap(), String::new());
    let mut marks = vec![ItemMark::Unknown; items.all.len()];
    for (name, mark) in marked {
        marks[items.all.iter().position(|item| item.name == *name).unwrap()] = *mark;
    }
    let is_kept = ItemSearch::run(&Scopes::new(&items), &marks, width).is_kept;
    let kept =
        items.all.iter().zip(is_kept).filter(|(item, is_kept)| *is_kept && !item.name.is_empty());
    kept.map(|(item, _)| &item.name[..]).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_path_keeps_what_it_passes_through_and_no_neighbour() {
    assert_eq!(kept("p::least()", Width::Needed, &[]), "p math lcm least");
}

#[test]
fn a_common_name_keeps_no_method_of_another_type() {
    assert_eq!(kept("p::tree::Tree::new()", Width::Named, &[]), "p tree Tree new");
}

#[test]
fn what_has_code_is_kept_though_nothing_names_it() {
    let compiled = [("new", ItemMark::Compiled), ("drop", ItemMark::Compiled)];
    assert_eq!(
        kept("p::graph::Graph::new()", Width::Needed, &compiled),
        "p graph * Graph new drop math gcd"
    );
}

#[test]
fn what_is_dead_goes_though_something_names_it() {
    assert_eq!(
        kept("p::math::gcd(); p::math::MOD", Width::Needed, &[("MOD", ItemMark::Dead)]),
        "p math gcd"
    );
}

#[test]
fn the_widest_cut_leaves_out_only_whole_modules() {
    assert_eq!(kept("p::math::gcd()", Width::Modules, &[]), "p math gcd lcm MOD");
}
