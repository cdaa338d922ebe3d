//! The names of values: their definitions, and uses that come before the definition.

use smallvec::SmallVec;

use super::scopes::Binding;
use super::{Delimiter, Parser};
use crate::base::{Diagnostic, Result};
use crate::graph::{OpState, ValueId};
use crate::interned::TypeId;
use crate::text::Mark;
use crate::text::lexer::TokenKind;

/// The name of a value, as it was read. [`Parser::resolve`] finds the value once its type is known.
#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    pub(super) name: &'a str,
    /// What follows the `#`, which picks one of several results.
    pub(super) number: u32,
    pub(super) mark: Mark,
}

impl Operand<'_> {
    /// Where it is written.
    pub fn position(self) -> Mark {
        self.mark
    }
}

/// A list of operands that is usually short.
pub type OperandVec<'a> = SmallVec<[Operand<'a>; 4]>;

impl<'a> Parser<'a> {
    /// Whether the name of a value comes next.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.token.kind == TokenKind::Value
    }

    /// Reads `%name` or `%name#1`.
    #[inline]
    pub fn operand(&mut self) -> Result<Operand<'a>> {
        let mut operand = self.value_name()?;
        if self.token.kind == TokenKind::Hash {
            let number = self.token.text[1..].parse();
            operand.number =
                number.map_err(|_| self.plain_error("invalid SSA value result number"))?;
            self.advance();
        }
        Ok(operand)
    }

    /// Reads `%name`, as the name of a block argument that is about to be defined.
    pub fn argument_name(&mut self) -> Result<Operand<'a>> {
        let name = self.value_name()?;
        if self.token.kind == TokenKind::Hash {
            return Err(self.plain_error("result number not allowed in argument list"));
        }
        Ok(name)
    }

    #[inline]
    fn value_name(&mut self) -> Result<Operand<'a>> {
        let token =
            self.eat_kind(TokenKind::Value).ok_or_else(|| self.missing("expected SSA operand"))?;
        Ok(Operand { name: token.text, number: 0, mark: token.mark })
    }

    /// Reads an operand, if one comes next.
    pub fn eat_operand(&mut self) -> Result<Option<Operand<'a>>> {
        self.at_operand().then(|| self.operand()).transpose()
    }

    /// Reads any number of operands with commas between them.
    pub fn operands(&mut self, delimiter: Delimiter) -> Result<OperandVec<'a>> {
        let mut operands = OperandVec::new();
        if delimiter != Delimiter::None || self.at_operand() {
            self.list_in(delimiter, " in operand list", |parser| {
                parser.operand().map(|operand| operands.push(operand))
            })?;
        }
        Ok(operands)
    }

    /// The value that an operand names, which must have a type. It may be defined further down.
    #[inline]
    pub fn resolve(&mut self, operand: Operand<'a>, ty: impl Into<TypeId>) -> Result<ValueId> {
        let ty = ty.into();
        match self.scopes.get(operand) {
            Some(binding) if self.ir.value(binding.value).type_id() == ty => Ok(binding.value),
            Some(binding) => Err(self.conflicting_use(operand, ty, binding)),
            None => self.forward_reference(operand, ty),
        }
    }

    #[cold]
    fn conflicting_use(&self, operand: Operand<'_>, ty: TypeId, prior: Binding) -> Diagnostic {
        let message = format!(
            "use of value '{}' expects different type than prior uses: '{}' vs '{}'",
            operand.name,
            self.context().ty(ty),
            self.ir.value(prior.value).ty()
        );
        self.plain_error_at(operand.mark, message).note_at(self.place(prior.mark), "prior use here")
    }

    fn forward_reference(&mut self, operand: Operand<'a>, ty: TypeId) -> Result<ValueId> {
        if self.scopes.get(Operand { number: 0, ..operand }).is_some_and(|first| first.defined) {
            return Err(self.plain_error_at(operand.mark, "reference to invalid result number"));
        }
        let placeholder = self.ir.create_placeholder(ty);
        self.scopes.await_definition(operand, placeholder);
        Ok(placeholder)
    }

    /// Resolves operands that each have a type, and adds them to an op. If there are more or fewer
    /// types, the error is at `mark`.
    pub fn resolve_all(
        &mut self,
        operands: &[Operand<'a>],
        types: impl IntoIterator<Item: Into<TypeId>, IntoIter: ExactSizeIterator>,
        mark: Mark,
        state: &mut OpState,
    ) -> Result {
        let types = types.into_iter();
        if operands.len() != types.len() {
            let message = format!(
                "number of operands and types do not match: got {} operands and {} types",
                operands.len(),
                types.len()
            );
            return Err(self.error_at(mark, message));
        }
        for (&operand, ty) in operands.iter().zip(types) {
            state.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// Resolves operands that all have one type, and adds them to an op.
    pub fn resolve_each(
        &mut self,
        operands: &[Operand<'a>],
        ty: impl Into<TypeId>,
        state: &mut OpState,
    ) -> Result {
        let types = std::iter::repeat_n(ty.into(), operands.len());
        self.resolve_all(operands, types, self.position(), state)
    }

    /// Gives a value its name, until the end of the region.
    #[inline]
    pub(super) fn define(&mut self, name: Operand<'a>, value: ValueId) -> Result {
        let prior = self.scopes.define(name, value);
        prior.map_or(Ok(()), |prior| self.replace_placeholder(name, prior, value))
    }

    fn replace_placeholder(&mut self, name: Operand<'_>, prior: Binding, value: ValueId) -> Result {
        let Operand { name, number, mark } = name;
        let (used, defined) = (self.ir.value(prior.value).ty(), self.ir.value(value).ty());
        let (message, note) = if prior.defined {
            (format!("redefinition of SSA value '{name}'"), "previously defined here".into())
        } else if used != defined {
            (
                format!("definition of SSA value '{name}#{number}' has type '{defined}'"),
                format!("previously used here with type '{used}'"),
            )
        } else {
            return self.ir.replace_uses(prior.value, value);
        };
        Err(self.plain_error_at(mark, message).note_at(self.place(prior.mark), note))
    }
}
