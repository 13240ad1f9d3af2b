//! The formulas that speak of whole arguments: bounds, distinctness, graphs and formats.

use super::terms::NotationLine;
use crate::cases::value::{Scalar, Value};
use crate::constraints::model::{
    Demand, Encoding, Formula, Graph, Operator, Order, Piece, Place, Term, View, ViewLayout,
};

impl NotationLine<'_> {
    pub fn whole(&self, formula: &Formula) -> Option<String> {
        Some(match formula {
            Formula::Bounded(quantity, set, _) => {
                let place =
                    (0..quantity.depth).fold(Place::of(quantity.argument), |place, _| place.each());
                self.membership(&place.into(), set)
            }
            Formula::Distinct { tuples, order } => {
                let tuples: Vec<_> = tuples.iter().map(|tuple| self.tuple(tuple, *order)).collect();
                format!("distinct({})", tuples.join(" ++ "))
            }
            Formula::Graph(graph, demand) => self.graph(graph, *demand),
            Formula::Formatted(view) => self.format(&self.schema.views[*view]),
            Formula::Unpadded(field) => {
                format!("no_leading_zeros({})", self.place(&Place::of(*field)))
            }
            Formula::Custom(meaning, _) => meaning.to_string(),
            _ => return None,
        })
    }

    fn each_of(&self, operand: usize) -> String {
        self.place(&Place::of(operand).each())
    }

    fn tuple(&self, operands: &[usize], order: Order) -> String {
        let items: Vec<_> = operands.iter().map(|&operand| self.each_of(operand)).collect();
        match (operands, order) {
            (&[operand], _) => self.place(&Place::of(operand)),
            (_, Order::Ordered) => format!("({})", items.join(", ")),
            (_, Order::Unordered) => format!("{{{}}}", items.join(", ")),
        }
    }

    fn graph(&self, graph: &Graph, demand: Demand) -> String {
        let (name, link) = match demand {
            Demand::Tree => ("tree", "-"),
            Demand::Forest => ("forest", "-"),
            Demand::Connected => ("connected", "-"),
            Demand::StronglyConnected => ("strongly_connected", "->"),
            Demand::Acyclic => ("acyclic", "->"),
        };
        let plus = |term: Term, offset| self.term(&term.apply(Operator::Add, Term::Number(offset)));
        let edges = match graph.edges {
            Encoding::Ends { from, to } => {
                format!("{}{link}{}", self.each_of(from), self.each_of(to))
            }
            Encoding::Parents { array, skipped } => {
                let parent = self.each_of(array);
                let child = plus(Term::Index(0), graph.first + skipped);
                let root = format!(", or {} for the root", graph.first - 1);
                format!(
                    "from {child} to its parent {parent}{}",
                    if skipped == 0 { &root } else { "" }
                )
            }
            Encoding::Matrix { argument, present, .. } => {
                let cell = self.place(&Place::of(argument).each().each());
                format!("i{link}j where {cell} = {}", Value::Char(present.into()))
            }
        };
        let last = plus(graph.vertices.clone(), graph.first - 1);
        format!("{name}(vertices {}..{last}, edges {edges})", graph.first)
    }

    fn format(&self, view: &View) -> String {
        let whole = self.place(&Place::of(view.source));
        let string = match self.schema.operands[view.source].arrays {
            _ if view.is_joined() => format!("join({whole})"),
            0 => whole,
            _ => self.each_of(view.source),
        };
        match &view.layout {
            ViewLayout::List { separator, .. } => {
                format!("{string} is ints separated by '{separator}'")
            }
            _ if view.is_numeral() => format!("{string} is an int"),
            ViewLayout::Template(pieces) => {
                format!("{string} is \"{}\"", pieces.iter().map(piece).collect::<String>())
            }
        }
    }
}

fn piece(piece: &Piece) -> String {
    match piece {
        Piece::Text(text) => text.clone(),
        Piece::Field { name, width: Some(width), .. } => format!("<{width}-digit {name}>"),
        Piece::Field { name, scalar: Scalar::Char, .. } => format!("<char {name}>"),
        Piece::Field { name, scalar: Scalar::String, .. } => format!("<text {name}>"),
        Piece::Field { name, .. } => format!("<int {name}>"),
    }
}
