//! One try of one pattern, and what is said of it.

use std::fmt::Display;

use super::Builder;
use crate::base::Result;
use crate::graph::{InsertPoint, OpId};

impl Builder<'_, '_> {
    /// Says why the pattern does not apply: `return b.decline("not a constant")`. A trace and
    /// a failed conversion show the reason. The pattern must not have changed the IR.
    pub fn decline(&mut self, reason: impl Display) -> Result {
        if self.wants_reasons() {
            self.reason = Some(reason.to_string());
        }
        Ok(())
    }

    /// Whether anyone reads what is given to [`decline`](Self::decline).
    pub(crate) fn wants_reasons(&self) -> bool {
        self.context().traces_patterns || self.bridge.is_some()
    }

    /// Offers `op` to one pattern, and tells whether that fired.
    pub(crate) fn attempt(
        &mut self,
        name: &str,
        op: OpId,
        pattern: impl FnOnce(&mut Self) -> Result,
    ) -> Result<bool> {
        let (revision, location) = (self.revision(), self.op(op).location());
        self.set_insert_point(InsertPoint::Before(op));
        self.set_location(location);
        pattern(self).map_err(|error| location.place(self.context(), error))?;
        let fired = self.revision() != revision;
        if self.context().traces_patterns || (!fired && self.wants_reasons()) {
            self.explain(name, op, fired);
        }
        self.reason = None;
        Ok(fired)
    }

    #[cold]
    fn explain(&mut self, name: &str, op: OpId, fired: bool) {
        let (reason, kind) = (self.reason.take(), self.op(op).name());
        let message = match reason {
            _ if fired => format!("pattern '{name}' fired on '{kind}'"),
            Some(reason) => format!("pattern '{name}' does not apply to '{kind}': {reason}"),
            None => format!("pattern '{name}' does not apply to '{kind}'"),
        };
        if self.context().traces_patterns {
            self.op(op).emit_remark(&message);
        }
        if !fired && let Some(bridge) = &mut self.bridge {
            bridge.refusals.push(message);
        }
    }
}
