//! Checks that what a branch hands over fits what receives it.

use crate::analysis::Edge;
use crate::base::Result;
use crate::graph::{Op, Values};

/// Checks the operands that an op forwards to its successors.
pub(super) fn check_branch(op: Op<'_>) -> Result {
    for (index, successor) in op.successors().enumerate() {
        let Some(forwarded) = op.successor_operands(index) else { return Ok(()) };
        let (given, wanted) = (forwarded.len(), successor.arguments().len());
        if given != wanted {
            return Err(op.plain_error(format!(
                "branch has {given} operands for successor #{index}, but target block has {wanted}"
            )));
        }
        if let Some(argument) = first_mismatch(forwarded, successor.arguments()) {
            return Err(op.plain_error(format!(
                "type mismatch for bb argument #{argument} of successor #{index}"
            )));
        }
    }
    Ok(())
}

/// Checks one way through the regions of `op`.
pub(super) fn check_edge(op: Op<'_>, edge: Edge<'_>) -> Result {
    let (given, wanted) = (edge.values.len(), edge.inputs.len());
    let mut pairs = edge.values.types().zip(edge.inputs.types()).enumerate();
    let fault = if given != wanted {
        format!(
            "region branch point has {given} operands, but region successor needs {wanted} inputs"
        )
    } else if let Some((index, (value, input))) = pairs.find(|(_, (value, input))| value != input) {
        format!(
            "successor operand type #{index} '{value}' should match successor input type \
             #{index} '{input}'"
        )
    } else {
        return Ok(());
    };
    let from = match edge.from == op {
        true => "parent".to_owned(),
        false => format!("Operation {}", edge.from.name()),
    };
    let to = match op.regions().position(|region| Some(region) == edge.to) {
        Some(index) => format!("Region #{index}"),
        None => "parent".to_owned(),
    };
    let error = op.error(format!("along control flow edge from {from} to {to}: {fault}"));
    Err(error.note_at(edge.from.position(), "region branch point"))
}

fn first_mismatch(values: Values<'_>, inputs: Values<'_>) -> Option<usize> {
    values.types().zip(inputs.types()).position(|(value, input)| value != input)
}
