//! Views of values.

use std::ops::Range;

use super::Record;
use crate::store::{Data, Store, Val};
use crate::syntax::literal;
use crate::{Sources, Span};

/// The value of a field, or a part of one. It displays as TableGen.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) store: &'a Store,
    pub(super) val: Val,
}

impl<'a> Value<'a> {
    pub(crate) fn new(store: &'a Store, val: Val) -> Self {
        Value { store, val }
    }

    /// Whether it is `?`.
    pub fn is_unset(self) -> bool {
        self.val.data == Data::Unset
    }

    /// The number that an `int`, a `bit`, or `bits` that are all set stand for.
    pub fn as_int(self) -> Option<i64> {
        self.store.int(self.val.data)
    }

    /// The content of a `string` or of `code`.
    pub fn as_str(self) -> Option<&'a str> {
        self.store.str(self.val.data)
    }

    /// The def that it refers to.
    pub fn as_record(self) -> Option<Record<'a>> {
        let Data::Def(def) = self.val.data else { return None };
        Some(Record::new(self.store, def))
    }

    /// The elements of a list.
    pub fn as_list(
        self,
    ) -> Option<impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone> {
        let Data::List(list) = self.val.data else { return None };
        Some(self.store.seq(list).iter().map(move |&element| Value::new(self.store, element)))
    }

    /// The operator and arguments of a dag.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        let Data::Dag(dag) = self.val.data else { return None };
        let (operator, args) = self.store.seq(dag).as_chunks().0.split_first()?;
        Some(Dag { store: self.store, operator, args })
    }

    /// Where it was written: the literal, the name of the def, or the operator that computed it.
    pub fn span(self) -> Span {
        self.store.span(self.val.origin)
    }

    /// Where these bytes of a string's content were written, through escapes and concatenation.
    ///
    /// If no one literal holds them, this is the span of the smallest value that does.
    pub fn span_of(self, sources: &Sources, mut range: Range<usize>) -> Span {
        let mut value = self;
        while let Some((piece, start)) = value.piece_holding(&range) {
            (value, range) = (piece, range.start - start..range.end.saturating_sub(start));
        }
        let span = value.span();
        let found =
            value.as_str().and_then(|text| literal::locate(sources.snippet(span), text, range));
        let start = span.range().start;
        found.map_or(span, |found| Span::new(span.file, start + found.start..start + found.end))
    }

    /// The piece of a joined string that holds `range`, and the offset at which it starts.
    fn piece_holding(self, range: &Range<usize>) -> Option<(Value<'a>, usize)> {
        let mut start = 0;
        for &piece in self.store.pieces(self.val.data) {
            let end = start + self.store.str(piece.data)?.len();
            if start <= range.start && range.end <= end {
                return Some((Value::new(self.store, piece), start));
            }
            start = end;
        }
        None
    }
}

/// A value of the form `(operator arg:$name, ...)`.
#[derive(Clone, Copy)]
pub struct Dag<'a> {
    store: &'a Store,
    operator: &'a [Val; 2],
    args: &'a [[Val; 2]],
}

/// An argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
pub struct DagArg<'a> {
    /// Its value, which is unset if only a name was written.
    pub value: Value<'a>,
    /// Its name, without the `$`.
    pub name: Option<&'a str>,
    /// The place of its name, with the `$`; or of its value, if it has no name.
    pub name_span: Span,
}

impl<'a> Dag<'a> {
    /// The value before the arguments, such as `ins`.
    pub fn operator(self) -> Value<'a> {
        self.named_operator().value
    }

    /// The operator beside its name, as in `(AddOp:$sum ...)`.
    pub fn named_operator(self) -> DagArg<'a> {
        self.arg(self.operator)
    }

    /// The arguments.
    pub fn args(self) -> impl ExactSizeIterator<Item = DagArg<'a>> + DoubleEndedIterator + Clone {
        self.args.iter().map(move |pair| self.arg(pair))
    }

    fn arg(self, &[value, name]: &[Val; 2]) -> DagArg<'a> {
        let (value, name) = (Value::new(self.store, value), Value::new(self.store, name));
        let name_span = if name.is_unset() { value.span() } else { name.span() };
        DagArg { value, name: name.as_str(), name_span }
    }
}
