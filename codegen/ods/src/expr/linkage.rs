//! What expressions refer to outside themselves: coded functions, and other dialects' views.

use opsmith_spec::{Class, Expr, Function, HookRef};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::StageContext;
use crate::fields::Fields;
use crate::index::owner;
use crate::model::{Body, CodedFunction, Extent, Import, Kind};

/// What makes two functions the same.
type Identity<'a> = (Body<'a>, Vec<(&'a str, Kind)>);

/// Equal functions are kept once, and each import is listed once.
#[derive(Default)]
pub(super) struct Linkage<'a> {
    pub(super) functions: Vec<CodedFunction<'a>>,
    pub(super) imports: Vec<Import<'a>>,
    wholes: FxHashMap<Identity<'a>, HookRef<'a>>,
    whole_names: FxHashSet<&'a str>,
    /// For each name of a whole that was asked for, the last number that was put after it.
    last_numbers: FxHashMap<&'a str, usize>,
    /// Leaves are named apart, so that they never move the name of a whole, which is released.
    leaves: FxHashMap<(Identity<'a>, Kind), HookRef<'a>>,
}

impl<'a> Linkage<'a> {
    /// The function for a whole predicate, type rule or call.
    pub(super) fn function(
        &mut self,
        cx: StageContext<'a, '_>,
        function: CodedFunction<'a>,
    ) -> HookRef<'a> {
        *self.wholes.entry((function.body, function.parameters.clone())).or_insert_with(|| {
            let mut name = function.name;
            let number = self.last_numbers.entry(name).or_insert(1);
            while !self.whole_names.insert(name) {
                *number += 1;
                name = cx.keep(&format!("{}{number}", function.name));
            }
            let hook = HookRef(self.functions.len() as u16, name);
            self.functions.push(CodedFunction { name, ..function });
            hook
        })
    }

    /// The function for one leaf of a predicate.
    pub(super) fn leaf(
        &mut self,
        cx: StageContext<'a, '_>,
        function: CodedFunction<'a>,
    ) -> HookRef<'a> {
        let identity = ((function.body, function.parameters.clone()), function.returns);
        if let Some(&known) = self.leaves.get(&identity) {
            return known;
        }
        let (mut name, mut number) = (function.name, 1);
        while self.leaves.values().any(|other| other.1 == name) {
            number += 1;
            name = cx.keep(&format!("{}{number}", function.name));
        }
        let hook = HookRef(self.functions.len() as u16, name);
        self.functions.push(CodedFunction { name, ..function });
        self.leaves.insert(identity, hook);
        hook
    }

    /// Drops the leaves after the first `count` functions, which nothing came to call.
    pub(super) fn rewind(&mut self, count: usize) {
        // Inline Rust may be among them, and keeps its place.
        while self.functions.len() > count
            && self.functions.pop_if(|last| matches!(last.extent, Extent::Leaf(_))).is_some()
        {
        }
        self.leaves.retain(|_, hook| usize::from(hook.0) < self.functions.len());
    }

    /// What to call for C++ that an earlier release made the hook `whole` of, with these
    /// `arguments`, and that now comes to `finer`.
    pub(super) fn refine(
        &mut self,
        cx: StageContext<'a, '_>,
        whole: CodedFunction<'a>,
        arguments: &'a [Expr<'a>],
        finer: Expr<'a>,
    ) -> Expr<'a> {
        if let Expr::Hook(leaf, given) = finer
            && given == arguments
            && self.merge(leaf, &whole)
        {
            return finer;
        }
        let whole = self.function(cx, CodedFunction { extent: Extent::Superseded, ..whole });
        finer.for_each_hook(&mut |hook| {
            if let Some(leaf) = self.functions.get_mut(usize::from(hook.0))
                && let Extent::Leaf(wholes) = &mut leaf.extent
                && !wholes.contains(&whole.0.into())
            {
                wholes.push(whole.0.into());
            }
        });
        Expr::Call(Function::HookOr, cx.arena.alloc([Expr::Hook(whole, arguments), finer]))
    }

    /// Makes one function of a leaf and a whole that has nothing else, if they have one name.
    fn merge(&mut self, leaf: HookRef<'a>, whole: &CodedFunction<'a>) -> bool {
        let identity = (whole.body, whole.parameters.clone());
        if let Some(&known) = self.wholes.get(&identity) {
            return known == leaf;
        }
        let Some(function) = self.functions.get_mut(usize::from(leaf.0)) else { return false };
        let is_same = (function.name, function.returns) == (whole.name, whole.returns)
            && function.parameters == whole.parameters;
        if !is_same || !self.whole_names.insert(whole.name) {
            return false;
        }
        (function.body, function.extent) = (whole.body, Extent::Whole);
        self.wholes.insert(identity, leaf);
        true
    }

    /// The class of a dialect's type or attribute. Its Rust view is imported, if it has one.
    pub(super) fn class(&mut self, cx: StageContext<'a, '_>, kind: Kind, name: &str) -> Class<'a> {
        debug_assert!(matches!(kind, Kind::Type | Kind::Attr));
        let name = cx.keep(name);
        if let Some(def) = cx.catalog.def_named(kind, name)
            && !self.imports.iter().any(|import| (import.kind, import.name) == (kind, name))
            && let Some(home) = owner(def).and_then(|dialect| cx.home(dialect))
        {
            let class = cx.keep(def.text("cppClassName"));
            self.imports.push(Import { kind, name, home, class });
        }
        if kind == Kind::Type { Class::DialectType(name) } else { Class::DialectAttr(name) }
    }
}
