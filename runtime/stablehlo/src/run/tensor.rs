//! Arrays of numbers of a known kind, and the ways to rearrange them that many ops share.

use std::iter::zip;
use std::ops::{Deref, DerefMut};

use opsmith_ir::run::{Array, Datum, Dims, Lease, Machine, Memory, Places};
use opsmith_ir::{Result, Value, Values};

use super::kernel;
use super::numbers::{Codec, Kind, RustNumber};

/// Work on so many elements takes about as long as an op on scalars.
pub(super) const ELEMENTS_IN_A_STEP: usize = 64;

/// Counts work on as many elements as the product of some numbers against the limit on steps.
pub(super) fn spend<const N: usize>(machine: &mut Machine<'_>, factors: [usize; N]) -> Result {
    let elements = factors.into_iter().fold(1, usize::saturating_mul);
    machine.spend((elements / ELEMENTS_IN_A_STEP) as u64)
}

/// How many elements some sizes span. It saturates, as a tensor may be empty and yet have vast sizes.
pub(super) fn count(sizes: &[i64]) -> i64 {
    sizes.iter().copied().fold(1, i64::saturating_mul)
}

/// A dimension of a tensor of some rank.
pub(super) fn axis(dimension: i64, rank: usize) -> Result<usize> {
    match usize::try_from(dimension) {
        Ok(axis) if axis < rank => Ok(axis),
        _ => fail!("names dimension {dimension} of a tensor of rank {rank}"),
    }
}

/// Some dimensions of a tensor, none of them twice.
pub(super) fn axes(dimensions: &[i64], rank: usize) -> Result<Vec<usize>> {
    let mut axes = Vec::new();
    for &dimension in dimensions {
        let axis = axis(dimension, rank)?;
        ensure!(!axes.contains(&axis), "names dimension {axis} twice");
        axes.push(axis);
    }
    Ok(axes)
}

/// The dimensions that are not among some, in order.
pub(super) fn other_axes(axes: &[usize], rank: usize) -> Vec<usize> {
    (0..rank).filter(|axis| !axes.contains(axis)).collect()
}

/// The shape that all of some tensors have.
pub(super) fn same_shape<'t>(tensors: impl IntoIterator<Item = &'t Tensor>) -> Result<Dims> {
    let mut shapes = tensors.into_iter().map(Tensor::shape);
    let shape = shapes.next().unwrap_or_default();
    if let Some(other) = shapes.find(|&other| other != shape) {
        fail!("needs operands of one shape, but got {shape:?} and {other:?}");
    }
    Ok(shape.into())
}

/// An array of numbers, none of which is poison.
#[derive(Clone)]
pub(super) struct Tensor {
    array: Array,
    kind: Kind,
    memory: Memory,
}

impl From<Tensor> for Datum {
    fn from(tensor: Tensor) -> Self {
        tensor.array.into()
    }
}

impl Tensor {
    /// The tensor whose bytes `fill` writes. They start as zeros.
    pub(super) fn new(
        memory: &Memory,
        kind: Kind,
        shape: &[i64],
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<Self> {
        let array = Array::from_bytes(memory, kind.element(), shape, fill)?;
        Ok(Self { array, kind, memory: memory.clone() })
    }

    pub(super) fn zeros(memory: &Memory, kind: Kind, shape: &[i64]) -> Result<Self> {
        Self::new(memory, kind, shape, |_| {})
    }

    pub(super) fn from_numbers<T: RustNumber>(
        memory: &Memory,
        shape: &[i64],
        numbers: impl IntoIterator<Item = T>,
    ) -> Result<Self> {
        Self::new(memory, T::KIND, shape, |bytes| {
            zip(numbers, bytes.chunks_exact_mut(size_of::<T>())).for_each(|(x, out)| x.write(out));
        })
    }

    /// A datum of a value.
    pub(super) fn of(memory: &Memory, datum: Datum, value: Value<'_>) -> Result<Self> {
        let (kind, array) = (Kind::of(value)?, datum.into_array()?);
        ensure!(array.bytes().is_some(), "needs tensors with no poison in them");
        ensure!(
            array.element() == kind.element(),
            "needs a '{}', but got other elements",
            value.ty()
        );
        Ok(Self { array, kind, memory: memory.clone() })
    }

    /// An operand of the current op, as [`Machine::take`] gives it.
    pub(super) fn take(machine: &mut Machine<'_>, value: Value<'_>) -> Result<Self> {
        let datum = machine.take(value);
        Self::of(machine.memory(), datum, value)
    }

    pub(super) fn take_all(machine: &mut Machine<'_>, values: Values<'_>) -> Result<Vec<Self>> {
        values.iter().map(|value| Self::take(machine, value)).collect()
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    pub(super) fn memory(&self) -> &Memory {
        &self.memory
    }

    pub(super) fn shape(&self) -> &[i64] {
        self.array.shape()
    }

    /// The sizes of some dimensions.
    pub(super) fn sizes(&self, axes: &[usize]) -> Dims {
        axes.iter().map(|&axis| self.shape()[axis]).collect()
    }

    pub(super) fn rank(&self) -> usize {
        self.shape().len()
    }

    pub(super) fn len(&self) -> usize {
        self.array.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.array.is_empty()
    }

    pub(super) fn places(&self) -> Places {
        self.array.places()
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.array.bytes().unwrap_or_default()
    }

    /// The bytes of `length` elements from a place on.
    pub(super) fn run(&self, place: usize, length: usize) -> &[u8] {
        let size = self.kind.size();
        &self.bytes()[place * size..][..length * size]
    }

    /// Replaces the elements from a place on.
    pub(super) fn set_run(&mut self, place: usize, bytes: &[u8]) -> Result {
        let start = place * self.kind.size();
        self.array.bytes_mut()?[start..][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }

    /// Its elements, converted.
    pub(super) fn numbers<T: RustNumber>(&self) -> Result<Numbers<T>> {
        let converted = self.clone().converted(T::KIND)?;
        let _lease = self.memory.lease(converted.bytes().len())?;
        let list = converted.bytes().chunks_exact(size_of::<T>()).map(T::read).collect();
        Ok(Numbers { list, _lease })
    }

    /// The integer in a place. One that is too large for an `i64` is the largest.
    pub(super) fn integer(&self, place: usize) -> Result<i64> {
        let (Kind::Int(ints), true) = (self.kind, place < self.len()) else {
            fail!("needs a tensor with an integer in it");
        };
        Ok(ints.value(ints.read(self.run(place, 1))).try_into().unwrap_or(i64::MAX))
    }

    /// Its integers, which are sizes or an index.
    pub(super) fn integers(&self) -> Result<Dims> {
        (0..self.len()).map(|place| self.integer(place)).collect()
    }

    pub(super) fn converted(self, kind: Kind) -> Result<Self> {
        if kind == self.kind {
            return Ok(self);
        }
        let convert = kernel::convert(self.kind, kind);
        Self::new(&self.memory, kind, self.shape(), |out| convert([self.bytes(), &[], &[]], out))
    }

    pub(super) fn read(&self, places: &Places) -> Result<Self> {
        if *places == self.places() {
            return Ok(self.clone());
        }
        Ok(Self { array: self.array.read(places)?, kind: self.kind, memory: self.memory.clone() })
    }

    pub(super) fn write(&mut self, places: &Places, source: &Self) -> Result {
        self.array.write(places, &source.array)
    }

    pub(super) fn reshaped(self, shape: &[i64]) -> Result<Self> {
        Ok(Self { array: self.array.reshaped(shape)?, ..self })
    }

    /// Dimension `i` of the result is dimension `order[i]` of this.
    pub(super) fn transposed(&self, order: &[usize]) -> Result<Self> {
        self.read(&self.places().pick(order.iter().copied()))
    }

    /// Undoes [`transposed`](Self::transposed).
    pub(super) fn transposed_back(&self, order: &[usize]) -> Result<Self> {
        let mut inverse: Vec<_> = (0..order.len()).collect();
        inverse.sort_by_key(|&index| order[index]);
        self.transposed(&inverse)
    }

    /// Repeats it to fill a shape, of which its own dimensions become those at `axes`.
    pub(super) fn repeated(&self, shape: &[i64], axes: &[usize]) -> Result<Self> {
        let own = self.places();
        let fits = |(&size, &axis): (&i64, &usize)| size == 1 || size == shape[axis];
        ensure!(
            axes.len() == self.rank() && zip(self.shape(), axes).all(fits),
            "cannot broadcast the shape {:?} to {shape:?}",
            self.shape()
        );
        let mut strides = Dims::from_elem(0, shape.len());
        for ((&axis, size), stride) in zip(axes, own.sizes).zip(own.strides) {
            strides[axis] = if size == 1 { 0 } else { stride };
        }
        self.read(&Places { offset: 0, sizes: shape.into(), strides })
    }

    pub(super) fn reversed(&self, axes: &[usize]) -> Result<Self> {
        let (mut starts, mut steps) = (vec![0; self.rank()], vec![1; self.rank()]);
        for &axis in axes {
            (starts[axis], steps[axis]) = (self.shape()[axis] - 1, -1);
        }
        self.read(&self.places().slice(&starts, self.shape(), &steps)?)
    }

    /// The places of a box in it.
    pub(super) fn window(&self, starts: &[i64], sizes: &[i64]) -> Result<Places> {
        self.places().slice(starts, sizes, &Dims::from_elem(1, self.rank()))
    }
}

/// A list of numbers to work on, which counts against the limit on memory.
pub(super) struct Numbers<T> {
    list: Vec<T>,
    _lease: Lease,
}

impl<T: Clone> Numbers<T> {
    pub(super) fn filled(memory: &Memory, number: T, length: usize) -> Result<Self> {
        let _lease = memory.lease(length.saturating_mul(size_of::<T>()))?;
        Ok(Self { list: vec![number; length], _lease })
    }
}

impl<T> Deref for Numbers<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.list
    }
}

impl<T> DerefMut for Numbers<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.list
    }
}
