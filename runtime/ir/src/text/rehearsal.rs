//! A trial of whether some text reads back: the printer writes it aside, and the parser reads it.
//!
//! An op is rehearsed in outline, with no ops in its regions, so that nesting costs nothing.

use crate::graph::RegionId;
use crate::interned::AttrId;
use crate::interned::attrs::ResourceId;

/// What the text of a rehearsal refers to, beside values and blocks.
#[derive(Default)]
pub(super) struct Rehearsal {
    /// Each alias, with its sigil. A type is kept as a `TypeAttr`.
    pub(super) aliases: Vec<(String, AttrId)>,
    pub(super) distinct: Vec<(usize, AttrId)>,
    pub(super) resources: Vec<(String, ResourceId)>,
    /// The regions that were written.
    pub(super) regions: Vec<RegionId>,
}
