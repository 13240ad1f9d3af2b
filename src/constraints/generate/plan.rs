//! What a case should be like. Uniform random values find few mistakes, so each level of each
//! argument gets a style of its own.

use crate::constraints::{Random, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Least,
    Most,
    Equal,
    Ascending,
    Descending,
    /// Within a few of zero, or of the bound nearest to it, so that values repeat.
    Narrow,
    NearMost,
    /// At or next to either end.
    Extremes,
    /// At or next to the middle, or to a power of two or of ten.
    Round,
    /// Of any order of magnitude.
    Magnitude,
    Uniform,
    /// A few values, some commoner than others.
    Palette,
}

use Style::*;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// What the lengths and the values are drawn from, one style for each level.
    pub(super) lengths: &'static [Style],
    pub(super) values: &'static [Style],
    pub(super) is_small: bool,
}

const ANY_VALUES: &[Style] = &[
    Uniform, Uniform, Uniform, Uniform, Magnitude, Magnitude, Magnitude, Narrow, Narrow, Palette,
    NearMost, NearMost, Extremes, Ascending, Descending, Most, Round, Round,
];

impl Plan {
    pub fn of(size: Size) -> Plan {
        let (lengths, values): (&[_], &[_]) = match size {
            Size::Small => (&[Narrow], &[Narrow]),
            Size::Contest => (&[Most, Uniform, Uniform, Magnitude, Narrow], ANY_VALUES),
            Size::Max => (&[Most], ANY_VALUES),
        };
        Plan { lengths, values, is_small: size == Size::Small }
    }

    /// Every size at its least and at its most, with the values at their own extremes.
    pub fn corners() -> impl Iterator<Item = (String, Plan)> {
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
                (format!("{size}-{name}"), Plan { lengths, values, is_small: false })
            };
            VALUES.map(corner)
        })
    }

    /// The plan to fall back on after so many failed attempts: first other values, then sizes.
    pub(super) fn relaxed(self, failures: usize) -> Plan {
        match failures {
            0..4 => self,
            4..12 if self.is_small => Plan { values: &[Narrow, Narrow, Ascending], ..self },
            4..24 if !self.is_small => {
                Plan { values: &[Uniform, Ascending, Descending, Most, Narrow], ..self }
            }
            12..60 if self.is_small => Plan { values: &[Narrow, Magnitude, Descending], ..self },
            24..32 => Plan { lengths: &[Uniform, Magnitude], values: ANY_VALUES, ..self },
            _ => Plan { lengths: &[Narrow, Narrow, Magnitude], values: ANY_VALUES, ..self },
        }
    }
}

/// A style, with the choices that stay the same throughout one level.
pub struct Brush {
    style: Style,
    /// How far `Narrow` and `NearMost` reach.
    reach: i128,
    /// Fractions of 2^32.
    palette: Vec<i128>,
}

/// Where a value is among its neighbours.
#[derive(Clone, Copy)]
pub struct Spot {
    pub index: usize,
    pub length: usize,
}

impl Brush {
    pub fn new(style: Style, reaches: &[i128], random: &mut Random) -> Self {
        let colours = random.pick(&[2, 3, 4, 6]);
        let palette = (0..colours).map(|_| random.below(1 << 32)).collect();
        Brush { style, reach: random.pick(reaches), palette }
    }

    /// Lets more different values be drawn, and keeps what it can of the style.
    pub fn widen(&mut self, is_length: bool) {
        self.reach = (self.reach + 1 + self.reach / 4).min(if is_length { 8 } else { 1 << 64 });
        self.style = match self.style {
            Most if is_length => Most,
            Least | Narrow => Narrow,
            Most | NearMost => NearMost,
            _ => Uniform,
        };
    }

    /// A rank from `low` to `high`. `zero` is the rank that 0 has, or would have.
    pub fn draw(&self, [low, zero, high]: [i128; 3], spot: Spot, random: &mut Random) -> i128 {
        let (count, zero) = (high - low + 1, zero.clamp(low, high));
        let mut between = |from: i128, to: i128| {
            let (from, to) = (from.max(low), to.min(high));
            from + random.below(to - from + 1)
        };
        // Each index has its own slice of the range, so that values rise strictly if they can.
        let slice = |index: usize| low + count * index as i128 / spot.length as i128;
        match self.style {
            Least => low,
            Most => high,
            Equal => low + ((count * self.palette[0]) >> 32),
            Ascending | Descending => {
                let index =
                    if self.style == Ascending { spot.index } else { spot.length - 1 - spot.index };
                between(slice(index), slice(index).max(slice(index + 1) - 1))
            }
            Narrow => between(zero - self.reach, zero + self.reach),
            NearMost => between(high - self.reach, high),
            Uniform => between(low, high),
            Extremes => random.pick(&[low, low, low + 1, high - 1, high, high]).clamp(low, high),
            Round => {
                let base: i128 = random.pick(&[2, 10]);
                let power = base.pow(random.below(i128::from(count.ilog(base)) + 1) as u32);
                let centre =
                    random.pick(&[low + count / 2, zero + power, zero + power, zero - power]);
                (centre + random.below(3) - 1).clamp(low, high)
            }
            Magnitude => {
                let reach = count >> random.below(i128::from(count.ilog2()) + 1);
                let (from, to) = (low.max(zero - reach), high.min(zero + reach));
                from + random.below(to - from + 1)
            }
            Palette => {
                let colour = random.index(self.palette.len()).min(random.index(self.palette.len()));
                low + ((count * self.palette[colour]) >> 32)
            }
        }
    }
}
