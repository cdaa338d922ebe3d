//! The numbers that the format fixes.

use opsmith_spec::Signedness;

use crate::base::FloatFormat;

pub(super) const MAGIC: &[u8] = b"ML\xEFR";

/// The version of the format that MLIR 22 writes. All from 0 up to it can be read and written.
pub const LATEST_VERSION: u64 = 6;

/// What fills the gap before something aligned.
pub(super) const PADDING: u8 = 0xCB;

/// The dialect of the types and attributes that the runtime itself has.
pub(super) const BUILTIN: &str = "builtin";

/// A distinct attribute inside the text of another is numbered by its index in the table, plus this.
/// MLIR numbers those of each text from zero, and so loses which of them are the same.
pub(super) const FIRST_SHARED_DISTINCT: u64 = 1_000_000_000;

/// The first version that has each feature.
pub(super) mod since {
    pub(crate) const DIALECT_VERSIONS: u64 = 1;
    pub(crate) const REGION_SECTIONS: u64 = 2;
    pub(crate) const USE_ORDERS: u64 = 3;
    pub(crate) const OP_NAME_COUNT: u64 = 4;
    pub(crate) const OPTIONAL_LOCATIONS: u64 = 4;
    pub(crate) const PROPERTIES: u64 = 5;
    pub(crate) const NATIVE_SEGMENT_SIZES: u64 = 6;
}

pub(super) mod section {
    pub(crate) const STRINGS: u8 = 0;
    pub(crate) const DIALECTS: u8 = 1;
    pub(crate) const ENTRIES: u8 = 2;
    pub(crate) const ENTRY_SIZES: u8 = 3;
    pub(crate) const OPS: u8 = 4;
    pub(crate) const RESOURCES: u8 = 5;
    pub(crate) const RESOURCE_SIZES: u8 = 6;
    pub(crate) const DIALECT_VERSION: u8 = 7;
    pub(crate) const PROPERTIES: u8 = 8;
    pub(crate) const COUNT: usize = 9;
    /// Set in the id of a section that states an alignment.
    pub(crate) const IS_ALIGNED: u8 = 0x80;
}

/// The bits that say which parts an op has.
pub(super) mod part {
    pub(crate) const ATTRS: u8 = 1 << 0;
    pub(crate) const RESULTS: u8 = 1 << 1;
    pub(crate) const OPERANDS: u8 = 1 << 2;
    pub(crate) const SUCCESSORS: u8 = 1 << 3;
    pub(crate) const REGIONS: u8 = 1 << 4;
    pub(crate) const USE_ORDERS: u8 = 1 << 5;
    pub(crate) const PROPERTIES: u8 = 1 << 6;
}

pub(super) mod resource {
    pub(crate) const BLOB: u8 = 0;
    pub(crate) const BOOL: u8 = 1;
    pub(crate) const STRING: u8 = 2;
}

pub(super) mod attr {
    pub(crate) const ARRAY: u64 = 0;
    pub(crate) const DICTIONARY: u64 = 1;
    pub(crate) const STRING: u64 = 2;
    pub(crate) const TYPED_STRING: u64 = 3;
    pub(crate) const FLAT_SYMBOL_REF: u64 = 4;
    pub(crate) const SYMBOL_REF: u64 = 5;
    pub(crate) const TYPE: u64 = 6;
    pub(crate) const UNIT: u64 = 7;
    pub(crate) const INTEGER: u64 = 8;
    pub(crate) const FLOAT: u64 = 9;
    pub(crate) const CALL_SITE: u64 = 10;
    pub(crate) const FILE_PLACE: u64 = 11;
    pub(crate) const FUSED: u64 = 12;
    pub(crate) const FUSED_WITH_METADATA: u64 = 13;
    pub(crate) const NAMED_LOCATION: u64 = 14;
    pub(crate) const UNKNOWN_LOCATION: u64 = 15;
    pub(crate) const DENSE_RESOURCE: u64 = 16;
    pub(crate) const DENSE_ARRAY: u64 = 17;
    pub(crate) const DENSE_NUMBERS: u64 = 18;
    pub(crate) const DENSE_STRINGS: u64 = 19;
    pub(crate) const SPARSE: u64 = 20;
    pub(crate) const DISTINCT: u64 = 21;
    pub(crate) const FILE_RANGE: u64 = 22;
}

pub(super) mod ty {
    use super::{FloatFormat, Signedness};

    pub(crate) const INTEGER: u64 = 0;
    pub(crate) const INDEX: u64 = 1;
    pub(crate) const FUNCTION: u64 = 2;
    pub(crate) const COMPLEX: u64 = 9;
    pub(crate) const MEMREF: u64 = 10;
    pub(crate) const MEMREF_IN_SPACE: u64 = 11;
    pub(crate) const NONE: u64 = 12;
    pub(crate) const TENSOR: u64 = 13;
    pub(crate) const TENSOR_WITH_ENCODING: u64 = 14;
    pub(crate) const TUPLE: u64 = 15;
    pub(crate) const UNRANKED_MEMREF: u64 = 16;
    pub(crate) const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
    pub(crate) const UNRANKED_TENSOR: u64 = 18;
    pub(crate) const VECTOR: u64 = 19;
    pub(crate) const SCALABLE_VECTOR: u64 = 20;

    /// The other float types are stored as text.
    pub(crate) const FLOATS: [(u64, FloatFormat); 6] = [
        (3, FloatFormat::BF16),
        (4, FloatFormat::F16),
        (5, FloatFormat::F32),
        (6, FloatFormat::F64),
        (7, FloatFormat::F80),
        (8, FloatFormat::F128),
    ];

    /// By the two lowest bits of an integer type.
    pub(crate) const SIGNEDNESS: [Signedness; 3] =
        [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
}
