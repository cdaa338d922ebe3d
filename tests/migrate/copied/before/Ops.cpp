using namespace echo;

static LogicalResult verify(FirstOp op) { return op.check(); }
static LogicalResult verify(SecondOp op) { return op.check(); }
