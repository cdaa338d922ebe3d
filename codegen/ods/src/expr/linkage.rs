//! What expressions refer to outside themselves: coded functions, and other dialects' views.

use opsmith_spec::{Class, HookRef};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::StageContext;
use crate::fields::Fields;
use crate::index::owner;
use crate::model::{Body, CodedFunction, Import, Kind};

type Parameters<'a> = Vec<(&'a str, Kind)>;

/// Equal functions are kept once, no two have one name, and each import is listed once.
#[derive(Default)]
pub(super) struct Linkage<'a> {
    pub(super) functions: Vec<CodedFunction<'a>>,
    pub(super) imports: Vec<Import<'a>>,
    hooks: FxHashMap<(Body<'a>, Parameters<'a>), HookRef<'a>>,
    names: FxHashSet<&'a str>,
    /// For each name that was asked for, the last number that was put after it.
    last_numbers: FxHashMap<&'a str, usize>,
}

impl<'a> Linkage<'a> {
    pub(super) fn function(
        &mut self,
        cx: StageContext<'a, '_>,
        function: CodedFunction<'a>,
    ) -> HookRef<'a> {
        *self.hooks.entry((function.body, function.parameters.clone())).or_insert_with(|| {
            let mut name = function.name;
            let number = self.last_numbers.entry(name).or_insert(1);
            while !self.names.insert(name) {
                *number += 1;
                name = cx.keep(&format!("{}{number}", function.name));
            }
            let hook = HookRef(self.functions.len() as u16, name);
            self.functions.push(CodedFunction { name, ..function });
            hook
        })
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
