//! Reads an op.

use opsmith_spec::{Arity, Hook, OpSpec};
use opsmith_tablegen::{Diagnostic, Record};

use super::Reader;
use super::signature::Names;
use crate::fields::Fields;
use crate::index::{op_class, op_name};
use crate::rust_code::Syntax;
use crate::{Builder, Op, infer, versions};

const CUSTOM_SYNTAX: &str = "hasCustomAssemblyFormat";

/// The fields that promise a hook. MLIR 14 has the C++ itself in some.
const FLAGS: &[(&str, Hook)] = &[
    ("hasVerifier", Hook::Verify),
    ("hasRegionVerifier", Hook::VerifyRegions),
    ("hasFolder", Hook::Fold),
    ("hasCanonicalizer", Hook::Canonicalize),
    ("hasCanonicalizeMethod", Hook::Canonicalize),
    (CUSTOM_SYNTAX, Hook::CustomSyntax),
];
const CPP_FIELDS: &[(&str, Hook)] =
    &[("verifier", Hook::Verify), ("parser", Hook::CustomSyntax), ("printer", Hook::CustomSyntax)];

impl<'a, 'r> Reader<'a, 'r> {
    pub(super) fn op(&mut self, record: Record<'r>) -> Op<'a> {
        let arena = self.arena;
        let errors = self.error_count();
        let mut signature = self.signature(record);
        // Traits and formats name the arguments, so a fault there would only be reported again.
        let sound = self.error_count() == errors;
        let traits = if sound { self.traits(record, &signature) } else { Default::default() };
        if sound {
            self.segment(&mut signature, &traits.traits);
        }
        let sound = self.error_count() == errors;

        let format = record.value("assemblyFormat");
        let inline_verifier = self.inline_verifier(record);
        let mut cpp = Vec::new();
        if self.is_cpp(record) {
            let fields =
                CPP_FIELDS.iter().filter(|(_, hook)| *hook == Hook::Verify || format.is_none());
            cpp.extend(
                fields.filter_map(|&(f, hook)| Some((hook, self.keep(versions::code(record, f)?)))),
            );
        }
        cpp.extend(traits.cpp_checks.iter().map(|check| (Hook::Verify, self.keep(check))));
        if format.is_some() {
            cpp.extend(signature.opaque_properties.iter().map(|&ty| (Hook::CustomSyntax, ty)));
        }
        // mlir-tblgen lets a format win over the flag.
        let overruled = |flag: &str| self.upstream && format.is_some() && flag == CUSTOM_SYNTAX;
        let is_set = |flag: &str| record.flag(flag) && !overruled(flag);
        let has_two_syntaxes = is_set(CUSTOM_SYNTAX);
        let declared = |hook: &Hook| {
            traits.hooks.contains(hook)
                || FLAGS.iter().any(|(flag, promised)| promised == hook && is_set(flag))
                || cpp.iter().any(|(needed, _)| needed == hook)
                || (*hook == Hook::Verify && inline_verifier.is_some())
        };
        let hooks: Vec<_> = Hook::ALL.iter().copied().filter(declared).collect();

        let mut spec = OpSpec::new(self.keep(&op_name(record)))
            .operands(arena.alloc_slice_fill_iter(signature.operands.iter().map(|v| v.spec)))
            .results(arena.alloc_slice_fill_iter(signature.results.iter().map(|v| v.spec)))
            .attrs(arena.alloc_slice_copy(&signature.attrs))
            .regions(arena.alloc_slice_copy(&signature.regions))
            .successors(arena.alloc_slice_copy(&signature.successors))
            .traits(arena.alloc_slice_copy(&traits.traits))
            .hooks(arena.alloc_slice_copy(&hooks));
        let fixed_results = spec.results.iter().all(|result| result.arity == Arity::Single);
        if fixed_results && !spec.results.is_empty() && !hooks.contains(&Hook::InferTypes) {
            spec.result_types = infer::result_types(arena, &traits.rules, spec.results.len());
        }
        match format {
            Some(format) if has_two_syntaxes => self.two_syntaxes(record, format),
            Some(format) if sound && !hooks.contains(&Hook::CustomSyntax) => {
                spec.format = self.op_format(record, format, &spec, &signature, &traits.rules);
            }
            _ => {}
        }

        Op {
            class: self.keep(op_class(record)),
            span: record.span(),
            docs: self.docs(record),
            spec,
            arguments: signature.arguments,
            remarks: signature.remarks,
            format_text: self.keep(record.text("assemblyFormat")),
            inline_verifier,
            builders: self.builders(record),
            cpp,
        }
    }

    /// The Rust in the deprecated `verifier` field.
    fn inline_verifier(&mut self, record: Record<'r>) -> Option<&'a str> {
        versions::code(record, "verifier")?;
        let field = record.field_span("verifier").unwrap_or(record.span());
        if record.flag("hasVerifier") {
            let flag = record.field_span("hasVerifier").unwrap_or(record.span());
            self.error(
                Diagnostic::error(flag, "`hasVerifier` and `verifier` are both set")
                    .also(field, "the deprecated field")
                    .help("move that code into `impl Verify`, and remove `verifier`"),
            );
        } else if !self.upstream || self.options.deny_deprecated {
            let message = "the field `verifier` is deprecated".to_owned();
            self.deprecation(field, message, "`opsmith migrate` replaces it with `hasVerifier`");
        }
        (!self.is_cpp(record)).then(|| self.rust(record.value("verifier"), Syntax::Statements))
    }

    fn builders(&mut self, record: Record<'r>) -> Vec<Builder<'a>> {
        let mut names = Names::default();
        let mut builders = Vec::new();
        for builder in record.records("builders") {
            if self.is_cpp(record) {
                break;
            }
            if builder.text("name").is_empty() || versions::code(builder, "body").is_none() {
                let error = Diagnostic::error(builder.span(), "a builder needs a body and a name");
                self.error(error.help("write `OpBuilder<(ins ...), [{ ... }], \"name\">`"));
                continue;
            }
            if let name @ ("build" | "builder" | "id") = builder.text("name") {
                let message = format!("every op may have a function `{name}` already");
                self.error(Diagnostic::error(builder.place("name"), message).help("rename this"));
            }
            self.claim(&mut names, builder.text("name"), builder.place("name"));
            builders.push(Builder {
                name: self.rust(builder.value("name"), Syntax::Identifier),
                parameters: self.rust_parameters(builder.dag_args("dagParams")),
                body: self.rust(builder.value("body"), Syntax::Statements),
            });
        }
        builders
    }
}
