//! `tcrun init` makes a practice folder.

use crate::commands::options;
use crate::languages::Language;
use crate::library::practice::{self, DEFAULT_LANGUAGE};
use crate::support::text::escaped;
use anyhow::{Context, Result};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Init {
    /// The folder to make. Nothing in it is overwritten
    dir: PathBuf,
    /// The extension of your solutions: rs, cpp, java, py or cs
    #[arg(long, value_name = "EXT", default_value = DEFAULT_LANGUAGE)]
    language: String,
    /// A folder of statements and tests; repeatable
    #[arg(long, value_name = "PATH")]
    library: Vec<PathBuf>,
    /// A folder of other people's solutions, which `submit` will build and run; repeatable
    #[arg(long, value_name = "PATH")]
    references: Vec<PathBuf>,
}

impl Init {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let language = self.language.trim_start_matches('.').to_lowercase();
        Language::with_extension(&language).context("--language")?;
        let kept = practice::init(&self.dir, &language, &self.library, &self.references)?;
        for file in kept {
            options::notes([format!("{} was there, and is left as it was", file.display())]);
        }
        // The user should know that naming such a folder lets its code run.
        for folder in &self.references {
            let folder = folder.display();
            options::notes([format!(
                "`submit` and `judge` will build and run the code in {folder}"
            )]);
        }
        let folder = escaped(&self.dir.to_string_lossy());
        Ok(writeln!(
            out,
            "made {folder}; in there, `tcrun list` shows the problems, and `tcrun new ID` starts one"
        )?)
    }
}
