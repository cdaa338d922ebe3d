//! Dialect conversion, as passes of a user's tool that run on `tests/conversion`.

use std::path::Path;

use opsmith_dialects::arith::{AddIOp, ExtUIOp, IndexCastOp, SubIOp};
use opsmith_ir::passes::Pass;
use opsmith_ir::patterns::{Pattern, PatternSet};
use opsmith_ir::{Builder, Id, Ir, OpId, Result, TupleType, Type, TypeId, ValueId};
use opsmith_opt::Tool;
use opsmith_transforms::{Conversion, TypeConverter};

const PASSES: &[Pass] = &[
    Pass::new("partial", "", |ir, root| to_i64(index_to_i64()).apply_partial(ir, root)),
    Pass::new("full", "", |ir, root| to_i64(index_to_i64()).apply_full(ir, root)),
    Pass::new("materialize", "", |ir, root| {
        to_i64(index_to_i64().materialize(index_cast)).apply_partial(ir, root)
    }),
    Pass::new("signatures", "", |ir, root| {
        Conversion::new().types(index_to_i64()).retype("func.func").apply_partial(ir, root)
    }),
    Pass::new("flatten", "", flatten),
    Pass::new("circle", "", circle),
    Pass::new("misspelt", "", |ir, root| Conversion::new().legal("arith.add").apply_full(ir, root)),
    Pass::new("greedy", "", greedy),
    Pass::new("declared", "", |ir, root| {
        let rules = ir.context().patterns().clone();
        let conversion = Conversion::new().types(index_to_i64()).patterns(rules);
        conversion.retype("func").illegal("arith.muli").apply_partial(ir, root)
    }),
];

#[test]
fn conversion_files() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/conversion");
    Tool::new("converter").passes(PASSES).with_load().test(folder);
}

fn index_to_i64() -> TypeConverter<'static> {
    TypeConverter::new().one_to_one(|ty| ty.is_index().then_some(TypeId::I64))
}

fn to_i64(types: TypeConverter<'static>) -> Conversion<'static> {
    let add = Pattern::new("Add", |op: Id<AddIOp>, b| {
        let Some(add) = b.get(op) else { return Ok(()) };
        if add.attr("stubborn").is_some() {
            return b.decline("it is stubborn");
        }
        let (lhs, rhs) = (b.converted(add.lhs()), b.converted(add.rhs()));
        let sum = AddIOp::build(b, lhs, rhs)?.result();
        b.replace_op(op, &[sum])
    });
    let conversion = Conversion::new().types(types.clone()).pattern(add);
    let conversion = conversion.legal_if("arith.addi", move |op| types.keeps_types_of(op));
    conversion.retype("func").retype("cf").retype("scf").legal("vector")
}

fn index_cast(b: &mut Builder, from: &[ValueId], to: &[TypeId]) -> Result<Option<Vec<ValueId>>> {
    let (&[value], &[ty]) = (from, to) else { return Ok(None) };
    Ok(Some(vec![IndexCastOp::build(b, ty, value)?.result()]))
}

/// A tuple becomes its members.
fn flatten(ir: &mut Ir, root: OpId) -> Result {
    let members = |ty: Type| Some(ty.cast::<TupleType>()?.members().ids().to_vec());
    let pack = Pattern::for_op("Pack", "t.pack", |op, b| {
        let parts = b.converted_all(b.op(op).operands());
        b.replace_op_with_lists(op, &[parts])
    });
    let unpack = Pattern::for_op("Unpack", "t.unpack", |op, b| {
        let parts = b.converted_all(b.op(op).operands());
        b.replace_op(op, &parts)
    });
    let conversion = Conversion::new().types(TypeConverter::new().one_to_many(members));
    conversion
        .patterns([pack, unpack])
        .retype("func")
        .retype("cf")
        .retype("scf")
        .apply_full(ir, root)
}

fn circle(ir: &mut Ir, root: OpId) -> Result {
    let again = Pattern::new("Again", |op: Id<SubIOp>, b| {
        let Some((lhs, rhs)) = b.get(op).map(|it| (it.lhs().id(), it.rhs().id())) else {
            return Ok(());
        };
        let swapped = SubIOp::build(b, rhs, lhs)?.result();
        b.replace_op(op, &[swapped])
    });
    Conversion::new().illegal("arith.subi").pattern(again).apply_partial(ir, root)
}

/// Changes a type with no conversion.
fn greedy(ir: &mut Ir, root: OpId) -> Result {
    let narrow = Pattern::new("Narrow", |op: Id<ExtUIOp>, b| {
        let input = b.op(op).operands().ids()[0];
        b.replace_op(op, &[input])
    });
    PatternSet::from_iter([narrow]).apply(ir, root).map(drop)
}
