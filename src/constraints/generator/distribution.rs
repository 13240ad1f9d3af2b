//! How the numbers of one quantity are drawn.
//!
//! A draw gives a rank in the quantity's domain, so the gaps in a domain need no care.

use super::Random;
use crate::cases::value::Scalar;
use crate::constraints::{Operand, SCALE, Set};
use Style::*;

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

/// The choices of how far `Narrow` and `NearMost` reach.
const LENGTH_REACHES: &[i128] = &[2, 3, 4, 6];
const CHARACTER_REACHES: &[i128] = &[1, 2, 3];
const DOUBLE_REACHES: &[i128] = &[SCALE, 10 * SCALE];
const ELEMENT_REACHES: &[i128] = &[1, 2, 4, 9];
const SCALAR_REACHES: &[i128] = &[2, 5, 9, 20];

const PALETTE_SIZES: &[usize] = &[2, 3, 4, 6];

/// A style, with the choices that stay the same throughout one quantity.
pub struct Distribution {
    style: Style,
    reach: i128,
    /// Points of the range, each as a fraction of 2^32.
    palette: Vec<i128>,
    /// How far from 0 a draw may go.
    pub cap: Option<i128>,
}

/// The ranks that a draw may give, and the rank that 0 has or would have.
#[derive(Clone, Copy)]
pub struct Ranks {
    pub low: i128,
    pub zero: i128,
    pub high: i128,
}

impl Distribution {
    pub fn of_lengths(style: Style, random: &mut Random) -> Self {
        Distribution::new(style, LENGTH_REACHES, random)
    }

    pub fn of_values(style: Style, operand: &Operand, random: &mut Random) -> Self {
        match (style, operand.scalar) {
            // No character is smaller than another, and a brute force takes them all alike.
            (Narrow | Magnitude, Scalar::Char | Scalar::String) => {
                let style = random.pick(&[Narrow, Palette, Uniform]);
                Distribution::new(style, CHARACTER_REACHES, random)
            }
            (_, Scalar::Double) => Distribution::new(style, DOUBLE_REACHES, random),
            _ if operand.arrays > 0 => Distribution::new(style, ELEMENT_REACHES, random),
            _ => Distribution::new(style, SCALAR_REACHES, random),
        }
    }

    fn new(style: Style, reaches: &[i128], random: &mut Random) -> Self {
        let size = random.pick(PALETTE_SIZES);
        let palette = (0..size).map(|_| random.below(1 << 32)).collect();
        Distribution { style, reach: random.pick(reaches), palette, cap: None }
    }

    /// Lets more different numbers be drawn, and keeps what it can of the style.
    pub fn widen(&mut self, is_length: bool) {
        self.reach = (self.reach + 1 + self.reach / 4).min(if is_length { 8 } else { 1 << 64 });
        self.cap = self.cap.map(|cap| (cap + 1 + cap / 4).min(1 << 90));
        self.style = match self.style {
            Most if is_length => Most,
            Least | Narrow => Narrow,
            Most | NearMost => NearMost,
            _ => Uniform,
        };
    }

    /// The rank for item `index` of `length` items. A number that is no item is item 0 of 1.
    pub fn draw(&self, ranks: Ranks, index: usize, length: usize, random: &mut Random) -> i128 {
        let Ranks { low, high, .. } = ranks;
        let zero = ranks.zero.clamp(low, high);
        let count = high - low + 1;
        let from_palette = |choice: usize| low + ((count * self.palette[choice]) >> 32);
        match self.style {
            Least => low,
            Most => high,
            Equal => from_palette(0),
            Ascending => ranks.in_slice(index, length, random),
            Descending => ranks.in_slice(length - 1 - index, length, random),
            Narrow => ranks.between(zero - self.reach, zero + self.reach, random),
            NearMost => ranks.between(high - self.reach, high, random),
            Uniform => ranks.between(low, high, random),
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
                ranks.between(zero - reach, zero + reach, random)
            }
            Palette => {
                let size = self.palette.len();
                from_palette(random.index(size).min(random.index(size)))
            }
        }
    }
}

impl Ranks {
    /// Those whose numbers are within `cap` of 0. If there are none, as many of the nearest.
    pub fn capped(self, cap: i128, domain: &Set) -> Ranks {
        let low = domain.count_below(-cap).max(self.low);
        let high = (domain.count_below(cap + 1) - 1).min(self.high);
        if low <= high {
            return Ranks { low, high, ..self };
        }
        let nearest = self.zero.clamp(self.low, self.high);
        Ranks { low: self.low.max(nearest - cap), high: self.high.min(nearest + cap), ..self }
    }

    /// Any of them that is also from `from` to `to`.
    fn between(self, from: i128, to: i128, random: &mut Random) -> i128 {
        let from = from.max(self.low);
        from + random.below(to.min(self.high) - from + 1)
    }

    /// Each index has its own slice of the ranks, so that values rise strictly if they can.
    fn in_slice(self, index: usize, length: usize, random: &mut Random) -> i128 {
        let count = self.high - self.low + 1;
        let start = |index: usize| self.low + count * index as i128 / length as i128;
        self.between(start(index), start(index).max(start(index + 1) - 1), random)
    }
}
