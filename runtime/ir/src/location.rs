//! Where an op or a block argument came from.

use crate::{AttrId, Context, Position, StringAttr};

/// Where an op or a block argument came from.
///
/// Nearly every op has a line and column of its own, so those are kept inline and not interned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(Option<(AttrId, u32, u32)>);

impl Location {
    /// No known place.
    pub const UNKNOWN: Self = Self(None);

    /// A line and column of a file.
    pub fn file(file: StringAttr<'_>, line: u32, column: u32) -> Self {
        Self(Some((file.id(), line, column)))
    }

    /// The place that a diagnostic about this location points at.
    pub fn position(self, context: &Context) -> Option<Position> {
        let (file, line, column) = self.0?;
        let file = context.attr(file).cast::<StringAttr>()?.value().to_owned();
        Some(Position { file, line, column })
    }
}
