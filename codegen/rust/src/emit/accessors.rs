//! The methods that read the parts of an op.

use opsmith_ods::{Argument, Op, settled_class};
use opsmith_spec::{Arity, Expr};
use quote::{format_ident, quote};

use super::module::Item;
use super::op::{Members, bare};
use super::rows::number;
use super::{Emitter, docs};

impl<'a> Emitter<'_, 'a> {
    /// The accessors of all but the results.
    pub(super) fn input_accessors(&self, op: &Op<'a>, members: &mut Members) -> Vec<Item> {
        let mut methods = self.value_accessors(op, "operand", members);
        for (index, (attr, name)) in op.spec.attrs.iter().zip(&members.attrs).enumerate() {
            if op.arguments.contains(&Argument::Attr(index)) {
                let docs = describe(op, "attribute", attr.name, attr.constraint.summary);
                let (ty, index) = (self.types.read_attr(attr), number(index));
                methods.push(Item::new(
                    docs,
                    quote!(pub fn #name(self) -> #ty { rt::attr(self.0, #index) }),
                ));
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
            methods.push(match arity {
                Arity::Single => Item::new(
                    docs,
                    quote!(pub fn #name(self) -> #item { rt::#one(self.0, #index) }),
                ),
                _ => Item::new(
                    docs,
                    quote! {
                        pub fn #name(self) -> impl ExactSizeIterator<Item = #item> + Clone {
                            self.0.#all().skip(#index)
                        }
                    },
                ),
            });
        }
        methods
    }

    /// For each operand or result group, its values, and their type where its class is settled.
    pub(super) fn value_accessors(
        &self,
        op: &Op<'a>,
        noun: &str,
        members: &mut Members,
    ) -> Vec<Item> {
        let (groups, names) = match noun {
            "operand" => (op.spec.operands, members.operands.clone()),
            _ => (op.spec.results, members.results.clone()),
        };
        let (one, all) = (format_ident!("{noun}"), format_ident!("{noun}s"));
        let mut methods = Vec::new();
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
            methods.push(Item::new(docs, quote!(pub fn #name(self) -> #ty { #body })));

            let class = settled_class(&group.constraint.test, &Expr::Subject);
            let Some(view) = class.and_then(|class| self.types.view(class)) else { continue };
            let (ty, body) = match group.arity {
                Arity::Single => (view, quote!(rt::type_of(self.#name()))),
                Arity::Optional => (quote!(Option<#view>), quote!(self.#name().map(rt::type_of))),
                _ => continue,
            };
            let docs = format!("The type of `{}`.", bare(name));
            let accessor = members.derived("", name, "_type");
            methods.push(Item::new(docs, quote!(pub fn #accessor(self) -> #ty { #body })));
        }
        methods
    }
}

fn describe(op: &Op<'_>, noun: &str, name: &str, constraint: &str) -> String {
    let remark = op.remarks.iter().find(|(about, remark)| *about == name && !remark.is_empty());
    let subject =
        if name.is_empty() { format!("The {noun}") } else { format!("The {noun} `{name}`") };
    match docs::one_line(remark.map_or(constraint, |remark| remark.1)) {
        detail if detail.is_empty() => format!("{subject}."),
        detail => format!("{subject}: {}.", detail.trim_end_matches('.')),
    }
}
