//! Asking long work to end early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that long work looks at many times a second. Clones share the flag, so that one thread
/// can stop another.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    raised: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

/// A stop that is raised when `flag` is set, which is all that a signal handler can do.
impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { raised: flag, parent: None }
    }
}

/// The work was given up because its [`Stop`] was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before the work was done")]
pub struct Stopped;

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all work that holds this flag to end. It cannot be lowered again.
    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the flag was raised.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed) || self.parent.as_deref().is_some_and(Self::is_raised)
    }

    /// A flag that is raised whenever this one is, and can also be raised alone.
    #[doc(hidden)]
    pub fn child(&self) -> Self {
        Self { raised: Arc::default(), parent: Some(self.clone().into()) }
    }

    /// For use with `?` inside long loops.
    #[inline]
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_raised() { Err(Stopped) } else { Ok(()) }
    }
}
