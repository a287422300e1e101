//! Shared by the commands: grading.
