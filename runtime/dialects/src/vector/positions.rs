//! The positions of `extract` and `insert`: their syntax and their rules.

use opsmith_ir::hooks::{InferTypes, Verify};
use opsmith_ir::{
    DYNAMIC, Delimiter, Op, Operand, Parser, Printer, Result, Type, TypeId, Value, ValueId, Values,
    VectorType,
};

use super::constants::known_index;
use super::{ExtractOp, ExtractOpInputs, InsertOp, PositionDirective, VectorDialect};

/// The index that gives poison.
pub(super) const POISON: i64 = -1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Index<'a> {
    Static(i64),
    Dynamic(Value<'a>),
}

impl Index<'_> {
    pub(super) fn as_static(self) -> Option<i64> {
        if let Self::Static(index) = self { Some(index) } else { None }
    }
}

/// The indices of a position. A constant counts as static where it would be valid as such.
pub(super) fn indices<'a>(
    statics: &[i64],
    dynamics: Values<'a>,
    within: VectorType<'_>,
) -> Option<Vec<Index<'a>>> {
    let mut dynamics = dynamics.iter();
    let index = |(&index, &size): (&i64, &i64)| {
        if index != DYNAMIC {
            return Some(Index::Static(index));
        }
        let value = dynamics.next()?;
        let known = known_index(value).filter(|index| (POISON..size).contains(index));
        Some(known.map_or(Index::Dynamic(value), Index::Static))
    };
    statics.iter().zip(within.shape()).map(index).collect()
}

/// The operands and the attribute that state a position.
pub(super) fn split(position: &[Index<'_>]) -> (Vec<ValueId>, Vec<i64>) {
    let dynamics = position.iter().filter_map(|index| match index {
        Index::Dynamic(value) => Some(value.id()),
        Index::Static(_) => None,
    });
    (dynamics.collect(), position.iter().map(|it| it.as_static().unwrap_or(DYNAMIC)).collect())
}

/// The type of what is at a position of so many indices.
pub(super) fn type_at(vector: VectorType<'_>, indices: usize) -> Result<Type<'_>> {
    if indices == vector.rank() {
        return Ok(vector.element_type());
    }
    let dims = vector.dims().skip(indices);
    VectorType::from_dims(vector.context(), dims, vector.element_type()).map(Into::into)
}

impl PositionDirective for VectorDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Vec<Operand<'a>>, Vec<i64>)> {
        let (mut dynamics, mut statics) = (Vec::new(), Vec::new());
        parser.list_in(Delimiter::Square, " in dynamic index list", |parser| {
            let operand = parser.eat_operand()?;
            statics.push(if operand.is_some() { DYNAMIC } else { parser.integer()? });
            dynamics.extend(operand);
            Ok(())
        })?;
        Ok((dynamics, statics))
    }

    fn print<'a>(printer: &mut Printer<'_>, dynamics: &[Value<'a>], statics: &'a [i64]) {
        let mut dynamics = dynamics.iter();
        printer.text("[").list(statics, |printer, &index| {
            let dynamic = if index == DYNAMIC { dynamics.next() } else { None };
            match dynamic {
                Some(&value) => printer.value(value),
                None => printer.int(index),
            }
        });
        printer.text("]");
    }
}

impl InferTypes for ExtractOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(vec![type_at(self.source_type(), self.static_position().len())?.id()])
    }

    /// An element may also be given as a vector of one.
    fn compatible(inferred: &[Type<'_>], written: &[Type<'_>]) -> bool {
        let wraps = |vector: Type<'_>, element: Type<'_>| {
            vector
                .cast::<VectorType>()
                .is_some_and(|it| it.shape() == [1] && it.element_type() == element)
        };
        matches!((inferred, written), (&[a], &[b]) if a == b || wraps(a, b) || wraps(b, a))
    }
}

impl Verify for ExtractOp<'_> {
    fn verify(self) -> Result {
        let (position, source) = (self.static_position(), self.source_type());
        if self.result().ty().cast::<VectorType>().is_some_and(|result| result.rank() == 0) {
            return Err(
                self.plain_error("expected a scalar instead of a 0-d vector as the result type")
            );
        }
        check_dynamic_count(*self, position, self.dynamic_position())?;
        if position.len() > source.rank() {
            return Err(
                self.error("expected position attribute of rank no greater than vector rank")
            );
        }
        check_bounds(*self, position, source, "vector dimension or poison (-1)")
    }
}

impl Verify for InsertOp<'_> {
    fn verify(self) -> Result {
        let (position, dest) = (self.static_position(), self.dest_type());
        let fault = match self.value_to_store().ty().cast().map(VectorType::rank) {
            Some(0) => {
                let message = "expected a scalar instead of a 0-d vector as the source operand";
                return Err(self.plain_error(message));
            }
            _ if position.len() > dest.rank() => "of rank no greater than dest vector rank",
            Some(rank) if rank + position.len() != dest.rank() => {
                "rank + source rank to match dest vector rank"
            }
            None if position.len() != dest.rank() => "rank to match the dest vector rank",
            _ => {
                check_dynamic_count(*self, position, self.dynamic_position())?;
                return check_bounds(*self, position, dest, "dest vector dimension");
            }
        };
        Err(self.error(format!("expected position attribute {fault}")))
    }
}

fn check_dynamic_count(op: Op<'_>, statics: &[i64], dynamics: Values<'_>) -> Result {
    if statics.iter().filter(|&&index| index == DYNAMIC).count() == dynamics.len() {
        return Ok(());
    }
    Err(op.error(
        "mismatch between dynamic and static positions (kDynamic marker but no corresponding \
         dynamic position) -- this can only happen due to an incorrect fold/rewrite",
    ))
}

fn check_bounds(op: Op<'_>, statics: &[i64], within: VectorType<'_>, bound: &str) -> Result {
    let is_outside = |(&index, &size)| index != DYNAMIC && !(POISON..size).contains(&index);
    match statics.iter().zip(within.shape()).position(is_outside) {
        Some(dim) => Err(op.error(format!(
            "expected position attribute #{} to be a non-negative integer smaller than the \
             corresponding {bound}",
            dim + 1
        ))),
        None => Ok(()),
    }
}
