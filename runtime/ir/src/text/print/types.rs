//! Types.

use std::fmt;

use opsmith_spec::Signedness;

use super::Printer;
use super::aliases::Aliased;
use super::attrs::Elide;
use crate::base::recurse;
use crate::interned::types::{Container, Shaped, TypeData};
use crate::interned::{DYNAMIC, DialectType, FunctionType, Type, TypeId};
use crate::text::format;

/// The length of the longest type whose text is kept for reuse.
const MAX_MEMO_LENGTH: usize = 256;

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<TypeId>) -> &mut Self {
        let id = ty.into();
        if let Some(memo) = &self.memo
            && let Some(range) = memo.types.get(id.index()).filter(|range| !range.is_empty())
        {
            self.out.push_str(&memo.text[range.clone()]);
            return self;
        }
        self.new_type(id)
    }

    fn new_type(&mut self, id: TypeId) -> &mut Self {
        let start = self.out.len();
        recurse(|| self.aliased(Aliased::Type(id), |printer| printer.type_in_full(id)));
        if let Some(memo) = self.memo.as_mut().filter(|_| self.out.len() - start <= MAX_MEMO_LENGTH)
        {
            memo.types.resize(memo.types.len().max(id.index() + 1), 0..0);
            memo.types[id.index()] = memo.keep(&self.out[start..]);
        }
        self
    }

    /// Writes types with commas between them.
    pub fn types(&mut self, types: impl IntoIterator<Item: Into<TypeId>>) -> &mut Self {
        self.list(types, Self::ty)
    }

    /// Writes ` -> type` or ` -> (types)`.
    pub fn arrow_types(&mut self, types: impl IntoIterator<Item: Into<TypeId>>) -> &mut Self {
        let mut types = types.into_iter().map(Into::into).peekable();
        match types.next() {
            Some(only) if types.peek().is_none() && !self.context.ty(only).is::<FunctionType>() => {
                self.text(" -> ").ty(only)
            }
            first => self.text(" -> (").types(first.into_iter().chain(types)).text(")"),
        }
    }

    /// Writes `(inputs) -> results`.
    pub fn functional_type(
        &mut self,
        inputs: impl IntoIterator<Item: Into<TypeId>>,
        results: impl IntoIterator<Item: Into<TypeId>>,
    ) -> &mut Self {
        self.text("(").types(inputs).text(")").arrow_types(results)
    }

    pub(super) fn type_in_full(&mut self, id: TypeId) -> &mut Self {
        let ty = self.context.ty(id);
        match ty.data() {
            TypeData::None => self.text("none"),
            TypeData::Index => self.text("index"),
            TypeData::Integer(width, signedness) => {
                let prefix = match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                };
                self.text(prefix).int((*width).into())
            }
            TypeData::Float(format) => self.text(format.name()),
            TypeData::Complex(element) => self.text("complex<").ty(*element).text(">"),
            TypeData::Tuple(members) => {
                self.text("tuple<").types(members.iter().copied()).text(">")
            }
            TypeData::Function(..) => {
                let function = FunctionType::known(ty);
                self.functional_type(function.inputs(), function.results())
            }
            TypeData::Shaped(shaped) => self.shaped_type(shaped),
            TypeData::Dialect(instance) => {
                let body = |printer: &mut Self| format::print_type(printer, DialectType::known(ty));
                self.instance(Aliased::Type(id), instance.def, &instance.params, body)
            }
            TypeData::Opaque(opaque) => self.kept_text("!", opaque),
        }
    }

    fn shaped_type(&mut self, shaped: &Shaped) -> &mut Self {
        let (keyword, elide) = match shaped.container {
            Container::Vector => ("vector<", Elide::Never),
            Container::Tensor => ("tensor<", Elide::Never),
            Container::MemRef => ("memref<", Elide::Default),
        };
        self.text(keyword).text(if shaped.ranked { "" } else { "*x" });
        for (dim, &size) in shaped.shape.iter().enumerate() {
            match shaped.scalable.get(dim) {
                Some(true) => self.text("[").int(size).text("]x"),
                _ => self.size(size).text("x"),
            };
        }
        self.ty(shaped.element);
        for attr in [shaped.layout, shaped.memory_space].into_iter().flatten() {
            self.text(", ").attr_eliding(attr, elide);
        }
        self.text(">")
    }

    pub(super) fn size(&mut self, size: i64) -> &mut Self {
        if size == DYNAMIC { self.text("?") } else { self.int(size) }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printer::display(self.context(), f, |printer| printer.ty(*self))
    }
}
