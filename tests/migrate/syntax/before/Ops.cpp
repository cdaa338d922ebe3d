using namespace mlir;
using namespace pen;

static ParseResult parseDrawOp(OpAsmParser &parser, OperationState &state) {
  return parser.parseOptionalAttrDict(state.attributes);
}

static void print(OpAsmPrinter &printer, DrawOp op) {
  print(printer, op.colour(), 2);
  printer.printOptionalAttrDict(op->getAttrs());
}

static void print(OpAsmPrinter &printer, Colour colour, int depth);

static ParseResult parseLiftOp(OpAsmParser &parser, OperationState &result) {
  return failure(parser.parseKeyword("up") || parseDrawOp(parser, result));
}
