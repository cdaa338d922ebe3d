//! What an op does besides computing its results.

use opsmith_spec::{Effect, Trait};
use rustc_hash::FxHashMap;

use crate::base::recurse;
use crate::graph::{Op, OpId, Region};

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
        let goes_unseen = |op: Op<'_>, effect| match effect {
            Effect::Read => true,
            Effect::Allocate => !op.results().is_empty(),
            Effect::Free | Effect::Write => false,
        };
        !self.is_anchored() && self.effects_are(&goes_unseen)
    }

    /// Whether it is needed for its place or its name, whatever it does.
    fn is_anchored(self) -> bool {
        self.has_trait(Trait::Symbol) || self.may_have_trait(Trait::Terminator)
    }

    /// Whether it can be erased as it is.
    #[inline]
    pub fn is_dead(self) -> bool {
        !self.is_used() && self.is_removable()
    }

    /// Whether all its effects are known, and each is `allowed`.
    fn effects_are(self, allowed: &dyn Fn(Op<'_>, Effect) -> bool) -> bool {
        let is_recursive = self.has_trait(Trait::HasRecursiveMemoryEffects);
        let own = self.own_effects();
        let nested = || {
            let mut ops = self.regions().flat_map(Region::ops);
            recurse(|| ops.all(|op| op.effects_are(allowed)))
        };
        own.map_or(is_recursive, |own| own.iter().all(|&effect| allowed(self, effect)))
            && (!is_recursive || nested())
    }

    /// The effects that it states, leaving aside the ops inside it.
    pub(super) fn own_effects(self) -> Option<&'static [Effect]> {
        let def = self.def()?;
        match def.memory_effects {
            Some(hook) if self.check_declared().is_ok() => Some((hook.effects)(self)),
            Some(_) => None,
            None => def.effects,
        }
    }
}

/// The effects of ops with regions, each worked out once, so that asking about every op of a deep
/// nest takes no longer than asking about the outermost.
///
/// It stays right while ops move and go, but not once an op gains one with effects.
#[derive(Debug, Default)]
pub struct Effects {
    holders: FxHashMap<OpId, EffectSummary>,
}

/// What an op may do, with the ops that it runs. An unknown op may do all of it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct EffectSummary {
    /// It reads memory.
    pub reads: bool,
    /// It allocates memory, and hands that to a result.
    pub allocates: bool,
    /// It writes or frees memory, or has another effect that is seen whatever uses its results.
    pub is_observable: bool,
    /// It may not end, or may have undefined behaviour, so it must not run where it would not have.
    pub may_fail: bool,
}

impl EffectSummary {
    /// Whether it leaves memory alone.
    pub fn has_no_effects(self) -> bool {
        !(self.reads || self.allocates || self.is_observable)
    }

    fn own(op: Op<'_>) -> Self {
        let may_fail = match op.def().and_then(|def| def.speculate) {
            Some(is_speculatable) => op.check_declared().is_err() || !is_speculatable(op),
            None => {
                !op.has_trait(Trait::AlwaysSpeculatable)
                    && !op.has_trait(Trait::RecursivelySpeculatable)
            }
        };
        let effects = match op.own_effects() {
            Some(effects) => effects,
            None if op.has_trait(Trait::HasRecursiveMemoryEffects) => &[],
            None => &[Effect::Read, Effect::Allocate, Effect::Write],
        };
        let mut summary = Self { may_fail, ..Self::default() };
        for effect in effects {
            match effect {
                Effect::Read => summary.reads = true,
                Effect::Allocate if !op.results().is_empty() => summary.allocates = true,
                Effect::Allocate | Effect::Write | Effect::Free => summary.is_observable = true,
            }
        }
        summary
    }
}

impl Effects {
    /// Nothing is worked out yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What an op may do.
    #[inline]
    pub fn of(&mut self, op: Op<'_>) -> EffectSummary {
        if op.regions().len() == 0 { EffectSummary::own(op) } else { self.of_holder(op) }
    }

    /// What [`Op::is_removable`] says.
    pub fn is_removable(&mut self, op: Op<'_>) -> bool {
        !op.is_anchored() && !self.of(op).is_observable
    }

    fn of_holder(&mut self, op: Op<'_>) -> EffectSummary {
        if let Some(&known) = self.holders.get(&op.id()) {
            return known;
        }
        let mut summary = EffectSummary::own(op);
        let has_their_effects = op.has_trait(Trait::HasRecursiveMemoryEffects);
        let fails_with_them = !op.has_trait(Trait::AlwaysSpeculatable) && !summary.may_fail;
        let inner_ops = op.regions().flat_map(Region::ops);
        for inner in inner_ops.take_while(|_| has_their_effects || fails_with_them) {
            let inner = recurse(|| self.of(inner));
            summary.reads |= has_their_effects && inner.reads;
            summary.allocates |= has_their_effects && inner.allocates;
            summary.is_observable |= has_their_effects && inner.is_observable;
            summary.may_fail |= fails_with_them && inner.may_fail;
        }
        self.holders.insert(op.id(), summary);
        summary
    }
}
