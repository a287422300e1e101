//! Keyword arguments, read into the library's values through serde, and refused in Python's own words.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

/// The name of a function, and those of its keywords that have not been taken yet. `None` is as good as
/// leaving one out.
#[derive(FromPyObject)]
pub struct Keywords<'py>(String, Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    /// The value whose fields are those keywords that have their names.
    pub fn take<T: DeserializeOwned>(&self) -> PyResult<T> {
        let mut last = "";
        T::deserialize(Fields { keywords: self, last: &mut last })
            .map_err(|it| self.refusal(last, it))
    }

    /// The value of one keyword.
    pub fn one<T: DeserializeOwned>(&self, name: &str) -> PyResult<Option<T>> {
        self.pop(name).map(T::deserialize).transpose().map_err(|it| self.refusal(name, it))
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.one(name)?.unwrap_or(false))
    }

    pub fn seconds(&self, name: &str) -> PyResult<Option<Duration>> {
        let span = self.one(name)?.map(Duration::try_from_secs_f64).transpose();
        span.map_err(|cause| self.wrong_value(name, cause))
    }

    pub fn threads(&self) -> PyResult<Option<NonZeroUsize>> {
        let threads = self.one::<NonZeroUsize>("threads")?;
        if threads.is_some_and(|threads| threads.get() > 4096) {
            return Err(self.wrong_value("threads", "the most is 4096"));
        }
        Ok(threads)
    }

    /// Refuses any keyword that is left.
    pub fn finish(&self) -> PyResult<()> {
        let Some((name, _)) = self.1.iter().find(|(_, value)| !value.is_none()) else {
            return Ok(());
        };
        Err(PyTypeError::new_err(format!(
            "{}() got an unexpected keyword argument '{name}'",
            self.0
        )))
    }

    pub fn wrong_value(&self, name: &str, cause: impl Display) -> PyErr {
        PyValueError::new_err(format!("{}() argument '{name}': {cause}", self.0))
    }

    fn pop(&self, name: &str) -> Option<Argument<'py>> {
        let value = self.1.call_method1("pop", (name, self.1.py().None())).ok()?;
        (!value.is_none()).then_some(Argument(value))
    }

    fn refusal(&self, name: &str, refusal: Refusal) -> PyErr {
        match refusal {
            Refusal::Type(..) => {
                PyTypeError::new_err(format!("{}() argument '{name}' {refusal}", self.0))
            }
            Refusal::Value(cause) => self.wrong_value(name, cause),
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("must be {0}, not {1}")]
    Type(&'static str, String),
    #[error("{0}")]
    Value(String),
}

impl serde::de::Error for Refusal {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Value(cause.to_string())
    }
}

/// Gives a struct its fields, and notes the `last` that it gave.
struct Fields<'a, 'py> {
    keywords: &'a Keywords<'py>,
    last: &'a mut &'static str,
}

impl<'de> Deserializer<'de> for Fields<'_, '_> {
    type Error = Refusal;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let given = names.iter().filter_map(|&name| Some((name, self.keywords.pop(name)?)));
        visitor.visit_map(MapDeserializer::new(given.inspect(|&(name, _)| *self.last = name)))
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Refusal> {
        unreachable!("keywords fill only structs")
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// The value of one keyword, or an item of it.
struct Argument<'py>(Bound<'py, PyAny>);

impl<'py> Argument<'py> {
    fn wrong_type(&self, wanted: &'static str) -> Refusal {
        Refusal::Type(wanted, self.0.get_type().name().map_or("that".into(), |it| it.to_string()))
    }

    /// A text, a path, a date, a number, or a range `(low, high)` whose ends may be `None`, as the command line
    /// would spell it.
    fn spelling(&self) -> Result<String, Refusal> {
        let is_number = |it: &Bound<'py, PyAny>| {
            it.is_instance_of::<PyFloat>()
                || it.is_instance_of::<PyInt>()
                || it.hasattr("is_integer").unwrap_or(false)
        };
        let end = |it: Bound<'py, PyAny>| {
            if it.is_none() { Some(String::new()) } else { is_number(&it).then(|| it.to_string()) }
        };
        let range = || {
            let (low, high) = self.0.cast::<PyTuple>().ok()?.extract().ok()?;
            Some(format!("{}-{}", end(low)?, end(high)?))
        };
        let path = || self.0.extract::<PathBuf>().ok()?.into_os_string().into_string().ok();
        let date = || self.0.call_method0("isoformat").ok()?.extract().ok();
        let is_plain = self.0.is_instance_of::<PyString>() || is_number(&self.0);
        is_plain
            .then(|| self.0.to_string())
            .or_else(range)
            .or_else(path)
            .or_else(date)
            .ok_or_else(|| self.wrong_type("str"))
    }

    /// The items of a list, or of a text with commas. Those of a dict are `key:value`.
    fn items(&self) -> Result<Vec<Self>, Refusal> {
        let text = |text: &str| Self(PyString::new(self.0.py(), text.trim()).into_any());
        if let Ok(dict) = self.0.cast::<PyDict>() {
            let item = |(key, value)| {
                Ok(text(&format!("{}:{}", Self(key).spelling()?, Self(value).spelling()?)))
            };
            dict.iter().map(item).collect()
        } else if let Ok(spelling) = self.spelling() {
            Ok(spelling.split(',').map(text).collect())
        } else {
            self.iterated().ok_or_else(|| self.wrong_type("str or list"))
        }
    }

    fn iterated(&self) -> Option<Vec<Self>> {
        self.0.try_iter().ok()?.map(|item| item.ok().map(Self)).collect()
    }
}

impl IntoDeserializer<'_, Refusal> for Argument<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Argument<'_> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if self.0.is_instance_of::<PyList>() {
            return self.deserialize_seq(visitor);
        }
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_string(self.spelling()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_some(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_bool(self.0.extract().map_err(|_| self.wrong_type("bool"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_f64(self.0.extract().map_err(|_| self.wrong_type("float"))?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let number = self.0.call_method0("__index__").map_err(|_| self.wrong_type("int"))?;
        let value = number.extract().ok().and_then(|it| visitor.visit_u64::<Refusal>(it).ok());
        value.ok_or_else(|| Refusal::Value(format!("{number} is out of range")))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        SeqDeserializer::new(self.items()?.into_iter()).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Refusal> {
        let items = self.iterated().ok_or_else(|| self.wrong_type("tuple"))?;
        SeqDeserializer::new(items.into_iter()).deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let dict = self.0.cast::<PyDict>().map_err(|_| self.wrong_type("dict"))?;
        visitor.visit_map(MapDeserializer::new(dict.iter().map(|(key, it)| (Self(key), Self(it)))))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char str bytes byte_buf unit unit_struct newtype_struct
        tuple_struct enum identifier ignored_any
    }
}
