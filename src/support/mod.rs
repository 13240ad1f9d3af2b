//! Plumbing that knows nothing of problems: text, hashes, the cache, folders and child processes.

pub mod cache;
pub mod digest;
pub mod note;
#[cfg(unix)]
pub mod process;
pub mod text;
pub mod walk;
