//! Puts a starter into the user's template, which is a file such as `template.cpp` in the practice folder.

use super::Folder;
use crate::support::text::read_file;
use anyhow::Result;

/// The starter replaces the template's line that holds this word. Without one, it goes at the end.
const MARK: &str = "TCRUN_STARTER";

impl Folder {
    /// Returns the starter within the template, or alone if there is no template with that extension.
    pub fn in_template(&self, starter: &str, extension: &str) -> Result<String> {
        let path = self.root.join("template").with_extension(extension);
        if !path.exists() {
            return Ok(starter.to_string());
        }
        let template = read_file(&path)?;
        let has_main = |text: &str| {
            [" main(", " main ("].iter().any(|sign| text.to_lowercase().contains(sign))
        };
        // A template with a `main` is a whole program already, so it replaces the starter.
        if has_main(starter) && has_main(&template) {
            return Ok(template
                .split_inclusive('\n')
                .filter(|line| !line.contains(MARK))
                .collect());
        }
        // In Java and C#, imports must come before any class, so the starter's move to the top.
        let is_an_import =
            |line: &&str| line.starts_with("import ") || line.starts_with("using System");
        let (imports, rest): (Vec<_>, Vec<_>) =
            starter.split_inclusive('\n').partition(is_an_import);
        let rest = rest.concat();

        let mut lines: Vec<_> = template.lines().collect();
        let body = rest.trim_matches('\n');
        match lines.iter_mut().find(|line| line.contains(MARK)) {
            Some(line) => *line = body,
            None => lines.extend(["", body]),
        }
        let imports =
            imports.iter().map(|line| line.trim_end()).filter(|line| !template.contains(line));
        let top = lines.iter().position(|line| line.starts_with("package ")).map_or(0, |at| at + 1);
        lines.splice(top..top, imports);
        Ok(lines.join("\n") + "\n")
    }
}
