//! Lets a `custom<>` directive read, and files what it found under each of its arguments.

use opsmith_spec::{Arity, Element, HookRef, Typed};

use super::parse::FormatParser;
use crate::base::Result;
use crate::declared::storage::default_of;
use crate::interned::Attr;
use crate::text::Parsed;

impl<'a> FormatParser<'_, 'a> {
    pub(super) fn custom(
        &mut self,
        HookRef(index, name): HookRef<'_>,
        arguments: &[Element<'static>],
    ) -> Result {
        let start = self.parser.position();
        let Some(directive) = self.dialect.and_then(|it| it.directive(index)) else {
            return Err(self
                .parser
                .error(format!("the directive `custom<{name}>` is not available")));
        };
        let mut parsed: Vec<_> = arguments.iter().map(|it| self.known(it)).collect();
        (directive.parse)(self.parser, &mut parsed).map_err(|it| self.parser.locate(start, it))?;
        for (argument, parsed) in arguments.iter().zip(parsed) {
            match *argument {
                Element::Operand(_) | Element::Operands => {
                    let group = match *argument {
                        Element::Operand(group) => Typed::Operand(group),
                        _ => Typed::Operands,
                    };
                    self.starts.push((group, start));
                    self.operands.set(group, parsed.operands);
                    if let Arity::Nested(slot) = self.arity(group) {
                        self.set_lengths(slot, parsed.lengths);
                    }
                }
                Element::Type(typed) | Element::BareType(typed, _) => {
                    self.types.set(typed, parsed.types)
                }
                Element::Attr(slot) | Element::Qualified(slot) => {
                    self.state.slots[slot as usize] = parsed.attr.map(Attr::id);
                }
                Element::Region(group) => self.regions.set(Some(group), parsed.regions),
                Element::Regions => self.regions.set(None, parsed.regions),
                Element::Successor(group) => self.successors.set(Some(group), parsed.successors),
                Element::Successors => self.successors.set(None, parsed.successors),
                Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => {
                    parsed
                        .attr
                        .and_then(Attr::cast)
                        .into_iter()
                        .for_each(|it| self.state.set_attrs(it));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// What a directive is told of an argument before it reads anything.
    fn known(&self, argument: &Element<'static>) -> Parsed<'a> {
        let (context, mut parsed) = (self.parser.context(), Parsed::default());
        match *argument {
            Element::Text(text) => parsed.text = text,
            Element::Ref(&Element::Operand(it)) => {
                parsed.operands = self.operands.get(Typed::Operand(it)).into()
            }
            Element::Ref(Element::Operands) => {
                parsed.operands = self.operands.get(Typed::Operands).into()
            }
            Element::Ref(&(Element::Type(it) | Element::BareType(it, _))) => {
                parsed.types = self.types.get(it).into();
            }
            Element::Ref(&(Element::Attr(slot) | Element::Qualified(slot))) => {
                let given = self.state.slots[slot as usize].map(|id| context.attr(id));
                let spec = &self.attrs[slot as usize];
                parsed.attr = given.or_else(|| default_of(context, spec));
            }
            Element::Ref(&Element::Region(it)) => {
                parsed.regions = self.regions.get(Some(it)).into()
            }
            Element::Ref(&Element::Successor(it)) => {
                parsed.successors = self.successors.get(Some(it)).into()
            }
            Element::Ref(Element::AttrDict | Element::AttrDictWithKeyword) => {
                parsed.attr = self.state.extra_attrs.map(|id| context.attr(id));
            }
            _ => {}
        }
        parsed
    }
}
