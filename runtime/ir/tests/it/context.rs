//! What a context keeps when dialects are registered.

use opsmith_ir::dialect::{Dialect, OpDef};
use opsmith_ir::spec::OpSpec;
use opsmith_ir::{Builder, Context, Ir, Location, OpState};

static HALT: OpDef = OpDef::new(OpSpec::new("toy.halt"));
static WAIT: OpDef = OpDef::new(OpSpec::new("toy.wait"));
static TOY: Dialect = Dialect::new("toy", &[&HALT, &WAIT]);

#[test]
fn an_op_name_outlasts_a_registration() {
    let mut context = Context::new();
    let texts = ["other.op", "toy.wait", "toy.unknown"];
    let names = texts.map(|text| context.op_name(text));
    context.register(&TOY);
    assert_eq!(texts.map(|text| context.op_name(text)), names);

    let mut ir = Ir::new(&context);
    let made = names.map(|name| {
        let op = Builder::detached(&mut ir).insert(OpState::new(name, Location::UNKNOWN)).unwrap();
        (ir.op(op).name().to_owned(), ir.op(op).is_registered())
    });
    let wanted = [("other.op", false), ("toy.wait", true), ("toy.unknown", false)];
    assert_eq!(made, wanted.map(|(name, is_registered)| (name.to_owned(), is_registered)));
}
