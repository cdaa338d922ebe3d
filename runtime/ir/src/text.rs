//! Reads ops in the generic form, one to a line.

use rustc_hash::FxHashMap;

use crate::types::TypeData;
use crate::{BlockId, Diagnostic, InsertPoint, Ir, Location, OpState, Result, StringAttr, TypeId};

/// Reads lines such as `%r = "d.op"(%a) : (index) -> !d.type` into a new block.
pub fn parse(ir: &mut Ir<'_>, file: &str, text: &str) -> Result<BlockId> {
    let context = ir.context();
    let region = ir.create_region();
    let block = ir.append_block(region);
    let mut values = FxHashMap::default();
    for (line, source) in (1..).zip(text.lines()) {
        let column = source.find('"').unwrap_or(0) as u32 + 1;
        let location = Location::file(StringAttr::get(context, file), line, column);
        let error = |message| Diagnostic::error(message).or_at(location.position(context));
        let parts = || {
            let (result, rest) = source.split_once(" = \"")?;
            let (name, rest) = rest.split_once("\"(")?;
            Some((result, name, rest.split_once(')')?.0, rest.split_once("-> ")?.1))
        };
        let (result, name, operands, ty) = parts().ok_or_else(|| error("expected an operation"))?;
        let mut state = OpState::new(context.op_name(name), location);
        for operand in operands.split_terminator(", ") {
            let value =
                values.get(operand).ok_or_else(|| error("use of undeclared SSA value name"));
            state.operands.push(*value?);
        }
        state.result_types.push(TypeId(context.types.intern(match ty.strip_prefix('!') {
            Some(name) => TypeData::Opaque(name.into()),
            None if ty == "index" => TypeData::Index,
            None => return Err(error("expected non-function type")),
        })));
        let op = ir.create_op(&state);
        ir.move_op(op, InsertPoint::End(block))?;
        values.extend(ir.op(op).results().ids().iter().map(|&value| (result, value)));
    }
    Ok(block)
}
