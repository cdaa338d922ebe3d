//! Finds the hooks for want of which an op has only the generic form.

use std::cell::RefCell;

use opsmith_spec::{Element, Expr, Hook};

use crate::base::Diagnostic;
use crate::context::Context;
use crate::dialect::{Dialect, OpDef};
use crate::graph::OpName;

/// The hooks that an op's format needs and lacks. It `needs_inference` unless the format settles
/// every result type.
pub(super) fn of_format(
    dialect: &Dialect,
    def: &OpDef,
    needs_inference: bool,
) -> Vec<&'static str> {
    let Some(format) = def.spec.format else { return Vec::new() };
    let mut missing = directives(dialect, format.elements);
    let mut exprs: Vec<&Expr<'static>> = format.inferred.iter().map(|(_, expr)| expr).collect();
    if needs_inference && def.infer_types.is_none() {
        match def.spec.result_types {
            Some(types) => exprs.extend(types),
            None => missing.push(promised_as(def, Hook::InferTypes)),
        }
    }
    for expr in exprs {
        expr.for_each_hook(&mut |hook| {
            if dialect.predicate(hook.0).is_none() {
                missing.push(hook.1);
            }
        });
    }
    missing.sort_unstable();
    missing.dedup();
    missing
}

/// The `custom<>` directives among some elements that have no code.
pub(super) fn directives(dialect: &Dialect, elements: &[Element<'static>]) -> Vec<&'static str> {
    let missing = RefCell::new(Vec::new());
    Element::any(elements, &|element| {
        if let Element::Custom(hook, _) = *element
            && dialect.directive(hook.0).is_none()
        {
            missing.borrow_mut().push(hook.1);
        }
        false
    });
    missing.into_inner()
}

/// The name of a hook, or of the family that has it for this op.
fn promised_as(def: &OpDef, hook: Hook) -> &'static str {
    let family = def.spec.families.iter().find(|member| member.hooks.contains(&hook));
    family.map_or(hook.name(), |member| member.family)
}

/// The error for an op that is written in a custom form, though it has none.
#[cold]
pub(crate) fn no_custom_form(context: &Context, name: OpName) -> Diagnostic {
    let info = context.op_info(name);
    let mut missing = info.format_facts(context).missing_hooks.clone();
    if let Some(def) = info.def.filter(|def| def.spec.has_hook(Hook::CustomSyntax)) {
        missing.push(promised_as(def, Hook::CustomSyntax));
    }
    let hooks = match &missing[..] {
        [] => return Diagnostic::error("has no custom assembly form"),
        [only] => format!("the hook `{only}`"),
        _ => format!("the hooks `{}`", missing.join("`, `")),
    };
    Diagnostic::error(format!("has no custom assembly form without {hooks}")).note(
        "give it in the generic form, which the dialect's own tool prints with \
         --mlir-print-op-generic, or compile the dialect and write what `opsmith stubs` lists",
    )
}
