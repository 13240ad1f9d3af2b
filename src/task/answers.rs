//! Decides whether an answer is right: by comparing it with a known one, or by asking a checker.

use super::{TaskArgs, quoted};
use crate::cases::format::TokenRules;
use crate::cases::value::{Case, Scalar, Signature, TOLERANCE, Type, Value};
use crate::problems::bundle::{SolverInput, bundle, checker_program};
use crate::problems::{Checker, Owner, Problem};
use crate::statement::{self, RightAnswers};
use anyhow::{Result, bail, ensure};

/// What a comparison or a checker says of an answer.
#[derive(Debug, PartialEq)]
pub enum Ruling {
    Right,
    Wrong(String),
    /// The case has no known answer, and nothing can tell without one.
    NeedsAnswer,
}

/// The `checkAnswer` of a rules file.
pub trait CheckAnswer: Sync {
    /// Builds the method ahead of its first call, which would otherwise build it.
    fn prepare(&self) -> Result<()>;
    fn answer_type(&self) -> Type;
    /// Says why `received` is wrong, or returns `None` if it is right.
    fn refusal(
        &self,
        arguments: &[Value],
        received: &Value,
        expected: &Value,
    ) -> Result<Option<String>>;
    /// Returns a note with the first thing that the method printed, if it printed anything.
    fn note(&self) -> Option<String>;
}

/// How a task's answers are judged.
pub struct Answers {
    /// A built-in problem has a solver, and so needs no reference.
    solver: Option<&'static Problem>,
    pub comparison: Comparison,
    pub tolerance: f64,
    /// How many right answers the statement seems to allow.
    right_answers: RightAnswers,
}

pub enum Comparison {
    /// An answer must equal the known one.
    Equality,
    /// An answer must have the same tokens as the known one. Text problems are compared in this way.
    Tokens(TokenRules),
    /// The checker of a built-in problem decides.
    BuiltIn(&'static Checker),
    /// The user's `checkAnswer` decides.
    Rules(Box<dyn CheckAnswer>),
}

impl Answers {
    pub(super) fn of(problem: &'static Problem) -> Self {
        let comparison = match &problem.checker {
            Some(checker) => Comparison::BuiltIn(checker),
            None => Comparison::Equality,
        };
        Answers {
            solver: Some(problem),
            comparison,
            tolerance: TOLERANCE,
            right_answers: RightAnswers::One,
        }
    }

    /// Reads from a statement's story its tolerance, and whether it allows several answers.
    pub(super) fn promised_in(story: &str, signature: &Signature) -> Self {
        let mut tolerance = TOLERANCE;
        if signature.returns.scalar == Scalar::Double
            && let Some(stated) = statement::tolerance(story)
        {
            // TopCoder never compared more strictly than its default, whatever a statement said.
            tolerance = stated.max(TOLERANCE);
        }
        Answers {
            solver: None,
            comparison: Comparison::Equality,
            right_answers: statement::right_answers(story),
            tolerance,
        }
    }

    pub(super) fn of_tokens(rules: TokenRules) -> Self {
        Answers {
            solver: None,
            comparison: Comparison::Tokens(rules),
            tolerance: rules.tolerance(),
            right_answers: RightAnswers::One,
        }
    }

    /// Applies the settings of the tests, then the command line, and then a `checkAnswer`. Each
    /// outranks the one before.
    pub(super) fn settle(
        &mut self,
        of_tests: Option<TokenRules>,
        args: &TaskArgs,
        check_answer: Option<Box<dyn CheckAnswer>>,
    ) -> Result<()> {
        if let Some(tolerance) = args.tolerance {
            ensure!(
                tolerance.is_finite() && tolerance >= 0.0,
                "--tolerance must be a number, 0 or more"
            );
            self.tolerance = tolerance;
        }
        if let Comparison::Tokens(rules) = &mut self.comparison {
            *rules = of_tests.unwrap_or(*rules);
            if let Some(tolerance) = args.tolerance {
                *rules = rules.with_tolerance(tolerance);
            }
            rules.ignores_case |= args.ignores_case;
            self.tolerance = rules.tolerance();
        } else {
            ensure!(
                !args.ignores_case,
                "--ignore-case is for a text problem; a method's strings have to match"
            );
        }
        if let Some(method) = check_answer {
            self.comparison = Comparison::Rules(method);
        }
        Ok(())
    }

    /// Returns the rules for comparing tokens, or `None` if answers are judged in some other way.
    pub fn token_rules(&self) -> Option<TokenRules> {
        if let Comparison::Tokens(rules) = self.comparison { Some(rules) } else { None }
    }

    /// Returns an option, such as `--ignore-case`, under which this wrong answer would be right.
    pub fn option_that_accepts(&self, received: &Value, expected: &Value) -> Option<String> {
        let rules = self.token_rules()?;
        let (received, expected) = (received.bytes().ok()?, expected.bytes().ok()?);
        let accepts = |rules: TokenRules| rules.difference(&received, &expected).is_none();
        if accepts(TokenRules { ignores_case: true, ..rules }) {
            return Some("--ignore-case".into());
        }
        let tolerance = [1e-6, 1e-5, 1e-4, 1e-3]
            .into_iter()
            .find(|&tolerance| accepts(rules.with_tolerance(tolerance)))?;
        Some(format!("--tolerance {tolerance:e}"))
    }

    /// Whether tcrun has a built-in solver for the problem.
    pub fn can_solve(&self) -> bool {
        self.solver.is_some()
    }

    /// Says why a pair's own answer is wrong, if the built-in solver shows that it is.
    pub fn refusal_by_solver(&self, pair: &Case) -> Option<String> {
        self.solver?.check(&pair.arguments, pair.answer.as_ref()?).err()
    }

    /// Returns the built-in solver, as the owner of a stream of cases.
    pub fn owner(&self) -> Option<Owner> {
        self.solver.map(Owner::ours)
    }

    /// Returns the source of the built-in solver, as one program.
    pub fn solver_program(&self, input: SolverInput) -> Option<Result<String>> {
        self.solver.map(|problem| bundle(problem, input))
    }

    /// Returns the source of the built-in checker, as one program.
    pub fn checker_program(&self) -> Option<String> {
        self.solver.and_then(checker_program)
    }

    pub fn solve(&self, arguments: &[Value]) -> Option<Value> {
        self.solver.map(|problem| problem.answer(arguments))
    }

    pub fn check_answer(&self) -> Option<&dyn CheckAnswer> {
        match &self.comparison {
            Comparison::Rules(method) => Some(&**method),
            _ => None,
        }
    }

    /// Whether the statement seems to allow several answers, while nothing can check one. A right
    /// answer may then be taken for a wrong one.
    pub fn lacks_checker(&self) -> bool {
        matches!(self.comparison, Comparison::Equality) && self.right_answers != RightAnswers::One
    }

    /// Whether the statement leaves no doubt that several answers are right.
    pub fn are_surely_several(&self) -> bool {
        self.right_answers == RightAnswers::Several
    }

    /// Makes the error for an answer that differs from the known one, where both may be right.
    pub fn cannot_tell(
        class: &str,
        case: &str,
        arguments: &[Value],
        difference: &str,
    ) -> anyhow::Error {
        anyhow::anyhow!(
            "no verdict: the statement allows any of several answers, and nothing can check one\n\
             on {case}: {difference}\ninput{}\n\
             Write a checkAnswer: `tcrun new {class} {class}.rules.py --rules` starts one, for the library or for --rules.",
            quoted(arguments)
        )
    }

    /// Rules on an answer to a case whose right answer may be unknown.
    pub fn ruling(
        &self,
        arguments: &[Value],
        received: &Value,
        expected: Option<&Value>,
    ) -> Result<Ruling> {
        let refusal = match (expected, self.check_answer()) {
            (Some(expected), _) => self.refusal(arguments, received, expected)?,
            (None, None) => return Ok(Ruling::NeedsAnswer),
            (None, Some(method)) => {
                let refusal = method.refusal(arguments, received, received)?;
                if refusal.is_none() && needs_answer(method, arguments, received)? {
                    return Ok(Ruling::NeedsAnswer);
                }
                refusal
            }
        };
        Ok(refusal.map_or(Ruling::Right, Ruling::Wrong))
    }

    /// Says why `received` is wrong, or returns `None` if it is right. `expected` is a right answer.
    pub fn refusal(
        &self,
        arguments: &[Value],
        received: &Value,
        expected: &Value,
    ) -> Result<Option<String>> {
        match &self.comparison {
            Comparison::Equality => Ok(received.check(expected, self.tolerance).err()),
            Comparison::Tokens(rules) => {
                let (received, expected) = (received.bytes()?, expected.bytes()?);
                Ok(rules.difference(&received, &expected).map(|difference| difference.reason()))
            }
            Comparison::BuiltIn(checker) => {
                Ok(checker.check(arguments, received, || expected.clone()).err())
            }
            Comparison::Rules(method) => {
                let refusal = method.refusal(arguments, received, expected)?;
                // If `checkAnswer` refuses the known answer too, the fault is in the rules.
                if refusal.is_some()
                    && let Some(why) = method.refusal(arguments, expected, expected)?
                {
                    bail!(
                        "checkAnswer refuses the known answer, {}: {why}\ninput{}",
                        expected.brief(),
                        quoted(arguments)
                    );
                }
                Ok(refusal)
            }
        }
    }
}

/// Rules that compare the two answers accept any answer against itself. Their acceptance means
/// something only if they also accept it against other answers.
fn needs_answer(method: &dyn CheckAnswer, arguments: &[Value], received: &Value) -> Result<bool> {
    let answer_type = method.answer_type();
    let mut others = vec![unlike(received, answer_type)];
    // A loop over the expected items accepts anything when there are none.
    if let Value::Array(items) = received
        && !items.is_empty()
    {
        others.push(Value::Array(items.iter().map(|item| unlike(item, answer_type)).collect()));
    }
    for other in others {
        if method.refusal(arguments, received, &other)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Makes the emptiest value of an answer's type that differs from that answer.
fn unlike(answer: &Value, answer_type: Type) -> Value {
    let [emptiest, next] = match answer_type.scalar {
        Scalar::Int | Scalar::Long => [0, 1].map(Value::Integer),
        Scalar::Double => [0.0, 1.0].map(Value::Double),
        Scalar::Char => ['?', '!'].map(Value::Char),
        Scalar::String => ["", "?"].map(|text| Value::String(text.into())),
    };
    match answer {
        Value::Array(items) if items.is_empty() => Value::Array(vec![emptiest]),
        Value::Array(_) => Value::Array(Vec::new()),
        scalar if scalar.matches(&emptiest, 0.5) => next,
        _ => emptiest,
    }
}
