//! Attributes and locations.

use std::fmt;

use super::Printer;
use super::aliases::Aliased;
use crate::base::{Int, Sign, recurse};
use crate::interned::attrs::AttrData;
use crate::interned::opaque::{Embedded, Opaque};
use crate::interned::{
    AffineMapAttr, Attr, AttrId, DenseArrayAttr, DenseElementsAttr, DialectAttr, DictionaryAttr,
    IntegerSetAttr, Location, LocationAttr, LocationKind, SparseElementsAttr, StringAttr,
    SymbolRefAttr, TypeId, TypedAttr,
};
use crate::text::format;

/// When the type after an attribute is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Elide {
    Never,
    /// If it is the `i64` or `f64` that a number has by default.
    Default,
    Always,
}

impl Printer<'_> {
    /// Writes an attribute.
    pub fn attr(&mut self, attr: impl Into<AttrId>) -> &mut Self {
        self.attr_eliding(attr.into(), Elide::Never)
    }

    /// Writes an attribute without the type that would follow it.
    pub fn attr_without_type(&mut self, attr: impl Into<AttrId>) -> &mut Self {
        self.attr_eliding(attr.into(), Elide::Always)
    }

    pub(super) fn attr_eliding(&mut self, id: AttrId, elide: Elide) -> &mut Self {
        let location = self.context.attr(id).cast().map(LocationAttr::value);
        let key = location.map_or(Aliased::Attr(id), Aliased::Location);
        recurse(|| self.aliased(key, |printer| printer.attr_in_full(id, elide)));
        self
    }

    pub(super) fn attr_in_full(&mut self, id: AttrId, elide: Elide) -> &mut Self {
        let attr = self.context.attr(id);
        let mut type_is_default = false;
        match attr.data() {
            AttrData::Unit => self.text("unit"),
            AttrData::Integer(TypeId::I1, value) => return self.flag(value),
            AttrData::Integer(ty, value) => {
                type_is_default = *ty == TypeId::I64;
                self.wide_int(value, Sign::of(self.context.ty(*ty)))
            }
            AttrData::Float(value) => {
                let is_hex = self.float_is_hex(*value);
                type_is_default = !is_hex && value.format() == crate::base::FloatFormat::F64;
                &mut *self
            }
            AttrData::String(_) => self.string(StringAttr::known(attr).bytes()),
            AttrData::Type(ty) => self.ty(*ty),
            AttrData::SymbolRef(_) => self.symbol_ref(SymbolRefAttr::known(attr)),
            AttrData::Array(items) => self
                .text("[")
                .list(items, |p, &item| p.attr_eliding(item, Elide::Default))
                .text("]"),
            AttrData::Dictionary(_) => {
                let entries = DictionaryAttr::known(attr).iter();
                self.text("{").list(entries, |p, (name, value)| p.entry(name.bytes(), value.id()));
                self.text("}")
            }
            AttrData::AffineMap(_) => {
                self.text("affine_map<").affine_map(AffineMapAttr::known(attr)).text(">")
            }
            AttrData::IntegerSet(_) => {
                self.text("affine_set<").integer_set(IntegerSetAttr::known(attr)).text(">")
            }
            AttrData::StridedLayout(offset, strides) => self.strided_layout(*offset, strides),
            AttrData::DenseArray(_) => self.dense_array_attr(DenseArrayAttr::known(attr)),
            AttrData::Dense(_) => {
                self.text("dense<").elements(DenseElementsAttr::known(attr), true).text(">")
            }
            AttrData::Sparse(..) => self.sparse_attr(SparseElementsAttr::known(attr)),
            AttrData::DenseResource(_, resource) => {
                self.text("dense_resource<").resource_name(*resource).text(">")
            }
            AttrData::Distinct(_, referenced) => self.distinct_attr(id, *referenced),
            AttrData::Location(_) => {
                self.text("loc(").location_in_full(LocationAttr::known(attr).value()).text(")")
            }
            AttrData::Dialect(instance) => {
                let body =
                    |printer: &mut Self| format::print_attr(printer, DialectAttr::known(attr));
                self.instance(Aliased::Attr(id), instance.def, &instance.params, body)
            }
            AttrData::Opaque(opaque, _) => self.kept_text("#", opaque),
        };
        let elided = elide == Elide::Always || (elide == Elide::Default && type_is_default);
        match attr.cast().map(TypedAttr::ty) {
            Some(ty) if !elided && ty != TypeId::NONE => self.text(" : ").ty(ty),
            _ => self,
        }
    }

    /// Writes a type or attribute that is kept as text.
    pub(super) fn kept_text(&mut self, sigil: &str, opaque: &Opaque) -> &mut Self {
        self.dialect_symbol(sigil, &opaque.dialect, |printer| {
            let mut done = 0;
            for &Embedded { ref range, value, alias, .. } in &opaque.embedded {
                printer.text(&opaque.body[done..range.start]);
                match alias {
                    Some(name) => recurse(|| {
                        let key = Aliased::InText { name, value };
                        printer.aliased(key, |printer| printer.attr_in_full(value, Elide::Never));
                    }),
                    None => _ = printer.attr(value),
                }
                done = range.end;
            }
            printer.text(&opaque.body[done..]);
        })
    }

    pub(super) fn flag(&mut self, value: &Int) -> &mut Self {
        self.text(if value.is_zero() { "false" } else { "true" })
    }

    pub(super) fn wide_int(&mut self, value: &Int, sign: Sign) -> &mut Self {
        match value.to_i64() {
            Some(small) if sign == Sign::Signed || small >= 0 => self.int(small),
            _ => write!(self, "{}", value.display(sign)),
        }
    }

    fn symbol_ref(&mut self, symbol: SymbolRefAttr<'_>) -> &mut Self {
        for (index, name) in symbol.path().enumerate() {
            self.text(if index == 0 { "" } else { "::" }).symbol_name(name.bytes());
        }
        self
    }

    pub(super) fn entry(&mut self, name: &[u8], value: AttrId) -> &mut Self {
        self.keyword_or_string(name);
        if value == AttrId::UNIT { self } else { self.text(" = ").attr(value) }
    }

    /// Writes ` {name = value, ...}`, after ` attributes` if asked, unless there is no entry.
    pub(crate) fn entries<'s>(
        &mut self,
        entries: impl IntoIterator<Item = (&'s [u8], AttrId)>,
        with_keyword: bool,
    ) -> &mut Self {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_none() {
            return self;
        }
        self.text(if with_keyword { " attributes {" } else { " {" });
        self.list(entries, |printer, (name, value)| printer.entry(name, value)).text("}")
    }

    /// Writes ` {name = value, ...}`, unless the dictionary is empty.
    pub fn dictionary(&mut self, dictionary: DictionaryAttr<'_>) -> &mut Self {
        self.entries(dictionary.iter().map(|(name, value)| (name.bytes(), value.id())), false)
    }

    fn strided_layout(&mut self, offset: i64, strides: &[i64]) -> &mut Self {
        self.text("strided<[").list(strides.iter().copied(), Self::size).text("]");
        if offset != 0 {
            self.text(", offset: ").size(offset);
        }
        self.text(">")
    }

    fn distinct_attr(&mut self, id: AttrId, referenced: AttrId) -> &mut Self {
        let next = self.distinct.len();
        let number = *self.distinct.entry(id).or_insert(next);
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.distinct.push((number, id));
        }
        write!(self, "distinct[{number}]<");
        if referenced != AttrId::UNIT {
            self.attr(referenced);
        }
        self.text(">")
    }

    pub(super) fn location(&mut self, location: Location) -> &mut Self {
        recurse(|| self.aliased(Aliased::Location(location), |p| p.location_in_full(location)));
        self
    }

    pub(super) fn location_in_full(&mut self, location: Location) -> &mut Self {
        match location.kind(self.context) {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::Dialect(attr) => self.attr(attr),
            LocationKind::File { file, start, end } => {
                self.string(file.bytes()).text(":").int(start.0.into());
                self.text(":").int(start.1.into());
                match end {
                    _ if end == start => self,
                    (line, column) if line == start.0 => write!(self, " to :{column}"),
                    (line, column) => write!(self, " to {line}:{column}"),
                }
            }
            LocationKind::Name(name, Location::UNKNOWN) => self.string(name.bytes()),
            LocationKind::Name(name, child) => {
                self.string(name.bytes()).text("(").location(child).text(")")
            }
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(").location(callee).text(" at ").location(caller).text(")")
            }
            LocationKind::Fused(parts, metadata) => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<").attr(metadata).text(">");
                }
                self.text("[").list(parts.iter().copied(), Self::location).text("]")
            }
        }
    }
}

impl fmt::Display for Attr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printer::display(self.context(), f, |printer| printer.attr(*self))
    }
}
