//! The values of options, as people type them.

#[cfg(feature = "cli")]
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Lets serde read each of these types from the text that it parses.
#[macro_export]
macro_rules! deserialize_by_parsing {
    ($($type:ty),*) => {$(
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

/// Why `text` is none of these `names`.
pub fn not_one_of<'a>(text: &str, names: impl Iterator<Item = &'a str>) -> String {
    format!("'{text}' is not one of '{}'", Vec::from_iter(names).join("', '"))
}

/// `1000000`, `1_000_000`, `1,000,000`, `1e6`, `500k`, `2M` or `1.5M`, read without rounding.
pub fn count(text: &str) -> Result<u64, String> {
    let digits = text.trim().replace(['_', ','], "").to_ascii_lowercase();
    let suffixes = [('k', 3), ('m', 6), ('g', 9), ('b', 9)];
    let suffixed = suffixes
        .into_iter()
        .find_map(|(suffix, power)| Some((digits.strip_suffix(suffix)?, power)));
    let exact = || {
        let (number, power) = match (suffixed, digits.split_once('e')) {
            (Some(split), _) => split,
            (None, Some((number, power))) => (number, power.parse::<u32>().ok()?),
            (None, None) => (digits.as_str(), 0),
        };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let fraction = fraction.trim_end_matches('0');
        let scale = 10_u64.checked_pow(power.checked_sub(fraction.len().try_into().ok()?)?)?;
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(scale)
    };
    // A comma may only part thousands: `1,5M` is one and a half million in much of the world.
    let commas_are_plain = text
        .split(',')
        .skip(1)
        .all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
    exact()
        .filter(|_| commas_are_plain)
        .ok_or("write a whole number, such as 1000, 1_000_000, 1e6, 500k or 2M".into())
}

/// One of `all`, by its name. The help lists the names.
#[cfg(feature = "cli")]
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).map(move |text| {
        *all.iter().find(|&&value| name(value) == text).expect("it is one of the names")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly() {
        for text in ["1500000", "1_500_000", "1,500,000", "1.5e6", "15E5", "1500k", "1.5M", "1.50m"]
        {
            assert_eq!(count(text), Ok(1_500_000), "{text}");
        }
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
        for text in ["", "k", "-1", "1.5", "1.2345k", "1,5M", "1e20", "1e-3", "ten", "1e3k"] {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
