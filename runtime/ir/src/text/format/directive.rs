//! What a format hands to a `custom<>` directive. Generated code turns these into the types that
//! the declaration settles.

use opsmith_spec::ReadyDirective;

use super::index_list::{self, Extra};
use super::ready;
use crate::base::Result;
use crate::graph::{Block, BlockId, Region, RegionId, Value};
use crate::interned::{Attr, Type};
use crate::text::{Operand, Parser, Printer};

/// A `custom<>` directive. Each function gets one item for each argument in the format.
#[derive(Clone, Copy)]
pub struct Directive {
    /// Fills in the arguments. One in `ref(...)` comes filled in, and changes to it are dropped.
    pub parse: for<'a> fn(&mut Parser<'a>, &mut [Parsed<'a>]) -> Result,
    /// Writes the arguments.
    pub print: fn(&mut Printer<'_>, &[Printed<'_>]),
}

impl Directive {
    /// One that needs no code of a dialect. It must get the arguments that its name lists.
    #[doc(hidden)]
    pub const fn ready(which: ReadyDirective) -> Self {
        match which {
            ReadyDirective::IndexList => Self {
                parse: |parser, slots| index_list::parse(parser, slots, Extra::Nothing),
                print: |printer, slots| index_list::print(printer, slots, Extra::Nothing),
            },
            ReadyDirective::ScalableIndexList => Self {
                parse: |parser, slots| index_list::parse(parser, slots, Extra::Scalable),
                print: |printer, slots| index_list::print(printer, slots, Extra::Scalable),
            },
            ReadyDirective::TypedIndexList => Self {
                parse: |parser, slots| index_list::parse(parser, slots, Extra::Types),
                print: |printer, slots| index_list::print(printer, slots, Extra::Types),
            },
            ReadyDirective::OptionalIndexList => {
                Self { parse: ready::parse_optional_list, print: ready::print_optional_list }
            }
            ReadyDirective::PackedIndexList => {
                Self { parse: ready::parse_packed_list, print: ready::print_packed_list }
            }
            ReadyDirective::DimensionList => {
                Self { parse: ready::parse_dimension_list, print: ready::print_dimension_list }
            }
            ReadyDirective::DimensionAttrs => {
                Self { parse: ready::parse_dimension_attrs, print: ready::print_dimension_attrs }
            }
            ReadyDirective::SemiFunctionType => {
                Self { parse: ready::parse_semi_function, print: ready::print_semi_function }
            }
            ReadyDirective::AsyncDependencies => {
                Self { parse: ready::parse_dependencies, print: ready::print_dependencies }
            }
        }
    }
}

/// An argument of a directive that is being read. Only the fields of its kind count.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Parsed<'a> {
    /// An operand group.
    pub operands: Vec<Operand<'a>>,
    /// `type(...)` of a group.
    pub types: Vec<Type<'a>>,
    /// For operands that come in lists, the length of each list.
    pub lengths: Vec<usize>,
    /// An attribute, property or parameter as stored, or the dictionary of `attr-dict`.
    pub attr: Option<Attr<'a>>,
    /// A region group. Single ones that are left out are made empty.
    pub regions: Vec<RegionId>,
    /// A successor group.
    pub successors: Vec<BlockId>,
    /// A string argument.
    pub text: &'a str,
}

/// An argument of a directive that is being written. Only the fields of its kind count.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Printed<'a> {
    /// An operand group.
    pub operands: Vec<Value<'a>>,
    /// `type(...)` of a group.
    pub types: Vec<Type<'a>>,
    /// For operands that come in lists, the length of each list.
    pub lengths: Vec<usize>,
    /// An attribute, property or parameter as stored, or the dictionary of `attr-dict`.
    pub attr: Option<Attr<'a>>,
    /// A region group.
    pub regions: Vec<Region<'a>>,
    /// A successor group.
    pub successors: Vec<Block<'a>>,
    /// A string argument.
    pub text: &'a str,
}
