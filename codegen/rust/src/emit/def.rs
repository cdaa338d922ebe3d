//! The table and view of a dialect's type or attribute.

use heck::ToSnakeCase;
use opsmith_ods::{Def, Kind};
use opsmith_spec::{Hook, Presence};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::module::Item;
use super::rows::{Row, number};
use super::types::optional_if;
use super::{Emitter, docs, optional, syntax};
use crate::names::NameScope;

impl<'a> Emitter<'_, 'a> {
    /// Returns the tables of the types, and of the attributes.
    pub(super) fn defs(&mut self) -> (Vec<Ident>, Vec<Ident>) {
        let (dialect, names) = (self.dialect, self.names);
        let types = dialect.types.iter().zip(&names.types);
        let types = types.map(|(def, view)| self.def(def, view, "Type", '!')).collect();
        let attrs = dialect.attrs.iter().zip(&names.attrs);
        (types, attrs.map(|(def, view)| self.def(def, view, "Attr", '#')).collect())
    }

    fn def(&mut self, def: &Def<'a>, view: &Ident, base: &str, sigil: char) -> Ident {
        let lower = base.to_lowercase();
        let spec = def.spec.expr(&mut self.statics);
        let (mut value, mut markers) =
            (syntax::call(syntax::path(&["ParamDef", "new"]), [spec]), Vec::new());
        for &hook in def.spec.hooks {
            let hook = Def::hook_name(hook, if sigil == '!' { Kind::Type } else { Kind::Attr });
            markers.push(format_ident!("Has{hook}"));
            value = match self.dialect.left_out.has_own(def.spec.name, hook) {
                true => optional::with_written(value, &format!("Param{hook}"), view),
                false => syntax::with_hook(value, &hook.to_snake_case(), view),
            };
        }
        let table = self.statics.define(&view.to_string(), quote!(ParamDef), value);

        let mut scope = NameScope::reserving(&["get", "context"]);
        let names: Vec<_> =
            def.spec.params.iter().map(|param| scope.function(param.name)).collect();
        let constructor = self.constructor(def, &names, &lower);
        let accessors =
            def.spec.params.iter().zip(&names).enumerate().map(|(index, (param, name))| {
                let docs = docs::comment(&match docs::one_line(def.remarks[index]) {
                    remark if remark.is_empty() => format!("The parameter `{}`.", param.name),
                    remark => format!("The parameter `{}`: {remark}.", param.name),
                });
                let (ty, index) = (self.types.read_attr(param), number(index));
                quote!(#docs pub fn #name(self) -> #ty { rt::read(self.0.param(#index)) })
            });

        let (inner, declare) = (format_ident!("Dialect{base}"), format_ident!("dialect_{lower}"));
        let name = def.spec.name;
        let code = quote! {
            #[derive(Clone, Copy)]
            pub struct #view<'a>(ir::#inner<'a>);
            rt::#declare!(#view, #name, tables::#table #(, #markers)*);
            impl<'a> #view<'a> { #constructor #(#accessors)* }
        };
        self.api.push(Item::documented(&def.docs, &format!("`{sigil}{name}`"), code));
        table
    }

    fn constructor(&self, def: &Def<'a>, names: &[Ident], lower: &str) -> TokenStream {
        if names.is_empty() && !def.spec.hooks.contains(&Hook::Verify) {
            let make = format_ident!("plain_{lower}");
            return quote! {
                /// The one there is.
                pub fn get(context: &'a ir::Context) -> Self { Self(rt::#make::<Self>(context)) }
            };
        }
        let (types, values): (Vec<_>, Vec<_>) = (def.spec.params.iter().zip(names))
            .map(|(param, name)| match param.presence {
                Presence::Optional => {
                    (optional_if(true, self.types.given(param.storage)), quote!(#name))
                }
                _ => self.types.parameter(param.storage, name),
            })
            .unzip();
        let make = format_ident!("make_{lower}");
        quote! {
            /// The one with these parameters, if they are valid.
            pub fn get(context: &'a ir::Context, #(#names: #types),*) -> ir::Result<Self> {
                rt::#make::<Self>(context, &[#(rt::plain(#values)),*]).map(Self)
            }
        }
    }
}
