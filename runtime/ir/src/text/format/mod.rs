//! Reads and writes the syntax that an `assemblyFormat` declares, or hands over to a hook.
//!
//! Ops, types and attributes share one reader and one writer: a parameter is an `Element::Attr`.

mod directive;
mod index_list;
mod missing;
mod parse;
mod parse_custom;
mod parse_params;
mod parse_value;
mod print;
mod print_value;
mod readback;
mod ready;
mod resolve;
mod simple;

use std::sync::OnceLock;

use opsmith_spec::{Arity, AttrSpec, Class, Element, Expr, Function, Hook, Trait, Typed};
use smallvec::SmallVec;

pub use self::directive::{Directive, Parsed, Printed};
pub(crate) use self::missing::no_custom_form;
use self::parse::FormatParser;
use self::print::FormatPrinter;
pub(crate) use self::readback::{DefProof, Readback};
use self::simple::SimpleFormat;
use crate::base::Result;
use crate::context::Context;
use crate::context::OpInfo;
use crate::context::Registered;
use crate::declared::Prepared;
use crate::declared::eval::mentions;
use crate::declared::prepared::GroupLayout;
use crate::declared::{Dynamic, create_attr, create_type, op_of_class};
use crate::dialect::{Dialect, OpDef, ParamDef};
use crate::graph::{Op, OpName, OpState};
use crate::interned::{Attr, AttrId, DialectAttr, DialectType, Type, TypeAttr, TypeId};
use crate::text::{Parser, Printer};

/// What follows from an op's format alone.
#[derive(Default)]
pub(crate) struct FormatFacts {
    /// Whether the op has a format, and every hook that the format needs.
    is_usable: bool,
    missing_hooks: Vec<&'static str>,
    /// The properties of an imported op that would go in `attr-dict`, where MLIR does not read them.
    loose_properties: Vec<usize>,
    /// For each declared attribute, whether the format accounts for it outside any dictionary.
    is_written: Vec<bool>,
    has_prop_dict: bool,
    /// Whether every result type is written or follows from the format, with no hook.
    has_result_types: bool,
    /// The written types that another is computed from, which are checked before that.
    sources: Vec<Typed>,
    /// The groups whose constraint names one class, which is asked for as the type is read.
    classes: Vec<(Typed, Class<'static>)>,
    implicit_terminator: Option<&'static str>,
    simple: Option<SimpleFormat>,
    /// Only the printer asks for this.
    readback: OnceLock<Readback>,
}

impl OpInfo {
    #[inline]
    fn format_facts(&self, context: &Context) -> &FormatFacts {
        self.format.get_or_init(|| match (self.def, self.dialect) {
            (Some(def), Some(Registered { dialect, .. })) => {
                Box::new(FormatFacts::new(context, dialect, def, self.prepared(context)))
            }
            _ => Box::default(),
        })
    }
}

impl FormatFacts {
    fn new(context: &Context, dialect: &Dialect, def: &OpDef, prepared: &Prepared) -> Self {
        let Prepared { operands, results, .. } = *prepared;
        let spec = &def.spec;
        let Some(format) = spec.format else { return Self::default() };
        let has = |wanted: Element<'_>| Element::any(format.elements, &|it| *it == wanted);
        let is_typed = |typed| {
            format.inferred.iter().any(|&(other, _)| other == typed) || format.writes_type(typed)
        };
        let has_result_types = is_typed(Typed::Results)
            || (0..spec.results.len() as u16).all(|group| is_typed(Typed::Result(group)));
        let is_written = |slot: u16| {
            has(Element::Attr(slot))
                || has(Element::Qualified(slot))
                || spec.operands.iter().any(|group| group.arity == Arity::Nested(slot))
                || operands == GroupLayout::Sized(slot.into()) && !has(Element::Operands)
                || results == GroupLayout::Sized(slot.into()) && !is_typed(Typed::Results)
        };
        let mut sources = Vec::new();
        for (_, expr) in
            format.inferred.iter().filter(|(_, it)| matches!(it, Expr::Call(..) | Expr::Hook(..)))
        {
            mentions(expr, &mut |part| {
                match *part {
                    Expr::Operand(group) => sources.push(Typed::Operand(group)),
                    Expr::Result(group) => sources.push(Typed::Result(group)),
                    _ => {}
                }
                false
            });
        }
        let missing_hooks = missing::of_format(dialect, def, !has_result_types);
        let has_prop_dict = has(Element::PropDict);
        let is_loose = |&slot: &u16| spec.attrs[usize::from(slot)].plain && !is_written(slot);
        let may_have_loose = dialect.allows_unknown_types && !has_prop_dict;
        let slots = (0..spec.attrs.len() as u16).filter(|_| may_have_loose);
        let classes: Vec<_> = ((0..).map(Typed::Operand).zip(spec.operands))
            .chain((0..).map(Typed::Result).zip(spec.results))
            .filter_map(|(typed, group)| Some((typed, named_class(&group.constraint.test)?)))
            .collect();
        let is_fixed = operands == GroupLayout::Fixed && results == GroupLayout::Fixed;
        let simple = SimpleFormat::of(def, &classes).filter(|_| is_fixed);
        Self {
            is_usable: missing_hooks.is_empty(),
            missing_hooks,
            loose_properties: slots.filter(is_loose).map(usize::from).collect(),
            is_written: (0..spec.attrs.len() as u16).map(is_written).collect(),
            has_prop_dict,
            has_result_types,
            sources,
            readback: OnceLock::new(),
            simple,
            classes,
            implicit_terminator: spec.traits.iter().find_map(|declared| match *declared {
                Trait::ImplicitTerminator(name) => op_of_class(context, name, spec.name),
                _ => None,
            }),
        }
    }
}

/// The class that ODS would give a constraint as its C++ type. A choice of types has none.
fn named_class(test: &Expr<'static>) -> Option<Class<'static>> {
    match *test {
        Expr::Is(Expr::Subject, Class::Interface(_)) => None,
        Expr::Is(Expr::Subject, class) => Some(class),
        Expr::Call(Function::And, [first, ..]) => named_class(first),
        Expr::Call(Function::Equal, [Expr::Subject, Expr::Call(Function::Integer, _)]) => {
            Some(Class::IntegerType)
        }
        Expr::Call(Function::Equal, [Expr::Subject, Expr::Call(_, [Expr::Str(text)])]) => {
            let width = text.trim_start_matches(['s', 'u']).strip_prefix('i')?;
            width.parse::<u32>().ok().map(|_| Class::IntegerType)
        }
        _ => None,
    }
}

/// Whether ops of this name can be read and written in a form other than the generic one.
#[inline]
pub(crate) fn has_custom_form(context: &Context, name: OpName) -> bool {
    let info = context.op_info(name);
    info.def.is_some_and(|def| def.custom_syntax.is_some()) || info.format_facts(context).is_usable
}

/// Whether the custom form of its kind has a place for all that an op has.
#[inline]
pub(crate) fn fits_custom_form(op: Op<'_>) -> bool {
    if let Some(syntax) = op.def().and_then(|def| def.custom_syntax) {
        return (syntax.fits)(op);
    }
    let mut loose = op.info().format_facts(op.context()).loose_properties.iter();
    loose.all(|&slot| op.slots()[slot] == op.prepared().defaults[slot])
}

/// Whether the hooks that the syntax of a type or attribute needs are available. If not, that is
/// recorded.
pub(crate) fn has_syntax(context: &Context, def: &ParamDef) -> bool {
    let has_syntax = has_own_syntax(context, def);
    if !has_syntax {
        context.note_unchecked(def.name(), Hook::CustomSyntax.name());
    }
    has_syntax
}

pub(crate) fn has_own_syntax(context: &Context, def: &ParamDef) -> bool {
    // Where the text of such a parameter ends, only the missing hook could tell.
    let is_unbounded_text = |param: &AttrSpec<'_>| {
        let inner = match param.storage.item_class() {
            Some(Class::DialectAttr(name)) => context.attr_def(name),
            Some(Class::DialectType(name)) => context.type_def(name),
            _ => None,
        };
        inner.is_some_and(|it| !it.spec.is_bracketed() && !has_syntax_hooks(context, it))
    };
    def.syntax.is_some()
        || has_syntax_hooks(context, def) && !def.spec.params.iter().any(is_unbounded_text)
}

fn has_syntax_hooks(context: &Context, def: &ParamDef) -> bool {
    let has_directives =
        |it: Registered| missing::directives(it.dialect, def.spec.format).is_empty();
    def.syntax.is_some()
        || !def.spec.hooks.contains(&Hook::CustomSyntax)
            && context.dialect_of_def(def).is_some_and(has_directives)
}

/// Reads what follows an op's name, or returns `None` if it has no custom form.
pub(crate) fn parse_op(
    parser: &mut Parser<'_>,
    def: &'static OpDef,
    state: &mut OpState,
) -> Option<Result> {
    if let Some(syntax) = def.custom_syntax {
        return Some((syntax.parse)(parser, state));
    }
    let facts = parser.context().op_info(state.name).format_facts(parser.context());
    let format = def.spec.format.filter(|_| facts.is_usable)?;
    Some(match facts.simple.as_ref().map(|simple| simple.parse(parser, state)) {
        Some(Ok(true)) => Ok(()),
        Some(Err(error)) => Err(error),
        Some(Ok(false)) | None => {
            let mut reader = FormatParser::for_op(parser, def, state);
            reader.elements(format.elements).and_then(|()| reader.resolve(format.inferred))
        }
    })
}

/// Writes what follows the name of an op that has a custom form, and passes its local checks.
pub(crate) fn print_op(printer: &mut Printer<'_>, op: Op<'_>) {
    let Some(def) = op.def() else { return };
    match (def.custom_syntax, def.spec.format) {
        (Some(syntax), _) => (syntax.print)(op, printer),
        (None, Some(format)) => {
            let simple = op.info().format_facts(op.context()).simple.as_ref();
            if !simple.is_some_and(|simple| simple.print(printer, op)) {
                FormatPrinter::for_op(printer, op).elements(format.elements, true);
            }
        }
        (None, None) => {}
    }
}

/// Reads what follows a mnemonic, and gives the parameters as they are written. The definition must
/// have a format.
pub(crate) fn parse_params(
    parser: &mut Parser<'_>,
    def: &'static ParamDef,
) -> Result<SmallVec<[Option<AttrId>; 4]>> {
    FormatParser::params(parser, def)
}

/// Reads what follows a type's mnemonic.
pub(crate) fn parse_type(parser: &mut Parser<'_>, def: &'static ParamDef) -> Result<TypeId> {
    let start = parser.position();
    match def.syntax.map(|syntax| (syntax.parse)(parser, None)) {
        Some(Ok(Dynamic::Type(ty))) => Ok(ty.id()),
        Some(Err(error)) => Err(error),
        _ => {
            let params = FormatParser::params(parser, def)?;
            create_type(parser.context(), def, &params).map(Type::id)
        }
    }
    .map_err(|error| parser.locate(start, error))
}

/// Reads what follows an attribute's mnemonic. `ty` is the type that was written or implied.
pub(crate) fn parse_attr(
    parser: &mut Parser<'_>,
    def: &'static ParamDef,
    ty: Option<TypeId>,
) -> Result<AttrId> {
    let (start, context) = (parser.position(), parser.context());
    match def.syntax.map(|syntax| (syntax.parse)(parser, ty)) {
        Some(Ok(Dynamic::Attr(attr))) => Ok(attr.id()),
        Some(Err(error)) => Err(error),
        _ => {
            let mut params = FormatParser::params(parser, def)?;
            if let Some(param) = def.spec.self_type.map(usize::from) {
                let has_default =
                    def.spec.params[param].presence != opsmith_spec::Presence::Required;
                let ty = ty.or((!has_default).then_some(TypeId::NONE));
                params[param] = params[param].or(ty.map(|ty| TypeAttr::get(context, ty).id()));
            }
            create_attr(context, def, &params).map(Attr::id)
        }
    }
    .map_err(|error| parser.locate(start, error))
}

/// Writes what follows a type's mnemonic.
pub(crate) fn print_type(printer: &mut Printer<'_>, ty: DialectType<'_>) {
    match ty.def().syntax {
        Some(syntax) => _ = (syntax.print)(Dynamic::Type(*ty), printer),
        None => FormatPrinter::params(printer, ty.def(), ty.params()),
    }
}

/// Writes what follows an attribute's mnemonic.
pub(crate) fn print_attr(printer: &mut Printer<'_>, attr: DialectAttr<'_>) {
    match attr.def().syntax {
        Some(syntax) => _ = (syntax.print)(Dynamic::Attr(*attr), printer),
        None => FormatPrinter::params(printer, attr.def(), attr.params()),
    }
}

/// Whether anything follows the mnemonic, so that the mnemonic can be left out.
fn has_body(def: &ParamDef) -> bool {
    def.syntax.is_some() || !def.spec.format.is_empty()
}

/// The flag that an optional group or a clause stands for, which is then not written itself.
fn implied_flag(attrs: &[opsmith_spec::AttrSpec<'_>], element: &Element<'_>) -> Option<usize> {
    match *element {
        Element::Attr(slot) if attrs[slot as usize].storage == opsmith_spec::Storage::Unit => {
            Some(slot.into())
        }
        _ => None,
    }
}

/// The parameter that an item of `params` or `struct` stands for.
fn param_of(element: &Element<'_>) -> Option<usize> {
    match *element {
        Element::Attr(slot) | Element::Qualified(slot) => Some(slot.into()),
        Element::Custom(_, arguments) => arguments.iter().find_map(param_of),
        _ => None,
    }
}
