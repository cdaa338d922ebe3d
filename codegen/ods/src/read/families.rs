//! Reads families of ops, and what each member tells its family.

use opsmith_spec::{Constant, Hook, Member};
use opsmith_tablegen::{DagArg, Diagnostic, Record, Span, Value};

use super::entries::{UniqueNames, entries};
use super::interfaces::Interfaces;
use crate::context::StageContext;
use crate::declared::DeclaredOp;
use crate::fields::Fields;
use crate::index::op_class;
use crate::model::{Bond, Family, FamilyField, FieldType, PlainType};

/// A file that does not include `families.ops` may have a class of its own by this name.
pub(super) fn is_family(cx: StageContext<'_, '_>, record: Record<'_>) -> bool {
    let is_ours = |class: Record<'_>| {
        class.name() == "OpFamily" && cx.catalog.sources.builtin_name(class.span().file).is_some()
    };
    record.is_a("OpFamily") && record.classes().any(is_ours)
}

/// The dialect's own families, and those of others that its ops are members of.
pub(super) fn all<'a, 'r>(
    cx: StageContext<'a, 'r>,
    ops: &[DeclaredOp<'a, 'r>],
    interfaces: &mut Interfaces<'a, 'r>,
) -> Vec<Family<'a>> {
    let mut names = UniqueNames::new(cx);
    let mut families = Vec::new();
    for record in cx.catalog.records.derived_from("OpFamily").filter(|&it| is_family(cx, it)) {
        let name = full_name(record);
        let mut members = ops.iter().flat_map(|declared| declared.op.spec.families);
        if record.record("dialect") == Some(cx.catalog.dialect)
            || members.any(|member| member.family == name)
        {
            cx.report.enter(record);
            if record.record("dialect") == Some(cx.catalog.dialect) {
                names.claim(op_class(record), record.span());
            }
            record.records("interfaces").into_iter().for_each(|it| interfaces.note_declared(it));
            families.push(read(cx, record));
        }
    }
    families
}

fn read<'a, 'r>(cx: StageContext<'a, 'r>, record: Record<'r>) -> Family<'a> {
    if record.is_anonymous() {
        let error = Diagnostic::error(record.span(), "a family needs a name");
        cx.report.error(error.help("write `def NAME : OpFamily<...>;`, and list NAME as a trait"));
    }
    for listed in record.items("hooks") {
        let name = listed.as_str().unwrap_or_default();
        let of_ops = Hook::ALL.iter().filter(|&&hook| hook != Hook::VerifyEncoding);
        if !of_ops.clone().any(|hook| hook.name() == name) {
            let error = Diagnostic::error(listed.span(), format!("there is no hook `{name}`"));
            cx.report.error(error.did_you_mean(name, of_ops.map(|hook| hook.name())));
        }
    }
    let mut names = UniqueNames::new(cx);
    let mut fields = Vec::new();
    for entry in entries(cx, record, "fields", "ins") {
        let name = names.required(&entry, "a field");
        match field_type(&entry) {
            Some(ty) => fields.push(FamilyField { name, ty }),
            None => cx.report.error(
                Diagnostic::error(entry.value.span(), "a family cannot read a field of this type")
                    .help("write \"bit\", \"int\", \"string\", \"attr\", or \"list<...>\" of one"),
            ),
        }
    }
    Family {
        name: cx.keep(&full_name(record)),
        class: cx.keep(op_class(record)),
        docs: cx.docs(record),
        hooks: hooks(cx, record),
        fields,
        interfaces: (record.records("interfaces").iter())
            .map(|it| cx.keep(it.text("cppInterfaceName")))
            .collect(),
        bond: Bond::Declared,
        cpp: Vec::new(),
        home: record.record("dialect").and_then(|dialect| cx.home(dialect)),
    }
}

/// What `op`, which lists `family` at `listed`, has in the fields that the family reads.
pub(super) fn member<'a, 'r>(
    cx: StageContext<'a, 'r>,
    op: Record<'r>,
    family: Record<'r>,
    listed: Span,
) -> Member<'a> {
    let mut fields = Vec::new();
    for entry in family.dag_args("fields") {
        // `read` reports a faulty entry, once for all members.
        let (Some(name), Some(ty)) = (entry.name, field_type(&entry)) else { continue };
        match op.value(name).and_then(|value| constant(cx, value, ty)) {
            Some(value) => fields.push(value),
            None => {
                let (family, wanted) = (family.name(), entry.value.as_str().unwrap_or_default());
                let message = format!("`{family}` reads a field `{name}` of this op, as {wanted}");
                let place = op.field_span(name).unwrap_or(listed);
                let declared = wanted.replace("attr", "string");
                let error = Diagnostic::error(cx.report.authors_place([place]), message);
                cx.report.error(error.help(format!("give the op `{declared} {name} = ...;`")));
            }
        }
    }
    Member::new(cx.keep(&full_name(family)), hooks(cx, family), cx.arena.alloc_slice_copy(&fields))
}

fn full_name(family: Record<'_>) -> String {
    let dialect = family.record("dialect").map_or("", |dialect| dialect.text("name"));
    format!("{dialect}.{}", op_class(family))
}

fn hooks<'a>(cx: StageContext<'a, '_>, family: Record<'_>) -> &'a [Hook] {
    let listed = family.items("hooks");
    let is_listed = |hook: &Hook| listed.iter().any(|name| name.as_str() == Some(hook.name()));
    let hooks: Vec<_> = Hook::ALL.iter().copied().filter(is_listed).collect();
    cx.arena.alloc_slice_copy(&hooks)
}

fn field_type(entry: &DagArg<'_>) -> Option<FieldType> {
    let plain = |name| match name {
        "bit" => Some(PlainType::Bit),
        "int" => Some(PlainType::Int),
        "string" => Some(PlainType::String),
        "attr" => Some(PlainType::Attr),
        _ => None,
    };
    let written = entry.value.as_str()?;
    match written.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) {
        Some(item) => plain(item).map(FieldType::List),
        None => plain(written).map(FieldType::One),
    }
}

fn constant<'a>(cx: StageContext<'a, '_>, value: Value<'_>, ty: FieldType) -> Option<Constant<'a>> {
    Some(match ty {
        FieldType::One(PlainType::Bit | PlainType::Int) => Constant::Int(value.as_int()?),
        FieldType::One(PlainType::String) => Constant::String(cx.keep(value.as_str()?)),
        FieldType::One(PlainType::Attr) => Constant::Text(cx.keep(value.as_str()?)),
        FieldType::List(item) => {
            let items = value.as_list()?.map(|value| constant(cx, value, FieldType::One(item)));
            Constant::List(cx.arena.alloc_slice_copy(&items.collect::<Option<Vec<_>>>()?))
        }
    })
}
