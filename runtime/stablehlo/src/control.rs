//! Branches, loops and tuples.

use opsmith_ir::hooks::{InferTypes, ValueNames, Verify};
use opsmith_ir::{Op, Result, TupleType, Type, TypeId, Value};

use crate::checks::quoted;
use crate::reducer::returned;
use crate::types::{all_compatible, is_scalar_bool, least_specific, shape};
use crate::{
    CaseOpInputs, GetTupleElementOpInputs, IfOpInputs, OptimizationBarrierOpInputs, TupleOpInputs,
    WhileOp, WhileOpInputs,
};

/// The results of an op that runs one of its regions.
fn of_branches(op: Op<'_>, selector: Value<'_>) -> Result<Vec<TypeId>> {
    let rank = shape(selector).len();
    ensure!(rank == 0, "operand should be rank 0 tensor but got rank {rank}");
    let branches: Vec<_> = op.regions().map(returned).collect();
    let Some(first) = branches.first() else { fail!("expect at least one branch") };
    for (index, (region, types)) in op.regions().zip(&branches).enumerate() {
        let arguments = region.arguments().len();
        ensure!(arguments == 0, "branch {index} must have 0 arguments, but found {arguments}");
        ensure!(
            all_compatible(first.iter().copied(), types.iter().copied()),
            "branch 0 and branch {index} have mismatched return types: {} vs {}",
            quoted(first.iter().copied()),
            quoted(types.iter().copied())
        );
    }
    (0..first.len())
        .map(|result| least_specific(branches.iter().map(|types| types[result])))
        .collect()
}

impl InferTypes for IfOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        of_branches(*self, self.pred())
    }
}

impl InferTypes for CaseOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        of_branches(*self, self.index())
    }
}

impl InferTypes for WhileOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(self.operand().types().map(Type::id).collect())
    }
}

impl Verify for WhileOp<'_> {
    fn verify(self) -> Result {
        for (what, types) in [
            ("condition block arguments", self.cond().arguments().types().collect()),
            ("body block arguments", self.body().arguments().types().collect()),
            ("body block return types", returned(self.body())),
        ] {
            ensure!(
                all_compatible(self.operand().types(), types.iter().copied()),
                "expect operands to be compatible with {what} but got {} vs {}",
                quoted(self.operand().types()),
                quoted(types)
            );
        }
        match returned(self.cond())[..] {
            [answer] if is_scalar_bool(answer) => Ok(()),
            [answer] => {
                fail!("expect condition block return a zero-ranked tensor of i1 but got '{answer}'")
            }
            ref all => fail!("expect condition body returns a single value but got {}", all.len()),
        }
    }
}

impl ValueNames for WhileOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        for argument in self.regions().flat_map(|region| region.arguments()) {
            name(argument, "iterArg");
        }
    }
}

impl InferTypes for OptimizationBarrierOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(self.operand().types().map(Type::id).collect())
    }

    fn check_written(self, inferred: &[Type<'_>], written: &[Type<'_>]) -> Result {
        self.require(
            inferred.len() == written.len(),
            "requires the same number of operands and results",
        )?;
        match inferred.iter().zip(written).position(|(a, b)| a != b) {
            Some(index) => Err(self
                .error(format!("requires the same type for operand and result at index {index}"))),
            None => Ok(()),
        }
    }
}

impl InferTypes for TupleOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(vec![TupleType::get(self.context(), self.val().types()).id()])
    }
}

impl InferTypes for GetTupleElementOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (members, index) = (self.operand_type().members(), self.index());
        match members.get(index as usize) {
            Some(member) => Ok(vec![member.id()]),
            None => fail!("index {index} is out of bounds of operand with size {}", members.len()),
        }
    }
}
