//! Waits for a socket to have data or for a child to end.
//!
//! One thread waits for both, because waking a second thread takes longer than a tiny case.

use std::io::{self, Read};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

/// A socket that has something to read once a child has ended.
pub struct Endings(UnixStream);

/// How a child ended.
pub struct Ending {
    pub status: u64,
    pub peak_bytes: u64,
}

impl Endings {
    pub fn new() -> io::Result<Self> {
        let (ours, handlers) = UnixStream::pair()?;
        ours.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, handlers)?;
        Ok(Endings(ours))
    }

    pub fn descriptor(&self) -> RawFd {
        self.0.as_raw_fd()
    }

    /// Forgets the endings so far, so that the descriptor waits for the next one.
    pub fn clear(&mut self) {
        _ = self.0.read(&mut [0; 64]);
    }

    /// Reaps this child and returns its ending, if it has ended.
    pub fn of(&mut self, child: i32) -> Option<Ending> {
        self.clear();
        let mut status = 0;
        // SAFETY: all zeroes is a valid `rusage`, and both pointers outlive the call.
        let (ended, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(child, &mut status, libc::WNOHANG, &mut usage), usage)
        };
        if ended == 0 {
            return None;
        }
        Some(Ending { status: status as u64, peak_bytes: bytes_of_maxrss(usage.ru_maxrss as u64) })
    }
}

/// Converts an `ru_maxrss`, which macOS gives in bytes and Linux in KiB.
pub fn bytes_of_maxrss(maxrss: u64) -> u64 {
    if cfg!(target_os = "macos") { maxrss } else { maxrss.saturating_mul(1024) }
}

/// Waits at most so long, and says which descriptors can be read or have closed. A signal cuts the
/// wait short.
pub fn wait_for<const N: usize>(descriptors: [Option<RawFd>; N], most: Duration) -> [bool; N] {
    let mut waits = descriptors.map(|fd| libc::pollfd {
        fd: fd.unwrap_or(-1),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the count given is the array's.
    unsafe { libc::poll(waits.as_mut_ptr(), N as libc::nfds_t, most.as_millis() as libc::c_int) };
    waits.map(|wait| wait.revents != 0)
}
