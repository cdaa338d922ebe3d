//! Stand-ins for names that hooks mention. Whoever lands the real one deletes its lines here.
#![allow(missing_docs, dead_code)]
use crate::*;

pub struct Builder<'a, 'c>(&'a mut Ir<'c>);

pub struct SymbolTables;

pub struct Rewriter<'a, 'c>(&'a mut Ir<'c>);
impl Rewriter<'_, '_> {
    pub fn op(&self, op: OpId) -> Op<'_> {
        self.0.op(op)
    }
}

pub(crate) mod declared {
    use crate::dialect::{OpDef, ParamDef};
    use crate::*;
    pub fn has_custom_form(_: &Context, _: OpName) -> bool {
        false
    }
    pub fn parse_op(_: &mut Parser<'_>, _: &OpDef, _: &mut OpState) -> Option<Result> {
        None
    }
    pub fn print_op(_: &mut Printer<'_>, _: Op<'_>) {}
    pub fn print_type(_: &mut Printer<'_>, _: DialectType<'_>) {}
    pub fn print_attr(_: &mut Printer<'_>, _: DialectAttr<'_>) {}
    pub fn parse_type(p: &mut Parser<'_>, _: &ParamDef) -> Result<TypeId> {
        Err(p.error("pending"))
    }
    pub fn parse_attr(p: &mut Parser<'_>, _: &ParamDef, _: Option<TypeId>) -> Result<AttrId> {
        Err(p.error("pending"))
    }
    pub fn check_written_attr(_: &Context, _: OpName, _: &str, _: Attr<'_>) -> Result {
        Ok(())
    }
    impl OpState {
        pub fn set_attrs(&mut self, attrs: DictionaryAttr<'_>) {
            self.extra_attrs = Some(attrs.id());
        }
        pub fn set_properties(&mut self, _: &Context, attr: Attr<'_>) -> Result {
            self.slots.push(Some(attr.id()));
            Ok(())
        }
    }
}
