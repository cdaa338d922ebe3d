//! Families of ops, from Rust and from a loaded file.

use opsmith_ir::{Context, Ir, TypeId};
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
    });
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
