//! Families of ops, from Rust and from a loaded file.

use opsmith_ir::patterns::{Pattern, PatternSet};
use opsmith_ir::{Context, Id, Ir, TypeId};
use opsmith_opt::{Config, load};
use sampler::kin::*;

use crate::{TOOL, in_block};

#[test]
fn a_member_casts_to_its_families_and_infers_by_their_hook() {
    in_block(&TOOL.context(), [TypeId::I8], |b, [x]| {
        let (sum, max) = (SumOp::build(b, &[x]).unwrap(), MaxOp::build(b, &[x]).unwrap());
        assert_eq!(b.value(sum.result()).ty(), TypeId::I8);
        assert_eq!(b.op(sum).cast::<Gathering>().map(Gathering::stem), Some("total"));
        assert_eq!(b.op(max).cast::<Bounded>().map(Bounded::limit), Some(3));
        assert!(b.op(sum).cast::<Bounded>().is_none());
        assert_eq!(Bounded::limit_of(b.context(), b.context().op_name("kin.max")), 3);
        let rooms = [sum.op(), max.op()].map(|op| b.op(op).cast::<AnyRoomy>().map(|it| it.room()));
        assert_eq!(rooms, [None, Some(2)]);
    });
}

#[test]
fn a_pattern_for_a_family_meets_just_its_members() {
    let context = TOOL.context();
    let text = "func.func @f(%a: i8, %b: i8) -> i8 {
      %0 = kin.sum [%a, %b] : i8
      %1 = kin.max of %0, %b : i8, i8
      return %1 : i8
    }";
    let (mut ir, top) = Ir::parse(&context, "kin.mlir", text).unwrap();
    let take_first = Pattern::new("TakeFirst", |op: Id<Bounded>, b| {
        let first = b.op(op).operands().ids()[0];
        b.replace_op(op, &[first])
    });
    PatternSet::from_iter([take_first]).apply(&mut ir, top).unwrap();
    assert!(ir.op(top).to_string().contains("return %total"));
}

#[test]
fn a_loaded_member_has_the_hooks_of_a_family_that_is_registered() {
    let verdict = |mut context: Context| {
        load(&mut context, &Config::new().include("src"), "ir/cousin.ops").unwrap();
        context.allow_unregistered_dialects(true);
        let text = r#"%0 = "a.b"() : () -> i1  "cousin.one"(%0, %0) : (i1, i1) -> ()"#;
        let (ir, top) = Ir::parse(&context, "cousin.mlir", text).unwrap();
        let error = ir.op(top).verify().err().map(|error| error.to_string());
        let unchecked = context.unchecked().into_iter().map(|it| it.to_string());
        error.into_iter().chain(unchecked).collect::<String>()
    };
    assert!(verdict(TOOL.context()).contains("has more than 1 guests"));
    assert!(verdict(Context::new()).contains("kin.Bounded"));
}
