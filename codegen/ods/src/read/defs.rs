//! Reads a `TypeDef` or `AttrDef`.

use opsmith_spec::{AttrSpec, DefSpec, Expr, Function, Hook, Storage};
use opsmith_tablegen::{Diagnostic, Record, Value};

use super::constraints::{Constraints, summary};
use super::entries::{UniqueNames, entries};
use super::interfaces::Interfaces;
use super::params::innermost_kind;
use super::traits::flat_traits;
use crate::context::StageContext;
use crate::declared::{DeclaredDef, DefSyntax};
use crate::expr::{Named, Placeholders, call};
use crate::fields::Fields;
use crate::index::def_name;
use crate::model::{Def, Kind};
use crate::versions;

pub(super) fn read<'a, 'r>(
    cx: StageContext<'a, 'r>,
    record: Record<'r>,
    constraints: &mut Constraints<'a, 'r>,
    interfaces: &mut Interfaces<'a, 'r>,
) -> DeclaredDef<'a, 'r> {
    let errors = cx.report.error_count();
    let mut spec = DefSpec::new(cx.keep(&def_name(record)), cx.keep(record.text("cppClassName")));
    let (mut params, mut remarks, mut cpp) = (Vec::new(), Vec::new(), Vec::new());
    let mut names = UniqueNames::new(cx);
    for (index, argument) in (0..).zip(entries(cx, record, "parameters", "ins")) {
        let mut parameter = constraints.parameter(argument.value);
        parameter.spec.name = names.required(&argument, "a parameter");
        let described = argument.value.as_record().filter(|r| r.is_a("AttrOrTypeParameter"));
        if described.is_some_and(|record| record.is_a("AttributeSelfTypeParameter")) {
            spec.self_type = Some(index);
        }
        remarks.push(cx.keep(described.map_or("", |record| record.text("summary"))));
        params.push(parameter.spec);
        cpp.extend(parameter.cpp);
    }
    spec.params = cx.arena.alloc_slice_copy(&params);

    let format = record.value("assemblyFormat");
    let custom = record.flag("hasCustomAssemblyFormat")
        || record.value("parser").is_some()
        || !cpp.is_empty()
        || (cx.catalog.upstream && format.is_none() && !params.is_empty());
    for field in ["parser", "printer"] {
        cpp.extend(versions::code(record, field).map(|code| cx.keep(code)));
    }
    if let Some(format) = format
        && record.flag("hasCustomAssemblyFormat")
    {
        report_two_syntaxes(cx, record, format);
    }
    let syntax = match format {
        _ if custom || cx.report.error_count() > errors => DefSyntax::NoFormat,
        Some(format) => DefSyntax::Declared(format),
        None => DefSyntax::Usual,
    };

    let mut hooks = Vec::new();
    if record.flag("hasVerifier") || record.flag("genVerifyDecl") {
        hooks.push(Hook::Verify);
    }
    if record.is_a("AttrDef") && record.flag("hasEncodingVerifier") {
        hooks.push(Hook::VerifyEncoding);
    }
    if custom {
        hooks.push(Hook::CustomSyntax);
    }
    spec.hooks = cx.arena.alloc_slice_copy(&hooks);

    let mut declared_interfaces = Vec::new();
    let (names, mut rules) = (parameter_names(cx, spec.params), Vec::new());
    for (declared, _) in flat_traits(cx, record) {
        if declared.is_a("PredTrait") {
            let subject = if record.is_a("TypeDef") { Kind::Type } else { Kind::Attr };
            let scope = Placeholders { names: &names, ..Placeholders::of(subject) };
            let test = constraints.exprs.predicate(declared, scope);
            rules.push(constraints.distinct(summary(declared), test, Kind::Unknown));
        }
        interfaces.note_declared(declared);
        let (name, _) = versions::trait_name(declared);
        if !name.is_empty() {
            declared_interfaces.push(cx.keep(name));
        }
    }
    spec.interfaces = cx.arena.alloc_slice_copy(&declared_interfaces);
    spec.rules = cx.arena.alloc_slice_copy(&rules);

    let format_text = cx.keep(record.text("assemblyFormat"));
    let def = Def { span: record.span(), docs: cx.docs(record), spec, remarks, format_text, cpp };
    DeclaredDef { record, def, syntax }
}

/// In a trait of a type or attribute, `$name` is the plain value of a parameter.
fn parameter_names<'a>(cx: StageContext<'a, '_>, params: &[AttrSpec<'a>]) -> Vec<Named<'a>> {
    let named = |&AttrSpec { name, storage, .. }: &AttrSpec<'a>| {
        let stored = call(cx.arena, Function::Param, &[Expr::Subject, Expr::Str(name)]);
        let value = call(cx.arena, Function::Value, &[stored]);
        match storage {
            Storage::Attr(_) | Storage::Array(_) | Storage::DenseArray(_) => {
                Named { name, expr: stored, kind: Kind::Attr }
            }
            _ => Named { name, expr: value, kind: innermost_kind(storage) },
        }
    };
    params.iter().map(named).collect()
}

pub(super) fn report_two_syntaxes(cx: StageContext<'_, '_>, record: Record<'_>, format: Value<'_>) {
    let flag = record.field_span("hasCustomAssemblyFormat").unwrap_or(record.span());
    cx.report.error(
        Diagnostic::error(flag, "`hasCustomAssemblyFormat` and `assemblyFormat` are both set")
            .also(format.span(), "the declared format")
            .help("keep one; `custom<Name>(...)` puts hand-written syntax inside a format"),
    );
}
