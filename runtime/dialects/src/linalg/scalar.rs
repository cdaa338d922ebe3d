//! The body that a named op implies: its declared steps, as ops on the element types at hand.
//!
//! It is worked out apart from the IR, so that the parser can build it, and the printer can tell
//! whether a region is no more than it.

use opsmith_ir::{
    Attr, Block, Builder, ComplexType, Context, Diagnostic, Float, FloatAttr, FloatType,
    IntegerAttr, IntegerType, Op, RegionId, Result, Type, TypeId, TypedAttr, ValueId,
};

use super::{BinaryFn, TypeFn, UnaryFn, YieldOp};
use crate::arith::{FastMathFlagsAttr, IntegerOverflowFlagsAttr};

/// A value of the body. Its arguments come first, and then the result of each instruction.
#[derive(Clone, Copy)]
struct Scalar<'a> {
    place: usize,
    ty: Type<'a>,
}

struct Instruction<'a> {
    name: &'static str,
    operands: Vec<usize>,
    attr: Option<(&'static str, Attr<'a>)>,
    ty: Type<'a>,
}

pub(super) struct ScalarBody<'a> {
    context: &'a Context,
    arguments: Vec<Type<'a>>,
    instructions: Vec<Instruction<'a>>,
    /// What has been computed and not yet used. In the end, that is what the body yields.
    stack: Vec<Scalar<'a>>,
}

impl<'a> ScalarBody<'a> {
    /// A body with no steps yet, whose last argument is the element of the output.
    pub(super) fn new(context: &'a Context, arguments: Vec<Type<'a>>) -> Self {
        Self { context, arguments, instructions: Vec::new(), stack: Vec::new() }
    }

    pub(super) fn push_argument(&mut self, place: usize) -> Result {
        let &ty = self.arguments.get(place).ok_or_else(malformed)?;
        self.stack.push(Scalar { place, ty });
        Ok(())
    }

    /// Takes one step of "scalars.ops", on the values that were computed last.
    pub(super) fn step(&mut self, step: &str, signedness: TypeFn) -> Result {
        let context = self.context;
        let output = self.arguments.last().copied().ok_or_else(malformed)?;
        let result = match step.split_once(' ').unwrap_or((step, "")) {
            ("identity", _) => self.pop()?,
            ("cast", _) => self.cast(output, signedness)?,
            ("cast_unsigned", _) => self.cast(output, TypeFn::CastUnsigned)?,
            ("cast_to", ty) => self.cast(Type::parse(context, ty)?, TypeFn::CastSigned)?,
            ("constant", value) => self.constant(Attr::parse(context, value)?)?,
            ("index", dim) => {
                let dim = IntegerAttr::i64(context, dim.parse().map_err(|_| malformed())?);
                self.emit("linalg.index", &[], Some(("dim", *dim)), context.ty(TypeId::INDEX))
            }
            ("select", _) => {
                let (otherwise, then, flag) = (self.pop()?, self.pop()?, self.pop()?);
                self.emit("arith.select", &[flag, then, otherwise], None, then.ty)
            }
            (name, _) => match UnaryFn::from_text(name) {
                Some(function) => self.unary(function)?,
                None => self.binary(BinaryFn::from_text(name).ok_or_else(malformed)?)?,
            },
        };
        self.stack.push(result);
        Ok(())
    }

    fn pop(&mut self) -> Result<Scalar<'a>> {
        self.stack.pop().ok_or_else(malformed)
    }

    fn emit(
        &mut self,
        name: &'static str,
        operands: &[Scalar<'a>],
        attr: Option<(&'static str, Attr<'a>)>,
        ty: Type<'a>,
    ) -> Scalar<'a> {
        let place = self.arguments.len() + self.instructions.len();
        let operands = operands.iter().map(|operand| operand.place).collect();
        self.instructions.push(Instruction { name, operands, attr, ty });
        Scalar { place, ty }
    }

    fn constant(&mut self, value: Attr<'a>) -> Result<Scalar<'a>> {
        let ty = value.cast::<TypedAttr>().ok_or_else(malformed)?.ty();
        Ok(self.emit("arith.constant", &[], Some(("value", value)), ty))
    }

    fn float(&mut self, ty: FloatType<'a>, value: f64) -> Result<Scalar<'a>> {
        self.constant(*FloatAttr::get(self.context, Float::new(ty.format(), value)))
    }

    fn unary(&mut self, function: UnaryFn) -> Result<Scalar<'a>> {
        let x = self.pop()?;
        let ty = x.ty.cast().ok_or_else(|| Diagnostic::error("unsupported non numeric type"))?;
        let name = match function {
            UnaryFn::Exp => "math.exp",
            UnaryFn::Log => "math.log",
            UnaryFn::Abs => "math.absf",
            UnaryFn::Ceil => "math.ceil",
            UnaryFn::Floor => "math.floor",
            UnaryFn::Negf => "arith.negf",
            UnaryFn::Round => "math.round",
            UnaryFn::Sqrt => "math.sqrt",
            UnaryFn::Rsqrt => "math.rsqrt",
            UnaryFn::Tanh => "math.tanh",
            UnaryFn::Erf => "math.erf",
            UnaryFn::Square => return Ok(self.emit("arith.mulf", &[x, x], None, x.ty)),
            UnaryFn::Reciprocal => {
                let one = self.float(ty, 1.0)?;
                return Ok(self.emit("arith.divf", &[one, x], None, x.ty));
            }
        };
        Ok(self.emit(name, &[x], None, x.ty))
    }

    fn binary(&mut self, function: BinaryFn) -> Result<Scalar<'a>> {
        let (y, x) = (self.pop()?, self.pop()?);
        let kind = NumberKind::common(x.ty, y.ty).ok_or_else(|| {
            Diagnostic::error(format!(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or \
                 allInteger, got '{}' and '{}'",
                x.ty, y.ty
            ))
        })?;
        Ok(self.emit(binary_op(function, kind)?, &[x, y], None, x.ty))
    }

    fn cast(&mut self, to: Type<'a>, signedness: TypeFn) -> Result<Scalar<'a>> {
        let x = self.pop()?;
        let part = to.cast::<ComplexType>().and_then(|it| it.element_type().cast::<FloatType>());
        let Some(part) = part.filter(|_| x.ty != to) else {
            return Ok(self.cast_real(x, to, signedness));
        };
        let (real, imaginary) = if let Some(from) = x.ty.cast::<ComplexType>() {
            let real = self.emit("complex.re", &[x], None, from.element_type());
            let imaginary = self.emit("complex.im", &[x], None, from.element_type());
            (self.cast_real(real, *part, signedness), self.cast_real(imaginary, *part, signedness))
        } else if x.ty.is::<FloatType>() || x.ty.is::<IntegerType>() {
            (self.cast_real(x, *part, signedness), self.float(part, 0.0)?)
        } else {
            return Ok(x);
        };
        Ok(self.emit("complex.create", &[real, imaginary], None, to))
    }

    /// Where no op converts between the types, the value stays as it is, and its user objects.
    fn cast_real(&mut self, x: Scalar<'a>, to: Type<'a>, signedness: TypeFn) -> Scalar<'a> {
        use NumberKind::{Bool, Float, Integer};
        let by_sign = |signed, unsigned| match signedness {
            TypeFn::CastSigned => signed,
            TypeFn::CastUnsigned => unsigned,
        };
        let (widens, narrows) =
            (to.bit_width() > x.ty.bit_width(), to.bit_width() < x.ty.bit_width());
        let name = match (NumberKind::of(x.ty), NumberKind::of(to)) {
            (None, Some(Bool | Integer)) if x.ty.is_index() => "arith.index_cast",
            (Some(Float), Some(Bool | Integer)) => by_sign("arith.fptosi", "arith.fptoui"),
            (Some(Bool | Integer), Some(Float)) => by_sign("arith.sitofp", "arith.uitofp"),
            (Some(Bool | Integer), Some(Bool | Integer)) if widens => {
                by_sign("arith.extsi", "arith.extui")
            }
            (Some(Bool | Integer), Some(Bool | Integer)) if narrows => "arith.trunci",
            (Some(Float), Some(Float)) if widens => "arith.extf",
            (Some(Float), Some(Float)) if narrows => "arith.truncf",
            _ => return x,
        };
        self.emit(name, &[x], None, to)
    }

    /// Makes it as a region for an op that is yet to be built.
    pub(super) fn build(&self, b: &mut Builder<'_, '_>) -> Result<RegionId> {
        let arguments: Vec<_> = self.arguments.iter().map(|ty| ty.id()).collect();
        b.build_body(&arguments, |b, arguments| {
            let mut values = arguments.to_vec();
            for instruction in &self.instructions {
                let mut state = b.state(instruction.name);
                state.operands.extend(instruction.operands.iter().map(|&place| values[place]));
                state.result_types.push(instruction.ty.id());
                if let Some((name, value)) = instruction.attr {
                    state.set_attr(self.context, name, value);
                }
                let op = b.insert(state)?;
                values.extend(b.op(op).results().ids());
            }
            YieldOp::build(b, &self.yielded(&values)).map(drop)
        })
    }

    fn yielded(&self, values: &[ValueId]) -> Vec<ValueId> {
        self.stack.iter().map(|scalar| values[scalar.place]).collect()
    }

    /// Whether a block is just what [`build`](Self::build) makes.
    pub(super) fn matches(&self, block: Block<'_>) -> bool {
        if !block.arguments().types().eq(self.arguments.iter().copied()) {
            return false;
        }
        let (mut values, mut ops) = (block.arguments().ids().to_vec(), block.ops());
        for instruction in &self.instructions {
            match ops.next() {
                Some(op) if instruction.matches(op, &values) => values.extend(op.results().ids()),
                _ => return false,
            }
        }
        ops.next().and_then(Op::cast::<YieldOp>).is_some_and(|last| {
            last.values().ids() == self.yielded(&values) && last.attrs().next().is_none()
        })
    }
}

impl Instruction<'_> {
    fn matches(&self, op: Op<'_>, values: &[ValueId]) -> bool {
        let is_empty_flags = |attr: Attr<'_>| {
            attr.cast::<FastMathFlagsAttr>().is_some_and(|it| it.value().is_empty())
                || attr.cast::<IntegerOverflowFlagsAttr>().is_some_and(|it| it.value().is_empty())
        };
        let attrs = op.attrs().filter(|&(_, value)| !is_empty_flags(value));
        op.name() == self.name
            && op.operands().ids().iter().eq(self.operands.iter().map(|&place| &values[place]))
            && op.results().types().eq([self.ty])
            && attrs.eq(self.attr)
    }
}

/// The definition's own checks rule this out, unless it has set their outcome by hand.
fn malformed() -> Diagnostic {
    Diagnostic::error("has a malformed body in its definition")
}

#[derive(Clone, Copy, PartialEq)]
enum NumberKind {
    Bool,
    Integer,
    Float,
    Complex,
}

impl NumberKind {
    fn of(ty: Type<'_>) -> Option<Self> {
        if let Some(integer) = ty.cast::<IntegerType>() {
            Some(if integer.width() == 1 { Self::Bool } else { Self::Integer })
        } else if ty.is::<FloatType>() {
            Some(Self::Float)
        } else {
            ty.is::<ComplexType>().then_some(Self::Complex)
        }
    }

    fn common(left: Type<'_>, right: Type<'_>) -> Option<Self> {
        match (Self::of(left)?, Self::of(right)?) {
            (left, right) if left == right => Some(left),
            (Self::Bool | Self::Integer, Self::Bool | Self::Integer) => Some(Self::Integer),
            _ => None,
        }
    }
}

/// The op for a function. Where it does not take these numbers, building it says so.
fn binary_op(function: BinaryFn, kind: NumberKind) -> Result<&'static str> {
    use NumberKind::{Bool, Complex, Float, Integer};
    let unsupported = |what| Err(Diagnostic::error(format!("unsupported operation: {what}")));
    Ok(match (function, kind) {
        (BinaryFn::Add, Bool) => "arith.ori",
        (BinaryFn::Add, Integer) => "arith.addi",
        (BinaryFn::Add, Float) => "arith.addf",
        (BinaryFn::Add, Complex) => "complex.add",
        (BinaryFn::Sub, Bool) => return unsupported("sub with bools"),
        (BinaryFn::Sub, Integer) => "arith.subi",
        (BinaryFn::Sub, Float) => "arith.subf",
        (BinaryFn::Sub, Complex) => "complex.sub",
        (BinaryFn::Mul, Bool) => "arith.andi",
        (BinaryFn::Mul, Integer) => "arith.muli",
        (BinaryFn::Mul, Float) => "arith.mulf",
        (BinaryFn::Mul, Complex) => "complex.mul",
        (BinaryFn::Div, Bool) => return unsupported("div with bools"),
        (BinaryFn::Div, Integer) => "arith.divsi",
        (BinaryFn::Div, Float) => "arith.divf",
        (BinaryFn::Div, Complex) => "complex.div",
        (BinaryFn::MaxSigned, Float) => "arith.maximumf",
        (BinaryFn::MaxSigned, _) => "arith.maxsi",
        (BinaryFn::MinSigned, Float) => "arith.minimumf",
        (BinaryFn::MinSigned, _) => "arith.minsi",
        (BinaryFn::DivUnsigned, Integer) => "arith.divui",
        (BinaryFn::DivUnsigned, _) => return unsupported("unsigned div not on uint"),
        (BinaryFn::MaxUnsigned, Integer) => "arith.maxui",
        (BinaryFn::MaxUnsigned, _) => return unsupported("unsigned max not on uint"),
        (BinaryFn::MinUnsigned, Integer) => "arith.minui",
        (BinaryFn::MinUnsigned, _) => return unsupported("unsigned min not on uint"),
        (BinaryFn::Powf, _) => "math.powf",
    })
}
