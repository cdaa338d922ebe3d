use opsmith_ir::{spec::*, *};
///shape
pub static DIALECT: dialect::Dialect = dialect::Dialect::new("shape", &[&ASSUMINGALLOP]);
///shape.assuming_all
#[derive(Clone, Copy)]
pub struct AssumingAllOp<'a>(pub Op<'a>);
impl<'a> AssumingAllOp<'a> {
    ///inputs
    pub fn inputs(self) -> Values<'a> {
        self.0.operands()
    }
}
impl OpKind for AssumingAllOp<'_> {
    type View<'a> = AssumingAllOp<'a>;
    fn def() -> &'static dialect::OpDef {
        &ASSUMINGALLOP
    }
    fn wrap(op: Op<'_>) -> AssumingAllOp<'_> {
        AssumingAllOp(op)
    }
}
impl hooks::flags::HasVerify for AssumingAllOp<'_> {}
static ASSUMINGALLOP: dialect::OpDef = dialect::OpDef::new(
        OpSpec::new("shape.assuming_all")
            .operands(
                &[
                    ValueSpec::new(
                        "inputs",
                        Arity::Variadic,
                        &Constraint::new(
                            None,
                            "shape.witness",
                            Expr::Is(&Expr::Subject, Class::DialectType("shape.witness")),
                        ),
                    ),
                ],
            ),
    )
    .verify::<AssumingAllOp>();
