#include "Checks.h"

static LogicalResult verify(DirectOp op) {
  check(isFine);
  return success();
}

static LogicalResult verify(NestedOp op) {
  CHECK_ALL;
  return success();
}

static LogicalResult verify(PassedOp op) {
  return success(IS_FINE(op));
}

static LogicalResult verify(UnseenOp op) {
  FROM_ANOTHER_HEADER(1);
  return success();
}

static LogicalResult verify(HarmlessOp op) {
  LLVM_DEBUG(op.dump());
  return success(IS_FINE(other) && op.size() < LIMIT);
}
