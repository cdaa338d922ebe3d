//! Reads the elements of a format. Operands wait here until their types are known.

use std::ops::Range;

use opsmith_spec::{Arity, AttrSpec, Class, Clause, Element, Group, Presence, Storage, Typed};
use smallvec::SmallVec;

use super::print_value::ValueStyle;
use super::{implied_flag, parse_value};
use crate::base::Result;
use crate::context::OpInfo;
use crate::context::Registered;
use crate::declared::groups;
use crate::dialect::{Dialect, OpDef, ParamDef};
use crate::graph::{BlockId, OpName, OpState, RegionId};
use crate::interned::{Attr, DictionaryAttr};
use crate::interned::{AttrId, FunctionType, Location, Type};
use crate::text::Delimiter;
use crate::text::{Mark, Operand, Parser};

/// What has been read for each group, in the order of the text.
pub(super) struct Pool<K, T> {
    items: SmallVec<[T; 4]>,
    groups: SmallVec<[(K, u32, u32); 4]>,
}

impl<K: Copy + PartialEq, T> Pool<K, T> {
    fn new() -> Self {
        Self { items: SmallVec::new(), groups: SmallVec::new() }
    }

    /// Makes the items from `start` on those of a group.
    #[inline]
    fn close(&mut self, key: K, start: usize) {
        self.groups.push((key, start as u32, self.items.len() as u32));
    }

    #[inline]
    pub(super) fn set(&mut self, key: K, items: impl IntoIterator<Item = T>) {
        let start = self.items.len();
        items.into_iter().for_each(|item| self.items.push(item));
        self.close(key, start);
    }

    #[inline]
    pub(super) fn find(&self, key: K) -> Option<&[T]> {
        let &(_, start, end) = self.groups.iter().rfind(|group| group.0 == key)?;
        self.items.get(Range { start: start as usize, end: end as usize })
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> &[T] {
        self.find(key).unwrap_or_default()
    }
}

pub(super) struct FormatParser<'r, 'a> {
    pub(super) parser: &'r mut Parser<'a>,
    /// A type or attribute uses only the slots.
    pub(super) state: &'r mut OpState,
    /// The op's kind, unless a type or attribute is being read.
    pub(super) op: Option<(&'static OpDef, &'a OpInfo)>,
    pub(super) dialect: Option<&'static Dialect>,
    pub(super) attrs: &'static [AttrSpec<'static>],
    names_results: bool,
    pub(super) operands: Pool<Typed, Operand<'a>>,
    pub(super) types: Pool<Typed, Type<'a>>,
    /// Where each operand group starts, or would have.
    pub(super) starts: SmallVec<[(Typed, Mark); 4]>,
    /// The key `None` stands for all groups.
    pub(super) regions: Pool<Option<u16>, RegionId>,
    pub(super) successors: Pool<Option<u16>, BlockId>,
}

/// Whether an element is the values of `typed`, or their types.
fn is_about(element: Element<'_>, typed: Typed) -> bool {
    match element {
        Element::Operand(group) => typed == Typed::Operand(group),
        Element::Operands => typed == Typed::Operands,
        _ => element == Element::Type(typed),
    }
}

impl<'r, 'a> FormatParser<'r, 'a> {
    #[inline]
    fn new(
        parser: &'r mut Parser<'a>,
        state: &'r mut OpState,
        op: Option<(&'static OpDef, &'a OpInfo)>,
        dialect: Option<Registered>,
        attrs: &'static [AttrSpec<'static>],
    ) -> Self {
        state.slots.resize(attrs.len(), None);
        let (operands, types, regions, successors) =
            (Pool::new(), Pool::new(), Pool::new(), Pool::new());
        let (dialect, starts) = (dialect.map(|it| it.dialect), SmallVec::new());
        let names_results = parser.names_results;
        Self {
            parser,
            state,
            op,
            dialect,
            attrs,
            names_results,
            operands,
            types,
            starts,
            regions,
            successors,
        }
    }

    #[inline]
    pub(super) fn for_op(
        parser: &'r mut Parser<'a>,
        def: &'static OpDef,
        state: &'r mut OpState,
    ) -> Self {
        let info = parser.context().op_info(state.name);
        Self::new(parser, state, Some((def, info)), info.dialect, def.spec.attrs)
    }

    /// Reads the parameters of a type or attribute.
    pub(super) fn params(
        parser: &mut Parser<'a>,
        def: &'static ParamDef,
    ) -> Result<SmallVec<[Option<AttrId>; 4]>> {
        if def.spec.format.is_empty() {
            return Ok(smallvec::smallvec![None; def.spec.params.len()]);
        }
        let context = parser.context();
        let mut state = OpState::new(OpName::NONE, Location::UNKNOWN);
        let in_struct = std::mem::take(&mut parser.in_struct);
        FormatParser::new(parser, &mut state, None, context.dialect_of_def(def), def.spec.params)
            .elements(def.spec.format)?;
        parser.in_struct = in_struct;
        Ok(state.slots)
    }

    pub(super) fn elements(&mut self, elements: &[Element<'static>]) -> Result {
        elements.iter().try_for_each(|element| match *element {
            // An optional attribute outside any group is there if something like it is.
            Element::Attr(slot) | Element::Qualified(slot) if self.may_be_omitted(slot.into()) => {
                self.attempt(element).map(drop)
            }
            _ => self.element(element),
        })
    }

    pub(super) fn may_be_omitted(&self, slot: usize) -> bool {
        let spec = &self.attrs[slot];
        match self.op {
            Some(_) if spec.plain || matches!(spec.presence, Presence::Default(_)) => false,
            _ => spec.presence != Presence::Required || spec.storage == Storage::Unit,
        }
    }

    pub(super) fn element(&mut self, element: &Element<'static>) -> Result {
        match *element {
            Element::Literal(text) => self.parser.expect(text),
            Element::Operand(group) => self.operand_group(Typed::Operand(group)),
            Element::Operands => self.operand_group(Typed::Operands),
            Element::Type(typed) if self.is_left_empty(typed) => {
                self.types.set(typed, []);
                Ok(())
            }
            Element::Type(typed) => self.type_group(typed),
            Element::BareType(typed, name) => {
                let ty =
                    parse_value::typed(self.parser, Class::DialectType(name), ValueStyle::Usual)?;
                self.types.set(typed, [ty]);
                Ok(())
            }
            Element::FunctionalType(inputs, outputs) => {
                let function = self.parser.ty_as::<FunctionType>()?;
                self.types.set(inputs, function.inputs());
                self.types.set(outputs, function.results());
                Ok(())
            }
            Element::Attr(slot) => self.attr(slot.into(), ValueStyle::Usual),
            Element::Qualified(slot) => self.attr(slot.into(), ValueStyle::Qualified),
            Element::Region(group) => self.region_group(Some(group)),
            Element::Regions => self.region_group(None),
            Element::Successor(group) => self.successor_group(Some(group)),
            Element::Successors => self.successor_group(None),
            Element::AttrDict => self.parser.checked_attr_dict(self.state, false),
            Element::AttrDictWithKeyword => self.parser.checked_attr_dict(self.state, true),
            Element::PropDict => self.prop_dict(),
            Element::Optional(group) => self.optional(group),
            Element::Oilist(clauses) => self.oilist(clauses),
            Element::Custom(hook, arguments) => self.custom(hook, arguments),
            Element::Params(params) => self.param_list(params),
            Element::Struct(params) => self.param_struct(params),
            _ => Ok(()),
        }
    }

    /// Reads an element if the text starts with one, and tells whether it did.
    pub(super) fn attempt(&mut self, element: &Element<'static>) -> Result<bool> {
        let is_there = match *element {
            Element::Literal(text) => return Ok(self.parser.eat(text)),
            Element::Attr(slot) | Element::Qualified(slot) => {
                let style = if *element == Element::Attr(slot) {
                    ValueStyle::Anchor
                } else {
                    ValueStyle::Qualified
                };
                let style = self.style(style);
                let is_there = parse_value::is_next(self.parser, &self.attrs[slot as usize], style);
                return if is_there {
                    self.attr(slot.into(), style).map(|()| true)
                } else {
                    Ok(false)
                };
            }
            Element::Type(_) | Element::FunctionalType(..) => self.parser.at_type(),
            Element::Operand(group) if self.arity(Typed::Operand(group)) == Arity::Single => {
                self.parser.at_operand()
            }
            Element::Region(_) | Element::Regions => self.parser.at("{"),
            Element::Successor(_) | Element::Successors => self.parser.at_successor(),
            _ => true,
        };
        let start = self.parser.position();
        if is_there {
            self.element(element)?;
        }
        Ok(self.parser.position() != start)
    }

    fn optional(&mut self, group: &Group<'static>) -> Result {
        let first = group.then.iter().position(|element| !element.is_layout());
        let (rest, is_anchored) = match first {
            Some(first) if self.attempt(&group.then[first])? => {
                (&group.then[first + 1..], !group.inverted)
            }
            _ => (group.otherwise, group.inverted),
        };
        for (index, element) in rest.iter().enumerate() {
            let leads = index == 0 && std::ptr::eq(rest, group.otherwise);
            match (is_anchored && *element == group.anchor, *element) {
                (true, Element::Attr(slot))
                    if !leads && implied_flag(self.attrs, element).is_some() =>
                {
                    self.state.set_slot(slot.into(), AttrId::UNIT);
                }
                (true, Element::Attr(slot)) => self.attr(slot.into(), ValueStyle::Anchor)?,
                (_, Element::Type(typed)) if is_anchored && is_about(group.anchor, typed) => {
                    self.type_group(typed)?
                }
                // A parameter that has its default is not written, even inside a group.
                (false, _) if self.op.is_none() => self.elements(std::slice::from_ref(element))?,
                _ => self.element(element)?,
            }
        }
        Ok(())
    }

    fn oilist(&mut self, clauses: &[Clause<'static>]) -> Result {
        let mut seen = SmallVec::<[&str; 8]>::new();
        while let Some(&Clause(keyword, elements)) = clauses.iter().find(|it| self.parser.eat(it.0))
        {
            if seen.contains(&keyword) {
                let message = format!(
                    "`{keyword}` clause can appear at most once in the expansion of the oilist \
                     directive"
                );
                return Err(self.parser.error_at(self.parser.name_position(), message));
            }
            seen.push(keyword);
            match elements {
                [only] if let Some(slot) = implied_flag(self.attrs, only) => {
                    self.state.set_slot(slot, AttrId::UNIT);
                }
                _ => elements.iter().try_for_each(|element| self.element(element))?,
            }
        }
        Ok(())
    }

    pub(super) fn arity(&self, typed: Typed) -> Arity {
        match (typed, self.op) {
            (Typed::Operand(group), Some((def, _))) => def.spec.operands[group as usize].arity,
            (Typed::Result(group), Some((def, _))) => def.spec.results[group as usize].arity,
            _ => Arity::Variadic,
        }
    }

    fn operand_group(&mut self, group: Typed) -> Result {
        self.starts.push((group, self.parser.position()));
        let (arity, start) = (self.arity(group), self.operands.items.len());
        let (parser, items) = (&mut *self.parser, &mut self.operands.items);
        match arity {
            Arity::Single => items.push(parser.operand()?),
            Arity::Optional => items.extend(parser.eat_operand()?),
            Arity::Variadic => items.extend(parser.operands(Delimiter::None)?),
            Arity::Nested(slot) => {
                let mut lengths = Vec::new();
                nested_lists(parser, |parser| {
                    let list = parser.operands(Delimiter::None)?;
                    lengths.push(list.len());
                    items.extend(list);
                    Ok(())
                })?;
                self.set_lengths(slot, lengths);
            }
        }
        self.operands.close(group, start);
        Ok(())
    }

    pub(super) fn set_lengths(&mut self, slot: u16, lengths: Vec<usize>) {
        let sizes = groups::sizes_attr(self.parser.context(), lengths);
        self.state.set_slot(slot.into(), sizes);
    }

    /// Whether a list of types is empty here. Where the text so far shows that it cannot be, the
    /// error for a missing type is the more useful one.
    fn is_left_empty(&self, group: Typed) -> bool {
        let Some((def, _)) = self.op else { return false };
        let may_be_empty = match group {
            Typed::Operand(_) => self.operands.get(group).is_empty(),
            Typed::Operands => self.operands.items.is_empty(),
            Typed::Result(_) => !self.names_results || def.spec.results.len() > 1,
            Typed::Results => !self.names_results,
        };
        let has_single = |values: &[opsmith_spec::ValueSpec<'_>]| {
            values.iter().any(|it| it.arity == Arity::Single)
        };
        may_be_empty
            && match group {
                Typed::Operands => !has_single(def.spec.operands),
                Typed::Results => !has_single(def.spec.results),
                _ => self.arity(group) == Arity::Variadic,
            }
            && !self.parser.at_type()
    }

    fn type_group(&mut self, group: Typed) -> Result {
        let (arity, start) = (self.arity(group), self.types.items.len());
        let class = self.op.and_then(|(_, info)| {
            let classes = &info.format_facts(self.parser.context()).classes;
            classes.iter().find(|it| it.0 == group).map(|it| it.1)
        });
        let (parser, items) = (&mut *self.parser, &mut self.types.items);
        match arity {
            Arity::Single => items.push(match class {
                Some(class) => parser.ty_of_class(class)?,
                None => parser.ty()?,
            }),
            Arity::Optional => items.extend(parser.eat_type()?),
            Arity::Variadic => items.extend(parser.types()?),
            Arity::Nested(_) => nested_lists(parser, |parser| {
                if !parser.at(")") {
                    items.extend(parser.types()?);
                }
                Ok(())
            })?,
        }
        self.types.close(group, start);
        Ok(())
    }

    fn region_group(&mut self, group: Option<u16>) -> Result {
        let specs = self.op.map_or(&[][..], |(def, _)| def.spec.regions);
        let is_single = group.is_some_and(|it| specs[it as usize].arity == Arity::Single);
        let mut regions = SmallVec::<[RegionId; 2]>::new();
        if is_single || self.parser.at("{") {
            regions.push(self.parser.region(&[])?);
            while !is_single && self.parser.eat(",") {
                regions.push(self.parser.region(&[])?);
            }
        }
        if let Some((def, info)) = self.op {
            let implicit = info.format_facts(self.parser.context()).implicit_terminator;
            for &region in &regions {
                if let Some(name) = implicit {
                    self.parser.ensure_terminator(region, name, self.state.location);
                } else if def.spec.traits.contains(&opsmith_spec::Trait::SingleBlock)
                    && self.parser.ir().region(region).is_empty()
                {
                    self.parser.ir().append_block(region);
                }
            }
        }
        self.regions.set(group, regions);
        Ok(())
    }

    fn successor_group(&mut self, group: Option<u16>) -> Result {
        let specs = self.op.map_or(&[][..], |(def, _)| def.spec.successors);
        let is_single = group.is_some_and(|it| specs[it as usize].arity == Arity::Single);
        let start = self.successors.items.len();
        if is_single || self.parser.at_successor() {
            self.successors.items.push(self.parser.successor()?);
            while !is_single && self.parser.eat(",") {
                self.successors.items.push(self.parser.successor()?);
            }
        }
        self.successors.close(group, start);
        Ok(())
    }

    fn style(&self, style: ValueStyle) -> ValueStyle {
        if self.op.is_none() && style != ValueStyle::Qualified { ValueStyle::Param } else { style }
    }

    fn attr(&mut self, slot: usize, style: ValueStyle) -> Result {
        let style = self.style(style);
        let value = parse_value::parse(self.parser, &self.attrs[slot], style)?;
        self.state.slots[slot] = value.map(Attr::id);
        Ok(())
    }

    fn prop_dict(&mut self) -> Result {
        let start = self.parser.position();
        if !self.parser.eat("<") {
            return Ok(());
        }
        let properties = self.parser.attr_as::<DictionaryAttr>()?;
        self.parser.expect(">")?;
        let is_declared = |name: &str| self.attrs.iter().any(|attr| attr.name == name);
        if let Some((name, _)) = properties.iter().find(|(name, _)| !is_declared(name.value())) {
            let message = format!("unknown key '{name}' when parsing properties dictionary");
            return Err(self.parser.error_at(start, message));
        }
        if properties.is_empty() {
            return Ok(());
        }
        let set = self.state.set_properties(self.parser.context(), *properties);
        set.map_err(|error| self.parser.locate(start, error))
    }
}

/// Reads any number of lists in parentheses, between commas.
fn nested_lists<'a>(
    parser: &mut Parser<'a>,
    mut list: impl FnMut(&mut Parser<'a>) -> Result,
) -> Result {
    while parser.eat("(") {
        list(parser)?;
        parser.expect(")")?;
        if !parser.eat(",") {
            break;
        }
    }
    Ok(())
}
