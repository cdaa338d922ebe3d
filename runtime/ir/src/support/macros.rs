//! The impls that every generated item of a kind has, so that generated files stay short.

/// Includes what `opsmith_build::compile` generated from `NAME.ops`.
#[macro_export]
macro_rules! include_dialect {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __op {
    ($view:ident, $table:path $(, $marker:ident)* $(,)?) => {
        $(impl $crate::support::markers::$marker for $view<'_> {})*

        impl $view<'_> {
            /// The id, which does not borrow the IR.
            pub fn id(self) -> $crate::Id<$view<'static>> {
                $crate::support::id(self.0)
            }
        }

        impl $crate::OpKind for $view<'_> {
            type View<'a> = $view<'a>;

            fn def() -> &'static $crate::dialect::OpDef {
                &$table
            }

            fn wrap(op: $crate::Op<'_>) -> $view<'_> {
                $view(op)
            }
        }

        impl<'a> $crate::Cast<$crate::Op<'a>> for $view<'a> {
            #[inline]
            fn cast(op: $crate::Op<'a>) -> ::core::option::Option<Self> {
                op.view::<Self>()
            }
        }

        impl<'a> ::core::ops::Deref for $view<'a> {
            type Target = $crate::Op<'a>;

            #[inline]
            fn deref(&self) -> &$crate::Op<'a> {
                &self.0
            }
        }

        impl ::core::fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __family {
    ($view:ident, $table:path $(, $marker:ident)* $(,)?) => {
        $crate::__op!($view, $table $(, $marker)*);

        impl $view<'_> {
            #[doc(hidden)]
            pub const FAMILY: &'static $crate::dialect::OpDef = &$table;
        }
    };
}

/// One of the constants of `Written`, for a view.
#[doc(hidden)]
#[macro_export]
macro_rules! __written {
    ($view:ty, $hook:ident) => {{
        use $crate::dialect::Unwritten as _;
        <$crate::dialect::Written<$view>>::$hook
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __any_op {
    ($name:ident $(, $variant:ident)* $(,)?) => {
        impl<'a> $crate::Cast<$crate::Op<'a>> for $name<'a> {
            fn cast(op: $crate::Op<'a>) -> ::core::option::Option<Self> {
                $(if let ::core::option::Option::Some(view) = op.cast() {
                    return ::core::option::Option::Some(Self::$variant(view));
                })*
                ::core::option::Option::None
            }
        }

        impl<'a> ::core::ops::Deref for $name<'a> {
            type Target = $crate::Op<'a>;

            fn deref(&self) -> &$crate::Op<'a> {
                match self { $(Self::$variant(view) => view,)* }
            }
        }
    };
}

/// Lets the view of a type or attribute be the value of an attribute or parameter.
#[doc(hidden)]
#[macro_export]
macro_rules! __stored_view {
    (@unwrap Type, $stored:ident) => { $stored?.cast::<$crate::TypeAttr>()?.value() };
    (@unwrap Attr, $stored:ident) => { $stored? };
    ($base:ident, $view:ident) => {
        impl<'a> $crate::support::FromAttr<'a> for $view<'a> {
            #[inline]
            fn from_attr(stored: ::core::option::Option<$crate::Attr<'a>>) -> ::core::option::Option<Self> {
                $crate::__stored_view!(@unwrap $base, stored).cast()
            }
        }

        impl $crate::support::ToPlain for $view<'_> {
            fn to_plain(&self) -> $crate::support::Plain {
                $crate::support::Plain::$base(::core::convert::From::from(*self))
            }
        }
    };
}

pub(super) use __stored_view as stored_view;

#[doc(hidden)]
#[macro_export]
macro_rules! __dialect_type {
    ($($rest:tt)*) => { $crate::__param_view!(Type, TypeId, DialectType, $($rest)*); };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __dialect_attr {
    ($($rest:tt)*) => { $crate::__param_view!(Attr, AttrId, DialectAttr, $($rest)*); };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __param_view {
    ($base:ident, $id:ident, $inner:ident, $view:ident, $name:literal, $table:path $(, $marker:ident)* $(,)?) => {
        $(impl $crate::support::markers::$marker for $view<'_> {})*
        $crate::__stored_view!($base, $view);

        impl $crate::dialect::ParamKind for $view<'_> {
            type View<'a> = $view<'a>;

            fn def() -> &'static $crate::dialect::ParamDef {
                &$table
            }

            fn wrap(value: $crate::dialect::Dynamic<'_>) -> ::core::option::Option<$view<'_>> {
                match value {
                    $crate::dialect::Dynamic::$base(value) => value.cast(),
                    _ => ::core::option::Option::None,
                }
            }
        }

        impl<'a> $crate::Cast<$crate::$base<'a>> for $view<'a> {
            const CLASS: ::core::option::Option<$crate::spec::Class<'static>> =
                ::core::option::Option::Some($crate::spec::Class::$inner($name));

            #[inline]
            fn cast(value: $crate::$base<'a>) -> ::core::option::Option<Self> {
                value.cast::<$crate::$inner>().filter(|it| ::core::ptr::eq(it.def(), &$table)).map($view)
            }
        }

        impl<'a> ::core::ops::Deref for $view<'a> {
            type Target = $crate::$base<'a>;

            fn deref(&self) -> &$crate::$base<'a> {
                &self.0
            }
        }

        impl<'a> ::core::convert::From<$view<'a>> for $crate::$base<'a> {
            fn from(view: $view<'a>) -> Self {
                *view.0
            }
        }

        impl ::core::convert::From<$view<'_>> for $crate::$id {
            fn from(view: $view<'_>) -> Self {
                view.0.id()
            }
        }

        impl<T: ::core::convert::Into<$crate::$id> + ::core::marker::Copy> ::core::cmp::PartialEq<T> for $view<'_> {
            fn eq(&self, other: &T) -> bool {
                self.0 == *other
            }
        }

        impl ::core::cmp::Eq for $view<'_> {}

        impl ::core::hash::Hash for $view<'_> {
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                ::core::hash::Hash::hash(&self.0, state)
            }
        }

        impl ::core::fmt::Display for $view<'_> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.0, f)
            }
        }

        impl ::core::fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.0, f)
            }
        }
    };
}

/// What enums and sets of flags share. Both have `value` and `from_value`.
#[doc(hidden)]
#[macro_export]
macro_rules! __enum_value {
    ($name:ident, $table:path) => {
        impl $name {
            /// What IR text spells so.
            pub fn from_text(text: &str) -> ::core::option::Option<Self> {
                Self::from_value($crate::support::enum_value(&$table, text)?)
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(&$crate::support::enum_text(&$table, self.value()))
            }
        }

        impl $crate::passes::OptionValue for $name {
            fn from_option(text: &str) -> ::core::result::Result<Self, ::std::string::String> {
                Self::from_text(text).ok_or_else(|| $crate::support::enum_choice(&$table))
            }
        }

        impl $crate::support::FromAttr<'_> for $name {
            fn from_attr(
                stored: ::core::option::Option<$crate::Attr<'_>>,
            ) -> ::core::option::Option<Self> {
                Self::from_value($crate::support::enum_bits(stored)?)
            }
        }

        impl $crate::support::ToPlain for $name {
            fn to_plain(&self) -> $crate::support::Plain {
                $crate::support::plain(self.value())
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __choice {
    ($name:ident, $table:path $(, $case:ident)* $(,)?) => {
        $crate::__enum_value!($name, $table);

        impl $name {
            /// Every case.
            pub const ALL: &'static [Self] = &[$(Self::$case),*];

            /// The declared value.
            pub const fn value(self) -> u64 {
                self as u64
            }

            /// The case of a value.
            pub fn from_value(value: u64) -> ::core::option::Option<Self> {
                Self::ALL.iter().copied().find(|case| case.value() == value)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __flags {
    ($name:ident, $table:path $(,)?) => {
        $crate::__enum_value!($name, $table);

        impl $name {
            /// The bits.
            pub const fn value(self) -> u64 {
                self.0
            }

            /// The set of these bits, if all are declared.
            pub fn from_value(value: u64) -> ::core::option::Option<Self> {
                $crate::support::is_enum_value(&$table, value).then_some(Self(value))
            }

            /// Whether no flag is set.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether all flags of `other` are set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// This set without the flags of `other`.
            pub const fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl ::core::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl ::core::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __interface {
    ($name:ident, $subject:ident) => {
        impl $crate::Interface for dyn $name<'static> {
            type Lookup = for<'a> fn(
                $crate::$subject<'a>,
            ) -> ::core::option::Option<
                ::std::boxed::Box<dyn $name<'a> + 'a>,
            >;
        }

        impl<'a> $crate::Cast<$crate::$subject<'a>> for ::std::boxed::Box<dyn $name<'a> + 'a> {
            fn cast(subject: $crate::$subject<'a>) -> ::core::option::Option<Self> {
                let kind = $crate::support::Implementor::definition(subject);
                let lookups = subject.context().attached::<dyn $name<'static>>(kind);
                lookups.iter().find_map(|lookup| lookup(subject))
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __canonicalize_by_rules {
    ($view:ident) => {
        impl $crate::support::markers::HasCanonicalize for super::generated_api::$view<'_> {}

        impl $crate::hooks::Canonicalize for super::generated_api::$view<'_> {
            fn canonicalize(
                op: $crate::Id<Self>,
                rewriter: &mut $crate::Rewriter<'_, '_>,
            ) -> $crate::Result {
                $crate::passes::canonicalize(op.op(), rewriter)
            }
        }
    };
}
