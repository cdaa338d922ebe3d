//! Constants whose bytes are kept apart from the ops, at the end of a file.

use std::sync::OnceLock;

use bytes::Bytes;

use super::{Attr, AttrData, AttrId};
use crate::context::Context;
use crate::interned::views::attr_view;
use crate::interned::{ShapedType, TypeId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ResourceId(usize);

pub(crate) struct Blob {
    pub(crate) alignment: u32,
    pub(crate) bytes: Bytes,
}

/// The named blobs of a context. A blob is named where it is used, and filled in later, if ever.
#[derive(Default)]
pub(crate) struct Resources {
    entries: boxcar::Vec<(String, OnceLock<Blob>)>,
}

impl Resources {
    /// Adds an empty resource, apart from any other of that name.
    pub(crate) fn declare(&self, name: &str) -> ResourceId {
        ResourceId(self.entries.push((name.into(), OnceLock::new())))
    }

    /// Gives a resource its bytes, and says whether it had none.
    pub(crate) fn fill(&self, id: ResourceId, blob: Blob) -> bool {
        self.entries[id.0].1.set(blob).is_ok()
    }

    pub(crate) fn name(&self, id: ResourceId) -> &str {
        &self.entries[id.0].0
    }

    pub(crate) fn blob(&self, id: ResourceId) -> Option<&Blob> {
        self.entries[id.0].1.get()
    }
}

attr_view! {
    /// `dense_resource<weights> : tensor<4xf32>`.
    DenseResourceAttr<'a>((TypeId, ResourceId)), &AttrData::DenseResource(ty, id) => (ty, id)
}

impl<'a> DenseResourceAttr<'a> {
    /// The constant held in a new resource. If a file comes to hold two of one name, the later
    /// is printed with a suffix.
    pub fn create(
        context: &'a Context,
        ty: ShapedType<'_>,
        name: &str,
        alignment: u32,
        bytes: Box<[u8]>,
    ) -> Self {
        let id = context.attrs.resources.declare(name);
        context.attrs.resources.fill(id, Blob { alignment, bytes: bytes.into() });
        Self::intern(context, ty, id)
    }

    pub(crate) fn intern(context: &'a Context, ty: ShapedType<'_>, id: ResourceId) -> Self {
        Self::known(Attr::intern(context, AttrData::DenseResource(ty.id(), id)))
    }

    /// The type.
    pub fn ty(self) -> ShapedType<'a> {
        ShapedType::known(self.context().ty(self.1.0))
    }

    /// The name of the resource.
    pub fn name(self) -> &'a str {
        self.context().attrs.resources.name(self.1.1)
    }

    /// The bytes, unless the file left them out.
    pub fn bytes(self) -> Option<&'a [u8]> {
        Some(&self.context().attrs.resources.blob(self.1.1)?.bytes)
    }
}
