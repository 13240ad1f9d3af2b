//! The judge's findings, for programs.

use super::{CaseResult, Outcome, Solution};
use serde_json::{Value, json};

impl Outcome {
    pub fn to_json(&self, solution: &Solution) -> Value {
        let case = |CaseResult { name, verdict, usage, .. }: &CaseResult| json!({"name": name, "verdict": verdict.code(), "seconds": usage.time.as_secs_f64(), "memory_bytes": usage.memory_bytes});
        let failure = match (&self.failure, &self.compiler_log) {
            (Some(failure), _) => {
                let (input, received, expected) = failure.texts(solution);
                let (received, expected) =
                    (received.as_deref().map(line), expected.as_deref().map(line));
                json!({"name": failure.trial.name, "input": input, "received": received, "expected": expected, "reason": failure.reason})
            }
            (_, Some(log)) => {
                json!({"name": null, "input": null, "received": null, "expected": null, "reason": log})
            }
            _ => Value::Null,
        };
        let cases: Vec<_> = self.results.iter().map(case).collect();
        json!({"solution": solution.name, "verdict": self.verdict().code(), "cases": cases, "failure": failure})
    }
}

fn line(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}
