//! Finding ops by the names that they define.

use opsmith_spec::Trait;
use rustc_hash::{FxHashMap, FxHashSet};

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
/// It sees a symbol that is added or renamed after that only through [`add`](Self::add).
#[derive(Debug, Default)]
pub struct SymbolTables {
    tables: FxHashMap<Table, FxHashMap<Box<str>, OpId>>,
    /// The names that [`unique_name`](Self::unique_name) has given out.
    reserved: FxHashSet<(Table, String)>,
    last_suffix: u64,
}

/// A symbol table, and how many steps its IR is from the whole one: a nested pass sees several.
type Table = (OpId, usize);

fn key(table: Op<'_>) -> Table {
    (table.id(), table.ir().depth())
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

    /// Indexes a symbol that has been put in its table, or renamed.
    pub fn add(&mut self, symbol: Op<'_>) {
        let (Some(table), Some(name)) = (symbol.parent_op(), symbol.symbol_name()) else { return };
        if let Some(symbols) = self.tables.get_mut(&key(table)) {
            symbols.insert(name.into(), symbol.id());
        }
    }

    /// A name that no symbol of `table` has, and that this has not given out for it before: `stem`,
    /// or that with a number.
    pub fn unique_name(&mut self, table: Op<'_>, stem: &str) -> String {
        let mut name = stem.to_owned();
        while self.lookup_in(table, &name).is_some()
            || !self.reserved.insert((key(table), name.clone()))
        {
            name = format!("{stem}_{}", self.last_suffix);
            self.last_suffix += 1;
        }
        name
    }

    /// The op that defines `name` directly inside `table`.
    pub fn lookup_in<'a>(&mut self, table: Op<'a>, name: &str) -> Option<Op<'a>> {
        let symbols = self.tables.entry(key(table)).or_insert_with(|| {
            let mut symbols = FxHashMap::default();
            for op in table.regions().flat_map(|region| region.ops()) {
                if let Some(name) = op.symbol_name() {
                    symbols.entry(name.into()).or_insert(op.id());
                }
            }
            symbols
        });
        match symbols.get(name) {
            Some(&op) => Some(table.ir().op(op)).filter(|op| !op.is_erased()),
            None => lookup_outside(table, name),
        }
    }
}

/// Under a nested pass, the other symbols of a table are still in the IR that its op was taken from.
fn lookup_outside<'a>(table: Op<'a>, name: &str) -> Option<Op<'a>> {
    let outside = table.ir().outside.as_ref()?;
    let &(_, original) = outside.shells.iter().find(|&&(shell, _)| shell == table.id())?;
    let found = (outside.lookup)(original, name).map(|found| outside.ir.op(found));
    found.or_else(|| lookup_outside(outside.ir.op(original), name))
}
