// expected-error @below {{custom op 'func' is unknown (tried 'builtin.func' as well)}}
// expected-note @below {{`func` is now written `func.func`}}
func @f() {
  return
}
