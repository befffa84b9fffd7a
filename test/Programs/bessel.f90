! The values at 2 are from Abramowitz and Stegun's tables 9.1 and 9.4.
implicit none
real(8), parameter :: j(0:2) = [0.2238907791d0, 0.5767248078d0, 0.3528340286d0]
real(8), parameter :: y(0:2) = [0.5103756726d0, -0.1070324315d0, -0.6174081042d0]
real, volatile :: x = 2
real(8), volatile :: d = 2
if (any(abs([bessel_j0(x), bessel_j1(x), bessel_jn(2, x)] - j) > 1e-6)) error stop 'J'
if (any(abs([bessel_y0(x), bessel_y1(x), bessel_yn(2, x)] - y) > 1e-6)) error stop 'Y'
if (any(abs(bessel_jn(0, 2, x) - j) + abs(bessel_yn(0, 2, x) - y) > 1e-6)) error stop 'orders'
if (any(abs([bessel_j0(d), bessel_j1(d), bessel_jn(2, d)] - j) > 1e-9)) error stop 'J, kind 8'
if (any(abs([bessel_y0(d), bessel_y1(d), bessel_yn(2, d)] - y) > 1e-9)) error stop 'Y, kind 8'
end
