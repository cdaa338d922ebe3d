//! A dialect that several files make up.
//!
//! The tables of each file number their constraints and directives from zero. So each member stays
//! with the part that brought it, and the dialect under the name only lists them all.

use super::{Context, DefInfo, Registered, Registration};
use crate::dialect::{Dialect, ParamDef};

impl Context {
    /// Gives the open dialect of its name those members of `part` that it lacks. It does nothing if
    /// there is no such dialect. The joined lists stay in memory until the process ends.
    #[doc(hidden)]
    pub fn add_part(&mut self, part: &'static Dialect) {
        let Some(whole) = self.dialect(part.name).filter(|it| it.is_open()) else { return };
        self.registrations.0.push(Registration::Part(part));
        let owner = self.dialects.push_part(part);
        let ops = part.ops.iter().copied().filter(|op| self.op_def(op.name()).is_none());
        let ops: Vec<_> = ops.collect();
        let lists = [
            (&mut self.type_defs, whole.types, part.types),
            (&mut self.attr_defs, whole.attrs, part.attrs),
        ];
        let defs = lists.map(|(table, known, offered)| {
            let mut all = known.to_vec();
            for &def in offered {
                table.entry(def.name()).or_insert_with(|| {
                    all.push(def);
                    DefInfo { part: Some(owner), ..DefInfo::new(def) }
                });
            }
            &*all.leak()
        });
        let joined = whole.with_members([whole.ops, &ops].concat().leak(), defs);
        self.dialects.insert(Box::leak(Box::new(joined)));
        self.ops.register(&ops, &self.dialects);
        self.ops.assign(&ops, owner);
        self.forget_conclusions();
    }

    /// The dialect, or the part of it, whose tables hold a type or attribute.
    pub(crate) fn dialect_of_def(&self, def: &ParamDef) -> Option<Registered> {
        self.def_info(def).and_then(|info| info.part).or_else(|| self.dialect_of(def.name()))
    }
}
