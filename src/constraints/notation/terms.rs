//! Terms, as arithmetic without spaces.

use super::sets::{self, ValueKind};
use crate::cases::value::Scalar;
use crate::constraints::model::{Operator, Place, Schema, Term, Variable, ViewLayout};
use std::cell::RefCell;

/// One line that is being written. Its variables are named in the order in which they appear.
pub struct NotationLine<'a> {
    pub schema: &'a Schema,
    variables: RefCell<Vec<Variable>>,
}

/// How tightly a term holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Atom,
}

impl<'a> NotationLine<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        NotationLine { schema, variables: RefCell::default() }
    }

    pub fn variable(&self, variable: Variable) -> String {
        let mut variables = self.variables.borrow_mut();
        if !variables.contains(&variable) {
            variables.push(variable);
        }
        let order = variables.iter().position(|&other| other == variable).unwrap_or(0);
        ["i", "j", "k", "i2", "j2", "k2", "i3"][order].to_string()
    }

    pub fn is_length(&self, place: &Place) -> bool {
        place.indices.len() < self.schema.operands[place.argument].depth()
    }

    pub fn kind(&self, term: &Term) -> ValueKind {
        match term {
            Term::At(place) if self.is_length(place) => ValueKind::Count,
            Term::At(place) => self.kind_of_items(place),
            Term::Index(_) | Term::Count(..) => ValueKind::Count,
            _ => ValueKind::Integer,
        }
    }

    fn kind_of_items(&self, place: &Place) -> ValueKind {
        match self.schema.operands[place.argument].scalar {
            Scalar::Int | Scalar::Long => ValueKind::Integer,
            Scalar::Double => ValueKind::Double,
            Scalar::Char | Scalar::String => ValueKind::Character,
        }
    }

    /// The thing at a place, and not its length.
    pub fn place(&self, place: &Place) -> String {
        let indices: Vec<_> =
            place.indices.iter().map(|index| format!("[{}]", self.term(index))).collect();
        let name = |operand: usize| &self.schema.operands[operand].name;
        let Some(view) =
            self.schema.views.iter().find(|view| view.fields().contains(&place.argument))
        else {
            return name(place.argument).clone() + &indices.concat();
        };
        let source = name(view.source);
        let outer = self.schema.operands[view.source].arrays.min(indices.len());
        let (outer, inner) = (indices[..outer].concat(), indices[outer..].concat());
        let own = name(place.argument);
        let has_a_twin = self.schema.operands.iter().filter(|other| other.name == *own).count() > 1;
        match &view.layout {
            ViewLayout::List { is_joined: true, .. } => {
                format!("ints(join({source})){outer}{inner}")
            }
            ViewLayout::List { .. } => format!("ints({source}{outer}){inner}"),
            _ if view.is_numeral() => format!("int({source}{outer})"),
            _ if has_a_twin => format!("{source}.{own}{outer}{inner}"),
            _ => format!("{own}{outer}{inner}"),
        }
    }

    pub fn term(&self, term: &Term) -> String {
        self.bound(term, Binding::Sum)
    }

    /// In brackets, if it holds together less tightly than `least`.
    fn bound(&self, term: &Term, least: Binding) -> String {
        let (text, binding) = match term.split_constant() {
            (rest, 0) => self.without_constant(&rest),
            (rest, offset) => (format!("{}{offset:+}", self.term(&rest)), Binding::Sum),
        };
        if binding < least { format!("({text})") } else { text }
    }

    fn without_constant(&self, term: &Term) -> (String, Binding) {
        let atom = match term {
            Term::Number(number) if *number < 0 => return (number.to_string(), Binding::Sum),
            Term::Number(number) => number.to_string(),
            Term::Index(variable) => self.variable(*variable),
            Term::At(place) if self.is_length(place) => format!("len({})", self.place(place)),
            Term::At(place) => self.place(place),
            Term::Apply(operator, pair) => return self.applied(*operator, pair),
            Term::Total(operator, place) => {
                let name = match operator {
                    Operator::Add if self.is_length(&place.clone().each()) => "total_len",
                    Operator::Add => "sum",
                    Operator::Multiply => "product",
                    Operator::Min => "min",
                    _ => "max",
                };
                format!("{name}({})", self.place(place))
            }
            Term::Count(place, set) => {
                format!(
                    "count({}, {})",
                    self.place(place),
                    sets::members(set, self.kind_of_items(place))
                )
            }
        };
        (atom, Binding::Atom)
    }

    fn applied(&self, operator: Operator, [left, right]: &[Term; 2]) -> (String, Binding) {
        use Binding::*;
        let infix = |sign, of_left, of_right| {
            format!("{}{sign}{}", self.bound(left, of_left), self.bound(right, of_right))
        };
        let call = |name| (format!("{name}({}, {})", self.term(left), self.term(right)), Atom);
        let zero = Term::Number(0);
        match operator {
            Operator::Add => (infix('+', Sum, Product), Sum),
            Operator::Subtract if *left == zero => {
                (format!("-{}", self.bound(right, Product)), Sum)
            }
            Operator::Subtract => (infix('-', Sum, Product), Sum),
            Operator::Multiply => (infix('*', Product, Atom), Product),
            Operator::Divide if *right == Term::Number(1) => (self.bound(left, Atom), Atom),
            Operator::Divide => (format!("floor({})", infix('/', Product, Atom)), Atom),
            Operator::Remainder => (infix('%', Atom, Atom), Product),
            Operator::Power => (infix('^', Atom, Atom), Product),
            Operator::Max if *right == zero.apply(Operator::Subtract, left.clone()) => {
                (format!("abs({})", self.term(left)), Atom)
            }
            Operator::Max => call("max"),
            Operator::Min => call("min"),
            Operator::Gcd => call("gcd"),
            Operator::Digits => (format!("digits({})", self.term(left)), Atom),
        }
    }
}
