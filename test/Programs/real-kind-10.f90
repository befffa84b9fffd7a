! flang alone cannot link most functions of a REAL(10). The digits are MPFR's.
! targets: x86_64-* i686-*
real(10), volatile :: two = 2, x(3) = [0.5, -200.0, 1e30]
complex(10), volatile :: i = (0, 1)
integer, volatile :: n = -7
real(10) :: drawn(200)
complex(10) :: pairs(3)
character(40) :: text
call expect(sqrt(two), 1.41421356237309504880168872421_10)
call expect(sin(two), 0.90929742682568169539601986591_10)
call expect(two**x(1), 1.41421356237309504880168872421_10)
call expect(aimag(log(i)), 1.57079632679489661923132169163_10)
call expect(abs(i + 1), 1.41421356237309504880168872421_10)
if (two**n /= 1 / 128._10 .or. two**2 /= 4 .or. (2 * i)**n /= i / 128) error stop 'powers'
if (abs(x(2)) /= 200) error stop 'abs'
if (nint(-x(1)) /= -1 .or. floor(-x(1), 8) /= -1) error stop 'rounding'
if (any(out_of_range(x, 1_2, .true.) .neqv. [.false., .false., .true.])) error stop 'out_of_range'
! It is 2 * exp(900), to far more digits than these.
if (abs(log(erfc_scaled(-15 * two) / 2) - 900) > 1e-12) error stop 'erfc_scaled'
call random_number(drawn)
if (any(drawn < 0 .or. drawn >= 1) .or. abs(sum(drawn) - 100) > 25) error stop 'random_number'
! On i686 it has twelve bytes, and I/O must not touch the next four.
pairs = (7, 9)
text = '(1.5,2.5) 0.25'
read (text, *) pairs(2), drawn(1)
write (text, '(7f5.2)') pairs, drawn(1)
if (text /= ' 7.00 9.00 1.50 2.50 7.00 9.00 0.25' .or. drawn(2) == 0) error stop 'I/O'
contains
subroutine expect(actual, wanted)
  real(10) :: actual, wanted
  if (abs(actual - wanted) > 2 * spacing(wanted)) error stop 'a function'
end
end
