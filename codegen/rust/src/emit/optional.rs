//! Puts a hook in a table only if the author has written it.
//!
//! That is how a hook is left out, and how one that an earlier release asked for stays in use.

use heck::ToShoutySnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Expr, parse_quote};

use super::code::STUB_HINT;
use super::syntax;

/// A table with just one of the runtime's hooks, or `None` if `target` does not implement that.
pub(super) fn written(hook: &str, target: TokenStream) -> Expr {
    let constant = format_ident!("{}", hook.to_shouty_snake_case());
    parse_quote!(rt::written!(#target, #constant))
}

/// `table`, with the hook of a view if that has been written.
pub(super) fn with_written(table: Expr, hook: &str, view: &Ident) -> Expr {
    syntax::method(table, "with", Some(written(hook, quote!(api::#view<'static>))))
}

/// `Some(value)` if `owner` has the `bounds`, or else `None`. In `value`, `owner` is `parameter`.
pub(super) fn if_implemented(
    owner: TokenStream,
    parameter: &Ident,
    bounds: TokenStream,
    ty: TokenStream,
    value: TokenStream,
) -> TokenStream {
    // An inherent constant hides a trait's, but only where its bounds hold.
    quote! {{
        struct Written<T>(T);
        impl<#parameter: #bounds> Written<#parameter> { const HOOK: Option<#ty> = Some::<#ty>(#value); }
        trait Unwritten { const HOOK: Option<#ty> = None; }
        impl<T> Unwritten for Written<T> {}
        <Written<#owner>>::HOOK
    }}
}

/// The compile error for a hook that is neither written nor left out.
pub(super) fn missing(hook: &dyn std::fmt::Display, target: &Ident) -> String {
    format!("there is no `impl {hook} for {target}`: {STUB_HINT}")
}
