//! Takes the place of `routes` where no solution can be run.

use crate::value::Value;
use anyhow::{Result, bail};

#[derive(Default)]
pub struct Routes {}

impl Routes {
    pub fn new(_: super::options::Debug) -> Self {
        Routes {}
    }

    pub fn answer(&mut self, class: &str, _: &[Value], _: usize) -> Result<Option<Value>> {
        bail!("your own solution to {class} can be run only on Linux and macOS")
    }

    pub fn refusal(
        &mut self,
        class: &str,
        _: &[Value],
        _: &Value,
        _: Option<Value>,
    ) -> Result<Option<String>> {
        bail!("an answer to {class} can be checked only on Linux and macOS")
    }

    pub fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}
