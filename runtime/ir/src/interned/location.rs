//! Where an op or a block argument came from.

use rustc_hash::FxHashSet;

use super::attrs::AttrData;
use super::views::attr_view;
use super::{Attr, AttrId, StringAttr};
use crate::base::{Diagnostic, Position};
use crate::context::Context;

/// Where an op or a block argument came from.
///
/// Nearly every op has a line and column of its own, so those are kept inline and not interned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    /// The name of the file, or the [`LocationAttr`] if `line` is [`INTERNED`].
    attr: Option<AttrId>,
    line: u32,
    column: u32,
}

const INTERNED: u32 = u32::MAX;

/// How many calls the notes of a diagnostic show, as in MLIR.
const MAX_CALLERS: usize = 10;

/// What a [`Location`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LocationKind<'a> {
    /// Nothing.
    Unknown,
    /// A place in a file, or a range from one place to another.
    File {
        /// The name of the file.
        file: StringAttr<'a>,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column.
        end: (u32, u32),
    },
    /// A name for another location, which may be unknown.
    Name(StringAttr<'a>, Location),
    /// A place in a function, and the call that led there.
    CallSite {
        /// The place in the function.
        callee: Location,
        /// The call.
        caller: Location,
    },
    /// Several locations, and an attribute that says how they came together.
    Fused(&'a [Location], Option<Attr<'a>>),
    /// An attribute that its dialect declares to be a location.
    Dialect(Attr<'a>),
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum LocationData {
    /// A location that is otherwise kept inline, as an attribute.
    Inline(Location),
    Range(AttrId, (u32, u32), (u32, u32)),
    Name(AttrId, Location),
    CallSite(Location, Location),
    Fused(Box<[Location]>, Option<AttrId>),
    Dialect(AttrId),
}

impl Location {
    /// No known place.
    pub const UNKNOWN: Self = Self { attr: None, line: 0, column: 0 };

    /// A line and column of a file.
    #[inline]
    pub fn file(file: StringAttr<'_>, line: u32, column: u32) -> Self {
        if line == INTERNED {
            let place = (line, column);
            return Self::intern(file.context(), LocationData::Range(file.id(), place, place));
        }
        Self { attr: Some(file.id()), line, column }
    }

    /// A range of a file, from one line and column to another.
    pub fn range(file: StringAttr<'_>, start: (u32, u32), end: (u32, u32)) -> Self {
        if start == end {
            return Self::file(file, start.0, start.1);
        }
        Self::intern(file.context(), LocationData::Range(file.id(), start, end))
    }

    /// A name for a location, which may be unknown.
    pub fn named(name: StringAttr<'_>, child: Self) -> Self {
        Self::intern(name.context(), LocationData::Name(name.id(), child))
    }

    /// A place in a function, and the call that led there.
    pub fn call_site(context: &Context, callee: Self, caller: Self) -> Self {
        Self::intern(context, LocationData::CallSite(callee, caller))
    }

    /// Several locations as one. Repeated and unknown ones are dropped, and those fused with the
    /// same metadata are flattened.
    pub fn fused(
        context: &Context,
        locations: impl IntoIterator<Item = Self>,
        metadata: Option<AttrId>,
    ) -> Self {
        let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
        for location in locations {
            let flattened = match location.kind(context) {
                LocationKind::Fused(inner, other) if other.map(Attr::id) == metadata => inner,
                LocationKind::Unknown => &[],
                _ => std::slice::from_ref(&location),
            };
            parts.extend(flattened.iter().filter(|&&part| seen.insert(part)));
        }
        if parts.is_empty() {
            parts.push(Self::UNKNOWN);
        }
        match parts[..] {
            [only] if metadata.is_none() => only,
            _ => Self::intern(context, LocationData::Fused(parts.into(), metadata)),
        }
    }

    /// The location that an attribute holds or, if its definition is a `LocationAttrDef`, is.
    pub(crate) fn of_attr(attr: Attr<'_>) -> Option<Self> {
        let context = attr.context();
        let def = match attr.data() {
            AttrData::Location(_) => return Some(LocationAttr::known(attr).value()),
            AttrData::Dialect(instance) => instance.def,
            AttrData::Opaque(text, _) => {
                context.attr_def(&format!("{}.{}", text.dialect, text.mnemonic()))?
            }
            _ => return None,
        };
        let is_location = def.spec.interfaces.contains(&"IsLocation");
        is_location.then(|| Self::intern(context, LocationData::Dialect(attr.id())))
    }

    /// For a line and column of a file, something that rises through that file.
    #[inline]
    pub(crate) fn sort_key(self) -> Option<(usize, u32, u32)> {
        let file = self.attr.filter(|_| self.line != INTERNED)?;
        Some((file.index(), self.line, self.column))
    }

    fn intern(context: &Context, data: LocationData) -> Self {
        LocationAttr::known(Attr::intern(context, AttrData::Location(data))).value()
    }

    /// What it says.
    pub fn kind(self, context: &Context) -> LocationKind<'_> {
        let string = |id| StringAttr::known(context.attr(id));
        let Some(attr) = self.attr else { return LocationKind::Unknown };
        if self.line != INTERNED {
            let place = (self.line, self.column);
            return LocationKind::File { file: string(attr), start: place, end: place };
        }
        match *LocationAttr::known(context.attr(attr)).1 {
            LocationData::Inline(location) => location.kind(context),
            LocationData::Range(file, start, end) => {
                LocationKind::File { file: string(file), start, end }
            }
            LocationData::Dialect(attr) => LocationKind::Dialect(context.attr(attr)),
            LocationData::Name(name, child) => LocationKind::Name(string(name), child),
            LocationData::CallSite(callee, caller) => LocationKind::CallSite { callee, caller },
            LocationData::Fused(ref parts, metadata) => {
                LocationKind::Fused(parts, metadata.map(|id| context.attr(id)))
            }
        }
    }

    /// The place that a diagnostic about this location points at: the first in it that is in a file.
    pub fn position(self, context: &Context) -> Option<Position> {
        let (mut pending, mut seen) = (vec![self], FxHashSet::default());
        while let Some(location) = pending.pop() {
            match location.kind(context) {
                LocationKind::File { file, start: (line, column), .. } => {
                    return Some(Position { file: file.value().to_owned(), line, column });
                }
                _ if !seen.insert(location) => {}
                LocationKind::Unknown | LocationKind::Dialect(_) => {}
                LocationKind::Name(_, child) => pending.push(child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused(parts, _) => pending.extend(parts.iter().rev()),
            }
        }
        None
    }

    /// Puts a diagnostic that has no place here, with a note for each call that led here.
    pub(crate) fn place(self, context: &Context, diagnostic: Diagnostic) -> Diagnostic {
        if diagnostic.position().is_some() {
            return diagnostic;
        }
        let mut placed = diagnostic.or_at(self.position(context));
        for caller in self.callers(context).take(MAX_CALLERS) {
            if let Some(position) = caller.position(context) {
                placed = placed.note_at(Some(position), "called from");
            }
        }
        placed
    }

    /// The calls that led here, the latest first.
    fn callers(self, context: &Context) -> impl Iterator<Item = Self> {
        let (mut pending, mut seen) = (vec![(self, false)], FxHashSet::default());
        std::iter::from_fn(move || {
            loop {
                let (location, is_caller) = pending.pop()?;
                match location.kind(context) {
                    LocationKind::CallSite { callee, caller } if seen.insert(location) => {
                        pending.extend([(caller, true), (callee, is_caller)]);
                    }
                    LocationKind::Name(_, child) => pending.push((child, is_caller)),
                    LocationKind::Fused(&[first, ..], _) => pending.push((first, is_caller)),
                    _ if is_caller => return Some(location),
                    _ => {}
                }
            }
        })
    }
}

attr_view! {
    /// `loc("file":1:2)`: a location, as an attribute.
    LocationAttr<'a>(&'a LocationData), AttrData::Location(data) => data
}

impl<'a> LocationAttr<'a> {
    /// The attribute that holds `location`.
    pub fn get(context: &'a Context, location: Location) -> Self {
        Self::known(match location.attr {
            Some(attr) if location.line == INTERNED => context.attr(attr),
            _ => Attr::intern(context, AttrData::Location(LocationData::Inline(location))),
        })
    }

    /// The location.
    pub fn value(self) -> Location {
        match *self.1 {
            LocationData::Inline(location) => location,
            _ => Location { attr: Some(self.id()), line: INTERNED, column: 0 },
        }
    }
}
