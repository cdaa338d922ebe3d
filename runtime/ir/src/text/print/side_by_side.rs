//! Writes a long run of ops, such as the functions of a module, on several threads.
//!
//! In the custom form, ops that have no values around them are named each by itself. So a thread
//! needs only the aliases. It leaves to the printer of the file what is numbered through the file.

use std::ops::ControlFlow;

use opsmith_spec::Trait;

use super::names::PrintedNames;
use super::{Memo, Printer};
use crate::base::{stream_on_threads, usable_threads};
use crate::graph::{Block, Op, Region};

/// Starting a thread for fewer ops costs more than it saves.
const MIN_OPS: usize = 64;
const MIN_OPS_PER_PIECE: usize = 8;
const MAX_PIECES: usize = 1024;
/// Text waits in memory for its turn, so a thread leaves the ops after so many bytes unwritten.
const MAX_PIECE_LENGTH: usize = 1 << 19;

#[derive(Default)]
struct Piece {
    text: String,
    op_count: usize,
}

/// The block of a top-level op whose ops can be written side by side.
pub(super) fn shareable_block(top: Op<'_>) -> Option<Block<'_>> {
    if !top.context().allows_threads || !top.has_trait(Trait::TopLevel) || top.regions().len() > 1 {
        return None;
    }
    let block = top.region(0).and_then(Region::only_block)?;
    let defines_nothing = top.results().is_empty()
        && block.arguments().is_empty()
        && block.ops().all(|op| op.results().is_empty() && op.successors().len() == 0);
    (defines_nothing && block.ops().nth(MIN_OPS - 1).is_some()).then_some(block)
}

impl Printer<'_> {
    /// Names what is in an op of the shared block. No printer names more than it writes.
    #[inline]
    pub(super) fn name_if_shared(&mut self, op: Op<'_>) {
        let is_shared =
            self.shared_block.is_some() && op.block().map(Block::id) == self.shared_block;
        if is_shared && !self.aliases.is_collecting() && !self.names.covers(op) {
            self.names.add(op, false);
        }
    }

    /// Writes ops of the shared block, each on its own lines.
    pub(super) fn side_by_side(&mut self, ops: &[Op<'_>]) {
        let pieces: Vec<_> = ops.chunks(MIN_OPS_PER_PIECE.max(ops.len() / MAX_PIECES)).collect();
        let &mut Self { context, options, indent, default_dialect, shared_block, .. } = self;
        let aliases = self.aliases.shared_names();
        let start = || Printer {
            aliases: aliases.clone().into(),
            memo: Some(Memo::default()),
            default_dialect,
            shared_block,
            ..Printer::new(context, options)
        };
        let write_aside = |printer: &mut Printer<'_>, ops: &&[Op<'_>]| {
            printer.indent = indent;
            printer.piece(ops)
        };
        _ = stream_on_threads(
            &pieces,
            usable_threads(pieces.len()),
            start,
            write_aside,
            |ops, piece| {
                self.text(&piece.text).spill();
                self.op_lines(ops[piece.op_count..].iter().copied());
                if self.failure.is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
    }

    /// Writes the first of some ops: none if one fails, or holds a distinct attribute or a resource.
    fn piece(&mut self, ops: &[Op<'_>]) -> Piece {
        let mut op_count = 0;
        while op_count < ops.len() && self.out.len() < MAX_PIECE_LENGTH {
            self.op_lines([ops[op_count]]);
            op_count += 1;
        }
        self.names = PrintedNames::default();
        let room = String::with_capacity(self.out.len().min(MAX_PIECE_LENGTH));
        let text = std::mem::replace(&mut self.out, room);
        if self.failure.is_none() && self.distinct.is_empty() && self.resources.order.is_empty() {
            return Piece { text, op_count };
        }
        // The memo may hold their numbers.
        self.memo = Some(Memo::default());
        (self.failure, self.distinct, self.resources) = Default::default();
        Piece::default()
    }
}
