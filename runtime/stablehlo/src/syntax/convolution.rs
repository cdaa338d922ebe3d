//! The syntax of a convolution's layouts and window.

use std::collections::BTreeMap;
use std::iter::zip;

use opsmith_ir::hooks::AttrSyntax;
use opsmith_ir::{
    AttrId, Context, Delimiter, DenseElementsAttr, Parser, Printer, RankedTensorType, Result,
    TypeId,
};

use super::attributes::Fields;
use super::{list, numbers};
use crate::checks::{first_outside, first_repeated, integers, joined};
use crate::{ConvDimensionNumbersAttr, LayoutsDirective, StablehloDialect, WindowDirective};

/// The letters of the two named dimensions of the input, the kernel and the output.
const LETTERS: [[&str; 2]; 3] = [["b", "f"], ["i", "o"], ["b", "f"]];

/// What comes before each layout.
const SEPARATORS: [&str; 3] = ["", "x", "->"];

/// How many unused dimensions a layout may show as `?`.
const MAX_GAPS: usize = 64;

/// The form after the keyword `raw`, which can hold any numbers.
const RAW: Fields<3, 6> = Fields {
    lists: ["input_spatial_dimensions", "kernel_spatial_dimensions", "output_spatial_dimensions"],
    numbers: [
        "input_batch_dimension",
        "input_feature_dimension",
        "kernel_input_feature_dimension",
        "kernel_output_feature_dimension",
        "output_batch_dimension",
        "output_feature_dimension",
    ],
};

fn dimension_numbers<'a>(
    context: &'a Context,
    spatial: &[Vec<i64>; 3],
    named: [i64; 6],
) -> Result<ConvDimensionNumbersAttr<'a>> {
    let ([input, kernel, output], [a, b, c, d, e, f]) = (spatial, named);
    ConvDimensionNumbersAttr::get(context, a, b, input, c, d, kernel, e, f, output)
}

/// Reads `[b, 0, 1, f]`, and gives the places of the two letters and those of the numbers.
fn layout(parser: &mut Parser<'_>, letters: [&str; 2]) -> Result<([i64; 2], Vec<i64>)> {
    let (mut named, mut spatial) = ([None; 2], BTreeMap::new());
    let missing = |named: [Option<i64>; 2]| {
        joined(zip(letters, named).filter(|it| it.1.is_none()).map(|it| it.0))
    };
    parser.expect("[")?;
    for place in 0.. {
        let mark = parser.position();
        if let Some(number) = parser.eat_integer::<i64>()? {
            if number < 0 {
                return Err(parser.error_at(mark, format!("Unexpected dimension {number}")));
            }
            if spatial.insert(number, place).is_some() {
                return Err(parser
                    .error_at(mark, format!("Duplicate entries for spatial dimension {number}")));
            }
        } else if !parser.eat("?") {
            let word = parser.keyword()?;
            if word.len() != 1 || !named.contains(&None) {
                return Err(parser.error_at(mark, format!("Unexpected keyword {word}")));
            }
            let Some(index) =
                (0..2).find(|&index| letters[index] == word && named[index].is_none())
            else {
                return Err(parser.error_at(
                    mark,
                    format!("Unexpected dimension {word}, expecting {}", missing(named)),
                ));
            };
            named[index] = Some(place);
        }
        if !parser.eat(",") {
            break;
        }
    }
    let [Some(first), Some(second)] = named else {
        return Err(parser.error(format!("Expected dimensions {} not specified", missing(named))));
    };
    parser.expect("]")?;
    let highest = spatial.keys().next_back().copied().unwrap_or(0);
    let skipped: Vec<_> =
        (0..highest).filter(|number| !spatial.contains_key(number)).take(10).collect();
    if !skipped.is_empty() {
        return Err(
            parser.error(format!("Expected spatial dimensions {} not specified", joined(skipped)))
        );
    }
    Ok(([first, second], spatial.into_values().collect()))
}

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`.
impl LayoutsDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<ConvDimensionNumbersAttr<'a>> {
        let ([a, b], input) = layout(parser, LETTERS[0])?;
        parser.expect(SEPARATORS[1])?;
        let ([c, d], kernel) = layout(parser, LETTERS[1])?;
        parser.expect(SEPARATORS[2])?;
        let ([e, f], output) = layout(parser, LETTERS[2])?;
        dimension_numbers(parser.context(), &[input, kernel, output], [a, b, c, d, e, f])
    }

    fn print(printer: &mut Printer<'_>, numbers: ConvDimensionNumbersAttr<'_>) {
        for ((separator, letters), layout) in zip(zip(SEPARATORS, LETTERS), numbers.layouts()) {
            let last = layout.iter().copied().max().unwrap_or(0);
            printer.text(separator).text("[").list(0..=last, |printer, place| {
                match layout.iter().position(|&it| it == place) {
                    Some(role @ (0 | 1)) => printer.text(letters[role]),
                    Some(role) => write!(printer, "{}", role - 2),
                    None => printer.text("?"),
                }
            });
            printer.text("]");
        }
    }
}

impl AttrSyntax for ConvDimensionNumbersAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _: Option<TypeId>) -> Result<AttrId> {
        parser.expect("<")?;
        if parser.eat("raw") {
            let (spatial, named) = RAW.parse(parser)?;
            return Ok(dimension_numbers(parser.context(), &spatial, named)?.id());
        }
        let numbers = <StablehloDialect as LayoutsDirective>::parse(parser)?;
        parser.expect(">").map(|()| numbers.id())
    }

    fn print(self, printer: &mut Printer<'_>) {
        let layouts = self.layouts();
        let has_places =
            |it: &Vec<i64>| first_outside(it, it.len() + MAX_GAPS).or(first_repeated(it)).is_none();
        if layouts.iter().all(has_places) {
            <StablehloDialect as LayoutsDirective>::print(printer.text("<"), self);
            printer.text(">");
        } else {
            let named = std::array::from_fn(|index| layouts[index / 2][index % 2]);
            RAW.print(printer.text("<raw "), layouts.each_ref().map(|it| &it[2..]), named);
        }
    }
}

/// Reads `[[0, 1], [2, 2]]`.
fn padding<'a>(parser: &mut Parser<'a>) -> Result<DenseElementsAttr<'a>> {
    let pairs = list(parser, Delimiter::Square, |parser| match numbers(parser)? {
        pair if pair.len() == 2 => Ok(pair),
        other => Err(parser.error(format!(
            "Expected array with 2 elements, got {} elements instead",
            other.len()
        ))),
    })?;
    let ty = RankedTensorType::get(parser.context(), &[pairs.len() as i64, 2], TypeId::I64)?;
    DenseElementsAttr::from_i64s(parser.context(), ty, pairs.concat())
}

type Numbers = Option<Vec<i64>>;

/// `stride = [2], pad = [[0, 1]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]`, or some
/// of that, in any order.
impl WindowDirective for StablehloDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
    ) -> Result<(Numbers, Option<DenseElementsAttr<'a>>, Numbers, Numbers, Option<Vec<bool>>)> {
        let (mut strides, mut pad, mut lhs, mut rhs, mut reverse) = (None, None, None, None, None);
        let mut unseen = vec!["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];
        while let (mark, Some(name)) = (parser.position(), parser.eat_keyword()) {
            if !unseen.contains(&name) {
                return Err(parser.error_at(mark, format!("Unexpected keyword {name}")));
            }
            unseen.retain(|&other| other != name);
            parser.expect("=")?;
            match name {
                "stride" => strides = Some(numbers(parser)?),
                "pad" => pad = Some(padding(parser)?),
                "lhs_dilate" => lhs = Some(numbers(parser)?),
                "rhs_dilate" => rhs = Some(numbers(parser)?),
                _ => reverse = Some(numbers(parser)?.iter().map(|&flag| flag != 0).collect()),
            }
            if !parser.eat(",") {
                break;
            }
        }
        Ok((strides, pad, lhs, rhs, reverse))
    }

    fn print<'a>(
        printer: &mut Printer<'_>,
        strides: Option<&'a [i64]>,
        pad: Option<DenseElementsAttr<'a>>,
        lhs: Option<&'a [i64]>,
        rhs: Option<&'a [i64]>,
        reverse: Option<&'a [bool]>,
    ) {
        let pairs = |pad| {
            joined(
                Vec::from_iter(integers(pad)).chunks(2).map(|pair| format!("[{}]", joined(pair))),
            )
        };
        let parts = [
            ("stride", strides.map(joined)),
            ("pad", pad.map(pairs)),
            ("lhs_dilate", lhs.map(joined)),
            ("rhs_dilate", rhs.map(joined)),
            ("reverse", reverse.map(joined)),
        ];
        let present = parts.into_iter().filter_map(|(name, items)| Some((name, items?)));
        printer.list(present, |printer, (name, items)| write!(printer, "{name} = [{items}]"));
    }
}
