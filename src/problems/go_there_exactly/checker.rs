//! Takes the walk, step by step.

pub fn verify(r1: i32, c1: i32, r2: i32, c2: i32, s: i32, walk: &str) -> Result<(), String> {
    if let Some(step) = walk.chars().find(|step| !"UDLR".contains(*step)) {
        return Err(format!("{step:?} is not one of the steps U, D, L and R"));
    }
    let steps = s as usize;
    if walk.len() != steps {
        return Err(format!("the walk has length {}, not {steps}", walk.len()));
    }
    let goal = (i64::from(r2), i64::from(c2));
    let mut at = (i64::from(r1), i64::from(c1));
    for (taken, step) in (1..).zip(walk.chars()) {
        at.0 += i64::from(step == 'D') - i64::from(step == 'U');
        at.1 += i64::from(step == 'R') - i64::from(step == 'L');
        if at == goal && taken < steps {
            return Err(format!("on the goal after step {taken} of {steps}"));
        }
    }
    if at == goal { Ok(()) } else { Err(format!("the walk ends on {at:?}, not {goal:?}")) }
}
