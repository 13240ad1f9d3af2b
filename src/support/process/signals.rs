//! Holds back the signals that would end this process before it has cleaned up.

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, c_int};
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};

static CAUGHT: AtomicI32 = AtomicI32::new(0);
static HOLDERS: AtomicUsize = AtomicUsize::new(0);

/// While any such value lives, Ctrl-C and its like are only noted. The signal takes effect when the
/// last one is dropped.
pub struct Interrupts;

impl Interrupts {
    pub fn defer() -> Self {
        extern "C" fn catch(signal: c_int) {
            CAUGHT.store(signal, Ordering::SeqCst);
        }
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            handle(signal, catch);
        }
        HOLDERS.fetch_add(1, Ordering::SeqCst);
        Interrupts
    }

    /// Whether a signal has come, so that the work at hand should be given up.
    pub fn are_pending() -> bool {
        CAUGHT.load(Ordering::SeqCst) != 0
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        if HOLDERS.fetch_sub(1, Ordering::SeqCst) == 1 && Interrupts::are_pending() {
            signal_hook::low_level::emulate_default_handler(CAUGHT.load(Ordering::SeqCst)).ok();
        }
    }
}

/// Makes a write past `ulimit -f` an error, which can be cleaned up after.
pub fn survive_file_size_limit() {
    extern "C" fn pass(_: c_int) {}
    handle(libc::SIGXFSZ, pass);
}

/// Installs a handler, which also cuts a waiting read short. A signal that is ignored, as under
/// `nohup`, stays ignored.
fn handle(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: all zeroes is a valid `sigaction`, and the handlers touch only an atomic.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        if action.sa_sigaction != libc::SIG_IGN {
            (action.sa_sigaction, action.sa_flags) = (handler as libc::sighandler_t, 0);
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}
