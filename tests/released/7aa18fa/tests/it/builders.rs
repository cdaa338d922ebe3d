//! Making and changing ops.

use opsmith_dialects::arith::FastMathFlags;
use opsmith_ir::{IntegerType, TypeId, VectorType};
use released::kit::*;

use released::TOOL;

use crate::in_block;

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
        assert!(error.message().contains("makes from 1 to 64 bits"));
        assert_eq!(b.value(n).block().unwrap().ops().count(), 0);

        let made = MakeOp::build(b, 12).unwrap();
        assert_eq!(b.get(made).unwrap().result_type().width(), 12);
        assert!(MakeOp::builder(12).result_types(&[TypeId::I8]).build(b).is_err());
    });
}

#[test]
fn a_type_that_is_not_inferred_is_taken_and_left_to_the_verifier() {
    in_block(&TOOL.context(), [TypeId::I8], |b, [n]| {
        let widens = NarrowOp::build(b, TypeId::I32, n).unwrap();
        let error = b.op(widens).verify().unwrap_err();
        assert!(error.message().contains("must drop some bits"));

        let narrows = NarrowOp::build(b, IntegerType::get(b.context(), 4), n).unwrap();
        assert_eq!(b.op(narrows).verify(), Ok(()));
    });
}

#[test]
fn rules_about_regions_and_parents_wait_for_the_verifier() {
    in_block(&TOOL.context(), [], |b, []| {
        let empty = b.create_region();
        let scope = ScopeOp::build(b, "name", empty, &[]).unwrap();
        assert!(b.op(scope).verify().is_err());
        let end = EndOp::build(b).unwrap();
        assert!(b.op(end).verify().is_err());

        let block = b.append_block(empty);
        b.move_op(end, opsmith_ir::InsertPoint::End(block)).unwrap();
        assert_eq!(b.op(scope).verify(), Ok(()));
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
        assert!(b.get(add).is_none() && !b.op(add).is::<AnyKitOp>());
        AddOp::set_lhs(b, add, x).unwrap();
        assert!(matches!(b.op(add).cast(), Some(AnyKitOp::Add(op)) if op.id() == add));
        b.erase_op(add).unwrap();
        assert!(b.get(add).is_none());
        assert!(AddOp::set_lhs(b, add, x).is_err());
    });
}
