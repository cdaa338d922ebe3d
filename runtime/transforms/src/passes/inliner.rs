//! Decides which calls to inline, and in what order.
//!
//! Callees come first, so that each is simplified once and copied small. But a private function
//! with one call waits for its caller: along a chain of those, each op would otherwise be copied
//! once for every link.

use opsmith_ir::passes::Transform;
use opsmith_ir::{Ir, Op, OpId, Region, Result, SymbolTables, Trait};
use rustc_hash::FxHashSet;

use super::call_graph::{self, Function, calls_in};
use super::inline_call::Site;
use super::symbol_dce::{dead_symbols, is_discardable};
use super::{ALL, Inliner};
use crate::{Pipeline, calls};

impl Transform for Inliner {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let table = ir.op(root);
        let message = "was scheduled to run under the inliner, but does not define a symbol table";
        table.require(table.has_trait(Trait::SymbolTable), message)?;
        let budget = Some(self.options.max_growth.saturating_add(10 * table.walk().count() as u64));
        let simplify = Pipeline::new().parse_steps(&self.options.default_pipeline, ALL)?;
        erase_dead_functions(ir, root)?;

        let mut symbols = SymbolTables::new();
        let functions = call_graph::callees_first(ir.op(root), &mut symbols);
        let inlinable = functions.iter().filter(|it| !it.is_recursive).map(|it| it.op).collect();
        let (waiting, ready): (Vec<&Function>, Vec<_>) = functions.iter().partition(|it| {
            it.calls == 1 && !it.is_recursive && is_discardable(ir.op(it.op), ir.op(root))
        });
        let inlined = FxHashSet::default();
        let mut run = Inlining { pass: self, simplify, symbols, inlinable, inlined, budget };
        waiting.iter().try_for_each(|function| run.simplify(ir, function.op))?;
        ready.iter().try_for_each(|function| run.function(ir, function.op))?;
        let mut copied = Vec::new();
        for function in waiting.into_iter().rev() {
            match run.inlined.contains(&function.op) {
                true => copied.push(function.op),
                false => run.function(ir, function.op)?,
            }
        }
        erase_dead_functions(ir, root)?;

        // Something other than their call keeps these.
        copied.retain(|&function| !ir.op(function).is_erased());
        copied.into_iter().try_for_each(|function| run.function(ir, function))?;
        erase_dead_functions(ir, root)
    }
}

fn erase_dead_functions(ir: &mut Ir<'_>, root: OpId) -> Result {
    let dead = dead_symbols(ir.op(root), |op| calls::body(op).is_some());
    ir.erase_ops(&dead)
}

struct Inlining<'p> {
    pass: &'p mut Inliner,
    simplify: Pipeline,
    symbols: SymbolTables,
    /// The functions inside the root that do not call themselves.
    inlinable: FxHashSet<OpId>,
    /// Those that have been inlined somewhere.
    inlined: FxHashSet<OpId>,
    /// How many more ops may be copied, until a callee has been too large for that.
    budget: Option<u64>,
}

impl Inlining<'_> {
    /// Simplifying may make a call direct, and inlining may leave more to simplify.
    fn function(&mut self, ir: &mut Ir<'_>, function: OpId) -> Result {
        self.simplify(ir, function)?;
        for _ in 0..self.pass.options.max_iterations {
            if !self.inline_calls(ir, function)? {
                break;
            }
            self.simplify(ir, function)?;
        }
        Ok(())
    }

    fn simplify(&mut self, ir: &mut Ir<'_>, function: OpId) -> Result {
        if !ir.op(function).has_trait(Trait::IsolatedFromAbove) || ir.op(function).is_erased() {
            return Ok(());
        }
        self.simplify.run(ir, function)
    }

    /// Inlines the calls of a function and those that come with them. Tells whether there were any.
    fn inline_calls(&mut self, ir: &mut Ir<'_>, function: OpId) -> Result<bool> {
        let own = calls_in(ir.op(function).regions().flat_map(Region::ops));
        // The last comes first, so that splitting its block moves few ops.
        let mut pending: Vec<_> = own.into_iter().map(|call| (call.id(), 0)).collect();
        let (mut chain, mut on_chain) = (Vec::new(), FxHashSet::from_iter([function]));
        let (mut has_inlined, mut own_size) = (false, size(ir.op(function)));
        while self.budget.is_some()
            && let Some((call, depth)) = pending.pop()
        {
            // A call that was indirect may close a cycle that the call graph did not show.
            chain.drain(depth..).for_each(|callee| _ = on_chain.remove(&callee));
            let Some(callee) = calls::callee(ir.op(call), &mut self.symbols) else { continue };
            if !self.inlinable.contains(&callee.id()) || on_chain.contains(&callee.id()) {
                continue;
            }
            let Some(site) = Site::new(ir.op(call), callee) else { continue };
            if !self.is_small(callee, own_size) || !self.spend(ir.op(function), callee) {
                continue;
            }
            // The call goes, and so does the return.
            own_size += size(callee).saturating_sub(2);
            let callee = callee.id();
            let copies = site.inline(ir)?;
            let copies = copies.into_iter().map(|op| ir.op(op)).filter(|op| !op.is_erased());
            pending.extend(calls_in(copies).into_iter().map(|call| (call.id(), depth + 1)));
            chain.push(callee);
            on_chain.insert(callee);
            self.inlined.insert(callee);
            self.pass.statistics.num_inlined += 1;
            has_inlined = true;
        }
        Ok(has_inlined)
    }

    fn is_small(&self, callee: Op<'_>, caller_size: u64) -> bool {
        match self.pass.options.inlining_threshold {
            u32::MAX => true,
            percent => 100 * size(callee) <= u64::from(percent).saturating_mul(caller_size),
        }
    }

    /// Calls that each call the next twice would double the program at every level.
    fn spend(&mut self, function: Op<'_>, callee: Op<'_>) -> bool {
        self.budget = self.budget.and_then(|left| left.checked_sub(1 + size(callee)));
        if self.budget.is_none() {
            let table = function.symbol_table().unwrap_or(function);
            table.emit_warning("some calls are not inlined: the IR has grown by `max-growth` ops");
        }
        self.budget.is_some()
    }
}

fn size(function: Op<'_>) -> u64 {
    function.walk().skip(1).count() as u64
}
