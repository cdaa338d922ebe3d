//! The hooks of `cf.switch`.

use std::collections::HashSet;

use opsmith_ir::hooks::{Branch, Canonicalize, Verify};
use opsmith_ir::{
    Attr, Block, BlockId, DenseArrayAttr, DenseElementsAttr, Id, Int, Operand, Parser, Printer,
    Result, Rewriter, Sign, Type, Value, ValueId, Values, VectorType,
};

use super::jumps::{Jump, only_entrance};
use super::{CfDialect, SwitchCasesDirective, SwitchOp};
use crate::arith::known_int;

/// The attribute `case_values`, which is absent if there is no case.
fn case_values(flag: Type<'_>, values: Vec<Int>) -> Result<Option<DenseElementsAttr<'_>>> {
    if values.is_empty() {
        return Ok(None);
    }
    let ty = VectorType::get(flag.context(), &[values.len() as i64], flag)?;
    DenseElementsAttr::from_bits(flag.context(), ty, values).map(Some)
}

/// Reads `: ^block(%a, %b : types)`.
fn parse_jump<'a>(parser: &mut Parser<'a>) -> Result<(BlockId, Vec<Operand<'a>>, Vec<Type<'a>>)> {
    parser.expect(":")?;
    let dest = parser.successor()?;
    if !parser.eat("(") {
        return Ok((dest, Vec::new(), Vec::new()));
    }
    let operands = parser.operands(opsmith_ir::Delimiter::None)?.into_vec();
    parser.expect(":")?;
    let types = parser.types()?.into_vec();
    parser.expect(")").map(|()| (dest, operands, types))
}

fn print_jump(printer: &mut Printer<'_>, dest: Block<'_>, operands: &[Value<'_>]) {
    printer.text(": ").successor(dest);
    if !operands.is_empty() {
        printer.text("(").values(operands.iter().copied()).text(" : ");
        printer.types(operands.iter().map(|value| value.ty())).text(")");
    }
}

impl SwitchCasesDirective for CfDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
        flag: Type<'a>,
    ) -> Result<(
        BlockId,
        Vec<Operand<'a>>,
        Vec<Type<'a>>,
        Option<DenseElementsAttr<'a>>,
        Vec<BlockId>,
        Vec<Vec<Operand<'a>>>,
        Vec<Vec<Type<'a>>>,
    )> {
        parser.expect("default")?;
        let (default, default_operands, default_types) = parse_jump(parser)?;
        let (mut values, mut cases) = (Vec::new(), (Vec::new(), Vec::new(), Vec::new()));
        let width = flag.bit_width().unwrap_or(64);
        while parser.eat(",") {
            // Values are printed without a sign, so all 64 bits may be in use.
            let (start, value) = (parser.position(), parser.integer::<i128>()?);
            values.push(match (i64::try_from(value), u64::try_from(value)) {
                (Ok(value), _) => Int::new(width, value),
                (_, Ok(value)) => Int::from_unsigned(width, value.into()),
                _ if width > 64 && value > 0 => Int::from_unsigned(width, value.unsigned_abs()),
                _ => return Err(parser.error_at(start, "integer value too large")),
            });
            cases.extend([parse_jump(parser)?]);
        }
        let values = case_values(flag, values)?;
        Ok((default, default_operands, default_types, values, cases.0, cases.1, cases.2))
    }

    fn print<'a>(
        printer: &mut Printer<'_>,
        _: Type<'a>,
        default: Block<'a>,
        default_operands: &[Value<'a>],
        _: &[Type<'a>],
        values: Option<DenseElementsAttr<'a>>,
        dests: &[Block<'a>],
        operands: Vec<Vec<Value<'a>>>,
        _: Vec<Vec<Type<'a>>>,
    ) {
        print_jump(printer.text("  default"), default, default_operands);
        let Some(values) = values.and_then(DenseElementsAttr::ints) else { return };
        for ((value, &dest), operands) in values.zip(dests).zip(&operands) {
            let sign = if value.width() > 64 { Sign::Signed } else { Sign::Unsigned };
            print_jump(
                write!(printer.text(",").newline(), "  {}", value.display(sign)),
                dest,
                operands,
            );
        }
        printer.newline();
    }
}

impl Branch for SwitchOp<'_> {
    fn successor_operands(&self, successor: usize) -> Values<'_> {
        let Some(case) = successor.checked_sub(1) else { return self.default_operands() };
        // `case_operands` would build every list, for each successor.
        let sizes = self.attr("case_operand_segments").and_then(Attr::cast::<DenseArrayAttr>);
        let sizes = sizes.and_then(DenseArrayAttr::as_slice::<i32>).unwrap_or_default();
        let Some((&size, earlier)) = sizes.get(..=case).and_then(<[_]>::split_last) else {
            return self.default_operands().slice(..0);
        };
        let start = 1 + self.default_operands().len() + earlier.iter().sum::<i32>() as usize;
        self.operands().slice(start..start + size as usize)
    }

    fn taken_successor(&self) -> Option<usize> {
        let flag = known_int(self.flag())?;
        Some(self.values().position(|value| value == flag).map_or(0, |case| case + 1))
    }
}

impl Verify for SwitchOp<'_> {
    fn verify(self) -> Result {
        let (flag, dests) = (self.flag().ty(), self.case_destinations().len());
        if let Some(case) =
            self.case_values().map(DenseElementsAttr::element_type).filter(|&it| it != flag)
        {
            return Err(self
                .error(format!("'flag' type ('{flag}') should match case value type ('{case}')")));
        }
        let values = self.case_values().map_or(0, DenseElementsAttr::len);
        let lists = self.case_operands().len();
        match [("case values", values), ("case operand lists", lists)]
            .iter()
            .find(|it| it.1 != dests)
        {
            Some((what, count)) => Err(self.error(format!(
                "number of {what} ({count}) should match number of case destinations ({dests})"
            ))),
            None => Ok(()),
        }
    }
}

impl SwitchOp<'_> {
    fn values(self) -> impl Iterator<Item = Int> {
        self.case_values().and_then(DenseElementsAttr::ints).into_iter().flatten()
    }

    /// The switch on the same flag that alone leads to this one, and by which of its successors.
    fn earlier(self) -> Option<(Self, usize)> {
        let (entrance, successor) = only_entrance(self.block()?).filter(|it| it.0 != *self)?;
        Some((entrance.cast::<Self>().filter(|it| it.flag() == self.flag())?, successor))
    }

    fn known_flag(self) -> Option<Int> {
        known_int(self.flag()).or_else(|| {
            let (earlier, successor) = self.earlier()?;
            earlier.values().nth(successor.checked_sub(1)?)
        })
    }
}

impl Canonicalize for SwitchOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let default = Jump::new(view.default_destination(), view.default_operands());
        let jumps = view
            .case_destinations()
            .zip(view.case_operands())
            .map(|(to, with)| Jump::new(to, with));
        let cases: Vec<(Int, Jump)> = view.values().zip(jumps).collect();
        if let Some(flag) = view.known_flag() {
            let taken = cases.into_iter().find(|(value, _)| *value == flag);
            return taken.map_or(default, |(_, jump)| jump).replace(op.into(), rewriter);
        }

        // A value that an earlier case or switch has taken cannot come up again.
        let mut taken: HashSet<Int> =
            view.earlier().into_iter().flat_map(|it| it.0.values()).collect();
        let shortened = |jump: &Jump| jump.shortcut(rewriter).unwrap_or_else(|| jump.clone());
        let new_default = shortened(&default);
        let new_cases = cases.iter().map(|(value, jump)| (value.clone(), shortened(jump)));
        let new_cases: Vec<_> = new_cases
            .filter(|(value, jump)| taken.insert(value.clone()) && *jump != new_default)
            .collect();
        if new_cases.is_empty() {
            return new_default.replace(op.into(), rewriter);
        }
        if new_default == default && new_cases == cases {
            return Ok(());
        }

        let (flag, ty) = (view.flag().id(), rewriter.context().ty(view.flag().ty()));
        let (values, jumps): (Vec<Int>, Vec<Jump>) = new_cases.into_iter().unzip();
        let operands: Vec<&[ValueId]> = jumps.iter().map(|jump| &jump.operands[..]).collect();
        let dests: Vec<BlockId> = jumps.iter().map(|jump| jump.dest).collect();
        let mut switch =
            Self::builder(flag, &new_default.operands, &operands, new_default.dest, &dests);
        if let Some(values) = case_values(ty, values)? {
            switch = switch.case_values(values);
        }
        switch.build(rewriter)?;
        rewriter.erase_op(op)
    }
}
