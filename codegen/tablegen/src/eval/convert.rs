//! Fits values to the types of fields and template arguments.

use super::expr::Vals;
use super::{Failed, Machine, Result};
use crate::store::{Base, Data, SeqId, Symbol, Ty, Val};

/// The part of a value that does not fit, and the type that it should have.
struct Misfit(Val, Ty);

impl Machine {
    /// `value` as a value of type `ty`. What is unset or open fits any type.
    #[inline]
    pub fn convert(&mut self, value: Val, ty: Ty) -> Result<Val> {
        if self.is_plainly(value.data, ty) {
            return Ok(value);
        }
        self.try_convert(value, ty)?.map_err(|Misfit(value, ty)| self.mismatch(value, ty))
    }

    /// Whether a value has the type as it is, as nearly all do.
    #[inline]
    fn is_plainly(&self, data: Data, ty: Ty) -> bool {
        match (data, ty.scalar()) {
            (Data::String(_) | Data::Code(_), Some(Base::String))
            | (Data::Dag(_), Some(Base::Dag))
            | (Data::Int(_), Some(Base::Int))
            | (Data::Bit(_), Some(Base::Bit))
            | (Data::Unset, _)
            | (_, Some(Base::Unknown)) => true,
            (Data::Def(def), Some(Base::Class(class))) => self.store.record(def).shape.is_a(class),
            _ => data.is_open(),
        }
    }

    fn try_convert(&mut self, value: Val, ty: Ty) -> Result<std::result::Result<Val, Misfit>> {
        let misfit = Ok(Err(Misfit(value, ty)));
        let data = match (value.data, ty.scalar()) {
            (Data::Def(def), _) if self.store.record(def).shape.incomplete => return Err(Failed),
            (Data::List(list), None) => {
                let element_ty = ty.element().unwrap_or(Ty::UNKNOWN);
                let len = self.store.seq(list).len();
                self.charge(len, value.origin)?;
                let mut changed: Option<Vec<Val>> = None;
                for index in 0..len {
                    let element = self.store.seq(list)[index];
                    if self.is_plainly(element.data, element_ty) {
                        continue;
                    }
                    let converted = match self.try_convert(element, element_ty)? {
                        Ok(converted) => converted,
                        misfit => return Ok(misfit),
                    };
                    if converted.data != element.data {
                        changed.get_or_insert_with(|| self.store.seq(list).to_vec())[index] =
                            converted;
                    }
                }
                match changed {
                    Some(elements) => Data::List(self.seq(&elements, value.origin)?),
                    None => value.data,
                }
            }
            (Data::Bits(bits), Some(Base::Bits(width))) => match self.store.seq(bits).len() {
                len if len == width as usize => value.data,
                _ => return misfit,
            },
            (Data::Bits(bits), Some(Base::Bit)) => match self.store.seq(bits) {
                [bit] => bit.data,
                _ => return misfit,
            },
            (Data::Bits(_), Some(Base::Int)) if self.store.has_open(value.data) => {
                self.open("!cast<int>", &[value], value.origin)?.data
            }
            (data, Some(base)) => match (self.store.int(data), base) {
                (Some(number), Base::Int) => Data::int(number),
                (Some(number @ (0 | 1)), Base::Bit) => Data::Bit(number == 1),
                (Some(number), Base::Bits(width)) if fits(number, width) => {
                    let bit = |index| Data::Bit(index < 64 && (number >> index) & 1 == 1);
                    let bits: Vals = (0..width).map(|index| bit(index).at(value.origin)).collect();
                    Data::Bits(self.seq(&bits, value.origin)?)
                }
                _ => return misfit,
            },
            (_, None) => return misfit,
        };
        Ok(Ok(data.at(value.origin)))
    }

    /// Each bit of `value` as `bits<width>`, the least significant first.
    pub(super) fn bits_of(&mut self, value: Val, width: u32) -> Result<Vals> {
        self.charge(width as usize, value.origin)?;
        Ok(match self.convert(value, Ty::of(Base::Bits(width)))?.data {
            Data::Bits(bits) => self.store.seq(bits).into(),
            _ => Vals::from_elem(value, width as usize),
        })
    }

    /// `let field{indices} = value`. The indices are ints, and lowering has seen that they differ.
    pub(super) fn set_bits(
        &mut self,
        field: Val,
        indices: SeqId,
        value: Val,
        ty: Ty,
    ) -> Result<Val> {
        let Some(Base::Bits(width)) = ty.scalar() else { return Err(Failed) };
        let mut bits = self.bits_of(field, width)?;
        let new_bits = self.bits_of(value, self.store.seq(indices).len() as u32)?;
        for (index, bit) in self.store.seq(indices).iter().rev().zip(new_bits) {
            let index = self.store.int(index.data).and_then(|index| usize::try_from(index).ok());
            *index.and_then(|index| bits.get_mut(index)).ok_or(Failed)? = bit;
        }
        Ok(Data::Bits(self.seq(&bits, value.origin)?).at(value.origin))
    }

    /// The final value of a `bits` field: each bit spelt out, and taken from its sibling if it
    /// refers to one that is set.
    pub(super) fn close_bits(&mut self, field: Symbol, value: Val, width: u32) -> Result<Val> {
        if matches!(value.data, Data::Bits(_)) && !self.store.has_open(value.data) {
            return Ok(value);
        }
        let mut bits = self.bits_of(value, width)?;
        for index in 0..bits.len() {
            if let Data::OpenBit(owner, sibling) = bits[index].data
                && owner == field
                && bits[usize::from(sibling)].data != Data::Unset
            {
                bits[index] = bits[usize::from(sibling)];
            }
        }
        Ok(Data::Bits(self.seq(&bits, value.origin)?).at(value.origin))
    }
}

/// Whether `width` bits hold `number`, as signed or as unsigned.
fn fits(number: i64, width: u32) -> bool {
    width >= 64 || number >> width == 0 || (width > 0 && number >> (width - 1) == -1)
}
