//! Interfaces, as traits.

use opsmith_ods::{Interface, Kind, Method};
use opsmith_spec::Trait;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use super::builders::written_parameters;
use super::module::Item;
use super::types::foreign;
use super::{Emitter, docs, written};
use crate::names::Names;

impl Emitter<'_, '_> {
    /// The traits go with the authors' Rust, whose names their signatures use.
    pub(super) fn interfaces(&mut self) {
        let all = self.dialect.interfaces.iter().zip(&self.names.interfaces);
        for (interface, (name, object)) in all.filter(|(interface, _)| interface.home.is_none()) {
            let subject = format_ident!("{}", format!("{:?}", interface.subject));
            let methods = interface.methods.iter().map(|method| {
                let docs = match docs::dedent(method.description) {
                    text if text.is_empty() => docs::comment(&format!("`{}`.", method.name)),
                    text => docs::comment(&text),
                };
                let signature = signature(method);
                match method.default.map(|body| self.code.verbatim.mark(body)) {
                    Some(body) => quote!(#docs #signature { #body }),
                    None => quote!(#docs #signature;),
                }
            });

            let object_docs =
                docs::comment(&format!("Whatever implements [`{name}`]. `cast` gives one."));
            let code = quote! {
                pub trait #name<'a>: core::ops::Deref<Target = ir::#subject<'a>> { #(#methods)* }
                #object_docs
                pub type #object<'a> = Box<dyn #name<'a> + 'a>;
                ir::support::interface!(#name, #subject);
            };
            self.code.push(Item::documented(&interface.docs, "An interface", code));
            self.api.push(quote!(pub use super::generated_code::{#name, #object};));
        }
    }

    /// The statements that attach each declared interface to what declares it.
    /// `tables` has the table of each view.
    pub(super) fn attachments(&self, tables: &FxHashMap<&Ident, &Ident>) -> Vec<TokenStream> {
        let mut statements = Vec::new();
        for (interface, (own, _)) in self.dialect.interfaces.iter().zip(&self.names.interfaces) {
            let path = match interface.home {
                Some(home) => foreign(home, interface.name),
                None => quote!(api::#own),
            };
            for view in implementers(self.dialect, self.names, interface) {
                let table = tables[view];
                statements.push(quote! {
                    context.attach_to::<dyn #path<'static>>(
                        rt::Definition::of(&#table),
                        |it| Some(Box::new(it.cast::<api::#view<'_>>()?)),
                    );
                });
            }
            for view in implementing_families(self.dialect, self.names, interface) {
                statements.push(quote! {
                    context.attach::<dyn #path<'static>>(
                        |it| Some(Box::new(it.cast::<api::#view<'_>>()?)),
                    );
                });
            }
        }
        statements
    }
}

/// The views of the dialect's families that implement an interface for their members.
pub(crate) fn implementing_families<'n>(
    dialect: &opsmith_ods::Dialect<'_>,
    names: &'n Names,
    interface: &Interface<'_>,
) -> Vec<&'n Ident> {
    let families = dialect.families.iter().zip(&names.families);
    let own =
        families.filter(|(it, _)| it.home.is_none() && it.interfaces.contains(&interface.name));
    own.map(|(_, view)| view).collect()
}

/// The views of what lists an interface among its traits.
pub(crate) fn implementers<'n>(
    dialect: &opsmith_ods::Dialect<'_>,
    names: &'n Names,
    interface: &Interface<'_>,
) -> Vec<&'n Ident> {
    let (defs, views) = match interface.subject {
        Kind::Type => (&dialect.types, &names.types),
        Kind::Attr => (&dialect.attrs, &names.attrs),
        _ => {
            let ops = dialect.ops.iter().zip(&names.ops);
            let declaring =
                ops.filter(|(op, _)| op.spec.traits.contains(&Trait::Marker(interface.name)));
            return declaring.map(|(_, names)| &names.view).collect();
        }
    };
    let declaring =
        defs.iter().zip(views).filter(|(def, _)| def.spec.interfaces.contains(&interface.name));
    declaring.map(|(_, view)| view).collect()
}

pub(crate) fn signature(method: &Method<'_>) -> TokenStream {
    let (name, parameters) = (written(method.name), written_parameters(&method.parameters));
    if method.returns.trim() == "()" {
        return quote!(fn #name(&self, #parameters));
    }
    let returns = written(method.returns);
    quote!(fn #name(&self, #parameters) -> #returns)
}
