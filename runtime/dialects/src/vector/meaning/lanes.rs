//! The ops that only move lanes.
#![allow(deprecated, reason = "retired ops run too")]

use opsmith_ir::run::{Array, Datum, Dims, Machine, Places};
use opsmith_ir::{Context, Int, Result, Sign, Value, VectorType};

use super::super::*;
use super::vector;
use crate::arith::meaning::{bits_of, with_bits};
use crate::running::{attach, attach_results, element_of, fault, filled_in, tabulate};

pub(super) fn attach(context: &mut Context) {
    attach_results!(context, |op, machine| {
        StepOp => {
            let shape = machine.shape_of(op.result_type());
            tabulate(machine, element_of(op.result()), &shape, |_, index| Ok(Datum::index(index.iter().sum())))?
        };
        FromElementsOp => {
            let lane = |lane| Ok(op.elements().get(lane).map(|it| machine.get(it).clone()).into());
            Array::from_fn(machine.memory(), element_of(op.dest()), op.dest_type().shape(), lane)?
        };
        BroadcastOp => broadcast(machine, op.source(), op.vector_type())?;
        ShapeCastOp => machine.take(op.source()).into_array()?.reshaped(&machine.shape_of(op.result_type()))?;
        TransposeOp => {
            let source = vector(machine, op.vector())?;
            source.read(&source.places().pick(op.permutation().iter().map(|&dim| dim as usize)))?
        };
        ExtractOp => extract(machine, op.source(), filled_in(machine, op.static_position(), op.dynamic_position()), op.result())?;
        InsertOp => {
            let position = filled_in(machine, op.static_position(), op.dynamic_position());
            insert(machine, op.value_to_store(), op.dest(), position)?
        };
        ExtractElementOp => extract(machine, op.vector(), machine.indices(&op.operands().ids()[1..]), op.result())?;
        InsertElementOp => {
            let position = machine.indices(&op.operands().ids()[2..]);
            insert(machine, op.source(), op.dest(), position)?
        };
        ExtractStridedSliceOp => {
            let source = vector(machine, op.source())?;
            source.read(&window(source, &op.offsets().to_vec(), &machine.shape_of(op.result_type()))?)?
        };
        InsertStridedSliceOp => overwrite(machine, op.value_to_store(), op.dest(), &op.offsets().to_vec())?;
        ScalableExtractOp => {
            let (source, ty) = (vector(machine, op.source())?, op.result_type());
            source.read(&window(source, &[scaled(machine, op.pos(), ty)], &machine.shape_of(ty))?)?
        };
        ScalableInsertOp => {
            let offset = scaled(machine, op.pos(), op.value_to_store_type());
            overwrite(machine, op.value_to_store(), op.dest(), &[offset])?
        };
        ShuffleOp => {
            let (first, second) = (vector(machine, op.v1())?, vector(machine, op.v2())?);
            let row = op.vector_type().shape().iter().skip(1).product::<i64>() as usize;
            Array::from_fn(machine.memory(), first.element(), op.vector_type().shape(), |lane| {
                let Ok(picked) = usize::try_from(op.mask()[lane / row]) else { return Ok(Datum::Poison) };
                let from = picked * row + lane % row;
                Ok(if from < first.len() { first.get(from) } else { second.get(from - first.len()) })
            })?
        };
        InterleaveOp => {
            let halves = [vector(machine, op.lhs())?, vector(machine, op.rhs())?];
            let shape = machine.shape_of(op.result_type());
            Array::from_fn(machine.memory(), halves[0].element(), &shape, |lane| Ok(halves[lane % 2].get(lane / 2)))?
        };
        BitCastOp => bitcast(op, machine)?;
        ExtractMapOp => {
            let source = vector(machine, op.vector())?;
            source.read(&share(source, op.result_type().shape(), &machine.indices(op.ids().ids())?)?)?
        };
        InsertMapOp => {
            let (mut dest, part) = (machine.take(op.dest()).into_array()?, vector(machine, op.vector())?);
            dest.write(&share(&dest, part.shape(), &machine.indices(op.ids().ids())?)?, part).map(|()| dest)?
        };
        FlatTransposeOp => {
            // The matrix is stored column by column.
            let columns_first = Places::all(&[op.columns().into(), op.rows().into()]);
            let matrix = vector(machine, op.matrix())?;
            matrix.read(&columns_first.pick([1, 0]))?.reshaped(matrix.shape())?
        };
    });
    attach!(context.attach_meaning, |op, machine| {
        ToElementsOp => {
            let source = vector(machine, op.source())?.clone();
            machine.set_all(op.elements(), source.iter());
            Ok(())
        };
        DeinterleaveOp => {
            let (source, shape) = (vector(machine, op.source())?, machine.shape_of(op.res1_type()));
            let [even, odd] = [0, 1].map(|first| {
                Array::from_fn(machine.memory(), source.element(), &shape, |lane| Ok(source.get(2 * lane + first)))
            });
            machine.set_all(op.results(), [even?.into(), odd?.into()]);
            Ok(())
        };
    });
}

fn scaled(machine: &Machine<'_>, position: i64, part: VectorType<'_>) -> i64 {
    position.saturating_mul(if part.is_scalable() { machine.vscale() } else { 1 })
}

fn broadcast(machine: &Machine<'_>, source: Value<'_>, ty: VectorType<'_>) -> Result<Array> {
    let sizes = machine.shape_of(ty);
    let Datum::Array(source) = machine.get(source) else {
        return Array::filled(machine.memory(), element_of(source), &sizes, machine.get(source));
    };
    let (own, mut strides) = (source.places(), Dims::from_elem(0, sizes.len()));
    for (stride, (&size, &own)) in
        strides.iter_mut().rev().zip(own.sizes.iter().zip(&own.strides).rev())
    {
        *stride = if size == 1 { 0 } else { own };
    }
    source.read(&Places { offset: 0, sizes, strides })
}

/// The box of a vector that starts at `offsets` in its first dimensions, and has `shape` in its last.
fn window(whole: &Array, offsets: &[i64], shape: &[i64]) -> Result<Places> {
    let rank = whole.shape().len();
    let offsets: Dims = offsets.iter().copied().chain(std::iter::repeat(0)).take(rank).collect();
    let sizes: Dims = std::iter::repeat_n(1, rank.saturating_sub(shape.len()))
        .chain(shape.iter().copied())
        .collect();
    whole.places().slice(&offsets, &sizes, &vec![1; rank])
}

fn overwrite(
    machine: &mut Machine<'_>,
    part: Value<'_>,
    dest: Value<'_>,
    offsets: &[i64],
) -> Result<Array> {
    let (mut dest, part) = (machine.take(dest).into_array()?, vector(machine, part)?);
    dest.write(&window(&dest, offsets, part.shape())?, part).map(|()| dest)
}

/// The lanes under a position. These ops may be moved to where their result goes unused, so one that
/// is out of bounds gives poison, and no error.
fn under(whole: &Array, position: Result<Dims>) -> Option<Places> {
    let position = position.ok()?;
    let rest = whole.shape().get(position.len()..)?;
    Some(window(whole, &position, rest).ok()?.pick(position.len()..whole.shape().len()))
}

fn extract(
    machine: &Machine<'_>,
    source: Value<'_>,
    position: Result<Dims>,
    result: Value<'_>,
) -> Result<Datum> {
    let source = vector(machine, source)?;
    match (under(source, position), result.ty().cast::<VectorType>()) {
        (Some(places), Some(ty)) => {
            Ok(source.read(&places)?.reshaped(&machine.shape_of(ty))?.into())
        }
        (Some(places), None) => Ok(source.get(places.offset as usize)),
        (None, _) => machine.poison_of(result.ty()),
    }
}

fn insert(
    machine: &mut Machine<'_>,
    part: Value<'_>,
    dest: Value<'_>,
    position: Result<Dims>,
) -> Result<Datum> {
    let mut whole = machine.take(dest).into_array()?;
    match (under(&whole, position), machine.get(part)) {
        (Some(places), Datum::Array(part)) => whole.write(&places, part)?,
        (Some(places), scalar) => whole.set(places.offset as usize, scalar)?,
        (None, _) => return machine.poison_of(dest.ty()),
    }
    Ok(whole.into())
}

/// The lanes of one worker. In each dimension that shrinks, the workers take turns.
fn share(whole: &Array, shape: &[i64], ids: &[i64]) -> Result<Places> {
    let (mut ids, mut offsets, mut steps) = (ids.iter(), Dims::new(), Dims::new());
    for (all, own) in whole.shape().iter().zip(shape) {
        offsets.push(if all == own { 0 } else { ids.next().copied().unwrap_or(0) });
        steps.push(all / own);
    }
    whole.places().slice(&offsets, shape, &steps)
}

/// Earlier lanes have the lower bits.
fn bitcast(op: BitCastOp<'_>, machine: &Machine<'_>) -> Result<Array> {
    let widths = [op.source_type(), op.result_type()].map(|ty| ty.element_type().storage_width());
    let [Some(from @ 1..), Some(to @ 1..)] = widths.map(|it| it.map(|width| width as usize)) else {
        return fault("needs lanes that have bits");
    };
    let (source, kind) = (vector(machine, op.source())?, element_of(op.result()));
    Array::from_fn(machine.memory(), kind, &machine.shape_of(op.result_type()), |lane| {
        let (first, wide) = (lane * to, (from + to) as u32);
        let mut bits = Int::new(wide, 0);
        for part in first / from..(first + to).div_ceil(from) {
            let Some(piece) = bits_of(&source.get(part)) else { return Ok(Datum::Poison) };
            let piece = piece
                .resize(wide, Sign::Unsigned)
                .shift_left((part * from).saturating_sub(first) as u32);
            bits = &bits
                | &piece.shift_right(first.saturating_sub(part * from) as u32, Sign::Unsigned);
        }
        Ok(with_bits(kind, bits.resize(to as u32, Sign::Unsigned)))
    })
}
