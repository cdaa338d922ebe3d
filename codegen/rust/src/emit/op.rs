//! An op's table, and its view with accessors.

use heck::ToSnakeCase;
use opsmith_ods::{Op, settled_class};
use opsmith_spec::{Arity, Expr, Hook, ValueSpec};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::tokens::{Row, number};
use super::{Emitter, docs, written};
use crate::names::{OpNames, Scope};

/// The Rust name of each part of an op, in the order of its table.
pub(super) struct Members {
    pub(super) scope: Scope,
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
        let mut scope = Scope::reserving(&reserved);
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
        let (builders, optional_parts) = self.builders(op, names, &members);
        let setters = self.setters(op, &mut members);

        let one_result = matches!(op.spec.results, [ValueSpec { arity: Arity::Single, .. }]);
        let own_hooks = op.spec.hooks.iter().filter(|&&hook| hook != Hook::InferTypes);
        let markers = own_hooks.map(|hook| format_ident!("Has{}", hook.name()));
        let markers = one_result.then(|| format_ident!("OneResult")).into_iter().chain(markers);
        let docs = docs::item(&op.docs, &format!("`{}`", op.spec.name));
        self.api.push(quote! {
        #docs
        #[derive(Clone, Copy)]
        pub struct #view<'a>(ir::Op<'a>);
        rt::op!(#view, tables::#table #(, #markers)*);
        });
        let methods = [input_accessors.clone(), result_accessors, builders, setters];
        self.api.push_impl(view, true, &methods.concat());
        self.builder_struct(names, optional_parts);
        if let Some(inputs) = inputs {
            let docs = docs::comment(&format!(
                "A [`{view}`] as `InferTypes` sees it, with no results yet."
            ));
            self.api.push(quote! {
            #docs
            #[derive(Clone, Copy)]
            pub struct #inputs<'a>(ir::Op<'a>);
            rt::op!(#inputs, tables::#table, HasInferTypes);
            });
            self.api.push_impl(inputs, true, &input_accessors);
        }
        if let Some(body) = op.inline_verifier.map(written) {
            self.code.push(quote! {
                impl ir::hooks::Verify for super::#view<'_> {
                    fn verify(self) -> ir::Result { #body }
                }
            });
        }
        self.extra_builders(op, view);
        self.op_tables.push(table);
    }

    fn op_table(&mut self, op: &Op<'a>, OpNames { view, inputs, .. }: &OpNames) -> Ident {
        let spec = op.spec.tokens(&mut self.tables);
        let hooks = op.spec.hooks.iter().map(|&hook| {
            let method = format_ident!("{}", hook.name().to_snake_case());
            let target = inputs.as_ref().filter(|_| hook == Hook::InferTypes).unwrap_or(view);
            quote!(.#method::<api::#target<'static>>())
        });
        self.tables.define(&view.to_string(), quote!(OpDef), quote!(OpDef::new(#spec) #(#hooks)*))
    }

    /// The accessors of all but the results.
    fn input_accessors(&self, op: &Op<'a>, members: &mut Members) -> Vec<TokenStream> {
        let mut tokens = self.value_accessors(op, "operand", members);
        for (index, (attr, name)) in op.spec.attrs.iter().zip(&members.attrs).enumerate() {
            if op.arguments.contains(&opsmith_ods::Argument::Attr(index)) {
                let docs = describe(op, "attribute", attr.name, attr.constraint.summary);
                let (ty, index) = (self.types.read_attr(attr), number(index));
                tokens.push(quote!(#docs pub fn #name(self) -> #ty { rt::attr(self.0, #index) }));
            }
        }
        let regions =
            op.spec.regions.iter().map(|r| ("region", r.name, r.arity, quote!(ir::Region<'a>)));
        let successors = op
            .spec
            .successors
            .iter()
            .map(|s| ("successor", s.name, s.arity, quote!(ir::Block<'a>)));
        let parts = regions
            .zip(&members.regions)
            .enumerate()
            .chain(successors.zip(&members.successors).enumerate());
        for (index, ((noun, declared, arity, item), name)) in parts {
            let (docs, index) = (describe(op, noun, declared, ""), number(index));
            let (one, all) = (format_ident!("{noun}"), format_ident!("{noun}s"));
            tokens.push(match arity {
                Arity::Single => {
                    quote!(#docs pub fn #name(self) -> #item { rt::#one(self.0, #index) })
                }
                _ => quote! {
                    #docs
                    pub fn #name(self) -> impl ExactSizeIterator<Item = #item> + Clone {
                        self.0.#all().skip(#index)
                    }
                },
            });
        }
        tokens
    }

    /// For each operand or result group, its values, and their type where its class is settled.
    fn value_accessors(&self, op: &Op<'a>, noun: &str, members: &mut Members) -> Vec<TokenStream> {
        let (groups, names) = match noun {
            "operand" => (op.spec.operands, members.operands.clone()),
            _ => (op.spec.results, members.results.clone()),
        };
        let (one, all) = (format_ident!("{noun}"), format_ident!("{noun}s"));
        let mut tokens = Vec::new();
        for (index, (group, name)) in groups.iter().zip(&names).enumerate() {
            let (docs, index) =
                (describe(op, noun, group.name, group.constraint.summary), number(index));
            let (ty, body) = match group.arity {
                Arity::Single => (quote!(ir::Value<'a>), quote!(rt::#one(self.0, #index))),
                Arity::Optional => {
                    (quote!(Option<ir::Value<'a>>), quote!(rt::#all(self.0, #index).first()))
                }
                Arity::Variadic => (quote!(ir::Values<'a>), quote!(rt::#all(self.0, #index))),
                Arity::Nested(_) => {
                    (quote!(Vec<ir::Values<'a>>), quote!(rt::operand_lists(self.0, #index)))
                }
            };
            tokens.push(quote!(#docs pub fn #name(self) -> #ty { #body }));

            let class = settled_class(&group.constraint.test, &Expr::Subject);
            let Some(view) = class.and_then(|class| self.types.view(class)) else { continue };
            let (ty, body) = match group.arity {
                Arity::Single => (view, quote!(rt::type_of(self.#name()))),
                Arity::Optional => (quote!(Option<#view>), quote!(self.#name().map(rt::type_of))),
                _ => continue,
            };
            let docs = docs::comment(&format!("The type of `{}`.", bare(name)));
            let accessor = members.derived("", name, "_type");
            tokens.push(quote!(#docs pub fn #accessor(self) -> #ty { #body }));
        }
        tokens
    }
}

fn describe(op: &Op<'_>, noun: &str, name: &str, constraint: &str) -> TokenStream {
    let remark = op.remarks.iter().find(|(about, remark)| *about == name && !remark.is_empty());
    let subject =
        if name.is_empty() { format!("The {noun}") } else { format!("The {noun} `{name}`") };
    docs::comment(&match docs::one_line(remark.map_or(constraint, |remark| remark.1)) {
        detail if detail.is_empty() => format!("{subject}."),
        detail => format!("{subject}: {}.", detail.trim_end_matches('.')),
    })
}
