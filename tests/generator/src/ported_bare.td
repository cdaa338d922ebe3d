// For no hooks at all.
include "ported.td"
