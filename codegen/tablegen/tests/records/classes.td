// Inheritance, template arguments and the late binding of fields.
class Shape<string kind, int sides = 4, string label = kind # "/" # sides> {
  string title = label;
  int corners = sides;
  int degrees = !mul(!sub(corners, 2), 180);
  string self = NAME;
}
class Filled { bit filled = true; string colour; }
class Painted<string paint> : Filled { let colour = paint; }

def Square : Shape<"square">;
def Pentagon : Shape<"polygon", label = "five", sides = 5>, Painted<"red">;
def Hexagon : Shape<"polygon"> { let corners = 6; defvar half = !div(degrees, 2); int halved = half; }
def : Shape<"nameless", 3>;

class Left : Filled { let filled = false; }
class Right : Filled;
def LastParentWins : Left, Right;

class Node;
class Edge<Node to> { Node target = to; }
class Node { int weight = 1; }
def Start : Node;
def Loop : Node { Edge back = Edge<Start>; Node self = Loop; }

class Sum<int n> { int value = !if(!eq(n, 0), 0, !add(n, Sum<!sub(n, 1)>.value)); }
def Triangle { int value = Sum<3>.value; bit same = !eq(Painted<"a">, Painted<"a">); }

deftype Row = list<int>;
def Table { list<Row> rows = [[1], []]; int 8ball = 8; }
