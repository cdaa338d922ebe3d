//! Calls, the scopes of stack buffers, and the data of globals.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Datum, Machine, Stop};
use crate::analysis::SymbolTables;
use crate::base::{Diagnostic, Result};
use crate::graph::{Block, Op, OpId, Region, ValueId};
use crate::interned::{FunctionType, TypeAttr, TypeList};

/// How many calls of a stack an error shows.
const SHOWN_CALLS: usize = 16;

/// About how many bytes of the host's stack a call takes.
const STACK_PER_CALL: usize = 1024;

#[derive(Default)]
pub(super) struct Calls {
    depth: usize,
    functions: FxHashMap<OpId, Function>,
    /// For each scope that is open, whether it has ended, once a buffer needs to know.
    scopes: Vec<Option<Rc<Cell<bool>>>>,
    globals: FxHashMap<OpId, Datum>,
    symbols: SymbolTables,
    /// How many calls the current error has left.
    unwound: usize,
}

struct Function {
    values: Rc<[ValueId]>,
    is_running: bool,
}

impl Function {
    fn new(op: Op<'_>) -> Self {
        let arguments =
            op.walk().flat_map(Op::regions).flat_map(Region::blocks).flat_map(Block::arguments);
        let values = arguments.chain(op.walk().skip(1).flat_map(Op::results));
        Self { values: values.map(|value| value.id()).collect(), is_running: false }
    }
}

fn signature(function: Op<'_>) -> Option<FunctionType<'_>> {
    function.attr("function_type")?.cast::<TypeAttr>()?.value().cast()
}

/// Checks the data that come from outside the program.
fn check_types(function: Op<'_>, noun: &str, data: &[Datum], types: TypeList<'_>) -> Result {
    let name = function.symbol_name().unwrap_or_default();
    if data.len() != types.len() {
        return Err(function.plain_error(format!(
            "@{name} has {} {noun}s, but got {}",
            types.len(),
            data.len()
        )));
    }
    match data.iter().zip(types).enumerate().find(|(_, (datum, ty))| !datum.fits(*ty)) {
        Some((index, (datum, ty))) => Err(function
            .plain_error(format!("{noun} #{index} of @{name} is a '{ty}', but got {datum:?}"))),
        None => Ok(()),
    }
}

impl<'a> Machine<'a> {
    /// Starts a run: checks the arguments, and calls a function with all steps still to take.
    /// Globals keep what earlier runs have left.
    pub fn run(&mut self, function: impl Into<OpId>, arguments: Vec<Datum>) -> Result<Vec<Datum>> {
        let function = self.ir().op(function);
        (self.steps_left, self.is_located, self.calls.unwound) = (self.limits.steps, false, 0);
        self.take_reason();
        if let Some(signature) = signature(function) {
            check_types(function, "argument", &arguments, signature.inputs())?;
        }
        let results =
            self.call(function, arguments).map_err(|error| error.or_at(function.position()));
        match self.calls.unwound.saturating_sub(SHOWN_CALLS) {
            0 => results,
            hidden => results.map_err(|error| {
                error.note_at(function.position(), format!("and from {hidden} more calls"))
            }),
        }
    }

    /// Calls a function from the current op. One with no body is looked for among the context's.
    pub fn call(&mut self, function: impl Into<OpId>, arguments: Vec<Datum>) -> Result<Vec<Datum>> {
        let function = self.ir().op(function);
        let Some(body) = function.region(0).filter(|body| !body.is_empty()) else {
            return self.call_host(function, &arguments);
        };
        if self.calls.depth >= self.limits.depth {
            return Err(self.stop(
                Stop::Limit,
                format!("is past the limit of {} nested calls", self.limits.depth),
            ));
        }
        let caller = self.current_op().filter(|_| self.calls.depth > 0);
        let state =
            self.calls.functions.entry(function.id()).or_insert_with(|| Function::new(function));
        let (values, was_running) = (Rc::clone(&state.values), state.is_running);
        // Only recursion can take more room than the program's own size accounts for.
        let room = if was_running { STACK_PER_CALL + values.len() * size_of::<Datum>() } else { 0 };
        let _frame = self.memory.lease(room)?;
        state.is_running = true;
        let aside = values.iter().take_while(|_| was_running);
        let mut aside =
            aside.map(|&value| self.replace(value, Datum::Poison)).collect::<Vec<_>>().into_iter();

        self.calls.depth += 1;
        let results = self.in_scope(|machine| machine.run_region(body, arguments));
        self.calls.depth -= 1;

        values.iter().for_each(|&value| self.set(value, aside.next()));
        self.calls
            .functions
            .entry(function.id())
            .and_modify(|state| state.is_running = was_running);
        results.map_err(|error| self.called_from(error, function, caller))
    }

    fn called_from(
        &mut self,
        error: Diagnostic,
        function: Op<'_>,
        caller: Option<Op<'_>>,
    ) -> Diagnostic {
        let Some(caller) = caller else { return error };
        self.calls.unwound += 1;
        if self.calls.unwound > SHOWN_CALLS {
            return error;
        }
        error.note_at(
            caller.position(),
            format!("in @{}, called from here", function.symbol_name().unwrap_or_default()),
        )
    }

    /// Calls what [`Context::define_function`](crate::Context::define_function) has given a name.
    pub fn call_defined(&mut self, name: &str, arguments: &[Datum]) -> Result<Vec<Datum>> {
        let Some(body) = self.context().meanings.of_function(name) else {
            return Err(self.stop(
                Stop::NoMeaning,
                format!("calls @{name}, which has no body here or in the host"),
            ));
        };
        body(self, arguments)
    }

    fn call_host(&mut self, function: Op<'a>, arguments: &[Datum]) -> Result<Vec<Datum>> {
        let results = self.call_defined(function.symbol_name().unwrap_or_default(), arguments)?;
        if let Some(signature) = signature(function) {
            check_types(function, "result", &results, signature.results())?;
        }
        Ok(results)
    }

    /// The op that a symbol names, seen from `user`.
    pub fn lookup(&mut self, user: impl Into<OpId>, name: &str) -> Result<Op<'a>> {
        let user = self.ir().op(user);
        self.calls
            .symbols
            .lookup(user, name)
            .ok_or_else(|| Diagnostic::error(format!("cannot find @{name}")))
    }

    /// The datum that belongs to an op for the life of the machine. It is made when it is first needed.
    pub fn global(
        &mut self,
        op: impl Into<OpId>,
        make: impl FnOnce(&mut Self) -> Result<Datum>,
    ) -> Result<Datum> {
        let op = op.into();
        if let Some(datum) = self.calls.globals.get(&op) {
            return Ok(datum.clone());
        }
        let datum = make(self)?;
        self.calls.globals.insert(op, datum.clone());
        Ok(datum)
    }

    /// Forgets the globals, so that the next run finds them as they start.
    pub fn reset_globals(&mut self) {
        self.calls.globals.clear();
    }

    /// Runs `body`, and then ends the stack buffers that it has made.
    pub fn in_scope<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.calls.scopes.push(None);
        let outcome = body(self);
        if let Some(has_ended) = self.calls.scopes.pop().flatten() {
            has_ended.set(true);
        }
        outcome
    }

    pub(super) fn end_of_scope(&mut self) -> Rc<Cell<bool>> {
        self.calls
            .scopes
            .last_mut()
            .map(|scope| Rc::clone(scope.get_or_insert_default()))
            .unwrap_or_default()
    }
}
