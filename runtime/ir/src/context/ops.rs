//! What a context knows about each op name.
//!
//! Invariant: an [`OpName`] stands for the same text for as long as its context lives.

use std::sync::OnceLock;

use hashbrown::Equivalent;
use rustc_hash::FxHashMap;

use super::dialects::{Dialects, Registered};
use crate::declared::Prepared;
use crate::dialect::{Dialect, OpDef};
use crate::graph::OpName;
use crate::interned::Interner;
use crate::text::FormatFacts;

/// What a context knows about one op name.
pub(crate) struct OpInfo {
    pub(crate) name: Box<str>,
    pub(crate) def: Option<&'static OpDef>,
    /// The dialect that the name starts with, if that is registered.
    pub(crate) dialect: Option<Registered>,
    // Boxed, since start-up pays for the room of every op and a program uses few of them.
    pub(crate) prepared: OnceLock<Box<Prepared>>,
    pub(crate) format: OnceLock<Box<FormatFacts>>,
}

impl OpInfo {
    fn new(name: Box<str>, def: Option<&'static OpDef>, dialect: Option<Registered>) -> Self {
        Self { name, def, dialect, prepared: OnceLock::new(), format: OnceLock::new() }
    }
}

#[derive(Default)]
pub(super) struct OpTable {
    /// The names that were known at the last registration. Nearly every question about an op comes
    /// here, so this is a plain table.
    settled: Vec<OpInfo>,
    numbers: FxHashMap<Box<str>, OpName>,
    /// The names that have been met since. Their numbers follow those of `settled`.
    recent: Interner<OpInfo>,
}

impl OpTable {
    /// Adds the ops of the latest of `dialects`.
    pub(super) fn register(&mut self, ops: &[&'static OpDef], dialects: &Dialects) {
        for info in std::mem::take(&mut self.recent).iter() {
            self.settle(&info.name);
        }
        for &def in ops {
            let name = self.settle(def.name());
            self.settled[name.0 as usize].def = Some(def);
        }
        // No IR borrows the context now, so nothing relies on what was found without this dialect.
        for info in &mut self.settled {
            let dialect = info.dialect.or_else(|| dialects.of(&info.name));
            *info = OpInfo::new(std::mem::take(&mut info.name), info.def, dialect);
        }
    }

    /// Forgets the ops of a dialect that another is about to replace. Their names stay.
    pub(super) fn forget(&mut self, old: &Dialect) {
        for info in &mut self.settled {
            if info.dialect.is_some_and(|it| std::ptr::eq(it.dialect, old)) {
                (info.def, info.dialect) = (None, None);
            }
        }
    }

    /// Makes some registered ops those of a part of their dialect.
    pub(super) fn assign(&mut self, ops: &[&'static OpDef], part: Registered) {
        for op in ops {
            let name = self.settle(op.name());
            self.settled[name.0 as usize].dialect = Some(part);
        }
    }

    fn settle(&mut self, name: &str) -> OpName {
        *self.numbers.entry(name.into()).or_insert_with(|| {
            self.settled.push(OpInfo::new(name.into(), None, None));
            OpName(self.settled.len() as u32 - 1)
        })
    }

    pub(super) fn def(&self, name: &str) -> Option<&'static OpDef> {
        self.info(*self.numbers.get(name)?).def
    }

    pub(super) fn intern(
        &self,
        name: &str,
        dialect: impl FnOnce() -> Option<Registered>,
    ) -> OpName {
        if let Some(&known) = self.numbers.get(name) {
            return known;
        }
        let describe = |_| OpInfo::new(name.into(), None, dialect());
        OpName(self.settled.len() as u32 + self.recent.intern_with(Spelling(name), describe))
    }

    #[inline]
    pub(super) fn info(&self, name: OpName) -> &OpInfo {
        self.settled.get(name.0 as usize).unwrap_or_else(|| self.recent_info(name))
    }

    #[cold]
    fn recent_info(&self, name: OpName) -> &OpInfo {
        self.recent.get(name.0 - self.settled.len() as u32)
    }
}

#[derive(Hash)]
struct Spelling<'a>(&'a str);

impl Equivalent<OpInfo> for Spelling<'_> {
    fn equivalent(&self, info: &OpInfo) -> bool {
        *self.0 == *info.name
    }
}
