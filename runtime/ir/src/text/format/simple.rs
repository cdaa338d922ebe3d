//! A short way through the formats that most ops have, such as `$a, $b attr-dict : type($a)`.
//!
//! It takes an op with single operands and results, whose types are written or copied, and whose
//! attributes are all left out. Any other goes the long way, which gives the same.

use opsmith_spec::{Class, Element, Expr, Group, OpSpec, Spacing, Storage, Typed};
use smallvec::SmallVec;

use crate::base::Result;
use crate::dialect::OpDef;
use crate::graph::{Op, OpState};
use crate::interned::TypeId;
use crate::text::{Operand, Parser, Printer};

#[derive(Default)]
pub(super) struct SimpleFormat {
    steps: Vec<Step>,
    /// What is printed: some text before each value or type, and after the last.
    items: Vec<(String, Item)>,
    tail: String,
    /// For each operand, its place among those in the text, and that of its type.
    operands: Vec<(usize, usize)>,
    /// For each result, the place of its type.
    results: Vec<usize>,
}

enum Step {
    Literal(&'static str),
    /// What starts an attribute, which must not come next.
    Absent(&'static str),
    Operand,
    Type(Option<Class<'static>>),
}

enum Item {
    Operand(usize),
    OperandType(usize),
    ResultType(usize),
}

impl SimpleFormat {
    /// `classes` are those that the types of some groups must have.
    pub(super) fn of(def: &OpDef, classes: &[(Typed, Class<'static>)]) -> Option<Self> {
        let (spec, format) = (&def.spec, def.spec.format?);
        if !def.is_flat || spec.regions.len() + spec.successors.len() > 0 {
            return None;
        }
        let (mut simple, mut spacing) = (Self::default(), Spacing::AFTER_WORD);
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        for element in format.elements {
            let step = match *element {
                Element::Literal(text) => {
                    simple.add_space(spacing.literal(text));
                    simple.tail.push_str(text);
                    Step::Literal(text)
                }
                Element::Operand(group) => {
                    operands.push(group);
                    simple.add_item(spacing.item(), Item::Operand(group.into()));
                    Step::Operand
                }
                Element::Type(typed) => {
                    types.push((typed, types.len()));
                    let item = match typed {
                        Typed::Operand(group) => Item::OperandType(group.into()),
                        Typed::Result(group) => Item::ResultType(group.into()),
                        Typed::Operands | Typed::Results => return None,
                    };
                    simple.add_item(spacing.item(), item);
                    Step::Type(classes.iter().find(|it| it.0 == typed).map(|it| it.1))
                }
                // A type counts against limits as it is read, so there is no going back over one.
                _ if !types.is_empty() => return None,
                Element::AttrDict => {
                    spacing.dictionary();
                    Step::Absent("{")
                }
                Element::Optional(group) => Step::Absent(skip_group(spec, group, &mut spacing)?),
                _ => return None,
            };
            simple.steps.push(step);
        }
        let place_of =
            |types: &[(Typed, usize)], typed| types.iter().rfind(|it| it.0 == typed).map(|it| it.1);
        for &(typed, source) in format.inferred {
            let source = match source {
                Expr::Operand(group) => Typed::Operand(group),
                Expr::Result(group) => Typed::Result(group),
                _ => return None,
            };
            types.push((typed, place_of(&types, source)?));
        }
        for group in 0..spec.operands.len() as u16 {
            let place = operands.iter().rposition(|&it| it == group)?;
            simple.operands.push((place, place_of(&types, Typed::Operand(group))?));
        }
        for group in 0..spec.results.len() as u16 {
            simple.results.push(place_of(&types, Typed::Result(group))?);
        }
        Some(simple)
    }

    fn add_space(&mut self, is_wanted: bool) {
        if is_wanted {
            self.tail.push(' ');
        }
    }

    fn add_item(&mut self, is_spaced: bool, item: Item) {
        self.add_space(is_spaced);
        self.items.push((std::mem::take(&mut self.tail), item));
    }

    /// Reads an op, or reads nothing and says so if it has attributes.
    #[inline]
    pub(super) fn parse<'a>(&self, parser: &mut Parser<'a>, state: &mut OpState) -> Result<bool> {
        let start = parser.position();
        let mut operands = SmallVec::<[Operand<'a>; 4]>::new();
        let mut types = SmallVec::<[TypeId; 4]>::new();
        for step in &self.steps {
            match *step {
                Step::Literal(text) => parser.expect(text)?,
                Step::Absent(text) if parser.at(text) => {
                    parser.go_back_to(start);
                    return Ok(false);
                }
                Step::Absent(_) => {}
                Step::Operand => operands.push(parser.operand()?),
                Step::Type(None) => types.push(parser.ty()?.id()),
                Step::Type(Some(class)) => types.push(parser.ty_of_class(class)?.id()),
            }
        }
        for &(operand, ty) in &self.operands {
            state.operands.push(parser.resolve(operands[operand], types[ty])?);
        }
        self.results.iter().for_each(|&ty| state.result_types.push(types[ty]));
        Ok(true)
    }

    /// Writes an op, or writes nothing and says so if it has attributes to show.
    #[inline]
    pub(super) fn print(&self, printer: &mut Printer<'_>, op: Op<'_>) -> bool {
        if op.extra_attrs().is_some() || !op.slots().iter().eq(&op.prepared().defaults) {
            return false;
        }
        let (operands, results) = (op.operands().ids(), op.results().ids());
        let type_of = |value| op.ir().value(value).type_id();
        for (text, item) in &self.items {
            printer.text(text);
            match *item {
                Item::Operand(index) => printer.value(operands[index]),
                Item::OperandType(index) => printer.ty(type_of(operands[index])),
                Item::ResultType(index) => printer.ty(type_of(results[index])),
            };
        }
        if !self.tail.is_empty() {
            printer.text(&self.tail);
        }
        true
    }
}

/// Moves the spacing past a group that only shows an attribute, and gives the literal at its start.
fn skip_group(
    spec: &OpSpec<'_>,
    group: &Group<'static>,
    spacing: &mut Spacing,
) -> Option<&'static str> {
    let (&[Element::Literal(first), ..], Element::Attr(_)) = (group.then, group.anchor) else {
        return None;
    };
    if group.inverted || !group.otherwise.is_empty() {
        return None;
    }
    for element in group.then {
        match *element {
            Element::Literal(text) => _ = spacing.literal(text),
            Element::NoSpace => *spacing = Spacing::TIGHT,
            Element::Attr(slot) if spec.attrs[usize::from(slot)].storage != Storage::Unit => {
                spacing.item();
            }
            _ => return None,
        }
    }
    Some(first)
}
