//! Three dialects, a pass and a command.

use opsmith_dialects::arith;
use opsmith_ir::passes::Pass;
use opsmith_ir::{OpId, Result, Rewriter, rewrite};
use opsmith_opt::Tool;

pub mod kit {
    mod hooks;

    opsmith_ir::include_dialect!("kit");
}

pub mod flow {
    mod hooks;

    include!(concat!(env!("OUT_DIR"), "/by_hand.rs"));
}

pub mod legacy {
    mod hooks;

    opsmith_ir::include_dialect!("legacy");
}

pub static TOOL: Tool = Tool::new("released-opt")
    .dialects(&[&kit::DIALECT, &flow::DIALECT, &legacy::DIALECT])
    .passes(&[LOWER]);

pub const LOWER: Pass = Pass::new("lower-plus", "Lower flow.plus to arith", |ir, root| {
    rewrite(ir, root, lower_plus).map(drop)
});

fn lower_plus(op: OpId, rewriter: &mut Rewriter) -> Result {
    let Some(flow::AnyFlowOp::Plus(plus)) = rewriter.op(op).cast() else { return Ok(()) };
    let (lhs, rhs) = (plus.lhs().id(), plus.rhs().id());
    let sum = arith::AddIOp::build(rewriter, lhs, rhs)?.result();
    rewriter.replace_op(op, &[sum])
}
