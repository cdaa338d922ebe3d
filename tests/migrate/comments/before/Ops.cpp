static LogicalResult verify(AOp op /* 15 */);

static /* 16 */ LogicalResult verify(/* 17 */ AOp op) {
  return op // 18
      .check();
}

static LogicalResult verify(BOp op) { return op /* 19 */.check(); }

static LogicalResult verify(EOp op // 20
) {
  return success(op.isFine());
}

bool isValid(AOp op) { return succeeded(verify(/* 21 */ op /* 22 */)); }
