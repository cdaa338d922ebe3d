//! The syntax of an `assemblyFormat`, for ops, types and attributes alike.

use std::ops::Range;

const MAX_DEPTH: usize = 64;

pub(super) struct FormatNode<'t> {
    pub(super) form: Form<'t>,
    pub(super) range: Range<usize>,
    /// Whether `^` follows it.
    pub(super) anchor: bool,
}

pub(super) enum Form<'t> {
    /// What is between backticks.
    Literal(&'t str),
    /// `$name`.
    Variable(&'t str),
    /// What is between double quotes.
    Text(&'t str),
    /// A word, with its arguments if it takes any.
    Directive(&'t str, Vec<FormatNode<'t>>),
    Custom(&'t str, Vec<FormatNode<'t>>),
    Group {
        then: Vec<FormatNode<'t>>,
        otherwise: Vec<FormatNode<'t>>,
    },
    Oilist(Vec<Vec<FormatNode<'t>>>),
}

type Parsed<T> = Result<T, (Range<usize>, String)>;

/// The directives that parentheses follow. After any other word they start a group.
const WITH_ARGUMENTS: &[&str] = &["type", "functional-type", "qualified", "ref", "struct"];

const WITHOUT_ARGUMENTS: &[&str] = &[
    "attr-dict",
    "attr-dict-with-keyword",
    "operands",
    "params",
    "prop-dict",
    "regions",
    "results",
    "successors",
];

pub(super) fn parse(text: &str) -> Parsed<Vec<FormatNode<'_>>> {
    let mut parser = Parser { text, position: 0, depth: 0 };
    let nodes = parser.sequence()?;
    if parser.rest().is_empty() { Ok(nodes) } else { Err(parser.unexpected("an element")) }
}

struct Parser<'t> {
    text: &'t str,
    position: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    /// What follows any white space.
    fn rest(&mut self) -> &'t str {
        let rest = self.text[self.position..].trim_start();
        self.position = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, mark: char) -> bool {
        let before = self.position;
        let found = self.rest().starts_with(mark);
        self.position = if found { self.position + 1 } else { before };
        found
    }

    fn expect(&mut self, mark: char) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&format!("`{mark}`"))) }
    }

    fn unexpected(&mut self, wanted: &str) -> (Range<usize>, String) {
        match self.rest().chars().next() {
            Some(found) => {
                let hint = if ",:<>[]{}=-+*".contains(found) {
                    "; a literal goes in backticks"
                } else {
                    ""
                };
                let range = self.position..self.position + found.len_utf8();
                (range, format!("expected {wanted} in this format, found `{found}`{hint}"))
            }
            None => {
                let last = self.text.trim_end().char_indices().next_back().map_or(0, |(at, _)| at);
                (last..self.text.trim_end().len(), format!("expected {wanted} after this"))
            }
        }
    }

    fn word(&mut self, extra: &str) -> &'t str {
        let rest = &self.text[self.position..];
        let ends = |c: char| !c.is_ascii_alphanumeric() && c != '_' && !extra.contains(c);
        let word = rest.split(ends).next().unwrap_or(rest);
        self.position += word.len();
        word
    }

    fn sequence(&mut self) -> Parsed<Vec<FormatNode<'t>>> {
        let mut nodes = Vec::new();
        while !matches!(self.rest().chars().next(), None | Some(')' | '|')) {
            nodes.push(self.node()?);
        }
        Ok(nodes)
    }

    fn node(&mut self) -> Parsed<FormatNode<'t>> {
        let first = self.rest().chars().next();
        let start = self.position;
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err((start..start, format!("a format is limited to {MAX_DEPTH} levels")));
        }
        let form = match first {
            Some('`') => Form::Literal(self.quoted('`')?),
            Some('"') => Form::Text(self.quoted('"')?),
            Some('$') => {
                self.position += 1;
                Form::Variable(self.word(""))
            }
            Some('(') => self.group()?,
            Some('a'..='z' | 'A'..='Z') => self.directive()?,
            _ => return Err(self.unexpected("an element")),
        };
        self.depth -= 1;
        Ok(FormatNode { form, range: start..self.position, anchor: self.eat('^') })
    }

    fn quoted(&mut self, quote: char) -> Parsed<&'t str> {
        let start = self.position;
        let content = &self.text[start + 1..];
        let mut escaped = false;
        let length = content.find(|c| {
            let ends = c == quote && !escaped;
            escaped = quote == '"' && c == '\\' && !escaped;
            ends
        });
        let length = length.ok_or((start..start + 1, format!("this {quote} is not closed")))?;
        self.position += length + 2;
        Ok(&content[..length])
    }

    fn group(&mut self) -> Parsed<Form<'t>> {
        let then = self.parenthesized()?;
        let otherwise = if self.eat(':') { self.parenthesized()? } else { Vec::new() };
        self.expect('?')?;
        Ok(Form::Group { then, otherwise })
    }

    fn parenthesized(&mut self) -> Parsed<Vec<FormatNode<'t>>> {
        self.expect('(')?;
        let nodes = self.sequence()?;
        self.expect(')')?;
        Ok(nodes)
    }

    fn directive(&mut self) -> Parsed<Form<'t>> {
        Ok(match self.word("-") {
            "custom" => {
                self.expect('<')?;
                self.rest();
                let name = self.word("");
                if name.is_empty() {
                    return Err(self.unexpected("a name"));
                }
                self.expect('>')?;
                Form::Custom(name, self.arguments()?)
            }
            "oilist" => {
                self.expect('(')?;
                let mut clauses = vec![self.sequence()?];
                while self.eat('|') {
                    clauses.push(self.sequence()?);
                }
                self.expect(')')?;
                Form::Oilist(clauses)
            }
            name if WITH_ARGUMENTS.contains(&name) => Form::Directive(name, self.arguments()?),
            name if WITHOUT_ARGUMENTS.contains(&name) => Form::Directive(name, Vec::new()),
            // A misspelt directive is reported as such, whatever its arguments are.
            name => {
                self.skip_arguments();
                Form::Directive(name, Vec::new())
            }
        })
    }

    /// Skips any `<Name>`, and what is in parentheses after it, unless that is a group.
    fn skip_arguments(&mut self) {
        if self.eat('<') {
            self.rest();
            self.word("");
            self.eat('>');
        }
        let rest = self.text[self.position..].trim_start();
        let Some(length) = parenthesized_length(rest) else { return };
        if !rest[length..].trim_start().starts_with(['?', ':']) {
            self.position = self.text.len() - rest.len() + length;
        }
    }

    fn arguments(&mut self) -> Parsed<Vec<FormatNode<'t>>> {
        self.expect('(')?;
        let mut arguments = Vec::new();
        while !self.eat(')') {
            if !arguments.is_empty() && !self.eat(',') {
                return Err(self.unexpected("`,` or `)`"));
            }
            arguments.push(self.node()?);
        }
        Ok(arguments)
    }
}

/// The length up to the parenthesis that closes the one with which `text` starts.
fn parenthesized_length(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (1, None);
    for (at, mark) in text.strip_prefix('(')?.char_indices() {
        match (quote, mark) {
            (Some(open), _) if open == mark => quote = None,
            (Some(_), _) => {}
            (None, '`' | '"') => quote = Some(mark),
            (None, '(') => depth += 1,
            (None, ')') if depth == 1 => return Some(at + 2),
            (None, ')') => depth -= 1,
            _ => {}
        }
    }
    None
}
