use crate::support::text::grouped;
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Int,
    Long,
    Double,
    Char,
    String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub scalar: Scalar,
    pub is_array: bool,
}

/// The integers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: i64,
    pub max: i64,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    pub ty: Type,
    /// The problem's own range for an integer, to cite when one overflows its type.
    pub bounds: Option<Bounds>,
}

/// `class` and `method` are ASCII letters, digits and underscores, so they are safe in generated source.
#[derive(Clone, Debug)]
pub struct Signature {
    pub class: String,
    pub method: String,
    pub params: Vec<Param>,
    pub returns: Type,
}

impl Scalar {
    pub const fn single(self) -> Type {
        Type { scalar: self, is_array: false }
    }

    pub const fn array(self) -> Type {
        Type { scalar: self, is_array: true }
    }
}

impl Type {
    /// How many times a value can be indexed: twice for `String[]`.
    pub fn depth(self) -> usize {
        usize::from(self.is_array) + usize::from(self.scalar == Scalar::String)
    }
}

impl Bounds {
    pub const INT: Bounds = Bounds { min: i32::MIN as i64, max: i32::MAX as i64 };
    pub const LONG: Bounds = Bounds { min: i64::MIN, max: i64::MAX };

    pub fn contains(self, number: i64) -> bool {
        self.min <= number && number <= self.max
    }
}

/// An ID without what does not matter in it: letter case, `-` and `_`.
pub fn folded(id: &str) -> impl Iterator<Item = char> {
    id.chars().filter(|c| !matches!(c, '-' | '_')).map(|c| c.to_ascii_lowercase())
}

impl Signature {
    /// What any program does: it takes stdin, and gives stdout. Pairs with no statement have an empty `id`.
    pub fn of_program(id: &str) -> Self {
        let text = Scalar::String.single();
        let params = vec![Param { name: "stdin".into(), ty: text, bounds: None }];
        Signature { class: id.into(), method: "main".into(), params, returns: text }
    }

    pub fn is_named(&self, id: &str) -> bool {
        folded(&self.class).eq(folded(id))
    }

    /// The parameters' types, then the return type.
    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.params.iter().map(|param| param.ty).chain([self.returns])
    }

    /// Whether both are one problem's, whatever they call the parameters.
    pub fn is_same_as(&self, other: &Signature) -> bool {
        (&self.class, &self.method) == (&other.class, &other.method)
            && self.types().eq(other.types())
    }
}

/// As Java spells it.
impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let name = match self.scalar {
            Scalar::Int => "int",
            Scalar::Long => "long",
            Scalar::Double => "double",
            Scalar::Char => "char",
            Scalar::String => "String",
        };
        write!(f, "{name}{}", if self.is_array { "[]" } else { "" })
    }
}

impl Display for Bounds {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.min != self.max {
            write!(f, "{} to ", grouped(self.min))?;
        }
        f.write_str(&grouped(self.max))
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let params: Vec<_> = self.params.iter().map(|p| format!("{} {}", p.ty, p.name)).collect();
        write!(f, "{} {}({})", self.returns, self.method, params.join(", "))
    }
}
