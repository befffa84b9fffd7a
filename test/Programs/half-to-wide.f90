! A negative REAL(2) keeps its sign as an INTEGER(16). Only in a function this plain does LLVM
! use GlobalISel for AArch64.
real(2) :: half = -6.5
integer(16) :: wide
call convert(half, wide)
if (wide /= -6) error stop
end

subroutine convert(half, wide)
  real(2) :: half
  integer(16) :: wide
  wide = int(half, 16)
end
