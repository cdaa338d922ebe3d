//! Reads an op.

use opsmith_spec::{Arity, Hook, OpSpec, Trait};
use opsmith_tablegen::{Diagnostic, Record};

use super::constraints::Constraints;
use super::cpp_methods;
use super::defs::report_two_syntaxes;
use super::entries::{UniqueNames, rust_parameters};
use super::interfaces::Interfaces;
use super::signature::{self, Signature};
use super::traits::{self, Traits};
use crate::context::StageContext;
use crate::declared::DeclaredOp;
use crate::fields::Fields;
use crate::index::{op_class, op_name};
use crate::model::{Builder, Op, RustCode};
use crate::rust_code::Syntax;
use crate::{infer, versions};

const CUSTOM_SYNTAX: &str = "hasCustomAssemblyFormat";

/// The fields that promise a hook. MLIR 14 has the C++ itself in some.
const FLAGS: &[(&str, Hook)] = &[
    ("hasVerifier", Hook::Verify),
    ("hasRegionVerifier", Hook::VerifyRegions),
    ("hasFolder", Hook::Fold),
    ("hasCanonicalizer", Hook::Canonicalize),
    ("hasCanonicalizeMethod", Hook::Canonicalize),
    (CUSTOM_SYNTAX, Hook::CustomSyntax),
    ("hasEvaluator", Hook::Evaluate),
];
const CPP_FIELDS: &[(&str, Hook)] =
    &[("verifier", Hook::Verify), ("parser", Hook::CustomSyntax), ("printer", Hook::CustomSyntax)];

pub(super) fn read<'a, 'r>(
    cx: StageContext<'a, 'r>,
    record: Record<'r>,
    constraints: &mut Constraints<'a, 'r>,
    interfaces: &mut Interfaces<'a, 'r>,
) -> DeclaredOp<'a, 'r> {
    let arena = cx.arena;
    let errors = cx.report.error_count();
    let mut signature = signature::read(cx, record, constraints);
    let mut traits = Traits::default();
    // Traits and formats name the arguments, so a fault there would only be reported again.
    if cx.report.error_count() == errors {
        traits = traits::read(cx, record, &signature, constraints, interfaces);
        signature::add_segments(cx, record, &mut signature, &traits.traits, constraints);
    }
    let sound = cx.report.error_count() == errors;

    let format = record.value("assemblyFormat");
    let inline_verifier = inline_verifier(cx, record);
    let cpp = cpp_of_hooks(cx, record, &signature);
    // mlir-tblgen lets a format win over the flag.
    let overruled = |flag: &str| cx.catalog.upstream && format.is_some() && flag == CUSTOM_SYNTAX;
    let is_set = |flag: &str| record.flag(flag) && !overruled(flag);
    let declared = |hook: &Hook| {
        traits.hooks.contains(hook)
            || FLAGS.iter().any(|(flag, promised)| promised == hook && is_set(flag))
            || cpp.iter().any(|(needed, _)| needed == hook)
            || (*hook == Hook::Verify && inline_verifier.is_some())
    };
    let mut hooks: Vec<_> = Hook::ALL.iter().copied().filter(declared).collect();
    if let Some(format) = format
        && is_set(CUSTOM_SYNTAX)
    {
        report_two_syntaxes(cx, record, format);
    }

    let has_custom_syntax = hooks.contains(&Hook::CustomSyntax);
    let mut optional_hooks = Vec::new();
    if traits.had_verifier && !hooks.contains(&Hook::Verify) {
        optional_hooks.push(Hook::Verify);
    }
    if has_custom_syntax && cx.is_cpp(record) && traits.traits.contains(&Trait::FunctionOpInterface)
    {
        traits.traits.extend(cpp_methods::function_syntax(&signature));
        if traits.traits.contains(&Trait::HasFunctionSyntax) {
            hooks.retain(|&hook| hook != Hook::CustomSyntax);
            optional_hooks.push(Hook::CustomSyntax);
        }
    }

    let mut spec = OpSpec::new(cx.keep(&op_name(record)))
        .operands(arena.alloc_slice_fill_iter(signature.operands.iter().map(|v| v.spec)))
        .results(arena.alloc_slice_fill_iter(signature.results.iter().map(|v| v.spec)))
        .attrs(arena.alloc_slice_copy(&signature.attrs))
        .regions(arena.alloc_slice_copy(&signature.regions))
        .successors(arena.alloc_slice_copy(&signature.successors))
        .traits(arena.alloc_slice_copy(&traits.traits))
        .hooks(arena.alloc_slice_copy(&hooks))
        .families(arena.alloc_slice_copy(&traits.families));
    let fixed_results = spec.results.iter().all(|result| result.arity == Arity::Single);
    if fixed_results && !spec.results.is_empty() && !spec.has_hook(Hook::InferTypes) {
        spec.result_types = infer::result_types(arena, &traits.rules, spec.results.len());
    }

    DeclaredOp {
        record,
        format: format.filter(|_| sound && !has_custom_syntax),
        groups: signature.typed().map(|(typed, group)| (typed, *group)).collect(),
        rules: traits.rules,
        cpp_traits: traits.cpp_traits,
        property_syntax: signature.property_syntax,
        op: Op {
            class: cx.keep(op_class(record)),
            span: record.span(),
            docs: cx.docs(record),
            spec,
            arguments: signature.arguments,
            remarks: signature.remarks,
            format_text: cx.keep(record.text("assemblyFormat")),
            inline_verifier,
            builders: builders(cx, record),
            cpp,
            optional_hooks,
        },
    }
}

/// The C++ that hooks must stand in for.
fn cpp_of_hooks<'a, 'r>(
    cx: StageContext<'a, 'r>,
    record: Record<'r>,
    signature: &Signature<'a, 'r>,
) -> Vec<(Hook, &'a str)> {
    let has_format = record.value("assemblyFormat").is_some();
    let mut cpp = Vec::new();
    if cx.is_cpp(record) {
        for &(field, hook) in CPP_FIELDS {
            if let Some(code) = versions::code(record, field)
                && (hook == Hook::Verify || !has_format)
            {
                cpp.push((hook, cx.keep(code)));
            }
        }
    }
    if has_format {
        cpp.extend(signature.opaque_properties.iter().map(|&ty| (Hook::CustomSyntax, ty)));
    }
    cpp
}

/// The Rust in the deprecated `verifier` field.
fn inline_verifier<'a, 'r>(cx: StageContext<'a, 'r>, record: Record<'r>) -> Option<RustCode<'a>> {
    versions::code(record, "verifier")?;
    let field = record.field_span("verifier").unwrap_or(record.span());
    if record.flag("hasVerifier") {
        let flag = record.field_span("hasVerifier").unwrap_or(record.span());
        cx.report.error(
            Diagnostic::error(flag, "`hasVerifier` and `verifier` are both set")
                .also(field, "the deprecated field")
                .help("move that code into `impl Verify`, and remove `verifier`"),
        );
    } else if !cx.catalog.upstream || cx.report.denies_deprecated() {
        let message = "the field `verifier` is deprecated".to_owned();
        cx.report.deprecation(field, message, "`opsmith migrate` replaces it with `hasVerifier`");
    }
    if cx.is_cpp(record) {
        return None;
    }
    Some(cx.statements(record.value("verifier")))
}

fn builders<'a, 'r>(cx: StageContext<'a, 'r>, record: Record<'r>) -> Vec<Builder<'a>> {
    if cx.is_cpp(record) {
        return Vec::new();
    }
    let mut names = UniqueNames::new(cx);
    let mut builders = Vec::new();
    for builder in record.records("builders") {
        if builder.text("name").is_empty() || versions::code(builder, "body").is_none() {
            let error = Diagnostic::error(builder.span(), "a builder needs a body and a name");
            cx.report.error(error.help("write `OpBuilder<(ins ...), [{ ... }], \"name\">`"));
            continue;
        }
        if let name @ ("build" | "builder" | "id") = builder.text("name") {
            let message = format!("every op may have a function `{name}` already");
            cx.report.error(Diagnostic::error(builder.place("name"), message).help("rename this"));
        }
        names.claim(builder.text("name"), builder.place("name"));
        builders.push(Builder {
            name: cx.rust(builder.value("name"), Syntax::Identifier),
            parameters: rust_parameters(cx, builder.dag_args("dagParams")),
            body: cx.statements(builder.value("body")),
        });
    }
    builders
}
