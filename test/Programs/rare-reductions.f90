! LLVM's runtime gives -1 for MINVAL of no INTEGER(16), and stops at a REDUCE of logicals.
! flang's loops for these start from 64 bits of HUGE.
integer(16), volatile :: wide(2, 2) = reshape([-1, 5, -1, 7], [2, 2])
logical, volatile :: flags(3) = [.true., .false., .true.]
if (minval(wide, wide > 9) /= huge(wide) .or. minval(wide) /= -1) error stop 'minval'
if (any(minval(wide, 2, wide < 0) /= [-1_16, huge(wide)])) error stop 'along a dimension'
if (maxval(wide - 9) /= -2 .or. maxval(wide - 9, wide > 0) /= -2) error stop 'maxval'
if (maxval(wide(:, 2:wide(1, 1))) /= -huge(wide) - 1) error stop 'of no elements'
if (reduce(flags, differ) .or. .not. reduce(flags(:2), differ)) error stop 'reduce'
contains
pure logical function differ(a, b)
  logical, intent(in) :: a, b
  differ = a .neqv. b
end
end
