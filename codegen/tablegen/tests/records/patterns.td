// Each list holds what llvm-tblgen gives.
class Matches<string pattern, list<string> texts> {
  list<string> found = !filter(text, texts, !match(text, pattern));
}
defvar marks = ["a", "b", "-", "[", "]", "\\", "&", "~", "^", ".", "\n"];

def OpenBracket : Matches<"[[]", marks>;
def CloseBracket : Matches<"[]a]", marks>;
def NotCloseBracket : Matches<"[^]a-z\n]", marks>;
def Backslash : Matches<"[\\]", marks>;
def BackslashAndDot : Matches<"[\\.]", marks>;
def Dashes : Matches<"[a-]|[-b]", marks>;
def Range : Matches<"[,-.]", marks>;
def NoSetOperators : Matches<"[a&&b~~]", marks>;
def Classes : Matches<"[[:alpha:]^]", marks>;
def Collating : Matches<"[[.-.][=a=]]", marks>;
def Dot : Matches<"^.$", marks>;
def Braces : Matches<"^a{b|^a{2}$|a{,", ["a{b", "aa", "a{,", "aaa"]>;
def Escaped : Matches<"\\<\\g\\.", ["<g.", "g.", "<gx"]>;
def Words : Matches<"[[:<:]]ab[[:>:]]", ["ab", "x ab y", "xab", "abx"]>;
