//! Chooses the functions that make and change an op.

use opsmith_ods::{Argument, Op};
use opsmith_spec::{Arity, Hook, Presence};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::methods::{Documented, Method, Parameter, Part};
use super::op::{Members, bare};
use super::types::may_be_absent;
use super::{Emitter, written};
use crate::names::{NameScope, OpNames};

const BUILD_DOCS: &str = "Makes the op at the builder's insert point.";

/// What the builders of an op are given.
pub(super) struct Parameters<'a> {
    required: Vec<Parameter<'a>>,
    optional: Vec<Parameter<'a>>,
}

impl<'a> Parameters<'a> {
    /// Result types that are not inferred, then the arguments, successors and regions.
    pub(super) fn new(op: &Op<'a>, members: &Members) -> Self {
        let spec = &op.spec;
        let mut scope = NameScope::reserving(&["build", "builder"]);
        let mut named = |name: &str, part| Parameter { name: scope.claim(name), part };
        let mut all = Vec::new();
        for &argument in &op.arguments {
            all.push(match argument {
                Argument::Operand(index) => {
                    let part = Part::Operands(index, spec.operands[index].arity);
                    named(&bare(&members.operands[index]), part)
                }
                Argument::Attr(index) => named(
                    &bare(&members.attrs[index]),
                    Part::Attr(index, spec.attrs[index].storage),
                ),
            });
        }
        for (successor, name) in spec.successors.iter().zip(&members.successors) {
            all.push(named(&bare(name), Part::Successors(successor.arity)));
        }
        for (region, name) in spec.regions.iter().zip(&members.regions) {
            all.push(named(&bare(name), Part::Regions(region.arity)));
        }

        if spec.has_hook(Hook::InferTypes) {
            all.push(named("result_types", Part::AllResultTypes));
        } else if spec.result_types.is_none() {
            // They are named last, so that a name of the author's never gives way to them.
            for (index, (result, name)) in spec.results.iter().zip(&members.results).enumerate() {
                let is_one = matches!(result.arity, Arity::Single | Arity::Optional);
                let name = format!("{}_type{}", bare(name), if is_one { "" } else { "s" });
                all.insert(index, named(&name, Part::ResultTypes(index, result.arity)));
            }
        }
        let (required, optional) = all.into_iter().partition(|parameter| match parameter.part {
            Part::Operands(_, arity) | Part::ResultTypes(_, arity) => arity != Arity::Optional,
            Part::Attr(index, _) => spec.attrs[index].presence == Presence::Required,
            Part::Successors(_) | Part::Regions(_) => true,
            Part::AllResultTypes => false,
        });
        Self { required, optional }
    }

    /// `build`, and where something may be left out, `builder`.
    pub(super) fn builders(&self, names: &OpNames) -> Vec<Documented<'a>> {
        let build = Method::Build { required: self.required.clone() };
        let mut methods = vec![(BUILD_DOCS.to_owned(), build)];
        if !self.optional.is_empty() {
            let (builder, required) = (names.builder.clone(), self.required.clone());
            let docs = "Starts an op that has more than `build` takes.";
            methods.push((docs.to_owned(), Method::Start { builder, required }));
        }
        methods
    }
}

pub(super) fn setters<'a>(op: &Op<'a>, members: &mut Members) -> Vec<Documented<'a>> {
    let mut methods = Vec::new();
    for &argument in &op.arguments {
        let part = match argument {
            Argument::Operand(index) => members.operands[index].clone(),
            Argument::Attr(index) => members.attrs[index].clone(),
        };
        let name = members.derived("set_", &part, "");
        let method = match argument {
            Argument::Operand(index) => {
                Method::SetOperands { name, index, arity: op.spec.operands[index].arity }
            }
            Argument::Attr(index) => {
                let attr = &op.spec.attrs[index];
                let is_removable =
                    may_be_absent(attr) || matches!(attr.presence, Presence::OptionalOr(_));
                Method::SetAttr { name, index, storage: attr.storage, is_removable }
            }
        };
        methods.push((format!("Changes `{}`.", bare(&part)), method));
    }
    methods
}

impl<'a> Emitter<'_, 'a> {
    /// What `builder` returns, if the op has that.
    pub(super) fn builder_struct(&mut self, names: &OpNames, parameters: Parameters<'a>) {
        if parameters.optional.is_empty() {
            return;
        }
        let OpNames { view, builder, .. } = names;
        let docs = format!("A [`{view}`] that is yet to be built.");
        self.api.push_lines(&docs, &["#[must_use]", &format!("pub struct {builder}(rt::Draft);")]);
        let setters = parameters.optional.into_iter().map(|parameter| {
            (format!("Sets `{}`.", bare(&parameter.name)), Method::Give(parameter))
        });
        let build = (BUILD_DOCS.to_owned(), Method::Finish { view: view.clone() });
        self.push_methods(builder, false, setters.chain([build]));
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
