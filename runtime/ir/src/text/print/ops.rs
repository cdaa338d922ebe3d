//! Ops, regions and blocks.

use opsmith_spec::Trait;
use smallvec::SmallVec;

use super::Printer;
use crate::base::recurse;
use crate::graph::{Block, Op, Region, Value};
use crate::interned::DictionaryAttr;
use crate::text::default_dialect;
use crate::text::format;

/// What to show of a region. The default shows all that is needed to read it back by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegionStyle {
    hide_arguments: bool,
    hide_terminators: bool,
    show_empty_block: bool,
}

impl RegionStyle {
    /// Leaves out the label of the first block, whose arguments the op's own syntax declares.
    pub fn without_arguments(self) -> Self {
        Self { hide_arguments: true, ..self }
    }

    /// Leaves out the terminator of the first block, which the op's parser puts back.
    pub fn without_terminators(self) -> Self {
        Self { hide_terminators: true, ..self }
    }

    /// Writes the label of a first block that has no ops, to tell it from no block.
    pub fn with_empty_block(self) -> Self {
        Self { show_empty_block: true, ..self }
    }
}

impl Printer<'_> {
    /// Writes an op, with its results and its location.
    pub(super) fn op(&mut self, op: Op<'_>) {
        self.result_names(op);
        self.op_without_results(op);
        if self.options.debug_info && !self.aliases.is_collecting() {
            self.text(" loc(").location(op.location()).text(")");
        }
    }

    /// Writes an op from its name on, for a custom form that shows an op of its region in line.
    pub fn op_without_results(&mut self, op: Op<'_>) -> &mut Self {
        if self.options.debug_info && self.aliases.is_collecting() {
            self.collect_op_location(op.location());
        }
        if self.takes_custom_form(op) {
            format::print_op(self.op_name(op.name()), op);
        } else if self.aliases.is_collecting() {
            self.collect_generic_op(op);
        } else {
            self.generic_op(op);
        }
        self
    }

    pub(super) fn op_name(&mut self, name: &str) -> &mut Self {
        self.text(self.short_name(name))
    }

    /// The name of an op, without the dialect where that is the default.
    #[inline]
    pub(super) fn short_name<'n>(&self, name: &'n str) -> &'n str {
        // Not `strip_prefix`: the dialect is often empty, which makes `memcmp` slow.
        let dot = self.default_dialect.len();
        let has_prefix =
            name.as_bytes().get(dot) == Some(&b'.') && name[..dot] == *self.default_dialect;
        if has_prefix && !name[dot + 1..].contains('.') { &name[dot + 1..] } else { name }
    }

    fn generic_op(&mut self, op: Op<'_>) {
        self.string(op.name()).text("(").values(op.operands()).text(")");
        if op.successors().len() > 0 {
            self.text("[").list(op.successors(), Self::successor).text("]");
        }
        let mut declared = op.properties(|_| true).peekable();
        if declared.peek().is_some() {
            self.text(" <{")
                .list(declared, |p, (name, value)| p.entry(name.as_bytes(), value.id()));
            self.text("}>");
        } else if let Some(properties) = op.slot(0).filter(|_| !op.is_registered()) {
            self.text(" <").attr(properties).text(">");
        }
        if op.regions().len() > 0 {
            let style = RegionStyle::default().with_empty_block();
            // The parser takes up an op's default dialect only in its custom form.
            self.text(" (")
                .list(op.regions(), |printer, region| printer.region_with(region, style, ""));
            self.text(")");
        }
        self.entries(op.attr_entries(|_| false), false);
        self.text(" : ").functional_type(op.operands().types(), op.results().types());
    }

    /// Visits the parts of an op in the order in which MLIR numbers their aliases. That leaves out
    /// the properties of an unregistered op.
    fn collect_generic_op(&mut self, op: Op<'_>) {
        self.list(op.regions(), |printer, region| printer.region(region, RegionStyle::default()));
        self.types(op.operands().types()).types(op.results().types()).attr_dict(op, &[]);
    }

    /// Writes ` {name = value, ...}` with the attributes of an op, except those named. If that
    /// leaves none, it writes nothing.
    pub fn attr_dict(&mut self, op: Op<'_>, elided: &[&str]) -> &mut Self {
        self.op_attrs(op, elided, false)
    }

    /// Does what [`attr_dict`](Self::attr_dict) does, with ` attributes` before the brace.
    pub fn attr_dict_with_keyword(&mut self, op: Op<'_>, elided: &[&str]) -> &mut Self {
        self.op_attrs(op, elided, true)
    }

    fn op_attrs(&mut self, op: Op<'_>, elided: &[&str], with_keyword: bool) -> &mut Self {
        let is_shown = |name: &[u8]| !elided.iter().any(|elided| elided.as_bytes() == name);
        let entries = op.attr_entries(|_| true).filter(|(name, _)| is_shown(name));
        self.entries(entries, with_keyword)
    }

    /// Writes `%name: type`, then any attributes and, if asked for, the location.
    pub fn argument(
        &mut self,
        argument: Value<'_>,
        attrs: Option<DictionaryAttr<'_>>,
    ) -> &mut Self {
        self.value(argument).text(": ").ty(argument.ty());
        // MLIR finds no alias in these attributes, though it uses those found elsewhere.
        if let Some(attrs) = attrs.filter(|_| !self.aliases.is_collecting()) {
            self.dictionary(attrs);
        }
        match self.options.debug_info {
            true if self.aliases.is_collecting() => self.location(argument.location()),
            true => self.text(" loc(").location_in_full(argument.location()).text(")"),
            false => self,
        }
    }

    /// Writes `{ ... }`.
    pub fn region(&mut self, region: Region<'_>, style: RegionStyle) -> &mut Self {
        self.region_with(
            region,
            style,
            region.parent_op().and_then(Op::spec).map_or("", default_dialect),
        )
    }

    /// Ops of `dialect` are written without their prefix.
    fn region_with(
        &mut self,
        region: Region<'_>,
        style: RegionStyle,
        dialect: &'static str,
    ) -> &mut Self {
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.regions.push(region.id());
            return self.outline(region, style);
        }
        let outer = std::mem::replace(&mut self.default_dialect, dialect);
        self.text("{\n");
        for block in region.blocks() {
            let is_entry = block.is_entry();
            let shows_arguments = !style.hide_arguments && !block.arguments().is_empty();
            if !is_entry
                || shows_arguments
                || (style.show_empty_block && block.first_op().is_none())
            {
                self.label(block);
            }
            recurse(|| self.block_ops(block, is_entry && style.hide_terminators));
        }
        self.default_dialect = outer;
        self.margin().text("}")
    }

    /// Writes a region with no ops, from which the parser makes a first block just if it would from
    /// the whole region.
    fn outline(&mut self, region: Region<'_>, style: RegionStyle) -> &mut Self {
        self.text("{\n");
        if let Some(entry) = region.entry() {
            let hidden = hidden_terminator(entry, style.hide_terminators);
            let shows_anything =
                entry.first_op() != hidden || entry.next().is_some() || style.show_empty_block;
            let has_label =
                if entry.arguments().is_empty() { shows_anything } else { !style.hide_arguments };
            if has_label {
                self.label(entry);
            }
        }
        self.text("}")
    }

    fn label(&mut self, block: Block<'_>) {
        self.margin().successor(block);
        if !block.arguments().is_empty() {
            self.text("(").list(block.arguments(), |p, argument| p.argument(argument, None));
            self.text(")");
        }
        let mut predecessors: SmallVec<[_; 4]> = block.predecessors().collect();
        predecessors.sort_unstable_by_key(|&block| self.block_position(block));
        match predecessors.len() {
            0 if block.is_entry() => self.text(":"),
            0 => self.text(":  // no predecessors"),
            1 => self.text(":  // pred: "),
            count => write!(self, ":  // {count} preds: "),
        };
        self.list(predecessors, Self::successor).text("\n");
    }

    fn block_ops(&mut self, block: Block<'_>, hide_terminator: bool) {
        let hidden = hidden_terminator(block, hide_terminator);
        let ops = block.ops().take_while(|&op| Some(op) != hidden);
        self.indent();
        if self.aliases.is_collecting() {
            self.collect_aliases(ops);
        } else if self.shared_block == Some(block.id()) {
            self.side_by_side(&ops.collect::<Vec<_>>());
        } else {
            self.op_lines(ops);
        }
        self.dedent();
    }

    pub(super) fn op_lines<'o>(&mut self, ops: impl IntoIterator<Item = Op<'o>>) {
        for op in ops {
            if self.failure.is_some() {
                break;
            }
            self.margin().op(op);
            self.text("\n").spill();
        }
    }
}

fn hidden_terminator(block: Block<'_>, is_hidden: bool) -> Option<Op<'_>> {
    block.last_op().filter(|op| is_hidden && op.has_trait(Trait::Terminator))
}
