//! Plumbing that knows nothing of problems: text, hashes, the cache, folders and child processes.

pub mod by_reason;
pub mod cache;
pub mod digest;
pub mod note;
#[cfg(unix)]
pub mod process;
pub mod spool;
pub mod text;
pub mod walk;
