! flang alone cannot convert between its two reals of 16 bits.
! targets: x86_64-* aarch64-* riscv64-* i686-* armv7-*
real(2), volatile :: half = 6.5
complex(3), volatile :: brain
brain = cmplx(half, -half, 2)
half = brain%im
if (brain /= (6.5, -6.5) .or. half /= -6.5 .or. rrspacing(brain%re) /= 208) error stop
end
