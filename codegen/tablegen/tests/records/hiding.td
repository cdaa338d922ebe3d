// A def hides an earlier variable of its name.
defvar n = "variable";
def Before { string seen = n; }
def n { string kind = "def"; }
def After { string seen = n.kind; }
