//! The ways in, and what stands around the ops of a file: aliases and resources.

use std::io;

use opsmith_spec::Trait;
use rustc_hash::{FxHashMap, FxHashSet};

use super::side_by_side::shareable_block;
use super::{Memo, Printer, aliases};
use crate::graph::{Block, ExternalResources, Op};
use crate::interned::attrs::{Blob, ResourceId};
use crate::text::top_level_dialect;

/// How to print ops.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    pub(crate) generic: bool,
    pub(super) debug_info: bool,
    local_scope: bool,
    pub(crate) assume_verified: bool,
}

impl PrintOptions {
    /// Whether to write every op in the generic form.
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Whether to write locations.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Whether to do without aliases and resources, and to name values without looking past the
    /// nearest op that is isolated from above.
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Whether the IR is known to be valid. If not, it is verified first, and written in the
    /// generic form if that fails, since a custom form may hide what is wrong.
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }
}

/// The resources that the text so far refers to, in that order, and the name that each has in it.
#[derive(Default)]
pub(super) struct UsedResources {
    pub(super) order: Vec<ResourceId>,
    pub(super) names: FxHashMap<ResourceId, String>,
    taken: FxHashSet<String>,
}

impl Printer<'_> {
    pub(super) fn resource_name(&mut self, id: ResourceId) -> &mut Self {
        let UsedResources { order, names, taken } = &mut self.resources;
        let name = names.entry(id).or_insert_with(|| {
            order.push(id);
            let wanted = self.context.attrs.resources.name(id);
            let mut name = wanted.to_owned();
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", order.len() - 1);
            }
            name
        });
        let name = name.clone();
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.resources.push((name.clone(), id));
        }
        self.keyword_or_string(name)
    }

    pub(super) fn blob(&mut self, blob: &Blob) -> &mut Self {
        self.text("\"0x").hex(&blob.alignment.to_le_bytes()).hex(&blob.bytes).text("\"")
    }
}

impl Op<'_> {
    /// The op whose values are named when this one is printed, and that must be valid for the
    /// custom form.
    pub(crate) fn print_scope(self, options: PrintOptions) -> Self {
        let is_scope = |op: &Self| {
            op.parent_op().is_none()
                || (options.local_scope && op.has_trait(Trait::IsolatedFromAbove))
        };
        std::iter::once(self).chain(self.ancestors()).find(is_scope).unwrap_or(self)
    }

    /// Writes IR that is valid, or in the generic form.
    pub(crate) fn write_to(self, out: &mut dyn io::Write, options: PrintOptions) -> io::Result<()> {
        let mut printer = Printer::new(self.context(), options);
        printer.sink = Some(out);
        printer.top_op(self);
        printer.flush();
        printer.failure.map_or(Ok(()), Err)
    }

    /// What [`write_to`](Self::write_to) writes.
    pub(crate) fn written(self, options: PrintOptions) -> String {
        let mut printer = Printer::new(self.context(), options);
        printer.top_op(self);
        match printer.failure {
            // The text so far may look whole, so it must not be all that a caller gets.
            Some(failure) => format!("<<{failure}>>"),
            None => printer.out,
        }
    }
}

impl Printer<'_> {
    fn top_op(&mut self, op: Op<'_>) {
        let PrintOptions { local_scope, debug_info, generic, .. } = self.options;
        let is_file = op.parent_op().is_none() && !local_scope;
        if is_file && !generic {
            self.shared_block = shareable_block(op).map(Block::id);
        }
        match self.shared_block {
            Some(block) => self.names.add_only_block(block),
            None => self.names.add(op.print_scope(self.options), generic),
        }
        self.default_dialect = top_level_dialect(self.context);

        if is_file && (debug_info || aliases::are_possible(self.context)) {
            self.aliases.start_collecting();
            self.op(op);
            self.flush();
            self.aliases.finish_collecting(self.context);
            self.probe = None;
            self.distinct.clear();
            self.resources = UsedResources::default();
        }
        self.memo = Some(Memo::default());
        self.alias_definitions(false);
        self.op(op);
        if is_file {
            self.text("\n").alias_definitions(true);
            self.file_metadata(&op.ir().store.external_resources);
        }
    }

    fn file_metadata(&mut self, external: &[ExternalResources]) {
        let resources = &self.context.attrs.resources;
        let used = self.resources.order.iter();
        let blobs: Vec<_> = used.filter_map(|&id| Some((id, resources.blob(id)?))).collect();
        let external: Vec<_> = external.iter().filter(|group| !group.entries.is_empty()).collect();
        if blobs.is_empty() && external.is_empty() {
            return;
        }
        self.text("\n{-#").indent();
        if !blobs.is_empty() {
            self.newline().section("dialect_resources", [&blobs], |printer, blobs| {
                printer.section("builtin", blobs, |printer, (id, blob)| {
                    printer.resource_name(*id).text(": ").blob(blob).spill();
                });
            });
            self.text(if external.is_empty() { "" } else { "," });
        }
        if !external.is_empty() {
            self.newline().section("external_resources", external, |printer, group| {
                printer.section(&group.name, &group.entries, |printer, (key, value)| {
                    printer.keyword_or_string(key).text(": ").text(value);
                });
            });
        }
        self.dedent().text("\n#-}\n");
    }

    /// Writes `name: { ... }` with each item on a line of its own.
    fn section<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        self.text(name).text(": {").indent();
        for (index, item) in items.into_iter().enumerate() {
            print(self.text(if index == 0 { "" } else { "," }).newline(), item);
        }
        self.dedent().newline().text("}");
    }
}
