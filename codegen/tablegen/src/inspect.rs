//! Evaluation for an editor, which wants what can be known of a file that has errors.

use crate::lower::Lowerer;
use crate::syntax::{File, Tree};
use crate::{Diagnostics, FileId, Options, Records, Sources, Span, limits};

/// What is known of a file and of all that it includes.
pub struct Inspection {
    /// The records. After an error some may be missing, and some defs have no values.
    pub records: Records,
    /// Every name that was resolved. A declaration refers to itself, and to an earlier one of the
    /// same class or field.
    pub references: Vec<Reference>,
    /// The declarations at the top level that are no records.
    pub globals: Vec<Global>,
    /// Every `include` whose file was found.
    pub includes: Vec<IncludeLink>,
}

/// A name, and what it stands for.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// The name.
    pub name: Span,
    /// The name in the declaration, or for a def with a computed name, what computes that.
    pub declaration: Span,
}

/// A top-level declaration that is no record, by the place of its name.
#[derive(Clone, Copy, Debug)]
pub enum Global {
    /// A `defvar` or a `defset`.
    Variable(Span),
    /// A `multiclass`.
    Multiclass(Span),
    /// A `deftype`.
    Type(Span),
}

/// An `include`, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IncludeLink {
    /// The file's name, with its quotes.
    pub name: Span,
    /// The file.
    pub file: FileId,
}

/// Evaluates a file again after each edit.
///
/// Most of the work is in the includes that a file starts with, and an edit seldom touches those.
/// So the state after them is kept, and reused for as long as they are read the same.
#[derive(Default)]
pub struct Inspector {
    preamble: Option<Preamble>,
}

struct Preamble {
    files: Vec<File>,
    lowerer: Lowerer,
}

impl Inspector {
    /// Evaluates `root` with the messages of [`evaluate`](crate::evaluate), but goes on after errors.
    pub fn inspect(
        &mut self,
        sources: &mut Sources,
        root: FileId,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Inspection {
        limits::with_deep_stack(|| {
            let mut found = Diagnostics::default();
            let mut file = File::load(sources, root, options, &mut found);
            let links = include_links(&file);
            let (included, tokens) = file.take_preamble();
            let mut lowerer = self.lowerer_after(included);
            lowerer.rest_of(Tree::after(&file, tokens));

            let (inspection, later) = lowerer.into_inspection(links);
            // With a file or a token missing, nearly every further error would follow from that.
            if !found.has_errors() {
                found.extend(later);
            }
            diagnostics.extend(found);
            inspection
        })
    }

    fn lowerer_after(&mut self, files: Vec<File>) -> Lowerer {
        self.preamble.take_if(|known| known.files != files);
        let preamble = self.preamble.get_or_insert_with(|| {
            let mut lowerer = Lowerer::for_inspection();
            files.iter().for_each(|file| lowerer.file(file));
            Preamble { files, lowerer }
        });
        preamble.lowerer.fork()
    }
}

fn include_links(root: &File) -> Vec<IncludeLink> {
    let (mut links, mut pending) = (Vec::new(), vec![root]);
    while let Some(file) = pending.pop() {
        links.extend(&file.links);
        pending.extend(file.includes());
    }
    links
}
