static LogicalResult verify(LoopOp op) { return op.emitOpError("never"); }

static ParseResult parseLoopOp(OpAsmParser &parser, OperationState &result) { return success(); }

static void print(OpAsmPrinter &p, LoopOp op) { p << op.count(); }
