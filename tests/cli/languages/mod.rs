//! How a source in each language is built and run.

mod cargo_packages;
mod classes;
mod contest_code;
mod own_files;
mod python_helpers;
mod rust;
mod rust_contests;
mod starters;
