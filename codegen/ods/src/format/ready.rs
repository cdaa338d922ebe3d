//! Tells which uses of `custom<>` the runtime has a directive for.

use opsmith_spec::{Arity, ReadyDirective, Scalar, Signedness, Storage};

use crate::model::{DirectiveArgument, Piece};

/// The directive of the runtime that has this name and takes such arguments. Those that MLIR keeps
/// inside one dialect are only for that, since another may mean something else by the name.
pub(super) fn find(
    dialect: &str,
    name: &str,
    arguments: &[DirectiveArgument<'_>],
) -> Option<ReadyDirective> {
    use Arity::{Optional, Single, Variadic};
    use Piece::{Attr, Operand, Type};
    const NUMBERS: Storage<'_> = Storage::DenseArray(Scalar::Int(64, Signedness::Signless));
    const FLAGS: Storage<'_> = Storage::DenseArray(Scalar::Int(1, Signedness::Signless));
    const I32: Storage<'_> = Storage::Number(Scalar::Int(32, Signedness::Signless));

    if arguments.iter().any(|it| it.given && it.piece != Piece::Text) {
        return None;
    }
    let mut pieces: Vec<_> = arguments.iter().map(|argument| argument.piece).collect();
    // Strings at the end choose among the forms of one directive.
    while pieces.pop_if(|piece| *piece == Piece::Text).is_some() {}
    Some(match (dialect, name, &pieces[..]) {
        (_, "DynamicIndexList", [Operand(Variadic), Attr(_, NUMBERS), rest @ ..]) => match rest {
            [] => ReadyDirective::IndexList,
            [Attr(_, FLAGS)] => ReadyDirective::ScalableIndexList,
            [Type(Variadic)] => ReadyDirective::TypedIndexList,
            _ => return None,
        },
        ("xegpu", "OptionalDynamicIndexList", [Operand(Variadic), Attr(Optional, NUMBERS)]) => {
            ReadyDirective::OptionalIndexList
        }
        (
            _,
            "PackedOrDynamicIndexList",
            [Operand(Optional), Operand(Variadic), Attr(_, NUMBERS)]
            | [
                Operand(Optional),
                Type(Optional),
                Operand(Variadic),
                Type(Variadic),
                Attr(_, NUMBERS),
            ],
        ) => ReadyDirective::PackedIndexList,
        (_, "DimensionList", [Attr(Single, NUMBERS)]) => ReadyDirective::DimensionList,
        (
            "amdgpu",
            "MNKDimensionList",
            [Attr(Single, I32), Attr(Single, I32), Attr(Single, I32)],
        ) => ReadyDirective::DimensionAttrs,
        (_, "SemiFunctionType", [Type(Single), Type(_)]) => ReadyDirective::SemiFunctionType,
        ("gpu", "AsyncDependencies", [Type(Optional), Operand(Variadic)]) => {
            ReadyDirective::AsyncDependencies
        }
        _ => return None,
    })
}
