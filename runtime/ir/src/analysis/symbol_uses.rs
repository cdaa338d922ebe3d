//! Which ops refer to which symbols.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::SymbolTables;
use crate::base::unquote;
use crate::context::Context;
use crate::graph::Op;
use crate::interned::attrs::AttrData;
use crate::interned::types::TypeData;
use crate::interned::{Attr, AttrId, StringAttr, SymbolRefAttr, TypeId};

impl<'a> Op<'a> {
    /// The references to symbols in its own attributes, however deep.
    pub fn symbol_refs(self) -> Vec<SymbolRefAttr<'a>> {
        let mut found = Vec::new();
        for &attr in self.slots().iter().flatten() {
            let attr = self.context().attr(attr);
            if may_hold_reference(attr) {
                found.extend(attr.symbol_refs());
            }
        }
        found.extend(self.extra_attrs().iter().flat_map(|extra| extra.symbol_refs()));
        found
    }
}

/// Most attributes are numbers, or hold only those.
fn may_hold_reference(attr: Attr<'_>) -> bool {
    let is_number =
        |attr: Attr<'_>| matches!(attr.data(), AttrData::Integer(..) | AttrData::Float(_));
    match attr.data() {
        AttrData::Dialect(instance) => {
            !instance.params.iter().flatten().all(|&param| is_number(attr.context().attr(param)))
        }
        _ => !is_number(attr),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Attr(AttrId),
    Type(TypeId),
}

impl<'a> Attr<'a> {
    /// The references in it. In what is kept as text, whatever is spelt as one counts.
    pub(crate) fn symbol_refs(self) -> Vec<SymbolRefAttr<'a>> {
        let context = self.context();
        let (mut found, mut pending, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let mut next = Some(Part::Attr(self.id()));
        while let Some(part) = next {
            let attrs = |ids: &'a [AttrId]| ids.iter().copied().map(Part::Attr);
            let params = |ids: &'a [Option<AttrId>]| ids.iter().flatten().copied().map(Part::Attr);
            match part {
                Part::Attr(attr) => match context.attr(attr).data() {
                    AttrData::SymbolRef(_) => found.push(SymbolRefAttr::known(context.attr(attr))),
                    AttrData::Array(items) => pending.extend(attrs(items)),
                    AttrData::Dictionary(all) => {
                        pending.extend(all.iter().map(|it| Part::Attr(it.1)))
                    }
                    AttrData::Dialect(instance) => pending.extend(params(&instance.params)),
                    AttrData::Distinct(_, inner) => pending.push(Part::Attr(*inner)),
                    AttrData::Type(ty) => pending.push(Part::Type(*ty)),
                    AttrData::Opaque(opaque, _) => {
                        found.extend(references_in(context, &opaque.body));
                        pending.extend(opaque.embedded.iter().map(|it| Part::Attr(it.value)));
                    }
                    _ => {}
                },
                Part::Type(ty) => match context.ty(ty).data() {
                    TypeData::Tuple(types) | TypeData::Function(types, _) => {
                        pending.extend(types.iter().copied().map(Part::Type));
                    }
                    TypeData::Shaped(shaped) => {
                        pending.push(Part::Type(shaped.element));
                        pending.extend(
                            shaped.layout.into_iter().chain(shaped.memory_space).map(Part::Attr),
                        );
                    }
                    TypeData::Dialect(instance) => pending.extend(params(&instance.params)),
                    TypeData::Opaque(opaque) => {
                        found.extend(references_in(context, &opaque.body));
                        pending.extend(opaque.embedded.iter().map(|it| Part::Attr(it.value)));
                    }
                    _ => {}
                },
            }
            next = std::iter::from_fn(|| pending.pop()).find(|&part| seen.insert(part));
        }
        found
    }
}

/// Each `@name` or `@outer::@inner` in a text.
fn references_in<'a>(context: &'a Context, text: &str) -> Vec<SymbolRefAttr<'a>> {
    let (mut found, mut path, mut rest) = (Vec::new(), Vec::new(), text);
    while let Some((_, named)) = rest.split_once('@') {
        let (name, after) = split_name(named);
        if !name.is_empty() {
            path.push(StringAttr::from_bytes(context, &name, TypeId::NONE));
        }
        rest = after;
        let goes_on = rest.trim_start().strip_prefix("::");
        if !goes_on.is_some_and(|inner| inner.trim_start().starts_with('@')) {
            let mut names = path.drain(..);
            found.extend(names.next().map(|root| SymbolRefAttr::get(context, root, names)));
        }
    }
    found
}

/// The name, bare or quoted, that a text starts with, and what follows it.
fn split_name(text: &str) -> (Cow<'_, [u8]>, &str) {
    if text.starts_with('"') {
        let mut chars = text.char_indices().skip(1);
        while let Some((at, next)) = chars.next() {
            match next {
                '\\' => _ = chars.next(),
                '"' => return (unquote(&text[..=at]), &text[at + 1..]),
                _ => {}
            }
        }
    }
    let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.');
    let (name, after) = text.split_at(text.find(|c| !is_name(c)).unwrap_or(text.len()));
    (name.as_bytes().into(), after)
}

impl SymbolTables {
    /// The ops that the names of a reference may mean to `user`.
    ///
    /// An attribute of a symbol table may mean a symbol inside it or beside it, and both count.
    #[doc(hidden)]
    pub fn referents<'a>(&mut self, user: Op<'a>, symbol: SymbolRefAttr<'_>) -> Vec<Op<'a>> {
        self.paths(user, symbol).concat()
    }

    /// For each way to read a reference, the op of each of its names, as far as they resolve.
    pub(crate) fn paths<'a>(
        &mut self,
        user: Op<'a>,
        symbol: SymbolRefAttr<'_>,
    ) -> [Vec<Op<'a>>; 2] {
        let around = user.parent_op().filter(|_| user.symbol_table() == Some(user));
        [Some(user), around].map(|start| {
            let mut next = start.and_then(|start| self.lookup(start, symbol.root().value()));
            let (mut path, mut names) = (Vec::new(), symbol.path().skip(1));
            while let Some(op) = next {
                path.push(op);
                next = names.next().and_then(|name| self.lookup_in(op, name.value()));
            }
            path
        })
    }

    /// The ops that refer to the symbol that `symbol` defines, or to one inside it. This reads all
    /// the IR around it.
    pub fn users<'a>(&mut self, symbol: Op<'a>) -> Vec<Op<'a>> {
        let top = symbol.ancestors().last().unwrap_or(symbol);
        let is_user = |&op: &Op<'a>| {
            op.symbol_refs().into_iter().any(|it| self.referents(op, it).contains(&symbol))
        };
        top.walk().filter(is_user).collect()
    }
}
