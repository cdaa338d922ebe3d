include "../records/parts/garded.td"
include "nowhere.td"
#endif
def A { string s = "a\qb"; string t = "open; }
#ifdef X
