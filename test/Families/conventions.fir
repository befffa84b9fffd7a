// Fortran's conventions for external procedures. The expected signatures are those of gfortran 12's
// -fdump-tree-original, and of f2c's C, for the Fortran beside each rule.
// DEFINE: %{lower} = firabi-opt --target=x86_64-linux-gnu %s
// RUN: %{lower} | %verified | FileCheck %s --check-prefix=FLANG
// RUN: %{lower} -fconvention=gfortran | %verified | FileCheck %s --check-prefixes=GNU,PLAIN,VALUES
// RUN: %{lower} -ff2c | %verified | FileCheck %s --check-prefixes=GNU,F2C,VALUES
// RUN: %{lower} -fconvention=f2c | %verified | FileCheck %s --check-prefixes=C,F2C

!pair = !fir.type<pair{x:f32,n:i32}>
!text_function = tuple<() -> (), i64>

// A name that holds an underscore may get a second one.
//   common /a_b/ n; common m; subroutine c_d
// FLANG: fir.global common @a_b_ :
// PLAIN: fir.global common @a_b_ :
// F2C: fir.global common @a_b__ :
// GNU: fir.global common @__BLNK__
// C: fir.global common @_BLNK__
fir.global common @a_b_ : i32
fir.global common @__BLNK__ : i32
// PLAIN: func private @_QPc_d()
// F2C: func private @c_d__()
func.func private @_QPc_d()

// f2c's subroutines return an int. Alternate returns are an int but for flang.
//   subroutine plain(n); subroutine jumps(*)
// GNU: func @_QPplain(%arg0: !fir.ref<i32>) attributes
// C: func @_QPplain(%arg0: !fir.ref<i32>) -> i32
// C-NEXT: %[[ZERO:.*]] = arith.constant 0 : i32
// C-NEXT: return %[[ZERO]]
func.func @_QPplain(%n: !fir.ref<i32>) {
  return
}
// FLANG: func private @_QPjumps() -> i{{64|ndex}}
// GNU: func private @_QPjumps() -> i32
// C: func private @_QPjumps() -> i32
func.func private @_QPjumps() -> index

// With f2c's results, a REAL returns as a double and a COMPLEX through a first argument.
//   real function half(x); complex function twice(z)
// PLAIN: func @_QPhalf(%arg0: !fir.ref<f32>) -> f32
// F2C: func @_QPhalf(%arg0: !fir.ref<f32>) -> f64
// F2C: %[[WIDE:.*]] = fir.call @_QPhalf(%arg0) {{.*}} -> f64
// F2C-NEXT: fir.convert %[[WIDE]] : (f64) -> f32
func.func @_QPhalf(%x: !fir.ref<f32>) -> f32 {
  %r = fir.call @_QPhalf(%x) : (!fir.ref<f32>) -> f32
  return %r : f32
}
// PLAIN: func private @_QPtwice(!fir.ref<f32>) -> {{.*}}vector<2
// F2C: func private @_QPtwice(!fir.ref<complex<f32>>, !fir.ref<f32>) attributes
func.func private @_QPtwice(!fir.ref<f32>) -> complex<f32>

// That is only for what Fortran 77 could call, and never for a module procedure or BIND(C).
//   real function maybe(x); optional x
// F2C: func private @_QPmaybe({{.*}}) -> f32
func.func private @_QPmaybe(!fir.ref<f32> {fir.optional}) -> f32
// F2C: func private @_QMmPown() -> f32
func.func private @_QMmPown() -> f32
// F2C: func private @in_c() -> f32
func.func private @in_c() -> f32 attributes {fir.proc_attrs = #fir.proc_attrs<bind_c>}

// A module procedure that is passed on gets a forwarder, as its receiver cannot tell.
// F2C: func @_QPpasses() -> (() -> f32)
// F2C-NEXT: fir.address_of(@{{"?firabi.*}}f2c._QMmPown
func.func @_QPpasses() -> (() -> f32) {
  %own = fir.address_of(@_QMmPown) : () -> f32
  return %own : () -> f32
}

// A character function returns nothing. f2c's lengths are ints, and a dummy function has none.
//   character*(*) function name(s, f); character*(*) s; character*3, external :: f
// FLANG: func private @_QPname({{.*}}, i64, i64) -> !fir.boxchar<1>
// GNU: func private @_QPname(!fir.ref<!fir.char<1,?>>, i64, !fir.ref<!fir.char<1,?>>, () -> (), i64, i64) attributes
// C: func private @_QPname(!fir.ref<!fir.char<1,?>>, i32, !fir.ref<!fir.char<1,?>>, () -> (), i32) attributes
func.func private @_QPname(!fir.ref<!fir.char<1,?>>, index, !fir.boxchar<1>, !text_function) -> !fir.boxchar<1>

// VALUE is by value for every type. Presence flags come before lengths.
//   subroutine values(n, p, c); integer, optional, value :: n; type(pair), value :: p; character, value :: c
// FLANG: func private @_QPvalues(!fir.ref<i32> {{.*}}, !fir.ref<!fir.type<pair{{.*}}, !fir.ref<!fir.char<1,?>> {{.*}}, i64)
// VALUES: func private @_QPvalues(i32 {{.*}}, i64 {{.*}}, ui8 {{.*}}llvm.zeroext}, i1 {llvm.zeroext}, i64)
func.func private @_QPvalues(!fir.ref<i32> {firabi.value, fir.optional}, !fir.ref<!pair> {firabi.value},
  !fir.boxchar<1> {firabi.value, firabi.length = 1})

// A record returns as C's struct does.
//   type(pair) function made()
// VALUES: func private @_QPmade() -> i64
func.func private @_QPmade() -> !pair
