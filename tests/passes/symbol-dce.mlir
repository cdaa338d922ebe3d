// RUN: --symbol-dce --allow-unregistered-dialect

func.func private @unused()
func.func private @used()
func.func private @used_by_the_dead()
func.func private @dead() {
  call @used_by_the_dead() : () -> ()
  call @dead() : () -> ()
  return
}
func.func private @in_an_attribute()
func.func private @in_kept_text()
func.func @public() {
  call @used() : () -> ()
  "other.op"() {a = [{b = @in_an_attribute}], c = #other.text<@in_kept_text>} : () -> ()
  return
}

// -----

module @outer {
  module @library attributes {sym_visibility = "private"} {
    func.func nested @wanted()
    func.func nested @unwanted()
  }
  module @unreached attributes {sym_visibility = "private"} {
    func.func @f() { return }
  }
  "other.op"() {f = @library::@wanted} : () -> ()
}

// -----

// The reference may mean either.
func.func private @twice()
module attributes {other.ref = @twice} {
  func.func private @twice()
}

// -----

// Kept text may name a symbol inside another.
module @library {
  func.func nested @wanted()
  func.func nested @unwanted()
}
func.func private @beside()
"other.op"() {text = #other.text<@library::@wanted, @beside>} : () -> ()

// -----

// It may quote the name, with escapes.
func.func private @"a@\22b"()
func.func private @a()
"other.op"() {text = #other.text<@"a@\"b">} : () -> ()
