#define check(x) if (!op.x()) return failure()
#define CHECK_ALL check(isFine)
#define IS_FINE(op) op.isFine()
#define LIMIT 4
