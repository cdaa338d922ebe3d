//! Calls and what they call, in any dialect.
//!
//! A call declares `CallOpInterface`. It names its callee in the attribute `callee`, or else in its
//! only reference to a symbol, and its operands are the arguments. What it calls declares
//! `CallableOpInterface` or `FunctionOpInterface`, and its first region is the body.

use opsmith_ir::{Attr, Block, Op, Region, SymbolRefAttr, SymbolTables, Trait};

fn declares(op: Op<'_>, interface: &str) -> bool {
    op.is_registered() && op.has_interface(interface)
}

/// The symbol that a call names. One that calls a value names none.
pub(crate) fn callee_name(call: Op<'_>) -> Option<SymbolRefAttr<'_>> {
    if !declares(call, "CallOpInterface") {
        return None;
    }
    if let Some(callee) = call.attr("callee") {
        return callee.cast();
    }
    let declared = call
        .attrs()
        .filter(|(name, _)| call.extra_attrs().is_none_or(|it| it.lookup(name).is_none()));
    let mut references = declared.filter_map(|(_, attr)| Attr::cast::<SymbolRefAttr>(attr));
    references.next().filter(|_| references.next().is_none())
}

/// The op with a body that a call leads to, if that is in the same IR.
pub(crate) fn callee<'a>(call: Op<'a>, symbols: &mut SymbolTables) -> Option<Op<'a>> {
    let callee = symbols.resolve(call, callee_name(call)?)?;
    (std::ptr::eq(callee.ir(), call.ir()) && body(callee).is_some()).then_some(callee)
}

/// The body of something that can be called, unless it is only declared.
pub(crate) fn body(op: Op<'_>) -> Option<Region<'_>> {
    let region = op.region(0).filter(|region| !region.is_empty())?;
    (op.has_trait(Trait::FunctionOpInterface) || declares(op, "CallableOpInterface"))
        .then_some(region)
}

/// Whether the op that ends a block of a body only hands its operands back to the caller: it is
/// `ReturnLike`, or a terminator that is made for such a body, branches nowhere and does nothing.
pub(crate) fn is_return(op: Op<'_>) -> bool {
    let is_plain = is_plain_terminator(op) && op.successors().len() == 0;
    op.has_trait(Trait::ReturnLike) || (is_plain && op.restricts_parent() && op.has_no_effects())
}

/// Whether it is known where each block of a body leads when `call` runs it: back to the caller, to
/// another block, or, with no value to give for the call's results, nowhere.
pub(crate) fn has_known_exits(body: Region<'_>, call: Op<'_>) -> bool {
    let is_known = |last: Op<'_>| {
        let is_dead_end = last.operands().is_empty() && !call.results().is_empty();
        let stays = last.successors().len() > 0 || is_dead_end;
        is_return(last) || (is_plain_terminator(last) && stays)
    };
    body.blocks().all(|block| block.last_op().is_some_and(is_known))
}

fn is_plain_terminator(op: Op<'_>) -> bool {
    op.has_trait(Trait::Terminator) && !declares(op, "CallOpInterface")
}

pub(crate) fn returns(body: Region<'_>) -> impl Iterator<Item = Op<'_>> + Clone {
    body.blocks().filter_map(Block::last_op).filter(|&op| is_return(op))
}
