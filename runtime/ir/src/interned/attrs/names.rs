//! Strings, and references to symbols.

use hashbrown::Equivalent;

use super::{Attr, AttrData, AttrId};
use crate::context::Context;
use crate::interned::views::{attr_view, typed_view};
use crate::interned::{Type, TypeId};

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Text {
    text: Box<str>,
    /// The bytes, where they are not UTF-8 and `text` only resembles them.
    raw: Option<Box<[u8]>>,
    pub(super) ty: TypeId,
}

impl Text {
    fn bytes(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.text.as_bytes())
    }
}

/// Finds a string without copying it. Every string is interned under this key.
#[derive(Hash)]
struct TextKey<'a>(&'a [u8], TypeId);

impl Equivalent<AttrData> for TextKey<'_> {
    fn equivalent(&self, data: &AttrData) -> bool {
        matches!(data, AttrData::String(text) if text.bytes() == self.0 && text.ty == self.1)
    }
}

attr_view! {
    /// `"text"`.
    StringAttr<'a>(&'a Text), AttrData::String(text) => text
}

impl<'a> StringAttr<'a> {
    /// The attribute that holds `text`.
    pub fn get(context: &'a Context, text: &str) -> Self {
        Self::from_bytes(context, text.as_bytes(), TypeId::NONE)
    }

    /// The attribute that holds any bytes, with a type, which is usually `none`.
    pub fn from_bytes(context: &'a Context, bytes: &[u8], ty: impl Into<TypeId>) -> Self {
        let index = context.attrs.interner.intern_with(TextKey(bytes, ty.into()), |key| {
            let text: Box<str> = String::from_utf8_lossy(bytes).into();
            let raw = (text.as_bytes() != bytes).then(|| bytes.into());
            AttrData::String(Text { text, raw, ty: key.1 })
        });
        Self::known(context.attr(AttrId::new(index)))
    }

    /// The text, with U+FFFD for what is not UTF-8.
    #[inline]
    pub fn value(self) -> &'a str {
        &self.1.text
    }

    /// The exact bytes.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        self.1.bytes()
    }

    /// The type, which is `none` unless one was written.
    pub fn ty(self) -> Type<'a> {
        self.context().ty(self.1.ty)
    }
}

attr_view! {
    /// `@outer::@inner`: the name of a symbol, through the symbol tables that hold it.
    SymbolRefAttr<'a>(&'a [AttrId]), AttrData::SymbolRef(path) => &path[..]
}

impl<'a> SymbolRefAttr<'a> {
    /// The reference that starts at `root` and goes on through `nested`.
    pub fn get(
        context: &'a Context,
        root: StringAttr<'_>,
        nested: impl IntoIterator<Item = StringAttr<'a>>,
    ) -> Self {
        let path = std::iter::once(root.id()).chain(nested.into_iter().map(Into::into));
        Self::known(Attr::intern(context, AttrData::SymbolRef(path.collect())))
    }

    /// The names, the outermost first. There is at least one.
    pub fn path(self) -> impl DoubleEndedIterator<Item = StringAttr<'a>> + ExactSizeIterator {
        self.1.iter().map(move |&id| StringAttr::known(self.context().attr(id)))
    }

    /// The first name.
    pub fn root(self) -> StringAttr<'a> {
        StringAttr::known(self.context().attr(self.1[0]))
    }

    /// The last name.
    pub fn leaf(self) -> StringAttr<'a> {
        self.path().next_back().unwrap_or_else(|| self.root())
    }
}

typed_view! {
    /// `@name`: a [`SymbolRefAttr`] of one name.
    FlatSymbolRefAttr<'a>(Attr, AttrId, SymbolRefAttr<'a>),
    |attr| attr.cast::<SymbolRefAttr>().filter(|symbol| symbol.1.len() == 1)
}

impl<'a> FlatSymbolRefAttr<'a> {
    /// The reference to `name`.
    pub fn get(context: &'a Context, name: &str) -> Self {
        Self::known(*SymbolRefAttr::get(context, StringAttr::get(context, name), []))
    }

    /// The name, as the attribute that the symbol has.
    pub fn name(self) -> StringAttr<'a> {
        self.1.root()
    }

    /// The name.
    pub fn value(self) -> &'a str {
        self.name().value()
    }
}

impl<'a> From<FlatSymbolRefAttr<'a>> for SymbolRefAttr<'a> {
    fn from(flat: FlatSymbolRefAttr<'a>) -> Self {
        flat.1
    }
}
