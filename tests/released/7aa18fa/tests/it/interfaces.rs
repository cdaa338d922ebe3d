//! Interfaces, declared by their ops and attached from outside.

use std::ops::Deref;

use opsmith_dialects::arith::MulFOp;
use opsmith_ir::{Op, TypeId};
use released::kit::*;

use released::TOOL;

use crate::in_block;

/// This crate owns neither `Cost` nor `MulFOp`.
struct Product<'a>(MulFOp<'a>);

impl<'a> Deref for Product<'a> {
    type Target = Op<'a>;

    fn deref(&self) -> &Op<'a> {
        &self.0
    }
}

impl<'a> Cost<'a> for Product<'a> {
    fn cost(&self) -> u32 {
        if self.0.lhs() == self.0.rhs() { 4 } else { 5 }
    }
}

#[test]
fn an_op_has_the_interfaces_that_it_declares_or_is_given() {
    let mut context = TOOL.context();
    for attached in [false, true] {
        if attached {
            context.attach::<dyn Cost>(|op| Some(Box::new(Product(op.cast()?))));
        }
        in_block(&context, [TypeId::F32], |b, [x]| {
            let ops = [AddOp::build(b, x, x).unwrap().op(), MulFOp::build(b, x, x).unwrap().op()];
            let totals = ops.map(|op| b.op(op).cast::<AnyCost>().map(|cost| cost.total(10)));
            assert_eq!(totals, [Some(32), attached.then_some(42)]);
        });
    }
}

#[test]
fn types_and_attributes_have_interfaces() {
    let context = TOOL.context();
    let tile = TileType::get(&context, TypeId::F64, &[2, 3], Mode::Fast).unwrap();
    assert_eq!(tile.cast::<AnyBytes>().map(|ty| ty.bytes()), Some(48));
    assert!(!TokenType::get(&context).is::<AnyBytes>());
    let note = NoteAttr::get(&context, "text").unwrap();
    assert_eq!(note.cast::<AnyLabelled>().map(|attr| attr.label()), Some("text"));
}
