//! Writes records in the format of `llvm-tblgen --dump-json`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{DagArg, Record, Records, Value};
use crate::Sources;
use crate::json::Quoted;
use crate::store::Data;

impl Records {
    /// Writes every def as `llvm-tblgen --dump-json` does. The writes are small, so buffer `out`.
    pub fn write_json(&self, sources: &Sources, mut out: impl Write) -> io::Result<()> {
        let out: &mut dyn Write = &mut out;
        let mut defs: Vec<_> = self.defs().collect();
        defs.sort_by_key(|def| def.name());
        let classes = self.store.classes.keys().map(|&name| (self.store.name(name), Vec::new()));
        let mut instances: BTreeMap<_, _> = classes.collect();
        for def in &defs {
            def.classes().for_each(|class| instances.entry(class.name()).or_default().push(def));
        }

        enclose(out, "{\"!instanceof\":{", instances, "}", |out, (class, defs)| {
            write!(out, "{}:", Quoted(class))?;
            strings(out, defs.iter().map(|def| def.name()))
        })?;
        write!(out, ",\"!tablegen_json_version\":1")?;
        for def in defs {
            write!(out, ",{}:", Quoted(def.name()))?;
            record(out, def, sources)?;
        }
        writeln!(out, "}}")
    }
}

fn record(out: &mut dyn Write, def: Record<'_>, sources: &Sources) -> io::Result<()> {
    write!(out, "{{\"!anonymous\":{},\"!fields\":", def.is_anonymous())?;
    let marked = def.data().shape.fields().iter().filter(|field| field.may_stay_open);
    strings(out, marked.map(|field| def.store.name(field.name)))?;
    write!(out, ",\"!locs\":")?;
    let places = [def.span()].into_iter().chain(def.instantiated_from()).map(|span| {
        let file = sources.name(span.file).rsplit(['/', '\\']).next().unwrap_or_default();
        format!("{file}:{}", sources.line_at(span.file, span.range().start).0)
    });
    strings(out, places)?;
    write!(out, ",\"!name\":{},\"!superclasses\":", Quoted(def.name()))?;
    strings(out, def.classes().map(Record::name))?;
    let mut fields: Vec<_> = def.fields().collect();
    fields.sort_by_key(|&(name, _)| name);
    for (name, field) in fields {
        write!(out, ",{}:", Quoted(name))?;
        value(out, field)?;
    }
    write!(out, "}}")
}

fn value(out: &mut dyn Write, this: Value<'_>) -> io::Result<()> {
    let store = this.store;
    let printable =
        |out: &mut dyn Write| write!(out, "\"printable\":{}", Quoted(&this.to_string()));
    match this.val.data {
        Data::Unset => return write!(out, "null"),
        Data::Bit(_) | Data::Int(_) => return write!(out, "{this}"),
        Data::String(text) | Data::Code(text) => {
            return write!(out, "{}", Quoted(store.text(text)));
        }
        Data::Bits(seq) | Data::List(seq) => {
            let element = |out: &mut dyn Write, &val| value(out, Value::new(store, val));
            return enclose(out, "[", store.seq(seq), "]", element);
        }
        Data::Def(def) => {
            write!(out, "{{\"def\":{},\"kind\":\"def\",", Quoted(store.record_name(def)))?;
        }
        Data::Dag(_) => {
            let Some(dag) = this.as_dag() else { return Ok(()) };
            enclose(out, "{\"args\":[", dag.args(), "],\"kind\":\"dag\",", dag_arg)?;
            if let Some(name) = dag.named_operator().name {
                write!(out, "\"name\":{},", Quoted(name))?;
            }
            write!(out, "\"operator\":")?;
            value(out, dag.operator())?;
            write!(out, ",")?;
        }
        Data::OpenField(_) => write!(out, "{{\"kind\":\"var\",")?,
        Data::OpenBit(_, index) => write!(out, "{{\"index\":{index},\"kind\":\"varbit\",")?,
        Data::OpenOperator(_) => write!(out, "{{\"kind\":\"complex\",")?,
    }
    printable(out)?;
    if let Data::OpenField(field) | Data::OpenBit(field, _) = this.val.data {
        write!(out, ",\"var\":{}", Quoted(store.name(field)))?;
    }
    write!(out, "}}")
}

fn dag_arg(out: &mut dyn Write, arg: DagArg<'_>) -> io::Result<()> {
    write!(out, "[")?;
    value(out, arg.value)?;
    match arg.name {
        Some(name) => write!(out, ",{}]", Quoted(name)),
        None => write!(out, ",null]"),
    }
}

fn strings(out: &mut dyn Write, texts: impl Iterator<Item: AsRef<str>>) -> io::Result<()> {
    enclose(out, "[", texts, "]", |out, text| write!(out, "{}", Quoted(text.as_ref())))
}

fn enclose<T>(
    out: &mut dyn Write,
    open: &str,
    items: impl IntoIterator<Item = T>,
    close: &str,
    write_item: impl Fn(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(open.as_bytes())?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        write_item(out, item)?;
    }
    out.write_all(close.as_bytes())
}
