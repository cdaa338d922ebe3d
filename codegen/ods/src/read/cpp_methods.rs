//! Reads what the C++ methods in an op's definition say of it, where MLIR's interfaces ask them.

use opsmith_spec::{Arity, Class, Presence, Storage, Trait};
use opsmith_tablegen::Record;

use super::signature::Signature;
use super::traits::flat_traits;
use crate::context::StageContext;
use crate::expr::{Term, inline_method, without_comments};
use crate::fields::Fields;
use crate::versions;

/// The attributes that the syntax of `func.func` stands for.
const FUNCTION_ATTRS: [&str; 5] =
    ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// The statements of a method, if the definition has them.
pub(super) fn body<'r>(op: Record<'r>, method: &str) -> Option<&'r str> {
    ["extraClassDefinition", "extraClassDeclaration"].into_iter().find_map(|field| {
        let text = op.text(field);
        text.match_indices(method).find_map(|(at, _)| {
            // Anywhere but at the top it is a call.
            let before = &text[..at];
            let is_at_top = before.matches('{').count() == before.matches('}').count();
            if !is_at_top || !before.ends_with(|c: char| c == ':' || c.is_whitespace()) {
                return None;
            }
            let (_, rest) = bracketed(&text[at + method.len()..], '(', ')')?;
            Some(bracketed(rest.trim_start().trim_start_matches("const"), '{', '}')?.0)
        })
    })
}

/// What is inside the brackets that `text` starts with, and what follows them.
fn bracketed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inner = text.trim_start().strip_prefix(open)?;
    let mut depth = 1;
    for (at, bracket) in inner.match_indices([open, close]) {
        depth += if bracket.starts_with(open) { 1 } else { -1 };
        if depth == 0 {
            return Some((&inner[..at], &inner[at + 1..]));
        }
    }
    None
}

/// Whether the op declares a method, with a body or without.
pub(super) fn mentions(op: Record<'_>, method: &str) -> bool {
    without_comments(op.text("extraClassDeclaration")).contains(&format!("{method}("))
}

/// The traits that follow from the methods of an op that has the `declared` ones.
pub(super) fn traits<'a, 'r>(
    cx: StageContext<'a, 'r>,
    op: Record<'r>,
    declared: &[Trait<'a>],
) -> Vec<Trait<'a>> {
    let listed: Vec<_> = flat_traits(cx, op).into_iter().map(|(record, _)| record).collect();
    let overrides = |method: &str| {
        let mut names = listed.iter().flat_map(|it| it.items("alwaysOverriddenMethods"));
        mentions(op, method) || names.any(|name| name.as_str() == Some(method))
    };
    let returned = |method| match inline_method(op, method)? {
        Term::Lambda { body, .. } => Some(*body),
        _ => None,
    };
    let mut traits = Vec::new();
    if declared.contains(&Trait::Symbol)
        && overrides("isOptionalSymbol")
        && !matches!(returned("isOptionalSymbol"), Some(Term::Name(it)) if it.name == "false")
    {
        traits.push(Trait::OptionalSymbol);
    }
    if declared.contains(&Trait::FunctionOpInterface) {
        if cx.catalog.upstream && !overrides("isDeclaration") {
            traits.push(Trait::FunctionMayBeExternal);
        }
        if overrides("verifyBody") {
            traits.push(Trait::FunctionChecksOwnBody);
        }
    }
    let has_syntax_interface =
        listed.iter().any(|&it| versions::trait_name(it).0 == "OpAsmOpInterface");
    if has_syntax_interface && overrides("getDefaultDialect") {
        traits.push(match returned("getDefaultDialect") {
            Some(Term::Str(dialect, _)) => Trait::DefaultDialect(cx.keep(&dialect)),
            _ => Trait::ReadsOwnOpsWithoutPrefix,
        });
    }
    traits.retain(|found| !declared.contains(found));
    traits
}

/// How far the syntax of `func.func` serves for a function whose own is C++. One with more
/// attributes may have syntax for those, so it is printed in the generic form.
pub(super) fn function_syntax(signature: &Signature<'_, '_>) -> Option<Trait<'static>> {
    let attrs = || signature.attrs.iter();
    let is_function = signature.typed().next().is_none()
        && matches!(&signature.regions[..], [body] if body.arity == Arity::Single)
        && attrs().any(|attr| {
            attr.name == "function_type" && attr.storage == Storage::Type(Class::FunctionType)
        });
    let others: Vec<_> = attrs().filter(|attr| !FUNCTION_ATTRS.contains(&attr.name)).collect();
    match others[..] {
        _ if !is_function || others.iter().any(|attr| attr.presence == Presence::Required) => None,
        [] => Some(Trait::HasFunctionSyntax),
        _ => Some(Trait::ReadsFunctionSyntax),
    }
}
