//! Learns how large a case the reference can answer, so that the user seldom waits for it in vain.
//!
//! Say that it passes the time limit on 24 numbers up to 10. It is then spared every case that has
//! at least as many numbers, and numbers at least as large. It is still asked about 8 numbers up to
//! 10^9, since it may have been the length alone that stopped it.
//!
//! This is only for the cases that tcrun draws from constraints. The user's own are always asked.

use crate::cases::value::Role;
use crate::constraints::generator::Scale;
use std::time::Duration;

/// After this many time limits of waiting in all, only cases that look quick are asked.
const BUDGET: f64 = 4.2;
/// After this many, none are.
const HARD_BUDGET: f64 = 5.0;
/// The cases that the user has asked for have a budget of this many failures instead.
const MAX_FAILURES: usize = 8;
/// These are shares of the time limit, above the time of the quickest run.
const QUICK: f64 = 0.025;
const SLOW: f64 = 0.125;

pub struct Reach {
    limit: Duration,
    /// The quickest run so far shows what starting costs.
    quickest: Duration,
    quick: Vec<Scale>,
    slow: Vec<Scale>,
    too_far: Vec<Scale>,
    failures: usize,
    /// The waiting so far, counted in time limits.
    waited: f64,
    /// Whether every case is treated as one that the user has asked for.
    is_patient: bool,
}

impl Reach {
    pub fn new(limit: Duration) -> Self {
        Reach {
            limit,
            quickest: limit,
            quick: Vec::new(),
            slow: Vec::new(),
            too_far: Vec::new(),
            failures: 0,
            waited: 0.0,
            is_patient: false,
        }
    }

    /// Makes the estimate patient, since an export needs every answer.
    pub fn wait_for_all(&mut self) {
        self.is_patient = true;
    }

    /// A run that takes less than this has no bearing on which cases are asked.
    pub fn least_slow(&self) -> Duration {
        self.limit.mul_f64(QUICK)
    }

    pub fn is_worth_asking(&self, scale: Scale, role: Role) -> bool {
        let is_past = |marks: &[Scale]| marks.iter().any(|&mark| scale.covers(mark));
        let role = if self.is_patient { Role::Requested } else { role };
        match role {
            _ if is_past(&self.too_far) => false,
            Role::Requested => self.failures < MAX_FAILURES || self.looks_quick(scale),
            Role::Replaceable if is_past(&self.slow) => false,
            _ => self.waited < BUDGET || self.waited < HARD_BUDGET && self.looks_quick(scale),
        }
    }

    fn looks_quick(&self, scale: Scale) -> bool {
        self.quick.iter().any(|mark| mark.covers(scale))
    }

    pub fn record_answer(&mut self, scale: Scale, time: Duration) {
        self.quickest = self.quickest.min(time);
        let share = (time - self.quickest).div_duration_f64(self.limit);
        if share < QUICK {
            if !self.looks_quick(scale) {
                self.quick.push(scale);
            }
            return;
        }
        self.waited += share;
        if share > SLOW && !self.looks_quick(scale) {
            self.slow.push(scale);
        }
    }

    pub fn record_failure(&mut self, scale: Scale, time: Duration) {
        self.failures += 1;
        self.waited += time.div_duration_f64(self.limit).min(1.0);
        // If a larger case was quick, it was not the size that stopped this one.
        if !self.quick.iter().any(|&mark| mark.covers(scale) && mark != scale) {
            self.too_far.push(scale);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::generator::Axis;

    const LIMIT: Duration = Duration::from_secs(2);

    fn scale(length: u64, item: u64) -> Scale {
        Scale::default().with(Axis::Length, length).with(Axis::Item, item)
    }

    #[test]
    fn a_failure_rules_out_only_what_is_as_large_on_every_axis() {
        let mut reach = Reach::new(LIMIT);
        reach.record_failure(scale(24, 10), LIMIT);
        let asked = [scale(24, 10), scale(50, 99), scale(8, 1 << 30), scale(50, 5)]
            .map(|scale| reach.is_worth_asking(scale, Role::Fixed));
        assert_eq!(asked, [false, false, true, true]);
    }

    #[test]
    fn a_failure_below_a_quick_case_rules_out_nothing() {
        let mut reach = Reach::new(LIMIT);
        reach.record_answer(scale(50, 99), Duration::from_millis(1));
        reach.record_failure(scale(24, 10), LIMIT);
        assert!(reach.is_worth_asking(scale(24, 10), Role::Fixed));
    }

    #[test]
    fn the_waiting_ends_but_for_the_cases_that_were_asked_for() {
        let mut reach = Reach::new(LIMIT);
        (0..5).for_each(|step| reach.record_failure(scale(50 - step, 50 + step), LIMIT));
        assert!(!reach.is_worth_asking(scale(2, 2), Role::Fixed));
        assert!(reach.is_worth_asking(scale(2, 2), Role::Requested));
    }
}
