//! The syntax of attributes, but for that of a convolution's layouts.

use opsmith_ir::hooks::AttrSyntax;
use opsmith_ir::{AttrId, DYNAMIC, Delimiter, FloatFormat, Parser, Printer, Result, TypeId};

use super::{key, list, numbers, print_numbers};
use crate::checks::{joined, spelled_sizes};
use crate::{
    BoundsAttr, DotAlgorithmAttr, DotDimensionNumbersAttr, GatherDimensionNumbersAttr,
    ResultAccuracyAttr, ResultAccuracyModeAttr, ScatterDimensionNumbersAttr, TypeExtensionsAttr,
};

fn bounds(parser: &mut Parser<'_>, delimiter: Delimiter) -> Result<AttrId> {
    let bounds =
        list(
            parser,
            delimiter,
            |parser| if parser.eat("?") { Ok(DYNAMIC) } else { parser.integer() },
        )?;
    Ok(BoundsAttr::get(parser.context(), &bounds)?.id())
}

impl AttrSyntax for BoundsAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _: Option<TypeId>) -> Result<AttrId> {
        bounds(parser, Delimiter::Angle)
    }

    fn print(self, printer: &mut Printer<'_>) {
        write!(printer, "<{}>", spelled_sizes(self.bounds()));
    }
}

impl AttrSyntax for TypeExtensionsAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _: Option<TypeId>) -> Result<AttrId> {
        parser.expect("<")?;
        key(parser, "bounds")?;
        let bounds = bounds(parser, Delimiter::Square)?;
        parser.expect(">").map(|()| bounds)
    }

    fn print(self, printer: &mut Printer<'_>) {
        write!(printer, "<bounds = [{}]>", spelled_sizes(self.bounds()));
    }
}

/// The names in an attribute that is written `name = value, ...`, in any order. What is empty or 0
/// is left out.
pub(super) struct Fields<const LISTS: usize, const NUMBERS: usize> {
    pub(super) lists: [&'static str; LISTS],
    pub(super) numbers: [&'static str; NUMBERS],
}

impl<const LISTS: usize, const NUMBERS: usize> Fields<LISTS, NUMBERS> {
    /// Reads the fields, and the `>` after them.
    pub(super) fn parse(
        &self,
        parser: &mut Parser<'_>,
    ) -> Result<([Vec<i64>; LISTS], [i64; NUMBERS])> {
        let (mut lists, mut singles) = ([const { Vec::new() }; LISTS], [0; NUMBERS]);
        let (names, mut seen) = (self.lists.iter().chain(&self.numbers), Vec::new());
        while !parser.eat(">") {
            let Some((index, name)) = names.clone().enumerate().find(|(_, name)| parser.at(name))
            else {
                return Err(parser.error(format!(
                    "expected one of: {}",
                    joined(names.map(|name| format!("`{name}`")))
                )));
            };
            if seen.contains(&index) {
                return Err(parser.error(format!("duplicated `{name}` entry")));
            }
            seen.push(index);
            key(parser, name)?;
            match index.checked_sub(LISTS) {
                Some(index) => singles[index] = parser.integer()?,
                None => lists[index] = numbers(parser)?,
            }
            if !parser.eat(",") {
                parser.expect(">")?;
                break;
            }
        }
        Ok((lists, singles))
    }

    /// Writes the fields, and the `>` after them.
    pub(super) fn print(
        &self,
        printer: &mut Printer<'_>,
        lists: [&[i64]; LISTS],
        numbers: [i64; NUMBERS],
    ) {
        let mut comma = "";
        for (name, list) in self.lists.iter().zip(lists).filter(|(_, list)| !list.is_empty()) {
            print_numbers(write!(printer, "{comma}{name} = "), list);
            comma = ", ";
        }
        for (name, number) in self.numbers.iter().zip(numbers).filter(|&(_, number)| number != 0) {
            write!(printer, "{comma}{name} = {number}");
            comma = ", ";
        }
        printer.text(">");
    }
}

macro_rules! fields {
    ([$($list:ident),*], [$($number:ident),*]) => {
        Fields { lists: [$(stringify!($list)),*], numbers: [$(stringify!($number)),*] }
    };
}

/// Implements the syntax of an attribute whose parameters are some lists and then some numbers.
macro_rules! syntax_of_fields {
    ($view:ident, [$($list:ident),*], [$($number:ident),*]) => {
        impl AttrSyntax for $view<'_> {
            fn parse(parser: &mut Parser<'_>, _: Option<TypeId>) -> Result<AttrId> {
                parser.expect("<")?;
                let fields = fields!([$($list),*], [$($number),*]);
                let ([$($list),*], [$($number),*]) = fields.parse(parser)?;
                Ok($view::get(parser.context() $(, &$list)* $(, $number)*)?.id())
            }

            fn print(self, printer: &mut Printer<'_>) {
                let (lists, numbers) = ([$(self.$list()),*], [$(self.$number()),*]);
                fields!([$($list),*], [$($number),*]).print(printer.text("<"), lists, numbers);
            }
        }
    };
}

syntax_of_fields!(
    GatherDimensionNumbersAttr,
    [
        offset_dims,
        collapsed_slice_dims,
        operand_batching_dims,
        start_indices_batching_dims,
        start_index_map
    ],
    [index_vector_dim]
);
syntax_of_fields!(
    ScatterDimensionNumbersAttr,
    [
        update_window_dims,
        inserted_window_dims,
        input_batching_dims,
        scatter_indices_batching_dims,
        scatter_dims_to_operand_dims
    ],
    [index_vector_dim]
);
syntax_of_fields!(
    DotDimensionNumbersAttr,
    [
        lhs_batching_dimensions,
        rhs_batching_dimensions,
        lhs_contracting_dimensions,
        rhs_contracting_dimensions
    ],
    []
);

/// Reads `name = value,`.
fn field<'a, T>(
    parser: &mut Parser<'a>,
    name: &str,
    value: impl FnOnce(&mut Parser<'a>) -> Result<T>,
) -> Result<T> {
    key(parser, name)?;
    let value = value(parser)?;
    parser.expect(",").map(|()| value)
}

impl<'a> DotAlgorithmAttr<'a> {
    pub(super) fn parse_body(parser: &mut Parser<'a>) -> Result<Self> {
        let mark = parser.position();
        parser.expect("<")?;
        let lhs = field(parser, "lhs_precision_type", Parser::ty)?;
        let rhs = field(parser, "rhs_precision_type", Parser::ty)?;
        let sum = field(parser, "accumulation_type", Parser::ty)?;
        let lhs_parts = field(parser, "lhs_component_count", Parser::integer)?;
        let rhs_parts = field(parser, "rhs_component_count", Parser::integer)?;
        let steps = field(parser, "num_primitive_operations", Parser::integer)?;
        key(parser, "allow_imprecise_accumulation")?;
        let is_imprecise = parser.integer::<i64>()? != 0;
        parser.expect(">")?;
        let algorithm =
            Self::get(parser.context(), lhs, rhs, sum, lhs_parts, rhs_parts, steps, is_imprecise);
        algorithm.map_err(|error| parser.locate(mark, error))
    }
}

impl AttrSyntax for DotAlgorithmAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _: Option<TypeId>) -> Result<AttrId> {
        Ok(DotAlgorithmAttr::parse_body(parser)?.id())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text("<lhs_precision_type = ").ty(self.lhs_precision_type());
        printer.text(", rhs_precision_type = ").ty(self.rhs_precision_type());
        printer.text(", accumulation_type = ").ty(self.accumulation_type());
        printer.text(", lhs_component_count = ").int(self.lhs_component_count());
        printer.text(", rhs_component_count = ").int(self.rhs_component_count());
        printer.text(", num_primitive_operations = ").int(self.num_primitive_operations());
        write!(
            printer,
            ", allow_imprecise_accumulation = {}>",
            self.allow_imprecise_accumulation()
        );
    }
}

impl AttrSyntax for ResultAccuracyAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _: Option<TypeId>) -> Result<AttrId> {
        parser.expect("<")?;
        let mut tolerances = [0.0; 2];
        for (name, tolerance) in ["atol", "rtol"].into_iter().zip(&mut tolerances) {
            if parser.at(name) {
                *tolerance = field(parser, name, |parser| parser.float(FloatFormat::F64))?.to_f64();
            }
        }
        let ulps = if parser.at("ulps") { field(parser, "ulps", Parser::integer)? } else { 0 };
        key(parser, "mode")?;
        let mode = parser.attr_as::<ResultAccuracyModeAttr>()?.value();
        parser.expect(">")?;
        Ok(ResultAccuracyAttr::get(parser.context(), tolerances[0], tolerances[1], ulps, mode)?
            .id())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text("<");
        for (name, tolerance) in [("atol", self.atol()), ("rtol", self.rtol())] {
            if tolerance != 0.0 {
                write!(printer, "{name} = ").float(tolerance.into()).text(", ");
            }
        }
        if self.ulps() != 0 {
            write!(printer, "ulps = {}, ", self.ulps());
        }
        write!(printer, "mode = #stablehlo.result_accuracy_mode<{}>>", self.mode());
    }
}
