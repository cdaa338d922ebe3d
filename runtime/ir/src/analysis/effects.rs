//! What an op does besides computing its results.

use opsmith_spec::{Effect, Trait};

use crate::base::recurse;
use crate::graph::{Op, Region};

impl Op<'_> {
    /// Whether it, with the ops that it runs, is known to leave memory alone.
    pub fn has_no_effects(self) -> bool {
        self.effects_are(&|_, _| false)
    }

    /// Whether it may have this effect on memory. An unknown op may have any.
    pub fn may_have_effect(self, effect: Effect) -> bool {
        !self.effects_are(&|_, other| other != effect)
    }

    /// Whether it could be erased if nothing used its results.
    pub fn is_removable(self) -> bool {
        let is_symbol = self.has_trait(Trait::Symbol);
        let goes_unseen = |op: Op<'_>, effect| match effect {
            Effect::Read => true,
            Effect::Allocate => !op.results().is_empty(),
            Effect::Free | Effect::Write => false,
        };
        !is_symbol && !self.may_have_trait(Trait::Terminator) && self.effects_are(&goes_unseen)
    }

    /// Whether it can be erased as it is.
    #[inline]
    pub fn is_dead(self) -> bool {
        !self.is_used() && self.is_removable()
    }

    /// Whether all its effects are known, and each is `allowed`.
    pub(crate) fn effects_are(self, allowed: &dyn Fn(Op<'_>, Effect) -> bool) -> bool {
        let is_recursive = self.has_trait(Trait::HasRecursiveMemoryEffects);
        let own = match self.def().and_then(|def| def.memory_effects) {
            Some(effects) if self.check_declared().is_ok() => Some(effects(self)),
            Some(_) => None,
            None => self.def().and_then(|def| def.effects),
        };
        let nested = || {
            let mut ops = self.regions().flat_map(Region::ops);
            recurse(|| ops.all(|op| op.effects_are(allowed)))
        };
        own.map_or(is_recursive, |own| own.iter().all(|&effect| allowed(self, effect)))
            && (!is_recursive || nested())
    }
}
