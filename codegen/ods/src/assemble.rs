//! Joins what the other stages made into the model.

use opsmith_spec::Element;
use opsmith_tablegen::Diagnostic;

use crate::context::StageContext;
use crate::declared::{Declarations, DeclaredDef};
use crate::fields::Fields;
use crate::format::Formats;
use crate::model::{Def, Dialect};
use crate::selection::HookSelection;

const ATTRIBUTE_FLAGS: [&str; 3] =
    ["hasOperationAttrVerify", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify"];

pub(crate) fn dialect<'a, 'r>(
    cx: StageContext<'a, 'r>,
    declared: Declarations<'a, 'r>,
    formats: Formats<'a>,
    left_out: HookSelection,
) -> Dialect<'a> {
    let record = cx.catalog.dialect;
    if declared.functions.len().max(formats.directives.len()) > usize::from(u16::MAX) {
        let message = "a dialect is limited to 65,535 coded predicates and as many directives";
        cx.report.enter(record);
        cx.report.error(Diagnostic::error(record.span(), message));
    }
    debug_assert_eq!(declared.ops.len(), formats.ops.len());
    let ops = declared.ops.into_iter().zip(formats.ops).map(|(mut declared, format)| {
        declared.op.spec.format = format;
        declared.op
    });
    Dialect {
        name: cx.keep(record.text("name")),
        docs: cx.docs(record),
        ops: ops.collect(),
        types: defs(declared.types, formats.types),
        attrs: defs(declared.attrs, formats.attrs),
        enums: declared.enums,
        interfaces: declared.interfaces,
        families: declared.families,
        functions: declared.functions,
        directives: formats.directives,
        imports: declared.imports,
        dependencies: declared.dependencies,
        materializes_constants: record.flag("hasConstantMaterializer"),
        verifies_attributes: ATTRIBUTE_FLAGS.iter().any(|flag| record.flag(flag)),
        checks_op_attributes: record.flag(ATTRIBUTE_FLAGS[0]),
        checks_argument_attributes: ATTRIBUTE_FLAGS[1..].iter().any(|flag| record.flag(flag)),
        left_out,
        bytecode_version: bytecode_version(cx),
        allows_unknown_ops: record.flag("allowUnknownOps"),
        allows_unknown_types: cx.catalog.upstream,
        is_replaceable: record.flag("isReplaceable"),
    }
}

fn defs<'a>(declared: Vec<DeclaredDef<'a, '_>>, formats: Vec<&'a [Element<'a>]>) -> Vec<Def<'a>> {
    debug_assert_eq!(declared.len(), formats.len());
    let defs = declared.into_iter().zip(formats).map(|(mut declared, format)| {
        declared.def.spec.format = format;
        declared.def
    });
    defs.collect()
}

fn bytecode_version(cx: StageContext<'_, '_>) -> u64 {
    let record = cx.catalog.dialect;
    let version = record.value("bytecodeVersion").and_then(|value| value.as_int()).unwrap_or(0);
    version.try_into().unwrap_or_else(|_| {
        let place = record.place("bytecodeVersion");
        cx.report.error(opsmith_tablegen::Diagnostic::error(place, "a version cannot be negative"));
        0
    })
}
