//! Ctrl-C and SIGTERM. Work under way stops and reports; a program that is only waiting ends at once.

use crate::Exit;
use crate::engine::Limits;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Instant;

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static BUSY: Mutex<usize> = Mutex::new(0);

pub fn listen(exit: Exit) -> Result<(), String> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, RAISED.clone())
            .and_then(|_| signal_hook::flag::register_conditional_shutdown(signal, exit as i32, IDLE.clone()))
            .map_err(|error| format!("cannot listen for signals: {error}"))?;
    }
    Ok(())
}

pub fn is_raised() -> bool {
    RAISED.load(SeqCst)
}

/// Limits that stop at the deadline or at a signal.
pub fn limits(deadline: Option<Instant>) -> Limits {
    let mut limits = Limits::default();
    (limits.deadline, limits.interrupt) = (deadline, Some(RAISED.clone()));
    limits
}

/// While one of these lives, a signal does not end the process. After a signal, dropping the last one does.
pub struct Busy(Exit);

impl Busy {
    pub fn new(exit: Exit) -> Busy {
        *BUSY.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        IDLE.store(false, SeqCst);
        Busy(exit)
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        let mut busy = BUSY.lock().unwrap_or_else(PoisonError::into_inner);
        *busy -= 1;
        if *busy == 0 {
            IDLE.store(true, SeqCst);
            // Another thread may be waiting for input that never comes.
            if is_raised() {
                std::process::exit(self.0 as i32);
            }
        }
    }
}
