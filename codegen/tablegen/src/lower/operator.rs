//! Lowers the `!` operators by their signatures.

use super::expr::TypedList;
use super::signature::{Count, SIGNATURES, Signature, Want, Yields};
use super::{Lowerer, Typed, Uses};
use crate::Diagnostic;
use crate::program::{ControlOp, Operator, TextOp, TypedOp};
use crate::store::{Base, Data, Origin, Ty};
use crate::syntax::{Kind, Node};

impl Lowerer {
    pub(super) fn operator(&mut self, node: Node<'_>) -> Typed {
        let origin = self.origin(node);
        self.try_operator(node, origin).unwrap_or_else(|| self.poison(origin))
    }

    fn try_operator(&mut self, node: Node<'_>, origin: Origin) -> Option<Typed> {
        let name = node.child(Kind::OperatorName)?;
        let signature = self.signature(name)?;
        let argument = self.type_argument(node, name, signature)?;
        if signature.operator == Operator::Control(ControlOp::Cond) {
            return self.cond(node, name, origin);
        }
        if let Some(arm) = node.child(Kind::Arm) {
            self.error(arm, "only `!cond` takes a `:` among its operands");
            return None;
        }
        let nodes: Vec<_> = node.children_of(Kind::Value).collect();
        self.check_count(name, signature, nodes.len())?;
        let mut operands = match signature.operands.contains(&Want::Variable) {
            true => self.scoped(|this| this.binder_operands(signature, &nodes))?,
            false => {
                let wants =
                    signature.operands.iter().chain(signature.operands.last().into_iter().cycle());
                nodes.iter().zip(wants).map(|(&node, &want)| self.wanted(node, want)).collect()
            }
        };

        let mut ty = self.result_type(signature.result, argument, &mut operands);
        match (signature.operator, &mut operands[..]) {
            (Operator::Compare(_), operands) => _ = self.join_all(operands),
            (Operator::Control(ControlOp::Foreach), [_, dag, _]) if dag.ty.lists == 0 => {
                ty = dag.ty
            }
            (Operator::Control(ControlOp::Foldl), [start, .., body]) => {
                let mut ends = [*start, *body];
                ty = self.join_all(&mut ends);
                *body = ends[1];
            }
            (Operator::Text(TextOp::Subst), [_, replacement, value]) if ty.is_record() => {
                ty = self.join(replacement.ty, value.ty).unwrap_or(ty);
            }
            // Even an unset value has the type that it was declared with.
            (Operator::Typed(TypedOp::Isa), [value]) if self.always_fits(value.ty, argument) => {
                return Some(self.constant(Data::int(1), origin, Ty::INT));
            }
            _ => {}
        }
        let mut result = self.apply_with(signature.operator, argument, &operands, origin, ty);
        result.uses.defs |= matches!(argument.base, Base::Class(_));
        Some(result)
    }

    fn signature(&mut self, name: Node<'_>) -> Option<&'static Signature> {
        let word = &name.text()[1..];
        let signature = SIGNATURES.iter().find(|signature| signature.name == word);
        if signature.is_none() {
            let names: Vec<_> = SIGNATURES.iter().map(|s| format!("!{}", s.name)).collect();
            let error = Diagnostic::error(name.span(), format!("there is no operator `!{word}`"));
            self.report(error.did_you_mean(name.text(), names.iter().map(String::as_str)));
        }
        signature
    }

    fn type_argument(
        &mut self,
        node: Node<'_>,
        name: Node<'_>,
        signature: &Signature,
    ) -> Option<Ty> {
        let operator = name.text();
        let is_required =
            matches!(signature.result, Yields::Argument | Yields::ListOfArgument | Yields::Verdict);
        match node.child(Kind::Type) {
            None if is_required => {
                self.error(name, format!("`{operator}` needs a type: `{operator}<Type>(...)`"));
            }
            None => return Some(Ty::UNKNOWN),
            Some(_) if is_required || signature.result == Yields::OptionalArgument => {
                return Some(self.type_in(node)).filter(|&ty| ty != Ty::UNKNOWN);
            }
            Some(ty) => self.error(ty, format!("`{operator}` takes no type")),
        }
        None
    }

    fn check_count(&mut self, name: Node<'_>, signature: &Signature, count: usize) -> Option<()> {
        let listed = signature.operands.len();
        let expected = match signature.count {
            Count::Exact if count != listed => listed.to_string(),
            Count::AtLeast(least) if !(least..=listed).contains(&count) => {
                format!("{least} to {listed}")
            }
            Count::OrMore if count < listed => format!("at least {listed}"),
            _ => return Some(()),
        };
        let noun = if expected == "1" { "operand" } else { "operands" };
        let message = format!("`{}` takes {expected} {noun}, not {count}", name.text());
        let wants: Vec<_> = signature.operands.iter().map(|want| want.description()).collect();
        self.report(
            Diagnostic::error(name.span(), message)
                .help(format!("it takes {}", wants.join("; then "))),
        );
        None
    }

    fn wanted(&mut self, node: Node<'_>, want: Want) -> Typed {
        let value = self.value(node);
        if want.accepts(value.ty) { value } else { self.mismatch(value, want.description(), None) }
    }

    /// The operands of `!foreach`, `!filter` and `!foldl`, whose variables are in scope in the last.
    fn binder_operands(&mut self, signature: &Signature, nodes: &[Node<'_>]) -> Option<TypedList> {
        let element_of = |list: Typed| list.ty.element().unwrap_or(Ty::UNKNOWN);
        match (nodes, signature.operands) {
            (&[variable, list, body], &[_, list_want, body_want]) => {
                let list = self.wanted(list, list_want);
                let variable = self.variable(variable, element_of(list))?;
                Some(TypedList::from_slice(&[variable, list, self.wanted(body, body_want)]))
            }
            (&[start, list, total, variable, body], _) => {
                let (start, list) = (self.value(start), self.wanted(list, Want::List));
                let total_type = match start.ty.base {
                    // The total is of the start's classes, not the start itself.
                    Base::Def(def) => {
                        let classes = self.shape_of(def).classes.clone();
                        Ty { lists: start.ty.lists, ..self.type_of_classes(classes) }
                    }
                    _ => start.ty,
                };
                let total = self.variable(total, total_type)?;
                let variable = self.variable(variable, element_of(list))?;
                Some(TypedList::from_slice(&[start, list, total, variable, self.value(body)]))
            }
            _ => None,
        }
    }

    fn variable(&mut self, node: Node<'_>, ty: Ty) -> Option<Typed> {
        let name = node.child(Kind::Name).filter(|name| name.span() == node.span());
        if name.is_none() {
            self.error(node, format!("expected {}", Want::Variable.description()));
        }
        Some(self.declare_var(name?, ty, Uses::default()).1)
    }

    fn result_type(&mut self, yields: Yields, argument: Ty, operands: &mut [Typed]) -> Ty {
        let operand = |index: usize| operands.get(index).map_or(Ty::UNKNOWN, |operand| operand.ty);
        match yields {
            Yields::Always(ty) => ty,
            Yields::Argument | Yields::OptionalArgument => argument,
            Yields::ListOfArgument => argument.list(),
            Yields::Verdict => Ty::INT,
            Yields::Operand(index) => operand(index),
            Yields::ListOfOperand(index) => operand(index).list(),
            Yields::Element => operand(0).element().unwrap_or(Ty::UNKNOWN),
            Yields::Flattened => {
                operand(0).element().filter(|ty| ty.lists > 0).unwrap_or(operand(0))
            }
            Yields::Join(first) => self.join_all(operands.get_mut(first..).unwrap_or_default()),
        }
    }

    fn cond(&mut self, node: Node<'_>, name: Node<'_>, origin: Origin) -> Option<Typed> {
        let conditions: TypedList =
            node.children_of(Kind::Value).map(|c| self.wanted(c, Want::Number)).collect();
        let mut arms: TypedList =
            node.children_of(Kind::Arm).map(|arm| self.value_in(arm, Ty::UNKNOWN)).collect();
        if arms.is_empty() {
            self.error(name, "`!cond` takes pairs of the form `condition : value`");
            return None;
        }
        let ty = self.join_all(&mut arms);
        let operands: TypedList =
            conditions.into_iter().zip(arms).flat_map(<[_; 2]>::from).collect();
        Some(self.apply(Operator::Control(ControlOp::Cond), &operands, origin, ty))
    }
}
