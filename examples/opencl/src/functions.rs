//! Functions, calls and kernels. A function hands back its results through pointers.

use opsmith_dialects::func::{AnyFuncOp, FuncOp};
use opsmith_ir::{Op, Result};

use crate::writer::unsupported;
use crate::{EmitOpenCl, Writer};

crate::wrapper!(Func, AnyFuncOp);

impl<'a> EmitOpenCl<'a> for Func<'a> {
    fn emit(&self, writer: &mut Writer) -> Result {
        let op = **self;
        match self.0 {
            AnyFuncOp::Call(call) => {
                writer.declare(op.results(), op)?;
                let mut arguments: Vec<_> = op.operands().iter().map(|v| writer.name(v)).collect();
                arguments
                    .extend(op.results().iter().map(|result| format!("&{}", writer.name(result))));
                writer.line(&format!(
                    "{}_body({});",
                    c_name(call.callee(), op)?,
                    arguments.join(", ")
                ));
            }
            AnyFuncOp::Return(_) => {
                for (index, value) in op.operands().iter().enumerate() {
                    let value = writer.name(value);
                    writer.line(&format!("*result{index} = {value};"));
                }
            }
            _ => return Err(unsupported(op)),
        }
        Ok(())
    }
}

/// Declares every function first, so that they may come in any order.
pub(crate) fn module(module: Op<'_>, writer: &mut Writer) -> Result {
    let members = module.regions().flat_map(|region| region.ops());
    let functions = members.map(|op| op.cast::<FuncOp>().ok_or_else(|| unsupported(op)));
    let functions = functions.collect::<Result<Vec<_>>>()?;
    for &function in &functions {
        let signature = signature(function, writer, false)?;
        writer.line(&format!("{signature};"));
    }
    for &function in &functions {
        writer.start_function();
        let signature = signature(function, writer, true)?;
        writer.line(&format!("{signature} {{"));
        writer.region(function.body(), *function)?;
        writer.line("}");
        if function.sym_visibility().is_none_or(|visibility| visibility == "public") {
            kernel(function, writer)?;
        }
    }
    Ok(())
}

fn signature(function: FuncOp<'_>, writer: &mut Writer, named: bool) -> Result<String> {
    let mut parameters = Vec::new();
    for argument in function.body().arguments() {
        parameters.push(match named {
            true => writer.declaration(argument, *function)?,
            false => writer.scalar(argument.ty(), *function)?.name().to_owned(),
        });
    }
    for (index, ty) in function.function_type().results().iter().enumerate() {
        parameters.push(format!("{} *result{index}", writer.scalar(ty, *function)?.name()));
    }
    let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
    Ok(format!("void {}_body({parameters})", c_name(function.sym_name(), *function)?))
}

fn kernel(function: FuncOp<'_>, writer: &mut Writer) -> Result {
    let (name, ty) = (function.sym_name(), function.function_type());
    let (mut parameters, mut arguments, mut before, mut after) = (vec![], vec![], vec![], vec![]);
    for (index, input) in ty.inputs().iter().enumerate() {
        parameters
            .push(format!("global const {} *in{index}", writer.scalar(input, *function)?.name()));
        arguments.push(format!("in{index}[item]"));
    }
    for (index, result) in ty.results().iter().enumerate() {
        let ty = writer.scalar(result, *function)?.name();
        parameters.push(format!("global {ty} *out{index}"));
        arguments.push(format!("&result{index}"));
        before.push(format!("{ty} result{index};"));
        after.push(format!("out{index}[item] = result{index};"));
    }
    writer.line("");
    writer.line(&format!("kernel void {name}_kernel({}) {{", parameters.join(", ")));
    writer.line("size_t item = get_global_id(0);");
    let call = format!("{name}_body({});", arguments.join(", "));
    before.iter().chain([&call]).chain(&after).for_each(|line| writer.line(line));
    writer.line("}");
    Ok(())
}

fn c_name<'n>(name: &'n str, op: Op<'_>) -> Result<&'n str> {
    let is_identifier = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    op.require(is_identifier, format!("names '{name}', which is no identifier in C")).map(|()| name)
}
