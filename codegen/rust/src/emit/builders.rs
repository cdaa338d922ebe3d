//! The functions that make and change an op.

use opsmith_ods::{Argument, Op};
use opsmith_spec::{Arity, Hook, Presence};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::module::Item;
use super::op::{Members, bare};
use super::rows::number;
use super::types::{may_be_absent, optional_if};
use super::{Emitter, written};
use crate::names::{NameScope, OpNames};

const BUILD_DOCS: &str = "Makes the op at the builder's insert point.";

/// Something that a builder is given.
struct Part {
    name: Ident,
    ty: TokenStream,
    /// The call that puts it in the draft of the op.
    step: TokenStream,
    required: bool,
}

impl<'a> Emitter<'_, 'a> {
    /// `build`, and where something may be left out, `builder` and the setters of what that returns.
    pub(super) fn builders(
        &self,
        op: &Op<'a>,
        names: &OpNames,
        members: &Members,
    ) -> (Vec<Item>, Vec<Item>) {
        let builder = &names.builder;
        let (required, optional): (Vec<_>, Vec<_>) =
            self.parts(op, members).into_iter().partition(|p| p.required);
        let parameters = required.iter().map(|Part { name, ty, .. }| quote!(#name: #ty));
        let parameters = quote!(#(#parameters),*);
        let steps = required.iter().map(|part| &part.step);
        let draft = quote!(rt::Draft::new() #(#steps)*);
        let mut functions = vec![Item::new(
            BUILD_DOCS,
            quote! {
                pub fn build(builder: &mut Builder, #parameters) -> Result<Id<Self>> {
                    #draft.build(builder)
                }
            },
        )];
        if optional.is_empty() {
            return (functions, Vec::new());
        }
        let start = quote!(pub fn builder(#parameters) -> #builder { #builder(#draft) });
        functions.push(Item::new("Starts an op that has more than `build` takes.", start));
        let setters = optional.iter().map(|Part { name, ty, step, .. }| {
            let docs = format!("Sets `{}`.", bare(name));
            Item::new(docs, quote!(pub fn #name(self, #name: #ty) -> Self { Self(self.0 #step) }))
        });
        (functions, setters.collect())
    }

    pub(super) fn builder_struct(&mut self, names: &OpNames, mut setters: Vec<Item>) {
        if setters.is_empty() {
            return;
        }
        let OpNames { view, builder, .. } = names;
        let docs = format!("A [`{view}`] that is yet to be built.");
        self.api.push(Item::new(docs, quote!(#[must_use] pub struct #builder(rt::Draft);)));
        let build = quote! {
            pub fn build(self, builder: &mut Builder) -> Result<Id<#view<'static>>> {
                self.0.build(builder)
            }
        };
        setters.push(Item::new(BUILD_DOCS, build));
        self.api.push_impl(builder, false, setters);
    }

    /// Result types that are not inferred, then the arguments, successors and regions.
    fn parts(&self, op: &Op<'a>, members: &Members) -> Vec<Part> {
        let spec = &op.spec;
        let mut scope = NameScope::reserving(&["build", "builder"]);
        let mut parts = Vec::new();
        for &argument in &op.arguments {
            parts.push(match argument {
                Argument::Operand(index) => operand_part(
                    scope.claim(&bare(&members.operands[index])),
                    index,
                    spec.operands[index].arity,
                ),
                Argument::Attr(index) => {
                    let (name, attr) =
                        (scope.claim(&bare(&members.attrs[index])), &spec.attrs[index]);
                    let ((ty, value), index) =
                        (self.types.parameter(attr.storage, &name), number(index));
                    let required = attr.presence == Presence::Required;
                    Part { name, ty, step: quote!(.attr(#index, #value)), required }
                }
            });
        }
        let successors = spec
            .successors
            .iter()
            .zip(&members.successors)
            .map(|(s, name)| (s.arity, name, "Block", "successors"));
        let regions = spec
            .regions
            .iter()
            .zip(&members.regions)
            .map(|(r, name)| (r.arity, name, "Region", "regions"));
        for (arity, name, id, method) in successors.chain(regions) {
            let (name, id, method) =
                (scope.claim(&bare(name)), format_ident!("{id}Id"), format_ident!("{method}"));
            let (ty, list) = one_or_many(arity, quote!(ir::#id), &name);
            parts.push(Part { name, ty, step: quote!(.#method(#list)), required: true });
        }

        if spec.has_hook(Hook::InferTypes) {
            let name = scope.claim("result_types");
            let step = quote!(.result_types(#name));
            parts.push(Part { name, ty: quote!(&[ir::TypeId]), step, required: false });
        } else if spec.result_types.is_none() {
            let results = spec.results.iter().zip(&members.results).enumerate().map(
                |(index, (result, name))| {
                    let one = matches!(result.arity, Arity::Single | Arity::Optional);
                    let name =
                        scope.claim(&format!("{}_type{}", bare(name), if one { "" } else { "s" }));
                    let (ty, list) = match one {
                        true => (quote!(impl Into<ir::TypeId>), quote!(&[#name.into()])),
                        false => (quote!(&[ir::TypeId]), name.to_token_stream()),
                    };
                    let (index, required) = (number(index), result.arity != Arity::Optional);
                    Part { name, ty, step: quote!(.results(#index, #list)), required }
                },
            );
            parts.splice(..0, results);
        }
        parts
    }

    pub(super) fn setters(&self, op: &Op<'a>, members: &mut Members) -> Vec<Item> {
        let mut methods = Vec::new();
        for &argument in &op.arguments {
            let (part, ty, call) = match argument {
                Argument::Operand(index) => {
                    let (part, at, id) =
                        (members.operands[index].clone(), number(index), quote!(ValueId));
                    match op.spec.operands[index].arity {
                        Arity::Single => (part, id, quote!(set_operands(ir, op, #at, &[to]))),
                        Arity::Optional => (
                            part,
                            quote!(Option<#id>),
                            quote!(set_operands(ir, op, #at, to.as_slice())),
                        ),
                        Arity::Variadic => {
                            (part, quote!(&[#id]), quote!(set_operands(ir, op, #at, to)))
                        }
                        Arity::Nested(_) => {
                            (part, quote!(&[&[#id]]), quote!(set_operand_lists(ir, op, #at, to)))
                        }
                    }
                }
                Argument::Attr(index) => {
                    let (attr, at) = (&op.spec.attrs[index], number(index));
                    let removable =
                        may_be_absent(attr) || matches!(attr.presence, Presence::OptionalOr(_));
                    let (ty, value) = match removable {
                        true => (optional_if(true, self.types.given(attr.storage)), quote!(to)),
                        false => self.types.parameter(attr.storage, &quote!(to)),
                    };
                    (members.attrs[index].clone(), ty, quote!(set_attr(ir, op, #at, #value)))
                }
            };
            let docs = format!("Changes `{}`.", bare(&part));
            let name = members.derived("set_", &part, "");
            methods.push(Item::new(
                docs,
                quote! {
                    pub fn #name(ir: &mut Ir, op: Id<Self>, to: #ty) -> Result { rt::#call }
                },
            ));
        }
        methods
    }

    pub(super) fn extra_builders(&mut self, op: &Op<'a>, view: &Ident) {
        for builder in &op.builders {
            let (name, body) = (written(builder.name), self.code.verbatim.mark(builder.body));
            let parameters = written_parameters(&builder.parameters);
            self.code.push(quote! {
                impl super::#view<'_> {
                    /// Makes the op at the builder's insert point.
                    pub fn #name(builder: &mut Builder, #parameters) -> Result<Id<Self>> {
                        #body
                    }
                }
            });
        }
    }
}

pub(super) fn written_parameters(parameters: &[(&str, &str)]) -> TokenStream {
    let (names, types): (Vec<_>, Vec<_>) =
        parameters.iter().map(|(name, ty)| (written(name), written(ty))).unzip();
    quote!(#(#names: #types),*)
}

fn operand_part(name: Ident, index: usize, arity: Arity) -> Part {
    let index = number(index);
    if let Arity::Nested(_) = arity {
        let step = quote!(.operand_lists(#index, #name));
        return Part { name, ty: quote!(&[&[ValueId]]), step, required: true };
    }
    let (ty, list) = one_or_many(arity, quote!(ValueId), &name);
    Part { name, ty, step: quote!(.operands(#index, #list)), required: arity != Arity::Optional }
}

/// The type of a parameter, and the parameter as a slice.
fn one_or_many(arity: Arity, id: TokenStream, name: &Ident) -> (TokenStream, TokenStream) {
    match arity {
        Arity::Single | Arity::Optional => (id, quote!(&[#name])),
        _ => (quote!(&[#id]), name.to_token_stream()),
    }
}
