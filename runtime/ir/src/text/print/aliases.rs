//! Chooses the aliases of a file, and their order, as MLIR does.
//!
//! Affine maps, integer sets, locations, distinct attributes and long tuples get one. Definitions
//! are sorted so that each follows those that it uses. The locations that only ops have come after
//! the ops, where they are out of a reader's way. An alias inside kept text stays, with its name.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Printer;
use super::attrs::Elide;
use crate::context::Context;
use crate::graph::{Op, Value};
use crate::interned::attrs::AttrData;
use crate::interned::opaque::Opaque;
use crate::interned::types::TypeData;
use crate::interned::{AttrId, Location, LocationAttr, StringAttr, TypeAttr, TypeId};

/// A tuple with more members than this gets an alias.
const MAX_INLINE_MEMBERS: usize = 16;

/// What may have an alias.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Aliased {
    Type(TypeId),
    Attr(AttrId),
    Location(Location),
    /// What kept text calls by the name in a `StringAttr`.
    InText {
        name: AttrId,
        value: AttrId,
    },
}

/// A type, attribute or location that is printed somewhere.
struct AliasNode {
    key: Aliased,
    /// What its alias starts with, if it gets one.
    stem: Option<&'static str>,
    /// The height of the tallest tree under it whose leaves have aliases, or 0.
    height: u32,
    /// Whether it may be defined after its uses.
    deferred: bool,
    children: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Aliases {
    collecting: Option<Collector>,
    /// What has an alias, in the order of definition, and whether that comes after the ops.
    definitions: Vec<(Aliased, bool)>,
    names: AliasNames,
}

/// There are none until the aliases have been chosen.
#[derive(Clone, Default)]
pub(super) struct AliasNames(Option<Arc<FxHashMap<Aliased, String>>>);

impl From<AliasNames> for Aliases {
    fn from(names: AliasNames) -> Self {
        Self { names, ..Self::default() }
    }
}

#[derive(Default)]
struct Collector {
    nodes: Vec<AliasNode>,
    indices: FxHashMap<Aliased, usize>,
    /// The node whose text is being walked.
    parent: Option<usize>,
    in_op_location: bool,
}

fn type_stem(data: &TypeData) -> Option<&'static str> {
    matches!(data, TypeData::Tuple(members) if members.len() > MAX_INLINE_MEMBERS)
        .then_some("!tuple")
}

fn attr_stem(data: &AttrData) -> Option<&'static str> {
    match data {
        AttrData::AffineMap(_) => Some("#map"),
        AttrData::IntegerSet(_) => Some("#set"),
        AttrData::Location(_) => Some("#loc"),
        AttrData::Distinct(_, referenced) if *referenced != AttrId::UNIT => Some("#distinct"),
        _ => None,
    }
}

/// Whether any type or attribute of a context would get an alias. If none, looking is wasted.
pub(super) fn are_possible(context: &Context) -> bool {
    let embeds = |opaque: &Opaque| !opaque.embedded.is_empty();
    let of_type = |data: &TypeData| {
        type_stem(data).is_some() || matches!(data, TypeData::Opaque(it) if embeds(it))
    };
    let of_attr = |data: &AttrData| {
        attr_stem(data).is_some() || matches!(data, AttrData::Opaque(it, _) if embeds(it))
    };
    context.types.iter().any(of_type) || context.attrs.iter().any(of_attr)
}

fn written_name(context: &Context, name: AttrId) -> &str {
    StringAttr::known(context.attr(name)).value()
}

impl Collector {
    /// Notes one mention, and gives the index of its node and whether that is new.
    fn mention(&mut self, context: &Context, key: Aliased) -> (usize, bool) {
        let next = self.nodes.len();
        let index = *self.indices.entry(key).or_insert(next);
        if index == next {
            let stem = match key {
                Aliased::Type(id) => type_stem(context.ty(id).data()),
                Aliased::Attr(id) => attr_stem(context.attr(id).data()),
                Aliased::Location(_) => Some("#loc"),
                Aliased::InText { name, .. } => {
                    Some(if written_name(context, name).starts_with('!') { "!" } else { "#" })
                }
            };
            let (height, deferred) = (stem.is_some().into(), self.in_op_location);
            self.nodes.push(AliasNode { key, stem, height, deferred, children: Vec::new() });
        } else if !self.in_op_location && self.nodes[index].deferred {
            let mut pending = vec![index];
            while let Some(index) = pending.pop() {
                if std::mem::take(&mut self.nodes[index].deferred) {
                    pending.extend(&self.nodes[index].children);
                }
            }
        }
        (index, index == next)
    }

    fn adopt(&mut self, child: usize) {
        let (Some(parent), height @ 1..) = (self.parent, self.nodes[child].height) else { return };
        let parent = &mut self.nodes[parent];
        parent.height = parent.height.max(height + 1);
        parent.children.push(child);
    }
}

impl Aliases {
    #[inline]
    pub(super) fn is_collecting(&self) -> bool {
        self.collecting.is_some()
    }

    pub(super) fn start_collecting(&mut self) {
        self.collecting = Some(Collector::default());
    }

    pub(super) fn finish_collecting(&mut self, context: &Context) {
        let nodes = self.collecting.take().map(|collector| collector.nodes).unwrap_or_default();
        let mut named: Vec<_> = nodes.iter().filter_map(|node| Some((node, node.stem?))).collect();
        // `!` sorts before `#`, so types come first.
        named.sort_by_key(|&(node, stem)| (node.height, stem));
        // Kept text has the first choice of names. Text from two files may want the same one.
        let (mut names, mut taken) = (FxHashMap::default(), FxHashSet::default());
        for (node, _) in &named {
            if let Aliased::InText { name, .. } = node.key {
                let mut name = written_name(context, name).to_owned();
                while !taken.insert(name.clone()) {
                    name.insert(1, '_');
                }
                names.insert(node.key, name);
            }
        }
        let mut counts = FxHashMap::<_, u32>::default();
        for (node, stem) in named {
            while !names.contains_key(&node.key) {
                let count = counts.entry(stem).or_default();
                let name = if *count == 0 { stem.to_owned() } else { format!("{stem}{count}") };
                *count += 1;
                if !taken.contains(&name) {
                    names.insert(node.key, name);
                }
            }
            self.definitions.push((node.key, node.deferred));
        }
        self.names = AliasNames(Some(Arc::new(names)));
    }

    pub(super) fn shared_names(&self) -> AliasNames {
        self.names.clone()
    }
}

impl Printer<'_> {
    /// Writes the alias of something, or else calls `in_full`.
    #[inline]
    pub(super) fn aliased(&mut self, key: Aliased, in_full: impl FnOnce(&mut Self) -> &mut Self) {
        let Some(collector) = &mut self.aliases.collecting else {
            if !self.alias(key) {
                in_full(self);
            }
            return;
        };
        let (index, is_new) = collector.mention(self.context, key);
        let parent = collector.parent.replace(index);
        if is_new {
            in_full(self);
        }
        if let Some(collector) = &mut self.aliases.collecting {
            collector.parent = parent;
            collector.adopt(index);
        }
    }

    fn alias(&mut self, key: Aliased) -> bool {
        let Some(name) = self.aliases.names.0.as_ref().and_then(|names| names.get(&key)) else {
            return false;
        };
        self.out.push_str(name);
        if let Some(rehearsal) = &mut self.rehearsal {
            let value = match key {
                Aliased::Type(id) => TypeAttr::get(self.context, id).id(),
                Aliased::Attr(id) | Aliased::InText { value: id, .. } => id,
                Aliased::Location(location) => LocationAttr::get(self.context, location).id(),
            };
            rehearsal.aliases.push((name.clone(), value));
        }
        true
    }

    /// Notes the aliases of some ops. Most have none, which is quicker to see than to print them.
    pub(super) fn collect_aliases<'o>(&mut self, ops: impl Iterator<Item = Op<'o>>) {
        for op in ops {
            if self.options.debug_info || op.regions().len() > 0 || self.may_mention_alias(op) {
                self.op_lines([op]);
            }
        }
    }

    fn may_mention_alias(&mut self, op: Op<'_>) -> bool {
        // Another printer, since the order in which this one meets aliases decides their names.
        let probe = self.probe.get_or_insert_with(|| {
            let mut probe = Box::new(Printer::new(self.context, self.options));
            probe.aliases.start_collecting();
            probe
        });
        let mut types = op.operands().iter().chain(op.results()).map(Value::type_id);
        let mut attrs = op.slots().iter().flatten().copied();
        types.any(|id| probe.holds_alias(Aliased::Type(id), |probe| probe.ty(id)))
            || attrs.any(|id| probe.holds_alias(Aliased::Attr(id), |probe| probe.attr(id)))
            || op.extra_attrs().is_some()
    }

    fn holds_alias(&mut self, key: Aliased, print: impl FnOnce(&mut Self) -> &mut Self) -> bool {
        let height = |printer: &Self| {
            let collector = printer.aliases.collecting.as_ref()?;
            Some(collector.nodes[*collector.indices.get(&key)?].height)
        };
        let height = height(self).or_else(|| {
            print(self).out.clear();
            height(self)
        });
        // A location is not known by the id of its attribute.
        height != Some(0)
    }

    /// Notes the location of an op, while aliases are being collected.
    pub(super) fn collect_op_location(&mut self, location: Location) {
        let set = |printer: &mut Self, value| {
            printer.aliases.collecting.iter_mut().for_each(|it| it.in_op_location = value);
        };
        set(self, true);
        self.location(location);
        set(self, false);
    }

    /// Writes the definitions that come before the ops, or those that come after.
    pub(super) fn alias_definitions(&mut self, deferred: bool) {
        let definitions = std::mem::take(&mut self.aliases.definitions);
        for &(key, _) in definitions.iter().filter(|definition| definition.1 == deferred) {
            self.alias(key);
            self.text(" = ");
            match key {
                Aliased::Type(id) => self.type_in_full(id),
                Aliased::Attr(id) | Aliased::InText { value: id, .. } => {
                    self.attr_in_full(id, Elide::Never)
                }
                Aliased::Location(location) => {
                    self.text("loc(").location_in_full(location).text(")")
                }
            };
            self.text("\n").spill();
        }
        self.aliases.definitions = definitions;
    }
}
