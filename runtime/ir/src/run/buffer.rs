//! Memrefs while a program runs: views of allocations that know which bytes have been written.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::datum::lane_type;
use super::element::encode;
use super::memory::Lease;
use super::places::count;
use super::{Array, Datum, Dims, Element, Machine, Memory, Places};
use crate::base::{Diagnostic, Result};
use crate::interned::{BaseMemRefType, DYNAMIC, MemRefType, Type, VectorType};

/// How long an allocation lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// Until it is freed.
    Heap,
    /// Until the innermost call or [scope](Machine::in_scope) ends.
    Stack,
    /// To the end of the run.
    Static,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unwritten,
    Poison,
    Written,
}

#[derive(Default)]
struct Contents {
    bytes: Vec<u8>,
    /// One for each byte.
    states: Vec<State>,
    /// Elements that are no numbers. Each also has bytes, which are not used.
    others: Vec<Datum>,
    lease: Option<Lease>,
}

struct Allocation {
    contents: RefCell<Contents>,
    memory: Memory,
    storage: Storage,
    address: i64,
    /// Those of one scope share this.
    has_ended: Rc<Cell<bool>>,
    is_constant: Cell<bool>,
}

/// A memref. Clones and other views see the same memory.
#[derive(Clone)]
pub struct Buffer(Rc<View>);

#[derive(Clone)]
struct View {
    allocation: Rc<Allocation>,
    /// The byte from which `places` count.
    start: usize,
    places: Places,
    element: Element,
    /// The shape of each element, if they are vectors.
    vector: Option<Dims>,
    /// How many bytes each takes.
    size: usize,
}

fn fault<T>(message: impl std::fmt::Display) -> Result<T> {
    Err(Diagnostic::error(message))
}

impl Machine<'_> {
    /// The kind of a memref's scalars, the shape of any vector that they make, and the size of that.
    fn cell_of(&self, ty: Type<'_>) -> Result<(Element, Option<Dims>, usize)> {
        let (element, vector) =
            (Element::of(lane_type(ty)), ty.cast::<VectorType>().map(|it| self.shape_of(it)));
        let lanes = vector.as_deref().map_or(Ok(1), count)?;
        Ok((element, vector, element.size().saturating_mul(lanes)))
    }

    /// A new buffer, with room for just these places, none of which has been written.
    pub fn allocate(
        &mut self,
        element: Type<'_>,
        places: Places,
        storage: Storage,
    ) -> Result<Buffer> {
        let (element, vector, size) = self.cell_of(element)?;
        count(&places.sizes)?;
        let end = places.span().map_or(0, |(_, high)| {
            usize::try_from(high.max(-1).saturating_add(1)).unwrap_or(usize::MAX)
        });
        let length = end.saturating_mul(size);
        let (memory, lease) =
            (self.memory().clone(), self.memory().lease(length.saturating_mul(2))?);
        let others = vec![
            Datum::Poison;
            if element == Element::Other { length / element.size() } else { 0 }
        ];
        let contents = Contents {
            bytes: vec![0; length],
            states: vec![State::Unwritten; length],
            others,
            lease: Some(lease),
        };
        let allocation = Rc::new(Allocation {
            contents: RefCell::new(contents),
            address: memory.new_address(length),
            memory,
            storage,
            has_ended: if storage == Storage::Stack { self.end_of_scope() } else { Rc::default() },
            is_constant: Cell::new(false),
        });
        Ok(Buffer(Rc::new(View { allocation, start: 0, places, element, vector, size })))
    }

    /// A new buffer on the heap, of a shape that a type allows.
    pub fn allocate_like(&mut self, ty: BaseMemRefType<'_>, shape: &[i64]) -> Result<Buffer> {
        let places =
            ty.cast().map_or_else(|| Places::all(shape), |ty| Places::of_type(ty, shape, None));
        self.allocate(ty.element_type(), places, Storage::Heap)
    }

    /// An array as a value of a type: as it is, or in a new buffer if that is a memref.
    pub fn holding(&mut self, array: Array, ty: Type<'_>) -> Result<Datum> {
        let Some(ty) = ty.cast::<BaseMemRefType>() else { return Ok(array.into()) };
        let buffer = self.allocate_like(ty, array.shape())?;
        buffer.fill_from(&array).map(|()| buffer.into())
    }

    /// A view of a buffer's memory, from a byte on, as elements of another type.
    pub fn view_as(
        &self,
        buffer: &Buffer,
        shift: i64,
        element: Type<'_>,
        places: Places,
    ) -> Result<Buffer> {
        let (element, vector, size) = self.cell_of(element)?;
        let start = i128::from(buffer.places().offset) * buffer.0.size as i128
            + buffer.0.start as i128
            + i128::from(shift);
        let is_alike = (element == Element::Other) == (buffer.element() == Element::Other);
        let (Ok(start), true) = (usize::try_from(start), is_alike) else {
            return fault(format_args!("cannot view the memory from byte {start} on as that type"));
        };
        Ok(Buffer(Rc::new(View {
            allocation: Rc::clone(&buffer.0.allocation),
            start,
            places,
            element,
            vector,
            size,
        })))
    }
}

impl Buffer {
    /// Its offset, sizes and strides, counted in elements.
    #[inline]
    pub fn places(&self) -> &Places {
        &self.0.places
    }

    /// The size of each dimension.
    pub fn sizes(&self) -> &[i64] {
        &self.0.places.sizes
    }

    /// The kind of its elements, or of their lanes if they are vectors.
    pub fn element(&self) -> Element {
        self.0.element
    }

    /// Whether its elements are vectors.
    pub fn holds_vectors(&self) -> bool {
        self.0.vector.is_some()
    }

    /// The address from which its offset counts. Runs of one program give the same addresses.
    pub fn address(&self) -> i64 {
        self.0.allocation.address.wrapping_add(self.0.start as i64)
    }

    /// Whether both are views of one allocation.
    pub fn shares_memory_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0.allocation, &other.0.allocation)
    }

    /// Another view of the same elements.
    pub fn with_places(&self, places: Places) -> Self {
        Self(Rc::new(View { places, ..View::clone(&self.0) }))
    }

    /// Whether its offset and strides are those that a type of its rank states.
    pub(super) fn has_layout_of(&self, ty: MemRefType<'_>) -> bool {
        let Places { offset, sizes, strides } = self.places();
        let Some(stated) = ty.strides().filter(|_| !sizes.contains(&0)) else { return true };
        let contiguous = Places::all(sizes).strides;
        let wanted = if ty.layout().is_none() { &contiguous[..] } else { stated.strides() };
        let agrees = |stated: i64, actual: i64| stated == DYNAMIC || stated == actual;
        agrees(stated.offset(), *offset)
            && (0..sizes.len()).all(|dim| sizes[dim] == 1 || agrees(wanted[dim], strides[dim]))
    }

    /// Makes each later write to its memory an error.
    pub fn make_constant(&self) {
        self.0.allocation.is_constant.set(true);
    }

    /// Ends its allocation, which must be on the heap.
    pub fn free(&self) -> Result {
        let allocation = &self.0.allocation;
        if allocation.storage != Storage::Heap {
            return fault("frees memory that is not on the heap");
        }
        if allocation.has_ended.replace(true) {
            return fault("frees a buffer that has been freed");
        }
        drop(allocation.contents.take().lease);
        Ok(())
    }

    #[inline]
    fn check_alive(&self) -> Result {
        match (self.0.allocation.has_ended.get(), self.0.allocation.storage) {
            (false, _) => Ok(()),
            (true, Storage::Stack) => fault("uses a buffer whose scope has ended"),
            (true, _) => fault("uses a buffer that has been freed"),
        }
    }

    /// The bytes of the element at an index.
    #[inline]
    fn bytes_at(&self, index: &[i64], length: usize) -> Result<Range<usize>> {
        self.check_alive()?;
        let first =
            i128::from(self.places().at(index)?) * self.0.size as i128 + self.0.start as i128;
        match usize::try_from(first) {
            Ok(first) if first <= length && self.0.size <= length - first => {
                Ok(first..first + self.0.size)
            }
            _ => fault(format_args!(
                "accesses {index:?}, which is out of bounds of the memory under the view"
            )),
        }
    }

    /// The scalar in some bytes, unless one of them has never been written.
    #[inline]
    fn scalar(&self, contents: &Contents, bytes: Range<usize>) -> Option<Datum> {
        let states = &contents.states[bytes.clone()];
        if states.iter().any(|&state| state != State::Written) {
            return (!states.contains(&State::Unwritten)).then_some(Datum::Poison);
        }
        Some(match self.element() {
            Element::Other => contents.others[bytes.start / bytes.len()].clone(),
            element => element.decode(&contents.bytes[bytes]),
        })
    }

    /// The element at an index, or `None` if it has never been written.
    #[inline]
    pub fn peek(&self, index: &[i64]) -> Result<Option<Datum>> {
        let contents = self.0.allocation.contents.borrow();
        let bytes = self.bytes_at(index, contents.bytes.len())?;
        let Some(shape) = &self.0.vector else { return Ok(self.scalar(&contents, bytes)) };
        let (size, mut is_written) = (self.element().size(), true);
        let vector = Array::from_fn(&self.0.allocation.memory, self.element(), shape, |lane| {
            let first = bytes.start + lane * size;
            let scalar = self.scalar(&contents, first..first + size);
            is_written &= scalar.is_some();
            Ok(scalar.into())
        })?;
        Ok(is_written.then_some(vector.into()))
    }

    /// The element at an index. It is an error if it has never been written.
    #[inline]
    pub fn load(&self, index: &[i64]) -> Result<Datum> {
        self.peek(index)?.map_or_else(
            || fault(format_args!("reads {index:?}, which has never been written")),
            Ok,
        )
    }

    /// Writes the element at an index.
    #[inline]
    pub fn store(&self, index: &[i64], datum: &Datum) -> Result {
        let mut contents = self.0.allocation.contents.borrow_mut();
        let bytes = self.writable_bytes_at(index, &contents)?;
        if self.0.vector.is_none() {
            return self.put(&mut contents, bytes, datum);
        }
        let size = self.element().size();
        for (lane, first) in bytes.step_by(size).enumerate() {
            let scalar =
                if datum.is_poison() { Datum::Poison } else { datum.as_array()?.get(lane) };
            self.put(&mut contents, first..first + size, &scalar)?;
        }
        Ok(())
    }

    #[inline]
    fn writable_bytes_at(&self, index: &[i64], contents: &Contents) -> Result<Range<usize>> {
        if self.0.allocation.is_constant.get() {
            return fault("writes a buffer that is constant");
        }
        self.bytes_at(index, contents.bytes.len())
    }

    #[inline]
    fn put(&self, contents: &mut Contents, bytes: Range<usize>, scalar: &Datum) -> Result {
        if !self.element().holds(scalar) {
            return fault(format_args!(
                "cannot store {scalar:?} among elements of the kind {:?}",
                self.element()
            ));
        }
        contents.states[bytes.clone()].fill(if scalar.is_poison() {
            State::Poison
        } else {
            State::Written
        });
        match self.element() {
            Element::Other => contents.others[bytes.start / bytes.len()] = scalar.clone(),
            _ => encode(scalar, &mut contents.bytes[bytes]),
        }
        Ok(())
    }

    /// Its elements, with poison for those that have never been written.
    pub fn to_array(&self) -> Result<Array> {
        self.check_alive()?;
        let element = if self.0.vector.is_some() { Element::Other } else { self.element() };
        let mut array =
            Array::from_bytes(&self.0.allocation.memory, element, self.sizes(), |_| {})?;
        let mut place = 0..;
        super::for_each_index(self.sizes(), |index| {
            array.set(place.next().unwrap_or_default(), &self.peek(index)?.into())
        })?;
        Ok(array)
    }

    fn check_same_shape(&self, other: &[i64]) -> Result {
        if self.sizes() == other {
            return Ok(());
        }
        fault(format_args!(
            "cannot copy the shape {other:?} to a buffer of shape {:?}",
            self.sizes()
        ))
    }

    /// Writes the elements of an array of its shape.
    pub fn fill_from(&self, array: &Array) -> Result {
        self.check_same_shape(array.shape())?;
        let mut elements = array.iter();
        super::for_each_index(self.sizes(), |index| self.store(index, &elements.next().into()))
    }

    /// Copies a buffer of its shape. What has never been written there counts as such here.
    pub fn copy_from(&self, source: &Self) -> Result {
        self.check_same_shape(source.sizes())?;
        super::for_each_index(self.sizes(), |index| {
            if let Some(element) = source.peek(index)? {
                return self.store(index, &element);
            }
            let mut contents = self.0.allocation.contents.borrow_mut();
            let bytes = self.writable_bytes_at(index, &contents)?;
            contents.states[bytes].fill(State::Unwritten);
            Ok(())
        })
    }
}
