//! Writes the elements of a format.

use opsmith_spec::{Arity, AttrSpec, Clause, Element, Group, HookRef, Presence, Spacing, Typed};

use super::print_value::{self, ValueStyle};
use super::{FormatFacts, has_body, implied_flag};
use crate::declared::groups::runs;
use crate::declared::storage::default_of;
use crate::dialect::{Dialect, ParamDef};
use crate::graph::{Block, Op, Region, Values};
use crate::interned::{Attr, AttrId, DialectType, DictionaryAttr, StringAttr, TypeId};
use crate::text::{Printed, Printer, RegionStyle};

pub(super) struct FormatPrinter<'w, 'p, 'a> {
    printer: &'w mut Printer<'p>,
    dialect: Option<&'static Dialect>,
    /// The op, unless a type or attribute is being written.
    op: Option<Op<'a>>,
    attrs: &'static [AttrSpec<'static>],
    slots: &'a [Option<AttrId>],
    spacing: Spacing,
}

impl<'w, 'p, 'a> FormatPrinter<'w, 'p, 'a> {
    pub(super) fn for_op(printer: &'w mut Printer<'p>, op: Op<'a>) -> Self {
        let (dialect, attrs) = (op.info().dialect.map(|it| it.dialect), op.info().declared_attrs());
        Self {
            printer,
            dialect,
            op: Some(op),
            attrs,
            slots: op.slots(),
            spacing: Spacing::AFTER_WORD,
        }
    }

    pub(super) fn params(
        printer: &'w mut Printer<'p>,
        def: &ParamDef,
        slots: &'a [Option<AttrId>],
    ) {
        let (dialect, attrs) =
            (printer.context().dialect_of_def(def).map(|it| it.dialect), def.spec.params);
        let spacing = Spacing::AFTER_WORD;
        Self { printer, dialect, op: None, attrs, slots, spacing }.elements(def.spec.format, true);
    }

    /// Writes elements if they are `shown`, and moves the spacing past them either way.
    pub(super) fn elements(&mut self, elements: &[Element<'static>], shown: bool) {
        elements.iter().for_each(|element| self.element(element, shown));
    }

    fn element(&mut self, element: &Element<'static>, shown: bool) {
        match *element {
            Element::Literal(text) => self.literal(text, shown),
            Element::Space => {
                self.space(shown);
                self.spacing = Spacing::AFTER_SPACE;
            }
            Element::NoSpace => self.spacing = Spacing::TIGHT,
            Element::Newline if shown => _ = self.printer.newline(),
            Element::Newline => {}
            Element::Optional(group) => self.optional(group, shown),
            Element::Oilist(clauses) => clauses.iter().for_each(|it| self.clause(it, shown)),
            Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => {
                if let (true, Some(op)) = (shown, self.op) {
                    self.dictionary(op, element);
                }
                self.spacing.dictionary();
            }
            _ => {
                // A parameter that has its default is left out with its space.
                let is_left_out = self.op.is_none()
                    && !matches!(element, Element::Custom(..))
                    && !self.is_present(element);
                let is_spaced = self.spacing.item();
                if shown && !is_left_out {
                    self.space(is_spaced);
                    self.item(element);
                }
            }
        }
    }

    #[inline]
    fn space(&mut self, wanted: bool) {
        if wanted {
            self.printer.text(" ");
        }
    }

    #[inline]
    fn literal(&mut self, text: &str, shown: bool) {
        let is_spaced = self.spacing.literal(text);
        if shown {
            self.space(is_spaced);
            self.printer.text(text);
        }
    }

    fn optional(&mut self, group: &Group<'static>, shown: bool) {
        let takes_first = self.is_present(&group.anchor) != group.inverted;
        let is_implied = implied_flag(self.attrs, &group.anchor).is_some();
        for (branch, taken) in [(group.then, takes_first), (group.otherwise, !takes_first)] {
            for (index, element) in branch.iter().enumerate() {
                match *element {
                    _ if is_implied && index > 0 && *element == group.anchor => {}
                    Element::Attr(slot) if *element == group.anchor && self.op.is_some() => {
                        let is_spaced = self.spacing.item();
                        if shown && taken {
                            self.space(is_spaced);
                            self.attr(slot.into(), ValueStyle::Anchor);
                        }
                    }
                    _ => self.element(element, shown && taken),
                }
            }
        }
    }

    fn clause(&mut self, &Clause(keyword, elements): &Clause<'static>, shown: bool) {
        let is_variable = |it: &&Element<'_>| !matches!(it, Element::Literal(_));
        let shown = shown && elements.iter().filter(is_variable).any(|it| self.is_present(it));
        self.literal(keyword, shown);
        if !matches!(elements, [only] if implied_flag(self.attrs, only).is_some()) {
            self.elements(elements, shown);
        }
    }

    /// Whether an element has anything to say: a value, and not just its default.
    fn is_present(&self, element: &Element<'static>) -> bool {
        match (*element, self.op) {
            (Element::Attr(slot) | Element::Qualified(slot), _) => self.is_set(slot.into()),
            (Element::Custom(_, inner) | Element::Params(inner) | Element::Struct(inner), _) => {
                inner.iter().any(|it| self.is_present(it))
            }
            (Element::Optional(group), _) => self.is_present(&group.anchor),
            (Element::Operand(group), Some(op)) => !op.operand_group(group.into()).is_empty(),
            (Element::Operands, Some(op)) => !op.operands().is_empty(),
            (Element::Type(typed) | Element::BareType(typed, _), Some(op)) => {
                !values(op, typed).is_empty()
            }
            (Element::FunctionalType(inputs, _), Some(op)) => !values(op, inputs).is_empty(),
            (Element::Region(_) | Element::Regions, Some(op)) => {
                let (mut regions, is_single) = regions(op, element);
                regions.any(|region| !(is_single && region.is_empty()))
            }
            (Element::Successor(_) | Element::Successors, Some(op)) => {
                successors(op, element).next().is_some()
            }
            (Element::AttrDict | Element::AttrDictWithKeyword, Some(op)) => {
                self.loose_attrs(op).next().is_some()
            }
            _ => false,
        }
    }

    fn is_set(&self, slot: usize) -> bool {
        let Some(value) = self.slots[slot] else { return false };
        let spec = &self.attrs[slot];
        match self.op {
            _ if matches!(spec.presence, Presence::Required | Presence::Optional) => true,
            Some(op) => op.prepared().defaults[slot] != Some(value),
            None => default_of(self.printer.context(), spec).map(Attr::id) != Some(value),
        }
    }

    /// The entries of `attr-dict`.
    fn loose_attrs(&self, op: Op<'a>) -> impl Iterator<Item = (&'a [u8], AttrId)> + use<'a> {
        let facts = op.info().format_facts(op.context());
        op.attr_entries(move |slot| !facts.has_prop_dict && is_unwritten(op, facts, slot))
    }

    fn dictionary(&mut self, op: Op<'a>, element: &Element<'_>) {
        let facts = op.info().format_facts(op.context());
        if *element == Element::PropDict {
            self.printer.text(" ");
            let entries =
                op.properties(|slot| op.slot(slot).is_some() && is_unwritten(op, facts, slot));
            let entries = entries.map(|(name, value)| (StringAttr::get(op.context(), name), value));
            let properties = DictionaryAttr::get(op.context(), entries);
            if !properties.is_empty() {
                self.printer.text("<").attr(properties).text(">");
            }
        } else if op.extra_attrs().is_some() || facts.is_written.contains(&false) {
            self.printer.entries(self.loose_attrs(op), *element == Element::AttrDictWithKeyword);
        }
    }

    fn attr(&mut self, slot: usize, style: ValueStyle) {
        let value = self.slots[slot].or_else(|| self.op?.prepared().defaults[slot]);
        let value = value.map(|id| self.printer.context().attr(id));
        let style = if self.op.is_none() && style != ValueStyle::Qualified {
            ValueStyle::Param
        } else {
            style
        };
        print_value::print(self.printer, &self.attrs[slot], value, style);
    }

    fn item(&mut self, element: &Element<'static>) {
        match (*element, self.op) {
            (Element::Attr(slot), _) => self.attr(slot.into(), ValueStyle::Usual),
            (Element::Qualified(slot), _) => self.attr(slot.into(), ValueStyle::Qualified),
            (Element::Custom(HookRef(index, _), arguments), _) => {
                let arguments: Vec<_> = arguments.iter().map(|it| self.argument(it)).collect();
                if let Some(directive) = self.dialect.and_then(|it| it.directive(index)) {
                    (directive.print)(self.printer, &arguments);
                }
            }
            (Element::Params(params), _) => self.param_list(params, false),
            (Element::Struct(params), _) => self.param_list(params, true),
            (Element::Operand(group), Some(op)) => {
                self.lists(op, Typed::Operand(group), |printer, values| _ = printer.values(values));
            }
            (Element::Operands, Some(op)) => _ = self.printer.values(op.operands()),
            (Element::Type(typed), Some(op)) => {
                self.lists(op, typed, |printer, values| _ = printer.types(values.types()));
            }
            (Element::BareType(typed, _), Some(op)) => {
                self.printer.list(values(op, typed).types(), |printer, ty| {
                    match ty.cast::<DialectType>().filter(|ty| has_body(ty.def())) {
                        Some(ty) => print_value::bare_type(printer, ty),
                        None => printer.ty(ty),
                    }
                });
            }
            (Element::FunctionalType(inputs, outputs), Some(op)) => {
                self.printer
                    .functional_type(values(op, inputs).types(), values(op, outputs).types());
            }
            (Element::Region(_) | Element::Regions, Some(op)) => {
                let implicit = op.info().format_facts(op.context()).implicit_terminator;
                self.printer.list(regions(op, element).0, |printer, region| {
                    printer.region(region, region_style(region, implicit))
                });
            }
            (Element::Successor(_) | Element::Successors, Some(op)) => {
                self.printer.list(successors(op, element), Printer::successor);
            }
            _ => {}
        }
    }

    /// Writes a group of values with `print`, or each of its lists so in parentheses.
    fn lists(&mut self, op: Op<'a>, typed: Typed, print: impl Fn(&mut Printer<'p>, Values<'a>)) {
        let all = values(op, typed);
        let Some(slot) = lengths_slot(op, typed) else { return print(self.printer, all) };
        self.printer.list(runs(op.lengths(slot)), |printer, run| {
            print(printer.text("("), all.slice(run));
            printer.text(")")
        });
    }

    fn param_list(&mut self, params: &[Element<'static>], with_names: bool) {
        let mut separator = "";
        let last = params.iter().rposition(|param| self.is_present(param));
        for (index, param) in params.iter().enumerate() {
            // Without names, a default keeps its place for the sake of the parameters after it.
            let holds_place = !with_names
                && Some(index) < last
                && super::param_of(param).is_some_and(|slot| self.slots[slot].is_some());
            if holds_place || self.is_present(param) {
                self.printer.text(std::mem::replace(&mut separator, ", "));
                if let Some(slot) = super::param_of(param).filter(|_| with_names) {
                    self.printer.text(self.attrs[slot].name).text(" = ");
                }
                self.item(param);
            }
        }
    }

    fn argument<'x>(&self, element: &Element<'static>) -> Printed<'x>
    where
        'a: 'x,
        'p: 'x,
    {
        let (context, mut printed) = (self.printer.context(), Printed::default());
        let lengths = |op: Op<'a>, typed| {
            lengths_slot(op, typed).into_iter().flat_map(|slot| op.lengths(slot)).collect()
        };
        match (*element, self.op) {
            (Element::Ref(inner), _) => return self.argument(inner),
            (Element::Text(text), _) => printed.text = text,
            (Element::Attr(slot) | Element::Qualified(slot), _) => {
                printed.attr = self.slots[slot as usize].map(|id| context.attr(id));
            }
            (Element::Operand(group), Some(op)) => {
                printed.operands = op.operand_group(group.into()).iter().collect();
                printed.lengths = lengths(op, Typed::Operand(group));
            }
            (Element::Operands, Some(op)) => printed.operands = op.operands().iter().collect(),
            (Element::Type(typed) | Element::BareType(typed, _), Some(op)) => {
                printed.types = values(op, typed).types().collect();
                printed.lengths = lengths(op, typed);
            }
            (Element::Region(_) | Element::Regions, Some(op)) => {
                printed.regions = regions(op, element).0.collect();
            }
            (Element::Successor(_) | Element::Successors, Some(op)) => {
                printed.successors = successors(op, element).collect();
            }
            (Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict, Some(op)) => {
                let name = |bytes| StringAttr::from_bytes(context, bytes, TypeId::NONE);
                let entries = op.attr_entries(|_| true).map(|(key, value)| (name(key), value));
                printed.attr = Some(*DictionaryAttr::get(context, entries));
            }
            _ => {}
        }
        printed
    }
}

/// Whether a declared attribute goes in a dictionary: the format omits it, and it is no default.
fn is_unwritten(op: Op<'_>, facts: &FormatFacts, slot: usize) -> bool {
    !facts.is_written[slot] && op.slots()[slot] != op.prepared().defaults[slot]
}

#[inline]
fn values(op: Op<'_>, typed: Typed) -> Values<'_> {
    match typed {
        Typed::Operand(group) => op.operand_group(group.into()),
        Typed::Result(group) => op.result_group(group.into()),
        Typed::Operands => op.operands(),
        Typed::Results => op.results(),
    }
}

/// The attribute that divides a group into lists, if it is such a group.
#[inline]
fn lengths_slot(op: Op<'_>, typed: Typed) -> Option<usize> {
    let Typed::Operand(group) = typed else { return None };
    match op.spec()?.operands[group as usize].arity {
        Arity::Nested(slot) => Some(slot.into()),
        _ => None,
    }
}

/// The regions that an element stands for, and whether it is declared as one region.
fn regions<'a>(
    op: Op<'a>,
    element: &Element<'_>,
) -> (impl Iterator<Item = Region<'a>> + use<'a>, bool) {
    let (start, is_single) = match (*element, op.spec()) {
        (Element::Region(group), Some(spec)) => {
            (group.into(), spec.regions[group as usize].arity == Arity::Single)
        }
        _ => (0, false),
    };
    (op.regions().skip(start).take(if is_single { 1 } else { usize::MAX }), is_single)
}

fn successors<'a>(op: Op<'a>, element: &Element<'_>) -> impl Iterator<Item = Block<'a>> + use<'a> {
    let (start, is_single) = match (*element, op.spec()) {
        (Element::Successor(group), Some(spec)) => {
            (group.into(), spec.successors[group as usize].arity == Arity::Single)
        }
        _ => (0, false),
    };
    op.successors().skip(start).take(if is_single { 1 } else { usize::MAX })
}

/// An implicit terminator is left out if the parser would put the same one back.
fn region_style(region: Region<'_>, implicit: Option<&str>) -> RegionStyle {
    let is_implied = |(last, name): (Op<'_>, &str)| {
        last.name() == name
            && last.operands().is_empty()
            && last.results().is_empty()
            && last.regions().len() == 0
            && last.attrs().next().is_none()
    };
    match region.entry().and_then(Block::last_op).zip(implicit).is_some_and(is_implied) {
        true => RegionStyle::default().without_terminators(),
        false => RegionStyle::default(),
    }
}
