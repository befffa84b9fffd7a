! LLVM's back end would crash on this.
! targets: powerpc* s390x* sparc* mips*
! refused-with: brain-float-refused.f90:6:
real(3), volatile :: x
x = 2
x = x * x
end
