//! How a source in each language is built and run.

mod cargo_packages;
mod classes;
mod cpp_programs;
mod own_files;
#[cfg(target_os = "linux")]
mod precompiled_header;
mod programs;
mod python_helpers;
mod rust;
mod rust_contests;
mod starters;
mod text_programs;
mod untidy_classes;
