//! Ctrl-C and SIGTERM. Work under way stops and reports; a program that is only waiting ends at once.
//! One that cannot report, as nobody reads its output, ends a little later.

use crate::drafts;
use crate::engine::Limits;
use crate::exit::Exit;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// After a signal, a write that takes longer than this is given up.
const PATIENCE: Duration = Duration::from_millis(500);

static WRITES_BEGUN: AtomicU64 = AtomicU64::new(0);
static WRITES_ENDED: AtomicU64 = AtomicU64::new(0);

/// Whether a signal has come.
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// How many [`Busy`] guards are alive.
static BUSY_GUARDS: Mutex<usize> = Mutex::new(0);

/// Whether there are none, in a form that a signal handler can read.
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// Takes over the signals. One that finds the program idle ends it with `exit`.
pub fn listen(exit: Exit) -> Result<(), String> {
    let cannot_listen = |error| format!("cannot listen for signals: {error}");
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, RAISED.clone()).map_err(cannot_listen)?;
        flag::register_conditional_shutdown(signal, exit as i32, IDLE.clone()).map_err(cannot_listen)?;
    }
    std::thread::Builder::new().spawn(move || watch_writes(exit)).map_err(cannot_listen)?;
    Ok(())
}

/// A write to a full pipe carries on after a signal, so only another thread can end it.
fn watch_writes(exit: Exit) {
    loop {
        let begun = if is_raised() { WRITES_BEGUN.load(SeqCst) } else { 0 };
        std::thread::sleep(PATIENCE);
        if WRITES_ENDED.load(SeqCst) < begun {
            signal_hook::low_level::exit(exit as i32);
        }
    }
}

/// Does a write that may block.
pub fn writing<T>(write: impl FnOnce() -> T) -> T {
    WRITES_BEGUN.fetch_add(1, SeqCst);
    let outcome = write();
    WRITES_ENDED.fetch_add(1, SeqCst);
    outcome
}

pub fn is_raised() -> bool {
    RAISED.load(SeqCst)
}

/// The flag that a signal raises.
pub fn flag() -> Arc<AtomicBool> {
    RAISED.clone()
}

/// Limits that stop at a signal, or once `time_limit` has passed since `began`.
pub fn limits(began: Instant, time_limit: Option<Duration>) -> Limits {
    let deadline = time_limit.and_then(|limit| began.checked_add(limit));
    Limits::default().with_deadline(deadline).with_interrupt(flag())
}

/// While one of these lives, a signal does not end the process. After a signal, dropping the last one does.
pub struct Busy {
    exit: Exit,
}

impl Busy {
    pub fn new(exit: Exit) -> Busy {
        *BUSY_GUARDS.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        IDLE.store(false, SeqCst);
        Busy { exit }
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        let mut guards = BUSY_GUARDS.lock().unwrap_or_else(PoisonError::into_inner);
        *guards -= 1;
        if *guards == 0 {
            IDLE.store(true, SeqCst);
            // Another thread may be waiting for input that never comes.
            if is_raised() {
                drafts::exit(self.exit);
            }
        }
    }
}
