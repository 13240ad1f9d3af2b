//! Comparisons, and the ways to join them.

use super::sets::{self, ValueKind};
use super::terms::NotationLine;
use crate::cases::value::Value;
use crate::constraints::model::{Formula, OFFSET, OTHER_ITEM, Operator, Place, Relation, Term};
use crate::constraints::set::{INFINITY, Interval, Set};

impl NotationLine<'_> {
    /// A condition on the indices alone goes last: `a[i] = 0 for i >= 1`.
    pub fn clause(&self, formula: &Formula) -> String {
        if let Some(text) = self.whole(formula).or_else(|| self.idiom(formula)) {
            return text;
        }
        let (excuses, demands): (Vec<_>, Vec<_>) =
            choices(formula).into_iter().partition(is_of_indices);
        match Formula::Any(excuses).negated() {
            Some(condition) if !demands.is_empty() => {
                let demand = self.formula(&Formula::Any(demands));
                format!("{demand} for {}", self.formula(&condition))
            }
            _ => self.formula(formula),
        }
    }

    fn formula(&self, formula: &Formula) -> String {
        if let Some(text) = self.idiom(formula) {
            return text;
        }
        match formula {
            Formula::In(term, set) => self.membership(term, set),
            Formula::Compare(left, relation, right) => self.comparison(left, *relation, right),
            Formula::Prime(term) => format!("prime({})", self.term(term)),
            Formula::Any(_) => self.joined(&choices(formula), " or "),
            Formula::All(_) => self.joined(&demands(formula), " and "),
            Formula::ForAll(each, body) | Formula::Exists(each, body) => {
                // The body comes first, so that variables are named in the order of their use.
                let body = self.formula(body);
                let word = if matches!(formula, Formula::Exists(..)) { "exists" } else { "all" };
                format!("{word} {}: {body}", self.variable(each.variable))
            }
            whole => self.whole(whole).unwrap_or_default(),
        }
    }

    fn joined(&self, parts: &[Formula], word: &str) -> String {
        let part = |part: &Formula| {
            let is_compound = !part.parts().is_empty() && self.idiom(part).is_none();
            let text = self.formula(part);
            if is_compound && parts.len() > 1 { format!("({text})") } else { text }
        };
        match parts {
            [] => (word == " and ").to_string(),
            _ => parts.iter().map(part).collect::<Vec<_>>().join(word),
        }
    }

    pub fn membership(&self, term: &Term, set: &Set) -> String {
        let (term, offset) = term.split_constant();
        let moved = |range: &Interval| Set::range(range.low - offset, range.high - offset);
        let mut set: Set = set.intervals().iter().map(moved).collect();
        if matches!(&term, Term::Apply(Operator::Remainder, pair) if pair[1] == Term::Number(2)) {
            set = set.intersection(&Set::range(0, 1));
        }
        sets::membership(&self.term(&term), &set, self.kind(&term))
    }

    fn comparison(&self, left: &Term, relation: Relation, right: &Term) -> String {
        use Relation::*;
        let is_backward = match (left.split_constant(), relation, right.split_constant()) {
            (_, AtLeast | Greater, _) => true,
            ((Term::At(one), 0), Equal | Unequal, (Term::At(other), 0)) => {
                other.argument < one.argument
            }
            _ => false,
        };
        if is_backward {
            return self.comparison(right, relation.flipped(), left);
        }
        let (rest, offset) = right.split_constant();
        let is_a_code =
            self.kind(left) == ValueKind::Character && self.kind(&rest) != ValueKind::Character;
        let left = self.term(left);
        match (relation, offset) {
            (Less | AtMost, _) if is_a_code => {
                let first =
                    sets::constant(offset + i128::from(relation == AtMost), ValueKind::Character);
                format!("{left} < {first}+{}", self.term(&rest))
            }
            (AtMost, -1) => format!("{left} < {}", self.term(&rest)),
            (Less, 1) => format!("{left} <= {}", self.term(&rest)),
            (Less | Greater, _) => format!("{left} < {}", self.term(right)),
            (AtMost | AtLeast, _) => format!("{left} <= {}", self.term(right)),
            (Equal, _) => format!("{left} = {}", self.term(right)),
            (Unequal, _) => format!("{left} != {}", self.term(right)),
        }
    }

    /// What the model spells out a character or an index at a time.
    fn idiom(&self, formula: &Formula) -> Option<String> {
        if let Some((sign, one, other)) = as_strings_compared(formula) {
            return Some(format!("{} {sign} {}", self.place(&one), self.place(&other)));
        }
        if let Some(whole) = as_distinct(formula) {
            return Some(format!("distinct({})", self.place(&whole)));
        }
        let opposite = formula.negated();
        // The opposite of a choice of words starts with their lengths and their alphabet.
        let ruled_out = opposite.as_ref().filter(|formula| matches!(formula, Formula::All(_)));
        let (signs, (string, words)) = match as_words(formula) {
            Some(words) => (["=", "in"], words),
            None => (["!=", "not in"], as_words(ruled_out?.parts().last()?)?),
        };
        let words: Vec<_> = words.into_iter().map(|word| Value::from(word).to_string()).collect();
        Some(match &words[..] {
            [word] => format!("{} {} {word}", self.place(&string), signs[0]),
            _ => format!("{} {} {{{}}}", self.place(&string), signs[1], words.join(", ")),
        })
    }
}

/// The parts of nested `or`s, less those that never hold.
fn choices(formula: &Formula) -> Vec<Formula> {
    match formula {
        Formula::Any(parts) if !is_an_idiom(formula) => parts.iter().flat_map(choices).collect(),
        Formula::All(_) if !is_an_idiom(formula) && demands(formula).len() == 1 => {
            choices(&demands(formula)[0])
        }
        Formula::In(_, set) if set.count() == 0 => Vec::new(),
        _ => vec![formula.clone()],
    }
}

/// The parts of nested `and`s, less those that always hold.
fn demands(formula: &Formula) -> Vec<Formula> {
    match formula {
        Formula::All(parts) if !is_an_idiom(formula) => parts.iter().flat_map(demands).collect(),
        Formula::Any(parts) if matches!(&parts[..], [Formula::In(_, set), _] if set.count() == 0) => {
            demands(&parts[1])
        }
        Formula::In(Term::Index(_), set)
            if set.intervals().contains(&Interval::new(0, INFINITY)) =>
        {
            Vec::new()
        }
        _ => vec![formula.clone()],
    }
}

fn is_an_idiom(formula: &Formula) -> bool {
    as_words(formula).is_some() || as_strings_compared(formula).is_some()
}

fn is_of_indices(formula: &Formula) -> bool {
    let terms = formula.terms();
    terms.iter().any(|term| matches!(term, Term::Index(_)))
        && terms.iter().filter_map(|term| term.place()).all(|place| place.indices.is_empty())
}

/// A string, and the words that it may be.
pub fn as_words(formula: &Formula) -> Option<(Place, Vec<String>)> {
    let Formula::Any(parts) = formula else {
        return as_word(formula).map(|(string, word)| (string, vec![word]));
    };
    let each: Vec<_> = parts.iter().map(as_words).collect::<Option<_>>()?;
    let string =
        each.first().filter(|first| each.iter().all(|other| other.0 == first.0))?.0.clone();
    Some((string, each.into_iter().flat_map(|(_, words)| words).collect()))
}

fn conjuncts(formula: &Formula) -> Vec<&Formula> {
    match formula {
        Formula::All(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![formula],
    }
}

/// A string's length, and then each of its characters.
fn as_word(formula: &Formula) -> Option<(Place, String)> {
    let parts = matches!(formula, Formula::All(_)).then(|| conjuncts(formula))?;
    let (Formula::In(Term::At(string), length), characters) = parts.split_first()? else {
        return None;
    };
    let character = |(index, part): (i128, &&Formula)| {
        let Formula::In(Term::At(place), code) = part else { return None };
        let code = u8::try_from(code.hull()?.exact()?).ok()?;
        (*place == string.clone().item(Term::Number(index))).then_some(char::from(code))
    };
    let word: String = (0..).zip(characters).map(character).collect::<Option<_>>()?;
    (*length == Set::one(characters.len() as i128)).then(|| (string.clone(), word))
}

/// Two lengths, and then the characters at each offset.
fn as_strings_compared(formula: &Formula) -> Option<(&'static str, Place, Place)> {
    let [Formula::Compare(Term::At(one), relation, Term::At(other)), characters] = formula.parts()
    else {
        return None;
    };
    let sign = match relation {
        Relation::Equal => "=",
        Relation::Unequal => "!=",
        _ => return None,
    };
    let (Formula::Exists(each, _) | Formula::ForAll(each, _)) = characters else { return None };
    (each.variable == OFFSET && each.over == *one).then(|| (sign, one.clone(), other.clone()))
}

/// That an item differs from each before it, as what holds the items.
fn as_distinct(formula: &Formula) -> Option<Place> {
    let Formula::Any(parts) = formula else { return None };
    let [
        Formula::Compare(own @ Term::Index(_), Relation::AtMost, Term::Index(OTHER_ITEM)),
        Formula::Compare(Term::At(item), Relation::Unequal, Term::At(other)),
    ] = &parts[..]
    else {
        return None;
    };
    let mut whole = item.clone();
    let is_plain =
        whole.indices.pop()? == *own && *other == whole.clone().item(Term::Index(OTHER_ITEM));
    is_plain.then_some(whole)
}
