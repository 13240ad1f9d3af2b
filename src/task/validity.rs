//! What makes a case valid: the bullets, and then the user's `checkData`.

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
    /// Builds the method, unless that is done. A call builds it too.
    fn prepare(&self) -> Result<()>;
    /// Says why the case is invalid, if it is. It is given only cases that keep the read bullets.
    fn refusal(&self, arguments: &[Value]) -> Result<Option<String>>;
    fn note(&self) -> Option<String>;
}

/// Where the bullets come from.
#[derive(Clone, Copy, Default)]
pub enum Origin {
    /// They are declared with one of our problems, which has its own generator.
    Declared(&'static Problem),
    Statement(Powers),
    /// Nothing tells what is valid, so no case can be made or shrunk.
    Nowhere,
    /// The user has listed them in a file.
    #[default]
    Listed,
}

#[derive(Default)]
pub struct Validity {
    /// What a contest's case keeps to.
    pub constraints: Constraints,
    /// What any given case must keep to, for our solver's sake.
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

    /// Whether a case that has no `refusal` is sure to be valid.
    pub fn is_complete(&self) -> bool {
        match self.origin {
            Origin::Declared(_) => true,
            Origin::Nowhere => false,
            _ => self.check_data.is_some() || Generator::new(&self.constraints).is_ok(),
        }
    }

    /// Refuses to go on past a bullet that nothing checks, and helps to reword it.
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

    /// The bullets that a statement or the user has stated. Ours are there to be exceeded.
    pub fn stated(&self) -> Constraints {
        match self.origin {
            Origin::Declared(_) => Constraints::default(),
            _ => self.constraints.clone(),
        }
    }

    pub fn keeps_bullets(&self, arguments: &[Value]) -> bool {
        self.constraints.check(arguments).is_ok()
    }

    /// In every sense that they may have, as a case of our own making must.
    pub fn keeps_bullets_strictly(&self, arguments: &[Value]) -> bool {
        self.constraints.check_strictly(arguments).is_ok()
    }

    pub fn is_valid(&self, arguments: &[Value]) -> Result<bool> {
        Ok(self.keeps_bullets(arguments) && self.refusal_by_rules(arguments)?.is_none())
    }

    /// Says why the case is invalid, if it is.
    pub fn refusal(&self, arguments: &[Value]) -> Result<Option<String>> {
        if let Some(why) = self.constraints.refusal(arguments) {
            return Ok(Some(why));
        }
        Ok(self.refusal_by_rules(arguments)?.map(|why| format!("checkData: {why}")))
    }

    pub fn refusal_by_rules(&self, arguments: &[Value]) -> Result<Option<String>> {
        self.check_data.as_ref().map_or(Ok(None), |method| method.refusal(arguments))
    }

    /// What a report should say of the bullets.
    pub fn caveat(&self) -> Option<String> {
        let Origin::Declared(problem) = self.origin else { return None };
        let words = format!("the contest limits are assumed; see `tcrun show {}`", problem.id);
        problem.limits_assumed.then_some(words)
    }

    /// Refuses a test that is past what our solver takes.
    pub fn ensure_accepted(&self, class: &str, tests: &[Case]) -> Result<()> {
        for Case { origin, arguments, .. } in tests {
            if let Err((_, violation)) = self.accepted.check(arguments) {
                return Err(anyhow!("{origin}: {class}: {}", self.accepted.describe(&violation)));
            }
        }
        Ok(())
    }
}
