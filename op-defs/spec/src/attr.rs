//! Attributes of ops, and the types, attributes and enums that a dialect defines.

use crate::{Class, Constraint, Element, Hook};

/// An attribute or property of an op, or a parameter of a type or attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AttrSpec<'a> {
    /// The declared name.
    pub name: &'a str,
    /// How its value is kept.
    pub storage: Storage<'a>,
    /// What the stored attribute satisfies.
    pub constraint: &'a Constraint<'a>,
    /// Whether it may be left out.
    pub presence: Presence<'a>,
    /// Whether a format writes the plain value, as for properties and parameters (`"a"`, `4`,
    /// `i32`), rather than the attribute that stores it.
    pub plain: bool,
    /// What a format writes around the value, as in `overflow<nsw>`. It may be empty.
    pub keyword: &'a str,
    /// Whether the generic form has an optional value as an array of one or none.
    pub optional_as_array: bool,
    /// Whether the generic form has a list of numbers as `[1, 2]`, and not as a dense array.
    pub numbers_as_array: bool,
}

impl<'a> AttrSpec<'a> {
    /// A required attribute.
    pub const fn new(name: &'a str, storage: Storage<'a>, constraint: &'a Constraint<'a>) -> Self {
        Self {
            name,
            storage,
            constraint,
            presence: Presence::Required,
            plain: false,
            keyword: "",
            optional_as_array: false,
            numbers_as_array: false,
        }
    }

    /// Sets `keyword`.
    pub const fn keyword(mut self, keyword: &'a str) -> Self {
        self.keyword = keyword;
        self
    }

    /// Sets `optional_as_array`.
    pub const fn optional_as_array(mut self) -> Self {
        self.optional_as_array = true;
        self
    }

    /// Sets `numbers_as_array`.
    pub const fn numbers_as_array(mut self) -> Self {
        self.numbers_as_array = true;
        self
    }

    /// Sets `presence`.
    pub const fn presence(mut self, presence: Presence<'a>) -> Self {
        self.presence = presence;
        self
    }

    /// Sets `plain`.
    pub const fn plain(mut self) -> Self {
        self.plain = true;
        self
    }
}

/// Whether an attribute may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Presence<'a> {
    /// It may not.
    Required,
    /// It may be absent.
    Optional,
    /// It is filled in with this value when the op, type or attribute is made.
    Default(Constant<'a>),
    /// It may be absent, and then reads as this value.
    OptionalOr(Constant<'a>),
}

/// How a plain value is kept as an attribute. Every attribute, property and parameter is kept so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage<'a> {
    /// An attribute of this class, as it is.
    Attr(Class<'a>),
    /// A flag, as the presence of a `UnitAttr`.
    Unit,
    /// An `IntegerAttr` of type `i1`.
    Bool,
    /// An `IntegerAttr` or `FloatAttr` of one type.
    Number(Scalar<'a>),
    /// A `StringAttr`.
    String,
    /// A `StringAttr` that formats write as `@name`.
    SymbolName,
    /// A name, as a `FlatSymbolRefAttr`.
    SymbolRef,
    /// A type of this class, as a `TypeAttr`.
    Type(Class<'a>),
    /// An enum, as a signless `IntegerAttr` of the enum's width.
    Enum(&'a EnumSpec<'a>),
    /// An enum, as the one parameter of the dialect attribute of this name.
    EnumAttr(&'a str, &'a EnumSpec<'a>),
    /// A list, as an `ArrayAttr`.
    Array(&'a Storage<'a>),
    /// A list of numbers, as a `DenseArrayAttr`.
    DenseArray(Scalar<'a>),
}

/// A builtin type of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar<'a> {
    /// An integer of this width.
    Int(u32, Signedness),
    /// `index`.
    Index,
    /// The float type of this name, such as `f32`.
    Float(&'a str),
}

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// A default value. Its [`Storage`] turns it into an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant<'a> {
    /// An integer, an enum's value, or a flag as 0 or 1.
    Int(i64),
    /// The bits of an `f64`.
    Float(u64),
    /// A string or a name.
    String(&'a str),
    /// A list.
    List(&'a [Constant<'a>]),
    /// An attribute or type as IR text.
    Text(&'a str),
}

/// An enum or a set of bit flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EnumSpec<'a> {
    /// The name that messages use, such as `::mlir::arith::CmpIPredicate`.
    pub name: &'a str,
    /// What it stands for, for messages.
    pub summary: &'a str,
    /// Its width in bits.
    pub width: u32,
    /// The spelling and value of each case, as declared.
    pub cases: &'a [(&'a str, u64)],
    /// Whether cases combine.
    pub style: EnumStyle<'a>,
}

impl<'a> EnumSpec<'a> {
    /// An enum.
    pub const fn new(
        name: &'a str,
        summary: &'a str,
        width: u32,
        style: EnumStyle<'a>,
        cases: &'a [(&'a str, u64)],
    ) -> Self {
        Self { name, summary, width, cases, style }
    }
}

/// Whether the cases of an enum combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EnumStyle<'a> {
    /// A value is one case.
    Choice,
    /// A value is a set of bits.
    Flags {
        /// What is printed between cases, such as `", "` or `"|"`.
        separator: &'a str,
        /// Whether a case of several bits is printed in place of those bits.
        prefer_groups: bool,
        /// Whether a property of this enum puts several cases in quotes.
        quoted: bool,
    },
}

/// A type or attribute that a dialect defines.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DefSpec<'a> {
    /// The dialect and the mnemonic, such as `shape.size`.
    pub name: &'a str,
    /// The name of its class, such as `SizeType`, for messages.
    pub class: &'a str,
    /// The parameters.
    pub params: &'a [AttrSpec<'a>],
    /// The parameter that is written after a colon as an attribute's type.
    pub self_type: Option<u16>,
    /// The syntax after the mnemonic. [`Element::Attr`] stands for a parameter.
    pub format: &'a [Element<'a>],
    /// The interfaces and marker traits that it declares.
    pub interfaces: &'a [&'a str],
    /// Conditions on the whole, which its traits state.
    pub rules: &'a [&'a Constraint<'a>],
    /// `Verify` and `CustomSyntax`, where declared.
    pub hooks: &'a [Hook],
}

impl<'a> DefSpec<'a> {
    /// A type or attribute with no parameters.
    pub const fn new(name: &'a str, class: &'a str) -> Self {
        Self {
            name,
            class,
            params: &[],
            self_type: None,
            format: &[],
            interfaces: &[],
            rules: &[],
            hooks: &[],
        }
    }

    crate::op::setters!(params: AttrSpec<'a>, format: Element<'a>, interfaces: &'a str, hooks: Hook);
    crate::op::setters!(rules: &'a Constraint<'a>);

    /// Sets `self_type`.
    pub const fn self_type(mut self, param: u16) -> Self {
        self.self_type = Some(param);
        self
    }
}

impl<'a> Storage<'a> {
    /// The class of the attribute or type that it holds, or holds an array of.
    pub fn item_class(&self) -> Option<Class<'a>> {
        match *self {
            Storage::Attr(class) | Storage::Type(class) => Some(class),
            Storage::Array(item) => item.item_class(),
            _ => None,
        }
    }
}

impl DefSpec<'_> {
    /// Whether it has a format, and that starts with `<`.
    pub fn is_bracketed(&self) -> bool {
        matches!(self.format, [Element::Literal("<"), ..])
    }
}
