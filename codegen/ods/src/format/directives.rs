//! The `custom<>` directives of a dialect.

use opsmith_spec::{Arity, HookRef, ReadyDirective, Scalar, Storage};
use rustc_hash::FxHashMap;

use crate::model::{Directive, DirectiveArgument, Piece};

#[derive(Default)]
pub(super) struct Directives<'a> {
    pub(super) list: Vec<Directive<'a>>,
    /// By name, the index of each overload.
    overloads: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a> Directives<'a> {
    /// The hook of a directive. C++ overloads a name, so each list of arguments has its own.
    pub(super) fn add(
        &mut self,
        arena: &'a bumpalo::Bump,
        name: &str,
        arguments: Vec<DirectiveArgument<'a>>,
    ) -> HookRef<'a> {
        let kinds = |arguments: &[DirectiveArgument<'a>]| -> Vec<(Piece<'a>, bool)> {
            arguments.iter().map(|argument| (argument.piece, argument.given)).collect()
        };
        let name = &*arena.alloc_str(name);
        let overloads = self.overloads.entry(name).or_default();
        let same = overloads
            .iter()
            .copied()
            .find(|&index| kinds(&self.list[index].arguments) == kinds(&arguments));
        let index = same.unwrap_or_else(|| {
            overloads.push(self.list.len());
            let ready = ready(name, &arguments);
            let name = match overloads.len() {
                1 => name,
                number => arena.alloc_str(&format!("{name}{number}")),
            };
            self.list.push(Directive { name, arguments, ready });
            self.list.len() - 1
        });
        HookRef(index as u16, self.list[index].name)
    }
}

/// The directive of the runtime that has this name and takes such arguments.
fn ready(name: &str, arguments: &[DirectiveArgument<'_>]) -> Option<ReadyDirective> {
    if name != "DynamicIndexList" || arguments.iter().any(|it| it.given && it.piece != Piece::Text)
    {
        return None;
    }
    let mut pieces: Vec<_> = arguments.iter().map(|argument| argument.piece).collect();
    // Strings choose the brackets.
    while pieces.pop_if(|piece| *piece == Piece::Text).is_some() {}
    let [
        Piece::Operand(Arity::Variadic),
        Piece::Attr(_, Storage::DenseArray(Scalar::Int(64, _))),
        rest @ ..,
    ] = &pieces[..]
    else {
        return None;
    };
    match rest {
        [] => Some(ReadyDirective::IndexList),
        [Piece::Attr(_, Storage::DenseArray(Scalar::Int(1, _)))] => {
            Some(ReadyDirective::ScalableIndexList)
        }
        [Piece::Type(Arity::Variadic)] => Some(ReadyDirective::TypedIndexList),
        _ => None,
    }
}
