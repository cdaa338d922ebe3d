#ifndef GUARDED_TD
#define GUARDED_TD
#define FROM_INCLUDE
class Guarded { code text = [{ // is no comment }]; }
#endif
