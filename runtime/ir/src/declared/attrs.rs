//! An op's attributes by name. Declared ones live in slots, and the others in one dictionary.

use opsmith_spec::{AttrSpec, Presence};

use super::check::attr_fault;
use super::eval::EvalScope;
use super::prepared::GroupLayout;
use super::properties;
use super::storage::is_of_class;
use crate::base::Cast;
use crate::base::{Diagnostic, Result};
use crate::context::{Context, OpInfo};
use crate::graph::{Ir, Op, OpId, OpName, OpState};
use crate::interned::{Attr, AttrId, DenseArrayAttr, DictionaryAttr, StringAttr};

impl OpInfo {
    pub(crate) fn declared_attrs(&self) -> &'static [AttrSpec<'static>] {
        self.def.map_or(&[], |def| def.spec.attrs)
    }

    pub(crate) fn slot_of(&self, name: &str) -> Option<usize> {
        self.declared_attrs().iter().position(|attr| attr.name == name)
    }
}

impl<'a> Op<'a> {
    /// The attribute or property of a name.
    pub fn attr(self, name: &str) -> Option<Attr<'a>> {
        match self.info().slot_of(name) {
            Some(slot) => self.slot(slot),
            None => {
                let property = || self.opaque_properties()?.cast::<DictionaryAttr>()?.lookup(name);
                property().or_else(|| self.extra_attrs()?.lookup(name))
            }
        }
    }

    /// What an unregistered op has between `<` and `>`.
    pub fn opaque_properties(self) -> Option<Attr<'a>> {
        self.slot(0).filter(|_| !self.is_registered())
    }

    /// Its declared attributes and properties, and all others, in the order of their names.
    pub fn attrs(self) -> impl Iterator<Item = (&'a str, Attr<'a>)> {
        let name = |name: Result<&'a str, StringAttr<'a>>| name.unwrap_or_else(StringAttr::value);
        self.merged_attrs(|_| true).map(move |(key, value)| (name(key), value))
    }

    /// The same with exact names, and only the slots that `keep` picks.
    pub(crate) fn attr_entries(
        self,
        keep: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (&'a [u8], AttrId)> {
        let name =
            |it: Result<&'a str, StringAttr<'a>>| it.map_or_else(StringAttr::bytes, str::as_bytes);
        self.merged_attrs(keep).map(move |(key, value)| (name(key), value.id()))
    }

    /// The declared attributes that `keep` picks, in the order of their names.
    pub(crate) fn declared_attrs(
        self,
        keep: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (&'static str, Attr<'a>)> {
        let specs = self.info().declared_attrs();
        let slots = self.prepared().by_name.iter().copied().filter(move |&slot| keep(slot));
        slots.filter_map(move |slot| Some((specs[slot].name, self.slot(slot)?)))
    }

    /// Each name is a declared one, or else a key of the dictionary.
    fn merged_attrs(
        self,
        keep: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (Result<&'a str, StringAttr<'a>>, Attr<'a>)> {
        let mut declared = self.declared_attrs(keep).peekable();
        let mut extra = self.extra_attrs().into_iter().flat_map(DictionaryAttr::iter).peekable();
        std::iter::from_fn(move || {
            let limit = extra.peek().map(|(name, _)| name.bytes());
            match declared.next_if(|(name, _)| limit.is_none_or(|limit| name.as_bytes() < limit)) {
                Some((name, value)) => Some((Ok(name), value)),
                None => extra.next().map(|(name, value)| (Err(name), value)),
            }
        })
    }

    /// The declared attribute of this index, or its default.
    #[inline]
    pub(crate) fn slot_or_default(self, index: usize) -> Option<Attr<'a>> {
        let default = || Some(self.context().attr((*self.prepared().defaults.get(index)?)?));
        self.slot(index).or_else(default)
    }
}

/// A dictionary with one name set or removed. An op keeps no empty one.
fn with_entry(
    context: &Context,
    dictionary: Option<AttrId>,
    name: &str,
    value: Option<AttrId>,
) -> Option<AttrId> {
    let dictionary = dictionary.and_then(|id| context.attr(id).cast());
    let changed = dictionary.unwrap_or_else(|| DictionaryAttr::empty(context)).with(name, value);
    (!changed.is_empty()).then_some(changed.id())
}

impl Ir<'_> {
    /// Sets an attribute or property of an op.
    pub fn set_attr(&mut self, op: impl Into<OpId>, name: &str, value: impl Into<AttrId>) {
        self.change_attr(op.into(), name, Some(value.into()));
    }

    /// Removes an attribute of an op. One that is declared with a default gets that.
    pub fn remove_attr(&mut self, op: impl Into<OpId>, name: &str) {
        self.change_attr(op.into(), name, None);
    }

    fn change_attr(&mut self, op: OpId, name: &str, value: Option<AttrId>) {
        let view = self.op(op);
        if let Some(slot) = view.info().slot_of(name) {
            let is_filled =
                matches!(view.info().declared_attrs()[slot].presence, Presence::Default(_));
            self.set_slot(op, slot, value.or(view.prepared().defaults[slot].filter(|_| is_filled)));
        } else {
            let extra = view.extra_attrs().map(AttrId::from);
            self.set_extra_attrs(op, with_entry(self.context(), extra, name, value));
        }
    }
}

impl OpState {
    /// Sets an attribute or property.
    pub fn set_attr(&mut self, context: &Context, name: &str, value: impl Into<AttrId>) {
        match context.op_info(self.name).slot_of(name) {
            Some(slot) => self.set_slot(slot, value.into()),
            None => {
                self.extra_attrs = with_entry(context, self.extra_attrs, name, Some(value.into()))
            }
        }
    }

    /// Sets each entry of a dictionary. As in MLIR, segment sizes of the wrong form are passed
    /// over, and the verifier then finds that the sizes do not add up.
    pub fn set_attrs(&mut self, attrs: DictionaryAttr<'_>) {
        let context = attrs.context();
        let info = context.op_info(self.name);
        let old = self.extra_attrs.and_then(|id| context.attr(id).cast::<DictionaryAttr>());
        let mut extra: Vec<_> = old.into_iter().flat_map(DictionaryAttr::iter).collect();
        for (name, value) in attrs.iter() {
            match info.slot_of(current_name(name.value())) {
                Some(slot) if info.check_segment_sizes(context, slot, value).is_err() => {}
                Some(slot) => self.set_slot(slot, value.id()),
                None => extra.push((name, value)),
            }
        }
        self.extra_attrs = (!extra.is_empty()).then(|| DictionaryAttr::get(context, extra).id());
    }

    /// The attribute or property of a name, if it has been set.
    pub fn attr<'a>(&self, context: &'a Context, name: &str) -> Option<Attr<'a>> {
        match context.op_info(self.name).slot_of(name) {
            Some(slot) => Some(context.attr((*self.slots.get(slot)?)?)),
            None => context.attr(self.extra_attrs?).cast::<DictionaryAttr>()?.lookup(name),
        }
    }

    pub(crate) fn set_slot(&mut self, slot: usize, value: AttrId) {
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, None);
        }
        self.slots[slot] = Some(value);
    }

    /// Takes the properties of the generic form. Keys that the op does not declare are dropped.
    pub(crate) fn set_properties(&mut self, context: &Context, properties: Attr<'_>) -> Result {
        let info = context.op_info(self.name);
        let Some(def) = info.def else {
            self.set_slot(0, properties.id());
            return Ok(());
        };
        if def.spec.attrs.is_empty() {
            return Err(Diagnostic::error("this operation does not support properties"));
        }
        let entries = DictionaryAttr::cast(properties);
        let entries = entries
            .ok_or_else(|| Diagnostic::error("expected DictionaryAttr to set properties"))?;
        for (name, value) in entries.iter() {
            let Some(slot) = info.slot_of(current_name(name.value())) else { continue };
            let spec = &def.spec.attrs[slot];
            info.check_segment_sizes(context, slot, value)?;
            let Some(value) = properties::stored(spec, value) else { continue };
            if !is_of_class(spec.storage, value) {
                let name = spec.name;
                return Err(Diagnostic::error(format!(
                    "Invalid attribute `{name}` in property conversion: {value}"
                )));
            }
            self.set_slot(slot, value.id());
        }
        Ok(())
    }
}

/// Today's name of an attribute that IR from before MLIR 17 may spell otherwise.
fn current_name(name: &str) -> &str {
    match name {
        "operand_segment_sizes" => "operandSegmentSizes",
        "result_segment_sizes" => "resultSegmentSizes",
        _ => name,
    }
}

impl OpInfo {
    /// If a declared attribute holds segment sizes, how many.
    fn segment_count(&self, context: &Context, slot: usize) -> Option<usize> {
        let (spec, prepared) = (&self.def?.spec, self.prepared(context));
        let layouts = [(prepared.operands, spec.operands), (prepared.results, spec.results)];
        layouts.iter().find(|it| it.0 == GroupLayout::Sized(slot)).map(|(_, groups)| groups.len())
    }

    fn check_segment_sizes(&self, context: &Context, slot: usize, value: Attr<'_>) -> Result {
        let Some(groups) = self.segment_count(context, slot) else { return Ok(()) };
        match value.cast::<DenseArrayAttr>().and_then(DenseArrayAttr::as_slice::<i32>) {
            None => Err(Diagnostic::error("expected DenseI32ArrayAttr for key `value`")),
            Some(sizes) if sizes.len() != groups => Err(Diagnostic::error(format!(
                "size mismatch in attribute conversion: {} vs {groups}",
                sizes.len()
            ))),
            Some(_) => Ok(()),
        }
    }
}

/// Checks one entry of a written `{..}` against the declared attribute of its name, if any.
pub(crate) fn check_written_attr(
    context: &Context,
    op: OpName,
    name: &str,
    value: Attr<'_>,
) -> Result {
    let info = context.op_info(op);
    let (Some(def), Some(slot)) = (info.def, info.slot_of(name)) else { return Ok(()) };
    let spec = &def.spec.attrs[slot];
    // A constraint that asks about the op has to wait until there is one.
    if spec.constraint.key.is_none() || info.segment_count(context, slot).is_some() {
        return Ok(());
    }
    let scope = EvalScope { context, dialect: info.dialect, owner: def.spec.name, parts: &() };
    attr_fault(scope, spec, context.attr(value)).map_or(Ok(()), |it| Err(Diagnostic::error(it)))
}
