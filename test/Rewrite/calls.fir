// On every target the output is valid, and no complex is left in a signature.
// RUN: for target in $(firabi targets | cut -d' ' -f1); do \
// RUN:   firabi-opt --target=$target %s | %verified | FileCheck %s \
// RUN:     --implicit-check-not='(complex<f{{16|64}}>{{[,)] *(->|$|complex)}}' || exit 1; done
// CHECK: func.func private @takes(
// CHECK: func.func private @after_index({{index|i32}}
// CHECK: func.func private @small_kinds(
// CHECK: {{ }}call @takes(
// CHECK: fir.call @takes(

func.func private @takes(complex<f64>)
func.func private @after_index(index, !fir.type<t{a:i32}>)
func.func private @small_kinds(complex<f16>, complex<bf16>) -> complex<f16>
func.func @both(%z: complex<f64>) {
  func.call @takes(%z) : (complex<f64>) -> ()
  fir.call @takes(%z) : (complex<f64>) -> ()
  return
}
