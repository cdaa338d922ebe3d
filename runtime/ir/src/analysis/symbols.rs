//! Finding ops by the names that they define.

use opsmith_spec::Trait;
use rustc_hash::FxHashMap;

use crate::base::Cast;
use crate::graph::{Op, OpId};
use crate::interned::{StringAttr, SymbolRefAttr};

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Anything, also outside this IR.
    Public,
    /// Only ops in the same symbol table.
    Private,
    /// Any op of this IR.
    Nested,
}

impl<'a> Op<'a> {
    /// The name of the symbol that it defines.
    pub fn symbol_name(self) -> Option<&'a str> {
        Some(self.attr("sym_name")?.cast::<StringAttr>()?.value())
    }

    /// Who may refer to the symbol that it defines.
    pub fn visibility(self) -> Visibility {
        match self.attr("sym_visibility").and_then(StringAttr::cast).map(StringAttr::value) {
            Some("private") => Visibility::Private,
            Some("nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    /// This op if it is a symbol table, or else the nearest one around it.
    pub fn symbol_table(self) -> Option<Self> {
        std::iter::once(self).chain(self.ancestors()).find(|op| op.has_trait(Trait::SymbolTable))
    }
}

/// The symbols of each table, indexed when it is first searched.
///
/// It does not see symbols that are added or renamed after that.
#[derive(Debug, Default)]
pub struct SymbolTables {
    tables: FxHashMap<OpId, FxHashMap<Box<str>, OpId>>,
}

impl SymbolTables {
    /// Nothing is indexed yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The op that `@name` means to `user`: the one in the nearest symbol table.
    ///
    /// An unknown op around `user` may or may not be a table, so it is searched and looked past.
    pub fn lookup<'a>(&mut self, user: Op<'a>, name: &str) -> Option<Op<'a>> {
        for scope in std::iter::once(user).chain(user.ancestors()) {
            if scope.has_trait(Trait::SymbolTable) {
                return self.lookup_in(scope, name);
            }
            if !scope.is_registered()
                && let Some(found) = self.lookup_in(scope, name)
            {
                return Some(found);
            }
        }
        None
    }

    /// The op that a reference such as `@outer::@inner` means to `user`.
    pub fn resolve<'a>(&mut self, user: Op<'a>, symbol: SymbolRefAttr<'_>) -> Option<Op<'a>> {
        let mut found = self.lookup(user, symbol.root().value())?;
        for name in symbol.path().skip(1) {
            if !found.may_have_trait(Trait::SymbolTable) {
                return None;
            }
            found = self.lookup_in(found, name.value())?;
        }
        Some(found)
    }

    /// The op that defines `name` directly inside `table`.
    pub fn lookup_in<'a>(&mut self, table: Op<'a>, name: &str) -> Option<Op<'a>> {
        let symbols = self.tables.entry(table.id()).or_insert_with(|| {
            let mut symbols = FxHashMap::default();
            for op in table.regions().flat_map(|region| region.ops()) {
                if let Some(name) = op.symbol_name() {
                    symbols.entry(name.into()).or_insert(op.id());
                }
            }
            symbols
        });
        symbols.get(name).map(|&op| table.ir().op(op)).filter(|op| !op.is_erased())
    }
}
