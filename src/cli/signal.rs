//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use gridmill::Stop;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Returns the flag that a signal raises. A second signal ends the process on the spot, for the
/// case where it is stuck writing to a pipe that nobody reads.
pub fn install() -> anyhow::Result<Stop> {
    let stop = Stop::new();
    let handler_stop = stop.clone();
    ctrlc::set_handler(move || {
        if INTERRUPTED.swap(true, Ordering::SeqCst) {
            std::process::exit(130);
        }
        handler_stop.raise();
    })
    .context("cannot listen for Ctrl-C")?;
    Ok(stop)
}

/// Whether a signal came. The flag alone does not say: a time limit or a failed write raises it too.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}
