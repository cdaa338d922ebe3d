//! From source text to toy ops.

use std::collections::HashMap;

use opsmith_dialects::{builtin, func, tensor};
use opsmith_ir::{
    Builder, DYNAMIC, DenseElementsAttr, Diagnostic, Float, FunctionType, InsertPoint, Ir,
    Location, OpId, RankedTensorType, Result, StringAttr, TypeId, ValueId,
};
use pest::Parser;
use pest::error::LineColLocation;
use pest::iterators::Pair;

use crate::{AddOp, ConstantOp, MatmulOp, MulOp, PrintOp, TransposeOp};

#[derive(pest_derive::Parser)]
#[grammar = "toy.pest"]
struct Grammar;

type Node<'s> = Pair<'s, Rule>;
type Variables<'s> = HashMap<&'s str, ValueId>;

struct Front<'s> {
    file: StringAttr<'s>,
    /// What functions take and give: a matrix of any shape.
    any_matrix: TypeId,
    /// The number of parameters of each function so far. So none can call itself.
    functions: HashMap<&'s str, usize>,
}

/// Makes a module of the functions, and of `@main` with the statements.
pub(crate) fn read(ir: &mut Ir, file: &str, source: &str) -> Result<OpId> {
    let context = ir.context();
    let file = StringAttr::get(context, file);
    let program =
        Grammar::parse(Rule::program, source.trim_start_matches('\u{FEFF}')).map_err(|error| {
            let (LineColLocation::Pos(start) | LineColLocation::Span(start, _)) = error.line_col;
            Diagnostic::error(error.variant.message())
                .or_at(location(file, start).position(context))
        })?;
    let any_matrix = RankedTensorType::get(context, &[DYNAMIC; 2], TypeId::F64)?.id();
    let mut front = Front { file, any_matrix, functions: HashMap::new() };

    let mut b = Builder::detached(ir);
    let (contents, top) = b.create_body(&[]);
    let main = b.build_body(&[], |b, _| {
        let mut variables = Variables::new();
        for statement in program.flat_map(Node::into_inner) {
            let (rule, place) = (statement.as_rule(), front.location(&statement));
            match (rule, &parts(statement)[..]) {
                (Rule::function, [name, parameters, body, _]) => {
                    front.function(&mut b.at(InsertPoint::End(top)), name, parameters, body)?;
                }
                (Rule::binding, [name, value, _]) => {
                    variables.insert(name.as_str(), front.expression(b, value, &variables)?);
                }
                (Rule::print, [value, _]) => {
                    let value = front.expression(b, value, &variables)?;
                    b.set_location(place);
                    PrintOp::build(b, value)?;
                }
                _ => {}
            }
        }
        func::ReturnOp::build(b, &[]).map(drop)
    })?;
    let signature = FunctionType::get(context, [TypeId::F64; 0], [TypeId::F64; 0]);
    func::FuncOp::build(&mut b.at(InsertPoint::End(top)), "main", signature, main)?;
    Ok(builtin::ModuleOp::build(&mut b, contents)?.into())
}

fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.into_inner().collect()
}

fn location(file: StringAttr, (line, column): (usize, usize)) -> Location {
    Location::file(file, line as u32, column as u32)
}

impl<'s> Front<'s> {
    fn location(&self, node: &Node) -> Location {
        location(self.file, node.line_col())
    }

    fn error(&self, b: &Builder, node: &Node, message: String) -> Diagnostic {
        Diagnostic::error(message).or_at(self.location(node).position(b.context()))
    }

    fn function(
        &mut self,
        b: &mut Builder,
        name: &Node<'s>,
        parameters: &Node<'s>,
        body: &Node<'s>,
    ) -> Result {
        if name.as_str() == "main" || self.functions.contains_key(name.as_str()) {
            return Err(self.error(
                b,
                name,
                format!("there is already a function `{}`", name.as_str()),
            ));
        }
        let parameters = parts(parameters.clone());
        let inputs = vec![self.any_matrix; parameters.len()];
        b.set_location(self.location(name));
        let body = b.build_body(&inputs, |b, arguments| {
            let variables =
                parameters.iter().map(Node::as_str).zip(arguments.iter().copied()).collect();
            let result = self.of_any_shape(b, body, &variables)?;
            func::ReturnOp::build(b, &[result]).map(drop)
        })?;
        let signature = FunctionType::get(b.context(), inputs, [self.any_matrix]);
        func::FuncOp::builder(name.as_str(), signature, body).sym_visibility("private").build(b)?;
        self.functions.insert(name.as_str(), parameters.len());
        Ok(())
    }

    fn of_any_shape(&self, b: &mut Builder, node: &Node, variables: &Variables) -> Result<ValueId> {
        let value = self.expression(b, node, variables)?;
        Ok(tensor::CastOp::build(b, self.any_matrix, value)?.result())
    }

    fn expression(&self, b: &mut Builder, node: &Node, variables: &Variables) -> Result<ValueId> {
        let (text, parts) = (node.as_str(), parts(node.clone()));
        match node.as_rule() {
            Rule::name => variables
                .get(text)
                .copied()
                .ok_or_else(|| self.error(b, node, format!("`{text}` is not defined"))),
            Rule::matrix => self.matrix(b, &parts),
            Rule::call => self.call(b, &parts[0], &parts[1..], variables),
            _ => self.chain(b, &parts, variables),
        }
    }

    /// An operand, and then operators from left to right, each with its other operand if it has one.
    fn chain(&self, b: &mut Builder, parts: &[Node], variables: &Variables) -> Result<ValueId> {
        let (mut value, mut rest) = (self.expression(b, &parts[0], variables)?, parts[1..].iter());
        while let Some(operator) = rest.next() {
            let operand = if operator.as_rule() == Rule::tick { None } else { rest.next() };
            let right = operand.map(|node| self.expression(b, node, variables)).transpose()?;
            b.set_location(self.location(operator));
            value = match (operator.as_rule(), right) {
                (_, None) => TransposeOp::build(b, value)?.result(),
                (Rule::plus, Some(right)) => AddOp::build(b, value, right)?.result(),
                (Rule::times, Some(right)) => MulOp::build(b, value, right)?.result(),
                (_, Some(right)) => MatmulOp::build(b, value, right)?.result(),
            };
        }
        Ok(value)
    }

    fn call(
        &self,
        b: &mut Builder,
        name: &Node,
        arguments: &[Node],
        variables: &Variables,
    ) -> Result<ValueId> {
        let (callee, count) = (name.as_str(), arguments.len());
        if self.functions.get(callee) != Some(&count) {
            return Err(self.error(
                b,
                name,
                format!("there is no function `{callee}` of {count} parameter(s)"),
            ));
        }
        let arguments: Vec<_> = arguments
            .iter()
            .map(|node| self.of_any_shape(b, node, variables))
            .collect::<Result<_>>()?;
        b.set_location(self.location(name));
        let call = func::CallOp::build(b, &[self.any_matrix], callee, &arguments)?;
        Ok(b.op(call).results().ids()[0])
    }

    fn matrix(&self, b: &mut Builder, rows: &[Node]) -> Result<ValueId> {
        let length = |row: &Node| row.clone().into_inner().len();
        let columns = length(&rows[0]);
        if let Some(row) = rows.iter().find(|row| length(row) != columns) {
            return Err(self.error(
                b,
                row,
                format!("this row must have {columns} numbers, as the first has"),
            ));
        }
        let numbers = rows
            .iter()
            .cloned()
            .flat_map(Node::into_inner)
            .flat_map(|number| number.as_str().parse::<f64>());
        let ty =
            RankedTensorType::get(b.context(), &[rows.len() as i64, columns as i64], TypeId::F64)?;
        let value = DenseElementsAttr::from_floats(b.context(), ty, numbers.map(Float::from))?;
        b.set_location(self.location(&rows[0]));
        Ok(ConstantOp::build(b, value)?.result())
    }
}
