//! Counts, ranges and times, as people type them.

use std::num::NonZeroUsize;
use std::time::Duration;

use gridmill::jobs::Shard;
pub use gridmill::options::{count, one_of};

/// `200M`, `200MB`, `4G` or `4GiB`; at least a megabyte.
pub fn bytes(text: &str) -> Result<usize, String> {
    let size =
        text.parse::<bytesize::ByteSize>().ok().and_then(|size| size.as_u64().try_into().ok());
    size.filter(|&size| size >= 1_000_000)
        .ok_or("write a size of 1M or more, such as 200M or 4G".into())
}

/// `90s`, `10m`, `2h`, `1h30m`, or a number of seconds.
pub fn time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a time such as 90s, 10m or 2h".into())
}

pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= 4096);
    threads.ok_or("give a number from 1 to 4096")
}

/// `3/64`.
pub fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard = |(index, of): (&str, &str)| Shard::new(index.parse().ok()?, of.parse().ok()?);
    let advice = "write K/N with K from 0 to N - 1, such as 0/4 for the first of four";
    text.split_once('/').and_then(shard).ok_or(advice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_units_or_are_seconds() {
        assert_eq!(time("10m"), Ok(Duration::from_secs(600)));
        assert_eq!(time("0.5"), Ok(Duration::from_millis(500)));
        assert!(time("0s").is_err() && time("-3").is_err() && time("soon").is_err());
    }
}
