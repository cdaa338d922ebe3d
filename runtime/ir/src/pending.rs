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

pub struct Printer<'a>(&'a Context);
#[derive(Clone, Copy)]
pub struct Operand<'a>(&'a str);
pub struct Parser<'a>(&'a Context);
impl<'a> Parser<'a> {
    pub fn context(&self) -> &'a Context {
        self.0
    }
}
