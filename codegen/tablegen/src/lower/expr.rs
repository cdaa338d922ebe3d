//! Lowers values: literals, suffixes and pastes.

use smallvec::SmallVec;

use super::scope::Bare;
use super::{Lowerer, Typed, Uses};
use crate::program::{DagOp, ExprKind, ListOp, NumberOp, Operator, TextOp};
use crate::store::{Base, Data, Origin, SeqId, Ty, Val};
use crate::syntax::{Children, Kind, Node};
use crate::{Diagnostic, Span, limits};

pub(super) type TypedList = SmallVec<[Typed; 8]>;
type ValueParts<'t> = std::iter::Peekable<Children<'t>>;

impl Lowerer {
    /// The value among the children of `parent`, as a value of type `ty`.
    pub(super) fn value_in(&mut self, parent: Node<'_>, ty: Ty) -> Typed {
        match parent.child(Kind::Value) {
            Some(node) => self.value_as(node, ty),
            None => {
                let origin = self.origin(parent);
                self.constant(Data::Unset, origin, Ty::UNKNOWN)
            }
        }
    }

    pub(super) fn value_as(&mut self, node: Node<'_>, ty: Ty) -> Typed {
        let value = self.value(node);
        self.expect(value, ty)
    }

    pub(super) fn value(&mut self, node: Node<'_>) -> Typed {
        self.pasted(node, Bare::Global)
    }

    /// A `Value` or a `RecordName`: operands with `#` between them.
    pub(super) fn pasted(&mut self, node: Node<'_>, bare: Bare) -> Typed {
        let mut parts = node.children().peekable();
        let Some(first) = self.operand(&mut parts, bare) else {
            let origin = self.origin(node);
            return self.poison(origin);
        };
        if parts.peek().is_none() {
            return first;
        }
        let is_list = first.ty.lists > 0;
        let mut operands = TypedList::from_slice(&[first]);
        while parts.next().is_some() {
            operands
                .extend(self.operand(&mut parts, if is_list { Bare::Global } else { Bare::Text }));
        }
        let origin = self.origin(node);
        if is_list {
            return self.list_concat(operands, origin);
        }
        if first.ty == Ty::UNKNOWN && operands.iter().any(|operand| operand.ty.lists > 0) {
            return self.list_concat(operands, origin);
        }
        for operand in &mut operands {
            if operand.ty.lists > 0 || operand.ty == Ty::DAG {
                *operand = self.mismatch(*operand, "a string, a number or a record to paste", None);
            }
        }
        // After an error, it is not known whether lists or strings were meant.
        let is_poisoned = matches!(self.kind_of(first), ExprKind::Error);
        let ty = if is_poisoned { Ty::UNKNOWN } else { Ty::STRING };
        self.apply(Operator::Text(TextOp::Paste), &operands, origin, ty)
    }

    fn list_concat(&mut self, mut lists: TypedList, origin: Origin) -> Typed {
        for list in &mut lists {
            if list.ty.lists == 0 && list.ty != Ty::UNKNOWN {
                *list = self.mismatch(*list, "a list", Some(Ty::UNKNOWN.list()));
            }
        }
        let ty = self.join_all(&mut lists);
        self.apply(Operator::List(ListOp::Concat), &lists, origin, ty)
    }

    /// A simple value and its suffixes.
    fn operand(&mut self, parts: &mut ValueParts<'_>, bare: Bare) -> Option<Typed> {
        let node = parts.next_if(|part| part.kind() != Kind::Paste)?;
        let mut value = match node.kind() {
            Kind::Name => match parts.next_if(|part| part.kind() == Kind::Arguments) {
                Some(arguments) => self.instance(node, arguments),
                None => self.name(node, bare),
            },
            Kind::Operator => self.operator(node),
            Kind::String if parts.peek().is_some_and(|part| part.kind() == Kind::String) => {
                self.strings(node, parts)
            }
            _ => self.literal(node),
        };
        while let Some(suffix) = parts.next_if(|part| part.kind() != Kind::Paste) {
            let span = node.span().to(suffix.span());
            value = match suffix.kind() {
                Kind::Member => self.member(value, suffix.child(Kind::Name)?),
                Kind::Slice => self.slice(value, suffix, span),
                _ => self.select_bits(value, suffix, span),
            };
        }
        Some(value)
    }

    /// Strings in a row are one string.
    fn strings(&mut self, first: Node<'_>, parts: &mut ValueParts<'_>) -> Typed {
        let (mut pieces, mut span) = (TypedList::from_slice(&[self.literal(first)]), first.span());
        while let Some(next) = parts.next_if(|part| part.kind() == Kind::String) {
            pieces.push(self.literal(next));
            span = span.to(next.span());
        }
        let origin = self.machine.store.origin(span);
        let joined = self.apply(Operator::Text(TextOp::Concat), &pieces, origin, Ty::STRING);
        self.evaluated(joined)
    }

    pub(super) fn constant(&mut self, data: Data, origin: Origin, ty: Ty) -> Typed {
        self.add(ExprKind::Const(data), origin, ty, Uses::default())
    }

    pub(super) fn apply(
        &mut self,
        operator: Operator,
        operands: &[Typed],
        origin: Origin,
        ty: Ty,
    ) -> Typed {
        self.apply_with(operator, Ty::UNKNOWN, operands, origin, ty)
    }

    /// Applies an operator that has a type in angle brackets.
    pub(super) fn apply_with(
        &mut self,
        operator: Operator,
        argument: Ty,
        operands: &[Typed],
        origin: Origin,
        ty: Ty,
    ) -> Typed {
        let ids = self.machine.program.add_operands(operands.iter().map(|operand| operand.id));
        self.add(ExprKind::Apply(operator, argument, ids), origin, ty, Uses::of(operands))
    }

    fn literal(&mut self, node: Node<'_>) -> Typed {
        let origin = self.origin(node);
        let (data, ty) = match node.kind() {
            Kind::String => (self.machine.store.add_string(&node.content()), Ty::STRING),
            Kind::Code => (Data::Code(self.machine.store.add_text(&node.content())), Ty::STRING),
            Kind::Int => return self.int(node, origin),
            Kind::List => return self.list(node, origin),
            Kind::Dag => return self.dag(node, origin),
            Kind::Bits => return self.bits(node, origin),
            _ => (Data::Unset, Ty::UNKNOWN),
        };
        self.constant(data, origin, ty)
    }

    fn int(&mut self, node: Node<'_>, origin: Origin) -> Typed {
        if let Some(digits) = node.text().strip_prefix("0b").filter(|d| d.len() <= limits::BITS) {
            let bits: Vec<_> =
                digits.bytes().rev().map(|d| Data::Bit(d == b'1').at(origin)).collect();
            return match self.machine.seq(&bits, origin) {
                Ok(seq) => {
                    self.constant(Data::Bits(seq), origin, Ty::of(Base::Bits(bits.len() as u32)))
                }
                Err(_) => self.poison(origin),
            };
        }
        match parse_int(node.text()) {
            Some(number) => self.constant(Data::int(number), origin, Ty::INT),
            None => {
                self.error(node, "this is no number that fits in 64 bits");
                self.poison(origin)
            }
        }
    }

    fn list(&mut self, node: Node<'_>, origin: Origin) -> Typed {
        let written = self.type_in(node);
        let mut elements: TypedList =
            node.children_of(Kind::Value).map(|element| self.value_as(element, written)).collect();
        let (argument, ty) = match written {
            Ty::UNKNOWN => (Ty::UNKNOWN, self.join_all(&mut elements).list()),
            _ => (written.list(), written.list()),
        };
        let list =
            self.apply_with(Operator::List(ListOp::Literal), argument, &elements, origin, ty);
        self.fold_literal(list, &elements)
    }

    fn dag(&mut self, node: Node<'_>, origin: Origin) -> Typed {
        let mut parts = TypedList::new();
        for argument in node.children() {
            let value = self.value_in(argument, Ty::UNKNOWN);
            let name = match argument.child(Kind::DagName) {
                Some(name) => {
                    let (text, origin) =
                        (self.machine.store.add_string(&name.text()[1..]), self.origin(name));
                    self.constant(text, origin, Ty::STRING)
                }
                None => self.constant(Data::Unset, origin, Ty::UNKNOWN),
            };
            parts.extend([value, name]);
        }
        if let Some(operator) = parts.first_mut()
            && !(operator.ty.is_record() || operator.ty == Ty::UNKNOWN)
        {
            *operator = self.mismatch(*operator, "a def, such as `ins`, to start the dag", None);
        }
        let dag = self.apply(Operator::Dag(DagOp::Literal), &parts, origin, Ty::DAG);
        self.fold_literal(dag, &parts)
    }

    /// Builds a literal of constants once, rather than for each def that inherits it.
    fn fold_literal(&mut self, literal: Typed, parts: &[Typed]) -> Typed {
        let is_constant = |&part: &Typed| matches!(self.kind_of(part), ExprKind::Const(_));
        if parts.iter().all(is_constant) { self.evaluated(literal) } else { literal }
    }

    /// The value of an expression that uses no variables, as a constant.
    pub(super) fn evaluated(&mut self, value: Typed) -> Typed {
        match self.machine.constant(value.id) {
            Ok(Val { data: data @ Data::Def(def), origin }) => {
                self.constant(data, origin, Ty::of(Base::Def(def)))
            }
            Ok(Val { data, origin }) if value.ty == Ty::UNKNOWN => {
                let ty = self.type_of(data);
                self.constant(data, origin, ty)
            }
            Ok(Val { data, origin }) => self.constant(data, origin, value.ty),
            Err(_) => self.poison(self.origin_of(value)),
        }
    }

    fn bits(&mut self, node: Node<'_>, origin: Origin) -> Typed {
        let mut width = 0_usize;
        let mut parts = TypedList::new();
        for part in node.children() {
            let part = self.value(part);
            let (part, bits) = match part.ty.scalar() {
                Some(Base::Bits(bits)) => (part, bits as usize),
                _ => (self.expect(part, Ty::BIT), 1),
            };
            width += bits;
            parts.push(part);
        }
        match self.bits_type(width, node.span()) {
            Some(ty) => self.apply(Operator::Number(NumberOp::Bits), &parts, origin, ty),
            None => self.poison(origin),
        }
    }

    fn bits_type(&mut self, width: usize, span: Span) -> Option<Ty> {
        if width > limits::BITS {
            self.report(Diagnostic::error(
                span,
                format!("this passes the limit of {} bits", limits::BITS),
            ));
            return None;
        }
        Some(Ty::of(Base::Bits(width as u32)))
    }

    fn member(&mut self, mut record: Typed, name: Node<'_>) -> Typed {
        let (field, origin) = (self.intern(name), self.origin(name));
        let field_type = |this: &Self, ty| {
            this.owners(ty).into_iter().find_map(|owner| this.shape_of(owner).field(field))
        };
        // A def that is known already shows all its fields, not only those of its declared class.
        if record.ty.is_record() && !record.uses.variables && field_type(self, record.ty).is_none()
        {
            record = self.evaluated(record);
        }
        let ty = match field_type(self, record.ty) {
            Some(field) => {
                self.refer(name, field.origin);
                field.ty
            }
            None if record.ty == Ty::UNKNOWN => Ty::UNKNOWN,
            None if record.ty.is_record() => {
                let error = match self.owners(record.ty).last() {
                    Some(&owner) => {
                        let (owner, shape) =
                            (self.machine.describe_record(owner), self.shape_of(owner));
                        self.machine.no_such_field(&owner, shape, name.text(), name.span())
                    }
                    None => Some(Diagnostic::error(
                        name.span(),
                        "these records share no class, and so no field",
                    )),
                };
                error.into_iter().for_each(|error| self.report(error));
                return self.poison(origin);
            }
            None => return self.mismatch(record, "a record", None),
        };
        self.add(ExprKind::Member(record.id, field), origin, ty, record.uses)
    }

    fn slice(&mut self, list: Typed, node: Node<'_>, span: Span) -> Typed {
        if list.ty.lists == 0 && list.ty != Ty::UNKNOWN {
            return self.mismatch(list, "a list", None);
        }
        let origin = self.machine.store.origin(span);
        let pieces = self.range_pieces(node.children());
        match pieces[..] {
            [index] if index.ty.lists == 0 && node.child(Kind::TrailingComma).is_none() => {
                let ty = list.ty.element().unwrap_or(Ty::UNKNOWN);
                self.apply(Operator::List(ListOp::Element), &[list, index], origin, ty)
            }
            _ => {
                let indices = self.indices(&pieces, origin);
                self.apply(Operator::List(ListOp::Slice), &[list, indices], origin, list.ty)
            }
        }
    }

    fn select_bits(&mut self, value: Typed, node: Node<'_>, span: Span) -> Typed {
        let origin = self.machine.store.origin(span);
        let width = match value.ty.scalar() {
            Some(Base::Bits(width)) => width,
            Some(Base::Int) => i64::BITS,
            Some(Base::Bit) => 1,
            Some(Base::Unknown) => u32::MAX,
            _ => return self.mismatch(value, "bits or an int", None),
        };
        let Some(seq) = self.bit_indices(node) else { return self.poison(origin) };
        let indices = self.store().seq(seq);
        let highest = indices.iter().filter_map(|index| self.store().int(index.data)).max();
        let ty = Ty::of(Base::Bits(indices.len() as u32));
        if let Some(highest) = highest.filter(|&highest| highest >= width.into()) {
            self.error(node, format!("index {highest} is outside the {width} bits"));
            return self.poison(origin);
        }
        let indices = self.constant(Data::List(seq), origin, Ty::INT.list());
        self.apply(Operator::Number(NumberOp::Select), &[value, indices], origin, ty)
    }

    /// The indices in `{3-0, 7}`. They give a width, so they must be known now.
    pub(super) fn bit_indices(&mut self, node: Node<'_>) -> Option<SeqId> {
        let (pieces, origin) = (self.range_pieces(node.children()), self.origin(node));
        let indices = self.indices(&pieces, origin);
        if indices.uses.variables {
            self.error(node, "the indices of bits must be constants");
            return None;
        }
        let Data::List(seq) = self.machine.constant(indices.id).ok()?.data else { return None };
        self.bits_type(self.store().seq(seq).len(), node.span())?;
        if self.store().seq(seq).iter().any(|index| self.store().int(index.data) < Some(0)) {
            self.error(node, "the index of a bit must be a number from 0 up");
            return None;
        }
        Some(seq)
    }

    /// Each `Range` among `nodes`, as a number or a list of numbers.
    pub(super) fn range_pieces<'t>(&mut self, nodes: impl Iterator<Item = Node<'t>>) -> TypedList {
        let piece = |range: Node<'_>| {
            let ends: TypedList = range.children().map(|end| self.value(end)).collect();
            match ends[..] {
                [list] if list.ty.lists > 0 => self.expect(list, Ty::INT.list()),
                [index] => self.expect(index, Ty::INT),
                _ => {
                    let ends: TypedList =
                        ends.iter().map(|&end| self.expect(end, Ty::INT)).collect();
                    let origin = self.origin(range);
                    self.apply(Operator::List(ListOp::Through), &ends, origin, Ty::INT.list())
                }
            }
        };
        nodes.filter(|node| node.kind() == Kind::Range).map(piece).collect()
    }

    /// The numbers of all the pieces, in one list.
    pub(super) fn indices(&mut self, pieces: &[Typed], origin: Origin) -> Typed {
        let pieces = self.apply(Operator::List(ListOp::Literal), pieces, origin, Ty::UNKNOWN);
        self.apply(Operator::List(ListOp::Flatten), &[pieces], origin, Ty::INT.list())
    }
}

/// A literal up to `u64::MAX` stands for its bits.
pub(super) fn parse_int(text: &str) -> Option<i64> {
    match text.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok().map(u64::cast_signed),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).ok().map(u64::cast_signed),
        _ => text.parse().ok().or_else(|| text.parse().ok().map(u64::cast_signed)),
    }
}
