//! Decides whether a case is valid: first by the constraints, and then by the user's `checkData`.
//!
//! A *bullet* is one constraint, as a statement lists it. tcrun can read most bullets, but not all.

use crate::cases::value::{Case, Signature, Value};
use crate::constraints::Constraints;
use crate::constraints::generator::Generator;
use crate::problems::{Problem, Tier};
use crate::statement::english::{self, Powers};
use crate::support::text::clip;
use anyhow::{Result, anyhow, ensure};

const MAX_LISTED_BULLETS: usize = 20;

/// The `checkData` of a rules file.
pub trait CheckData: Sync {
    /// Builds the method ahead of its first call, which would otherwise build it.
    fn prepare(&self) -> Result<()>;
    /// Says why a case is invalid, or returns `None` if it is valid. The case must already satisfy
    /// the constraints that tcrun has read.
    fn refusal(&self, arguments: &[Value]) -> Result<Option<String>>;
    /// Returns a note with the first thing that the method printed, if it printed anything.
    fn note(&self) -> Option<String>;
}

/// Where the constraints come from.
#[derive(Clone, Copy, Default)]
pub enum Origin {
    /// The constraints are declared in the code of a built-in problem.
    Declared(&'static Problem),
    /// The constraints are read from a statement.
    Statement(Powers),
    /// A text problem has no constraints, so tcrun can neither make nor shrink its cases.
    Nowhere,
    /// The user has listed the constraints in a file.
    #[default]
    Listed,
}

#[derive(Default)]
pub struct Validity {
    /// The constraints of the contest, which generated cases satisfy.
    pub constraints: Constraints,
    /// The wider limits within which a built-in solver works. Any other problem has none.
    pub(super) accepted: Constraints,
    pub origin: Origin,
    pub check_data: Option<Box<dyn CheckData>>,
}

impl Validity {
    pub(super) fn declared(problem: &'static Problem) -> Self {
        Validity {
            constraints: problem.constraints(Tier::Contest),
            accepted: problem.constraints(Tier::Accepted),
            origin: Origin::Declared(problem),
            check_data: None,
        }
    }

    /// Reads constraints from their English, in place of any earlier ones.
    pub(super) fn read(
        &mut self,
        bullets: &[String],
        origin: Origin,
        signature: &Signature,
        examples: &[Vec<Value>],
    ) {
        let powers = match origin {
            Origin::Statement(powers) => powers,
            _ => Powers::MaybeFlattened,
        };
        let examples: Vec<_> = examples.iter().map(Vec::as_slice).collect();
        self.constraints = english::read(bullets, signature, powers, &examples);
        self.constraints.bullets.extend(self.accepted.bullets.iter().cloned());
        self.origin = origin;
    }

    /// Whether all that makes a case valid is known, so that a case without a `refusal` is surely valid.
    pub fn is_complete(&self) -> bool {
        match self.origin {
            Origin::Declared(_) => true,
            Origin::Nowhere => false,
            _ => self.check_data.is_some() || Generator::new(&self.constraints).is_ok(),
        }
    }

    /// Fails if a constraint was not read and no `checkData` covers it. The error helps to reword it.
    pub fn ensure_all_read(&self) -> Result<()> {
        if self.check_data.is_some() {
            return Ok(());
        }
        let mut unread = String::new();
        for (text, why) in self.constraints.unread().take(MAX_LISTED_BULLETS) {
            let hint = english::hint(&self.constraints.schema, text, why);
            unread += &format!("\n  - {}\n    ({why})\n    {hint}", clip(text, 300));
        }
        ensure!(unread.is_empty(), "these constraints were not read:{unread}");
        Ok(())
    }

    /// Returns the constraints that a statement or the user has given. A built-in problem returns
    /// none, because its solver is meant to take cases beyond the contest's limits.
    pub fn stated(&self) -> Constraints {
        match self.origin {
            Origin::Declared(_) => Constraints::default(),
            _ => self.constraints.clone(),
        }
    }

    /// Whether a case satisfies the constraints that were read. This does not ask `checkData`.
    pub fn meets_constraints(&self, arguments: &[Value]) -> bool {
        self.constraints.check(arguments).is_ok()
    }

    /// Whether a case satisfies every possible reading of an ambiguous constraint, as a generated case must.
    pub fn meets_constraints_strictly(&self, arguments: &[Value]) -> bool {
        self.constraints.check_strictly(arguments).is_ok()
    }

    pub fn is_valid(&self, arguments: &[Value]) -> Result<bool> {
        Ok(self.meets_constraints(arguments) && self.refusal_by_rules(arguments)?.is_none())
    }

    /// Says why a case is invalid, or returns `None` if it is valid.
    pub fn refusal(&self, arguments: &[Value]) -> Result<Option<String>> {
        if let Some(why) = self.constraints.refusal(arguments) {
            return Ok(Some(why));
        }
        Ok(self.refusal_by_rules(arguments)?.map(|why| format!("checkData: {why}")))
    }

    /// Says why `checkData` refuses a case, or returns `None` if it accepts or there is no such method.
    pub fn refusal_by_rules(&self, arguments: &[Value]) -> Result<Option<String>> {
        match &self.check_data {
            Some(method) => method.refusal(arguments),
            None => Ok(None),
        }
    }

    /// Returns a warning for the report, if a built-in problem's limits are only assumed.
    pub fn caveat(&self) -> Option<String> {
        match self.origin {
            Origin::Declared(problem) if problem.limits_assumed => {
                Some(format!("the contest limits are assumed; see `tcrun show {}`", problem.id))
            }
            _ => None,
        }
    }

    /// Fails if a test is beyond the limits within which the built-in solver works.
    pub fn ensure_accepted(&self, class: &str, tests: &[Case]) -> Result<()> {
        for Case { origin, arguments, .. } in tests {
            if let Err((_, violation)) = self.accepted.check(arguments) {
                return Err(anyhow!("{origin}: {class}: {}", self.accepted.describe(&violation)));
            }
        }
        Ok(())
    }
}
