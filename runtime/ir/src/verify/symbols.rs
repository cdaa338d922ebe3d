//! Checks symbols, their tables and the references to them.

use opsmith_spec::Trait;
use rustc_hash::FxHashMap;

use crate::analysis::{SymbolTables, Visibility};
use crate::base::{Cast, Result};
use crate::graph::{Op, Region};
use crate::interned::StringAttr;

pub(super) fn check_symbol(op: Op<'_>) -> Result {
    if op.has_trait(Trait::OptionalSymbol) && op.attr("sym_name").is_none() {
        return Ok(());
    }
    if op.symbol_name().is_none() {
        return Err(op.error("requires string attribute 'sym_name'"));
    }
    if let Some(visibility) = op.attr("sym_visibility") {
        let Some(text) = StringAttr::cast(visibility) else {
            return Err(op.error(format!(
                "requires visibility attribute 'sym_visibility' to be a string attribute, but got \
                 {visibility}"
            )));
        };
        if !["public", "private", "nested"].contains(&text.value()) {
            return Err(op.error(format!(
                "visibility expected to be one of [\"public\", \"private\", \"nested\"], but got \
                 {visibility}"
            )));
        }
    }
    let is_declaration = op.has_trait(Trait::FunctionOpInterface)
        && !op.has_trait(Trait::FunctionMayBeExternal)
        && op.region(0).is_some_and(Region::is_empty);
    if is_declaration && op.visibility() == Visibility::Public {
        return Err(op.error("symbol declaration cannot have public visibility"));
    }
    if !op.results().is_empty() && !op.has_trait(Trait::SymbolMayHaveResults) {
        return Err(op.error("symbols must not have results"));
    }
    if op.parent_op().is_some_and(|parent| !parent.may_have_trait(Trait::SymbolTable)) {
        return Err(op.error("symbol's parent must have the SymbolTable trait"));
    }
    Ok(())
}

/// Checks that each name is defined once, and runs `VerifySymbolUses` on the ops in its scope.
pub(super) fn check_table(table: Op<'_>) -> Result {
    let (1, Some(region)) = (table.regions().len(), table.region(0)) else {
        return Err(table.error("Operations with a 'SymbolTable' must have exactly one region"));
    };
    if region.only_block().is_none() {
        return Err(table.error("Operations with a 'SymbolTable' must have exactly one block"));
    }
    let mut defined = FxHashMap::default();
    for op in region.ops() {
        if let Some(name) = op.symbol_name()
            && let Some(earlier) = defined.insert(name, op)
        {
            let error = op.plain_error(format!("redefinition of symbol named '{name}'"));
            return Err(error.note_at(earlier.position(), "see existing symbol definition here"));
        }
    }
    let mut symbols = SymbolTables::new();
    let mut pending = vec![region];
    while let Some(region) = pending.pop() {
        for block in region.blocks() {
            for op in block.ops() {
                check_uses(op, &mut symbols)?;
                if op.regions().len() > 0 && !op.has_trait(Trait::SymbolTable) {
                    pending.extend(op.regions());
                }
            }
        }
    }
    Ok(())
}

#[inline]
fn check_uses(op: Op<'_>, symbols: &mut SymbolTables) -> Result {
    let Some(def) = op.def() else { return Ok(()) };
    let mut hooks = def.with_families().filter_map(|def| def.verify_symbol_uses);
    hooks.try_for_each(|verify| verify(op, symbols).map_err(|error| op.locate(error)))
}
