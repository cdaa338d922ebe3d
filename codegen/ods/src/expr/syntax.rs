//! The syntax of an expression. Operators become calls of the built-in functions.

use std::ops::Range;

use super::failure::Failure;
use super::lexer::{Located, Token, tokens};
use crate::index::without_usual_namespaces;

const MAX_DEPTH: usize = 200;

/// Where a term is in the code at hand. One from a row of the table or a declaration has no place.
pub(crate) type Place = Option<Range<usize>>;

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Int(i64),
    Float(f64),
    Str(String, Place),
    /// `$name`.
    Placeholder(Path),
    Name(Path),
    /// `f(a, b)`, or `a.f(b)` with `method` set.
    Call {
        callee: Path,
        method: bool,
        arguments: Vec<Term>,
    },
    /// `[](T a) { return body; }`.
    Lambda {
        parameters: Vec<String>,
        body: Box<Term>,
    },
    /// A call of what another expression yields.
    Apply(Box<Term>, Vec<Term>),
    /// The inline code of this number, and its subject.
    Inline(usize, Box<Term>),
}

/// A name, without the usual namespaces, and the text of its template arguments.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    pub(crate) name: String,
    pub(crate) templates: Vec<String>,
    pub(crate) place: Place,
}

impl Path {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

impl Term {
    /// The place of the name or string that it is, or of the function that it calls.
    pub(super) fn place(&self) -> Place {
        match self {
            Self::Placeholder(path) | Self::Name(path) | Self::Call { callee: path, .. } => {
                path.place.clone()
            }
            Self::Str(_, place) => place.clone(),
            Self::Int(_)
            | Self::Float(_)
            | Self::Lambda { .. }
            | Self::Apply(..)
            | Self::Inline(..) => None,
        }
    }

    pub(super) fn call(function: &str, arguments: impl Into<Vec<Term>>) -> Self {
        let callee = Path::new(function);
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

/// A term with no places, to be used inside other code.
pub(crate) fn parse(text: &str) -> Result<Term, Failure> {
    let tokens = tokens(text).map_err(|failure| Failure { range: None, ..failure })?;
    let tokens: Vec<_> = tokens.into_iter().map(|(token, _)| token).collect();
    whole(Parser { tokens: &tokens, ranges: &[], depth: 0 })
}

pub(super) fn parse_located(tokens: Vec<Located<'_>>) -> Result<Term, Failure> {
    let (tokens, ranges): (Vec<_>, Vec<_>) = tokens.into_iter().unzip();
    whole(Parser { tokens: &tokens, ranges: &ranges, depth: 0 })
}

fn whole(mut parser: Parser<'_, '_>) -> Result<Term, Failure> {
    let term = parser.expression()?;
    parser.eat(";");
    if parser.tokens.is_empty() { Ok(term) } else { Err(parser.expected("the end")) }
}

struct Parser<'p, 't> {
    /// What is left to read.
    tokens: &'p [Token<'t>],
    /// The range of every token, or of none.
    ranges: &'p [Range<usize>],
    depth: usize,
}

impl<'p, 't> Parser<'p, 't> {
    fn at(&self, mark: &str) -> bool {
        matches!(self.tokens.first(), Some(Token::Punctuation(next)) if *next == mark)
    }

    /// The place of the next token.
    fn place(&self) -> Place {
        self.ranges.get(self.ranges.len().checked_sub(self.tokens.len())?).cloned()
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
        .at(self.place())
    }

    fn descend(&mut self) -> Result<(), Failure> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Failure::new(format!("it nests deeper than the limit of {MAX_DEPTH}")));
        }
        Ok(())
    }

    fn expression(&mut self) -> Result<Term, Failure> {
        let depth = self.depth;
        self.descend()?;
        let mut term = self.binary(0)?;
        if self.eat("?") {
            let then = self.expression()?;
            self.expect(":")?;
            term = Term::call("if", [term, then, self.expression()?]);
        }
        self.depth = depth;
        Ok(term)
    }

    fn binary(&mut self, lowest: usize) -> Result<Term, Failure> {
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
                (Term::Call { callee, arguments, .. }, "||") if callee.name == "or" => {
                    arguments.push(right);
                }
                (Term::Call { callee, arguments, .. }, "&&") if callee.name == "and" => {
                    arguments.push(right);
                }
                _ => {
                    self.descend()?;
                    left = Term::binary(operator, left, right);
                }
            }
        }
        self.depth = depth;
        Ok(left)
    }

    fn unary(&mut self) -> Result<Term, Failure> {
        let Some(operator) = ["!", "-", "~", "*"].into_iter().find(|mark| self.eat(mark)) else {
            return self.postfix();
        };
        self.descend()?;
        let operand = self.unary()?;
        self.depth -= 1;
        Ok(match (operator, operand) {
            ("!", operand) => Term::call("not", [operand]),
            ("-", Term::Int(value)) => Term::Int(value.wrapping_neg()),
            ("-", Term::Float(value)) => Term::Float(-value),
            ("-", operand) => Term::binary("-", Term::Int(0), operand),
            ("~", Term::Int(value)) => Term::Int(!value),
            ("~", operand) => Term::binary("-", Term::Int(-1), operand),
            (_, operand) => operand,
        })
    }

    fn postfix(&mut self) -> Result<Term, Failure> {
        let depth = self.depth;
        let mut term = self.primary()?;
        loop {
            term = if self.eat(".") || self.eat("->") {
                if self.tokens.first() == Some(&Token::Word("template")) {
                    self.advance();
                }
                let callee = self.path()?;
                let mut arguments = vec![term];
                if self.eat("(") {
                    arguments.extend(self.list(")")?);
                }
                Term::Call { callee, method: true, arguments }
            } else if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                Term::call("at", [term, index])
            } else if self.eat("(") {
                Term::Apply(Box::new(term), self.list(")")?)
            } else {
                self.depth = depth;
                return Ok(term);
            };
            self.descend()?;
        }
    }

    fn primary(&mut self) -> Result<Term, Failure> {
        if matches!(self.tokens.first(), Some(Token::Word(_) | Token::Punctuation("::"))) {
            let callee = self.path()?;
            let arguments = if self.eat("(") {
                self.list(")")?
            } else if self.eat("{") {
                vec![Term::call("list", self.list("}")?)]
            } else {
                return Ok(Term::Name(callee));
            };
            return Ok(Term::Call { callee, method: false, arguments });
        }
        if self.at_lambda() {
            return self.lambda();
        }
        let (failure, place) = (self.expected("an expression"), self.place());
        Ok(match self.advance() {
            Some(Token::Int(value)) => Term::Int(*value),
            Some(Token::Float(value)) => Term::Float(*value),
            Some(Token::Str(text)) => Term::Str(text.clone(), place),
            Some(Token::Placeholder(name)) => Term::Placeholder(Path { place, ..Path::new(name) }),
            Some(Token::Inline(index)) => Term::Inline(*index, Box::new(self.primary()?)),
            Some(Token::Punctuation("[")) => Term::call("list", self.list("]")?),
            Some(Token::Punctuation("{")) => Term::call("list", self.list("}")?),
            Some(Token::Punctuation("(")) => {
                let inner = self.expression()?;
                self.expect(")")?;
                inner
            }
            _ => return Err(failure),
        })
    }

    fn list(&mut self, close: &str) -> Result<Vec<Term>, Failure> {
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

    fn lambda(&mut self) -> Result<Term, Failure> {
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
        Ok(Term::Lambda { parameters, body: Box::new(self.statements()?) })
    }

    /// `T a = x; return y; }`, as a call of a lambda for each variable.
    fn statements(&mut self) -> Result<Term, Failure> {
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
        let term = match variable {
            Some(name) => {
                let rest =
                    Term::Lambda { parameters: vec![name], body: Box::new(self.statements()?) };
                Term::Apply(Box::new(rest), vec![value])
            }
            None => self.expect("}").map(|()| value)?,
        };
        self.depth -= 1;
        Ok(term)
    }

    fn path(&mut self) -> Result<Path, Failure> {
        let mut path = Path::default();
        self.eat("::");
        loop {
            let Some(Token::Word(word)) = self.tokens.first() else {
                return Err(self.expected("a name"));
            };
            if let Some(segment) = self.place() {
                path.place.get_or_insert(segment.clone()).end = segment.end;
            }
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
        if !matches!(rest.first()?, Token::Punctuation("(" | "{" | "::")) {
            return None;
        }
        self.tokens = rest;
        let named = arguments.iter().filter(|argument| !argument.is_empty());
        Some(named.map(|argument| without_usual_namespaces(argument).to_owned()).collect())
    }
}
