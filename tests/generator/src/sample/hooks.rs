use opsmith_ir::hooks::*;
use opsmith_ir::*;

use super::*;

impl Verify for TileType<'_> {
    fn verify(self) -> Result {
        match self.shape().iter().all(|&size| size > 0) {
            true => Ok(()),
            false => Err(Diagnostic::error("the sizes of a tile are positive")),
        }
    }
}

impl<'a> Bytes<'a> for TileType<'a> {
    fn bytes(&self) -> u64 {
        let elements: i64 = self.shape().iter().product();
        elements.unsigned_abs() * u64::from(self.element().format().width()) / 8
    }
}

impl TypeSyntax for PercentType<'_> {
    fn parse(parser: &mut Parser<'_>) -> Result<TypeId> {
        parser.expect("<")?;
        let share = parser.integer()?;
        parser.expect("pc")?;
        parser.expect(">")?;
        Ok(PercentType::get(parser.context(), share)?.id())
    }

    fn print(self, printer: &mut Printer<'_>) {
        write!(printer, "<{} pc>", self.share());
    }
}

impl<'a> Labelled<'a> for NoteAttr<'a> {
    fn label(&self) -> &'a str {
        self.text()
    }
}

impl<'a> Cost<'a> for AddOp<'a> {
    fn cost(&self) -> u32 {
        3
    }
}

impl InferTypes for MakeOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        let bits = u32::try_from(self.bits()).ok().filter(|bits| (1..=64).contains(bits));
        let bits = bits.ok_or_else(|| self.error("makes from 1 to 64 bits"))?;
        Ok(vec![IntegerType::get(self.context(), bits).id()])
    }
}

impl Verify for NarrowOp<'_> {
    fn verify(self) -> Result {
        self.require(self.result_type().width() < self.input_type().width(), "must drop some bits")
    }
}

impl Verify for LoadOp<'_> {
    fn verify(self) -> Result {
        let places = self.offsets().iter().filter(|&&offset| offset == DYNAMIC).count();
        self.require(places == self.dynamic().len(), "needs one value for each dynamic offset")
    }
}

/// `[1, %i]`: numbers, with `DYNAMIC` where a value stands.
impl OffsetsDirective for SampleDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Vec<Operand<'a>>, Vec<i64>)> {
        let (mut values, mut offsets) = (Vec::new(), Vec::new());
        parser.list(Delimiter::Square, |parser| {
            let value = parser.eat_operand()?;
            offsets.push(if value.is_some() { DYNAMIC } else { parser.integer()? });
            values.extend(value);
            Ok(())
        })?;
        Ok((values, offsets))
    }

    fn print<'a>(printer: &mut Printer<'_>, dynamic: &[Value<'a>], offsets: &'a [i64]) {
        let mut values = dynamic.iter().copied();
        printer.text("[").list(offsets, |printer, &offset| {
            match (offset == DYNAMIC).then(|| values.next()).flatten() {
                Some(value) => printer.value(value),
                None => printer.int(offset),
            }
        });
        printer.text("]");
    }
}

/// A keyword and a type, unless that is the type read before.
impl UnlessSameDirective for SampleDialect {
    fn parse<'a>(parser: &mut Parser<'a>, source: Type<'a>, keyword: &str) -> Result<Type<'a>> {
        if parser.eat(keyword) { parser.ty() } else { Ok(source) }
    }

    fn print<'a>(printer: &mut Printer<'_>, source: Type<'a>, copy: Type<'a>, keyword: &str) {
        if source != copy {
            printer.text(" ").text(keyword).text(" ").ty(copy);
        }
    }
}
