! A result that is built in the caller's memory must not claim to be a local
! variable: once both calls are inlined, the second reads it as a dummy.
! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: firabi-flang -O2 %s -o program && ./program | grep -x '8 12 4'
! RUN: firabi-flang -O2 -S -emit-llvm %s -o /dev/null -mmlir --mlir-print-ir-after-all -mmlir --mlir-disable-threading 2>&1 \
! RUN:   | sed -n '/After TargetRewritePass/,/After Compiler/p' > lowered
! RUN: grep 'llvm.sret' lowered
! RUN: grep 'dummy arg data/_QMtriplesFturnedEold' lowered
! RUN: not grep 'allocated data/_QMtriplesFturnedEturned' lowered
module triples
  type, bind(c) :: triple
    integer(8) :: a, b, c
  end type
contains
  type(triple) function turned(old) bind(c)
    type(triple), intent(in) :: old
    turned%a = 2 * old%c
    turned%b = 2 * old%a
    turned%c = 2 * old%b
  end
end
use triples
type(triple) :: t
t%a = 1
t%b = 2
t%c = 3
t = turned(turned(t))
print '(*(i0, :, 1x))', t
end
