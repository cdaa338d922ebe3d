//! What the placeholders of an expression stand for, and so what it yields.

use opsmith_spec::{Expr, Function};

use crate::model::Kind;

#[derive(Clone, Copy)]
pub(crate) struct Placeholders<'s, 'a> {
    /// What `$_self` is.
    pub(crate) subject: Kind,
    /// The operands, results, attributes and regions of the op at hand.
    pub(crate) names: &'s [Named<'a>],
    /// If `$_self` is the value inside the attribute that is checked, what that value is.
    pub(crate) stored: Option<Kind>,
    /// Whether it is part of a rewrite rule, where the names are the arguments `$0`, `$1` and so on.
    pub(crate) in_pattern: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Named<'a> {
    pub(crate) name: &'a str,
    pub(crate) expr: Expr<'a>,
    pub(crate) kind: Kind,
}

impl<'s, 'a> Placeholders<'s, 'a> {
    pub(crate) fn of(subject: Kind) -> Self {
        Self { subject, names: &[], stored: None, in_pattern: false }
    }

    /// For the predicate of a property or parameter, whose value an attribute stores.
    pub(crate) fn of_stored(value: Kind) -> Self {
        Self { stored: Some(value), ..Self::of(Kind::Attr) }
    }

    pub(crate) fn in_pattern(subject: Kind, names: &'s [Named<'a>]) -> Self {
        Self { subject, names, stored: None, in_pattern: true }
    }

    /// The built-in functions that may be called here.
    pub(super) fn functions(self) -> impl Iterator<Item = Function> + use<> {
        let in_pattern = self.in_pattern;
        let named = Function::ALL.iter().copied().filter(|&function| function != Function::HookOr);
        named.filter(move |function| in_pattern || !function.is_for_rules())
    }

    pub(crate) fn get(self, name: &str) -> Option<Named<'a>> {
        self.names.iter().copied().find(|named| named.name == name)
    }

    /// `items` holds the kind of each enclosing `$_item`, the innermost last.
    pub(crate) fn kind(self, expr: &Expr<'_>, items: &[Kind]) -> Kind {
        use Function::*;
        match *expr {
            Expr::Subject => self.subject,
            Expr::Op => Kind::Op,
            Expr::Item(depth) => *items.iter().nth_back(depth.into()).unwrap_or(&Kind::Unknown),
            Expr::Call(TypeOf, [values]) if self.kind(values, items) == Kind::Values => Kind::Types,
            Expr::Call(OperandValues | ResultValues, _) => Kind::Values,
            Expr::Bool(_) | Expr::Is(..) => Kind::Bool,
            Expr::Int(_) => Kind::Int,
            Expr::Str(_) | Expr::Call(Text | AfterShape, _) => Kind::Str,
            Expr::Call(
                And | Or | Not | Exists | All | Any | Equal | Less | Contains | IsSorted | IsUnique
                | IsSignless | IsSigned | IsUnsigned | HasStaticShape | IsStrided | HasUses,
                _,
            ) => Kind::Bool,
            Expr::Call(
                Add | Subtract | Multiply | Divide | Remainder | BitAnd | Len | Width | NumElements
                | Number | NumUses,
                _,
            ) => Kind::Int,
            Expr::Call(
                TypeOf | ParseType | Integer | Vector | ElementType | ScalarType | WithScalarType
                | TypeWith,
                _,
            ) => Kind::Type,
            Expr::Call(Quantization, [_, Expr::Str(part)]) => match *part {
                "kind" => Kind::Str,
                "storage" | "expressed" => Kind::Type,
                "is_signed" => Kind::Bool,
                "min" | "max" | "axis" => Kind::Int,
                _ => Kind::Unknown,
            },
            Expr::Call(Members | Leaves | Inputs | Outputs, _) => Kind::Types,
            Expr::Call(ParseAttr | IntegerAttr, _) | Expr::Constant(..) => Kind::Attr,
            Expr::Call(MemorySpace | Encoding | Param | ConstantValue, _) => Kind::OptionalAttr,
            Expr::Call(Parent | DefiningOp, _) => Kind::Op,
            _ if let Some(named) = self.names.iter().find(|it| it.expr == *expr) => named.kind,
            Expr::Call(At, [list, _]) => self.item_kind(list, items),
            _ => Kind::Unknown,
        }
    }

    pub(super) fn item_kind(self, list: &Expr<'_>, items: &[Kind]) -> Kind {
        match list {
            Expr::Call(Function::Ancestors, _) => Kind::Op,
            Expr::Call(Function::Shape, _) => Kind::Int,
            Expr::Call(Function::Arguments, _) => Kind::Str,
            _ if self.kind(list, items) == Kind::Types => Kind::Type,
            _ if self.kind(list, items) == Kind::Values => Kind::Value,
            _ => Kind::Unknown,
        }
    }
}
