include "mlir/IR/OpBase.td"

def Habits_Dialect : Dialect { let name = "habits"; }

def Unsigned : Type<CPred<"$_self.isUnsignedInteger(32)">, "ui32">,
               BuildableType<"$_builder.getIntegerType(32, /*isSigned=*/false)">;
def CountAttr : Attr<CPred<"isa<IntegerAttr>($_self)">, "a count"> { let valueType = Unsigned; }

def Speed : I32EnumAttr<"Speed", "", [I32EnumAttrCase<"slow", 0>, I32EnumAttrCase<"fast", 1>]>;

def OneBlock : RegionConstraint<SizedRegion<1>.predicate, "one block">;

def Habits_RepeatOp : Op<Habits_Dialect, "repeat"> {
  let arguments = (ins CountAttr:$count, DefaultValuedAttr<Speed, "{}">:$speed,
                       DefaultValuedAttr<TypeAttr, "$_builder.getI8Type()">:$unit);
  let regions = (region OneBlock:$body);
  let assemblyFormat = "$count $body attr-dict";
}

def Habits_EndOp : Op<Habits_Dialect, "end", [Terminator]>;
