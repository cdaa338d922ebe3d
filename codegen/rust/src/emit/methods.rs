//! The code of an op's methods.
//!
//! Making and printing it would take most of the generator's time, and ops have many methods in
//! common. So a [`Method`] holds all that its code depends on, and equal ones are printed once.

use opsmith_spec::{Arity, Class, Storage};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::Emitter;
use super::rows::number;
use super::types::{RustTypes, optional_if};

/// A method, after the text of its documentation.
pub(super) type Documented<'a> = (String, Method<'a>);

/// In each, `index` is the place in the op's table, and a `noun` is a word such as `operand`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Method<'a> {
    /// Reads a group of operands or results.
    Values { name: Ident, noun: &'static str, index: usize, arity: Arity },
    /// Reads the type of what the method `values` gives.
    TypeOf { name: Ident, values: Ident, class: Class<'a>, is_optional: bool },
    /// Reads an attribute.
    Attr { name: Ident, index: usize, storage: Storage<'a>, is_optional: bool },
    /// Reads regions.
    Regions { name: Ident, index: usize, arity: Arity },
    /// Reads successors.
    Successors { name: Ident, index: usize, arity: Arity },
    /// Changes a group of operands.
    SetOperands { name: Ident, index: usize, arity: Arity },
    /// Changes an attribute.
    SetAttr { name: Ident, index: usize, storage: Storage<'a>, is_removable: bool },
    /// A view's `build`.
    Build { required: Vec<Parameter<'a>> },
    /// A view's `builder`.
    Start { builder: Ident, required: Vec<Parameter<'a>> },
    /// A setter of a builder.
    Give(Parameter<'a>),
    /// A builder's `build`.
    Finish { view: Ident },
}

/// Something that a builder is given.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Parameter<'a> {
    pub(super) name: Ident,
    pub(super) part: Part<'a>,
}

/// The part of the op that a [`Parameter`] gives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part<'a> {
    Operands(usize, Arity),
    Attr(usize, Storage<'a>),
    Successors(Arity),
    Regions(Arity),
    ResultTypes(usize, Arity),
    AllResultTypes,
}

impl<'a> Emitter<'_, 'a> {
    /// Adds the methods of an op's view or builder.
    pub(super) fn push_methods(
        &mut self,
        owner: &Ident,
        is_view: bool,
        methods: impl IntoIterator<Item = Documented<'a>>,
    ) {
        self.api.open_impl(owner, is_view);
        for (docs, method) in methods {
            let printed = self.printed_methods.entry(method);
            let printed =
                printed.or_insert_with_key(|it| self.api.print_method(it.code(self.types)));
            self.api.push_method(&docs, printed);
        }
        self.api.close_impl();
    }
}

impl<'a> Method<'a> {
    fn code(&self, types: RustTypes<'_, 'a>) -> TokenStream {
        match *self {
            Self::Values { ref name, noun, index, arity } => values(name, noun, index, arity),
            Self::TypeOf { ref name, ref values, class, is_optional } => {
                let view = types.view(class);
                if is_optional {
                    getter(name, quote!(Option<#view>), quote!(self.#values().map(rt::type_of)))
                } else {
                    getter(name, quote!(#view), quote!(rt::type_of(self.#values())))
                }
            }
            Self::Attr { ref name, index, storage, is_optional } => {
                let (ty, index) = (optional_if(is_optional, types.read(storage)), number(index));
                getter(name, ty, quote!(rt::attr(self.0, #index)))
            }
            Self::Regions { ref name, index, arity } => {
                one_or_rest(name, "region", quote!(ir::Region<'a>), index, arity)
            }
            Self::Successors { ref name, index, arity } => {
                one_or_rest(name, "successor", quote!(ir::Block<'a>), index, arity)
            }
            Self::SetOperands { ref name, index, arity } => set_operands(name, index, arity),
            Self::SetAttr { ref name, index, storage, is_removable } => {
                let (ty, value) = if is_removable {
                    (optional_if(true, types.given(storage)), quote!(to))
                } else {
                    types.parameter(storage, &quote!(to))
                };
                let index = number(index);
                setter(name, ty, quote!(set_attr(ir, op, #index, #value)))
            }
            Self::Build { ref required } => {
                let (parameters, draft) = draft(required, types);
                quote! {
                    pub fn build(builder: &mut Builder, #parameters) -> Result<Id<Self>> {
                        #draft.build(builder)
                    }
                }
            }
            Self::Start { ref builder, ref required } => {
                let (parameters, draft) = draft(required, types);
                quote!(pub fn builder(#parameters) -> #builder { #builder(#draft) })
            }
            Self::Give(ref parameter) => {
                let (name, (ty, step)) = (&parameter.name, parameter.code(types));
                quote!(pub fn #name(self, #name: #ty) -> Self { Self(self.0 #step) })
            }
            Self::Finish { ref view } => quote! {
                pub fn build(self, builder: &mut Builder) -> Result<Id<#view<'static>>> {
                    self.0.build(builder)
                }
            },
        }
    }
}

fn getter(name: &Ident, ty: TokenStream, body: TokenStream) -> TokenStream {
    quote!(pub fn #name(self) -> #ty { #body })
}

fn setter(name: &Ident, ty: TokenStream, call: TokenStream) -> TokenStream {
    quote!(pub fn #name(ir: &mut Ir, op: Id<Self>, to: #ty) -> Result { rt::#call })
}

fn values(name: &Ident, noun: &str, index: usize, arity: Arity) -> TokenStream {
    let (one, all, index) = (format_ident!("{noun}"), format_ident!("{noun}s"), number(index));
    let (ty, body) = match arity {
        Arity::Single => (quote!(ir::Value<'a>), quote!(rt::#one(self.0, #index))),
        Arity::Optional => {
            (quote!(Option<ir::Value<'a>>), quote!(rt::#all(self.0, #index).first()))
        }
        Arity::Variadic => (quote!(ir::Values<'a>), quote!(rt::#all(self.0, #index))),
        Arity::Nested(_) => {
            (quote!(Vec<ir::Values<'a>>), quote!(rt::operand_lists(self.0, #index)))
        }
    };
    getter(name, ty, body)
}

/// The getter of one region or successor, or of all from `index` on.
fn one_or_rest(
    name: &Ident,
    noun: &str,
    item: TokenStream,
    index: usize,
    arity: Arity,
) -> TokenStream {
    let (one, all, index) = (format_ident!("{noun}"), format_ident!("{noun}s"), number(index));
    if arity == Arity::Single {
        return getter(name, item, quote!(rt::#one(self.0, #index)));
    }
    let ty = quote!(impl ExactSizeIterator<Item = #item> + Clone);
    getter(name, ty, quote!(self.0.#all().skip(#index)))
}

fn set_operands(name: &Ident, index: usize, arity: Arity) -> TokenStream {
    let index = number(index);
    let (ty, call) = match arity {
        Arity::Single => (quote!(ValueId), quote!(set_operands(ir, op, #index, &[to]))),
        Arity::Optional => {
            (quote!(Option<ValueId>), quote!(set_operands(ir, op, #index, to.as_slice())))
        }
        Arity::Variadic => (quote!(&[ValueId]), quote!(set_operands(ir, op, #index, to))),
        Arity::Nested(_) => (quote!(&[&[ValueId]]), quote!(set_operand_lists(ir, op, #index, to))),
    };
    setter(name, ty, call)
}

/// A list of parameters, and the draft of an op that is given them.
fn draft<'a>(given: &[Parameter<'a>], types: RustTypes<'_, 'a>) -> (TokenStream, TokenStream) {
    let names = given.iter().map(|parameter| &parameter.name);
    let (types, steps): (Vec<_>, Vec<_>) = given.iter().map(|it| it.code(types)).unzip();
    (quote!(#(#names: #types),*), quote!(rt::Draft::new() #(#steps)*))
}

impl<'a> Parameter<'a> {
    /// Its type, and the call that puts it in the draft of the op.
    fn code(&self, types: RustTypes<'_, 'a>) -> (TokenStream, TokenStream) {
        let name = &self.name;
        match self.part {
            Part::Operands(index, Arity::Nested(_)) => {
                let index = number(index);
                (quote!(&[&[ValueId]]), quote!(.operand_lists(#index, #name)))
            }
            Part::Operands(index, arity) => {
                let ((ty, list), index) =
                    (one_or_many(arity, quote!(ValueId), name), number(index));
                (ty, quote!(.operands(#index, #list)))
            }
            Part::Attr(index, storage) => {
                let ((ty, value), index) = (types.parameter(storage, name), number(index));
                (ty, quote!(.attr(#index, #value)))
            }
            Part::Successors(arity) => {
                let (ty, list) = one_or_many(arity, quote!(ir::BlockId), name);
                (ty, quote!(.successors(#list)))
            }
            Part::Regions(arity) => {
                let (ty, list) = one_or_many(arity, quote!(ir::RegionId), name);
                (ty, quote!(.regions(#list)))
            }
            Part::ResultTypes(index, Arity::Single | Arity::Optional) => {
                let index = number(index);
                (quote!(impl Into<ir::TypeId>), quote!(.results(#index, &[#name.into()])))
            }
            Part::ResultTypes(index, _) => {
                let index = number(index);
                (quote!(&[ir::TypeId]), quote!(.results(#index, #name)))
            }
            Part::AllResultTypes => (quote!(&[ir::TypeId]), quote!(.result_types(#name))),
        }
    }
}

/// The type of a parameter, and the parameter as a slice.
fn one_or_many(arity: Arity, id: TokenStream, name: &Ident) -> (TokenStream, TokenStream) {
    match arity {
        Arity::Single | Arity::Optional => (id, quote!(&[#name])),
        _ => (quote!(&[#id]), name.to_token_stream()),
    }
}
