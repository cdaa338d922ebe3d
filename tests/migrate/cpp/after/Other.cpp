// Another dialect, which has a `LoadOp` too.
using namespace other;

static LogicalResult verify(LoadOp op) { return op.check(); }
static LogicalResult verify(ViewOp op) { return op.check(); }
static LogicalResult verify(CastOp op) { return op.check(); }
