//! Regions, blocks, their arguments and their labels.

use opsmith_spec::Trait;
use rustc_hash::FxHashMap;

use super::locations::{Located, Trailing};
use super::{Delimiter, Operand, Parser};
use crate::base::Result;
use crate::graph::{BlockId, BlockPoint, InsertPoint, OpState, RegionId};
use crate::interned::{DictionaryAttr, Location, TypeId};
use crate::text::Mark;
use crate::text::lexer::TokenKind;

/// An argument of a region's first block, where the op's own syntax declares it.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    /// The name. Without one, the label of the first block declares the arguments.
    pub name: Option<Operand<'a>>,
    /// The type.
    pub ty: TypeId,
    /// The attributes that were written after the type.
    pub attrs: Option<DictionaryAttr<'a>>,
    location: Option<Trailing<'a>>,
}

impl<'a> Argument<'a> {
    /// An argument with a name and a type.
    pub fn new(name: Operand<'a>, ty: impl Into<TypeId>) -> Self {
        Self { name: Some(name), ty: ty.into(), attrs: None, location: None }
    }
}

/// The blocks that the current region names.
#[derive(Default)]
pub(super) struct Labels<'a>(FxHashMap<&'a str, Label>);

impl Labels<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

struct Label {
    block: BlockId,
    /// Where it is first used, until it is defined.
    undefined: Option<Mark>,
}

impl<'a> Parser<'a> {
    /// Reads `%name: type`, then any attributes and location.
    pub fn argument(&mut self) -> Result<Argument<'a>> {
        let name = self.argument_name()?;
        self.expect(":")?;
        Ok(Argument { name: Some(name), ..self.unnamed_argument()? })
    }

    /// Reads a type, then any attributes and location.
    pub fn unnamed_argument(&mut self) -> Result<Argument<'a>> {
        let (ty, attrs) = (self.ty()?.id(), self.eat_dictionary()?);
        Ok(Argument { name: None, ty, attrs, location: self.eat_trailing_location()? })
    }

    /// Reads the name of an argument whose type is known, and then any location.
    pub fn argument_of_type(&mut self, ty: impl Into<TypeId>) -> Result<Argument<'a>> {
        let argument = Argument::new(self.argument_name()?, ty);
        Ok(Argument { location: self.eat_trailing_location()?, ..argument })
    }

    /// Reads `{ ... }`, whose first block has these arguments.
    pub fn region(&mut self, arguments: &[Argument<'a>]) -> Result<RegionId> {
        self.nested(|parser| parser.region_in_scope(arguments, false))
    }

    /// Reads a region that sees no value from outside, and so may reuse their names.
    pub fn isolated_region(&mut self, arguments: &[Argument<'a>]) -> Result<RegionId> {
        self.nested(|parser| parser.region_in_scope(arguments, true))
    }

    fn region_in_scope(&mut self, arguments: &[Argument<'a>], isolated: bool) -> Result<RegionId> {
        self.require("{", " to begin a region")?;
        let region = self.ir.create_region();
        if !arguments.is_empty() || !self.at("}") {
            let outer_labels = std::mem::take(&mut self.labels);
            let outer_scope = self.scopes.enter(isolated);
            self.blocks(region, arguments)?;
            self.check_labels()?;
            self.scopes.leave(outer_scope);
            self.labels = outer_labels;
        }
        self.advance();
        Ok(region)
    }

    fn blocks(&mut self, region: RegionId, arguments: &[Argument<'a>]) -> Result {
        let at_label = self.at_successor();
        let entry = if at_label && arguments.iter().all(|argument| argument.name.is_none()) {
            self.label(region)?
        } else if at_label {
            return Err(self.plain_error("invalid block name in region with named arguments"));
        } else {
            let entry = self.ir.append_block(region);
            arguments.iter().try_for_each(|&argument| self.entry_argument(entry, argument))?;
            entry
        };
        self.block_ops(entry)?;
        if !arguments.is_empty() && self.ir.block(entry).arguments().len() > arguments.len() {
            return Err(self.plain_error("entry block arguments were already defined"));
        }
        while !self.at("}") {
            let block = self.label(region)?;
            self.block_ops(block)?;
        }
        Ok(())
    }

    fn block_ops(&mut self, block: BlockId) -> Result {
        let start = self.position();
        while !self.at("}") && !self.at_successor() {
            self.operations(block, start)?;
        }
        Ok(())
    }

    fn entry_argument(&mut self, block: BlockId, argument: Argument<'a>) -> Result {
        let Some(name) = argument.name else { return Ok(()) };
        if let Some(earlier) = self.scopes.get(name).map(|binding| binding.mark) {
            let message = format!("region entry argument '{}' is already in use", name.name);
            let error = self.plain_error_at(name.mark, message);
            return Err(error.note_at(self.place(earlier), "previously referenced here"));
        }
        self.add_argument(block, name, argument.ty, argument.location)
    }

    fn add_argument(
        &mut self,
        block: BlockId,
        name: Operand<'a>,
        ty: TypeId,
        location: Option<Trailing<'a>>,
    ) -> Result {
        let value = self.ir.add_argument(block, ty, self.location_at(name.mark));
        location.map_or(Ok(()), |written| self.set_location(Located::Argument(value), written))?;
        self.define(name, value)
    }

    /// Reads `^name(arguments):`, and puts that block at the end of a region.
    fn label(&mut self, region: RegionId) -> Result<BlockId> {
        let name = self.advance();
        let label = self.label_named(name.text, name.mark);
        let block = label.block;
        if label.undefined.take().is_none() {
            let message = format!("redefinition of block '{}'", name.text);
            return Err(self.plain_error_at(name.mark, message));
        }
        self.ir.move_block(block, BlockPoint::End(region))?;
        if self.at("(") {
            self.list(Delimiter::Paren, |parser| {
                let name = parser.operand()?;
                parser.require(":", " and type for SSA operand")?;
                let (ty, location) = (parser.ty()?.id(), parser.eat_trailing_location()?);
                parser.add_argument(block, name, ty, location)
            })?;
        }
        self.require(":", " after block name")?;
        Ok(block)
    }

    fn label_named(&mut self, name: &'a str, mark: Mark) -> &mut Label {
        let create = || Label { block: self.ir.create_block(), undefined: Some(mark) };
        self.labels.0.entry(name).or_insert_with(create)
    }

    pub(super) fn check_labels(&self) -> Result {
        match self.labels.0.values().filter_map(|label| label.undefined).min() {
            Some(mark) => Err(self.plain_error_at(mark, "reference to an undefined block")),
            None => Ok(()),
        }
    }

    /// Whether the name of a block comes next.
    #[inline]
    pub fn at_successor(&self) -> bool {
        self.token.kind == TokenKind::Block
    }

    /// Reads `^name`. The block may be defined further down.
    pub fn successor(&mut self) -> Result<BlockId> {
        let name =
            self.eat_kind(TokenKind::Block).ok_or_else(|| self.missing("expected block name"))?;
        Ok(self.label_named(name.text, name.mark).block)
    }

    /// Ends a region with the op of this name, unless it ends in a terminator already. An empty
    /// region gets a block for it.
    pub fn ensure_terminator(&mut self, region: RegionId, name: &str, location: Location) {
        let last = self.ir.region(region).last_block();
        if last.and_then(|block| block.last_op()).is_some_and(|op| op.has_trait(Trait::Terminator))
        {
            return;
        }
        let block = last.map(|block| block.id()).unwrap_or_else(|| self.ir.append_block(region));
        let op = self.ir.create_op(&OpState::new(self.context().op_name(name), location));
        self.ir.link_op(op, block, InsertPoint::End(block));
    }
}
