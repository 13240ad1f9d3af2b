//! What a case should be like. Uniform random values find few mistakes, so each quantity
//! gets a style of its own.

use super::Size;
use super::distribution::Style::{self, *};
use super::scale::{Axis, Scale};

#[derive(Clone, Copy, Debug)]
pub struct CasePlan {
    /// The styles from which each quantity picks its own. One that is listed twice is twice as likely.
    pub(super) lengths: &'static [Style],
    pub(super) values: &'static [Style],
    pub(super) is_small: bool,
    /// What lengths and values stay within, as far as the clauses let them.
    pub(super) caps: Option<Scale>,
}

const ANY_VALUES: &[Style] = &[
    Uniform, Uniform, Uniform, Uniform, Magnitude, Magnitude, Magnitude, Narrow, Narrow, Palette,
    NearMost, NearMost, Extremes, Ascending, Descending, Most, Round, Round,
];

impl CasePlan {
    pub fn of(size: Size) -> CasePlan {
        let (lengths, values): (&[_], &[_]) = match size {
            Size::Small => (&[Narrow], &[Narrow]),
            Size::Contest => (&[Most, Uniform, Uniform, Magnitude, Narrow], ANY_VALUES),
            Size::Max => (&[Most], ANY_VALUES),
        };
        CasePlan { lengths, values, is_small: size == Size::Small, caps: None }
    }

    /// Anywhere within a scale, and mostly near it.
    pub fn within(scale: Scale) -> CasePlan {
        CasePlan {
            lengths: &[Most, Most, Uniform],
            values: ANY_VALUES,
            is_small: false,
            caps: Some(scale),
        }
    }

    /// As near to a scale as can be.
    pub fn at(scale: Scale) -> CasePlan {
        CasePlan { lengths: &[Most], values: &[NearMost], is_small: false, caps: Some(scale) }
    }

    /// Every size at its least and at its most, with the values at their own extremes.
    pub fn corners() -> impl Iterator<Item = (String, CasePlan)> {
        const SIZES: [(&str, &[Style]); 2] = [("smallest", &[Least]), ("largest", &[Most])];
        const VALUES: [(&str, &[Style]); 6] = [
            ("least", &[Least]),
            ("most", &[Most]),
            ("equal", &[Equal]),
            ("ascending", &[Ascending]),
            ("descending", &[Descending]),
            ("extremes", &[Least, Most, Extremes]),
        ];
        SIZES.into_iter().flat_map(|(size, lengths)| {
            let corner = move |(name, values)| {
                (
                    format!("{size}-{name}"),
                    CasePlan { lengths, values, is_small: false, caps: None },
                )
            };
            VALUES.map(corner)
        })
    }

    /// The plan to fall back on after so many failed attempts: first other values, then sizes.
    pub(super) fn relaxed(mut self, failures: usize) -> CasePlan {
        if let Some(caps) = &mut self.caps {
            for (axis, patience) in [(Axis::Number, 1), (Axis::Item, 1), (Axis::Length, 8)] {
                let doublings = failures.saturating_sub(patience).min(63);
                caps.raise(axis, caps.get(axis).saturating_mul(1 << doublings));
            }
        }
        match failures {
            0..4 => self,
            4..12 if self.is_small => CasePlan { values: &[Narrow, Narrow, Ascending], ..self },
            4..24 if !self.is_small => {
                CasePlan { values: &[Uniform, Ascending, Descending, Most, Narrow], ..self }
            }
            12..60 if self.is_small => {
                CasePlan { values: &[Narrow, Magnitude, Descending], ..self }
            }
            24..32 => CasePlan { lengths: &[Uniform, Magnitude], values: ANY_VALUES, ..self },
            _ => CasePlan { lengths: &[Narrow, Narrow, Magnitude], values: ANY_VALUES, ..self },
        }
    }
}
