//! Vectors and tensors while a program runs.

use std::rc::Rc;

use super::element::{copy, encode};
use super::memory::Lease;
use super::places::{count, out_of_bounds};
use super::{Datum, Dims, Element, Memory, Places};
use crate::base::{Diagnostic, Result};

/// A vector or a tensor. Its elements are in row-major order, and are counted from 0 in that order.
///
/// Clones share them until one is changed.
#[derive(Clone)]
pub struct Array(Rc<Contents>);

struct Contents {
    shape: Dims,
    element: Element,
    length: usize,
    /// The numbers, unless the elements are of the kind `Other`.
    bytes: Vec<u8>,
    /// Which numbers are poison. It may be empty if none is.
    poison: Vec<bool>,
    /// How many are.
    poisoned: usize,
    others: Vec<Datum>,
    lease: Lease,
}

impl Contents {
    /// All numbers are 0, and all other elements poison.
    fn new(memory: &Memory, element: Element, shape: &[i64]) -> Result<Self> {
        let length = count(shape)?;
        let lease = memory.lease(length.saturating_mul(element.size()))?;
        let (bytes, others) = match element {
            Element::Other => (Vec::new(), vec![Datum::Poison; length]),
            _ => (vec![0; lease.bytes], Vec::new()),
        };
        let (shape, poison) = (shape.into(), Vec::new());
        Ok(Self { shape, element, length, bytes, poison, poisoned: 0, others, lease })
    }

    #[inline]
    fn set(&mut self, place: usize, datum: &Datum) -> Result {
        if place >= self.length || !self.element.holds(datum) {
            return Err(self.cannot_hold(place, datum));
        }
        if self.element == Element::Other {
            self.others[place] = datum.clone();
            return Ok(());
        }
        if datum.is_poison() {
            self.make_room_for_marks()?;
        }
        self.mark(place, datum.is_poison());
        let size = self.element.size();
        encode(datum, &mut self.bytes[place * size..][..size]);
        Ok(())
    }

    #[cold]
    fn cannot_hold(&self, place: usize, datum: &Datum) -> Diagnostic {
        let Self { element, shape, .. } = self;
        Diagnostic::error(format!(
            "cannot make {datum:?} element #{place} of {shape:?} of the kind {element:?}"
        ))
    }

    /// It must come before any number is marked as poison.
    fn make_room_for_marks(&mut self) -> Result {
        if self.poison.is_empty() {
            self.lease.grow(self.length)?;
            self.poison = vec![false; self.length];
        }
        Ok(())
    }

    #[inline]
    fn mark(&mut self, place: usize, is_poison: bool) {
        debug_assert!(!is_poison || !self.poison.is_empty());
        if let Some(mark) = self.poison.get_mut(place) {
            self.poisoned = self.poisoned + usize::from(is_poison) - usize::from(*mark);
            *mark = is_poison;
        }
    }

    fn has_only_numbers(&self) -> bool {
        self.element != Element::Other && self.poisoned == 0
    }

    /// Copies neighbours. All are in bounds, and of one kind.
    #[inline]
    fn copy_run(&mut self, to: usize, source: &Self, from: usize, length: usize) {
        if !self.has_only_numbers() || !source.has_only_numbers() {
            return (0..length).for_each(|at| self.copy_element(to + at, source, from + at));
        }
        let size = self.element.size();
        let run = &source.bytes[from * size..][..length * size];
        copy(&mut self.bytes[to * size..][..run.len()], run);
    }

    fn copy_element(&mut self, to: usize, source: &Self, from: usize) {
        if self.element == Element::Other {
            self.others[to] = source.others[from].clone();
            return;
        }
        let size = self.element.size();
        copy(&mut self.bytes[to * size..][..size], &source.bytes[from * size..][..size]);
        self.mark(to, source.poison.get(from) == Some(&true));
    }
}

impl Array {
    /// The array that has what `make` gives for each place, in order.
    pub fn from_fn(
        memory: &Memory,
        element: Element,
        shape: &[i64],
        mut make: impl FnMut(usize) -> Result<Datum>,
    ) -> Result<Self> {
        let mut contents = Contents::new(memory, element, shape)?;
        for place in 0..contents.length {
            contents.set(place, &make(place)?)?;
        }
        Ok(Self(Rc::new(contents)))
    }

    /// The array that has one datum, which may be poison, in every place.
    pub fn filled(memory: &Memory, element: Element, shape: &[i64], datum: &Datum) -> Result<Self> {
        Self::from_fn(memory, element, shape, |_| Ok(datum.clone()))
    }

    /// The array of numbers whose [bytes](Self::bytes) `fill` writes.
    pub fn from_bytes(
        memory: &Memory,
        element: Element,
        shape: &[i64],
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<Self> {
        let mut contents = Contents::new(memory, element, shape)?;
        fill(&mut contents.bytes);
        Ok(Self(Rc::new(contents)))
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.0.shape
    }

    /// The kind of its elements.
    #[inline]
    pub fn element(&self) -> Element {
        self.0.element
    }

    /// How many elements it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.length
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its numbers as they are stored, unless one is poison or they are no numbers.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.0.has_only_numbers().then_some(&self.0.bytes)
    }

    /// Its [`bytes`](Self::bytes), to change. It is an error if it has none.
    pub fn bytes_mut(&mut self) -> Result<&mut [u8]> {
        if !self.0.has_only_numbers() {
            return Err(Diagnostic::error("needs an array of numbers, with no poison"));
        }
        Ok(&mut self.contents_mut()?.bytes)
    }

    /// The element in a place. Past the end, it is poison.
    #[inline]
    pub fn get(&self, place: usize) -> Datum {
        let Contents { element, length, bytes, poison, others, .. } = &*self.0;
        if place >= *length || poison.get(place) == Some(&true) {
            return Datum::Poison;
        }
        match element {
            Element::Other => others[place].clone(),
            _ => element.decode(&bytes[place * element.size()..][..element.size()]),
        }
    }

    /// Its elements.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Datum> {
        (0..self.len()).map(|place| self.get(place))
    }

    /// The place of an index. It is an error if that is out of bounds.
    #[inline]
    pub fn place_of(&self, index: &[i64]) -> Result<usize> {
        let (mut place, shape) = (0_i64, self.shape());
        let mut is_inside = index.len() == shape.len();
        for (&at, &size) in index.iter().zip(shape) {
            is_inside &= (0..size).contains(&at);
            place = place.wrapping_mul(size).wrapping_add(at);
        }
        if is_inside { Ok(place as usize) } else { Err(out_of_bounds(index, shape)) }
    }

    /// The element at an index.
    #[inline]
    pub fn at(&self, index: &[i64]) -> Result<Datum> {
        self.place_of(index).map(|place| self.get(place))
    }

    /// All its places, to slice and to rearrange.
    pub fn places(&self) -> Places {
        Places::all(self.shape())
    }

    fn contents_mut(&mut self) -> Result<&mut Contents> {
        if Rc::strong_count(&self.0) > 1 {
            let Contents { shape, element, length, bytes, poison, poisoned, others, lease } =
                &*self.0;
            let lease = lease.memory.lease(lease.bytes)?;
            let (shape, bytes, poison, others) =
                (shape.clone(), bytes.clone(), poison.clone(), others.clone());
            self.0 = Rc::new(Contents {
                shape,
                element: *element,
                length: *length,
                bytes,
                poison,
                poisoned: *poisoned,
                others,
                lease,
            });
        }
        Ok(Rc::get_mut(&mut self.0).expect("no other array shares the contents"))
    }

    /// Replaces the element in a place.
    #[inline]
    pub fn set(&mut self, place: usize, datum: &Datum) -> Result {
        self.contents_mut()?.set(place, datum)
    }

    /// The same elements in another shape. It is an error if that has more or fewer.
    pub fn reshaped(mut self, shape: &[i64]) -> Result<Self> {
        if count(shape)? != self.len() {
            let message =
                format!("cannot give the shape {shape:?} to an array of shape {:?}", self.shape());
            return Err(Diagnostic::error(message));
        }
        if shape != self.shape() {
            self.contents_mut()?.shape = shape.into();
        }
        Ok(self)
    }

    /// The array of the elements in some of its places, with their sizes as its shape.
    pub fn read(&self, places: &Places) -> Result<Self> {
        places.check_inside(self.len())?;
        let mut contents = Contents::new(&self.0.lease.memory, self.element(), &places.sizes)?;
        if self.0.poisoned > 0 {
            contents.make_room_for_marks()?;
        }
        places.for_each_run(|to, from, length| contents.copy_run(to, &self.0, from, length));
        Ok(Self(Rc::new(contents)))
    }

    /// Puts the elements of `source` in as many of its places.
    pub fn write(&mut self, places: &Places, source: &Self) -> Result {
        places.check_inside(self.len())?;
        if count(&places.sizes)? != source.len() || source.element() != self.element() {
            let message = format!(
                "cannot put an array of shape {:?} in places of shape {:?}",
                source.shape(),
                places.sizes
            );
            return Err(Diagnostic::error(message));
        }
        let contents = self.contents_mut()?;
        if source.0.poisoned > 0 {
            contents.make_room_for_marks()?;
        }
        places.for_each_run(|from, to, length| contents.copy_run(to, &source.0, from, length));
        Ok(())
    }
}
