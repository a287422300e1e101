//! Apache Parquet, a page at a time.

use std::fs::File;
use std::io;

use parquet::basic::ConvertedType;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::{Field, reader::RowIter};
use parquet::schema::types::{Type, TypePtr};

use super::{Container, Opened};
use crate::files::panics::catch_panic;
use crate::files::read::recogniser::Records;
use crate::files::read::{Halt, InputFormat, Refusal, Sink, check_packing, decoding};

struct Rows {
    rows: RowIter<'static>,
    names: Vec<String>,
    records: Records,
    number: u64,
}

pub fn open(file: File, sink: &mut Sink) -> Opened {
    let reader = decoding(|| SerializedFileReader::new(file).map_err(damaged))?;
    for chunk in reader.metadata().row_groups().iter().flat_map(|group| group.columns()) {
        check_packing(chunk.compressed_size() as u64, chunk.uncompressed_size() as u64)?;
    }
    let schema = reader.metadata().file_metadata().schema();
    let (fields, others): (Vec<_>, _) = schema.get_fields().iter().cloned().partition(has_text);
    for name in others.iter().map(|field| field.name()) {
        sink.note(0, format_args!("the column {name:?} is skipped, since its type has no text"));
    }
    let names = fields.iter().map(|field| field.name().into()).collect();
    let wanted = Type::group_type_builder(schema.name()).with_fields(fields).build();
    let rows = wanted.and_then(|it| reader.into_iter().project(Some(it))).map_err(damaged)?;
    sink.format = Some(InputFormat::Parquet);
    sink.enter_rows(sink.part.name.clone());
    Ok(Box::new(Rows { rows, names, records: Records::default(), number: 0 }))
}

fn has_text(field: &TypePtr) -> bool {
    if field.is_group() {
        !field.get_fields().is_empty() && field.get_fields().iter().all(has_text)
    } else {
        field.get_basic_info().converted_type() != ConvertedType::INTERVAL
    }
}

impl Container for Rows {
    fn step(&mut self, sink: &mut Sink) -> Result<bool, Halt> {
        let row = decoding(|| self.rows.next().transpose().map_err(damaged))?;
        let Some(row) = row else { return Ok(false) };
        self.number += 1;
        let row = Vec::from_iter(row.into_columns().into_iter().map(|(_, field)| text(field)));
        sink.spend(self.number, row.iter().map(String::len).sum())?;
        self.records.read(&self.names, &row, self.number, sink).map(|()| true)
    }
}

fn damaged(error: ParquetError) -> Halt {
    let remedy = match error {
        ParquetError::NYI(_) => "save it again with zstd or snappy",
        _ => "it may be cut short, so copy it again",
    };
    Refusal::Io(io::Error::other(format!("{error}; {remedy}"))).at(0)
}

/// A list of cells prints with brackets and commas, which a grid may have.
fn text(field: Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text,
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into(),
        // A time beyond the calendar cannot be printed.
        other => catch_panic(|| other.to_string()).unwrap_or_else(|_| format!("{other:?}")),
    }
}
