//! Makes and takes apart expressions.

use bumpalo::Bump;
use opsmith_spec::{Expr, Function};

/// A call, rid of what is settled already, and with `and` and `or` flattened.
pub(crate) fn call<'a>(arena: &'a Bump, function: Function, arguments: &[Expr<'a>]) -> Expr<'a> {
    let neutral = match (function, arguments) {
        (Function::And, _) => true,
        (Function::Or, _) => false,
        // With these two, a type such as `getIntegerType(32, true)` is known by its spelling.
        (Function::If, &[Expr::Bool(holds), then, otherwise]) => {
            return if holds { then } else { otherwise };
        }
        (Function::Text, [Expr::Str(prefix), Expr::Int(number)]) => {
            return Expr::Str(arena.alloc_str(&format!("{prefix}{number}")));
        }
        _ => return Expr::Call(function, arena.alloc_slice_copy(arguments)),
    };
    let mut parts = Vec::new();
    for argument in arguments {
        for part in operands_of(function, argument) {
            if *part == Expr::Bool(!neutral) {
                return *part;
            }
            if *part != Expr::Bool(neutral) && !parts.contains(part) {
                parts.push(*part);
            }
        }
    }
    match parts[..] {
        [] => Expr::Bool(neutral),
        [only] => only,
        _ => Expr::Call(function, arena.alloc_slice_copy(&parts)),
    }
}

/// The arguments of a call of `function`, or else the expression alone.
pub(super) fn operands_of<'e, 'a>(function: Function, expr: &'e Expr<'a>) -> &'e [Expr<'a>] {
    match expr {
        Expr::Call(called, arguments) if *called == function => arguments,
        _ => std::slice::from_ref(expr),
    }
}

/// Whether `test` holds for an expression or any part of it.
pub(crate) fn any_part(expr: &Expr<'_>, test: &mut impl FnMut(&Expr<'_>) -> bool) -> bool {
    test(expr)
        || match expr {
            Expr::Is(inner, _) => any_part(inner, test),
            Expr::Call(_, parts) | Expr::Hook(_, parts) => parts.iter().any(|p| any_part(p, test)),
            _ => false,
        }
}

/// An expression with `subject` for `$_self`, and `op` for `$_op`.
pub(crate) fn with_subject<'a>(
    arena: &'a Bump,
    expr: Expr<'a>,
    subject: Expr<'a>,
    op: Expr<'a>,
) -> Expr<'a> {
    let inside = |part: &Expr<'a>| with_subject(arena, *part, subject, op);
    match expr {
        Expr::Subject => subject,
        Expr::Op => op,
        Expr::Is(inner, class) => Expr::Is(arena.alloc(inside(inner)), class),
        // An item of a loop around `expr` is one level further out inside a loop of its own.
        Expr::Call(function @ (Function::All | Function::Any), [list, body])
            if let Expr::Item(depth) = subject =>
        {
            let body = with_subject(arena, *body, Expr::Item(depth + 1), op);
            Expr::Call(function, arena.alloc([inside(list), body]))
        }
        Expr::Call(function, parts) => {
            Expr::Call(function, arena.alloc_slice_fill_iter(parts.iter().map(inside)))
        }
        Expr::Hook(hook, parts) => {
            Expr::Hook(hook, arena.alloc_slice_fill_iter(parts.iter().map(inside)))
        }
        _ => expr,
    }
}
