//! Prints values and records as TableGen, in the spelling of llvm-tblgen, which `!repr` exposes.

use std::fmt::{self, Display, Formatter};

use super::{DagArg, Record, Value};
use crate::store::{Data, Ty, Val};

impl Display for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let store = self.store;
        let view = |&val: &Val| Value::new(store, val);
        match self.val.data {
            Data::Unset => f.write_str("?"),
            Data::Bit(bit) => write!(f, "{}", u8::from(bit)),
            Data::Int(value) => write!(f, "{}", value.get()),
            Data::Bits(bits) => enclose(f, "{ ", store.seq(bits).iter().rev().map(view), " }"),
            Data::String(text) => write!(f, "\"{}\"", store.text(text)),
            Data::Code(text) => write!(f, "[{{{}}}]", store.text(text)),
            Data::List(list) => enclose(f, "[", store.seq(list).iter().map(view), "]"),
            Data::Dag(_) => {
                let Some(dag) = self.as_dag() else { return Ok(()) };
                write!(f, "({}", Named(dag.named_operator()))?;
                enclose(f, if dag.args().len() == 0 { "" } else { " " }, dag.args().map(Named), ")")
            }
            Data::Def(def) => f.write_str(store.record_name(def)),
            Data::OpenField(field) => f.write_str(store.name(field)),
            Data::OpenBit(field, index) => write!(f, "{}{{{index}}}", store.name(field)),
            Data::OpenOperator(parts) => {
                let mut parts = store.seq(parts).iter().map(view);
                f.write_str(parts.next().and_then(Value::as_str).unwrap_or_default())?;
                enclose(f, "(", parts, ")")
            }
        }
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

struct Named<'a>(DagArg<'a>);

impl Display for Named<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.value.fmt(f)?;
        self.0.name.map_or(Ok(()), |name| write!(f, ":${name}"))
    }
}

fn enclose(
    f: &mut Formatter<'_>,
    open: &str,
    items: impl Iterator<Item: Display>,
    close: &str,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.enumerate() {
        f.write_str(if index == 0 { "" } else { ", " })?;
        item.fmt(f)?;
    }
    f.write_str(close)
}

/// The name, the classes and every field, over several lines.
impl Display for Record<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {{", self.name())?;
        for (index, class) in self.classes().enumerate() {
            write!(f, "{} {}", if index == 0 { "\t//" } else { "" }, class.name())?;
        }
        writeln!(f)?;
        let mut fields: Vec<_> = self.data().shape.fields().iter().zip(self.fields()).collect();
        fields.sort_by_key(|(field, _)| !field.may_stay_open);
        for (field, (name, value)) in fields {
            let keyword = if field.may_stay_open { "field " } else { "" };
            let is_code = field.ty == Ty::STRING && matches!(value.val.data, Data::Code(_));
            let ty = if is_code { "code" } else { &self.store.type_name(field.ty) };
            writeln!(f, "  {keyword}{ty} {name} = {value};")?;
        }
        writeln!(f, "}}")
    }
}
