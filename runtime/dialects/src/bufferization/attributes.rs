//! The attributes that this dialect lets other ops have.

use opsmith_ir::hooks::VerifyAttributes;
use opsmith_ir::{Attr, BoolAttr, Effect, Op, Result, StringAttr};

use super::BufferizationDialect;

impl VerifyAttributes for BufferizationDialect {
    fn verify_attribute(op: Op<'_>, name: &str, _: Attr<'_>) -> Result {
        fault_on_op(op, name).map_or(Ok(()), |fault| Err(op.plain_error(fault)))
    }

    fn verify_argument_attribute(
        function: Op<'_>,
        _: usize,
        name: &str,
        value: Attr<'_>,
    ) -> Result {
        fault_on_argument(function, name, value)
            .map_or(Ok(()), |fault| Err(function.plain_error(fault)))
    }
}

fn fault_on_op(op: Op<'_>, name: &str) -> Option<String> {
    if name != "bufferization.manual_deallocation" {
        return Some(format!(
            "attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect"
        ));
    }
    if op.may_have_effect(Effect::Allocate) || op.may_have_effect(Effect::Free) {
        return None;
    }
    Some(format!(
        "attribute '{name}' can be used only on ops that have an allocation and/or free side effect"
    ))
}

fn fault_on_argument(function: Op<'_>, name: &str, value: Attr<'_>) -> Option<String> {
    const ACCESSES: [&str; 4] = ["none", "read", "write", "read-write"];
    let expected = |kind: &str| Some(format!("'{name}' is expected to be a {kind} attribute"));
    match name.strip_prefix("bufferization.") {
        Some("writable") if !value.is::<BoolAttr>() => expected("boolean"),
        Some("writable") if function.regions().all(|body| body.is_empty()) => {
            Some(format!("'{name}' is invalid on external functions"))
        }
        Some("access") => match value.cast().map(StringAttr::value) {
            Some(access) if ACCESSES.contains(&access) => None,
            Some(_) => Some(format!("invalid value for '{name}'")),
            None => expected("string"),
        },
        Some("buffer_layout") if !value.has_interface("MemRefLayoutAttrInterface") => {
            expected("memref layout")
        }
        Some("writable" | "buffer_layout") => None,
        _ => Some(format!(
            "attribute '\"{name}\"' not supported as a region arg attribute by the bufferization dialect"
        )),
    }
}
