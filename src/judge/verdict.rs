//! The verdicts, and the short codes by which contestants know them.

use console::{StyledObject, style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// Finds the verdict of a code such as `WA`.
    pub fn with_code(code: &str) -> Option<Self> {
        use Verdict::*;
        let all = [
            Accepted,
            WrongAnswer,
            TimeLimit,
            MemoryLimit,
            RuntimeError,
            OutputLimit,
            CompileError,
        ];
        all.into_iter().find(|verdict| verdict.code() == code)
    }

    /// Returns the code, in colour on a terminal.
    pub fn styled(self) -> StyledObject<&'static str> {
        let code = style(self.code()).bold();
        if self == Verdict::Accepted { code.green() } else { code.red() }
    }

    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
            Verdict::CompileError => "CE",
        }
    }
}
