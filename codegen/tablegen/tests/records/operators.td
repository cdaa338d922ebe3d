class Kind;
def ins : Kind;
def outs : Kind;
def R10 : Kind;
def R2 : Kind;

def Numbers {
  list<int> arithmetic = [!add(1, 2, 3), !sub(1, 2), !mul(2, -3), !div(-7, 2), !logtwo(1025)];
  list<int> bitwise = [!and(6, 3), !or(4, 1), !xor(7, 2), !not(5), !shl(1, 63), !sra(-8, 1), !srl(-8, 60)];
  list<int> literals = [0x1F, +4, 0xFFFFFFFFFFFFFFFF];
  list<bit> comparisons = [!eq(1, true), !ne("a", "b"), !lt("a", "b"), !le(2, 2), !gt(1, 2), !ge(0b11, 3), !eq(ins, outs)];
}
def Strings {
  string joined = !strconcat("a", "b" "c") # 1 # ins # "\t\"\\";
  code text = [{one}] # "two";
  list<string> cut = [!substr("hello", 1, 3), !substr("hello", 5), !tolower("Ab"), !toupper("Ab")];
  list<string> rewritten = [!subst("l", "LL", "hello"), !interleave([1, 2], "+"), !interleave([]<string>, "+")];
  list<int> searched = [!find("hello", "l"), !find("hello", "l", 3), !find("hello", "z"), !size("abc"), !empty("")];
  bit matches = !match("vec4", "^[a-z]+[[:digit:]]$");
  list<string> shown = [!repr([1, 2]), !repr((ins 1:$a)), !cast<string>(12), !cast<string>(outs)];
}
def Lists {
  defvar pair = [5, 6];
  list<list<int>> built = [!listconcat([1], [2], [3]), [1] # [2], !listsplat(7, 2), !listremove([1, 2, 1], [1])];
  list<list<int>> ranges = [!range(3), !range(2, 4), !range(9, 0, -4), !range(["a", "b"]), !range(4, 2)];
  list<list<int>> slices = [[5, 6, 7][2...0], [5, 6, 7][0,], [5, 6, 7][0, 1-2], !tail([5, 6]), !listflatten([[1], [2, 3]])];
  list<int> elements = [pair[1], !head(pair), !size(pair), !foldl(0, pair, sum, n, !add(sum, n))];
  list<int> mapped = !foreach(n, !filter(n, !range(6), !and(n, 1)), !mul(n, n));
  list<Kind> kinds = !instances<Kind>();
}
def Dags {
  dag source = (ins:$op 1:$a, "two", $c, (outs R2));
  list<dag> built = [!con(source, (ins 4:$d)), !dag(outs, [1, 2], ["x", "y"]), !dag(outs, ?, ["x"])];
  list<dag> changed = [!setdagop(source, outs), !setdagopname(source, "p"), !setdagarg(source, "a", 9), !setdagname(source, 1, "b")];
  dag mapped = !foreach(part, (ins R2:$a, (ins R2)), !subst(R2, R10, part));
  Kind operator = !getdagop<Kind>(source);
  list<string> names = [!getdagopname(source), !getdagname(source, 0), !getdagarg<string>(source, 1)];
  int absent = !getdagarg<int>(source, 1);
  int count = !size(source);
}
class Choice<int n, string maybe> {
  int lazy = !if(!eq(n, 0), -1, !div(12, n));
  string sign = !cond(!lt(n, 0) : "-", !eq(n, 0) : "0", true : "+");
  bit has = !initialized(maybe);
}
def Zero : Choice<0, ?>;
def Four : Choice<4, "x"> {
  list<bit> questions = [!isa<Kind>(ins), !isa<Kind>(Zero), !exists<Kind>("R2"), !exists<Kind>("R3")];
}
