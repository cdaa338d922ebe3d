//! The hooks of `arith.select`.

use opsmith_ir::hooks::{CustomSyntax, Fold, Folded, Verify};
use opsmith_ir::{
    Attr, Delimiter, DenseElementsAttr, Int, IntegerType, OpState, Parser, Printer, Result,
    ShapedType, TensorType, TypeId, Value, VectorType,
};

use super::constants::{int_constant, is_int, known_int};
use super::integer::complement_of;
use super::terms::{Term, canonicalize_by, select, xor, zero_extend};
use super::{CmpIOp, CmpIPredicate, SelectOp};
use crate::ub::is_poison;

impl CustomSyntax for SelectOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let start = parser.position();
        let operands = parser.operands(Delimiter::None)?;
        if operands.len() != 3 {
            let message =
                if operands.is_empty() { "expected operand" } else { "expected 3 operands" };
            return Err(parser.error_at(start, message));
        }
        parser.attr_dict(state)?;
        parser.expect(":")?;
        let first = parser.ty()?.id();
        let (condition, ty) =
            if parser.eat(",") { (first, parser.ty()?.id()) } else { (TypeId::I1, first) };
        state.result_types.push(ty);
        parser.resolve_all(&operands, [condition, ty, ty], parser.name_position(), state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(" ").values(self.operands()).attr_dict(*self, &[]).text(" : ");
        if self.condition().ty().is::<ShapedType>() {
            printer.ty(self.condition().ty()).text(", ");
        }
        printer.ty(self.result().ty());
    }
}

impl Verify for SelectOp<'_> {
    fn verify(self) -> Result {
        let (condition, result) = (self.condition().ty(), self.result().ty());
        if condition.is_bool() {
            return Ok(());
        }
        if !(result.is::<TensorType>() || result.is::<VectorType>()) {
            let message = format!("expected condition to be a signless i1, but got '{condition}'");
            return Err(self.error(message));
        }
        match result.with_scalar_type(TypeId::I1)? {
            wanted if wanted == condition => Ok(()),
            wanted => Err(self.error(format!(
                "expected condition type to have the same shape as the result type, expected \
                 '{wanted}', but got '{condition}'"
            ))),
        }
    }
}

impl Fold for SelectOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (condition, then, otherwise) =
            (self.condition(), self.true_value(), self.false_value());
        let is_poison = |value: Value<'_>| value.constant().is_some_and(is_poison);
        let is_flag_itself = condition.ty() == then.ty()
            && is_int(then, Int::is_one)
            && is_int(otherwise, Int::is_zero);
        let picked = match known_int(condition) {
            Some(flag) if flag.is_one() => then,
            Some(_) => otherwise,
            None if then == otherwise || is_poison(then) => otherwise,
            None if is_poison(otherwise) => then,
            None if is_flag_itself => condition,
            None => {
                return self
                    .by_equality()
                    .map(Folded::from)
                    .or_else(|| self.by_element().map(Folded::from));
            }
        };
        Some(picked.into())
    }
}

impl<'a> SelectOp<'a> {
    /// If the condition asks whether the two choices are equal, one of them is always right.
    fn by_equality(self) -> Option<Value<'a>> {
        let (then, otherwise) = (self.true_value(), self.false_value());
        let test = self.condition().defined_by::<CmpIOp>()?;
        let compared = (test.lhs(), test.rhs());
        match test.predicate() {
            _ if compared != (then, otherwise) && compared != (otherwise, then) => None,
            CmpIPredicate::Eq => Some(otherwise),
            CmpIPredicate::Ne => Some(then),
            _ => None,
        }
    }

    fn by_element(self) -> Option<Attr<'a>> {
        let elements = |value: Value<'a>| value.constant()?.cast::<DenseElementsAttr>();
        let flags = elements(self.condition())?.ints()?;
        let choices = elements(self.true_value())?.iter().zip(elements(self.false_value())?.iter());
        let picked = flags.zip(choices).map(|(flag, (a, b))| if flag.is_one() { a } else { b });
        DenseElementsAttr::get(self.context(), self.result().ty(), picked).ok().map(Into::into)
    }

    /// A choice between the numbers 0 and 1 is the condition, or its opposite.
    fn as_flag(self) -> Option<Term> {
        let (condition, ty) = (self.condition(), self.result().ty());
        let (then, otherwise) = (known_int(self.true_value())?, known_int(self.false_value())?);
        if !ty.is::<IntegerType>() || !ty.is_signless_integer() {
            return None;
        }
        let flag = match (then.to_u64()?, otherwise.to_u64()?) {
            (1, 0) => condition.into(),
            (0, 1) => xor(condition, int_constant(condition.ty(), 1)?),
            _ => return None,
        };
        Some(if ty.is_bool() { flag } else { zero_extend(flag, ty) })
    }
}

canonicalize_by! {
    SelectOp: |op| {
        let (condition, then, otherwise) = (op.condition(), op.true_value(), op.false_value());
        let repeated = |value| Value::defined_by::<SelectOp>(value).filter(|it| it.condition() == condition);
        (complement_of(condition).map(|opposite| select(opposite, otherwise, then)))
            .or_else(|| Some(select(condition, repeated(then)?.true_value(), otherwise)))
            .or_else(|| Some(select(condition, then, repeated(otherwise)?.false_value())))
            .or_else(|| op.as_flag())
    };
}
