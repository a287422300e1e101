//! Shared by the commands: progress.
