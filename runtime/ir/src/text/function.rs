//! The syntax that functions share, whatever their dialect:
//!
//! ```text
//! private @name(%a: i32 {d.attr}) -> (f32 {d.attr}) attributes {d.attr} { ... }
//! ```
//!
//! It stands for one region and the attributes `sym_visibility`, `sym_name`, `function_type`,
//! `arg_attrs` and `res_attrs`.

use super::{Argument, Delimiter, Parser, Printer, RegionStyle};
use crate::base::Result;
use crate::graph::{Op, OpState};
use crate::interned::{
    ArrayAttr, Attr, DictionaryAttr, FunctionType, StringAttr, Type, TypeAttr, TypeId, TypeList,
};

const VISIBILITY: &str = "sym_visibility";
const NAME: &str = "sym_name";
const TYPE: &str = "function_type";
const ARGUMENT_ATTRS: &str = "arg_attrs";
const RESULT_ATTRS: &str = "res_attrs";

/// The type of an argument or a result, with its attributes.
type Entry<'a> = (TypeId, Option<DictionaryAttr<'a>>);

impl<'a> Parser<'a> {
    /// Reads all that follows the name of an op with the trait `FunctionOpInterface`, in the syntax
    /// of `func.func`. [`Printer::function`] writes it.
    pub fn function(&mut self, state: &mut OpState) -> Result {
        let context = self.context();
        if let Some(word) = ["public", "private", "nested"].into_iter().find(|word| self.eat(word))
        {
            state.set_attr(context, VISIBILITY, StringAttr::get(context, word));
        }
        state.set_attr(context, NAME, self.symbol_name()?);
        let arguments = self.function_arguments()?;
        let inputs: Vec<_> =
            arguments.iter().map(|argument| (argument.ty, argument.attrs)).collect();
        let results = self.function_results()?;
        let [input_types, result_types] =
            [&inputs, &results].map(|list| list.iter().map(|it| it.0));
        let ty = FunctionType::get(context, input_types, result_types);
        state.set_attr(context, TYPE, TypeAttr::get(context, ty));
        self.function_attrs(state)?;
        for (name, list) in [(ARGUMENT_ATTRS, inputs), (RESULT_ATTRS, results)] {
            if list.iter().any(|(_, attrs)| attrs.is_some_and(|attrs| !attrs.is_empty())) {
                let each =
                    list.iter().map(|it| it.1.unwrap_or_else(|| DictionaryAttr::empty(context)));
                state.set_attr(context, name, ArrayAttr::get(context, each));
            }
        }

        let (mark, has_body) = (self.position(), self.at("{"));
        let body = if has_body { self.region(&arguments)? } else { self.ir().create_region() };
        if has_body && self.ir().region(body).is_empty() {
            return Err(self.error_at(mark, "expected non-empty function body"));
        }
        state.regions.push(body);
        Ok(())
    }

    /// The same for an op whose own syntax is C++, and may have more to it.
    pub(crate) fn function_in_doubt(&mut self, state: &mut OpState) -> Result {
        let name = self.name_position();
        let outcome = self.function(state);
        // An error in the body is that of another op. More on the same line is no next op.
        let has_no_body = state.regions.last().is_none_or(|&it| self.ir().region(it).is_empty());
        let outcome = match outcome {
            Ok(())
                if has_no_body
                    && self.peek_keyword().is_some_and(|it| it != "loc")
                    && self.continues_line() =>
            {
                Err(self.error("expected the end of a function"))
            }
            Err(error) if self.name_position() != name => return Err(error),
            outcome => outcome,
        };
        outcome.map_err(|error| {
            error.note("without its hook `CustomSyntax`, only the syntax of `func.func` and the generic form are read")
        })
    }

    fn function_arguments(&mut self) -> Result<Vec<Argument<'a>>> {
        let mut arguments = Vec::<Argument<'a>>::new();
        self.list(Delimiter::Paren, |parser| {
            let named = parser.at_operand();
            let (mark, mixed) =
                (parser.position(), arguments.last().is_some_and(|it| it.name.is_some() != named));
            if mixed && !named {
                return Err(parser.error("expected SSA identifier"));
            }
            arguments.push(if named { parser.argument()? } else { parser.unnamed_argument()? });
            if mixed {
                return Err(parser.error_at(mark, "expected type instead of SSA identifier"));
            }
            Ok(())
        })?;
        Ok(arguments)
    }

    fn function_results(&mut self) -> Result<Vec<Entry<'a>>> {
        let mut results = Vec::new();
        if !self.eat("->") {
            return Ok(results);
        }
        if !self.at("(") {
            return Ok(vec![(self.ty()?.id(), None)]);
        }
        self.list(Delimiter::Paren, |parser| {
            results.push((parser.ty()?.id(), parser.eat_dictionary()?));
            Ok(())
        })?;
        Ok(results)
    }

    fn function_attrs(&mut self, state: &mut OpState) -> Result {
        let mark = self.position();
        if !self.eat("attributes") {
            return Ok(());
        }
        let attrs = self.dictionary()?;
        if let Some(name) =
            [VISIBILITY, NAME, TYPE].iter().find(|name| attrs.lookup(name).is_some())
        {
            let message = format!(
                "'{name}' is an inferred attribute and should not be specified in the explicit \
                 attribute dictionary"
            );
            return Err(self.error_at(mark, message));
        }
        state.set_attrs(attrs);
        Ok(())
    }
}

impl Printer<'_> {
    /// Writes what [`Parser::function`] reads.
    pub fn function(&mut self, op: Op<'_>) -> &mut Self {
        let string = |name| op.attr(name).and_then(Attr::cast::<StringAttr>);
        if let Some(visibility) = string(VISIBILITY) {
            self.text(" ").text(visibility.value());
        }
        self.text(" ").symbol_name(string(NAME).map_or(&[][..], StringAttr::bytes));

        let ty = op.attr(TYPE).and_then(Attr::cast).map(TypeAttr::value).and_then(Type::cast);
        let none = TypeList::new(op.context(), &[]);
        let body = op.region(0).filter(|body| !body.is_empty());
        let inputs = entries(op, ARGUMENT_ATTRS, ty.map_or(none, FunctionType::inputs));
        self.text("(").list(inputs.enumerate(), |printer, (index, entry)| {
            match body.and_then(|body| body.arguments().get(index)) {
                Some(argument) => printer.argument(argument, entry.1),
                None => printer.type_with_attrs(entry),
            }
        });
        self.text(")");

        let results = entries(op, RESULT_ATTRS, ty.map_or(none, FunctionType::results));
        if results.clone().any(|(_, attrs)| attrs.is_some()) {
            self.text(" -> (").list(results, Self::type_with_attrs).text(")");
        } else if results.len() > 0 {
            self.arrow_types(results.map(|(ty, _)| ty));
        }
        self.attr_dict_with_keyword(op, &[VISIBILITY, NAME, TYPE, ARGUMENT_ATTRS, RESULT_ATTRS]);
        match body {
            Some(body) => self.text(" ").region(body, RegionStyle::default().without_arguments()),
            None => self,
        }
    }

    fn type_with_attrs(&mut self, (ty, attrs): Entry<'_>) -> &mut Self {
        self.ty(ty);
        match attrs {
            Some(attrs) => self.dictionary(attrs),
            None => self,
        }
    }
}

/// Whether a function has an array of attributes that its syntax would leave out, as all are empty.
pub(super) fn has_idle_attrs(op: Op<'_>) -> bool {
    let is_empty = |attrs: Attr<'_>| attrs.cast::<DictionaryAttr>().is_some_and(|it| it.is_empty());
    let arrays = [ARGUMENT_ATTRS, RESULT_ATTRS].map(|name| op.attr(name)?.cast::<ArrayAttr>());
    arrays.into_iter().flatten().any(|array| array.iter().all(is_empty))
}

/// Each type beside its dictionary from an array of them, unless that is empty.
fn entries<'a>(
    op: Op<'a>,
    array: &str,
    types: TypeList<'a>,
) -> impl ExactSizeIterator<Item = Entry<'a>> + Clone {
    let array = op.attr(array).and_then(Attr::cast::<ArrayAttr>);
    types.iter().enumerate().map(move |(index, ty)| {
        let attrs = array.and_then(|array| array.items().get(index)?.cast::<DictionaryAttr>());
        (ty.id(), attrs.filter(|attrs| !attrs.is_empty()))
    })
}
