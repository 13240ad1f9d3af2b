use super::arguments::{BOARD, CONTEST_CELLS, SHORTER_SIDE};
use crate::cases::value::Value;
use crate::constraints::generator::{Random, Size};
use crate::problems::HardCases;

pub fn random(random: &mut Random) -> Vec<Value> {
    let (mut height, mut width) = match random.size {
        Size::Small => (random.between(1, 3), random.between(2, 4)),
        Size::Contest => {
            let height = random.between(1, 4);
            let widest = CONTEST_CELLS / height;
            (height, random.between(widest / 2, widest))
        }
        Size::Max => (SHORTER_SIDE, random.extent(BOARD.sized(random).bounds, 0)),
    };
    if random.chance(50) {
        std::mem::swap(&mut height, &mut width);
    }
    let digit_percent = random.between(15, 50);
    let digits = random.pick(&["0112233", "12", "1234", "234", "0123456789"]).as_bytes();
    let mut mark =
        |_| if random.chance(digit_percent) { char::from(random.pick(digits)) } else { '.' };
    let board: Vec<String> = (0..height).map(|_| (0..width).map(&mut mark).collect()).collect();
    vec![board.into()]
}

pub fn hard() -> HardCases {
    vec![
        ("one-free-cell", "{.}".into()),
        ("digit-holds-no-mine", "{9}".into()),
        ("digit-is-only-a-ceiling", "{.5.}".into()),
        ("zero-reaches-the-corners", "{..., .0., ...}".into()),
        ("shared-cell-is-a-bad-buy", "{1.1, .9.}".into()),
        ("rows-do-not-wrap", "{..0, ...}".into()),
        ("odd-cycle", "{.1., 1.1, .1.}".into()),
        ("one-column", format!("{{{}}}", [".,1"; 11].join(","))),
        ("no-digits", format!("{{{0}, {0}}}", ".".repeat(11))),
        ("fullest-board", "{..2....3..., .....1....2}".into()),
    ]
}
