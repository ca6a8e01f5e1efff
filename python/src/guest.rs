//! Long work as a guest of the interpreter: without the GIL, and with an ear for signals.

use crate::owner::lock;
use cpz_engine::Stopped;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

/// How often Python's signal handlers get to run.
const POLL: Duration = Duration::from_millis(20);

/// Does the work on a thread of its own, as only the caller's can run signal handlers. The listener gets the work's
/// messages on the caller's thread, and the work may run so many messages `ahead` of it.
///
/// An exception from either sets the `interrupt`, which the work must heed. It is returned beside the work's result.
pub fn work_and_listen<T: Send, M: Send>(
    py: Python,
    interrupt: &AtomicBool,
    ahead: usize,
    work: impl FnOnce(SyncSender<M>) -> T + Send,
    mut listen: impl FnMut(M) -> PyResult<()>,
) -> (T, Option<PyErr>) {
    let (sender, receiver) = sync_channel(ahead);
    let receiver = Mutex::new(receiver);
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| work(sender));
        let mut exception = None;
        loop {
            let heard = match py.detach(|| lock(&receiver).recv_timeout(POLL)) {
                Err(RecvTimeoutError::Disconnected) => break,
                _ if exception.is_some() => continue,
                Ok(message) => listen(message),
                Err(RecvTimeoutError::Timeout) => Ok(()),
            };
            exception = heard.and_then(|()| py.check_signals()).err();
            interrupt.fetch_or(exception.is_some(), Relaxed);
        }
        (py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic)), exception)
    })
}

/// As [`work_and_listen`], for work that sends nothing, and whose result is of no use after an exception.
pub fn work<T: Send>(py: Python, interrupt: &AtomicBool, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    // The sender is kept to the end, as its loss is the sign that the work is done.
    let (result, exception) = work_and_listen(py, interrupt, 0, |_sender: SyncSender<()>| work(), Ok);
    exception.map_or(result, Err)
}

/// The time after so many seconds; `None` if it is too far off to matter.
pub fn deadline(seconds: f64) -> PyResult<Option<Instant>> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(PyValueError::new_err(format!("expected a time limit of 0 or more seconds, found {seconds}")));
    }
    Ok(Duration::try_from_secs_f64(seconds).ok().and_then(|time| Instant::now().checked_add(time)))
}

/// The exception for a question that a limit has left with no answer.
pub fn unanswered(stopped: Stopped) -> PyErr {
    match stopped {
        Stopped::Memory => PyMemoryError::new_err(stopped.to_string()),
        _ => PyTimeoutError::new_err(stopped.to_string()),
    }
}

pub fn is_ctrl_c(py: Python, exception: &PyErr) -> bool {
    exception.is_instance_of::<PyKeyboardInterrupt>(py)
}
