//! Where new ops go, and where they say that they came from.

use std::ops::{Deref, DerefMut};

use super::convert::Bridge;
use crate::base::Result;
use crate::declared::create_checked;
use crate::graph::{BlockId, InsertPoint, Ir, OpId, OpState, RegionId, ValueId};
use crate::interned::{Location, TypeId};

/// An [`Ir`] with a place for new ops. Generated `build` functions take one, and a pattern makes
/// its edits through one.
pub struct Builder<'a, 'c> {
    ir: &'a mut Ir<'c>,
    point: Option<InsertPoint>,
    location: Location,
    /// Under a conversion, what ties values of old types to those of new ones.
    pub(super) bridge: Option<Bridge<'a>>,
    /// Why the current pattern does not apply, if it has said so and anyone asks.
    pub(super) reason: Option<String>,
}

impl<'a, 'c> Builder<'a, 'c> {
    /// A builder that puts ops at `point`, in the order in which they are built.
    pub fn new(ir: &'a mut Ir<'c>, point: InsertPoint) -> Self {
        Self { point: Some(point), ..Self::detached(ir) }
    }

    /// A builder whose ops are in no block, as a top-level op is.
    pub fn detached(ir: &'a mut Ir<'c>) -> Self {
        Self { ir, point: None, location: Location::UNKNOWN, bridge: None, reason: None }
    }

    /// Where the next op goes.
    pub fn insert_point(&self) -> Option<InsertPoint> {
        self.point
    }

    /// Moves the place for new ops.
    pub fn set_insert_point(&mut self, point: InsertPoint) {
        self.point = Some(point);
    }

    /// The location that new ops get.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Changes the location that new ops get.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// A builder for another place, with the same location. This one keeps its own place.
    pub fn at(&mut self, point: InsertPoint) -> Builder<'_, 'c> {
        let bridge = self.bridge.as_mut().map(Bridge::reborrow);
        Builder { location: self.location, bridge, ..Builder::new(self.ir, point) }
    }

    /// Makes a region for an op that is yet to be built, with one block of these argument types.
    pub fn create_body(&mut self, arguments: &[TypeId]) -> (RegionId, BlockId) {
        let region = self.ir.create_region();
        let block = self.ir.append_block(region);
        for &ty in arguments {
            self.ir.add_argument(block, ty, self.location);
        }
        (region, block)
    }

    /// Makes a region for an op that is yet to be built, and has `fill` build the ops of its one
    /// block, given the arguments. If that fails, nothing is left of them.
    pub fn build_body(
        &mut self,
        arguments: &[TypeId],
        fill: impl FnOnce(&mut Builder<'_, 'c>, &[ValueId]) -> Result,
    ) -> Result<RegionId> {
        let (region, block) = self.create_body(arguments);
        let arguments = self.block(block).arguments().ids().to_vec();
        let filled = fill(&mut self.at(InsertPoint::End(block)), &arguments);
        if filled.is_err() {
            self.clear_region(region)?;
        }
        filled.map(|()| region)
    }

    /// The parts of an op of any name, registered or not, for [`insert`](Self::insert).
    pub fn state(&self, name: &str) -> OpState {
        OpState::new(self.ir.context().op_name(name), self.location)
    }

    /// Makes an op from its parts, if they satisfy its declaration. Otherwise nothing changes.
    pub fn insert(&mut self, state: OpState) -> Result<OpId> {
        self.create(&state, false)
    }

    pub(crate) fn create(&mut self, state: &OpState, infer: bool) -> Result<OpId> {
        let op = create_checked(self.ir, state, infer)?;
        if let Some(point) = self.point {
            self.ir.move_op(op, point).inspect_err(|_| self.ir.discard_op(op))?;
            if let InsertPoint::After(_) | InsertPoint::Start(_) = point {
                self.point = Some(InsertPoint::After(op));
            }
        }
        Ok(op)
    }
}

impl<'c> Deref for Builder<'_, 'c> {
    type Target = Ir<'c>;

    fn deref(&self) -> &Ir<'c> {
        self.ir
    }
}

impl DerefMut for Builder<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.ir
    }
}
