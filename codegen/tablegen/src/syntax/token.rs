//! The character that stands for each kind of token in the parser's input, as in `grammar.pest`.
//! Punctuation stands for itself.

use super::Kind;

pub(super) const NAME: u8 = b'n';
pub(super) const DAG_NAME: u8 = b'$';
pub(super) const OPERATOR_NAME: u8 = b'!';
pub(super) const INT: u8 = b'0';
pub(super) const STRING: u8 = b'"';
pub(super) const CODE: u8 = b'c';
pub(super) const ELLIPSIS: u8 = b'~';
/// A character that starts no token.
pub(super) const UNKNOWN: u8 = b'@';
pub(super) const INCLUDE: u8 = b'K';
pub(super) const ELSE: u8 = b'V';
pub(super) const IN: u8 = b'X';
pub(super) const THEN: u8 = b'Z';

/// The keywords that start a statement.
pub const STATEMENT_WORDS: [&str; 13] = [
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
];

pub(super) fn of_word(word: &[u8]) -> u8 {
    match word {
        b"assert" => b'A',
        b"class" => b'B',
        b"def" => b'C',
        b"defm" => b'D',
        b"defset" => b'E',
        b"deftype" => b'F',
        b"defvar" => b'G',
        b"dump" => b'H',
        b"foreach" => b'I',
        b"if" => b'J',
        b"include" => INCLUDE,
        b"let" => b'L',
        b"multiclass" => b'M',
        b"bits" => b'U',
        b"else" => ELSE,
        b"field" => b'W',
        b"in" => IN,
        b"list" => b'Y',
        b"then" => THEN,
        _ => NAME,
    }
}

/// Whether a word cannot be a name. Some such words are names to the lexer.
pub fn is_keyword(word: &str) -> bool {
    matches!(word, "bit" | "code" | "dag" | "false" | "int" | "string" | "true")
        || is_reserved(of_word(word.as_bytes()))
}

pub(super) fn is_reserved(token: u8) -> bool {
    token.is_ascii_uppercase()
}

pub(super) fn starts_statement(token: u8) -> bool {
    matches!(token, b'A'..=b'M')
}

pub(super) fn starts_value(token: u8) -> bool {
    matches!(token, NAME | OPERATOR_NAME | INT | STRING | CODE | b'?' | b'(' | b'[')
}

/// The kind of node that a token is, if it is one.
pub(super) fn leaf(token: u8) -> Option<Kind> {
    Some(match token {
        NAME => Kind::Name,
        DAG_NAME => Kind::DagName,
        OPERATOR_NAME => Kind::OperatorName,
        INT => Kind::Int,
        STRING => Kind::String,
        CODE => Kind::Code,
        b'?' => Kind::Unset,
        b'#' => Kind::Paste,
        _ => return None,
    })
}
