//! Lists and kills the processes that a child has started, in each system's own way.

use rustix::process::{Pid, Signal, WaitOptions, kill_process, wait};
use std::time::{Duration, Instant};

/// Most Linux kernels list a thread's children in this file.
const OWN_CHILDREN: &str = "/proc/thread-self/children";

pub struct Process {
    pub id: i32,
    pub resident_bytes: u64,
}

/// Makes this process the parent of any descendant whose own parent ends.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid())).ok();
}

pub fn kill(process: i32) {
    if let Some(process) = Pid::from_raw(process) {
        kill_process(process, Signal::KILL).ok();
    }
}

/// Kills and reaps what a child that has ended has left behind.
pub fn kill_all(child: i32) {
    // Orphans have become our own children, so the work is done when we have no child left.
    let deadline = Instant::now() + Duration::from_secs(2);
    while Instant::now() < deadline {
        match wait(WaitOptions::NOHANG) {
            Err(_) => return,
            Ok(None) => list(child).iter().for_each(|process| kill(process.id)),
            Ok(Some(_)) => (),
        }
    }
}

/// Returns every descendant of this process.
#[cfg(not(target_os = "macos"))]
pub fn list(_child: i32) -> Vec<Process> {
    if !std::path::Path::new(OWN_CHILDREN).exists() {
        return search_all_processes();
    }
    let mut found = Vec::new();
    let mut waiting = children_of("self");
    while let Some(id) = waiting.pop() {
        found.extend(parent_and_process(&id).map(|(_, process)| process));
        waiting.extend(children_of(&id));
    }
    found
}

/// Returns the children of each thread of a process.
#[cfg(not(target_os = "macos"))]
fn children_of(id: &str) -> Vec<String> {
    let mut children = Vec::new();
    for thread in std::fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
        let list = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        children.extend(list.split_whitespace().map(String::from));
    }
    children
}

/// Finds the descendants on a kernel that does not list children. This reads a file for each
/// process of the machine, which takes milliseconds.
#[cfg(not(target_os = "macos"))]
fn search_all_processes() -> Vec<Process> {
    let with_parent = |entry: std::fs::DirEntry| parent_and_process(entry.file_name().to_str()?);
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others: Vec<(i32, Process)> = entries.filter_map(with_parent).collect();

    let mut found = Vec::new();
    let mut parents = vec![std::process::id() as i32];
    while let Some(parent) = parents.pop() {
        for (_, process) in others.extract_if(.., |other| other.0 == parent) {
            parents.push(process.id);
            found.push(process);
        }
    }
    found
}

/// Returns the parent's id and the process itself, if it still exists.
#[cfg(not(target_os = "macos"))]
fn parent_and_process(id: &str) -> Option<(i32, Process)> {
    let number = id.parse().ok()?;
    let stat = std::fs::read(format!("/proc/{id}/stat")).ok()?;
    // The fields are counted from the end of the name, which may hold anything.
    let stat = String::from_utf8_lossy(&stat);
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let page_bytes = rustix::param::page_size() as u64;
    let resident_bytes = fields.get(21)?.parse::<u64>().ok()? * page_bytes;
    Some((fields[1].parse().ok()?, Process { id: number, resident_bytes }))
}

/// Returns the memory that the child itself holds now.
pub fn resident_bytes(child: i32) -> u64 {
    #[cfg(not(target_os = "macos"))]
    let own = parent_and_process(&child.to_string()).map(|(_, process)| process);
    #[cfg(target_os = "macos")]
    let own = list(child).into_iter().find(|process| process.id == child);
    own.map_or(0, |process| process.resident_bytes)
}

/// Whether a server's run has left processes behind. `child` is the server.
pub fn has_orphans(child: i32) -> bool {
    // Such processes have become our own children, beside the server.
    match std::fs::read_to_string(OWN_CHILDREN) {
        Ok(children) => children.split_whitespace().count() > 1,
        Err(_) => list(child).len() > 1,
    }
}

/// Returns the child's process group, since macOS lets no process adopt orphans.
#[cfg(target_os = "macos")]
pub fn list(child: i32) -> Vec<Process> {
    let mut ids = [0_i32; 1024];
    // SAFETY: the size given is the buffer's.
    unsafe { libc::proc_listpgrppids(child, ids.as_mut_ptr().cast(), size_of_val(&ids) as i32) };
    let process = |id| {
        // SAFETY: all zeroes is a valid `proc_taskinfo`, and the size given is its own.
        let task = unsafe {
            let mut task: libc::proc_taskinfo = std::mem::zeroed();
            let size = size_of_val(&task) as i32;
            libc::proc_pidinfo(id, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
            task
        };
        Process { id, resident_bytes: task.pti_resident_size }
    };
    ids.into_iter().filter(|&id| id > 0).map(process).collect()
}
