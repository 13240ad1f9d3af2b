//! Makes views from the bullets that declare formats.
//!
//! In `"A to B"`, a word is a field if the bullets speak of it. The examples tell each field's type.

use super::context::{Context, DefinedName};
use super::meaning::{Noun, Property, Provenance, all};
use super::tokens::Lexed;
use crate::cases::value::{Scalar, Type, Value};
use crate::constraints::{
    Clause, Formula, INFINITY, Operand, Piece, Place, Relation, Schema, View, ViewLayout,
};

const MAX_FIELDS: usize = 8;

#[derive(Clone)]
pub struct List {
    pub separator: char,
    /// What is said of the list.
    pub items: Property,
}

#[derive(Clone)]
pub struct Declaration {
    sources: Vec<usize>,
    format: Spelling,
}

#[derive(Clone)]
enum Spelling {
    Template(String),
    List {
        list: List,
        is_joined: bool,
    },
    /// One integer, and what is said of it.
    Numeral(Property),
}

impl Declaration {
    pub fn template(strings: &[Noun], template: String) -> Option<Self> {
        Some(Declaration { sources: sources(strings)?, format: Spelling::Template(template) })
    }

    pub fn list(strings: &[Noun], list: List) -> Option<Self> {
        let format = Spelling::List { list, is_joined: false };
        Some(Declaration { sources: sources(strings)?, format })
    }

    /// One list, which the elements of an array spell together.
    pub fn joined_list(array: &Noun, list: List) -> Option<Self> {
        let format = Spelling::List { list, is_joined: true };
        Some(Declaration { sources: sources(&[array.array()?.items()?])?, format })
    }

    /// A field is a `long`, so the integer must be known to fit in one.
    pub fn numeral(strings: &[Noun], property: Property) -> Option<Self> {
        let field = Noun::of_view(Place::of(0), Scalar::Long.single(), Provenance::Field(None));
        let clauses = Clause::split(property(&field)?)?;
        let is_too_large = |clause: &Clause| {
            let Formula::Bounded(_, set, _) = &clause.formula else { return false };
            let is_past = |end: i128| end.abs() < INFINITY && i64::try_from(end).is_err();
            set.hull().is_some_and(|hull| is_past(hull.low) || is_past(hull.high))
        };
        let has_a_bound = |clause: &Clause| match &clause.formula {
            Formula::Bounded(_, set, _) => set.hull().is_some_and(|hull| hull.high < INFINITY),
            formula => matches!(formula, Formula::Compare(_, Relation::AtMost, _)),
        };
        let fits = clauses.iter().any(has_a_bound) && !clauses.iter().any(is_too_large);
        fits.then_some(Declaration {
            sources: sources(strings)?,
            format: Spelling::Numeral(property),
        })
    }

    /// Adds a view of each source, and says whether all of them fit the examples.
    /// `prose` is all the bullets, less what they quote.
    pub fn add_to(&self, schema: &mut Schema, prose: &str, examples: &[&[Value]]) -> bool {
        self.sources.iter().all(|&source| {
            let is_taken = schema.views.iter().any(|view| view.source == source);
            let in_examples: Vec<_> = examples.iter().map(|example| &example[source]).collect();
            let added = match &self.format {
                _ if is_taken => None,
                Spelling::Template(template) => {
                    // Where the examples have other words, those of the template are fields.
                    [examples.is_empty(), true].into_iter().find_map(|all_are_fields| {
                        let pieces = pieces(template, prose, all_are_fields)?;
                        add_template(schema, source, pieces, prose, &in_examples)
                    })
                }
                Spelling::List { list, is_joined } => {
                    Some(add_list(schema, source, list.separator, *is_joined))
                }
                Spelling::Numeral(_) => Some(add_numeral(schema, source)),
            };
            added.is_some_and(|view| {
                let fits = in_examples.iter().all(|value| view.take_apart(value).is_some());
                schema.views.push(view);
                fits
            })
        })
    }
}

/// Each is a string argument, or each element of one.
fn sources(strings: &[Noun]) -> Option<Vec<usize>> {
    let source = |noun: &Noun| {
        noun.string()?.place().filter(|place| place.is_whole_quantity() && !noun.is_field())
    };
    strings.iter().map(|noun| Some(source(noun)?.argument)).collect()
}

fn add_list(schema: &mut Schema, source: usize, separator: char, is_joined: bool) -> View {
    let own = &schema.operands[source];
    let arrays = if is_joined { 1 } else { own.arrays + 1 };
    schema.operands.push(Operand { name: own.name.clone(), scalar: Scalar::Long, arrays });
    View {
        source,
        first_field: schema.operands.len() - 1,
        layout: ViewLayout::List { separator, is_joined },
    }
}

fn add_numeral(schema: &mut Schema, source: usize) -> View {
    let Operand { name, arrays, .. } = &schema.operands[source];
    // No word of a bullet can be this name.
    let name = format!("the number in {name}");
    schema.operands.push(Operand { name: name.clone(), scalar: Scalar::Long, arrays: *arrays });
    let field = Piece::Field { name, scalar: Scalar::Long, width: None };
    View {
        source,
        first_field: schema.operands.len() - 1,
        layout: ViewLayout::Template(vec![field]),
    }
}

fn add_template(
    schema: &mut Schema,
    source: usize,
    mut pieces: Vec<Piece>,
    prose: &str,
    examples: &[&Value],
) -> Option<View> {
    let texts: Vec<_> =
        examples.iter().flat_map(|value| value.scalars()).map(Value::text).collect();
    let names: Vec<_> = pieces.iter().filter_map(Piece::name).map(String::from).collect();
    let is_taken = |(index, name): (usize, &String)| {
        names[..index].contains(name)
            || schema.operands[..schema.arguments()].iter().any(|operand| operand.name == *name)
    };
    if !(1..=MAX_FIELDS).contains(&names.len()) || names.iter().enumerate().any(is_taken) {
        return None;
    }
    find_types(&mut pieces, 0, &texts).then_some(())?;
    find_widths(&mut pieces, prose, &texts)?;

    let first_field = schema.operands.len();
    let arrays = schema.operands[source].arrays;
    for piece in &pieces {
        if let Piece::Field { name, scalar, .. } = piece {
            schema.operands.push(Operand { name: name.clone(), scalar: *scalar, arrays });
        }
    }
    Some(View { source, first_field, layout: ViewLayout::Template(pieces) })
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Where no example can show that a word is fixed text, each has to be a field.
fn pieces(template: &str, prose: &str, all_are_fields: bool) -> Option<Vec<Piece>> {
    let is_spoken_of = |name: &str| {
        !name.starts_with(|c: char| c.is_ascii_digit())
            && prose.split(|c| !is_in_word(c)).any(|word| word == name)
    };
    let field = |name: &str| Piece::Field { name: name.into(), scalar: Scalar::Long, width: None };
    let mut pieces = Vec::new();
    let mut rest = template;
    while let Some(first) = rest.chars().next() {
        let marked = placeholder(rest);
        let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let word = &rest[..marked.map_or(length, str::len)];
        rest = &rest[word.len()..];
        if marked.is_some() {
            pieces.push(field(&identifier(word)));
        } else if is_in_word(first) && (all_are_fields || is_spoken_of(word)) {
            pieces.push(field(word));
        } else if is_in_word(first)
            && word.len() <= 3
            && (0..word.len()).all(|at| is_spoken_of(&word[at..=at]))
        {
            pieces.extend((0..word.len()).map(|at| field(&word[at..=at])));
        } else if let Some(Piece::Text(text)) = pieces.last_mut() {
            *text += word;
        } else {
            pieces.push(Piece::Text(word.into()));
        }
    }
    (!template.contains("..")).then_some(pieces)
}

/// The `<name>` that a text starts with.
fn placeholder(text: &str) -> Option<&str> {
    let (inside, _) = text.strip_prefix('<')?.split_once('>')?;
    let is_name = inside.starts_with(char::is_alphabetic)
        && inside.chars().all(|c| is_in_word(c) || c == ' ' || c == '-');
    is_name.then(|| &text[..inside.len() + 2])
}

fn identifier(placeholder: &str) -> String {
    placeholder.trim_matches(['<', '>']).replace([' ', '-'], "_")
}

/// Makes each `<name>` that a bullet quotes one word, wherever the bullets use it outside of quotes.
pub fn with_placeholders_as_words(bullets: &[String]) -> Vec<String> {
    let bullets: Vec<_> = bullets.iter().map(|bullet| with_template_quoted(bullet)).collect();
    let quoted = bullets.iter().flat_map(|bullet| bullet.split('"').skip(1).step_by(2));
    let starts = quoted.flat_map(|text| text.match_indices('<').map(move |(at, _)| &text[at..]));
    let placeholders: Vec<_> = starts.filter_map(placeholder).take(100).collect();
    let rewrite = |(index, part): (usize, &str)| match index % 2 {
        0 => placeholders
            .iter()
            .fold(part.to_string(), |text, marked| text.replace(marked, &identifier(marked))),
        _ => part.to_string(),
    };
    bullets
        .iter()
        .map(|bullet| bullet.split('"').enumerate().map(rewrite).collect::<Vec<_>>().join("\""))
        .collect()
}

/// Puts quotes around a template such as that of `formatted as <x>:<y>, where…`.
fn with_template_quoted(bullet: &str) -> String {
    let Some((before, after)) = bullet.split_once("formatted as <") else {
        return bullet.to_string();
    };
    let ends = after.match_indices('>').map(|(at, _)| at + 1);
    let mut last = ends.filter(|&end| {
        after[end..].len() <= 1 || after[end..].trim_start_matches([',', '.']).starts_with(" where")
    });
    match last.next() {
        Some(end) if !after[..end].contains('"') => {
            format!("{before}formatted as \"<{}\"{}", &after[..end], &after[end..])
        }
        _ => bullet.to_string(),
    }
}

/// Gives the fields from `start` on the narrowest types with which every example has the format.
fn find_types(pieces: &mut [Piece], start: usize, texts: &[&str]) -> bool {
    let Some(at) = (start..pieces.len()).find(|&at| pieces[at].name().is_some()) else {
        return texts.iter().take(500).all(|text| Piece::split(pieces, text).is_some());
    };
    [Scalar::Long, Scalar::Char, Scalar::String].into_iter().any(|own| {
        if let Piece::Field { scalar, .. } = &mut pieces[at] {
            *scalar = own;
        }
        find_types(pieces, at + 1, texts)
    })
}

/// The examples may all have one letter where a name can stand. So a field that no clause speaks
/// of is any text, if the examples can still be split.
pub fn loosen_unconfirmed_fields(schema: &mut Schema, clauses: &[&Clause], examples: &[&[Value]]) {
    let is_confirmed = |field: usize| {
        clauses.iter().any(|clause| {
            matches!(clause.formula, Formula::Unpadded(own) if own == field)
                || clause.quantities().iter().any(|quantity| quantity.argument == field)
        })
    };
    for view in &mut schema.views {
        for field in view.fields().filter(|&field| !is_confirmed(field)) {
            let Some(loose) = view.with_text_for(field) else { continue };
            if examples.iter().all(|case| loose.take_apart(&case[loose.source]).is_some()) {
                *view = loose;
                schema.operands[field].scalar = Scalar::String;
            }
        }
    }
}

/// A number is padded if its name is like `HH`, or if an example pads it, and all are of one width.
/// Where a bullet writes `00` and no field is padded, the format is not known.
fn find_widths(pieces: &mut [Piece], prose: &str, texts: &[&str]) -> Option<()> {
    let rows: Vec<_> = texts.iter().filter_map(|text| Piece::split(pieces, text)).collect();
    let mut is_any_padded = false;
    for (column, piece) in pieces.iter_mut().filter(|piece| piece.name().is_some()).enumerate() {
        let Piece::Field { name, scalar: Scalar::Long, width } = piece else { continue };
        let numerals = || rows.iter().map(|row| row[column]);
        let is_one_letter = name.len() > 1 && name.chars().all(|c| name.starts_with(c));
        let padded = numerals().find(|numeral| numeral.len() > 1 && numeral.starts_with('0'));
        let own = padded.map(str::len).or(is_one_letter.then_some(name.len()));
        *width = own.filter(|&own| numerals().all(|numeral| numeral.len() == own));
        is_any_padded |= width.is_some();
    }
    let writes_zeros = prose
        .split(' ')
        .any(|word| word.starts_with('0') && word[1..].starts_with(|c: char| c.is_ascii_digit()));
    (is_any_padded || !writes_zeros).then_some(())
}

impl Context {
    /// The names of a view's fields. A list has none.
    pub fn fields(&self, view: &View) -> Vec<DefinedName> {
        let ViewLayout::Template(pieces) = &view.layout else { return Vec::new() };
        let mut fields = Vec::new();
        for piece in pieces {
            if let Piece::Field { name, scalar, width } = piece {
                let operand = view.first_field + fields.len();
                fields.push((
                    name.clone(),
                    Noun::of_view(
                        self.place_of(view, operand),
                        scalar.single(),
                        Provenance::Field(*width),
                    ),
                ));
            }
        }
        fields
    }

    /// What the words that declared some views demand.
    pub fn declared(&self, declaration: &Declaration) -> Option<Formula> {
        let views = self.declared.iter().map(|&index| (index, &self.schema.views[index]));
        let own: Vec<_> =
            views.filter(|(_, view)| declaration.sources.contains(&view.source)).collect();
        if own.len() != declaration.sources.len() {
            return None;
        }
        all(own.into_iter().map(|(index, view)| match &declaration.format {
            Spelling::Template(_) => Some(Formula::Formatted(index)),
            Spelling::List { list, .. } => {
                Some(Formula::Formatted(index).and((list.items)(&self.list(view)?)?))
            }
            Spelling::Numeral(property) => {
                Some(Formula::Formatted(index).and(property(&self.fields(view).first()?.1)?))
            }
        }))
    }

    /// The fields of each view that the bullet at hand declares.
    fn declared_fields(&self) -> impl Iterator<Item = Vec<DefinedName>> {
        self.declared.iter().map(|&view| self.fields(&self.schema.views[view]))
    }

    pub fn has_unpadded_fields(&self) -> Option<Formula> {
        all(self.declared_fields().flatten().map(|(_, field)| field.is_unpadded()))
    }

    /// There are so many fields, and each has the property.
    pub fn are_all_fields(&self, count: &Noun, property: &Property) -> Option<Formula> {
        if self.declared_fields().any(|fields| *count != Noun::number(fields.len() as i128)) {
            return None;
        }
        all(self.declared_fields().flatten().map(|(_, field)| property(&field)))
    }

    /// It adds nothing to say what the template at hand shows.
    pub fn separates(&self, fields: &[Noun], separator: char) -> Option<Formula> {
        let ViewLayout::Template(pieces) = &self.schema.views[self.view?].layout else {
            return None;
        };
        let fits =
            |piece: &Piece| !matches!(piece, Piece::Text(text) if *text != separator.to_string());
        (fields.iter().all(Noun::is_named_field) && pieces.iter().all(fits))
            .then_some(Formula::TRUE)
    }

    /// The integer that a string argument spells.
    pub fn numeral_in(&self, string: &Noun) -> Option<Noun> {
        let view = self.view_of(string.string()?)?;
        let is_numeral = matches!(&view.layout, ViewLayout::Template(pieces) if pieces.len() == 1);
        self.fields(view).first().filter(|_| is_numeral)?.1.at_indices_of(string)
    }

    /// Whether a bullet about numbers was read as one about the strings that hold several each.
    pub fn takes_numbers_for_strings(&self, tokens: &Lexed, clauses: &[Clause]) -> bool {
        let names_numbers = (0..tokens.all.len()).any(|at| match tokens.word(at) {
            Some("integer" | "value") => true,
            Some("number") => tokens.word(at + 1) != Some("of"),
            _ => false,
        });
        let quantities: Vec<_> = clauses.iter().flat_map(Clause::quantities).collect();
        let speaks_of = |operand| quantities.iter().any(|quantity| quantity.argument == operand);
        let is_mistaken = |view: &View| {
            !view.is_numeral() && speaks_of(view.source) && !view.fields().any(speaks_of)
        };
        let declares = clauses.iter().any(|clause| matches!(clause.formula, Formula::Formatted(_)));
        names_numbers && !declares && self.schema.views.iter().any(is_mistaken)
    }

    pub fn is_source(&self, noun: &Noun) -> bool {
        let source = self.view.map(|view| self.schema.views[view].source);
        noun.place().is_some_and(|place| place.indices.is_empty() && Some(place.argument) == source)
    }

    /// A field that each element has stands for that of each element.
    fn place_of(&self, view: &View, field: usize) -> Place {
        let is_in_each = self.schema.operands[view.source].arrays > 0 && !view.is_joined();
        if is_in_each { Place::of(field).each() } else { Place::of(field) }
    }

    fn list(&self, view: &View) -> Option<Noun> {
        let ViewLayout::List { .. } = view.layout else { return None };
        let ty = Type { scalar: Scalar::Long, is_array: true };
        Some(Noun::of_view(self.place_of(view, view.first_field), ty, Provenance::List))
    }

    fn view_of(&self, noun: &Noun) -> Option<&View> {
        self.schema
            .views
            .iter()
            .find(|view| noun.place().is_some_and(|place| place.argument == view.source))
    }

    /// The list that a string spells, or that an array's elements spell together.
    pub fn list_in(&self, noun: &Noun) -> Option<Noun> {
        let list = self.list(self.view_of(noun)?)?;
        (noun.place()?.indices.len() == list.place()?.indices.len())
            .then(|| list.at_indices_of(noun))?
    }

    /// Every integer of these arguments: a list's, or a template's fields if all are integers.
    pub fn integers_in(&self, sources: &[Noun]) -> Option<Vec<Noun>> {
        let mut integers = Vec::new();
        for source in sources {
            let view = self
                .view_of(source)
                .filter(|_| source.place().is_some_and(|place| place.indices.is_empty()))?;
            integers.extend(self.list(view).and_then(|list| list.items()));
            integers.extend(self.fields(view).into_iter().map(|(_, field)| field));
        }
        integers.iter().all(|noun| noun.is(Scalar::Long)).then_some(integers)
    }

    /// Those of the only view.
    pub fn all_integers(&self) -> Option<Vec<Noun>> {
        let [view] = &self.schema.views[..] else { return None };
        self.integers_in(&[self.operand(view.source)])
    }

    /// What "each integer" means: those of the bullet's own lists, or else of the only list.
    pub fn listed_integers(&self) -> Option<Vec<Noun>> {
        let views = match (&self.declared[..], &self.schema.views[..]) {
            ([], [_]) => &[0],
            ([], _) => return None,
            (declared, _) => declared,
        };
        views.iter().map(|&view| self.list(&self.schema.views[view])?.items()).collect()
    }
}
