#include "Ops.h"

using namespace mlir;
using namespace acme::tile;

static LogicalResult verify(LoadOp op);

/// Checks a load.
static LogicalResult verify(LoadOp op) {
  auto mask = op.mask(); // op.mask() stays in a comment.
  if (op->getNumOperands() != 2 || !op->hasAttr("op.x"))
    return op->emitError("bad");
  for (Operation *op : op->getUsers())
    op->dump();
  Checker checker(op);
  auto report = [&op](Twine t) { return op.emitOpError(t); };
  auto both = [mask, op]() { return check(op, mask); };
  return emitError(op.getLoc());
}

static LogicalResult
verify(const tile::StoreOp &store) {
  auto load = store.value().getDefiningOp<LoadOp>();
  return load ? verify(load) : verify(store.getOperation());
}

static LogicalResult verify(LoopOp op) {
  while (op.inside().empty())
    op = op->getParentOfType<LoopOp>();
  return success();
}

template <typename T>
static LogicalResult verifyPair(T op) {
  return success(op.lhs() != op.rhs());
}

static LogicalResult verifyCopyOp(CopyOp) { return failure(); }

bool CopyOp::isValid() { return succeeded(verifyCopyOp(*this)); }

static LogicalResult checkFill(Operation *op) {
  return op->getNumResults() ? note(op) : op->emitOpError("is empty");
}

static LogicalResult verify(HiddenOp op) { return op.check(); }

namespace {
LogicalResult verify(WrapOp op) { return op.check(); }
} // namespace

#define GET_OP_CLASSES
#include "Ops.cpp.inc"
