using namespace bag;

static LogicalResult verify(FoundOp op) { return op.check(); }
