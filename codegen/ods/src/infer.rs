//! Works out which types follow from others.

use opsmith_spec::{Expr, Typed};

/// One way to learn a type.
#[derive(Clone, Copy)]
pub(crate) struct TypeRule<'a> {
    pub(crate) target: Typed,
    /// The operand or result that must be known first, if any.
    pub(crate) source: Option<Typed>,
    pub(crate) ty: Expr<'a>,
}

/// The types that `rules` give, each after those that it needs. Earlier rules are preferred.
pub(crate) fn solve<'a>(
    rules: &[TypeRule<'a>],
    given: impl Fn(Typed) -> bool,
) -> Vec<(Typed, Expr<'a>)> {
    let mut solved: Vec<(Typed, Expr<'a>)> = Vec::new();
    loop {
        let known = |typed| given(typed) || solved.iter().any(|(done, _)| *done == typed);
        match rules.iter().find(|rule| !known(rule.target) && rule.source.is_none_or(known)) {
            Some(rule) => solved.push((rule.target, rule.ty)),
            None => return solved,
        }
    }
}

/// An expression for each of `count` results in terms of operands and attributes alone.
pub(crate) fn result_types<'a>(
    arena: &'a bumpalo::Bump,
    rules: &[TypeRule<'a>],
    count: usize,
) -> Option<&'a [Expr<'a>]> {
    let mut types = vec![None; count];
    for (target, ty) in solve(rules, |typed| matches!(typed, Typed::Operand(_))) {
        if let Typed::Result(index) = target {
            types[usize::from(index)] = Some(with_results(arena, ty, &types)?);
        }
    }
    Some(arena.alloc_slice_copy(&types.into_iter().collect::<Option<Vec<_>>>()?))
}

/// Replaces each result in an expression by what it is known to be.
fn with_results<'a>(
    arena: &'a bumpalo::Bump,
    expr: Expr<'a>,
    results: &[Option<Expr<'a>>],
) -> Option<Expr<'a>> {
    let all = |parts: &[Expr<'a>]| {
        let parts = parts.iter().map(|&part| with_results(arena, part, results));
        Some(&*arena.alloc_slice_copy(&parts.collect::<Option<Vec<_>>>()?))
    };
    Some(match expr {
        Expr::Result(index) => results[usize::from(index)]?,
        Expr::Is(inner, class) => {
            Expr::Is(arena.alloc(with_results(arena, *inner, results)?), class)
        }
        Expr::Call(function, parts) => Expr::Call(function, all(parts)?),
        Expr::Hook(hook, parts) => Expr::Hook(hook, all(parts)?),
        other => other,
    })
}
