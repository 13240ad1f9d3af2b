//! The judge's findings, for programs.

use crate::judge::testing::{CaseResult, Outcome};
use serde_json::{Value, json};

impl Outcome {
    pub fn to_json(&self) -> Value {
        json!({
            "solution": self.solution.name,
            "verdict": self.verdict().code(),
            "cases": self.results.listed.iter().map(case).collect::<Vec<_>>(),
            "failure": self.failure_to_json(),
        })
    }

    fn failure_to_json(&self) -> Value {
        let (name, (input, received, expected), reason) = match (&self.failure, &self.compiler_log)
        {
            (Some(failure), _) => {
                let (input, received, expected) = failure.texts(&self.solution);
                (Some(&failure.case.name), (Some(input), received, expected), &failure.reason)
            }
            (None, Some(log)) => (None, (None, None, None), log),
            (None, None) => return Value::Null,
        };
        json!({
            "name": name,
            "input": input,
            "received": received.as_deref().map(line),
            "expected": expected.as_deref().map(line),
            "reason": reason,
        })
    }
}

fn case(CaseResult { name, verdict, usage, has_answer }: &CaseResult) -> Value {
    json!({
        "name": name,
        "verdict": verdict.code(),
        "seconds": usage.time.as_secs_f64(),
        "memory_bytes": usage.memory_bytes,
        "answered": has_answer,
    })
}

fn line(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}
