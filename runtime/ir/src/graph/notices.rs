//! Warnings and remarks, which wait in the IR until someone takes them.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;

use super::{Ir, Op, OpId};
use crate::base::{Diagnostic, Severity};

/// A verifier only reads the IR, and may run on several threads, so these are behind a lock.
#[derive(Default)]
pub(super) struct Notices(Mutex<Pending>);

#[derive(Default)]
struct Pending {
    list: Vec<(OpId, Diagnostic)>,
    /// All so far, taken or not. IR is verified many times, and should warn once.
    seen: FxHashSet<Diagnostic>,
}

impl Notices {
    fn lock(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Op<'_> {
    /// Leaves a warning at this op, for [`Ir::take_notices`]. Whatever is running goes on.
    pub fn emit_warning(self, message: impl Display) {
        self.emit(Diagnostic::new(Severity::Warning, None, message));
    }

    /// Leaves a remark at this op, for [`Ir::take_notices`].
    pub fn emit_remark(self, message: impl Display) {
        self.emit(Diagnostic::new(Severity::Remark, None, message));
    }

    /// Leaves any diagnostic, such as one with notes. If it has no place, it gets this op's. One
    /// that equals an earlier one is dropped.
    pub fn emit(self, notice: Diagnostic) {
        let notice = self.locate(notice);
        let mut pending = self.ir.store.notices.lock();
        if pending.seen.insert(notice.clone()) {
            pending.list.push((self.id, notice));
        }
    }
}

impl Ir<'_> {
    /// Removes and returns the warnings and remarks that verifiers, patterns and passes have left.
    pub fn take_notices(&mut self) -> Vec<Diagnostic> {
        self.store.notices.lock().list.drain(..).map(|(_, notice)| notice).collect()
    }

    /// Runs `check`, and puts the notices that it leaves in an order that threads have no part in.
    pub(crate) fn with_ordered_notices<T>(&self, check: impl FnOnce() -> T) -> T {
        let earlier = self.store.notices.lock().list.len();
        let outcome = check();
        self.store.notices.lock().list[earlier..].sort_by_key(|&(op, _)| op);
        outcome
    }
}
