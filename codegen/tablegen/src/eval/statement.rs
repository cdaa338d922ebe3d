//! Runs statements.

use std::rc::Rc;
use std::sync::Arc;

use super::record::Maker;
use super::{Env, Expansion, Failed, Machine, Result, Slot};
use crate::program::{Body, Check, Def, Defm, ExprId, Item, Multiclass, Parent, Statement, Var};
use crate::store::{Data, Origin, RecordId, RecordKind, Shape, Symbol, Ty, Val};
use crate::{Diagnostic, Severity};

impl Machine {
    /// Runs a statement that is in no loop and no multiclass.
    pub fn run(&mut self, statement: &Statement) {
        self.execute(std::slice::from_ref(statement), Env::default());
    }

    fn execute(&mut self, statements: &[Statement], env: Env) {
        for statement in statements {
            let result = match statement {
                _ if self.has_halted => return,
                Statement::Def(def) => self.def(def, env),
                Statement::Defm(defm) => self.defm(defm, env),
                Statement::Foreach { origin, var, list, body } => {
                    self.foreach(*origin, *var, *list, body, env)
                }
                Statement::If { condition, then, otherwise } => self
                    .condition(*condition, env)
                    .map(|holds| self.execute(if holds { then } else { otherwise }, env)),
                Statement::Define(var, value) => {
                    self.define(*var, *value, env);
                    Ok(())
                }
                Statement::Check(check) => {
                    self.check(*check, env);
                    Ok(())
                }
            };
            self.steps += 1;
            self.has_lost_defs |= result.is_err();
        }
    }

    /// The value of an expression that cannot stay unset or open.
    fn required(&mut self, expr: ExprId, ty: Ty, what: &str, env: Env) -> Result<Val> {
        let value = self.eval(expr, env)?;
        let value = self.convert(value, ty)?;
        if value.data == Data::Unset || value.data.is_open() {
            return Err(self.unresolved(value, what));
        }
        Ok(value)
    }

    fn condition(&mut self, condition: ExprId, env: Env) -> Result<bool> {
        Ok(self.required(condition, Ty::INT, "the condition", env)?.data != Data::int(0))
    }

    fn record_name(&mut self, name: ExprId, env: Env) -> Result<Symbol> {
        let name = self.required(name, Ty::STRING, "the name", env)?;
        self.charge(self.store.weight(name.data), name.origin)?;
        let name = self.store.str(name.data).unwrap_or_default().to_owned();
        self.other_bytes += name.len();
        Ok(self.store.intern(&name))
    }

    fn foreach(
        &mut self,
        origin: Origin,
        var: Var,
        list: ExprId,
        body: &[Statement],
        env: Env,
    ) -> Result<()> {
        let list = self.required(list, Ty::UNKNOWN.list(), "the list", env)?;
        let Data::List(list) = list.data else { return Err(Failed) };
        self.expansions.push(Expansion { origin, extra: None });
        let result = (0..self.store.seq(list).len()).try_for_each(|index| {
            *self.slot(env.place(var)) = Slot::done(self.store.seq(list)[index]);
            self.execute(body, env);
            self.charge(1, origin)
        });
        self.expansions.pop();
        result
    }

    fn def(&mut self, def: &Def, env: Env) -> Result<()> {
        let (kind, name) = match def.name {
            Some(name) => (RecordKind::Named, self.record_name(name, env)?),
            None => (RecordKind::Anonymous, self.anonymous_name()),
        };
        if let Some(&first) = self.store.defs.get(&name) {
            return Err(self.defined_twice(first, def.origin));
        }
        let extras: Vec<_> = self.expansions.iter().rev().filter_map(|e| e.extra.clone()).collect();
        let mut shape = Arc::clone(&def.shape);
        for (extra, _) in &extras {
            self.extend(&mut shape, extra, name)?;
        }
        let id = self.store.add_record(kind, name, def.origin, shape);
        self.store.defs.insert(name, id);
        let chain: Box<[_]> = self.expansions.iter().rev().map(|e| e.origin).collect();
        self.other_bytes += size_of_val(&*chain);
        self.store.record_mut(id).instantiated_from = chain;

        self.build(id, Maker::Def, |machine, this| {
            let record_frame = machine.push_frame(def.body.frame_size);
            machine.apply_body(&def.body, Env { record_frame, this, ..env })?;
            extras
                .iter()
                .try_for_each(|(extra, env)| machine.apply_body(extra, Env { this, ..*env }))
        })?;
        for index in 0..self.defsets.len() {
            let member = self.convert(Data::Def(id).at(def.origin), self.defsets[index].0)?;
            self.defsets[index].1.push(member);
        }
        Ok(())
    }

    fn defined_twice(&mut self, first: RecordId, second: Origin) -> Failed {
        let place = |origin, outermost: Option<Origin>| self.span(outermost.unwrap_or(origin));
        let record = self.store.record(first);
        let first_place = place(record.origin, record.instantiated_from.last().copied());
        let defm = self.expansions.iter().find(|expansion| expansion.extra.is_some());
        let span = place(second, defm.map(|defm| defm.origin));
        let message = format!("`{}` is defined twice", self.store.name(record.name));
        let error = Diagnostic::error(span, message).also(first_place, "first defined here");
        self.report(error.help("give one of them another name"))
    }

    /// Adds the classes of a `defm` to the shape of one of its defs, and checks its `let`s.
    fn extend(&mut self, shape: &mut Arc<Shape>, extra: &Body, def: Symbol) -> Result<()> {
        for parent in &extra.parents {
            let class = Arc::clone(&self.store.record(parent.template.id).shape);
            self.inherit(shape, &class);
        }
        for item in &extra.items {
            if let Item::Set(set) = item {
                let owner = |machine: &Self| format!("`{}`", machine.store.name(def));
                self.settable_type(shape, set, owner)?;
            }
        }
        Ok(())
    }

    /// Adds a parent to a shape. A record with one parent and no field of its own shares the parent's.
    pub fn inherit(&mut self, shape: &mut Arc<Shape>, parent: &Arc<Shape>) {
        if shape.classes.is_empty() && shape.fields().is_empty() && !shape.incomplete {
            *shape = Arc::clone(parent);
        } else {
            self.other_bytes += parent.bytes();
            self.relate_fields(shape, parent);
            self.edit_shape(shape).inherit(parent);
        }
    }

    /// Fields of one name in two parents become one field.
    fn relate_fields(&mut self, shape: &Shape, parent: &Shape) {
        if self.references.is_none() {
            return;
        }
        for field in parent.fields() {
            if let Some(first) = shape.field(field.name).filter(|it| it.origin != field.origin) {
                self.refer(self.span(field.origin), self.span(first.origin));
            }
        }
    }

    /// Makes a shape its record's own.
    pub fn edit_shape<'s>(&mut self, shape: &'s mut Arc<Shape>) -> &'s mut Shape {
        if Arc::strong_count(shape) > 1 {
            self.other_bytes += shape.bytes();
        }
        Arc::make_mut(shape)
    }

    fn defm(&mut self, defm: &Defm, env: Env) -> Result<()> {
        let name = match defm.name {
            Some(name) => self.required(name, Ty::STRING, "the name", env)?.data,
            None => {
                let outer = env.place(Var::Multiclass(Multiclass::NAME_SLOT));
                let outer = defm.is_nested.then(|| self.force(outer, defm.origin)).transpose()?;
                let name = self.anonymous_name();
                let prefix = outer.and_then(|outer| self.store.str(outer.data)).unwrap_or_default();
                let name = format!("{prefix}{}", self.store.name(name));
                self.store.add_string(&name)
            }
        };
        let extra = Some((Rc::clone(&defm.extra), env));
        self.expansions.push(Expansion { origin: defm.origin, extra });
        let name = name.at(defm.origin);
        let result = defm.multiclasses.iter().try_for_each(|parent| self.expand(parent, name, env));
        self.expansions.pop();
        result
    }

    fn expand(&mut self, parent: &Parent<Multiclass>, name: Val, outer: Env) -> Result<()> {
        let multiclass = &parent.template;
        self.charge(1 + multiclass.frame_size as usize, name.origin)?;
        let multiclass_frame = self.push_frame(multiclass.frame_size);
        let env = Env { multiclass_frame, ..Env::default() };
        self.slots[(multiclass_frame + Multiclass::NAME_SLOT) as usize] = Slot::done(name);
        self.bind(&multiclass.parameters, multiclass_frame, env, parent.arguments, outer);
        let result =
            multiclass.parents.iter().try_for_each(|parent| self.expand(parent, name, env));
        self.execute(&multiclass.statements, env);
        self.slots.truncate(multiclass_frame as usize);
        result
    }

    pub(super) fn check(&mut self, check: Check, env: Env) {
        // A message takes memory and a reader's time.
        const STEPS_PER_MESSAGE: usize = 1000;
        let (at, message) = match check {
            Check::Assert { condition, message } => match self.condition(condition, env) {
                Ok(false) => (condition, message),
                Ok(true) | Err(Failed) => return,
            },
            Check::Dump { message } => (message, message),
        };
        let origin = self.program.expr(at).origin;
        let Ok(message) = self.eval(message, env) else { return };
        let text = self.store.str(message.data).map_or_else(|| self.print(message), str::to_owned);
        if self.charge(STEPS_PER_MESSAGE + text.len(), origin).is_err() {
            return;
        }
        match check {
            Check::Assert { .. } => self.assertion_failed(origin, &text),
            Check::Dump { .. } => {
                let note = Diagnostic::error(self.span(origin), text).with_severity(Severity::Note);
                self.diagnostics.push(note);
            }
        }
    }
}
