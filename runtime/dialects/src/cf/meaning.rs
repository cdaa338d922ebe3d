//! What the ops do when a program runs.

use opsmith_ir::run::step;
use opsmith_ir::{Context, DenseElementsAttr};

use super::{AssertOp, CondBranchOp, SwitchOp};
use crate::running::{attach, condition, fault};

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_prepared_meaning, |op, _| {
        AssertOp => step(move |machine| match condition(machine.get(op.arg()))? {
            true => Ok(()),
            false => fault(format_args!("failed: {}", op.msg())),
        });
        CondBranchOp => {
            let flag = op.condition().id();
            step(move |machine| condition(machine.get(flag)).map(|holds| machine.jump(usize::from(!holds))))
        };
        SwitchOp => {
            let cases: Vec<_> = op.case_values().and_then(DenseElementsAttr::ints).into_iter().flatten().collect();
            step(move |machine| {
                let flag = machine.get(op.flag());
                let flag = condition(flag).and(flag.as_int())?;
                // The default comes first.
                machine.jump(cases.iter().position(|case| case == flag).map_or(0, |case| case + 1));
                Ok(())
            })
        };
    });
}
