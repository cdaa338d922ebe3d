//! Makes expressions as syntax trees. Tables are most of the output, and having syn parse them
//! from tokens would take a third of the generator's time.

use proc_macro2::{Ident, Literal, Span};
use syn::punctuated::Punctuated;
use syn::{
    AngleBracketedGenericArguments, Expr, ExprArray, ExprCall, ExprLit, ExprMethodCall, ExprPath,
    ExprReference, ExprStruct, ExprTuple, FieldValue, Lit, Path, PathSegment, parse_quote, token,
};

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

fn segments(names: &[&str]) -> Path {
    let segments = names.iter().map(|name| PathSegment::from(ident(name))).collect();
    Path { leading_colon: None, segments }
}

pub(super) fn path(names: &[&str]) -> Expr {
    Expr::Path(ExprPath { attrs: Vec::new(), qself: None, path: segments(names) })
}

pub(super) fn name(name: Ident) -> Expr {
    Expr::Path(ExprPath { attrs: Vec::new(), qself: None, path: name.into() })
}

pub(super) fn literal(literal: Literal) -> Expr {
    Expr::Lit(ExprLit { attrs: Vec::new(), lit: Lit::new(literal) })
}

pub(super) fn reference(value: Expr) -> Expr {
    let and_token = token::And::default();
    Expr::Reference(ExprReference {
        attrs: Vec::new(),
        and_token,
        mutability: None,
        expr: value.into(),
    })
}

pub(super) fn array(items: impl IntoIterator<Item = Expr>) -> Expr {
    let (bracket_token, elems) = (token::Bracket::default(), Punctuated::from_iter(items));
    Expr::Array(ExprArray { attrs: Vec::new(), bracket_token, elems })
}

pub(super) fn tuple(items: impl IntoIterator<Item = Expr>) -> Expr {
    let (paren_token, elems) = (token::Paren::default(), Punctuated::from_iter(items));
    Expr::Tuple(ExprTuple { attrs: Vec::new(), paren_token, elems })
}

pub(super) fn call(function: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    let (paren_token, args) = (token::Paren::default(), Punctuated::from_iter(arguments));
    Expr::Call(ExprCall { attrs: Vec::new(), func: function.into(), paren_token, args })
}

pub(super) fn method(receiver: Expr, name: &str, argument: Option<Expr>) -> Expr {
    method_call(receiver, name, None, argument)
}

fn method_call(
    receiver: Expr,
    name: &str,
    turbofish: Option<AngleBracketedGenericArguments>,
    argument: Option<Expr>,
) -> Expr {
    Expr::MethodCall(ExprMethodCall {
        attrs: Vec::new(),
        receiver: receiver.into(),
        dot_token: token::Dot::default(),
        method: ident(name),
        turbofish,
        paren_token: token::Paren::default(),
        args: Punctuated::from_iter(argument),
    })
}

pub(super) fn structure<const N: usize>(names: &[&str], fields: [(&str, Expr); N]) -> Expr {
    let field = |(name, expr)| FieldValue {
        attrs: Vec::new(),
        member: ident(name).into(),
        colon_token: Some(token::Colon::default()),
        expr,
    };
    Expr::Struct(ExprStruct {
        attrs: Vec::new(),
        qself: None,
        path: segments(names),
        brace_token: token::Brace::default(),
        fields: fields.into_iter().map(field).collect(),
        dot2_token: None,
        rest: None,
    })
}

/// `table.method::<api::View<'static>>()`, which points a table at the impl of a hook.
pub(super) fn with_hook(table: Expr, name: &str, view: &Ident) -> Expr {
    let turbofish = Some(parse_quote!(::<api::#view<'static>>));
    method_call(table, name, turbofish, None)
}
