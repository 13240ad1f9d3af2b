//! What phrases mean, and the ways to combine them. `None` is a phrase that makes no sense,
//! such as the characters of an integer, or one that the model cannot hold exactly.

use crate::cases::value::{Scalar, Type};
use crate::constraints::{
    Formula, OFFSET, OTHER_ITEM, Operator, Order, Place, Quantifier, Relation, SCALE, Set, Term,
    Variable,
};
use std::rc::Rc;

/// A term, with the type of what it stands for. All integers are `Long`.
#[derive(Clone, Debug, PartialEq)]
pub struct Noun {
    pub term: Term,
    ty: Type,
    origin: Provenance,
}

/// What must be known of a noun besides its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Provenance {
    Plain,
    /// It comes of a `/`, which may or may not be meant to round down.
    Quotient,
    /// A field of a template, with its width if it is padded with zeros.
    Field(Option<usize>),
    /// A list, or one of its integers.
    List,
}

/// Past this, a term is too large to trust: each `abs` doubles one.
const MAX_TERM_PARTS: usize = 200;

/// What is said of one noun.
pub type Property = Rc<dyn Fn(&Noun) -> Option<Formula>>;
/// What is said of a sentence's nouns together.
pub type Predicate = Rc<dyn Fn(&[Noun]) -> Option<Formula>>;

pub fn it(property: impl Fn(&Noun) -> Option<Formula> + 'static) -> Option<Property> {
    Some(Rc::new(property))
}

pub fn they(predicate: impl Fn(&[Noun]) -> Option<Formula> + 'static) -> Option<Predicate> {
    Some(Rc::new(predicate))
}

pub fn each(property: impl Fn(&Noun) -> Option<Formula> + 'static) -> Option<Predicate> {
    they(move |nouns| all(nouns.iter().map(&property)))
}

pub fn all(formulas: impl IntoIterator<Item = Option<Formula>>) -> Option<Formula> {
    formulas.into_iter().collect::<Option<Vec<_>>>()?.into_iter().reduce(Formula::and)
}

pub fn map(nouns: &[Noun], part: impl Fn(&Noun) -> Option<Noun>) -> Option<Vec<Noun>> {
    nouns.iter().map(part).collect()
}

impl Noun {
    pub fn argument(index: usize, mut ty: Type) -> Noun {
        if ty.scalar == Scalar::Int {
            ty.scalar = Scalar::Long;
        }
        Noun { term: Place::of(index).into(), ty, origin: Provenance::Plain }
    }

    /// The field or the list of a view.
    pub fn of_view(place: Place, ty: Type, origin: Provenance) -> Noun {
        let whole = Noun::argument(place.argument, ty);
        Noun { term: place.into(), origin, ..whole }
    }

    /// The same indices, in another operand.
    pub fn at_indices_of(&self, other: &Noun) -> Option<Noun> {
        let place = Place { indices: other.place()?.indices, ..self.place()? };
        Some(Noun { term: place.into(), ..self.clone() })
    }

    /// A field as one of "the integers of g", which are not taken element by element.
    pub fn pooled(self) -> Noun {
        let is_plain = self.origin == Provenance::Field(None);
        if is_plain { Noun { origin: Provenance::List, ..self } } else { self }
    }

    pub fn is_named_field(&self) -> bool {
        matches!(self.origin, Provenance::Field(_))
    }

    pub fn is_field(&self) -> bool {
        matches!(self.origin, Provenance::Field(_) | Provenance::List)
    }

    pub fn has_width(&self, width: &Noun) -> Option<Formula> {
        let Provenance::Field(Some(own)) = self.origin else { return None };
        (*width == Noun::number(own as i128)).then_some(Formula::TRUE)
    }

    pub fn is_padded(&self) -> Option<Formula> {
        matches!(self.origin, Provenance::Field(Some(_))).then_some(Formula::TRUE)
    }

    pub fn is_unpadded(&self) -> Option<Formula> {
        let can_be = self.is(Scalar::Long)
            && matches!(self.origin, Provenance::Field(None) | Provenance::List);
        can_be.then_some(Formula::Unpadded(self.place()?.argument))
    }

    pub fn integer(term: Term) -> Noun {
        Noun { term, ty: Scalar::Long.single(), origin: Provenance::Plain }
    }

    pub fn index(variable: Variable) -> Noun {
        Noun::integer(Term::Index(variable))
    }

    pub fn number(number: i128) -> Noun {
        Noun::integer(Term::Number(number))
    }

    pub fn constant(number: i128, scalar: Scalar) -> Noun {
        Noun { term: Term::Number(number), ty: scalar.single(), origin: Provenance::Plain }
    }

    pub fn is(&self, scalar: Scalar) -> bool {
        self.ty == scalar.single()
    }

    fn only(&self, is_fit: bool) -> Option<&Noun> {
        is_fit.then_some(self)
    }

    pub fn array(&self) -> Option<&Noun> {
        self.only(self.ty.is_array)
    }

    pub fn string(&self) -> Option<&Noun> {
        self.only(self.is(Scalar::String))
    }

    pub fn place(&self) -> Option<Place> {
        let Term::At(place) = &self.term else { return None };
        Some(place.clone())
    }

    /// An array's element, or a string's character.
    pub fn item(&self, index: &Noun) -> Option<Noun> {
        let scalar =
            if self.ty.is_array { self.ty.scalar } else { self.string().map(|_| Scalar::Char)? };
        let index = index.only(index.is(Scalar::Long))?.term.clone();
        let origin =
            if matches!(self.origin, Provenance::List) { self.origin } else { Provenance::Plain };
        Some(Noun { term: self.place()?.item(index).into(), ty: scalar.single(), origin })
    }

    pub fn items(&self) -> Option<Noun> {
        self.item(&Noun::index(self.place()?.indices.len()))
    }

    /// The one after each of `items`.
    pub fn next_items(&self) -> Option<Noun> {
        let index = Noun::index(self.place()?.indices.len());
        self.item(&index.apply(Operator::Add, &Noun::number(1))?)
    }

    pub fn last(&self) -> Option<Noun> {
        self.item(&self.length()?.apply(Operator::Subtract, &Noun::number(1))?)
    }

    /// Each integer or character, however deep.
    pub fn leaves(&self) -> Option<Noun> {
        let items = self.items()?;
        items.leaves().or(Some(items))
    }

    pub fn characters(&self) -> Option<Noun> {
        self.leaves().filter(|leaves| leaves.is(Scalar::Char))
    }

    pub fn length(&self) -> Option<Noun> {
        self.only(self.ty.depth() > 0).map(|noun| Noun::integer(noun.term.clone()))
    }

    /// Of a string, or of all the strings in an array.
    pub fn character_count(&self) -> Option<Noun> {
        self.characters()?;
        match self.ty.depth() {
            1 => self.length(),
            _ => Some(Noun::integer(Term::Total(Operator::Add, self.place()?))),
        }
    }

    pub fn total(&self, operator: Operator) -> Option<Noun> {
        self.items().filter(|items| items.is(Scalar::Long))?;
        Some(Noun::integer(Term::Total(operator, self.place()?)))
    }

    /// How many of its integers or characters have a property.
    pub fn count(&self, property: &Property) -> Option<Noun> {
        let leaves = self.leaves()?;
        match property(&leaves)? {
            Formula::In(term, set) if term == leaves.term => {
                Some(Noun::integer(Term::Count(self.place()?, set)))
            }
            _ => None,
        }
    }

    pub fn apply(&self, operator: Operator, other: &Noun) -> Option<Noun> {
        self.only(self.is(Scalar::Long) && other.is(Scalar::Long))?;
        let term = self.term.clone().apply(operator, other.term.clone());
        let origin = match (self.origin, other.origin, operator) {
            (
                Provenance::Quotient,
                _,
                Operator::Add | Operator::Subtract | Operator::Min | Operator::Max,
            ) if other.origin != Provenance::Quotient => Provenance::Quotient,
            (_, Provenance::Quotient, Operator::Add | Operator::Min | Operator::Max)
                if self.origin != Provenance::Quotient =>
            {
                Provenance::Quotient
            }
            (Provenance::Quotient, ..) | (_, Provenance::Quotient, _) => return None,
            _ => Provenance::Plain,
        };
        (term.parts().len() <= MAX_TERM_PARTS).then_some(Noun { origin, ..Noun::integer(term) })
    }

    pub fn divided(&self, divisor: &Noun) -> Option<Noun> {
        let quotient = self.apply(Operator::Divide, divisor)?;
        let is_exact = self.apply(Operator::Remainder, divisor)? == Noun::number(0);
        Some(if is_exact { quotient } else { Noun { origin: Provenance::Quotient, ..quotient } })
    }

    pub fn floored(self) -> Noun {
        Noun { origin: Provenance::Plain, ..self }
    }

    /// The opposite of having a property.
    pub fn lacks(&self, property: &Property) -> Option<Formula> {
        let formula = property(self)?;
        let opposite = formula.negated()?;
        // The opposite speaks of each character, so the empty string would always pass.
        match formula.parts().first() {
            Some(Formula::In(length, lengths))
                if self.string().is_some() && lengths.contains(0) =>
            {
                Some(
                    Formula::compare(length.clone(), Relation::Greater, Term::Number(0))
                        .and(opposite),
                )
            }
            _ => Some(opposite),
        }
    }

    pub fn avoids_at_start(&self, set: &Set) -> Option<Formula> {
        self.is_empty_or(self.string()?.item(&Noun::number(0))?.is_in(&set.complement())?)
    }

    pub fn avoids_at_end(&self, set: &Set) -> Option<Formula> {
        self.is_empty_or(self.string()?.last()?.is_in(&set.complement())?)
    }

    fn is_empty_or(&self, formula: Formula) -> Option<Formula> {
        Some(self.length()?.compare(Relation::Equal, &Noun::number(0))?.or(formula))
    }

    pub fn negative(&self) -> Option<Noun> {
        match self.term {
            Term::Number(number) if self.is(Scalar::Double) => {
                Some(Noun::constant(-number, Scalar::Double))
            }
            _ => Noun::number(0).apply(Operator::Subtract, self),
        }
    }

    pub fn absolute(&self) -> Option<Noun> {
        self.apply(Operator::Max, &self.negative()?)
    }

    pub fn is_positive(&self) -> Option<Formula> {
        self.compare(Relation::Greater, &Noun::number(0))
    }

    pub fn compare(&self, relation: Relation, other: &Noun) -> Option<Formula> {
        use Relation::*;
        // `n/m <= 2` holds for 5 and 2 only if `/` rounds down. `n <= m/2` is the same either way.
        let depends_on_rounding = self.origin == Provenance::Quotient
            && !matches!(relation, Less | AtLeast)
            || other.origin == Provenance::Quotient && matches!(relation, AtLeast | Unequal)
            || self.origin == Provenance::Quotient && other.origin == Provenance::Quotient;
        let right = match other.term {
            _ if depends_on_rounding => return None,
            _ if self.ty.depth() > 0 => return None,
            _ if self.ty == other.ty => other.term.clone(),
            Term::Number(n) if self.is(Scalar::Double) && other.is(Scalar::Long) => {
                Term::Number(n.checked_mul(SCALE)?)
            }
            _ => return None,
        };
        let formula = Formula::compare(self.term.clone(), relation, right.clone());
        match relation {
            Equal if other.origin == Provenance::Quotient => {
                Some(formula.and(other.is_exact()?.for_safety()))
            }
            Less if other.origin == Provenance::Quotient => {
                Some(Formula::compare(self.term.clone(), AtMost, right).and(formula.for_safety()))
            }
            _ => Some(formula),
        }
    }

    /// A quotient that is the same whether or not `/` rounds down.
    fn is_exact(&self) -> Option<Formula> {
        let remainder = |term: &Term| match term {
            Term::Apply(Operator::Divide, pair) => {
                Some(Term::Apply(Operator::Remainder, pair.clone()))
            }
            _ => None,
        };
        let remainders = self.term.parts().into_iter().filter_map(remainder);
        all(remainders.map(|remainder| Some(Formula::In(remainder, Set::one(0)))))
    }

    /// Two numbers or two strings that are equal.
    pub fn equals(&self, other: &Noun) -> Option<Formula> {
        self.differs_from(other)?.negated()
    }

    pub fn differs_from(&self, other: &Noun) -> Option<Formula> {
        if self.string().is_none() {
            return self.compare(Relation::Unequal, other);
        }
        let in_length = self.length()?.compare(Relation::Unequal, &other.string()?.length()?)?;
        Some(in_length.or(self.differs_somewhere_from(other)?))
    }

    /// At some index of this string, which must be no longer than the other.
    pub fn differs_somewhere_from(&self, other: &Noun) -> Option<Formula> {
        let offset = Noun::index(OFFSET);
        let here = self.item(&offset)?.compare(Relation::Unequal, &other.item(&offset)?)?;
        Some(Formula::Exists(Quantifier { variable: OFFSET, over: self.place()? }, here.into()))
    }

    pub fn digit_count(&self) -> Option<Noun> {
        self.apply(Operator::Digits, &Noun::number(10))
    }

    pub fn between(&self, low: &Noun, high: &Noun) -> Option<Formula> {
        all([self.compare(Relation::AtLeast, low), self.compare(Relation::AtMost, high)])
    }

    pub fn leaves_remainder(&self, divisor: &Noun, remainder: i128) -> Option<Formula> {
        self.apply(Operator::Remainder, divisor)?.compare(Relation::Equal, &Noun::number(remainder))
    }

    pub fn is_in(&self, alphabet: &Set) -> Option<Formula> {
        // A field that holds one digit was taken for a number.
        if self.is_named_field()
            && self.is(Scalar::Long)
            && alphabet.union(&Set::characters("09")) == Set::characters("09")
        {
            let digits = (0..10).filter(|digit| alphabet.contains(b'0' + digit)).map(Set::one);
            return Some(Formula::In(self.term.clone(), digits.collect()));
        }
        self.only(self.is(Scalar::Char))
            .map(|noun| Formula::In(noun.term.clone(), alphabet.clone()))
    }

    /// A string that is one of these, with the bounds that this implies.
    pub fn is_one_of(&self, words: &[String]) -> Option<Formula> {
        let length = self.string()?.length()?;
        let mut alphabet = Set::default();
        let mut lengths = Set::default();
        let mut choices = Vec::new();
        for word in words {
            let mut formulas = vec![Formula::In(length.term.clone(), Set::one(word.len() as i128))];
            for (index, byte) in (0..).zip(word.bytes()) {
                formulas.push(self.item(&Noun::number(index))?.is_in(&Set::one(byte))?);
                alphabet = alphabet.union(&Set::one(byte));
            }
            lengths = lengths.union(&Set::one(word.len() as i128));
            choices.push(Formula::All(formulas));
        }
        Some(Formula::All(vec![
            Formula::In(length.term, lengths),
            self.items()?.is_in(&alphabet)?,
            Formula::Any(choices),
        ]))
    }

    /// For "each element of a", `a`. Other nouns have none.
    pub fn owner(&self) -> Option<Noun> {
        let mut place = self.place()?;
        let index = place.indices.pop()?;
        let ty = match place.indices.len() {
            0 if !self.is(Scalar::Char) => self.ty.scalar.array(),
            1 if self.is(Scalar::Long) => self.ty.scalar.array(),
            _ => Scalar::String.single(),
        };
        matches!(index, Term::Index(_)).then(|| Noun {
            term: place.into(),
            ty,
            origin: Provenance::Plain,
        })
    }

    /// For "each element of a", the first. Other nouns are their own.
    pub fn first(&self) -> Noun {
        let mut first = self.clone();
        if let Term::At(place) = &mut first.term
            && let [index @ Term::Index(0)] = &mut place.indices[..]
        {
            *index = Term::Number(0);
        }
        first
    }

    /// The argument that this is, or is each item of.
    pub fn whole_argument(&self) -> Option<usize> {
        let place = self.place()?;
        (place.indices.len() == 1 && place.is_whole_quantity()).then_some(place.argument)
    }

    /// No two of its items are equal.
    pub fn has_no_repeats(&self) -> Option<Formula> {
        if let Some(argument) = self.items()?.whole_argument() {
            return Some(Formula::Distinct { tuples: vec![vec![argument]], order: Order::Ordered });
        }
        self.repeats_nowhere()
    }

    /// The same, as a formula of indices, which can stand within another.
    pub fn repeats_nowhere(&self) -> Option<Formula> {
        let own = Term::Index(self.place()?.indices.len());
        let other = Noun::index(OTHER_ITEM);
        let differ = self.items()?.compare(Relation::Unequal, &self.item(&other)?)?;
        Some(Formula::Compare(own, Relation::AtMost, other.term).or(differ))
    }

    /// Each item stands in a relation to the next.
    pub fn is_sorted(&self, relation: Relation) -> Option<Formula> {
        self.items()?.compare(relation, &self.next_items()?)
    }

    pub fn is_symmetric(&self) -> Option<Formula> {
        let [row, column] = [0, 1].map(Noun::index);
        let mirrored = self.array()?.item(&column)?.item(&row)?;
        let is_square = self.items()?.length()?.compare(Relation::Equal, &self.length()?);
        all([is_square, self.characters()?.compare(Relation::Equal, &mirrored)])
    }
}

/// Numbers that are all equal. Of "each element", it is meant that they are equal to each other.
pub fn are_equal(numbers: &[Noun]) -> Option<Formula> {
    let first = numbers.first()?.first();
    let others = numbers.iter().filter(|&other| *other != first);
    all(others.map(|other| other.compare(Relation::Equal, &first)))
}

/// "Each element of a" has no repeats, or no two of several nouns are equal.
pub fn are_distinct(nouns: &[Noun]) -> Option<Formula> {
    match nouns {
        [items] => items.whole_argument().and(items.owner()?.has_no_repeats()),
        // Whether within each array or across them, "the elements of a and b" does not say.
        _ if nouns.iter().any(|noun| *noun != noun.first()) => None,
        _ => all((1..nouns.len()).flat_map(|later| {
            nouns[..later].iter().map(move |noun| noun.compare(Relation::Unequal, &nouns[later]))
        })),
    }
}

/// Tuples of the items of arrays, no two of which are equal.
pub fn distinct_tuples(tuples: &[Vec<Noun>], order: Order) -> Option<Formula> {
    let arguments = |tuple: &Vec<Noun>| tuple.iter().map(Noun::whole_argument).collect();
    Some(Formula::Distinct { tuples: tuples.iter().map(arguments).collect::<Option<_>>()?, order })
}

/// Two tuples that differ somewhere.
pub fn differ(one: &[Noun], other: &[Noun]) -> Option<Formula> {
    let pairs = one.iter().zip(other).map(|(a, b)| a.compare(Relation::Unequal, b));
    pairs
        .collect::<Option<Vec<_>>>()
        .filter(|_| one.len() == other.len())?
        .into_iter()
        .reduce(Formula::or)
}

/// `formula` wherever `condition` holds. Of "if each element is…", it is not clear what follows.
pub fn provided(condition: &Formula, formula: Formula) -> Option<Formula> {
    let speaks_of_each = condition.terms().iter().any(|term| matches!(term, Term::Index(0 | 1)));
    if speaks_of_each { None } else { condition.implies(formula) }
}
