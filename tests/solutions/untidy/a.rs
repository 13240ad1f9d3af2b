#![allow(unused)]
use std::collections::*;
const SLASH: &str = r"\";

fn f(words: Vec<String>, mark: char) -> Vec<String> {
    println!("MARK");
    words.iter().rev().map(|word| format!("{}{}", word, mark)).collect()
}

fn main() {
    dbg!(f(vec![], '!'));
}
