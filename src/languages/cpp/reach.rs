//! Follows `#if` and its branches, to tell which lines no judge of some kind can reach.
//!
//! Only `ONLINE_JUDGE` and `LOCAL` are known. A judge's compiler may define any other macro, so a
//! condition that depends on one can go either way.

use super::lines::{Directive, tokens};

/// A deeper condition is taken to go either way, so that no input can overflow the stack.
const MAX_TOKENS: usize = 500;

/// The order makes `min` the logical and, and `max` the logical or.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Never,
    Maybe,
    Always,
}

/// An `#if` is open until its `#endif` has been read.
struct OpenIf {
    /// Whether the current branch is taken.
    this_branch: Holds,
    /// Whether any branch so far is taken.
    any_branch: Holds,
}

/// The way of one kind of judge through a source.
pub struct Reach {
    defines_online_judge: Holds,
    defines_local: Holds,
    open_ifs: Vec<OpenIf>,
}

impl Reach {
    /// Starts for the judges that define `ONLINE_JUDGE` and not `LOCAL`.
    pub fn with_online_judge() -> Self {
        Reach { defines_online_judge: Holds::Always, ..Reach::with_neither() }
    }

    /// Starts for the judges that define neither macro.
    pub fn with_neither() -> Self {
        Reach { defines_online_judge: Holds::Never, defines_local: Holds::Never, open_ifs: vec![] }
    }

    /// Whether some such judge may reach the current line.
    pub fn is_possible(&self) -> bool {
        self.open_ifs.iter().all(|open| open.this_branch != Holds::Never)
    }

    pub fn follow(&mut self, Directive { name, operand }: Directive) {
        let words: Vec<_> = tokens(operand).collect();
        let condition = match name {
            "if" | "elif" if words.len() <= MAX_TOKENS => self.evaluate(&words),
            "ifdef" => self.is_defined(operand),
            "ifndef" => not(self.is_defined(operand)),
            "else" => Holds::Always,
            // An older compiler does not know `#elifdef`, so that too can go either way.
            _ => Holds::Maybe,
        };
        match name {
            "if" | "ifdef" | "ifndef" => {
                self.open_ifs.push(OpenIf { this_branch: condition, any_branch: condition });
            }
            "elif" | "elifdef" | "elifndef" | "else" => {
                if let Some(open) = self.open_ifs.last_mut() {
                    open.this_branch = condition.min(not(open.any_branch));
                    open.any_branch = condition.max(open.any_branch);
                }
            }
            "endif" => _ = self.open_ifs.pop(),
            "define" | "undef" if self.is_possible() => match words.first() {
                Some(&"ONLINE_JUDGE") => self.defines_online_judge = Holds::Maybe,
                Some(&"LOCAL") if name == "define" => self.defines_local = Holds::Maybe,
                _ => (),
            },
            _ => (),
        }
    }

    fn is_defined(&self, name: &str) -> Holds {
        match name {
            "ONLINE_JUDGE" => self.defines_online_judge,
            "LOCAL" => self.defines_local,
            _ => Holds::Maybe,
        }
    }

    /// Each mark is a token of its own, so `&&` is two.
    fn evaluate(&self, condition: &[&str]) -> Holds {
        // These two operators bind less tightly than `||`.
        if find_outside_parentheses(condition, &[&["?"], &[","]]).is_some() {
            return Holds::Maybe;
        }
        if let Some((left, right)) = find_outside_parentheses(condition, &[&["|", "|"], &["or"]]) {
            return self.evaluate(left).max(self.evaluate(right));
        }
        if let Some((left, right)) = find_outside_parentheses(condition, &[&["&", "&"], &["and"]]) {
            return self.evaluate(left).min(self.evaluate(right));
        }
        self.evaluate_operand(condition)
    }

    fn evaluate_operand(&self, operand: &[&str]) -> Holds {
        match operand {
            ["0"] => Holds::Never,
            ["1"] => Holds::Always,
            [name] | ["defined", name] | ["defined", "(", name, ")"] => self.is_defined(name),
            ["!" | "not", rest @ ..] => not(self.evaluate_operand(rest)),
            // In `(a) == (b)`, the first parenthesis closes before the end.
            ["(", inner @ .., ")"] if find_outside_parentheses(inner, &[&[")"]]).is_none() => {
                self.evaluate(inner)
            }
            _ => Holds::Maybe,
        }
    }
}

fn not(holds: Holds) -> Holds {
    match holds {
        Holds::Never => Holds::Always,
        Holds::Maybe => Holds::Maybe,
        Holds::Always => Holds::Never,
    }
}

/// Finds the first of these operators outside parentheses, and returns the words on its two sides.
fn find_outside_parentheses<'a>(
    words: &'a [&'a str],
    operators: &[&[&str]],
) -> Option<(&'a [&'a str], &'a [&'a str])> {
    let mut depth = 0;
    for (at, &word) in words.iter().enumerate() {
        if depth == 0
            && let Some(operator) = operators.iter().find(|marks| words[at..].starts_with(marks))
        {
            return Some((&words[..at], &words[at + operator.len()..]));
        }
        depth += i32::from(word == "(") - i32::from(word == ")");
    }
    None
}

#[test]
fn a_line_is_out_of_reach_only_whatever_the_other_macros_are() {
    for (directives, is_possible) in [
        ("#ifdef LOCAL", false),
        ("#if (!defined ONLINE_JUDGE || LOCAL) && X > 1", false),
        ("#if ONLINE_JUDGE\n#elif X\n#if Y", false),
        ("#ifndef ONLINE_JUDGE\n#define LOCAL\n#endif\n#ifdef LOCAL", false),
        ("#if defined(LOCAL) || __cplusplus<202002L", true),
        ("#if !defined(ONLINE_JUDGE) or defined(__AVX2__)", true),
        ("#if LOCAL && X ? 0 : 1", true),
        ("#if (LOCAL && X) == (0)", true),
        ("#if !ONLINE_JUDGE + 1", true),
        ("#ifdef LOCAL\n#else", true),
        ("#ifdef _WIN32\n#define LOCAL\n#endif\n#ifdef LOCAL", true),
    ] {
        let mut reach = Reach::with_online_judge();
        for line in super::lines::logical_lines(directives) {
            reach.follow(line.directive().unwrap());
        }
        assert_eq!(reach.is_possible(), is_possible, "{directives}");
    }
}
