//! Declares a problem's signature and limits once, for everything else to follow.

use super::{Limit, Tier};
use crate::value::{Scalar, Signature, Type, Value};

/// What `declare!` implements.
pub trait Arguments {
    fn signature() -> Signature;
    fn limits(tier: Tier) -> &'static [Limit];
    fn from_values(values: Vec<Value>) -> Self;
    fn into_values(self) -> Vec<Value>;
}

/// A Rust type that stands for a TopCoder type.
pub trait Typed {
    const TYPE: Type;
    /// `value` was read as a `TYPE`, and is within its limits.
    fn from_value(value: Value) -> Self;
    fn into_value(self) -> Value;
}

macro_rules! typed_scalar {
    ($rust:ty, $scalar:ident, $variant:ident) => {
        impl Typed for $rust {
            const TYPE: Type = Scalar::$scalar.single();

            fn from_value(value: Value) -> Self {
                let Value::$variant(inner) = value else { unreachable!("read by its type") };
                inner as $rust
            }

            fn into_value(self) -> Value {
                Value::$variant(self.into())
            }
        }
    };
}

typed_scalar!(i32, Int, Integer);
typed_scalar!(i64, Long, Integer);
typed_scalar!(String, String, String);

impl<T: Typed> Typed for Vec<T> {
    const TYPE: Type = T::TYPE.scalar.array();

    fn from_value(value: Value) -> Self {
        let Value::Array(items) = value else { unreachable!("read by its type") };
        items.into_iter().map(T::from_value).collect()
    }

    fn into_value(self) -> Value {
        Value::Array(self.into_iter().map(T::into_value).collect())
    }
}

/// Defines the struct of a problem's arguments, and `limits(tier)` with a `Limit` for each field.
macro_rules! declare {
    ($class:ident . $method:ident -> $returns:ty {
        $($field:ident: $ty:ty = $name:literal, contest $contest:expr, accepted $accepted:expr;)+
    }) => {
        #[derive(Debug)]
        pub struct $class {
            $($field: $ty,)+
        }

        struct Limits {
            $($field: $crate::problems::Limit,)+
        }

        const fn limits(tier: $crate::problems::Tier) -> Limits {
            match tier {
                $crate::problems::Tier::Contest => Limits { $($field: $contest,)+ },
                $crate::problems::Tier::Accepted => Limits { $($field: $accepted,)+ },
            }
        }

        const _: () = {
            use $crate::problems::declare::{Arguments, Typed};
            use $crate::problems::{Limit, Tier};
            use $crate::value::{Param, Signature, Value};

            impl Arguments for $class {
                fn signature() -> Signature {
                    Signature {
                        class: stringify!($class).into(),
                        method: stringify!($method).into(),
                        params: vec![$(Param {
                            name: $name.into(),
                            ty: <$ty>::TYPE,
                            span: Some(limits(Tier::Accepted).$field.span),
                        },)+],
                        returns: <$returns>::TYPE,
                    }
                }

                fn limits(tier: Tier) -> &'static [Limit] {
                    match tier {
                        Tier::Contest => const { &[$($contest,)+] },
                        Tier::Accepted => const { &[$($accepted,)+] },
                    }
                }

                fn from_values(values: Vec<Value>) -> Self {
                    let mut values = values.into_iter();
                    let mut next = || values.next().expect("one for each field");
                    Self { $($field: Typed::from_value(next()),)+ }
                }

                fn into_values(self) -> Vec<Value> {
                    vec![$(self.$field.into_value(),)+]
                }
            }
        };
    };
}

pub(super) use declare;
