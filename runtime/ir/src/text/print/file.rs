//! The ways in, and what stands around the ops of a file: aliases and resources.

use std::{fmt, io};

use opsmith_spec::Trait;
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::{Memo, Printer, aliases};
use crate::Op;
use crate::attrs::ResourceId;
use crate::text::{ExternalResources, top_level_dialect};

/// How to print ops.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    pub(super) generic: bool,
    pub(super) debug_info: bool,
    local_scope: bool,
    assume_verified: bool,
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
    order: Vec<ResourceId>,
    names: FxHashMap<ResourceId, String>,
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
        self.keyword_or_string(name)
    }
}

impl Op<'_> {
    /// Writes this op, in pieces as it goes. An op with no parent is written as a file: with
    /// aliases, resources and a final newline, unless the options ask for local scope.
    pub fn print(self, out: &mut impl io::Write, options: PrintOptions) -> io::Result<()> {
        let mut printer = Printer::new(self.context(), options);
        printer.sink = Some(out);
        printer.top_op(self);
        printer.flush();
        printer.failure.map_or(Ok(()), Err)
    }

    /// What [`print`](Self::print) writes.
    pub fn to_text(self, options: PrintOptions) -> String {
        let mut printer = Printer::new(self.context(), options);
        printer.top_op(self);
        printer.out
    }
}

/// The op as text, with no final newline.
impl fmt::Display for Op<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = PrintOptions::default().local_scope(self.parent_op().is_some());
        f.write_str(self.to_text(options).trim_end())
    }
}

impl Printer<'_> {
    fn top_op(&mut self, op: Op<'_>) {
        let PrintOptions { local_scope, assume_verified, debug_info, .. } = self.options;
        let is_scope = |op: &Op<'_>| {
            op.parent_op().is_none() || (local_scope && op.has_trait(Trait::IsolatedFromAbove))
        };
        let scope = std::iter::once(op).chain(op.ancestors()).find(is_scope).unwrap_or(op);
        self.options.generic =
            self.options.generic || (!assume_verified && scope.verify().is_err());
        self.names = Names::of(scope, self.options.generic);
        self.default_dialect = top_level_dialect(self.context);

        let is_file = op.parent_op().is_none() && !local_scope;
        if is_file && (debug_info || aliases::are_possible(self.context)) {
            self.aliases.start_collecting();
            self.op(op);
            self.flush();
            self.aliases.finish_collecting();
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
                    printer.resource_name(*id).text(": \"0x");
                    printer.hex(&blob.alignment.to_le_bytes()).hex(&blob.bytes).text("\"").spill();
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
