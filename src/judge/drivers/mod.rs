//! Turns a class with a method into a program.
//!
//! Every driver reads one scalar a line from stdin, an array after its count,
//! and writes the answer to a file as a TopCoder literal. A case is never source.

mod cpp;
mod java;
mod python;

use super::Resources;
use super::workspace::{Job, Workspace};
use crate::value::{Case, Scalar, Signature, Span, Value};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The exit code of a driver whose solution could not allocate.
pub const OUT_OF_MEMORY: i32 = 121;

const COMPILER_LIMITS: Resources =
    Resources { time: Duration::from_secs(60), memory_bytes: 4 << 30 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Java,
    Python,
}

pub struct Class<'a> {
    pub path: &'a Path,
    pub source: &'a str,
    pub signature: &'a Signature,
}

/// The job that runs a case, or the compiler's log.
pub type Built = Result<Job, String>;

impl Language {
    /// Also returns where the copy of the source is.
    pub fn build(
        self,
        class: &Class,
        limits: Resources,
        workspace: &Workspace,
    ) -> Result<(PathBuf, Built)> {
        match self {
            Language::Cpp => cpp::build(class, workspace),
            Language::Java => java::build(class, limits, workspace),
            Language::Python => python::build(class, workspace),
        }
    }

    /// Java holds its own heap to the memory limit, and needs room for a stack and for itself.
    pub fn process_limits(self, limits: Resources) -> Resources {
        match self {
            Language::Java => {
                Resources { memory_bytes: 2 * limits.memory_bytes + (1 << 30), ..limits }
            }
            _ => limits,
        }
    }
}

impl Class<'_> {
    fn folder(&self) -> Result<PathBuf> {
        Ok(std::path::absolute(self.path)?.with_file_name(""))
    }
}

/// A Rust file brings its own `main`.
pub fn rust(source: &Path, workspace: &Workspace) -> Result<Built> {
    let program = workspace.path("program");
    let options = ["rustc", "-O", "--edition=2021", "--crate-name=solution", "-o"];
    let compiler = Job::new(options).arg(&program).arg("--").arg(source);
    Ok(compile(&compiler, "Rust solutions need rustc", workspace)?
        .map(|_| Job::new([program]).confined()))
}

/// The compiler's log: `Ok` if it succeeded. `need` says what to install if it cannot start.
fn compile(compiler: &Job, need: &str, workspace: &Workspace) -> Result<Result<String, String>> {
    let ending = workspace.run(compiler, "", COMPILER_LIMITS).with_context(|| need.to_string())?;
    let log = workspace.log()?;
    Ok(match ending.trouble(COMPILER_LIMITS) {
        None => Ok(log),
        Some(_) if ending.status.code().is_some() => Err(log),
        Some((_, reason)) => Err(format!("the compiler did not finish: {reason}\n{log}")),
    })
}

/// Fills a template's `$NAME`s: those that every language has, then its own `fields`.
fn fill(template: &str, signature: &Signature, fields: &[(&str, &str)]) -> String {
    let arguments: Vec<_> = (0..signature.params.len()).map(|index| format!("a{index}")).collect();
    let template = template
        .replace("$OUT_OF_MEMORY", &OUT_OF_MEMORY.to_string())
        .replace("$CLASS", &signature.class)
        .replace("$METHOD", &signature.method)
        .replace("$ARGUMENTS", &arguments.join(", "));
    fields.iter().fold(template, |text, (name, value)| text.replace(name, value))
}

pub fn input(arguments: &[Value]) -> String {
    let mut text = String::new();
    for argument in arguments {
        if let Value::Array(items) = argument {
            text += &format!("{}\n", items.len());
        }
        text.extend(argument.scalars().iter().map(|scalar| scalar.bare() + "\n"));
    }
    text
}

/// Refuses a case that the method's own types cannot hold.
pub fn ensure_fits(signature: &Signature, case: &Case) -> Result<()> {
    for (ty, value) in signature.types().zip(case.arguments.iter().chain([&case.answer])) {
        let misfit = value.scalars().iter().find(|scalar| match **scalar {
            Value::Integer(number) => ty.scalar == Scalar::Int && !Span::INT.contains(number),
            Value::Char(c) => !c.is_ascii(),
            _ => false,
        });
        if let Some(misfit) = misfit {
            bail!("{misfit} does not fit the `{}` of {signature}", ty.scalar.single());
        }
    }
    Ok(())
}
