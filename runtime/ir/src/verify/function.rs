//! Checks that a function's body and attributes fit its signature.

use opsmith_spec::Trait;

use crate::base::{Cast, Result};
use crate::dialect::AttributeChecks;
use crate::graph::Op;
use crate::interned::{ArrayAttr, Attr, DictionaryAttr, FunctionType, TypeAttr};

pub(super) fn check(op: Op<'_>) -> Result {
    let signature = op.attr("function_type").and_then(TypeAttr::cast).map(TypeAttr::value);
    // A dialect's own kind of function type does not tell us its inputs.
    let signature = signature.and_then(FunctionType::cast);
    if let Some(signature) = signature {
        check_attrs(op, "arg_attrs", "argument", signature.inputs().len())?;
        check_attrs(op, "res_attrs", "result", signature.results().len())?;
    }
    let (1, Some(body)) = (op.regions().len(), op.region(0)) else {
        return Err(op.error("expects one region"));
    };
    ask_dialects(op, "arg_attrs", |checks| checks.on_argument)?;
    ask_dialects(op, "res_attrs", |checks| checks.on_result)?;
    if op.has_trait(Trait::FunctionChecksOwnBody) {
        return Ok(());
    }
    let (Some(signature), Some(entry)) = (signature, body.entry()) else { return Ok(()) };
    let count = signature.inputs().len();
    if entry.arguments().len() != count {
        return Err(op.error(format!(
            "entry block must have {count} arguments to match function signature"
        )));
    }
    let mut pairs = entry.arguments().types().zip(signature.inputs()).enumerate();
    match pairs.find(|(_, (found, wanted))| found != wanted) {
        Some((index, (found, wanted))) => Err(op.error(format!(
            "type of entry block argument #{index}('{found}') must match the type of the \
             corresponding argument in function signature('{wanted}')"
        ))),
        None => Ok(()),
    }
}

type Check = fn(Op<'_>, usize, &str, Attr<'_>) -> Result;

/// Has each attribute of an argument, or of a result, checked by the dialect that it is named for.
fn ask_dialects(op: Op<'_>, array: &str, pick: fn(AttributeChecks) -> Check) -> Result {
    let dictionaries = op.attr(array).and_then(ArrayAttr::cast).into_iter().flatten();
    for (index, attrs) in dictionaries.enumerate() {
        for (name, value) in DictionaryAttr::cast(attrs).into_iter().flat_map(DictionaryAttr::iter)
        {
            let Some(owner) = op.context().dialect_of(name.value()).map(|it| it.dialect) else {
                continue;
            };
            if let Some(checks) = owner.verify_attribute {
                pick(checks)(op, index, name.value(), value).map_err(|error| op.locate(error))?;
            } else if owner.promises_argument_checks {
                op.context().note_unchecked(owner.name, "VerifyAttributes");
            }
        }
    }
    Ok(())
}

/// Checks the array, if any, that has a dictionary for each argument or each result.
fn check_attrs(op: Op<'_>, name: &str, noun: &str, count: usize) -> Result {
    let Some(array) = op.attr(name).and_then(ArrayAttr::cast) else { return Ok(()) };
    if array.len() != count {
        return Err(op.error(format!(
            "expects {noun} attribute array to have the same number of elements as the number of \
             function {noun}s, got {}, but expected {count}",
            array.len()
        )));
    }
    for item in array.iter() {
        let Some(dictionary) = DictionaryAttr::cast(item) else {
            return Err(op.error(format!(
                "expects {noun} attribute dictionary to be a DictionaryAttr, but got `{item}`"
            )));
        };
        if dictionary.iter().any(|(name, _)| !name.value().contains('.')) {
            return Err(op.error(format!("{noun}s may only have dialect attributes")));
        }
    }
    Ok(())
}
