//! Structured control flow. Results are variables that are declared first and that `yield` sets.

use opsmith_dialects::scf::{AnyScfOp, ForOp, IfOp, IndexSwitchOp, WhileOp};
use opsmith_ir::Result;

use crate::writer::unsupported;
use crate::{EmitOpenCl, Writer};

crate::wrapper!(Scf, AnyScfOp);

impl<'a> EmitOpenCl<'a> for Scf<'a> {
    fn emit(&self, writer: &mut Writer) -> Result {
        let op = **self;
        let parent = op.parent_op().and_then(|parent| parent.cast());
        match (self.0, parent) {
            (AnyScfOp::If(branch), _) => emit_if(branch, writer),
            (AnyScfOp::For(counted), _) => emit_for(counted, writer),
            (AnyScfOp::While(repeat), _) => emit_while(repeat, writer),
            (AnyScfOp::IndexSwitch(switch), _) => emit_switch(switch, writer),
            (AnyScfOp::Condition(test), Some(AnyScfOp::While(repeat))) => {
                writer.assign(repeat.results(), test.args(), op)?;
                let condition = writer.name(test.condition());
                writer.line(&format!("if (!{condition}) break;"));
                Ok(())
            }
            (AnyScfOp::Yield(_), Some(parent)) => {
                let targets = match parent {
                    AnyScfOp::For(counted) => counted.region().arguments().slice(1..),
                    AnyScfOp::While(repeat) => repeat.before().arguments(),
                    _ => parent.results(),
                };
                writer.assign(targets, op.operands(), op)
            }
            _ => Err(unsupported(op)),
        }
    }
}

fn emit_if(op: IfOp<'_>, writer: &mut Writer) -> Result {
    writer.declare(op.results(), *op)?;
    let condition = writer.name(op.condition());
    writer.line(&format!("if ({condition}) {{"));
    writer.region(op.then_region(), *op)?;
    if !op.else_region().is_empty() {
        writer.line("} else {");
        writer.region(op.else_region(), *op)?;
    }
    writer.line("}");
    Ok(())
}

fn emit_for(op: ForOp<'_>, writer: &mut Writer) -> Result {
    let arguments = op.region().arguments();
    let counter = arguments.first().ok_or_else(|| unsupported(*op))?;
    writer.declare(arguments, *op)?;
    writer.assign(arguments.slice(1..), op.init_args(), *op)?;
    let ty = writer.scalar(counter.ty(), *op)?;
    let [i, start, end, step] =
        [counter, op.lower_bound(), op.upper_bound(), op.step()].map(|v| writer.name(v));
    let [left, right] =
        [&i, &end].map(|name| if op.unsigned_cmp() { name.clone() } else { ty.signed(name) });
    // The last step stops at the bound, where adding it might wrap around.
    let remaining = ty.exact(&format!("({end} - {i})"));
    writer.line(&format!(
        "for ({i} = {start}; {left} < {right}; {i} += min({}, {remaining})) {{",
        ty.exact(&step)
    ));
    writer.region(op.region(), *op)?;
    writer.line("}");
    writer.declare(op.results(), *op)?;
    writer.assign(op.results(), arguments.slice(1..), *op)
}

fn emit_while(op: WhileOp<'_>, writer: &mut Writer) -> Result {
    let (before, after) = (op.before().arguments(), op.after().arguments());
    writer.declare(op.results(), *op)?;
    writer.declare(before, *op)?;
    writer.assign(before, op.inits(), *op)?;
    writer.line("for (;;) {");
    writer.region(op.before(), *op)?;
    writer.declare(after, *op)?;
    writer.assign(after, op.results(), *op)?;
    writer.region(op.after(), *op)?;
    writer.line("}");
    Ok(())
}

fn emit_switch(op: IndexSwitchOp<'_>, writer: &mut Writer) -> Result {
    writer.declare(op.results(), *op)?;
    let selector = writer.name(op.arg());
    writer.line(&format!("switch ({selector}) {{"));
    let labels = op.cases().iter().map(|case| format!("case {}ul", case.cast_unsigned()));
    for (label, region) in
        labels.zip(op.case_regions()).chain([("default".to_owned(), op.default_region())])
    {
        writer.line(&format!("{label}: {{"));
        writer.region(region, *op)?;
        writer.line("break;");
        writer.line("}");
    }
    writer.line("}");
    Ok(())
}
