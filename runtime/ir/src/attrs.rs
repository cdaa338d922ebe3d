//! Attributes: constant data, interned in the context.

use std::num::NonZeroU32;

use crate::{Cast, Context};

/// The id of an attribute. Equal attributes have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AttrId(NonZeroU32);

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum AttrData {
    String(Box<str>),
}

/// An attribute of any kind.
#[derive(Clone, Copy)]
pub struct Attr<'a> {
    context: &'a Context,
    id: AttrId,
}

impl Context {
    /// The view of an attribute.
    pub fn attr(&self, id: AttrId) -> Attr<'_> {
        Attr { context: self, id }
    }
}

impl Attr<'_> {
    /// The id.
    pub fn id(self) -> AttrId {
        self.id
    }

    /// This attribute as a `T`, if it is one.
    pub fn cast<T: Cast<Self>>(self) -> Option<T> {
        T::cast(self)
    }
}

/// A string.
#[derive(Clone, Copy)]
pub struct StringAttr<'a>(Attr<'a>, &'a str);

impl<'a> StringAttr<'a> {
    /// The attribute that holds `text`.
    pub fn get(context: &'a Context, text: &str) -> Self {
        let index = context.attrs.intern(AttrData::String(text.into()));
        let AttrData::String(text) = context.attrs.get(index);
        Self(context.attr(AttrId(NonZeroU32::MIN.saturating_add(index))), text)
    }

    /// The text.
    pub fn value(self) -> &'a str {
        self.1
    }
}

impl<'a> Cast<Attr<'a>> for StringAttr<'a> {
    fn cast(attr: Attr<'a>) -> Option<Self> {
        let AttrData::String(text) = attr.context.attrs.get(attr.id.0.get() - 1);
        Some(Self(attr, text))
    }
}

impl<'a> std::ops::Deref for StringAttr<'a> {
    type Target = Attr<'a>;

    fn deref(&self) -> &Attr<'a> {
        &self.0
    }
}
