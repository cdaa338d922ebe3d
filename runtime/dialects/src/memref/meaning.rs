//! What the ops do when a program runs. A transfer by DMA is over as soon as it starts.

use opsmith_ir::run::{Buffer, Datum, Dims, Machine, Places, Storage, step};
use opsmith_ir::{
    Attr, Context, MemRefType, Op, RankedTensorType, Result, UnitAttr, Value, Values,
};

use super::layout::Layout;
use super::*;
use crate::joins::Join;
use crate::regrouping::{check_expansion, group_lengths};
use crate::running::{
    attach, attach_results, checked_cast, fault, filled_in, run_once, size_of_dim, slice_numbers,
    sliced, spend_on_each,
};

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_prepared_meaning, |op, _| {
        LoadOp => {
            let (memref, indices, result) = (op.memref().id(), op.indices().ids(), op.result());
            step(move |machine| load(machine.get(memref), &machine.indices(indices)?, result).map(|it| machine.set(result, it)))
        };
        StoreOp => {
            let (value, memref, indices) = (op.value().id(), op.memref().id(), op.indices().ids());
            step(move |machine| machine.get(memref).as_buffer()?.store(&machine.indices(indices)?, machine.get(value)))
        };
    });
    attach!(context.attach_prepared_meaning, |_op, _| {
        PrefetchOp => step(|_| Ok(()));
        DmaWaitOp => step(|_| Ok(()));
    });
    attach!(context.attach_meaning, |op, machine| {
        DeallocOp => buffer(machine, op.memref())?.free();
        CopyOp => copy(machine, op.source(), op.target());
        AllocaScopeOp => machine.in_scope(|machine| run_once(machine, op.body_region(), op.results()));
        DmaStartOp => dma_start(op, machine);
        DistinctObjectsOp => {
            machine.assign(op.results().ids(), op.operands().ids());
            Ok(())
        };
        ExtractStridedMetadataOp => {
            let source = buffer(machine, op.source())?;
            let Places { offset, sizes, strides } = source.places().clone();
            let numbers = [offset].into_iter().chain(sizes).chain(strides).map(Datum::index);
            machine.set_all(op.results(), [source.with_places(Places::all(&[])).into()].into_iter().chain(numbers));
            Ok(())
        };
    });
    attach_results!(context, |op, machine| {
        AllocOp => allocate(machine, op.memref_type(), [op.dynamic_sizes(), op.symbol_operands()], Storage::Heap)?;
        AllocaOp => allocate(machine, op.memref_type(), [op.dynamic_sizes(), op.symbol_operands()], Storage::Stack)?;
        ReallocOp => reallocate(op, machine)?;
        GetGlobalOp => {
            let global = machine.lookup(*op, op.name())?;
            machine.global(global, |machine| initial_contents(global, machine).map(Datum::Buffer))?
        };
        AtomicRMWOp => update(machine, op.memref(), op.indices(), |machine, old| Ok(op.kind().join().apply(old, machine.get(op.value()))))?;
        GenericAtomicRMWOp => update(machine, op.memref(), op.indices(), |machine, old| {
            Ok(machine.run_region(op.atomic_body(), [old.clone()])?.pop().into())
        })?;
        DimOp => size_of_dim(machine.get(op.source()), machine.get(op.index()))?;
        RankOp => Datum::index(buffer(machine, op.memref())?.sizes().len() as i64);
        ExtractAlignedPointerAsIndexOp => Datum::index(buffer(machine, op.source())?.address());
        CastOp => checked_cast(machine, op.source(), op.dest())?;
        MemorySpaceCastOp => machine.take(op.source());
        AssumeAlignmentOp => machine.take(op.memref());
        SubViewOp => view(machine, op.source(), |whole| {
            Ok(sliced(machine, *op, whole)?.pick(op.kept_dims().unwrap_or_default()))
        })?;
        ReinterpretCastOp => view(machine, op.source(), |_| {
            let [offsets, sizes, strides] = slice_numbers(machine, *op)?;
            Ok(Places { offset: offsets.first().copied().unwrap_or(0), sizes, strides })
        })?;
        TransposeOp => view(machine, op.r#in(), |whole| Ok(whole.pick(op.source_dims())))?;
        CollapseShapeOp => view(machine, op.src(), |whole| match Layout::from(whole).collapsed(&group_lengths(op.reassociation())) {
            Some(layout) => Ok(layout.into()),
            None => fault("joins dimensions whose elements are not evenly spaced"),
        })?;
        ExpandShapeOp => view(machine, op.src(), |whole| {
            let (shape, lengths) = (filled_in(machine, op.static_output_shape(), op.output_shape())?, group_lengths(op.reassociation()));
            check_expansion(&whole.sizes, &shape, &lengths)?;
            Ok(Layout::from(whole).expanded(&shape, &lengths).into())
        })?;
        ReshapeOp => view(machine, op.source(), |whole| {
            let shape = buffer(machine, op.shape())?;
            let size = |dim| shape.load(&[dim])?.as_i64();
            let shape = (0..shape.sizes().iter().product()).map(size).collect::<Result<Dims>>()?;
            Ok(Places { offset: whole.offset, ..Places::all(&shape) })
        })?;
        ViewOp => {
            let (ty, shift) = (op.result_type(), machine.get(op.byte_shift()).as_i64()?);
            let places = Places::all(&filled_in(machine, ty.shape(), op.sizes())?);
            machine.view_as(&buffer(machine, op.source())?, shift, ty.element_type(), places)?
        };
    });
}

impl From<&Places> for Layout {
    fn from(places: &Places) -> Self {
        Self {
            shape: places.sizes.to_vec(),
            offset: places.offset,
            strides: places.strides.to_vec(),
        }
    }
}

impl From<Layout> for Places {
    fn from(layout: Layout) -> Self {
        Self { offset: layout.offset, sizes: layout.shape.into(), strides: layout.strides.into() }
    }
}

fn buffer(machine: &Machine<'_>, memref: Value<'_>) -> Result<Buffer> {
    machine.get(memref).as_buffer().cloned()
}

fn view(
    machine: &Machine<'_>,
    source: Value<'_>,
    places: impl FnOnce(&Places) -> Result<Places>,
) -> Result<Buffer> {
    let source = buffer(machine, source)?;
    Ok(source.with_places(places(source.places())?))
}

/// The element for `result`. Lowerings load elements that they never use, and those need not have
/// been written.
#[inline]
pub(crate) fn load(memref: &Datum, index: &[i64], result: Value<'_>) -> Result<Datum> {
    let buffer = memref.as_buffer()?;
    match buffer.peek(index)? {
        Some(element) => Ok(element),
        None if result.is_used() => buffer.load(index),
        None => Ok(Datum::Poison),
    }
}

fn copy(machine: &mut Machine<'_>, source: Value<'_>, target: Value<'_>) -> Result {
    let source = buffer(machine, source)?;
    spend_on_each(machine, source.sizes())?;
    buffer(machine, target)?.copy_from(&source)
}

fn allocate(
    machine: &mut Machine<'_>,
    ty: MemRefType<'_>,
    [sizes, symbols]: [Values<'_>; 2],
    storage: Storage,
) -> Result<Buffer> {
    let (shape, symbols) =
        (filled_in(machine, ty.shape(), sizes)?, machine.indices(symbols.ids())?);
    machine.allocate(ty.element_type(), Places::of_type(ty, &shape, Some(&symbols)), storage)
}

fn reallocate(op: ReallocOp<'_>, machine: &mut Machine<'_>) -> Result<Buffer> {
    let (old, ty) = (buffer(machine, op.source())?, op.result_type());
    let shape = filled_in(machine, ty.shape(), op.operands().slice(1..))?;
    let new = machine.allocate(ty.element_type(), Places::all(&shape), Storage::Heap)?;
    let kept = Places::all(&[old.sizes().iter().chain(&shape).copied().min().unwrap_or(0)]);
    new.with_places(kept.clone()).copy_from(&old.with_places(kept))?;
    old.free().map(|()| new)
}

fn initial_contents(global: Op<'_>, machine: &mut Machine<'_>) -> Result<Buffer> {
    let Some((global, value)) =
        global.cast::<GlobalOp>().and_then(|it| Some((it, it.initial_value()?)))
    else {
        return Err(machine
            .stop(opsmith_ir::run::Stop::NoMeaning, "needs a global that is defined elsewhere"));
    };
    let ty = global.r#type();
    let buffer = machine.allocate(
        ty.element_type(),
        Places::of_type(ty, ty.shape(), None),
        Storage::Static,
    )?;
    if !value.is::<UnitAttr>() {
        let tensor = RankedTensorType::get(global.context(), ty.shape(), ty.element_type())?;
        buffer.fill_from(machine.datum_of(value, *tensor)?.as_array()?)?;
    }
    if global.constant() {
        buffer.make_constant();
    }
    Ok(buffer)
}

/// Replaces an element by what `change` makes of it, and gives what it was.
fn update(
    machine: &mut Machine<'_>,
    memref: Value<'_>,
    indices: Values<'_>,
    change: impl FnOnce(&mut Machine<'_>, &Datum) -> Result<Datum>,
) -> Result<Datum> {
    let (buffer, index) = (buffer(machine, memref)?, machine.indices(indices.ids())?);
    let old = buffer.load(&index)?;
    buffer.store(&index, &change(machine, &old)?).map(|()| old)
}

impl AtomicRMWKind {
    pub(crate) fn join(self) -> Join {
        match self {
            Self::Assign => Join::Replace,
            Self::Addf | Self::Addi => Join::Add,
            Self::Mulf | Self::Muli => Join::Mul,
            Self::Maximumf => Join::Maximum,
            Self::Minimumf => Join::Minimum,
            Self::Maxnumf => Join::MaxNum,
            Self::Minnumf => Join::MinNum,
            Self::Maxs => Join::MaxSigned,
            Self::Maxu => Join::MaxUnsigned,
            Self::Mins => Join::MinSigned,
            Self::Minu => Join::MinUnsigned,
            Self::Andi => Join::And,
            Self::Ori => Join::Or,
            Self::Xori => Join::Xor,
        }
    }
}

fn dma_start(op: DmaStartOp<'_>, machine: &mut Machine<'_>) -> Result {
    let transfer = op.transfer()?;
    let [source, target] = [transfer.source, transfer.target]
        .map(|it| Ok((it.buffer, machine.indices(it.indices.ids())?)));
    let counts: Vec<_> =
        [transfer.count].into_iter().chain(transfer.strided).map(Value::id).collect();
    copy_run(machine, [source?, target?], &counts)
}

/// Copies a number of elements that follow an index. `counts` may go on with a stride and how many
/// are at each, which count in the buffer of the lower memory space.
pub(crate) fn copy_run(
    machine: &mut Machine<'_>,
    ends: [(Value<'_>, Dims); 2],
    counts: &[opsmith_ir::ValueId],
) -> Result {
    let (count, stride, length) = match machine.indices(counts)?[..] {
        [count, stride, length] if length > 0 && count % length == 0 => (count, stride, length),
        [count] => (count, 1, 1),
        _ => return fault("needs a count that is a multiple of the elements at each stride"),
    };
    machine.spend(count.unsigned_abs())?;
    let space = |end: usize| {
        ends[end].0.ty().cast().and_then(MemRefType::memory_space).and_then(Attr::to_i64)
    };
    let slower = usize::from(space(1) < space(0));
    let run = |end: usize| {
        let buffer = buffer(machine, ends[end].0)?;
        let (offset, stride) =
            (buffer.places().at(&ends[end].1)?, if end == slower { stride } else { length });
        Ok::<_, opsmith_ir::Diagnostic>(buffer.with_places(Places {
            offset,
            sizes: [count / length, length][..].into(),
            strides: [stride, 1][..].into(),
        }))
    };
    run(1)?.copy_from(&run(0)?)
}
