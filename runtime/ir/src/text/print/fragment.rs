//! Prints the types and attributes that a bytecode file holds as text.

use super::{PrintOptions, Printer};
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::interned::AttrId;
use crate::interned::attrs::ResourceId;
use crate::text::ExternalValue;

/// Gives each resource one name in all texts of a file.
pub(crate) struct FragmentPrinter<'a>(Printer<'a>);

impl<'a> FragmentPrinter<'a> {
    pub(crate) fn new(context: &'a Context) -> Self {
        Self(Printer::new(context, PrintOptions::default()))
    }

    /// What `print` writes, with the numbers that `number` gives to distinct attributes.
    pub(crate) fn print(
        &mut self,
        print: &dyn Fn(&mut Printer<'_>),
        number: &mut dyn FnMut(AttrId) -> usize,
    ) -> Result<String> {
        let printer = &mut self.0;
        printer.distinct.clear();
        print(printer);
        if !printer.distinct.is_empty() {
            let mut met: Vec<_> = printer.distinct.drain().collect();
            met.sort_unstable_by_key(|&(_, position)| position);
            printer.distinct.extend(met.into_iter().map(|(attr, _)| (attr, number(attr))));
            printer.out.clear();
            print(printer);
        }
        match printer.failure.take() {
            Some(failure) => Err(Diagnostic::error(failure)),
            None => Ok(std::mem::take(&mut printer.out)),
        }
    }

    pub(in crate::text) fn external_value(mut self, value: &ExternalValue) -> String {
        match value {
            ExternalValue::Bool(flag) => write!(self.0, "{flag}"),
            ExternalValue::String(bytes) => self.0.string(bytes),
            ExternalValue::Blob(blob) => self.0.blob(blob),
        };
        self.0.out
    }

    /// The resources that the texts so far name.
    pub(crate) fn resources(&self) -> Vec<ResourceId> {
        self.0.resources.order.clone()
    }

    pub(crate) fn resource_name(&mut self, id: ResourceId) -> String {
        self.0.resource_name(id).out.clear();
        self.0.resources.names[&id].clone()
    }
}
