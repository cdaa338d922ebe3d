//! Predicates and type rules: from text to [`Expr`].
//!
//! One grammar covers opsmith's expression language and the C++ that ODS predicates use. A name
//! is a built-in function or a row of the C++ table. What is neither is never assumed true: in C++
//! it becomes a hook, and elsewhere it is an error.

mod class;
mod cpp;
mod cpp_calls;
mod kind;
mod lexer;
mod lower;
mod names;
mod predicate;
pub(crate) mod syntax;
mod table;

use bumpalo::Bump;
use opsmith_spec::{Expr, Function};

pub use self::class::settled_class;
pub(crate) use self::class::{builtin_class, spelled_type};
pub(crate) use self::predicate::Functions;
pub(crate) use self::table::Table;
use crate::Kind;

/// What the placeholders of an expression stand for.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'s, 'a> {
    /// What `$_self` is.
    pub(crate) subject: Kind,
    /// The operands, results, attributes and regions of the op at hand.
    pub(crate) names: &'s [Named<'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct Named<'a> {
    pub(crate) name: &'a str,
    pub(crate) expr: Expr<'a>,
    pub(crate) kind: Kind,
}

impl<'a> Scope<'_, 'a> {
    pub(crate) fn of(subject: Kind) -> Self {
        Self { subject, names: &[] }
    }

    pub(crate) fn get(self, name: &str) -> Option<Named<'a>> {
        self.names.iter().copied().find(|named| named.name == name)
    }
}

/// Why a text is no expression.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) message: String,
    /// The word at fault, and the words that would have been understood.
    pub(crate) word: String,
    pub(crate) known: Vec<String>,
}

impl Failure {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), word: String::new(), known: Vec::new() }
    }

    fn unknown<'k>(what: &str, word: &str, known: impl IntoIterator<Item = &'k str>) -> Self {
        let known = known.into_iter().map(str::to_owned).collect();
        Self { message: format!("unknown {what} `{word}`"), word: word.to_owned(), known }
    }
}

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
fn operands_of<'e, 'a>(function: Function, expr: &'e Expr<'a>) -> &'e [Expr<'a>] {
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
