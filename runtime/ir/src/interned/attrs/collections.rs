//! Arrays and dictionaries of attributes, and lists of strides.

use smallvec::SmallVec;

use super::{Attr, AttrData, AttrId, AttrIter, AttrList, StringAttr};
use crate::context::Context;
use crate::interned::views::attr_view;

attr_view! {
    /// `[1, "two"]`.
    ArrayAttr<'a>(&'a [AttrId]), AttrData::Array(items) => &items[..]
}

impl<'a> ArrayAttr<'a> {
    /// The array of these attributes.
    pub fn get(context: &'a Context, items: impl IntoIterator<Item: Into<AttrId>>) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self::known(Attr::intern(context, AttrData::Array(items)))
    }

    /// The items.
    pub fn items(self) -> AttrList<'a> {
        AttrList::new(self.context(), self.1)
    }

    /// The items in order.
    pub fn iter(self) -> AttrIter<'a> {
        self.items().iter()
    }

    /// How many items it has.
    pub fn len(self) -> usize {
        self.1.len()
    }

    /// Whether it has no item.
    pub fn is_empty(self) -> bool {
        self.1.is_empty()
    }
}

impl<'a> IntoIterator for ArrayAttr<'a> {
    type Item = Attr<'a>;
    type IntoIter = AttrIter<'a>;

    fn into_iter(self) -> AttrIter<'a> {
        self.iter()
    }
}

attr_view! {
    /// `{a = 1, b}`: attributes by name, in the order of the names.
    DictionaryAttr<'a>(&'a [(AttrId, AttrId)]), AttrData::Dictionary(entries) => &entries[..]
}

impl<'a> DictionaryAttr<'a> {
    /// The dictionary of these entries. Of two with one name, the later stays.
    pub fn get<'n>(
        context: &'a Context,
        entries: impl IntoIterator<Item = (StringAttr<'n>, impl Into<AttrId>)>,
    ) -> Self {
        let mut entries: SmallVec<[_; 8]> =
            entries.into_iter().map(|(name, value)| (name, value.into())).collect();
        entries.reverse();
        entries.sort_by_key(|(name, _)| name.bytes());
        entries.dedup_by_key(|(name, _)| name.bytes());
        let entries = entries.iter().map(|(name, value)| (name.id(), *value)).collect();
        Self::known(Attr::intern(context, AttrData::Dictionary(entries)))
    }

    /// The dictionary with no entry.
    pub fn empty(context: &'a Context) -> Self {
        Self::known(Attr::intern(context, AttrData::Dictionary(SmallVec::new())))
    }

    /// The names and values.
    pub fn iter(
        self,
    ) -> impl DoubleEndedIterator<Item = (StringAttr<'a>, Attr<'a>)> + ExactSizeIterator + Clone
    {
        let context = self.context();
        self.1
            .iter()
            .map(|&(name, value)| (StringAttr::known(context.attr(name)), context.attr(value)))
    }

    /// The value of a name.
    pub fn lookup(self, name: &str) -> Option<Attr<'a>> {
        let bytes = |&(name, _): &(AttrId, _)| StringAttr::known(self.context().attr(name)).bytes();
        let index = self.1.binary_search_by_key(&name.as_bytes(), bytes).ok()?;
        Some(self.context().attr(self.1[index].1))
    }

    /// This dictionary with a name set to a value, or with `None` removed.
    pub fn with(self, name: &str, value: Option<AttrId>) -> Self {
        let context = self.context();
        let others = self.iter().filter(|(other, _)| other.bytes() != name.as_bytes());
        let entry = value.map(|value| (StringAttr::get(context, name), context.attr(value)));
        Self::get(context, others.chain(entry))
    }

    /// How many entries it has.
    pub fn len(self) -> usize {
        self.1.len()
    }

    /// Whether it has no entry.
    pub fn is_empty(self) -> bool {
        self.1.is_empty()
    }
}

attr_view! {
    /// `strided<[4, 1], offset: ?>`: the layout of a memref.
    StridedLayoutAttr<'a>((i64, &'a [i64])),
    AttrData::StridedLayout(offset, strides) => (*offset, &strides[..])
}

impl<'a> StridedLayoutAttr<'a> {
    /// The layout with an offset and strides, any of which may be [`DYNAMIC`](crate::DYNAMIC).
    pub fn get(context: &'a Context, offset: i64, strides: &[i64]) -> Self {
        Self::known(Attr::intern(context, AttrData::StridedLayout(offset, strides.into())))
    }

    /// Where the first element is.
    pub fn offset(self) -> i64 {
        self.1.0
    }

    /// For each dimension, how many elements apart its neighbours are.
    pub fn strides(self) -> &'a [i64] {
        self.1.1
    }
}
