//! Works out what kind of thing belongs at the cursor, in text that is half typed.

use opsmith_tablegen::Span;
use opsmith_tablegen::syntax::{File, Kind, Node, Tree, TriviaKind};

use crate::features::cursor::{Cursor, is_name_character, path_to};
use crate::features::parts::FORMAT_FIELD;

pub(super) struct Context<'a> {
    pub wanted: Wanted<'a>,
    /// What has been typed of it.
    pub typed: Span,
    /// The nodes that are open at the cursor, the outermost first.
    pub path: Vec<Node<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Statement,
    /// What an `include` names. The folder is empty or ends with `/`.
    File {
        folder: &'a str,
    },
    Class,
    Multiclass,
    /// What a `let` sets.
    Field,
    Member {
        of: &'a str,
    },
    /// The name of an operand or the like, after a `$` or as a whole string.
    Part,
    FormatElement,
    Value,
}

impl<'a> Context<'a> {
    pub fn at(cursor: &Cursor<'a>, file: &File, tree: &'a Tree<'a>) -> Option<Self> {
        let before = &cursor.text[..cursor.offset];
        let is_in_comment = file.trivia().iter().any(|it| {
            let has_ended =
                it.kind == TriviaKind::BlockComment && it.span.range().end == before.len();
            cursor.touches(it.span) && it.span.range().start < before.len() && !has_ended
        });
        if is_in_comment {
            return None;
        }
        let ending = |accepts: fn(char) -> bool| {
            Span::new(cursor.file, before.trim_end_matches(accepts).len()..before.len())
        };
        let word = ending(is_name_character);
        // A `$` alone is no token, but belongs to the name that will follow.
        let start = word.start - u32::from(before[..word.range().start].ends_with('$'));
        let tokens: Vec<_> = file.tokens().take_while(|token| token.end <= start).collect();
        let previous = |back: usize| {
            tokens.len().checked_sub(back).map_or("", |it| cursor.snippet(tokens[it]))
        };
        let path = tokens
            .len()
            .checked_sub(1)
            .map_or_else(Vec::new, |last| path_to(tree, |it| is_open(it, last)));
        let is_in = |kind| path.iter().any(|node| node.kind() == kind);

        // The lexer drops a string that has no end yet, so only the text shows that one is open.
        let skipped = file.trivia().iter().map(|it| it.span).rfind(|it| it.end <= word.start);
        let settled = tokens.last().copied().max(skipped).map_or(0, |it| it.range().end);
        let open = before[settled..word.range().start]
            .trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']);

        let (wanted, typed) = if previous(1) == "include" {
            let name = before[word.range().start - open.len()..].strip_prefix('"')?;
            let (folder, rest) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
            (
                Wanted::File { folder },
                Span::new(cursor.file, before.len() - rest.len()..before.len()),
            )
        } else if open.ends_with('$') || open == "\"" && is_in(Kind::Parent) {
            (Wanted::Part, word)
        } else if open.starts_with(['"', '[']) {
            let field = path.iter().rfind(|it| it.kind() == Kind::Binding)?.child(Kind::Name)?;
            let is_in_literal = open.matches('`').count() % 2 == 1;
            if field.text() != FORMAT_FIELD || is_in_literal {
                return None;
            }
            (Wanted::FormatElement, ending(|it| is_name_character(it) || it == '-'))
        } else {
            (after_token(previous(1), previous(2), &path), word)
        };
        Some(Context { wanted, typed, path })
    }
}

/// Whether what follows the token at index `last` is still part of a node.
fn is_open(node: Node<'_>, last: usize) -> bool {
    let tokens = node.tokens();
    if tokens.end != last + 1 {
        return tokens.contains(&last);
    }
    let lacks_end = node.descendants().last().is_some_and(|it| it.tokens().is_empty());
    !tokens.is_empty() && (lacks_end || !node.text().ends_with([';', '}', '>', ')', ']']))
}

fn after_token<'a>(last: &str, before_last: &'a str, path: &[Node<'_>]) -> Wanted<'a> {
    match (last, path.last().map(|node| node.kind())) {
        ("let", _) | (",", Some(Kind::Let)) => Wanted::Field,
        ("append" | "prepend", _) if before_last == "let" => Wanted::Field,
        (".", _) => Wanted::Member { of: before_last },
        (":" | ",", Some(Kind::Defm | Kind::Multiclass)) => Wanted::Multiclass,
        (":" | ",", Some(Kind::Class | Kind::Def)) | (_, Some(Kind::Parameters | Kind::Type)) => {
            Wanted::Class
        }
        (_, None | Some(Kind::Body | Kind::Block)) | ("in" | "then" | "else", _) => {
            Wanted::Statement
        }
        _ => Wanted::Value,
    }
}
