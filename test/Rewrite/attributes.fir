// RUN: firabi-opt --target=x86_64-linux-gnu %s | %verified | FileCheck %s
// Each argument keeps its own attributes when a neighbour is split or a hidden
// result is put in front. A call keeps its own, and gains its callee's ABI ones.

func.func @split(%z: complex<f64> {fir.bindc_name = "z"}, %p: !fir.ref<i32> {fir.bindc_name = "p", llvm.noalias}) {
  return
}
func.func private @shifted(!fir.ref<i32> {fir.bindc_name = "a"}, !fir.ref<i32> {fir.bindc_name = "b"}, !fir.ref<i32> {fir.bindc_name = "c"}) -> complex<f128>
func.func private @callee(complex<f32>, i8) attributes {fir.bindc_name = "callee"}
func.func @caller(%z: complex<f32>, %n: i8) {
  fir.call @callee(%z, %n) proc_attrs<bind_c> fastmath<contract> {my.tag} : (complex<f32>, i8) -> ()
  return
}
// CHECK: @split(%{{.*}}: f64 {fir.bindc_name = "z"}, %{{.*}}: f64 {fir.bindc_name = "z"}, %{{.*}}: !fir.ref<i32> {fir.bindc_name = "p", llvm.noalias})
// CHECK: @shifted(!fir.ref<complex<f128>> {llvm.align = 16 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f128, f128)>}, !fir.ref<i32> {fir.bindc_name = "a"}, !fir.ref<i32> {fir.bindc_name = "b"}, !fir.ref<i32> {fir.bindc_name = "c"})
// CHECK: @callee(vector<2xf32>, i8 {llvm.signext})
// CHECK: fir.call @callee(%{{.*}}) proc_attrs<bind_c> fastmath<contract> {my.tag} : (vector<2xf32>, i8 {llvm.signext}) -> ()

// A call that loses its result is a new operation, and must keep them too.
func.func @wide(%p: !fir.ref<i32>) {
  %0 = fir.call @shifted(%p, %p, %p) fastmath<contract> {my.tag} : (!fir.ref<i32>, !fir.ref<i32> {llvm.nonnull}, !fir.ref<i32>) -> complex<f128>
  return
}
// CHECK: fir.call @shifted({{.*}}) fastmath<contract> {my.tag} : (!fir.ref<complex<f128>> {{{.*}}llvm.sret{{.*}}}, !fir.ref<i32>, !fir.ref<i32> {llvm.nonnull}, !fir.ref<i32>) -> ()

func.func private @explicit(i8 {llvm.zeroext}, !fir.boxchar<1> {llvm.noalias}) attributes {fir.runtime}
// CHECK: @explicit(i8 {llvm.zeroext}, !fir.ref<!fir.char<1,?>> {llvm.noalias}, i64)
