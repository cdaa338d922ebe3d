//! A family of ops: the view that its hooks are implemented on, and the table that holds them.

use heck::ToSnakeCase;
use opsmith_ods::{Bond, Family, FieldType, PlainType};
use opsmith_spec::Member;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::parse_quote;

use super::module::Item;
use super::rows::{Row, number};
use super::types::foreign;
use super::{Emitter, optional, syntax};
use crate::names::NameScope;

impl<'a> Emitter<'_, 'a> {
    /// Writes the families that no other dialect does, and returns the names of their tables.
    pub(super) fn families(&mut self) -> Vec<Ident> {
        let families = self.dialect.families.iter().zip(&self.names.families);
        let own = families.filter(|(family, _)| family.home.is_none());
        own.map(|(family, view)| self.family(family, view)).collect()
    }

    fn family(&mut self, family: &Family<'a>, view: &Ident) -> Ident {
        let (name, hooks) = (family.name, family.hooks.expr(&mut self.statics));
        let bare = parse_quote!(OpDef::family(#name, #hooks));
        let is_left_out = self.dialect.left_out.has_family(family);
        let table = family.hooks.iter().fold(bare, |table, hook| match family.bond {
            Bond::Declared if !is_left_out => {
                syntax::with_hook(table, &hook.name().to_snake_case(), view)
            }
            Bond::InPlaceOf(own) if !is_left_out => {
                let written = optional::written(hook.name(), quote!(api::#view<'static>));
                let (own, message) =
                    (own.expr(&mut self.statics), optional::missing(&hook.name(), view));
                parse_quote!(#table.with_or_owed(#written, #own, #message))
            }
            _ => optional::with_written(table, hook.name(), view),
        });
        let table = self.statics.define(&view.to_string(), quote!(OpDef), table);

        let markers = family.hooks.iter().map(|hook| format_ident!("Has{}", hook.name()));
        let declaration = quote! {
            #[derive(Clone, Copy)]
            pub struct #view<'a>(ir::Op<'a>);
            rt::family!(#view, tables::#table #(, #markers)*);
        };
        let what = format!("Any op of the family `{name}`");
        self.api.push(Item::documented(&family.docs, &what, declaration));

        let mut scope = NameScope::reserving(&["id"]);
        let accessors = family.fields.iter().enumerate().flat_map(|(index, field)| {
            let (accessor, index) = (scope.function(field.name), number(index));
            let [ty, in_context] = [quote!('a), quote!('c)].map(|borrow| rust(field.ty, &borrow));
            let by_name = scope.function(&format!("{}_of", field.name));
            let of_op = quote! {
                pub fn #accessor(self) -> #ty { Self::#by_name(self.0.context(), self.0.op_name()) }
            };
            let of_name = quote! {
                pub fn #by_name<'c>(context: &'c ir::Context, op: ir::OpName) -> #in_context {
                    rt::field(context, op, #name, #index)
                }
            };
            [
                Item::new(format!("The field `{}` of the op's definition.", field.name), of_op),
                Item::new("The same for an op that is yet to be made.", of_name),
            ]
        });
        if !family.fields.is_empty() {
            self.api.push_impl(view, true, accessors.collect());
        }
        table
    }

    /// `table.families(...)`, which gives an op the hooks of those that it is a member of.
    pub(super) fn with_families(&self, table: syn::Expr, members: &[Member<'a>]) -> syn::Expr {
        if members.is_empty() {
            return table;
        }
        let views = members.iter().filter_map(|member| {
            let mut families = self.dialect.families.iter().zip(&self.names.families);
            let (family, view) = families.find(|(family, _)| family.name == member.family)?;
            Some(family.home.map_or_else(|| quote!(api::#view), |home| foreign(home, family.class)))
        });
        syntax::method(table, "families", Some(parse_quote!(&[#(#views::FAMILY),*])))
    }
}

fn rust(ty: FieldType, borrow: &TokenStream) -> TokenStream {
    match ty {
        FieldType::One(PlainType::Bit) => quote!(bool),
        FieldType::One(PlainType::Int) => quote!(i64),
        FieldType::One(PlainType::String) => quote!(&'static str),
        FieldType::One(PlainType::Attr) => quote!(Option<ir::Attr<#borrow>>),
        FieldType::List(item) => {
            let item = rust(FieldType::One(item), borrow);
            quote!(Vec<#item>)
        }
    }
}
