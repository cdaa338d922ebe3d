//! The syntax of an expression. Operators become calls of the built-in functions.

use super::Failure;
use super::lexer::{Token, tokens};
use crate::index::without_usual_namespaces;

const MAX_DEPTH: usize = 200;

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Int(i64),
    Float(f64),
    Str(String),
    /// `$name`.
    Placeholder(String),
    Name(Path),
    /// `f(a, b)`, or `a.f(b)` with `method` set.
    Call {
        callee: Path,
        method: bool,
        arguments: Vec<Node>,
    },
    /// `[](T a) { return body; }`.
    Lambda {
        parameters: Vec<String>,
        body: Box<Node>,
    },
    /// A call of what another expression yields.
    Apply(Box<Node>, Vec<Node>),
}

/// A name, without the usual namespaces, and the text of its template arguments.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    pub(crate) name: String,
    pub(crate) templates: Vec<String>,
}

impl Node {
    fn call(function: &str, arguments: impl Into<Vec<Node>>) -> Self {
        let callee = Path { name: function.to_owned(), templates: Vec::new() };
        Self::Call { callee, method: false, arguments: arguments.into() }
    }

    fn binary(operator: &str, left: Self, right: Self) -> Self {
        let function = match operator {
            "!=" => return Self::call("not", [Self::binary("==", left, right)]),
            ">" => return Self::binary("<", right, left),
            "<=" => return Self::call("not", [Self::binary("<", right, left)]),
            ">=" => return Self::call("not", [Self::binary("<", left, right)]),
            "==" => "equal",
            "<" => "less",
            "+" => "add",
            "-" => "subtract",
            "*" => "multiply",
            "/" => "divide",
            "%" => "remainder",
            "&" => "bit_and",
            "||" => "or",
            "&&" => "and",
            _ => operator,
        };
        match (function, left, right) {
            ("|", Self::Int(left), Self::Int(right)) => Self::Int(left | right),
            ("<<", Self::Int(left), Self::Int(right @ 0..64)) => Self::Int(left << right),
            (_, left, right) => Self::call(function, [left, right]),
        }
    }
}

/// Binary operators, from the loosest to the tightest.
const LEVELS: &[&[&str]] = &[
    &["||"],
    &["&&"],
    &["|"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub(crate) fn parse(text: &str) -> Result<Node, Failure> {
    let mut parser = Parser { tokens: &tokens(text)?, depth: 0 };
    let node = parser.expression()?;
    parser.eat(";");
    if parser.tokens.is_empty() { Ok(node) } else { Err(parser.expected("the end")) }
}

struct Parser<'p, 't> {
    tokens: &'p [Token<'t>],
    depth: usize,
}

impl<'p, 't> Parser<'p, 't> {
    fn at(&self, mark: &str) -> bool {
        matches!(self.tokens.first(), Some(Token::Punctuation(next)) if *next == mark)
    }

    fn advance(&mut self) -> Option<&'p Token<'t>> {
        self.tokens.split_off_first()
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.at(mark) && self.advance().is_some()
    }

    fn expect(&mut self, mark: &str) -> Result<(), Failure> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn expected(&self, wanted: &str) -> Failure {
        Failure::new(match self.tokens.first() {
            Some(Token::Word(text) | Token::Punctuation(text)) => {
                format!("expected {wanted}, found `{text}`")
            }
            _ => format!("expected {wanted}"),
        })
    }

    fn descend(&mut self) -> Result<(), Failure> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Failure::new(format!("it nests deeper than the limit of {MAX_DEPTH}")));
        }
        Ok(())
    }

    fn expression(&mut self) -> Result<Node, Failure> {
        let depth = self.depth;
        self.descend()?;
        let mut node = self.binary(0)?;
        if self.eat("?") {
            let then = self.expression()?;
            self.expect(":")?;
            node = Node::call("if", [node, then, self.expression()?]);
        }
        self.depth = depth;
        Ok(node)
    }

    fn binary(&mut self, lowest: usize) -> Result<Node, Failure> {
        let depth = self.depth;
        let mut left = self.unary()?;
        while let Some(&Token::Punctuation(operator)) = self.tokens.first()
            && let Some(level) = LEVELS.iter().position(|level| level.contains(&operator))
            && level >= lowest
        {
            self.advance();
            let right = self.binary(level + 1)?;
            match (&mut left, operator) {
                // Long chains of these are common, and stay flat.
                (Node::Call { callee, arguments, .. }, "||") if callee.name == "or" => {
                    arguments.push(right);
                }
                (Node::Call { callee, arguments, .. }, "&&") if callee.name == "and" => {
                    arguments.push(right);
                }
                _ => {
                    self.descend()?;
                    left = Node::binary(operator, left, right);
                }
            }
        }
        self.depth = depth;
        Ok(left)
    }

    fn unary(&mut self) -> Result<Node, Failure> {
        let Some(operator) = ["!", "-", "~", "*"].into_iter().find(|mark| self.eat(mark)) else {
            return self.postfix();
        };
        self.descend()?;
        let operand = self.unary()?;
        self.depth -= 1;
        Ok(match (operator, operand) {
            ("!", operand) => Node::call("not", [operand]),
            ("-", Node::Int(value)) => Node::Int(value.wrapping_neg()),
            ("-", Node::Float(value)) => Node::Float(-value),
            ("-", operand) => Node::binary("-", Node::Int(0), operand),
            ("~", Node::Int(value)) => Node::Int(!value),
            ("~", operand) => Node::binary("-", Node::Int(-1), operand),
            (_, operand) => operand,
        })
    }

    fn postfix(&mut self) -> Result<Node, Failure> {
        let depth = self.depth;
        let mut node = self.primary()?;
        loop {
            node = if self.eat(".") || self.eat("->") {
                if self.tokens.first() == Some(&Token::Word("template")) {
                    self.advance();
                }
                let callee = self.path()?;
                let mut arguments = vec![node];
                if self.eat("(") {
                    arguments.extend(self.list(")")?);
                }
                Node::Call { callee, method: true, arguments }
            } else if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                Node::call("at", [node, index])
            } else if self.eat("(") {
                Node::Apply(Box::new(node), self.list(")")?)
            } else {
                self.depth = depth;
                return Ok(node);
            };
            self.descend()?;
        }
    }

    fn primary(&mut self) -> Result<Node, Failure> {
        if matches!(self.tokens.first(), Some(Token::Word(_) | Token::Punctuation("::"))) {
            let callee = self.path()?;
            let arguments = match () {
                () if self.eat("(") => self.list(")")?,
                () if self.eat("{") => vec![Node::call("list", self.list("}")?)],
                () => return Ok(Node::Name(callee)),
            };
            return Ok(Node::Call { callee, method: false, arguments });
        }
        if self.at_lambda() {
            return self.lambda();
        }
        let failure = self.expected("an expression");
        Ok(match self.advance() {
            Some(Token::Int(value)) => Node::Int(*value),
            Some(Token::Float(value)) => Node::Float(*value),
            Some(Token::Str(text)) => Node::Str(text.clone()),
            Some(Token::Placeholder(name)) => Node::Placeholder((*name).to_owned()),
            Some(Token::Punctuation("[")) => Node::call("list", self.list("]")?),
            Some(Token::Punctuation("{")) => Node::call("list", self.list("}")?),
            Some(Token::Punctuation("(")) => {
                let inner = self.expression()?;
                self.expect(")")?;
                inner
            }
            _ => return Err(failure),
        })
    }

    fn list(&mut self, close: &str) -> Result<Vec<Node>, Failure> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.expression()?);
            if !self.at(close) {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    fn at_lambda(&self) -> bool {
        self.at("[") && {
            let close = self.tokens.iter().position(|token| *token == Token::Punctuation("]"));
            matches!(
                close.and_then(|close| self.tokens.get(close + 1)),
                Some(Token::Punctuation("(" | "{"))
            )
        }
    }

    fn lambda(&mut self) -> Result<Node, Failure> {
        while self.advance().is_some_and(|token| *token != Token::Punctuation("]")) {}
        let mut parameters = Vec::new();
        let mut last_word = None;
        while !self.eat("{") {
            match self.advance() {
                Some(Token::Word(word)) => last_word = Some((*word).to_owned()),
                Some(Token::Punctuation("," | ")")) => parameters.extend(last_word.take()),
                Some(_) => {}
                None => return Err(self.expected("`{`")),
            }
        }
        Ok(Node::Lambda { parameters, body: Box::new(self.statements()?) })
    }

    /// `T a = x; return y; }`, as a call of a lambda for each variable.
    fn statements(&mut self) -> Result<Node, Failure> {
        self.descend()?;
        let is_return = self.tokens.first() == Some(&Token::Word("return"));
        let mut variable = None;
        while !is_return && !self.eat("=") {
            match self.advance() {
                Some(Token::Word(word)) => variable = Some((*word).to_owned()),
                Some(Token::Punctuation("::" | "<" | ">" | "&" | "*")) => {}
                _ => return Err(self.expected("`return`")),
            }
        }
        if is_return {
            self.advance();
        }
        let value = self.expression()?;
        self.expect(";")?;
        let node = match variable {
            Some(name) => {
                let rest =
                    Node::Lambda { parameters: vec![name], body: Box::new(self.statements()?) };
                Node::Apply(Box::new(rest), vec![value])
            }
            None => self.expect("}").map(|()| value)?,
        };
        self.depth -= 1;
        Ok(node)
    }

    fn path(&mut self) -> Result<Path, Failure> {
        let mut path = Path::default();
        self.eat("::");
        loop {
            let Some(Token::Word(word)) = self.tokens.first() else {
                return Err(self.expected("a name"));
            };
            self.advance();
            path.name.push_str(word);
            if let Some(templates) = self.template_arguments() {
                path.templates = templates;
            }
            if !self.eat("::") {
                path.name = without_usual_namespaces(&path.name).to_owned();
                return Ok(path);
            }
            path.name.push_str("::");
        }
    }

    /// Reads `<A, B>` if a call or a member follows it. Otherwise the `<` is a comparison.
    fn template_arguments(&mut self) -> Option<Vec<String>> {
        let mut rest = self.tokens.strip_prefix(&[Token::Punctuation("<")])?;
        let mut arguments = vec![String::new()];
        let mut depth = 0;
        loop {
            let text = match rest.split_off_first()? {
                Token::Punctuation(">") if depth == 0 => break,
                Token::Punctuation(",") if depth == 0 => {
                    arguments.push(String::new());
                    continue;
                }
                Token::Punctuation(mark @ ("<" | ">" | "," | "::" | "*")) => {
                    depth += i32::from(*mark == "<") - i32::from(*mark == ">");
                    (*mark).to_owned()
                }
                Token::Word(word) => (*word).to_owned(),
                Token::Int(value) => value.to_string(),
                _ => return None,
            };
            arguments.last_mut()?.push_str(&text);
        }
        matches!(rest.first()?, Token::Punctuation("(" | "{" | "::")).then(|| {
            self.tokens = rest;
            let named = arguments.iter().filter(|argument| !argument.is_empty());
            named.map(|argument| without_usual_namespaces(argument).to_owned()).collect()
        })
    }
}
