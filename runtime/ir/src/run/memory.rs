//! Counts the bytes that the arrays and buffers of one run hold.

use std::cell::Cell;
use std::rc::Rc;

use crate::base::{Diagnostic, Result};

/// What arrays and buffers take their room from. Each gives it back when it is dropped.
#[derive(Clone)]
pub struct Memory(Rc<Ledger>);

struct Ledger {
    limit: usize,
    used: Cell<usize>,
    has_run_out: Cell<bool>,
    next_address: Cell<i64>,
}

/// Addresses are multiples of this, so that they have any alignment that is likely to be asked for.
const PAGE: i64 = 4096;

/// From so many bytes on, asking the system first costs little beside the work on them.
const LARGE: usize = 1 << 20;

/// The process may have less room than the limit allows, and an allocation that fails ends it.
fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    // An allocation that nothing looks at may be optimized away.
    std::hint::black_box(probe);
    is_granted
}

impl Memory {
    /// Memory of so many bytes.
    pub fn new(limit: usize) -> Self {
        let next_address = Cell::new(PAGE);
        Self(Rc::new(Ledger {
            limit,
            used: Cell::new(0),
            has_run_out: Cell::new(false),
            next_address,
        }))
    }

    /// Counts some bytes against the limit, as an op does for the room that it works in. It is an
    /// error if they are past the limit, or more than the system gives.
    pub fn lease(&self, bytes: usize) -> Result<Lease> {
        let Ledger { limit, used, has_run_out, .. } = &*self.0;
        if bytes > limit - used.get() {
            has_run_out.set(true);
            return Err(Diagnostic::error(format!(
                "needs more memory than the limit of {limit} bytes"
            )));
        }
        if bytes >= LARGE && !can_allocate(bytes) {
            has_run_out.set(true);
            return Err(Diagnostic::error(format!(
                "needs {bytes} bytes, which the system refuses"
            )));
        }
        used.set(used.get() + bytes);
        Ok(Lease { memory: self.clone(), bytes })
    }

    /// Whether a request has been refused since this was last asked.
    pub(super) fn take_refusal(&self) -> bool {
        self.0.has_run_out.take()
    }

    /// An address that no other allocation has had.
    pub(super) fn new_address(&self, bytes: usize) -> i64 {
        let address = self.0.next_address.get();
        self.0.next_address.set(address.wrapping_add((bytes as i64 / PAGE + 1) * PAGE));
        address
    }
}

/// Bytes that count against the limit for as long as this lives.
pub struct Lease {
    pub(super) memory: Memory,
    pub(super) bytes: usize,
}

impl Lease {
    pub(super) fn grow(&mut self, bytes: usize) -> Result {
        let mut more = self.memory.lease(bytes)?;
        self.bytes += std::mem::take(&mut more.bytes);
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let used = &self.memory.0.used;
        used.set(used.get() - self.bytes);
    }
}
