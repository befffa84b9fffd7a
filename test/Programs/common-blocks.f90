! Blank COMMON has the largest size that any file gives it, and BLOCK DATA gives values.
! sources: Inputs/common-blocks.f90
common n, rest(100000)
common /after/ m(4)
common /given/ k, x
m = 7
n = 40
rest = -1
call count_up
if (n /= 42 .or. any(m /= 8) .or. any(rest /= -1) .or. x /= 0.5) error stop
end
block data
  common /given/ k, x
  data k, x/2, 0.5/
end
