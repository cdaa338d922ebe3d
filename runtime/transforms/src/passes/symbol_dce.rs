//! Erases the symbols that nothing can reach.

use opsmith_ir::passes::Transform;
use opsmith_ir::{Ir, Op, OpId, Region, Result, SymbolTables, Trait, Visibility};
use rustc_hash::FxHashSet;

use super::SymbolDce;

impl Transform for SymbolDce {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let table = ir.op(root);
        let message = "was scheduled to run under SymbolDCE, but does not define a symbol table";
        table.require(table.has_trait(Trait::SymbolTable), message)?;
        let dead = dead_symbols(table, |_| true);
        self.statistics.num_dce += dead.len() as u64;
        ir.erase_ops(&dead)
    }
}

/// The outermost symbols inside `root` that `may_go` picks, and that nothing which stays refers to.
pub(super) fn dead_symbols(root: Op<'_>, may_go: impl Fn(Op<'_>) -> bool) -> Vec<OpId> {
    let (mut symbols, mut live) = (SymbolTables::new(), FxHashSet::default());
    let (mut doubtful, mut pending) = (Vec::new(), vec![root]);
    while let Some(op) = pending.pop() {
        for reference in op.symbol_refs() {
            let path = symbols.referents(op, reference).into_iter();
            let path = path.filter(|&symbol| is_discardable(symbol, root) && may_go(symbol));
            pending.extend(path.filter(|&it| root.contains(it) && live.insert(it.id())));
        }
        for inner in op.regions().flat_map(Region::ops) {
            match is_discardable(inner, root) && may_go(inner) {
                true => doubtful.push(inner.id()),
                false => pending.push(inner),
            }
        }
    }
    doubtful.retain(|symbol| !live.contains(symbol));
    doubtful
}

/// Whether an op is a symbol that only what is inside `root` can refer to.
pub(super) fn is_discardable(op: Op<'_>, root: Op<'_>) -> bool {
    if op == root || !op.has_trait(Trait::Symbol) || op.symbol_name().is_none() || op.is_used() {
        return false;
    }
    match op.visibility() {
        Visibility::Public => false,
        Visibility::Private => true,
        Visibility::Nested => {
            let is_closed = |table: Op<'_>| {
                table.parent_op().is_none()
                    || table.symbol_name().is_none()
                    || table.visibility() == Visibility::Private
            };
            op.ancestors().take_while(|&table| root.contains(table)).any(is_closed)
        }
    }
}
