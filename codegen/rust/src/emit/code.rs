//! Predicates and type rules that are code: inline Rust, and hooks in place of C++.

use opsmith_ods::{Body, CodedFunction, Extent, Kind};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use syn::parse_quote;

use super::optional::{if_implemented, missing};
use super::rows::number;
use super::{Emitter, docs};
use crate::names::HookNames;

impl Emitter<'_, '_> {
    /// Returns the call that gives the dialect its table of functions, if it has any.
    pub(super) fn functions(&mut self) -> TokenStream {
        let (dialect, names) = (self.dialect, self.names);
        let is_certain = |function: &CodedFunction<'_>| {
            function.extent == Extent::Whole && !dialect.left_out.has_function(function)
        };
        let (marker, predicate) = (&names.dialect, quote!(opsmith_ir::dialect::Predicate));
        let mut entries = Vec::new();
        for (function, names) in dialect.functions.iter().zip(&names.functions) {
            let owner = if is_certain(function) { quote!(api::#marker) } else { quote!(T) };
            let entry = function_entry(function, self.function(function, names, owner));
            entries.push(if is_certain(function) {
                entry
            } else {
                let (hook, parameter) = (&names.hook, format_ident!("T"));
                let value = if_implemented(
                    quote!(api::#marker),
                    &parameter,
                    quote!(api::#hook),
                    predicate.clone(),
                    entry,
                );
                let table = self.statics.define(
                    &hook.to_string(),
                    quote!(Option<#predicate>),
                    parse_quote!(#value),
                );
                quote!(#table)
            });
        }
        if dialect.functions.iter().all(is_certain) {
            return if entries.is_empty() {
                quote!()
            } else {
                quote!(.predicates(&[#(#entries),*]))
            };
        }
        let all = dialect.functions.iter().zip(&names.functions).zip(&entries);
        let optional = all.map(|((function, names), entry)| match &function.extent {
            _ if is_certain(function) => quote!(Some::<#predicate>(#entry)),
            Extent::Leaf(wholes) if !dialect.left_out.has_function(function) => {
                let wholes = wholes.iter().map(|&index| &entries[index]);
                let message = missing(&names.hook, marker);
                quote!(rt::required(#entry, true #(&& #wholes.is_some())*, #message))
            }
            _ => entry.clone(),
        });
        quote!(.optional_predicates(const { &[#(#optional),*] }))
    }

    /// Writes a function or its trait, and returns its path. `owner` implements the trait.
    fn function(
        &mut self,
        function: &CodedFunction<'_>,
        HookNames { function: name, hook }: &HookNames,
        owner: TokenStream,
    ) -> TokenStream {
        let signature = hook_signature(function, name);
        match function.body {
            Body::Rust(body) => {
                let (parameters, body) = (parameters(function), self.code.verbatim.mark(body));
                let returns =
                    if function.returns == Kind::Bool { quote!(bool) } else { answer(function) };
                self.code.push(quote!(pub(super) fn #name<'a>(#parameters) -> #returns { #body }));
                return quote!(super::generated_code::#name);
            }
            Body::Cpp(_) if function.extent == Extent::Superseded => {
                self.api.push(quote!(#[doc(hidden)] pub trait #hook { #signature; }));
            }
            Body::Cpp(cpp) => {
                let about = "The answer. With `None`, the constraint does not hold.";
                self.api.push(hook_trait(hook, cpp, about, signature));
            }
        }
        quote!(<#owner as api::#hook>::#name)
    }
}

/// What the Rust in a definition has in scope.
pub(super) const AUTHORS_IMPORTS: &[&str] =
    &["super::*", "opsmith_ir::{self as ir, Builder, Id, Result, support::names::*}"];

/// The trait that stands in for C++. `about` documents its one function.
pub(super) fn hook_trait(
    hook: &Ident,
    cpp: &str,
    about: &str,
    signature: TokenStream,
) -> TokenStream {
    let docs = docs::comment(&format!("Stands in for this C++:\n\n````\n{}\n````", cpp.trim()));
    let message = format!("`{{Self}}` has no `impl {hook}`, which stands in for C++");
    let about = docs::comment(about);
    quote! {
        #docs
        #[diagnostic::on_unimplemented(message = #message, note = #STUB_HINT)]
        pub trait #hook {
            #about
            #signature;
        }
    }
}

/// The closure through which the runtime calls a function.
pub(super) fn function_entry(function: &CodedFunction<'_>, callee: TokenStream) -> TokenStream {
    let indices = (0..function.parameters.len()).map(number);
    quote! {
        |context, given| rt::answer(|| Some(#callee(context #(, rt::argument(given, #indices)?)*)))
    }
}

pub(super) const STUB_HINT: &str = "`opsmith stubs FILE.ops --into FILE.rs` writes the stub";

pub(crate) fn hook_signature(function: &CodedFunction<'_>, name: &Ident) -> TokenStream {
    let (parameters, returns) = (parameters(function), answer(function));
    quote!(fn #name<'a>(#parameters) -> #returns)
}

fn answer(function: &CodedFunction<'_>) -> TokenStream {
    let ty = rust_type(function.returns);
    quote!(Option<#ty>)
}

pub(super) fn parameters(function: &CodedFunction<'_>) -> TokenStream {
    let names = function.parameters.iter().map(|(name, _)| format_ident!("{name}"));
    let types = function.parameters.iter().map(|&(_, kind)| rust_type(kind));
    quote!(context: &'a ir::Context #(, #names: #types)*)
}

pub(super) fn rust_type(kind: Kind) -> TokenStream {
    match kind {
        Kind::Bool => quote!(bool),
        Kind::Int => quote!(i64),
        Kind::Float => quote!(f64),
        Kind::Str => quote!(&'a str),
        Kind::OptionalType => quote!(Option<ir::Type<'a>>),
        Kind::Types => quote!(Vec<ir::Type<'a>>),
        Kind::Attr => quote!(ir::Attr<'a>),
        Kind::OptionalAttr => quote!(Option<ir::Attr<'a>>),
        Kind::Region => quote!(ir::Region<'a>),
        Kind::Block => quote!(ir::Block<'a>),
        Kind::Op => quote!(ir::Op<'a>),
        Kind::Value => quote!(ir::Value<'a>),
        Kind::OptionalValue => quote!(Option<ir::Value<'a>>),
        Kind::Values => quote!(Vec<ir::Value<'a>>),
        Kind::Any => quote!(ir::dialect::Dynamic<'a>),
        Kind::Type | Kind::Unknown => quote!(ir::Type<'a>),
    }
}
