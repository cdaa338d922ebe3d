//! What the ops do when a program runs.

mod arithmetic;
mod lanes;
mod memory;

use opsmith_ir::run::{Array, Datum, Element, Machine, for_each_index};
use opsmith_ir::{Context, IntegerType, Result, Sign, Signedness, Value};

use super::*;
use crate::regions::terminator;
use crate::running::{attach, attach_results, fault, run_once, tabulate};

pub(crate) fn attach(context: &mut Context) {
    arithmetic::attach(context);
    lanes::attach(context);
    memory::attach(context);
    attach!(context.attach_meaning, |op, machine| {
        PrintOp => print(op, machine);
        MaskOp => masked(op, machine);
    });
    attach_results!(context, |op, machine| {
        VectorScaleOp => Datum::index(machine.vscale());
        CreateMaskOp => {
            let sizes = machine.indices(op.operands().ids())?;
            mask_below(machine, op.result_type(), &sizes)?
        };
        ConstantMaskOp => {
            let scales = op.result_type().scalable_dims().iter().map(|&it| if it { machine.vscale() } else { 1 });
            let sizes: Vec<_> = op.mask_dim_sizes().iter().zip(scales.chain([1])).map(|(size, scale)| size.saturating_mul(scale)).collect();
            mask_below(machine, op.result_type(), &sizes)?
        };
    });
}

fn vector<'m>(machine: &'m Machine<'_>, value: Value<'_>) -> Result<&'m Array> {
    machine.get(value).as_array()
}

/// Whether a mask, if there is one, sets a lane.
fn is_set(mask: Option<&Array>, lane: usize) -> Result<bool> {
    match mask.map(|mask| mask.get(lane)) {
        Some(Datum::Poison) => fault("has poison in its mask"),
        Some(flag) => flag.as_bool(),
        None => Ok(true),
    }
}

fn mask_below(
    machine: &mut Machine<'_>,
    ty: opsmith_ir::VectorType<'_>,
    sizes: &[i64],
) -> Result<Array> {
    let shape = machine.shape_of(ty);
    // A vector of rank 0 has one size, as if its lane were at index 0.
    tabulate(machine, Element::Int(1), &shape, |_, index| {
        Ok(index.iter().chain(&[0]).zip(sizes).all(|(at, size)| at < size).into())
    })
}

fn masked(op: MaskOp<'_>, machine: &mut Machine<'_>) -> Result {
    let (mask, body) = (vector(machine, op.mask())?.clone(), op.mask_region());
    let (Some(inner), Some(last)) = (body.ops().next(), terminator(body)) else { return Ok(()) };
    let result = match inner.cast() {
        Some(AnyVectorOp::TransferRead(it)) => memory::transfer_read(it, machine, Some(&mask)),
        Some(AnyVectorOp::TransferWrite(it)) => memory::transfer_write(it, machine, Some(&mask)),
        Some(AnyVectorOp::Gather(it)) => memory::gather(it, machine, Some(&mask)),
        Some(AnyVectorOp::Reduction(it)) => arithmetic::reduction(it, machine, Some(&mask)),
        Some(AnyVectorOp::MultiDimReduction(it)) => {
            arithmetic::multi_reduction(it, machine, Some(&mask))
        }
        Some(AnyVectorOp::Contraction(it)) => arithmetic::contraction(it, machine, Some(&mask)),
        Some(AnyVectorOp::OuterProduct(it)) => arithmetic::outer_product(it, machine, Some(&mask)),
        _ => {
            return run_once(machine, body, op.results())
                .and_then(|()| pass_through(op, machine, &mask));
        }
    };
    machine.set_all(inner.results(), [result.map_err(|error| inner.error(error.message()))?]);
    machine.assign(op.results().ids(), last.operands().ids());
    pass_through(op, machine, &mask)
}

fn pass_through(op: MaskOp<'_>, machine: &mut Machine<'_>, mask: &Array) -> Result {
    let (Some(others), Some(result)) = (op.passthru(), op.results().first()) else { return Ok(()) };
    let (others, computed) = (vector(machine, others)?, vector(machine, result)?);
    let lane = |lane| Ok(if is_set(Some(mask), lane)? { computed } else { others }.get(lane));
    let merged = Array::from_fn(machine.memory(), computed.element(), computed.shape(), lane)?;
    machine.set(result, merged);
    Ok(())
}

fn print(op: PrintOp<'_>, machine: &mut Machine<'_>) -> Result {
    if let Some(text) = op.string_literal() {
        return write!(machine, "{text}");
    }
    let mut text = String::new();
    if let Some(source) = op.source() {
        let ty = source.ty().scalar_type();
        let is_unsigned = ty
            .cast::<IntegerType>()
            .is_some_and(|it| it.width() == 1 || it.signedness() == Signedness::Unsigned);
        let sign = if is_unsigned || ty.is_index() { Sign::Unsigned } else { Sign::Signed };
        match machine.get(source) {
            Datum::Array(vector) => print_lanes(&mut text, vector, sign)?,
            scalar => text = scalar.printed(sign)?,
        }
    }
    let end = match op.punctuation() {
        PrintPunctuation::NoPunctuation => "",
        PrintPunctuation::NewLine => "\n",
        PrintPunctuation::Comma => ", ",
        PrintPunctuation::Open => "( ",
        PrintPunctuation::Close => " )",
    };
    write!(machine, "{text}{end}")
}

fn print_lanes(text: &mut String, vector: &Array, sign: Sign) -> Result {
    let (shape, mut lanes) =
        (if vector.shape().is_empty() { &[1] } else { vector.shape() }, vector.iter());
    for_each_index(shape, |index| {
        let opened = index.iter().rev().take_while(|&&at| at == 0).count();
        let closed =
            index.iter().zip(shape).rev().take_while(|&(at, size)| at + 1 == *size).count();
        *text += if opened < shape.len() { ", " } else { "" };
        *text += &("( ".repeat(opened)
            + &Datum::from(lanes.next()).printed(sign)?
            + &" )".repeat(closed));
        Ok(())
    })
}
