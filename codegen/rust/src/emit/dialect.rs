//! What stands for a dialect as a whole.

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::module::Item;
use super::{Emitter, docs, optional, written};
use crate::names::NameScope;

impl Emitter<'_, '_> {
    pub(super) fn whole_dialect(
        &mut self,
        types: &[Ident],
        attrs: &[Ident],
        families: &[Ident],
        has_canonicalizers: bool,
    ) {
        self.any_op();
        let (dialect, marker) = (self.dialect, &self.names.dialect);
        let references = |tables: &[Ident]| tables.iter().map(|table| quote!(&#table)).collect();
        let dependencies = dialect.dependencies.iter().map(|path| written(path));
        let lists: [(TokenStream, Vec<TokenStream>); 4] = [
            (quote!(types), references(types)),
            (quote!(attrs), references(attrs)),
            (quote!(families), references(families)),
            (quote!(dependencies), dependencies.map(|path| quote!(&#path::DIALECT)).collect()),
        ];
        let lists = lists.iter().filter(|(_, items)| !items.is_empty());
        let mut setters: TokenStream =
            lists.map(|(name, items)| quote!(.#name(&[#(#items),*]))).collect();
        setters.extend([self.functions(), self.directives()]);
        let op_views = self.names.ops.iter().map(|names| &names.view);
        let views = op_views.chain(&self.names.types).chain(&self.names.attrs);
        let tables = self.op_tables.iter().chain(types).chain(attrs);
        let attachments = self.attachments(&views.zip(tables).collect());
        if !attachments.is_empty() {
            setters.extend(quote!(.attach_interfaces(|context| { #(#attachments)* })));
        }
        if has_canonicalizers {
            setters.extend(quote!(.canonicalizers(super::generated_rules::canonicalizers)));
        }
        if dialect.allows_unknown_ops {
            setters.extend(quote!(.allow_unknown_ops()));
        }
        if dialect.allows_unknown_types {
            setters.extend(quote!(.allow_unknown_types()));
        }
        if dialect.is_replaceable {
            setters.extend(quote!(.replaceable()));
        }
        if dialect.bytecode_version > 0 {
            let version = proc_macro2::Literal::u64_unsuffixed(dialect.bytecode_version);
            setters.extend(quote!(.bytecode_version(#version)));
        }
        let mut markers = TokenStream::new();
        for hook in dialect.own_hooks() {
            let (method, flag) =
                (format_ident!("{}", hook.to_snake_case()), format_ident!("Has{hook}"));
            markers.extend(quote!(impl rt::markers::#flag for #marker {}));
            if dialect.left_out.has(hook) {
                let written = optional::written(hook, quote!(api::#marker));
                setters.extend(quote!(.with(#written)));
            } else {
                setters.extend(quote!(.#method::<api::#marker>()));
            }
        }
        if dialect.verifies_attributes && dialect.left_out.has("VerifyAttributes") {
            let (on_ops, on_arguments) =
                (dialect.checks_op_attributes, dialect.checks_argument_attributes);
            setters.extend(quote!(.promise_checks(#on_ops, #on_arguments)));
        }

        let (name, ops) = (dialect.name, &self.op_tables);
        let table =
            quote!(pub static DIALECT: Dialect = Dialect::new(#name, &[#(&#ops),*]) #setters;);
        let what = format!("The `{name}` dialect, for `Context::register`");
        self.statics.module.push(Item::documented(&dialect.docs, &what, table));
        let docs = docs::comment(&format!(
            "What the hooks of the `{name}` dialect itself are implemented on."
        ));
        self.api.push(quote! {
            pub use tables::DIALECT;
            #docs
            pub enum #marker {}
            #markers
        });
    }

    /// An enum of the ops' views, so that `cast` and `match` tell them apart.
    fn any_op(&mut self) {
        if self.dialect.ops.is_empty() {
            return;
        }
        let mut scope = NameScope::default();
        let views: Vec<_> = self.names.ops.iter().map(|names| &names.view).collect();
        let variants: Vec<_> = (views.iter().map(ToString::to_string))
            .map(|view| {
                scope
                    .claim(view.strip_suffix("Op").filter(|stem| !stem.is_empty()).unwrap_or(&view))
            })
            .collect();
        let docs = self.dialect.ops.iter().map(|op| docs::comment(&format!("`{}`.", op.spec.name)));
        let name = &self.names.any_op;
        let about = docs::comment(&format!(
            "Any op of the `{}` dialect, to `match` on.",
            self.dialect.name
        ));
        self.api.push(quote! {
            #about
            #[derive(Clone, Copy, Debug)]
            #[non_exhaustive]
            pub enum #name<'a> { #(#docs #variants(#views<'a>)),* }
            rt::any_op!(#name #(, #variants)*);
        });
    }
}
