//! What types and attributes have in common: an id, an untyped view, typed views and lists.

use opsmith_spec::Class;

/// The class that has the name of a view, if there is one.
pub(crate) const fn builtin_class(view: &str) -> Option<Class<'static>> {
    let mut classes = Class::BUILTIN;
    while let [(name, class), rest @ ..] = classes {
        if name.eq_ignore_ascii_case(view) {
            return Some(*class);
        }
        classes = rest;
    }
    None
}

/// Declares the id, the untyped view and the list of a kind of interned thing.
macro_rules! interned {
    ($what:literal, $view:ident, $id:ident, $list:ident, $iter:ident, $data:ident, $store:ident, $get:ident) => {
        #[doc = concat!("The id of ", $what, ". Equal ones have equal ids.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(std::num::NonZeroU32);

        impl $id {
            #[inline]
            pub(crate) const fn new(index: u32) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index))
            }

            /// Counts from zero, without gaps, so that ids can index a table.
            #[inline]
            pub(crate) const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        #[doc = concat!("The view of ", $what, " of any kind. [`cast`](Self::cast) gives a typed one.")]
        #[derive(Clone, Copy)]
        pub struct $view<'a> {
            context: &'a $crate::context::Context,
            id: $id,
        }

        impl $crate::context::Context {
            #[doc = concat!("The view of ", $what, ".")]
            #[inline]
            pub fn $get(&self, id: impl Into<$id>) -> $view<'_> {
                $view { context: self, id: id.into() }
            }
        }

        impl<'a> $view<'a> {
            /// The id, which does not borrow the context.
            #[inline]
            pub fn id(self) -> $id {
                self.id
            }

            /// The context.
            #[inline]
            pub fn context(self) -> &'a $crate::context::Context {
                self.context
            }

            /// This as a `T`, if it is one.
            #[inline]
            pub fn cast<T: $crate::base::Cast<Self>>(self) -> Option<T> {
                T::cast(self)
            }

            /// Whether [`cast`](Self::cast) gives a `T`.
            #[inline]
            pub fn is<T: $crate::base::Cast<Self>>(self) -> bool {
                T::cast(self).is_some()
            }

            #[inline]
            pub(crate) fn data(self) -> &'a $data {
                self.context.$store.interner.get(self.id.index() as u32)
            }
        }

        impl $crate::base::Cast<Self> for $view<'_> {
            #[inline]
            fn cast(source: Self) -> Option<Self> {
                Some(source)
            }
        }

        $crate::interned::views::identity!($view, $id);

        #[doc = concat!("A list of [`", stringify!($view), "`]s.")]
        #[derive(Clone, Copy)]
        pub struct $list<'a> {
            context: &'a $crate::context::Context,
            ids: &'a [$id],
        }

        impl<'a> $list<'a> {
            /// The view of a list of ids.
            #[inline]
            pub fn new(context: &'a $crate::context::Context, ids: &'a [$id]) -> Self {
                Self { context, ids }
            }

            /// How many there are.
            #[inline]
            pub fn len(self) -> usize {
                self.ids.len()
            }

            /// Whether there are none.
            #[inline]
            pub fn is_empty(self) -> bool {
                self.ids.is_empty()
            }

            /// The one at an index.
            #[inline]
            pub fn get(self, index: usize) -> Option<$view<'a>> {
                self.ids.get(index).map(|&id| self.context.$get(id))
            }

            /// The ids.
            #[inline]
            pub fn ids(self) -> &'a [$id] {
                self.ids
            }

            /// Each in order.
            #[inline]
            pub fn iter(self) -> $iter<'a> {
                $iter { context: self.context, ids: self.ids.iter() }
            }
        }

        impl PartialEq for $list<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.ids == other.ids
            }
        }

        impl Eq for $list<'_> {}

        impl std::fmt::Debug for $list<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }

        impl<'a> IntoIterator for $list<'a> {
            type Item = $view<'a>;
            type IntoIter = $iter<'a>;

            #[inline]
            fn into_iter(self) -> $iter<'a> {
                self.iter()
            }
        }

        #[doc = concat!("An iterator over [`", stringify!($list), "`].")]
        #[derive(Clone)]
        pub struct $iter<'a> {
            context: &'a $crate::context::Context,
            ids: std::slice::Iter<'a, $id>,
        }

        impl<'a> Iterator for $iter<'a> {
            type Item = $view<'a>;

            #[inline]
            fn next(&mut self) -> Option<$view<'a>> {
                self.ids.next().map(|&id| self.context.$get(id))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.ids.size_hint()
            }
        }

        impl DoubleEndedIterator for $iter<'_> {
            fn next_back(&mut self) -> Option<Self::Item> {
                self.ids.next_back().map(|&id| self.context.$get(id))
            }
        }

        impl ExactSizeIterator for $iter<'_> {}
    };
}

/// Makes a view stand for its id: it converts into it, and is compared and hashed by it. So a
/// typed view can be compared with an untyped one.
macro_rules! identity {
    ($view:ident, $id:ident) => {
        impl From<$view<'_>> for $id {
            #[inline]
            fn from(view: $view<'_>) -> Self {
                view.id()
            }
        }

        impl<T: Into<$id> + Copy> PartialEq<T> for $view<'_> {
            #[inline]
            fn eq(&self, other: &T) -> bool {
                self.id() == (*other).into()
            }
        }

        impl Eq for $view<'_> {}

        impl std::hash::Hash for $view<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id().hash(state);
            }
        }

        impl std::fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

/// Declares a typed view: the untyped one beside what a cast found in its data, so that no
/// accessor can fail.
macro_rules! typed_view {
    (
        $(#[$doc:meta])*
        $view:ident<$a:lifetime>($base:ident, $id:ident, $payload:ty),
        |$source:ident| $find:expr
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $view<$a>($base<$a>, $payload);

        impl<$a> $crate::base::Cast<$base<$a>> for $view<$a> {
            const CLASS: Option<opsmith_spec::Class<'static>> =
                $crate::interned::views::builtin_class(stringify!($view));

            #[inline]
            fn cast($source: $base<$a>) -> Option<Self> {
                $find.map(|payload| Self($source, payload))
            }
        }

        impl<$a> $view<$a> {
            /// The view of what has just been interned as one of this kind.
            #[allow(dead_code, reason = "a view of several kinds has no constructor")]
            #[inline]
            pub(crate) fn known(source: $base<$a>) -> Self {
                source.cast().expect("it was made as one of this kind")
            }
        }

        impl<$a> std::ops::Deref for $view<$a> {
            type Target = $base<$a>;

            #[inline]
            fn deref(&self) -> &$base<$a> {
                &self.0
            }
        }

        impl<$a> From<$view<$a>> for $base<$a> {
            #[inline]
            fn from(view: $view<$a>) -> Self {
                view.0
            }
        }

        impl std::fmt::Display for $view<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, f)
            }
        }

        $crate::interned::views::identity!($view, $id);
    };
}

/// Declares the typed view of the types whose data match a pattern.
macro_rules! type_view {
    ($(#[$doc:meta])* $view:ident<$a:lifetime>($payload:ty), $pattern:pat $(if $guard:expr)? => $found:expr) => {
        $crate::interned::views::typed_view! {
            $(#[$doc])* $view<$a>(Type, TypeId, $payload),
            |ty| match ty.data() { $pattern $(if $guard)? => Some($found), _ => None }
        }
    };
}

/// Declares the typed view of the attributes whose data match a pattern.
macro_rules! attr_view {
    ($(#[$doc:meta])* $view:ident<$a:lifetime>($payload:ty), $pattern:pat $(if $guard:expr)? => $found:expr) => {
        $crate::interned::views::typed_view! {
            $(#[$doc])* $view<$a>(Attr, AttrId, $payload),
            |attr| match attr.data() { $pattern $(if $guard)? => Some($found), _ => None }
        }
    };
}

pub(crate) use {attr_view, identity, interned, type_view, typed_view};
