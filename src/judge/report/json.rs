//! The judge's findings, for programs.

use crate::judge::ledger::{CaseRow, CaseState};
use crate::judge::testing::Outcome;
use crate::judge::verdict::Verdict;
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

impl Outcome {
    /// Writes one line. The cases go out one by one, since a stress test may have millions.
    pub fn write_json(&self, out: &mut impl Write) -> Result<()> {
        write!(out, "{{\"cases\":")?;
        self.write_rows(case_that_ran, out)?;
        write!(out, ",\"failure\":{},\"left_out\":", self.failure_to_json())?;
        self.write_rows(case_left_out, out)?;
        let verdict = self.verdict().ok().map(Verdict::code);
        writeln!(
            out,
            ",\"solution\":{},\"verdict\":{}}}",
            json!(self.solution.name),
            json!(verdict)
        )?;
        Ok(())
    }

    /// Writes an array of the rows to which `to_json` gives a value.
    fn write_rows(
        &self,
        to_json: fn(&CaseRow) -> Option<Value>,
        out: &mut impl Write,
    ) -> Result<()> {
        write!(out, "[")?;
        let mut separator = "";
        for row in self.ledger.rows() {
            if let Some(value) = to_json(&row?) {
                write!(out, "{separator}{value}")?;
                separator = ",";
            }
        }
        Ok(write!(out, "]")?)
    }

    fn failure_to_json(&self) -> Value {
        if let Some(log) = &self.compiler_log {
            return json!({"name": null, "input": null, "received": null, "expected": null, "reason": log});
        }
        let Some(failure) = &self.failure else { return Value::Null };
        let (input, received, expected) = failure.texts(&self.solution);
        json!({
            "name": failure.case.name,
            "input": input,
            "received": received.as_deref().map(without_newline),
            "expected": expected.as_deref().map(without_newline),
            "reason": failure.reason,
        })
    }
}

fn case_that_ran(row: &CaseRow) -> Option<Value> {
    if row.state.is_left_out() {
        return None;
    }
    Some(json!({
        "name": row.name,
        "verdict": row.state.verdict().map(Verdict::code),
        "seconds": row.time.as_secs_f64(),
        "memory_bytes": row.memory_bytes,
        "answered": row.has_answer,
    }))
}

fn case_left_out(row: &CaseRow) -> Option<Value> {
    let CaseState::LeftOut(reason) = &row.state else { return None };
    Some(json!({"name": row.name, "reason": reason}))
}

fn without_newline(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}
