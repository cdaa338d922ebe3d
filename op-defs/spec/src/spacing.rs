//! Where a format prints spaces.

/// What came last. mlir-tblgen settles spaces once, for all ops of a kind, so this passes through
/// every element, even one that a given op does not show.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    /// After a name or a value, and so at the start of a format.
    pub const AFTER_WORD: Self = Self { wants_space: true, after_punctuation: false };
    /// After [`Element::NoSpace`](crate::Element::NoSpace).
    pub const TIGHT: Self = Self { wants_space: false, after_punctuation: true };
    /// After [`Element::Space`](crate::Element::Space).
    pub const AFTER_SPACE: Self = Self { wants_space: false, after_punctuation: false };

    /// Moves past a literal, and tells whether a space goes before it.
    #[inline]
    pub fn literal(&mut self, text: &str) -> bool {
        let is_spaced = self.wants_space
            && match text.as_bytes() {
                [b'>' | b')' | b'}' | b']' | b','] => false,
                [b'<' | b'(' | b'{' | b'['] => self.after_punctuation,
                _ => true,
            };
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.after_punctuation =
            !text.starts_with(|it: char| it == '_' || it.is_ascii_alphabetic());
        is_spaced
    }

    /// Moves past a variable or directive, and tells whether a space goes before it.
    #[inline]
    pub fn item(&mut self) -> bool {
        let before = std::mem::replace(self, Self::AFTER_WORD);
        before.wants_space || !before.after_punctuation
    }

    /// Moves past a dictionary, which prints a space of its own.
    #[inline]
    pub fn dictionary(&mut self) {
        self.after_punctuation = false;
    }
}
