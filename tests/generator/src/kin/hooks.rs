//! The hooks of two families, and of one member.

use opsmith_ir::hooks::*;
use opsmith_ir::*;

use super::*;

impl Verify for Bounded<'_> {
    fn verify(self) -> Result {
        if self.operands().len() as i64 > self.limit() {
            let nouns = self.nouns().join(" or ");
            return Err(self.error(format!("has more than {} {nouns}", self.limit())));
        }
        Ok(())
    }
}

impl<'a> Roomy<'a> for Bounded<'a> {
    fn room(&self) -> i64 {
        self.limit() - self.operands().len() as i64
    }
}

impl Verify for Gathering<'_> {
    fn verify(self) -> Result {
        let mut types = self.operands().types();
        let first = types.next();
        if types.any(|ty| Some(ty) != first) {
            return Err(self.error("mixes types"));
        }
        Ok(())
    }
}

impl InferTypes for Gathering<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        let first = self.operands().first().ok_or_else(|| self.error("gathers nothing"))?;
        Ok(vec![first.ty().id()])
    }
}

impl Fold for Gathering<'_> {
    fn fold(self) -> Option<Folded> {
        let counts = |item: &Value<'_>| item.constant().is_none_or(|it| Some(it) != self.neutral());
        let mut items = self.operands().iter().filter(counts);
        let only = items.next()?;
        items.next().is_none().then(|| only.into())
    }
}

impl Canonicalize for Gathering<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op).filter(|it| it.ignores_repeats()) else { return Ok(()) };
        match view.operands().ids().windows(2).position(|pair| pair[0] == pair[1]) {
            Some(repeat) => rewriter.erase_operands(op, |index| index == repeat),
            None => Ok(()),
        }
    }
}

impl CustomSyntax for Gathering<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let items = parser.operands(Delimiter::Square)?;
        parser.attr_dict(state)?;
        parser.expect(":")?;
        let ty = parser.ty()?;
        for item in items {
            state.operands.push(parser.resolve(item, ty)?);
        }
        state.result_types.push(ty.id());
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(" [").values(self.operands()).text("]");
        printer.attr_dict(*self, &[]).text(" : ").types(self.results().types());
    }
}

impl ValueNames for Gathering<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        self.results().iter().for_each(|result| name(result, self.stem()));
    }
}

impl Verify for MaxOp<'_> {
    fn verify(self) -> Result {
        if !self.result().ty().is::<IntegerType>() {
            return Err(self.error("compares only integers"));
        }
        Ok(())
    }
}

impl Fold for MaxOp<'_> {
    fn fold(self) -> Option<Folded> {
        let is_true = |item: &Value<'_>| item.constant().is_some_and(|it| it.to_string() == "true");
        self.items().iter().find(is_true).map(Folded::from)
    }
}
