// For the hooks that the first release asked for.
include "ported.td"
