! A seed gives the same numbers everywhere: those of Park, Miller and
! Stockmeyer's generator, which multiplies by 48271 modulo 2**31 - 1.
implicit none
integer(8), parameter :: modulus = 2_8**31 - 1
integer(8) :: expected
integer :: seed(1), i
real :: x(100), again(100)
real(8) :: wide(1000)

call random_seed(put=[12345])
call random_number(x)
expected = 12345
do i = 1, size(x)
  if (abs(x(i) - real(expected, 8)/2.0_8**31) > 1e-7) error stop 'the sequence'
  expected = mod(48271*expected, modulus)
end do
call random_seed(get=seed)
if (seed(1) /= expected) error stop 'the state'

! A seed is taken as 64 bits with no sign, and 2**64 is 4 modulo 2**31 - 1.
call random_seed(put=[-50])
call random_number(x(1))
if (abs(x(1) - mod(48271*(modulus + 4 - 50), modulus)/2.0_8**31) > 1e-7) error stop 'a negative seed'

call random_init(repeatable=.true., image_distinct=.false.)
call random_number(x)
call random_init(repeatable=.true., image_distinct=.false.)
call random_number(again)
if (any(x /= again)) error stop 'RANDOM_INIT does not repeat'
call random_number(wide)
if (any(wide < 0 .or. wide >= 1) .or. abs(sum(wide)/size(wide) - 0.5) > 0.05) error stop 'REAL(8)'
end
