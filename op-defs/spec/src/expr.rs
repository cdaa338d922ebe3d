//! Constraints, and the expressions that they and type rules are made of.
//!
//! An expression yields a flag, a number, a string, a type, an attribute, a region, a block, an op,
//! a value, a list of these, or nothing. Asking what has no answer, such as the rank of `i32`,
//! yields nothing, and so does every call on nothing. A constraint holds only if it yields true.

use crate::{Constant, Slot, Storage, named_enum};

/// A condition on a type, attribute, region, block or op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Constraint<'a> {
    /// A number that no other constraint of the dialect has, under which verdicts are cached.
    /// `None` where the verdict depends on more than the subject.
    pub key: Option<u32>,
    /// What is wanted, for messages.
    pub summary: &'a str,
    /// The condition.
    pub test: Expr<'a>,
}

impl<'a> Constraint<'a> {
    /// A constraint.
    pub const fn new(key: Option<u32>, summary: &'a str, test: Expr<'a>) -> Self {
        Self { key, summary, test }
    }
}

/// An expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expr<'a> {
    /// `$_self`: what is being checked.
    Subject,
    /// `$_op`: the op that is being checked.
    Op,
    /// The item of an enclosing [`Function::All`] or [`Function::Any`]; 0 is the innermost.
    Item(u16),
    /// The type of an operand group: a list if variadic, nothing if optional and absent.
    Operand(u16),
    /// The type of a result group, likewise.
    Result(u16),
    /// An attribute, or nothing if it is absent.
    Attr(u16),
    /// A region: a list if variadic.
    Region(u16),
    /// What a rewrite rule holds in a slot.
    Bound(Slot),
    /// The attribute that stores a constant.
    Constant(&'a Storage<'a>, &'a Constant<'a>),
    /// A flag.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A string.
    Str(&'a str),
    /// Whether a thing is of a class. False for nothing.
    Is(&'a Expr<'a>, Class<'a>),
    /// A built-in function.
    Call(Function, &'a [Expr<'a>]),
    /// A hand-written function.
    Hook(HookRef<'a>, &'a [Expr<'a>]),
}

impl<'a> Expr<'a> {
    /// Calls `visit` with each hook that it cannot do without.
    pub fn for_each_hook(&self, visit: &mut dyn FnMut(HookRef<'a>)) {
        match *self {
            Self::Call(Function::HookOr, [_, otherwise]) => otherwise.for_each_hook(visit),
            Self::Is(inner, _) => inner.for_each_hook(visit),
            Self::Call(_, parts) => parts.iter().for_each(|part| part.for_each_hook(visit)),
            Self::Hook(hook, parts) => {
                visit(hook);
                parts.iter().for_each(|part| part.for_each_hook(visit));
            }
            _ => {}
        }
    }
}

/// A hand-written function or directive, by its place in the dialect's table of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HookRef<'a>(pub u16, pub &'a str);

impl<'a> HookRef<'a> {
    /// C++ that no hook stands in for. What depends on it counts as not checked.
    pub const fn missing(name: &'a str) -> Self {
        Self(u16::MAX, name)
    }
}

macro_rules! classes {
    ($($name:ident)*) => {
        /// A family of types, attributes or ops. A builtin one has the name of its view.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Class<'a> {
            $(#[doc = concat!("`", stringify!($name), "`.")] $name,)*
            /// The dialect type of this name, such as `shape.size`, registered or not.
            DialectType(&'a str),
            /// The dialect attribute of this name, registered or not.
            DialectAttr(&'a str),
            /// The op of this name.
            Op(&'a str),
            /// Whatever declares this interface or trait, or belongs to an unknown dialect.
            Interface(&'a str),
        }

        impl Class<'static> {
            /// The builtin classes, by name.
            pub const BUILTIN: &'static [(&'static str, Self)] =
                &[$((stringify!($name), Self::$name)),*];
        }
    };
}

classes! {
    Type IntegerType IndexType FloatType NoneType ComplexType TupleType FunctionType OpaqueType
    ShapedType VectorType TensorType RankedTensorType UnrankedTensorType
    BaseMemRefType MemRefType UnrankedMemRefType
    Attr TypedAttr UnitAttr BoolAttr IntegerAttr FloatAttr StringAttr TypeAttr ArrayAttr
    DictionaryAttr SymbolRefAttr FlatSymbolRefAttr AffineMapAttr IntegerSetAttr StridedLayoutAttr
    DenseArrayAttr ElementsAttr DenseElementsAttr SparseElementsAttr DenseResourceAttr
    DistinctAttr LocationAttr OpaqueAttr
}

named_enum! {
    /// A built-in function. `x.f(y)` and `f(x, y)` are the same call.
    Function {
        /// Whether all arguments are true. It stops at the first that is not.
        And = "and",
        /// Whether any argument is true. It stops at the first that is, and skips nothing-values.
        Or = "or",
        /// The opposite flag.
        Not = "not",
        /// The second argument if the first is true, or else the third.
        If = "if",
        /// Whether the argument is something.
        Exists = "exists",
        /// Whether the second argument holds for every item of the first.
        All = "all",
        /// Whether the second argument holds for some item of the first.
        Any = "any",
        /// Whether all arguments are equal.
        Equal = "equal",
        /// Whether one number is below another.
        Less = "less",
        /// The sum.
        Add = "add",
        /// The difference.
        Subtract = "subtract",
        /// The product.
        Multiply = "multiply",
        /// The quotient, rounded toward zero.
        Divide = "divide",
        /// The remainder of `divide`.
        Remainder = "remainder",
        /// The bits that two integers share.
        BitAnd = "bit_and",
        /// The arguments as a list.
        List = "list",
        /// The arguments joined into one list. One that is no list counts as a list of itself, and
        /// nothing as an empty one.
        Concat = "concat",
        /// The list that has the first argument as many times as the second says, up to a million.
        Repeat = "repeat",
        /// The length of a list, string, array or elements attribute; the blocks of a region; the
        /// ops of a block.
        Len = "len",
        /// The item of a list at an index. A negative index counts from the end.
        At = "at",
        /// The items of a list from one index up to another. Negative ones count from the end.
        Slice = "slice",
        /// Whether a list has an item.
        Contains = "contains",
        /// Whether a list of numbers never falls.
        IsSorted = "is_sorted",
        /// Whether no item of a list is there twice.
        IsUnique = "is_unique",
        /// What an attribute holds: a flag (`i1`), a number, a string, a type, an enum's value, or
        /// the list of an array's attributes or of a dense array's or dense elements' numbers. A
        /// flag, a number or a string is its own value.
        Value = "value",
        /// The type of a value or a typed attribute, the element type of a dense array, or a type
        /// itself. Of a list, the list of their types.
        TypeOf = "type_of",
        /// The parameter of this name, as stored, of a dialect type or attribute.
        Param = "param",
        /// The type that this IR text spells.
        ParseType = "type",
        /// The attribute that this IR text spells.
        ParseAttr = "attr",
        /// The signless integer type of a width.
        Integer = "integer",
        /// The vector type of a shape and an element type, and a list of scalable flags if given.
        Vector = "vector",
        /// The bit width of an integer or float type.
        Width = "width",
        /// Whether a type is a signless integer.
        IsSignless = "is_signless",
        /// Whether a type is a signed integer.
        IsSigned = "is_signed",
        /// Whether a type is an unsigned integer.
        IsUnsigned = "is_unsigned",
        /// The element type of a shaped or complex type.
        ElementType = "element_type",
        /// The element type of a shaped type, or any other type itself.
        ScalarType = "scalar_type",
        /// A shaped type with another element type. For any other type, that element type.
        WithScalarType = "with_scalar_type",
        /// The sizes of a ranked type. A dynamic one is `i64::MIN`.
        Shape = "shape",
        /// Whether a shaped type has a rank and no dynamic size.
        HasStaticShape = "has_static_shape",
        /// The number of elements of a static shape.
        NumElements = "num_elements",
        /// For each dimension of a vector type, whether it is scalable.
        ScalableDims = "scalable_dims",
        /// Whether a memref type's layout can be stated with strides.
        IsStrided = "is_strided",
        /// The memory space of a memref type.
        MemorySpace = "memory_space",
        /// The encoding of a tensor type.
        Encoding = "encoding",
        /// The types of a tuple type.
        Members = "members",
        /// The types of a tuple type, with nested tuples flattened.
        Leaves = "leaves",
        /// The input types of a function type, an op's operand types, the argument types of a
        /// region or a block.
        Inputs = "inputs",
        /// The result types of a function type or an op.
        Outputs = "outputs",
        /// The op around an op.
        Parent = "parent",
        /// All ops around an op, the nearest first.
        Ancestors = "ancestors",
        /// The arguments joined into a string, with types and attributes as IR text.
        Text = "text",
        /// The strings between the commas in the angle brackets of a type's or attribute's IR text.
        Arguments = "arguments",
        /// The first run of digits in a string, as an integer.
        Number = "number",
        /// What follows the sizes in a string such as `4x?xf32`.
        AfterShape = "after_shape",
        /// A part of a `!quant` type, by name: `kind`, `storage`, `is_signed`, `min`, `max`,
        /// `expressed`, `axis`, `scales` or `zero_points`.
        Quantization = "quantization",
        /// The dialect type of a name, such as `shape.size`, with the other arguments as parameters.
        TypeWith = "type_with",
        /// The first argument, which is a hook, if that has been written, or else the second.
        /// No definition can call it.
        HookOr = "hook_or",
        /// The operands of an op, as values.
        OperandValues = "operand_values",
        /// The results of an op, as values.
        ResultValues = "result_values",
        /// An op's operand group of an index: a list if variadic, nothing if optional and absent.
        OperandGroup = "operand_group",
        /// An op's result group of an index, likewise.
        ResultGroup = "result_group",
        /// An op's attribute of a name, or else its default.
        AttrNamed = "attr_named",
        /// The op that a value is a result of.
        DefiningOp = "defining_op",
        /// How many uses a value has, or the values of a list, or the results of an op.
        NumUses = "num_uses",
        /// Whether `num_uses` is this number. It counts no further.
        HasUses = "has_uses",
        /// The attribute of a constant op, or of the one that defines a value.
        ConstantValue = "constant_value",
        /// The attribute of an integer type, or a splat of a shaped one, for an integer, wrapped.
        IntegerAttr = "integer_attr",
    }
}

impl Function {
    /// Whether only rewrite rules may call it. A constraint that looked past its own op could stop
    /// holding with no edit to that op.
    pub const fn is_for_rules(self) -> bool {
        use Function::*;
        matches!(
            self,
            OperandValues
                | ResultValues
                | OperandGroup
                | ResultGroup
                | AttrNamed
                | DefiningOp
                | NumUses
                | HasUses
                | ConstantValue
                | IntegerAttr
        )
    }
}
