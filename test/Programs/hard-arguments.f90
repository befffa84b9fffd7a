! Arguments at which some C libraries go wrong. The compiler folds the expected
! values with its own arithmetic or the host's library.
use ieee_arithmetic
implicit none
real(8), parameter :: below_half = nearest(0.5d0, -1d0), angles(*) = [3.141592653589793d0, 1d22]
complex(8), parameter :: zs(*) = [(0d0, 80.5d0), (-27d0, 705d0), (1d-30, 1d-30), (2d0, -0.5d0), &
  (-80.5d0, 2d0), (1d0, 1d-9), (2.5d0, 1d22)]
real(8), volatile :: x, y, both(2)
real, volatile :: single
complex(8), volatile :: z(size(zs))
complex, volatile :: short(size(zs))

x = below_half
single = nearest(0.5, -1.)
if (anint(x) /= 0 .or. nint(x) /= 0 .or. nint(-x, 8) /= 0 .or. nint(single) /= 0) error stop 'below a half'
x = -2.5d0
if (anint(x) /= -3 .or. nint(x) /= -3) error stop 'a tie'

! (1 + e)(1 - e) is 1 - e**2, and a tie is broken by a term far below it.
x = 1 + epsilon(x)
y = 1 - epsilon(x)
if (ieee_fma(x, y, -1d0) /= -epsilon(x)**2) error stop 'FMA cancels'
x = 1 + 2d0**(-26)
y = 1 + 2d0**(-27)
if (ieee_fma(x, y, 1d-300) /= 1 + 3*2d0**(-27) + 2d0**(-52)) error stop 'FMA above a tie'
if (ieee_fma(x, y, -1d-300) /= 1 + 3*2d0**(-27)) error stop 'FMA below a tie'
single = 1 + 2.**(-12)
if (ieee_fma(single, single, 1e-30) /= 1 + 2.**(-11) + 2.**(-23)) error stop 'FMA of REAL(4)'

both = angles
call compare(cmplx(sin(both), kind=8), cmplx(sin(angles), kind=8), 'SIN')
call compare(cmplx(cos(both), sin(both), 8), cmplx(cos(angles), sin(angles), 8), 'COS and SIN')
x = 1.000001d0
y = -1d5
call compare([complex(8) :: acosh(x), x**y], [complex(8) :: acosh(1.000001d0), 1.000001d0**(-1d5)], 'near 1')
x = 1d22
y = -1000.5d0
if (gamma(x) <= huge(x) .or. gamma(y) /= 0) error stop 'GAMMA'
single = -1e-30
if (abs(log_gamma(single) - 69.07755) > 1e-3) error stop 'LOG_GAMMA'

z = zs
short = cmplx(zs, kind=4)
call compare(acos(z), acos(zs), 'ACOS')
call compare(asin(z), asin(zs), 'ASIN')
call compare(atan(z), atan(zs), 'ATAN')
call compare(acosh(z), acosh(zs), 'ACOSH')
call compare(asinh(z), asinh(zs), 'ASINH')
call compare(atanh(z), atanh(zs), 'ATANH')
call compare(tan(z(:6)), tan(zs(:6)), 'TAN')
call compare(tanh(z), tanh(zs), 'TANH')
call compare(cosh(z), cosh(zs), 'COSH')
call compare(sinh(z), sinh(zs), 'SINH')
call compare(cos(z(:6)), cos(zs(:6)), 'COS')
call compare(sin(z(:6)), sin(zs(:6)), 'SIN')
call compare(exp(z), exp(zs), 'EXP')
call compare(log(z), log(zs), 'LOG')
if (.not. all(abs(asinh(short) - asinh(zs)) <= 1e-5*abs(asinh(zs)))) error stop 'ASINH of kind 4'
if (.not. all(abs(tan(short(:6)) - tan(zs(:6))) <= 1e-5*abs(tan(zs(:6))))) error stop 'TAN of kind 4'
contains
  subroutine compare(found, expected, what)
    complex(8), intent(in) :: found(:), expected(:)
    character(*), intent(in) :: what
    if (.not. all(abs(found - expected) <= 16*epsilon(x)*abs(expected))) error stop what
  end subroutine
end
