//! IR as MLIR's bytecode.
//!
//! [`Ir::read`] takes a file of either form, and [`Op::to_bytecode`] makes one. A dialect needs no
//! code for that: an op's encoding follows from its table, and types and attributes are stored as
//! their text. [`Encoding`] is for a dialect whose C++ has an encoding of its own.
//!
//! ```
//! use opsmith_ir::bytecode::WriteOptions;
//! use opsmith_ir::{Context, Ir};
//!
//! let mut context = Context::new();
//! context.allow_unregistered_dialects(true);
//! let (ir, top) = Ir::read(&context, "toy.mlir", br#""toy.op"() : () -> ()"#.to_vec())?;
//! let bytes = ir.op(top).to_bytecode(WriteOptions::default())?.to_vec();
//!
//! let (copy, copy_top) = Ir::read(&context, "toy.mlirbc", bytes)?;
//! assert_eq!(copy.op(copy_top).to_string(), ir.op(top).to_string());
//! # Ok::<(), opsmith_ir::Diagnostic>(())
//! ```

mod codes;
mod dialects;
mod layout;
mod read;
mod write;

pub use self::codes::LATEST_VERSION;
pub use self::dialects::Encoding;
pub(crate) use self::dialects::{Encodings, Upgrader};
pub use self::read::Reader;
pub use self::write::{Encoded, WriteOptions, Writer};
use crate::base::{Diagnostic, Position, Result};
use crate::context::Context;
use crate::graph::{Ir, Op, OpId};

/// Whether a file starts as bytecode does. No text does, since these bytes are not UTF-8.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    // Three bytes are enough, so that a file that is cut there is not taken for text.
    bytes.starts_with(codes::MAGIC) || bytes == &codes::MAGIC[..3]
}

impl<'c> Ir<'c> {
    /// Reads a file of text or of bytecode, and gives what [`parse`](Self::parse) does. The ops are
    /// not verified.
    ///
    /// Large constants of a bytecode file are not copied: the context then keeps `bytes`.
    pub fn read(context: &'c Context, file: &str, bytes: Vec<u8>) -> Result<(Self, OpId)> {
        if is_bytecode(&bytes) {
            return read::file(context, file, &bytes.into());
        }
        Self::parse(context, file, &into_text(file, bytes)?)
    }
}

impl<'a> Op<'a> {
    /// This op as a bytecode file. It must have no results, and use no value from outside.
    pub fn to_bytecode(self, options: WriteOptions) -> Result<Encoded<'a>> {
        write::file(self, options).map_err(|error| self.locate(error))
    }
}

/// The text of a file, or an error at its first byte that is not UTF-8.
#[doc(hidden)]
pub fn into_text(file: &str, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let valid = valid.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(valid);
        let lines = || valid.split(|&byte| byte == b'\n');
        let (line, column) = (lines().count(), lines().next_back().map_or(0, <[u8]>::len) + 1);
        let position = Position { file: file.into(), line: line as u32, column: column as u32 };
        Diagnostic::error("the file is not valid UTF-8").or_at(Some(position))
    })
}
