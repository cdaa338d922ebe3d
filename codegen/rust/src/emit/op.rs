//! An op's table and its view.

use heck::ToSnakeCase;
use opsmith_ods::Op;
use opsmith_spec::{Arity, Hook, ValueSpec};
use proc_macro2::{Ident, Literal};
use quote::quote;

use super::builders::{Parameters, setters};
use super::{Emitter, docs, optional, syntax};
use crate::names::{NameScope, OpNames};

/// The Rust name of each part of an op, in the order of its table.
pub(super) struct Members {
    pub(super) scope: NameScope,
    pub(super) operands: Vec<Ident>,
    pub(super) results: Vec<Ident>,
    pub(super) attrs: Vec<Ident>,
    pub(super) regions: Vec<Ident>,
    pub(super) successors: Vec<Ident>,
}

impl Members {
    fn new(op: &Op<'_>) -> Self {
        let extra_builders = op.builders.iter().map(|builder| builder.name);
        let reserved: Vec<_> =
            ["id", "build", "builder"].into_iter().chain(extra_builders).collect();
        let mut scope = NameScope::reserving(&reserved);
        let mut name_all = |noun: &str, parts: Vec<(&str, Arity)>| -> Vec<Ident> {
            let named = parts.iter().enumerate().map(|(index, &(name, arity))| {
                match (name, parts.len(), arity) {
                    ("", 1, Arity::Single | Arity::Optional) => noun.to_owned(),
                    ("", 1, _) => format!("{noun}s"),
                    ("", ..) => format!("{noun}{index}"),
                    _ => name.to_owned(),
                }
            });
            named.map(|name| scope.function(&name)).collect()
        };
        let spec = &op.spec;
        Self {
            operands: name_all(
                "operand",
                spec.operands.iter().map(|v| (v.name, v.arity)).collect(),
            ),
            attrs: name_all("attr", spec.attrs.iter().map(|a| (a.name, Arity::Single)).collect()),
            results: name_all("result", spec.results.iter().map(|v| (v.name, v.arity)).collect()),
            regions: name_all("region", spec.regions.iter().map(|r| (r.name, r.arity)).collect()),
            successors: name_all(
                "successor",
                spec.successors.iter().map(|s| (s.name, s.arity)).collect(),
            ),
            scope,
        }
    }

    /// A name made from that of a part, such as `set_lhs`.
    pub(super) fn derived(&mut self, prefix: &str, part: &Ident, suffix: &str) -> Ident {
        self.scope.claim(&format!("{prefix}{}{suffix}", bare(part)))
    }
}

/// An identifier without what made it legal.
pub(super) fn bare(name: &Ident) -> String {
    name.to_string().trim_start_matches("r#").trim_end_matches('_').to_owned()
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn op(&mut self, op: &Op<'a>, names: &OpNames) {
        let OpNames { view, inputs, .. } = names;
        let table = self.op_table(op, names);
        let mut members = Members::new(op);
        let input_accessors = self.input_accessors(op, &mut members);
        let result_accessors = self.value_accessors(op, "result", &mut members);
        let parameters = Parameters::new(op, &members);
        let (builders, setters) = (parameters.builders(names), setters(op, &mut members));

        let mut markers = String::new();
        if matches!(op.spec.results, [ValueSpec { arity: Arity::Single, .. }]) {
            markers.push_str(", OneResult");
        }
        for hook in op.own_hooks().filter(|&hook| hook != Hook::InferTypes) {
            markers.extend([", Has", hook.name()]);
        }
        let docs = docs::of_definition(&op.docs, &format!("`{}`", op.spec.name));
        self.declare_view(&docs, op.docs.deprecated, view, &format!("{table}{markers}"));
        let inputs = inputs.as_ref().map(|name| (name, input_accessors.clone()));
        let methods = [input_accessors, result_accessors, builders, setters];
        self.push_methods(view, true, methods.into_iter().flatten());
        self.builder_struct(names, parameters);
        if let Some((inputs, accessors)) = inputs {
            let docs = format!("A [`{view}`] as `InferTypes` sees it, with no results yet.");
            self.declare_view(&docs, None, inputs, &format!("{table}, HasInferTypes"));
            self.push_methods(inputs, true, accessors);
        }
        if let Some(body) = op.inline_verifier.map(|body| self.code.verbatim.mark(body)) {
            self.code.push(quote! {
                impl ir::hooks::Verify for super::#view<'_> {
                    fn verify(self) -> ir::Result { #body }
                }
            });
        }
        self.extra_builders(op, view);
        self.op_tables.push(table);
    }

    /// `table` is the name of the op's static, and then those of any markers, with commas between.
    fn declare_view(&mut self, docs: &str, deprecated: Option<&str>, view: &Ident, table: &str) {
        let deprecated = deprecated.map(|why| format!("#[deprecated = {}]", Literal::string(why)));
        let definition = format!("pub struct {view}<'a>(ir::Op<'a>);");
        let impls = format!("rt::op!({view}, tables::{table});");
        let lines = ["#[derive(Clone, Copy)]", &definition, &impls];
        let lines: Vec<_> = deprecated.as_deref().into_iter().chain(lines).collect();
        self.api.push_lines(docs, &lines);
    }

    fn op_table(&mut self, op: &Op<'a>, OpNames { view, inputs, .. }: &OpNames) -> Ident {
        let spec = self.shared_parts.op_spec(&op.spec, &mut self.statics);
        let bare = syntax::call(syntax::path(&["OpDef", "new"]), [spec]);
        let table = op.own_hooks().fold(bare, |table, hook| {
            let target = inputs.as_ref().filter(|_| hook == Hook::InferTypes).unwrap_or(view);
            if op.optional_hooks.contains(&hook)
                || self.dialect.left_out.has_own(op.spec.name, hook.name())
            {
                return optional::with_written(table, hook.name(), target);
            }
            syntax::with_hook(table, &hook.name().to_snake_case(), target)
        });
        let table = self.with_families(table, op.spec.families);
        self.statics.define(&view.to_string(), quote!(OpDef), table)
    }
}
