//! Between how a property is stored, and how MLIR's generic form has it.

use opsmith_spec::{AttrSpec, Storage};

use super::storage::{fits, is_of_class, number_attr, scalar_type};
use crate::base::Int;
use crate::graph::Op;
use crate::interned::{
    ArrayAttr, Attr, AttrId, DenseArrayAttr, DialectAttr, FloatAttr, IntegerAttr,
};

impl<'a> Op<'a> {
    /// The entries of `<{...}>` for the slots that `keep` picks, in the order of their names. As in
    /// MLIR, a unit property that is off is `false`.
    pub(crate) fn properties(
        self,
        keep: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (&'static str, Attr<'a>)> {
        let specs = self.info().declared_attrs();
        let slots = self.prepared().by_name.iter().copied().filter(move |&slot| keep(slot));
        slots.filter_map(move |slot| {
            let (spec, context) = (&specs[slot], self.context());
            let mut value = self.slot(slot);
            if spec.numbers_as_array
                && let Some(dense) = value.and_then(Attr::cast::<DenseArrayAttr>)
            {
                let numbers = dense.bits().map(|bits| number_attr(dense.element_type(), bits));
                value = Some(*ArrayAttr::get(context, numbers));
            }
            if spec.plain && spec.storage == Storage::Unit && value.is_none() {
                value = Some(context.attr(AttrId::FALSE));
            }
            if spec.optional_as_array {
                value = Some(*ArrayAttr::get(context, value));
            }
            Some((spec.name, value?))
        })
    }
}

/// What is stored for a value of `<{...}>`, or nothing if that says that it is absent. A value that
/// is already as it is stored, or that is wrong, comes back as it is.
pub(super) fn stored<'a>(spec: &AttrSpec<'_>, written: Attr<'a>) -> Option<Attr<'a>> {
    if !spec.plain {
        return Some(written);
    }
    if spec.optional_as_array
        && let Some(array) = written.cast::<ArrayAttr>().filter(|array| array.len() <= 1)
    {
        let inner = present(spec, array.iter().next()?);
        if is_of_class(spec.storage, inner) {
            return Some(inner);
        }
    }
    if spec.storage == Storage::Unit && written.id() == AttrId::FALSE {
        return None;
    }
    Some(present(spec, written))
}

fn present<'a>(spec: &AttrSpec<'_>, written: Attr<'a>) -> Attr<'a> {
    let converted = match spec.storage {
        // An enum that was once an attribute may still be written as that.
        Storage::Enum(_) => written.cast::<DialectAttr>().and_then(|attr| attr.param(0)),
        Storage::DenseArray(_) if spec.numbers_as_array => dense_array(spec.storage, written),
        _ => None,
    };
    converted.filter(|&it| fits(spec.storage, it)).unwrap_or(written)
}

fn dense_array<'a>(storage: Storage<'_>, written: Attr<'a>) -> Option<Attr<'a>> {
    let Storage::DenseArray(scalar) = storage else { return None };
    let ty = scalar_type(written.context(), scalar)?;
    let mut numbers = Vec::new();
    for item in written.cast::<ArrayAttr>()?.iter() {
        if !fits(Storage::Number(scalar), item) {
            return None;
        }
        numbers.push(match item.cast::<FloatAttr>() {
            Some(float) => Int::from_unsigned(ty.bit_width()?, float.value().to_bits()),
            None => item.cast::<IntegerAttr>()?.value().clone(),
        });
    }
    Some(*DenseArrayAttr::from_bits(written.context(), ty, numbers).ok()?)
}
