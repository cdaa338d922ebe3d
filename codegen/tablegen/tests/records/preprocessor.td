/* A comment /* with one inside */ ends here. */
#define FIRST
include "parts/guarded.td"
include "parts/guarded.td"

def Text { code text = [{
#endif is no directive in code
}]; }

#ifdef FROM_INCLUDE // Set by the file above.
  #ifndef FIRST
    def Wrong { "not even closed
  #else
    def Right : Guarded { string pasted = "a"
      # "b"; }
  #endif
#else
def AlsoWrong;
#endif
