//! Reads the types and attributes that a bytecode file holds as text.

use rustc_hash::FxHashMap;

use super::Parser;
use super::file::{ParseOptions, start};
use crate::base::Result;
use crate::context::Context;
use crate::interned::DistinctAttr;
use crate::interned::attrs::ResourceId;

/// What the texts of one file share.
#[derive(Default)]
pub(crate) struct FragmentParser<'a> {
    pub(crate) resources: FxHashMap<&'a str, ResourceId>,
    wide_bytes: u64,
}

impl<'a> FragmentParser<'a> {
    /// Reads all of a text, in which some distinct attributes are known. Also gives its depth.
    pub(crate) fn parse<T>(
        &mut self,
        context: &'a Context,
        text: &'a str,
        distinct: Vec<(u64, DistinctAttr<'a>)>,
        read: fn(&mut Parser<'a>) -> Result<T>,
    ) -> Result<(T, u32)> {
        let mut parser = start(context, "-", text, ParseOptions::default())?;
        parser.distinct.extend(distinct);
        parser.resources = std::mem::take(&mut self.resources);
        parser.wide_bytes.set(self.wide_bytes);
        let value = parser.whole(read);
        (self.resources, self.wide_bytes) = (parser.resources, parser.wide_bytes.get());
        Ok((value?, parser.aliases.deepest()))
    }
}
