//! The order of a registered op's properties, as in the code that mlir-tblgen generates.

use opsmith_spec::{AttrSpec, Presence, Storage};
use smallvec::SmallVec;

use super::codes::since;
use crate::context::{Context, OpInfo};
use crate::declared::prepared::GroupLayout;

/// How one slot is stored.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Attr,
    OptionalAttr,
    /// The plain value of a property.
    Native,
    /// A flag, and if that is set, the plain value.
    OptionalNative,
    /// The sizes of so many groups.
    SegmentSizes(usize),
}

/// Each slot with its field: attributes by name, properties as declared, and then segment sizes.
pub(super) fn fields(
    context: &Context,
    info: &OpInfo,
    version: u64,
) -> SmallVec<[(usize, Field); 8]> {
    let (prepared, specs) = (info.prepared(context), info.declared_attrs());
    let mut sizes = SmallVec::<[_; 2]>::new();
    if let Some(def) = info.def.filter(|_| version >= since::NATIVE_SEGMENT_SIZES) {
        let spec = &def.spec;
        for (layout, groups) in
            [(prepared.operands, spec.operands), (prepared.results, spec.results)]
        {
            if let GroupLayout::Sized(slot) = layout {
                sizes.push((slot, Field::SegmentSizes(groups.len())));
            }
        }
    }
    let is_attr = |&slot: &usize| !specs[slot].plain && sizes.iter().all(|it| it.0 != slot);
    let attrs = prepared.by_name.iter().copied().filter(is_attr);
    let natives = (0..specs.len()).filter(|&slot| specs[slot].plain);
    let declared = attrs.chain(natives).map(|slot| (slot, field(&specs[slot])));
    declared.chain(sizes.iter().copied()).collect()
}

fn field(spec: &AttrSpec<'_>) -> Field {
    match spec.presence {
        Presence::Required if !spec.plain => Field::Attr,
        _ if !spec.plain => Field::OptionalAttr,
        Presence::Optional if spec.storage != Storage::Unit => Field::OptionalNative,
        _ => Field::Native,
    }
}
