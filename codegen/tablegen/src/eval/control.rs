//! The operators that choose which operands to evaluate, and how often.

use smallvec::SmallVec;

use super::expr::Vals;
use super::operator::{Call, Outcome, Stop};
use super::{Env, Machine, Place, Slot};
use crate::program::{ControlOp, ExprId, ExprKind, Operands};
use crate::store::{Data, Val};

impl Machine {
    pub(super) fn control(
        &mut self,
        operator: ControlOp,
        call: Call,
        operands: Operands,
        env: Env,
    ) -> Outcome<Val> {
        let operands = SmallVec::<[ExprId; 8]>::from_slice(self.program.operands(operands));
        match (operator, &operands[..]) {
            (ControlOp::If, &[condition, then, otherwise]) => {
                let arm = if self.holds(condition, env)? { then } else { otherwise };
                Ok(self.eval(arm, env)?)
            }
            (ControlOp::Cond, arms) => {
                for &[condition, arm] in arms.as_chunks().0 {
                    if self.holds(condition, env)? {
                        return Ok(self.eval(arm, env)?);
                    }
                }
                Err(self.refuse(call, "no condition of this `!cond` holds"))
            }
            (ControlOp::Foreach, &[var, sequence, body]) => {
                let var = self.place_of(var, env)?;
                let sequence = self.eval(sequence, env)?;
                let map = |machine: &mut Self, element| machine.eval_with(var, element, body, env);
                if let Data::Dag(_) = sequence.data {
                    return self.map_dag(sequence, call, &map);
                }
                let mut elements = Vals::from_slice(self.list(sequence)?);
                for element in &mut elements {
                    *element = map(self, *element)?;
                }
                Ok(self.new_list(&elements, call)?.at(call.origin))
            }
            (ControlOp::Filter, &[var, list, predicate]) => {
                let var = self.place_of(var, env)?;
                let list = self.eval(list, env)?;
                let mut kept = Vals::new();
                for element in Vals::from_slice(self.list(list)?) {
                    let verdict = self.eval_with(var, element, predicate, env)?;
                    if self.int(verdict)? != 0 {
                        kept.push(element);
                    }
                }
                Ok(self.new_list(&kept, call)?.at(call.origin))
            }
            (ControlOp::Foldl, &[start, list, total_var, var, body]) => {
                let (total_var, var) = (self.place_of(total_var, env)?, self.place_of(var, env)?);
                let mut total = self.eval(start, env)?;
                let list = self.eval(list, env)?;
                for element in Vals::from_slice(self.list(list)?) {
                    *self.slot(total_var) = Slot::done(total);
                    total = self.eval_with(var, element, body, env)?;
                }
                Ok(total)
            }
            _ => Err(Stop::Failed),
        }
    }

    fn holds(&mut self, condition: ExprId, env: Env) -> Outcome<bool> {
        let condition = self.eval(condition, env)?;
        Ok(self.int(condition)? != 0)
    }

    fn place_of(&self, var: ExprId, env: Env) -> Outcome<Place> {
        let ExprKind::Var(var) = self.program.expr(var).kind else { return Err(Stop::Failed) };
        Ok(env.place(var))
    }

    fn eval_with(&mut self, var: Place, value: Val, body: ExprId, env: Env) -> Outcome<Val> {
        self.charge(1, self.program.expr(body).origin)?;
        *self.slot(var) = Slot::done(value);
        Ok(self.eval(body, env)?)
    }

    /// Maps the operator and the arguments of a dag, and those of the dags among its arguments.
    fn map_dag(
        &mut self,
        dag: Val,
        call: Call,
        map: &impl Fn(&mut Self, Val) -> Outcome<Val>,
    ) -> Outcome<Val> {
        let mut parts = Vals::from_slice(self.dag(dag)?);
        for part in parts.iter_mut().step_by(2) {
            *part = match part.data {
                Data::Dag(_) => self.map_dag(*part, call, map)?,
                _ => map(self, *part)?,
            };
        }
        Ok(Data::Dag(self.seq(&parts, call.origin)?).at(dag.origin))
    }
}
