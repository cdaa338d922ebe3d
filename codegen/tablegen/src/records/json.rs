//! Writes records in the format of `llvm-tblgen --dump-json`.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use nojson::{DisplayJson, JsonFormatter, JsonObjectFormatter};

use super::{Dag, DagArg, Record, Records, Value};
use crate::Sources;
use crate::store::Data;

impl Records {
    /// Writes every def as `llvm-tblgen --dump-json` does. The writes are small, so buffer `out`.
    pub fn write_json(&self, sources: &Sources, mut out: impl Write) -> io::Result<()> {
        let mut defs: Vec<_> = self.defs().collect();
        defs.sort_by_key(|def| def.name());
        let classes = self.store.classes.keys().map(|&name| (self.store.name(name), Vec::new()));
        let mut instances: BTreeMap<_, _> = classes.collect();
        for def in &defs {
            for class in def.classes() {
                instances.entry(class.name()).or_default().push(def.name());
            }
        }
        let json = nojson::object(|object| {
            object.member("!instanceof", &instances)?;
            object.member("!tablegen_json_version", 1)?;
            object.members(defs.iter().map(|&def| (def.name(), record(def, sources))))
        });
        writeln!(out, "{json}")
    }
}

fn record(def: Record<'_>, sources: &Sources) -> impl DisplayJson {
    nojson::object(move |object| {
        let marked = def.data().shape.fields().iter().filter(|field| field.may_stay_open);
        let marked: Vec<_> = marked.map(|field| def.store.name(field.name)).collect();
        let places = [def.span()].into_iter().chain(def.instantiated_from()).map(|span| {
            let file = sources.name(span.file).rsplit(['/', '\\']).next().unwrap_or_default();
            format!("{file}:{}", sources.line_at(span.file, span.range().start).0)
        });
        object.member("!anonymous", def.is_anonymous())?;
        object.member("!fields", marked)?;
        object.member("!locs", places.collect::<Vec<_>>())?;
        object.member("!name", def.name())?;
        object.member("!superclasses", def.classes().map(Record::name).collect::<Vec<_>>())?;
        let mut fields: Vec<_> = def.fields().collect();
        fields.sort_by_key(|&(name, _)| name);
        object.members(fields.into_iter().map(|(name, value)| (name, AsJson(value))))
    })
}

/// Keeps the JSON library out of the public types.
struct AsJson<T>(T);

impl DisplayJson for AsJson<Value<'_>> {
    fn fmt(&self, json: &mut JsonFormatter<'_, '_>) -> fmt::Result {
        let Value { store, val } = self.0;
        match val.data {
            Data::Unset => json.value(()),
            Data::Bit(_) | Data::Int(_) => json.value(self.0.as_int()),
            Data::String(text) | Data::Code(text) => json.value(store.text(text)),
            Data::Bits(seq) | Data::List(seq) => json.array(|array| {
                array.elements(store.seq(seq).iter().map(|&val| AsJson(Value::new(store, val))))
            }),
            Data::Def(_)
            | Data::Dag(_)
            | Data::OpenField(_)
            | Data::OpenBit(..)
            | Data::OpenOperator(_) => json.object(|object| compound(object, self.0)),
        }
    }
}

impl DisplayJson for AsJson<DagArg<'_>> {
    fn fmt(&self, json: &mut JsonFormatter<'_, '_>) -> fmt::Result {
        json.array(|pair| {
            pair.element(AsJson(self.0.value))?;
            pair.element(self.0.name)
        })
    }
}

/// The members of a value that JSON has no form for, in the order of their names.
fn compound(object: &mut JsonObjectFormatter<'_, '_, '_>, value: Value<'_>) -> fmt::Result {
    if let Some(def) = value.as_record() {
        object.member("def", def.name())?;
        object.member("kind", "def")?;
    } else if let Some(parts) = value.as_dag() {
        dag(object, parts)?;
    } else if let Data::OpenBit(_, index) = value.val.data {
        object.member("index", index)?;
        object.member("kind", "varbit")?;
    } else if let Data::OpenField(_) = value.val.data {
        object.member("kind", "var")?;
    } else {
        object.member("kind", "complex")?;
    }
    object.member("printable", value.to_string())?;
    if let Data::OpenField(field) | Data::OpenBit(field, _) = value.val.data {
        object.member("var", value.store.name(field))?;
    }
    Ok(())
}

fn dag(object: &mut JsonObjectFormatter<'_, '_, '_>, dag: Dag<'_>) -> fmt::Result {
    object.member("args", nojson::array(|array| array.elements(dag.args().map(AsJson))))?;
    object.member("kind", "dag")?;
    if let Some(name) = dag.named_operator().name {
        object.member("name", name)?;
    }
    object.member("operator", AsJson(dag.operator()))
}
