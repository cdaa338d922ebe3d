//! Checks that IR is valid.
//!
//! The order is MLIR's, so that both report the same first error. For each op:
//! 1. the attributes that a dialect's name claims;
//! 2. its structure, declared constraints and traits, then its `Verify` hook;
//! 3. its blocks: a branch comes last and stays in its region, and a terminator ends each;
//! 4. the ops inside it, those isolated from above last;
//! 5. the traits that rely on those, then its `VerifyRegions` hook;
//! 6. if it is isolated from above, that each definition inside it dominates its uses.
//!
//! Most ops have only declared checks, and skip the rest. A check that is added here for a trait or
//! a hook must also be listed in `declared::prepared::has_checks_in_verifier`.

mod edited;
mod flow;
mod function;
mod print;
mod scopes;
mod symbols;

use opsmith_spec::Trait;

pub use self::edited::Edited;
use crate::base::{Diagnostic, IdSet, Result, map_on_threads, recurse};
use crate::context::Registered;
use crate::declared;
use crate::graph::{Block, Op, OpId, Region};
use crate::text::PrintOptions;

/// Starting a thread for fewer costs more than it saves.
const MIN_OPS_PER_THREAD: usize = 32;

impl Op<'_> {
    /// Checks this op and all ops inside it, and returns the first error.
    pub fn verify(self) -> Result {
        self.errors().into_iter().next().map_or(Ok(()), Err)
    }

    /// Checks this op and all ops inside it. Each op that is isolated from above, such as a
    /// function, is checked up to its first error, whatever is wrong with its siblings.
    pub fn errors(self) -> Vec<Diagnostic> {
        self.errors_trusting(IdSet::default())
    }

    /// Does what [`errors`](Self::errors) does, but takes some isolated ops inside it to be valid.
    pub(crate) fn errors_trusting(self, trusted: IdSet<OpId>) -> Vec<Diagnostic> {
        let may_share = self.context().allows_threads;
        let mut verifier = Verifier { may_share, trusted, ..Verifier::default() };
        self.ir().with_ordered_notices(|| verifier.isolated(self));
        verifier.errors
    }
}

#[derive(Default)]
struct Verifier {
    errors: Vec<Diagnostic>,
    /// Whether it may hand isolated ops to other threads.
    may_share: bool,
    trusted: IdSet<OpId>,
}

/// The verifier has an error, and leaves the isolated op that it is in.
struct Reported;

impl Verifier {
    fn report(&mut self, result: Result) -> Result<(), Reported> {
        result.map_err(|error| {
            self.errors.push(error);
            Reported
        })
    }

    fn isolated(&mut self, op: Op<'_>) {
        if scopes::all_uses_are_sound(op) {
            _ = self.op(op, true);
        } else if self.op(op, false).is_ok() {
            _ = self.report(scopes::check_dominance(op));
        }
    }

    fn op(&mut self, op: Op<'_>, has_sound_uses: bool) -> Result<(), Reported> {
        self.report(check_before_regions(op))?;
        if op.regions().len() > 0 {
            recurse(|| self.regions(op))?;
        }
        self.report(check_after_regions(op, has_sound_uses))
    }

    fn regions(&mut self, op: Op<'_>) -> Result<(), Reported> {
        let mut isolated = Vec::new();
        for block in op.regions().flat_map(Region::blocks) {
            self.report(check_branches(block))?;
            for inner in block.ops() {
                if inner.regions().len() > 0 && inner.has_trait(Trait::IsolatedFromAbove) {
                    isolated.push(inner);
                } else if !inner.is_valid_by_signature() {
                    self.op(inner, false)?;
                }
            }
            self.report(check_terminator(block))?;
        }
        isolated.retain(|inner| !self.trusted.contains(inner.id()));
        let earlier = self.errors.len();
        let threads = if self.may_share { isolated.len() / MIN_OPS_PER_THREAD } else { 1 };
        if threads > 1 {
            let errors = map_on_threads(&isolated, threads, |verifier: &mut Self, &inner| {
                verifier.isolated(inner);
                std::mem::take(&mut verifier.errors)
            });
            self.errors.extend(errors.into_iter().flatten());
        } else {
            isolated.into_iter().for_each(|inner| self.isolated(inner));
        }
        if self.errors.len() == earlier { Ok(()) } else { Err(Reported) }
    }
}

fn check_before_regions(op: Op<'_>) -> Result {
    if op.is_erased() {
        return Err(op.error("has been erased"));
    }
    for (name, value) in op.extra_attrs().into_iter().flat_map(|extra| extra.iter()) {
        let name = name.value();
        let dialect = name.split_once('.').and_then(|(prefix, _)| op.context().dialect(prefix));
        let Some(dialect) = dialect else { continue };
        if let Some(verify) = dialect.verify_attribute {
            (verify.on_op)(op, name, value).map_err(|error| op.locate(error))?;
        } else if dialect.promises_attribute_checks {
            op.context().note_unchecked(dialect.name, "VerifyAttributes");
        }
    }
    if let Some(def) = op.def() {
        declared::check_all(op, def)?;
        check_placed_traits(op)?;
        if op.has_trait(Trait::HasOffsetsSizesAndStrides) {
            declared::check_slice(op)?;
        }
        for verify in def.with_families().filter_map(|def| def.verify) {
            verify(op).map_err(|error| op.locate(error))?;
        }
    }
    for (index, region) in op.regions().enumerate() {
        let Some(entry) = region.entry() else { continue };
        if entry.next().is_some() && op.is_graph_region(index) == Some(true) {
            return Err(op.error(format!("expects graph region #{index} to have 0 or 1 blocks")));
        }
        if entry.incoming().next().is_some() {
            return Err(op.plain_error("entry block of region may not have predecessors"));
        }
    }
    Ok(())
}

/// Checks the traits that tie an op to the IR around it.
fn check_placed_traits(op: Op<'_>) -> Result {
    flow::check_branch(op)?;
    if op.has_trait(Trait::Terminator) && (op.block().is_none() || op.next().is_some()) {
        return Err(op.error("must be the last operation in the parent block"));
    }
    if op.has_trait(Trait::Symbol) {
        symbols::check_symbol(op)?;
    }
    if op.has_trait(Trait::FunctionOpInterface) {
        function::check(op)?;
    }
    Ok(())
}

fn check_after_regions(op: Op<'_>, has_sound_uses: bool) -> Result {
    let Some(def) = op.def() else { return check_unregistered(op) };
    if op.regions().len() > 0 {
        for &declared in def.spec.traits {
            if let Trait::ImplicitTerminator(name) = declared {
                check_implicit_terminator(op, name)?;
            }
        }
        if !has_sound_uses && op.has_trait(Trait::IsolatedFromAbove) {
            scopes::check_isolation(op)?;
        }
    }
    if op.has_trait(Trait::SymbolTable) {
        symbols::check_table(op)?;
    }
    if let Some(walk_edges) = def.walk_edges {
        walk_edges(op, &mut |edge, _| flow::check_edge(op, edge))?;
    }
    declared::check_inferred(op)?;
    for verify in def.with_families().filter_map(|def| def.verify_regions) {
        verify(op).map_err(|error| op.locate(error))?;
    }
    Ok(())
}

fn check_unregistered(op: Op<'_>) -> Result {
    match op.info().dialect {
        Some(Registered { dialect, .. }) if dialect.allows_unknown_ops => Ok(()),
        Some(Registered { dialect, .. }) if op.context().may_be_anothers(dialect) => Ok(()),
        Some(Registered { dialect, .. }) => Err(op.plain_error(format!(
            "unregistered operation '{}' found in dialect ('{}') that does not allow unknown \
             operations",
            op.name(),
            dialect.name
        ))),
        None if op.context().allows_unregistered_dialects() => Ok(()),
        None => Err(op.error(
            "created with unregistered dialect. If this is intended, call \
             `Context::allow_unregistered_dialects`, or pass --allow-unregistered-dialect",
        )),
    }
}

fn check_implicit_terminator(op: Op<'_>, name: &'static str) -> Result {
    let mut last_ops = op.regions().filter_map(|region| region.entry()?.last_op());
    let Some(found) = last_ops.find(|last| !declared::is_one_of(*last, &[name], op)) else {
        return Ok(());
    };
    let name = declared::class_of(name);
    let error = op.error(format!("expects regions to end with '{name}', found '{}'", found.name()));
    Err(error.note(format!("in custom textual format, the absence of terminator implies '{name}'")))
}

fn check_branches(block: Block<'_>) -> Result {
    if block.first_op().is_none() && needs_terminator(block) {
        let position = block.parent_op().and_then(Op::position);
        return Err(Diagnostic::error("empty block: expect at least a terminator").or_at(position));
    }
    match block.ops().find(|op| op.successors().len() > 0 && op.next().is_some()) {
        Some(op) => {
            Err(op.plain_error("operation with block successors must terminate its parent block"))
        }
        None => Ok(()),
    }
}

fn check_terminator(block: Block<'_>) -> Result {
    let Some(last) = block.last_op() else { return Ok(()) };
    if last.successors().any(|successor| successor.region() != block.region()) {
        return Err(last.error("branching to block of a different region"));
    }
    if !last.may_have_trait(Trait::Terminator) && needs_terminator(block) {
        let text = last.to_text(PrintOptions::default().generic(true).local_scope(true));
        let gap = if text.trim_end().contains('\n') { "\n" } else { "" };
        return Err(
            last.plain_error(format!("block with no terminator, has {gap}{}", text.trim_end()))
        );
    }
    Ok(())
}

fn needs_terminator(block: Block<'_>) -> bool {
    let is_alone = block.is_entry() && block.next().is_none();
    !(is_alone && block.parent_op().is_none_or(|op| op.may_have_trait(Trait::NoTerminator)))
}
