//! The hooks of `scf.execute_region` and `scf.index_switch`.

use std::collections::HashSet;

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Edge, RegionBranch, Verify};
use opsmith_ir::spec::Trait;
use opsmith_ir::{
    AttrId, Block, BlockPoint, Id, InsertPoint, Op, OpId, OpState, Parser, Printer, Region,
    RegionId, RegionStyle, Result, Rewriter, Type,
};

use super::{ExecuteRegionOp, IndexSwitchOp, ScfDialect, SwitchCasesDirective, YieldOp};
use crate::arith::known_int;
use crate::cf::BranchOp;
use crate::regions::{edges_of_choice, inline, simplify_results, terminator};

impl CustomSyntax for ExecuteRegionOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        state.result_types.extend(parser.eat_arrow_types()?.into_iter().map(Type::id));
        if parser.eat("no_inline") {
            state.set_attr(parser.context(), "no_inline", AttrId::UNIT);
        }
        state.regions.push(parser.region(&[])?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        if !self.results().is_empty() {
            printer.arrow_types(self.results().types());
        }
        printer.text(if self.no_inline() { " no_inline " } else { " " });
        printer.region(self.body(), RegionStyle::default()).attr_dict(*self, &["no_inline"]);
    }
}

impl Verify for ExecuteRegionOp<'_> {
    fn verify(self) -> Result {
        if self.body().is_empty() {
            return Err(self.error("region needs to have at least one block"));
        }
        if !self.body().arguments().is_empty() {
            return Err(self.error("region cannot have any arguments"));
        }
        Ok(())
    }
}

impl RegionBranch for ExecuteRegionOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        Edge::leaving(self.body(), None, self.results()).collect()
    }
}

impl Canonicalize for ExecuteRegionOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (op, body) = (op.into(), view.body().id());
        let only_last = view.body().only_block().and_then(Block::last_op);
        let takes_blocks = |parent: Op<'_>| {
            parent.has_trait(Trait::FunctionOpInterface) || parent.is::<ExecuteRegionOp>()
        };
        match view.no_inline() {
            false if only_last.is_some_and(Op::is::<YieldOp>) => inline(rewriter, op, body, &[]),
            false if view.parent_op().is_some_and(takes_blocks) => {
                // Taking those of a block from the last, no op moves twice.
                let rest = std::iter::successors(Some(*view), |op| op.next());
                let rest =
                    rest.filter_map(Op::cast::<ExecuteRegionOp>).filter(|it| !it.no_inline());
                let rest: Vec<_> = rest.map(|it| (it.id().into(), it.body().id())).collect();
                rest.into_iter().rev().try_for_each(|(op, body)| {
                    inline_blocks(op, body, &mut Rewriter::new(rewriter, op))
                })
            }
            _ => simplify_results(rewriter, op).map(drop),
        }
    }
}

/// Makes the blocks of a region part of the region around, with branches in place of the yields.
fn inline_blocks(op: OpId, body: RegionId, rewriter: &mut Rewriter<'_, '_>) -> Result {
    let (view, region) = (rewriter.op(op), rewriter.region(body));
    let (Some(before), Some(entry)) = (view.block().map(Block::id), region.entry().map(Block::id))
    else {
        return Ok(());
    };
    let yields = region.blocks().filter_map(Block::last_op).filter(|last| last.is::<YieldOp>());
    let yields: Vec<_> = yields.map(|last| (last.id(), last.operands().ids().to_vec())).collect();
    let (types, location): (Vec<_>, _) =
        (view.results().types().map(Type::id).collect(), view.location());

    let after = rewriter.split_block(op)?;
    let results: Vec<_> =
        types.into_iter().map(|ty| rewriter.add_argument(after, ty, location)).collect();
    BranchOp::build(&mut rewriter.at(InsertPoint::End(before)), &[], entry)?;
    for (last, values) in yields {
        BranchOp::build(&mut Rewriter::new(rewriter, last), &values, after)?;
        rewriter.erase_op(last)?;
    }
    rewriter.move_blocks(body, BlockPoint::Before(after))?;
    rewriter.replace_op(op, &results)
}

impl SwitchCasesDirective for ScfDialect {
    fn parse(parser: &mut Parser<'_>) -> Result<(Vec<i64>, Vec<RegionId>)> {
        let (mut values, mut regions) = (Vec::new(), Vec::new());
        while parser.eat("case") {
            values.push(parser.integer()?);
            regions.push(parser.region(&[])?);
        }
        Ok((values, regions))
    }

    fn print<'a>(printer: &mut Printer<'_>, values: &'a [i64], regions: &[Region<'a>]) {
        for (value, &region) in values.iter().zip(regions) {
            write!(printer.newline(), "case {value} ").region(region, RegionStyle::default());
        }
    }
}

impl Verify for IndexSwitchOp<'_> {
    fn verify(self) -> Result {
        let (regions, values) = (self.case_regions().len(), self.cases().len());
        if regions != values {
            return Err(self.error(format!("has {regions} case regions but {values} case values")));
        }
        let mut seen = HashSet::new();
        if let Some(value) = self.cases().iter().find(|&value| !seen.insert(value)) {
            return Err(self.error(format!("has duplicate case value: {value}")));
        }
        self.check_region(self.default_region(), "default region")?;
        let mut cases = self.case_regions().enumerate();
        cases.try_for_each(|(index, region)| {
            self.check_region(region, &format!("case region #{index}"))
        })
    }
}

impl IndexSwitchOp<'_> {
    fn check_region(self, region: Region<'_>, name: &str) -> Result {
        let Some(last) = terminator(region) else { return Ok(()) };
        if last.name() != "scf.yield" {
            let found = last.name();
            return Err(
                self.error(format!("expected region to end with scf.yield, but got {found}"))
            );
        }
        let (wanted, given) = (self.results().len(), last.operands().len());
        if wanted != given {
            let message = format!(
                "expected each region to return {wanted} values, but {name} returns {given}"
            );
            return Err(self.error(message).note_at(last.position(), "see yield operation here"));
        }
        let mut pairs = self.results().types().zip(last.operands().types()).enumerate();
        let Some((index, (wanted, given))) = pairs.find(|(_, (wanted, given))| wanted != given)
        else {
            return Ok(());
        };
        let error = self.error(format!("expected result #{index} of each region to be '{wanted}'"));
        Err(error.note_at(last.position(), format!("{name} returns '{given}' here")))
    }
}

impl RegionBranch for IndexSwitchOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        edges_of_choice(**self)
    }

    fn may_take(&self, edge: &Edge<'_>) -> bool {
        edge.to.zip(self.taken_region()).is_none_or(|(region, taken)| region == taken)
    }
}

impl<'a> IndexSwitchOp<'a> {
    fn taken_region(self) -> Option<Region<'a>> {
        let key = known_int(self.arg())?.to_i64()?;
        let case = self.cases().iter().zip(self.case_regions()).find(|(value, _)| **value == key);
        Some(case.map_or(self.default_region(), |(_, region)| region))
    }
}

impl Canonicalize for IndexSwitchOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let taken = rewriter.get(op).and_then(IndexSwitchOp::taken_region);
        match taken.filter(|region| region.arguments().is_empty()).map(Region::id) {
            Some(region) => inline(rewriter, op.into(), region, &[]),
            None => simplify_results(rewriter, op.into()).map(drop),
        }
    }
}
