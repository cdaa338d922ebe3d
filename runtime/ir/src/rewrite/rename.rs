//! Renaming a symbol, with all references to it.

use crate::analysis::SymbolTables;
use crate::base::{Diagnostic, Result, recurse};
use crate::declared::create_attr;
use crate::graph::{Ir, Op, OpId};
use crate::interned::{
    ArrayAttr, Attr, AttrId, DialectAttr, DictionaryAttr, StringAttr, SymbolRefAttr,
};

impl Ir<'_> {
    /// Gives a symbol another name, and makes all references follow. If the name is taken, or a
    /// reference is in a type or in text that was kept unread, nothing changes.
    pub fn rename_symbol(&mut self, symbol: impl Into<OpId>, name: &str) -> Result {
        let (symbol, mut symbols) = (self.op(symbol), SymbolTables::new());
        symbol.require(symbol.symbol_name().is_some(), "defines no symbol")?;
        let holder = symbol.parent_op().and_then(|table| symbols.lookup_in(table, name));
        if let Some(holder) = holder.filter(|&holder| holder != symbol) {
            let error = symbol.error(format!("cannot be renamed to '{name}', which is taken"));
            return Err(error.note_at(holder.position(), "see existing symbol definition here"));
        }
        let name = StringAttr::get(self.context(), name);
        let mut changes = Vec::new();
        for user in symbols.users(symbol) {
            let mut renamer = Renamer { symbols: &mut symbols, user, symbol, name };
            let mut rename = |attr| renamer.attr(user.context().attr(attr));
            let slots = user.slots().iter().map(|slot| slot.map(&mut rename).transpose());
            let slots = slots.collect::<Result<Vec<_>>>()?;
            let extra = user.extra_attrs().map(|extra| rename(extra.id())).transpose()?;
            changes.push((user.id(), slots, extra));
        }
        let symbol = symbol.id();
        for (user, slots, extra) in changes {
            slots.into_iter().enumerate().for_each(|(slot, attr)| self.set_slot(user, slot, attr));
            self.set_extra_attrs(user, extra);
        }
        self.set_name_of_symbol(symbol, name.id());
        Ok(())
    }

    /// An unregistered op may keep its name among its properties.
    fn set_name_of_symbol(&mut self, symbol: OpId, name: AttrId) {
        let properties = self.op(symbol).opaque_properties().and_then(Attr::cast::<DictionaryAttr>);
        match properties.filter(|properties| properties.lookup("sym_name").is_some()) {
            Some(properties) => {
                let properties = properties.with("sym_name", Some(name)).id();
                self.set_slot(symbol, 0, Some(properties));
            }
            None => self.set_attr(symbol, "sym_name", name),
        }
    }
}

struct Renamer<'s, 'a> {
    symbols: &'s mut SymbolTables,
    user: Op<'a>,
    symbol: Op<'a>,
    name: StringAttr<'a>,
}

impl<'a> Renamer<'_, 'a> {
    /// Which name of a reference is that of the symbol.
    fn place_in(&mut self, reference: SymbolRefAttr<'a>) -> Option<usize> {
        let paths = self.symbols.paths(self.user, reference);
        paths.iter().find_map(|path| path.iter().position(|&op| op == self.symbol))
    }

    fn attr(&mut self, attr: Attr<'a>) -> Result<AttrId> {
        if !attr.symbol_refs().into_iter().any(|reference| self.place_in(reference).is_some()) {
            return Ok(attr.id());
        }
        recurse(|| self.rebuild(attr))
    }

    fn rebuild(&mut self, attr: Attr<'a>) -> Result<AttrId> {
        let context = attr.context();
        if let Some(reference) = attr.cast::<SymbolRefAttr>() {
            let mut path: Vec<_> = reference.path().collect();
            if let Some(place) = self.place_in(reference) {
                path[place] = self.name;
            }
            Ok(SymbolRefAttr::get(context, path[0], path[1..].iter().copied()).id())
        } else if let Some(array) = attr.cast::<ArrayAttr>() {
            let items = array.iter().map(|item| self.attr(item)).collect::<Result<Vec<_>>>()?;
            Ok(ArrayAttr::get(context, items).id())
        } else if let Some(dictionary) = attr.cast::<DictionaryAttr>() {
            let entries =
                dictionary.iter().map(|(key, it)| Ok((key, context.attr(self.attr(it)?))));
            Ok(DictionaryAttr::get(context, entries.collect::<Result<Vec<_>>>()?).id())
        } else if let Some(own) = attr.cast::<DialectAttr>() {
            let renamed =
                |param: &Option<AttrId>| param.map(|it| self.attr(context.attr(it))).transpose();
            let params = own.params().iter().map(renamed).collect::<Result<Vec<_>>>()?;
            Ok(create_attr(context, own.def(), &params)?.id())
        } else {
            let message = format!("the symbol cannot be renamed inside {attr}");
            Err(self.user.locate(Diagnostic::error(message)))
        }
    }
}
