//! The builder under a conversion, where old and new types meet.
//!
//! Invariant: no use ever changes its type. Where a value and its user disagree, a cast stands
//! between them at once, so every op keeps its typed view and nothing has to be undone. Casts that
//! meet their opposites are cancelled by the conversion's driver at the end.

use rustc_hash::FxHashMap;

use super::Builder;
use super::{PatternSet, TypeConverter};
use crate::base::{Diagnostic, IdSet, Result};
use crate::graph::{
    BlockId, Edit, InsertPoint, Ir, Op, OpId, OpName, OpState, RegionId, Value, ValueDef, ValueId,
    Values,
};
use crate::interned::{Location, Type, TypeId};

/// One conversion in progress, for its driver.
pub struct Converting<'t> {
    types: &'t TypeConverter<'t>,
    casts: Casts,
    met: IdSet<OpId>,
}

/// What came of offering an op to the patterns of a conversion.
pub enum Offer {
    /// A pattern fired, and put these ops in place.
    Taken(Vec<OpId>),
    /// None did. Each that was tried has a line here.
    Refused(Vec<String>),
}

/// The casts that a conversion has made.
struct Casts {
    name: OpName,
    made: Vec<OpId>,
    is_made: IdSet<OpId>,
    /// For a value of an old type, what stands for it in the new ones.
    converted: FxHashMap<ValueId, Vec<ValueId>>,
}

pub(super) struct Bridge<'a> {
    types: &'a TypeConverter<'a>,
    casts: &'a mut Casts,
    /// A line for each pattern so far that did not apply.
    pub(super) refusals: &'a mut Vec<String>,
}

impl Bridge<'_> {
    pub(super) fn reborrow(&mut self) -> Bridge<'_> {
        Bridge { types: self.types, casts: self.casts, refusals: self.refusals }
    }
}

impl<'t> Converting<'t> {
    /// `cast` names an op that takes and gives any values.
    pub fn new(types: &'t TypeConverter<'t>, cast: OpName) -> Self {
        let (made, is_made, converted) = Default::default();
        Self { types, casts: Casts { name: cast, made, is_made, converted }, met: IdSet::default() }
    }

    /// Tells whether this is the first time that it is given an op.
    pub fn meet(&mut self, op: OpId) -> bool {
        self.met.insert(op)
    }

    /// Converts the operands of an op, and offers it to each pattern until one fires.
    pub fn offer(&mut self, ir: &mut Ir<'_>, op: OpId, patterns: &PatternSet<'_>) -> Result<Offer> {
        if patterns.candidates(ir.op(op).name()).next().is_none() {
            return Ok(Offer::Refused(Vec::new()));
        }
        let outer = ir.replace_journal(Some(Vec::new()));
        let mut refusals = Vec::new();
        let mut builder = Builder::detached(ir);
        builder.bridge =
            Some(Bridge { types: self.types, casts: &mut self.casts, refusals: &mut refusals });
        let fired = builder.convert_operands(op).and_then(|()| patterns.offer(op, &mut builder));
        let edits = ir.replace_journal(outer).unwrap_or_default();
        if let Some(outer) = ir.journal() {
            outer.extend(&edits);
        }
        if !fired? {
            return Ok(Offer::Refused(refusals));
        }
        let placed = edits.into_iter().filter_map(|edit| match edit {
            Edit::Placed(op) if !self.casts.is_made.contains(op) => Some(op),
            _ => None,
        });
        Ok(Offer::Taken(placed.collect()))
    }

    /// The casts made so far, some of which may be erased.
    pub fn into_casts(self) -> Vec<OpId> {
        self.casts.made
    }
}

impl Builder<'_, '_> {
    /// What stands for an operand of the op being converted. Outside a conversion, and if it has
    /// become several values or none, that is the operand itself.
    pub fn converted(&self, operand: impl Into<ValueId>) -> ValueId {
        let operand = operand.into();
        match self.known_conversion(operand) {
            Some(&[only]) => only,
            _ => operand,
        }
    }

    /// All that stands for some operands of the op being converted, in one list.
    pub fn converted_all(&self, operands: Values<'_>) -> Vec<ValueId> {
        operands.ids().iter().flat_map(|&operand| self.converted_parts(operand)).collect()
    }

    /// The values, however many, that stand for one operand of the op being converted.
    pub fn converted_parts(&self, operand: impl Into<ValueId>) -> Vec<ValueId> {
        let operand = operand.into();
        self.known_conversion(operand).map_or_else(|| vec![operand], <[_]>::to_vec)
    }

    /// The types that stand for one. Outside a conversion, that is the type itself.
    pub fn converted_type(&self, ty: impl Into<TypeId>) -> Vec<TypeId> {
        let ty: Type<'_> = self.context().ty(ty);
        self.bridge.as_ref().map_or_else(|| vec![ty.id()], |bridge| bridge.types.convert(ty))
    }

    /// The values that stand for any value, with a cast if there are none yet. That is an edit, so
    /// call this only once the pattern is sure to apply.
    pub fn convert(&mut self, value: ValueId) -> Result<Vec<ValueId>> {
        let types = self.converted_type(self.value(value).ty());
        if types == [self.value(value).type_id()] {
            return Ok(vec![value]);
        }
        let is_usable = |values: &&[ValueId]| values.iter().all(|&it| !self.value(it).is_erased());
        if let Some(known) = self.known_conversion(value).filter(is_usable) {
            return Ok(known.to_vec());
        }
        let values = match self.uncast(self.value(value), &types) {
            Some(values) => values,
            None => {
                let (point, location) = (after(self.value(value)), self.value(value).location());
                self.cast(point, &[value], &types, location)?
            }
        };
        if let Some(bridge) = &mut self.bridge {
            bridge.casts.converted.insert(value, values.clone());
        }
        Ok(values)
    }

    /// Gives the arguments of a region's blocks their new types. The ops inside are converted later.
    pub fn convert_region(&mut self, region: RegionId) -> Result {
        let blocks: Vec<_> = self.region(region).blocks().map(BlockId::from).collect();
        blocks.into_iter().try_for_each(|block| self.convert_arguments(block, |_| true))
    }

    /// Gives the arguments of a block whose indices `filter` picks their new types.
    pub fn convert_arguments(&mut self, block: BlockId, filter: impl Fn(usize) -> bool) -> Result {
        let old = self.block(block).arguments();
        let new = |(index, ty): (usize, Type<'_>)| {
            if filter(index) { self.converted_type(ty) } else { vec![ty.id()] }
        };
        let types: Vec<_> = old.types().enumerate().map(new).collect();
        if old.types().zip(&types).all(|(old, new)| *new == [old.id()]) {
            return Ok(());
        }
        let old = old.ids().to_vec();
        for (&argument, types) in old.iter().zip(types) {
            let location = self.value(argument).location();
            let new: Vec<_> =
                types.iter().map(|&ty| self.add_argument(block, ty, location)).collect();
            if self.value(argument).is_used() {
                let stand_in = self.in_place_of(argument, &new)?;
                self.replace_uses(argument, stand_in)?;
            }
        }
        self.erase_arguments(block, |index| index < old.len())
    }

    /// Replaces each result of an op by a list of values, and erases the op. Outside a conversion,
    /// each list must hold one value.
    pub fn replace_op_with_lists(
        &mut self,
        op: impl Into<OpId>,
        lists: &[impl AsRef<[ValueId]>],
    ) -> Result {
        let op = self.op(op);
        let (results, given) = (op.results().ids().to_vec(), lists.len());
        if results.len() != given {
            let wanted = results.len();
            return Err(op.error(format!("has {wanted} results, but {given} values replace them")));
        }
        let op = op.id();
        let stand_ins = results.iter().zip(lists);
        let stand_ins = stand_ins.map(|(&result, list)| self.in_place_of(result, list.as_ref()));
        let stand_ins = stand_ins.collect::<Result<Vec<_>>>()?;
        Ir::replace_op(self, op, &stand_ins)
    }

    fn convert_operands(&mut self, op: OpId) -> Result {
        if self.bridge.as_ref().is_none_or(|bridge| bridge.types.keeps_all()) {
            return Ok(());
        }
        let operands = self.op(op).operands().ids().to_vec();
        operands.into_iter().try_for_each(|operand| self.convert(operand).map(drop))
    }

    fn known_conversion(&self, value: ValueId) -> Option<&[ValueId]> {
        self.bridge.as_ref()?.casts.converted.get(&value).map(Vec::as_slice)
    }

    /// The values of these types that one of our casts made `value` from.
    fn uncast(&self, value: Value<'_>, types: &[TypeId]) -> Option<Vec<ValueId>> {
        let cast = value.defining_op()?;
        let is_ours = self.bridge.as_ref()?.casts.is_made.contains(cast.id());
        let fits = cast.results().len() == 1 && cast.operands().types().eq(types.iter().copied());
        (is_ours && fits).then(|| cast.operands().ids().to_vec())
    }

    /// One value of the type of `old` that stands for `new`.
    fn in_place_of(&mut self, old: ValueId, new: &[ValueId]) -> Result<ValueId> {
        let old = self.value(old);
        if let [only] = *new
            && (self.bridge.is_none() || self.value(only).ty() == old.ty())
        {
            return Ok(only);
        }
        let point = after_all(self, new).unwrap_or_else(|| after(old));
        let (ty, location) = (old.type_id(), old.location());
        Ok(self.cast(point, new, &[ty], location)?[0])
    }

    fn cast(
        &mut self,
        point: InsertPoint,
        values: &[ValueId],
        types: &[TypeId],
        location: Location,
    ) -> Result<Vec<ValueId>> {
        if types.is_empty() {
            return Ok(Vec::new());
        }
        let Some(bridge) = &self.bridge else {
            let error = Diagnostic::error("only a conversion replaces a value by a list of them");
            return Err(location.place(self.context(), error));
        };
        let mut state = OpState::new(bridge.casts.name, location);
        state.push_operand_group(values);
        state.push_result_group(types);
        let cast = Builder::new(self, point).insert(state)?;
        if let Some(bridge) = &mut self.bridge {
            bridge.casts.made.push(cast);
            bridge.casts.is_made.insert(cast);
        }
        Ok(self.op(cast).results().ids().to_vec())
    }
}

/// The first place where a value can be used.
fn after(value: Value<'_>) -> InsertPoint {
    match value.def() {
        ValueDef::Result(op, _) => InsertPoint::After(op.id()),
        ValueDef::Argument(block, _) => InsertPoint::Start(block.id()),
    }
}

/// The first place where all the values can be used, if one block defines them all.
fn after_all(ir: &Ir<'_>, values: &[ValueId]) -> Option<InsertPoint> {
    let mut values = values.iter().map(|&value| ir.value(value));
    let mut last = values.next()?;
    for value in values {
        if value.block() != last.block() {
            return None;
        }
        let is_later = |op: Op<'_>| last.defining_op().is_none_or(|last| last.is_before(op));
        if value.defining_op().is_some_and(is_later) {
            last = value;
        }
    }
    Some(after(last))
}
