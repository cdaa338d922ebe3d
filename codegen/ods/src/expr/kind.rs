//! What an expression yields, and what a built-in function takes.

use std::ops::RangeInclusive;

use opsmith_spec::{Expr, Function};

use super::Scope;
use crate::Kind;

impl Scope<'_, '_> {
    /// `items` holds the kind of each enclosing `$_item`, the innermost last.
    pub(crate) fn kind(self, expr: &Expr<'_>, items: &[Kind]) -> Kind {
        use Function::*;
        match *expr {
            Expr::Subject => self.subject,
            Expr::Op => Kind::Op,
            Expr::Item(depth) => *items.iter().nth_back(depth.into()).unwrap_or(&Kind::Unknown),
            Expr::Bool(_) | Expr::Is(..) => Kind::Bool,
            Expr::Int(_) => Kind::Int,
            Expr::Str(_) | Expr::Call(Text | AfterShape, _) => Kind::Str,
            Expr::Call(
                And | Or | Not | Exists | All | Any | Equal | Less | Contains | IsSorted | IsUnique
                | IsSignless | IsSigned | IsUnsigned | HasStaticShape | IsStrided,
                _,
            ) => Kind::Bool,
            Expr::Call(
                Add | Subtract | Multiply | Divide | Remainder | BitAnd | Len | Width | NumElements
                | Number,
                _,
            ) => Kind::Int,
            Expr::Call(
                TypeOf | ParseType | Integer | Vector | ElementType | ScalarType | WithScalarType,
                _,
            ) => Kind::Type,
            Expr::Call(Members | Leaves | Inputs | Outputs, _) => Kind::Types,
            Expr::Call(ParseAttr, _) => Kind::Attr,
            Expr::Call(MemorySpace | Encoding | Param, _) => Kind::OptionalAttr,
            Expr::Call(Parent, _) => Kind::Op,
            Expr::Call(At, [list, _]) => self.item_kind(list, items),
            _ => self.names.iter().find(|n| n.expr == *expr).map_or(Kind::Unknown, |n| n.kind),
        }
    }

    pub(super) fn item_kind(self, list: &Expr<'_>, items: &[Kind]) -> Kind {
        match list {
            Expr::Call(Function::Ancestors, _) => Kind::Op,
            Expr::Call(Function::Shape, _) => Kind::Int,
            Expr::Call(Function::Arguments, _) => Kind::Str,
            _ if self.kind(list, items) == Kind::Types => Kind::Type,
            _ => Kind::Unknown,
        }
    }
}

/// How many arguments a function takes.
pub(super) fn arity(function: Function) -> RangeInclusive<usize> {
    use Function::*;
    match function {
        And | Or | List | Concat | Equal | Text => 0..=usize::MAX,
        If | Slice => 3..=3,
        Vector => 2..=3,
        All | Any | Less | Add | Subtract | Multiply | Divide | Remainder | BitAnd | At
        | Contains | Repeat | Param | WithScalarType => 2..=2,
        _ => 1..=1,
    }
}
