//! Stands in for the builder until that lands.
#![allow(missing_docs, dead_code)]
use crate::*;

pub struct Builder<'a, 'c>(&'a mut Ir<'c>);

impl<'a, 'c> Builder<'a, 'c> {
    pub fn new(ir: &'a mut Ir<'c>, _: InsertPoint) -> Self {
        Self(ir)
    }
    pub fn set_location(&mut self, _: Location) {}
}

impl<'c> std::ops::Deref for Builder<'_, 'c> {
    type Target = Ir<'c>;
    fn deref(&self) -> &Ir<'c> {
        self.0
    }
}

impl<'c> std::ops::DerefMut for Builder<'_, 'c> {
    fn deref_mut(&mut self) -> &mut Ir<'c> {
        self.0
    }
}
