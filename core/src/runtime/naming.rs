//! Enums whose variants have names.

/// Declares a public enum whose variants each have a name, by which they print, and serde knows them.
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $enum:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display, serde::Serialize)]
        #[display("{}", self.name())]
        pub enum $enum {
            $($(#[$variant_meta])* #[serde(rename = $name)] $variant,)*
        }

        impl<'de> serde::Deserialize<'de> for $enum {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text = String::deserialize(from)?;
                let refusal = || $crate::runtime::typed::not_one_of(&text, [$($name),*].into_iter());
                Self::named(&text).ok_or_else(|| serde::de::Error::custom(refusal()))
            }
        }

        impl $enum {
            /// Every one, in the order in which they are listed here.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name, in files and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The one with this name, in capitals or not.
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name))
            }
        }
    };
}
