//! Making and changing ops.

use opsmith_dialects::arith::FastMathFlags;
use opsmith_ir::{Context, IntegerType, TypeId, VectorType};
use sampler::awkward::{KeywordsOp, LocalsOp};
use sampler::sample::*;

use crate::{TOOL, in_block};

#[test]
fn traits_settle_result_types() {
    let context = TOOL.context();
    let vector = VectorType::get(&context, &[4], TypeId::F32).unwrap().id();
    in_block(&context, [TypeId::F32, vector, TypeId::I8], |b, [x, v, n]| {
        let sum = AddOp::build(b, x, x).unwrap().result();
        let sum = AddOp::twice(b, sum).unwrap();
        let (mask, wide) = (MaskOp::build(b, v).unwrap(), WidenOp::build(b, n).unwrap());
        assert_eq!(b.get(sum).unwrap().sum_type(), TypeId::F32);
        assert_eq!(b.get(mask).unwrap().mask_type().to_string(), "vector<4xi1>");
        assert_eq!(b.get(wide).unwrap().result_type().width(), 16);
    });
}

#[test]
fn a_failed_inference_fails_the_build_and_leaves_nothing() {
    in_block(&TOOL.context(), [TypeId::I8], |b, [n]| {
        let error = MakeOp::build(b, 65).unwrap_err();
        assert_eq!(error.message(), "'sample.make' op makes from 1 to 64 bits");
        assert_eq!(b.value(n).block().unwrap().ops().count(), 0);

        let made = MakeOp::build(b, 12).unwrap();
        assert_eq!(b.get(made).unwrap().result_type().width(), 12);
        let error = MakeOp::builder(12).result_types(&[TypeId::I8]).build(b).unwrap_err();
        assert!(error.message().contains("inferred type(s) 'i12' are incompatible"), "{error}");
    });
}

#[test]
fn a_type_that_is_not_inferred_is_taken_and_left_to_the_verifier() {
    in_block(&TOOL.context(), [TypeId::I8], |b, [n]| {
        let widens = NarrowOp::build(b, TypeId::I32, n).unwrap();
        let error = b.op(widens).verify().unwrap_err();
        assert_eq!(error.message(), "'sample.narrow' op must drop some bits");

        let narrows = NarrowOp::build(b, IntegerType::get(b.context(), 4), n).unwrap();
        assert_eq!(b.op(narrows).verify(), Ok(()));
    });
}

#[test]
fn declared_constraints_fail_the_build() {
    in_block(&TOOL.context(), [TypeId::I8, TypeId::F32, TypeId::F64], |b, [n, x, y]| {
        let message = |error: opsmith_ir::Diagnostic| error.message().to_owned();
        let operand = message(AddOp::build(b, n, n).unwrap_err());
        assert_eq!(operand, "'sample.add' op operand #0 must be floating-point, but got 'i8'");
        assert!(message(AddOp::build(b, x, y).unwrap_err()).contains("requires the same type"));
        assert!(message(AttrsOp::build(b, 0).unwrap_err()).contains("whose value is positive"));
        assert!(![n, x, y].into_iter().any(|value| b.value(value).is_used()));
    });
}

#[test]
fn rules_about_regions_and_parents_wait_for_the_verifier() {
    in_block(&TOOL.context(), [], |b, []| {
        let empty = b.create_region();
        let scope = ScopeOp::build(b, "name", empty, &[]).unwrap();
        assert!(b.op(scope).verify().unwrap_err().message().contains("region with 1 blocks"));
        let end = EndOp::build(b).unwrap();
        assert!(b.op(end).verify().unwrap_err().message().contains("expects parent op"));

        let block = b.append_block(empty);
        b.move_op(end, opsmith_ir::InsertPoint::End(block)).unwrap();
        assert_eq!(b.op(scope).verify(), Ok(()));
    });
}

#[test]
fn a_dialect_must_be_registered() {
    in_block(&Context::new(), [], |b, []| {
        let error = EndOp::build(b).unwrap_err();
        assert_eq!(
            error.message(),
            "'sample.end' op cannot be built: its dialect is not registered"
        );
    });
}

#[test]
fn what_is_left_out_takes_its_default() {
    in_block(&TOOL.context(), [], |b, []| {
        let op = AttrsOp::build(b, 1).unwrap();
        let op = b.get(op).unwrap();
        assert_eq!((op.scale(), op.mode(), op.strides()), (0.5, Mode::Exact, &[1, 1][..]));
        assert_eq!((op.label(), op.level(), op.inline()), (None, None, false));
    });
}

#[test]
fn attributes_read_as_they_were_given() {
    in_block(&TOOL.context(), [TypeId::F32], |b, [x]| {
        let tile = TileType::get(b.context(), TypeId::F32, &[2], Mode::Exact).unwrap();
        let note = NoteAttr::get(b.context(), "why").unwrap();
        let draft = AttrsOp::builder(7).label("l").tags(&["a", "b"]).level(Level::Top).inline(true);
        let id = draft.access(Access::READ | Access::RUN).tile(tile).note(note).build(b).unwrap();
        let op = b.get(id).unwrap();
        assert_eq!((op.count(), op.label(), op.level()), (7, Some("l"), Some(Level::Top)));
        assert_eq!((op.tags().unwrap().to_vec(), op.inline()), (vec!["a", "b"], true));
        assert_eq!(op.access().unwrap().to_string(), "read|run");
        assert_eq!((op.tile(), op.note().map(NoteAttr::text)), (Some(tile), Some("why")));

        AttrsOp::set_label(b, id, None).unwrap();
        AttrsOp::set_inline(b, id, false).unwrap();
        AttrsOp::set_strides(b, id, &[3]).unwrap();
        let op = b.get(id).unwrap();
        assert_eq!((op.label(), op.inline(), op.strides()), (None, false, &[3][..]));

        let add = AddOp::builder(x, x).fastmath(FastMathFlags::NNAN).build(b).unwrap();
        assert_eq!(b.get(add).unwrap().fastmath(), FastMathFlags::NNAN);
        let props = PropsOp::build(b, 4, "n", Mode::Fast, &[1, 2]).unwrap();
        let op = b.get(props).unwrap();
        assert_eq!((op.value(), op.name(), op.sizes(), op.checked()), (4, "n", &[1, 2][..], true));
    });
}

#[test]
fn segment_sizes_follow_every_change() {
    let context = TOOL.context();
    let token = TokenType::get(&context).id();
    in_block(&context, [TypeId::I32, token], |b, [a, t]| {
        let draft = SegmentsOp::builder(&[TypeId::I1], &[a, a], &[t]);
        let id = draft.after(t).done_type(token).build(b).unwrap();
        let sizes = |b: &opsmith_ir::Builder| {
            assert_eq!(b.op(id).verify(), Ok(()));
            b.op(id).attr("operandSegmentSizes").unwrap().to_string()
        };
        assert_eq!(sizes(b), "array<i32: 2, 1, 1>");
        SegmentsOp::set_ins(b, id, &[]).unwrap();
        assert_eq!(sizes(b), "array<i32: 0, 1, 1>");
        SegmentsOp::set_outs(b, id, &[a, a, t]).unwrap();
        SegmentsOp::set_after(b, id, None).unwrap();
        assert_eq!(sizes(b), "array<i32: 0, 0, 3>");
        let op = b.get(id).unwrap();
        assert_eq!((op.outs().ids(), op.values().len()), (&[a, a, t][..], 1));
        assert!(op.after().is_none() && op.done().is_some());

        let rows = RowsOp::build(b, &[&[a], &[], &[a, a]]).unwrap();
        RowsOp::set_rows(b, rows, &[&[a, a, a], &[a]]).unwrap();
        let lengths: Vec<_> = b.get(rows).unwrap().rows().iter().map(|row| row.len()).collect();
        assert_eq!(lengths, [3, 1]);
    });
}

#[test]
fn a_view_exists_only_while_the_declaration_holds() {
    in_block(&TOOL.context(), [TypeId::F32, TypeId::I8], |b, [x, n]| {
        let add = AddOp::build(b, x, x).unwrap();
        AddOp::set_lhs(b, add, n).unwrap();
        assert!(b.get(add).is_none() && !b.op(add).is::<AnySampleOp>());
        AddOp::set_lhs(b, add, x).unwrap();
        assert!(matches!(b.op(add).cast(), Some(AnySampleOp::Add(op)) if op.id() == add));
        b.erase_op(add).unwrap();
        assert!(b.get(add).is_none());
        assert!(AddOp::set_lhs(b, add, x).is_err());
    });
}

#[test]
fn names_that_rust_has_taken_still_reach_their_operands() {
    in_block(&TOOL.context(), [TypeId::I32; 3], |b, [x, y, z]| {
        let op = KeywordsOp::build(b, x, y, z, z, z, z).unwrap();
        let op = b.get(op).unwrap();
        assert_eq!([op.r#type().id(), op.self_().id(), op.r#fn().id()], [x, y, z]);
        let op = LocalsOp::build(b, TypeId::I1, x, y, z, z, z, z, z, z, z).unwrap();
        let op = b.get(op).unwrap();
        assert_eq!([op.builder_().id(), op.build_().id(), op.id_().id()], [x, y, z]);
    });
}
