//! Uses the dialects as their author would.

mod builders;
mod hooks;
mod interfaces;
mod library;
mod stored;
mod values;

use opsmith_ir::{Builder, Context, InsertPoint, Ir, TypeId, ValueId};

/// Runs `test` with a builder in an empty block that has arguments of these types.
fn in_block<const N: usize>(
    context: &Context,
    types: [TypeId; N],
    test: impl FnOnce(&mut Builder, [ValueId; N]),
) {
    let mut ir = Ir::new(context);
    let (_, block) = Builder::detached(&mut ir).create_body(&types);
    let arguments = ir.block(block).arguments().ids().try_into().unwrap();
    test(&mut Builder::new(&mut ir, InsertPoint::End(block)), arguments);
}
