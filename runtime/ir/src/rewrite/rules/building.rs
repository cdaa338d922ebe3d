//! Runs the steps of a rule that build, and replaces the root.
//!
//! Under a conversion, the values that were matched and the types taken from them are converted on
//! their way into new ops.

use opsmith_spec::{Arity, BuildStep, Constant, Expr, Function, NewOp, PatternSpec, Storage};

use super::held::{FromHeld, Held};
use super::slots::Slots;
use crate::base::{Diagnostic, Result};
use crate::declared::eval::Missing;
use crate::declared::store;
use crate::graph::{Op, OpId, OpState, ValueId};
use crate::interned::{AttrId, FlatSymbolRefAttr, Location, StringAttr, TypeAttr, TypeId};
use crate::rewrite::Builder;

pub(super) fn run(
    builder: &mut Builder<'_, '_>,
    spec: &PatternSpec<'static>,
    slots: Slots,
    matched: &[OpId],
) -> Result {
    let root = slots.root;
    let locations = matched.iter().map(|&op| builder.op(op).location());
    let location = Location::fused(builder.context(), locations, None);
    builder.set_location(location);
    let last_old = builder.op(root).previous().map(Op::id);

    let built = Building { builder, slots, made: Vec::new() }.run(spec);
    built.map_err(|error| {
        let before_root = std::iter::successors(builder.op(root).previous(), |op| op.previous());
        let new: Vec<_> = before_root.map(Op::id).take_while(|&op| Some(op) != last_old).collect();
        // An action may have moved the old op away, or given a new one a user. Then all of it stays.
        if last_old.is_none_or(|op| builder.op(op).block() == builder.op(root).block()) {
            _ = builder.erase_ops(&new);
        }
        error.note(format!("in the pattern '{}'", spec.name))
    })
}

struct Building<'b, 'a, 'c> {
    builder: &'b mut Builder<'a, 'c>,
    slots: Slots,
    made: Vec<OpId>,
}

impl Building<'_, '_, '_> {
    fn run(mut self, spec: &PatternSpec<'static>) -> Result {
        for step in spec.building {
            match *step {
                BuildStep::Let(slot, expr) => self.slots[slot] = self.eval(&expr)?,
                BuildStep::Op(slot, new) => self.slots[slot] = Held::Op(self.op(new)?),
                BuildStep::Action(slot, hook, arguments) => {
                    let arguments = arguments.iter().map(|argument| self.action_argument(argument));
                    let arguments = arguments.collect::<Result<Vec<_>>>()?;
                    let action = self.slots.code.actions[usize::from(hook.0)];
                    self.slots[slot] = action(self.builder, &arguments)?;
                }
            }
        }
        let mut replacements = Vec::new();
        for expr in spec.replacements {
            replacements.extend(self.list::<ValueId>(expr, "a replacement is no value")?);
        }
        self.builder.replace_op(self.slots.root, &replacements)
    }

    fn eval(&self, expr: &Expr<'static>) -> Result<Held> {
        match self.slots.eval(self.builder, expr) {
            Ok(thing) => Ok(Held::of(&thing)),
            Err(Missing(code)) => Err(Diagnostic::error(format!("`{code}` is not compiled in"))),
        }
    }

    fn list<T: FromHeld>(&self, expr: &Expr<'static>, otherwise: &str) -> Result<Vec<T>> {
        Vec::from_held(&self.eval(expr)?).ok_or_else(|| Diagnostic::error(otherwise))
    }

    /// What stands for some values in new ops. Those that the rule has made stand for themselves.
    fn converted(&mut self, values: Vec<ValueId>) -> Result<Vec<ValueId>> {
        let mut converted = Vec::with_capacity(values.len());
        for value in values {
            match self.builder.value(value).defining_op() {
                Some(op) if self.made.contains(&op.id()) => converted.push(value),
                _ => converted.extend(self.builder.convert(value)?),
            }
        }
        Ok(converted)
    }

    fn action_argument(&mut self, expr: &Expr<'static>) -> Result<Held> {
        let argument = self.eval(expr)?;
        let (Held::Value(_) | Held::List(_), Some(values)) = (&argument, Vec::from_held(&argument))
        else {
            return Ok(argument);
        };
        Ok(match (argument, &self.converted(values)?[..]) {
            (Held::Value(_), &[only]) => Held::Value(only),
            (_, values) => values.to_vec().into(),
        })
    }

    fn op(&mut self, new: &NewOp<'static>) -> Result<OpId> {
        let context = self.builder.context();
        let fault = |what: &str| format!("'{}' op cannot be built: {what}", new.name);
        let mut state = OpState::new(context.op_name(new.name), self.location(new.location)?);
        let info = context.op_info(state.name);
        let Some(spec) = info.def.map(|def| &def.spec) else {
            return Err(Diagnostic::error(fault("its dialect is not registered")));
        };
        let has_types = !new.result_types.is_empty();
        if spec.operands.len() != new.operands.len()
            || (has_types && spec.results.len() != new.result_types.len())
        {
            return Err(Diagnostic::error(fault(
                "the rule was written for another definition of it",
            )));
        }

        for group in new.operands {
            let values = self.list(group, &fault("an operand is no value"))?;
            state.push_operand_group(&self.converted(values)?);
        }
        for group in new.result_types {
            state.push_result_group(&self.types(group, &fault("a result type is no type"))?);
        }
        for (name, expr) in new.attrs {
            let storage = info.slot_of(name).map(|slot| spec.attrs[slot].storage);
            match self.eval(expr)? {
                Held::Nothing => {}
                Held::Bool(false) if storage == Some(Storage::Unit) => {}
                value => {
                    let error = || Diagnostic::error(fault(&format!("`{name}` is no attribute")));
                    state.set_attr(context, name, self.stored(value, storage).ok_or_else(error)?);
                }
            }
        }
        for _ in spec.regions.iter().filter(|region| region.arity == Arity::Single) {
            state.regions.push(self.builder.create_region());
        }
        let op = self.builder.create(&state, !has_types && !spec.results.is_empty())?;
        self.made.push(op);
        Ok(op)
    }

    fn types(&self, expr: &Expr<'static>, otherwise: &str) -> Result<Vec<TypeId>> {
        match *expr {
            Expr::Call(Function::Concat, parts) => {
                let parts = parts.iter().map(|part| self.types(part, otherwise));
                Ok(parts.collect::<Result<Vec<_>>>()?.concat())
            }
            Expr::Call(Function::TypeOf, [typed])
                if let Some(values) = Vec::<ValueId>::from_held(&self.eval(typed)?) =>
            {
                let types = values.iter().map(|&value| self.builder.value(value).type_id());
                Ok(types.flat_map(|ty| self.builder.converted_type(ty)).collect())
            }
            _ => self.list(expr, otherwise),
        }
    }

    /// An attribute, or a plain value as `storage` keeps it.
    fn stored(&self, value: Held, storage: Option<Storage<'static>>) -> Option<AttrId> {
        let context = self.builder.context();
        Some(match value {
            Held::Attr(attr) => attr,
            Held::Type(ty) => TypeAttr::get(context, ty).id(),
            Held::Str(name) if storage == Some(Storage::SymbolRef) => {
                FlatSymbolRefAttr::get(context, &name).id()
            }
            Held::Str(text) => StringAttr::get(context, &text).id(),
            Held::Bool(flag) => {
                let storage = storage.filter(|it| *it == Storage::Unit).unwrap_or(Storage::Bool);
                store(context, storage, Constant::Int(flag.into()))?.id()
            }
            Held::Int(number) => store(context, storage?, Constant::Int(number))?.id(),
            _ => return None,
        })
    }

    fn location(&self, parts: &[Expr<'static>]) -> Result<Location> {
        let (ir, context) = (&*self.builder, self.builder.context());
        let (mut locations, mut name) = (Vec::new(), None);
        for part in parts {
            for thing in self.eval(part)?.items() {
                match thing {
                    Held::Op(op) => locations.push(ir.op(*op).location()),
                    Held::Value(value) => locations.push(ir.value(*value).location()),
                    Held::Str(text) => name = Some(StringAttr::get(context, text)),
                    _ => {}
                }
            }
        }
        Ok(match (parts, name) {
            ([], _) => ir.location(),
            ([_], Some(name)) => Location::named(name, Location::UNKNOWN),
            _ => Location::fused(context, locations, name.map(|name| name.id())),
        })
    }
}
