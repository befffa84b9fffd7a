! Fits a polynomial to points, by least squares. A web page calls it through fit.mjs.
module polynomials
  use iso_c_binding, only: c_double, c_int
  implicit none
contains
  ! Gives the coefficients, lowest first, and returns the norm of the residuals.
  real(c_double) function fit(n, x, y, degree, coefficients) bind(c)
    integer(c_int), value :: n, degree
    real(c_double), intent(in) :: x(n), y(n)
    real(c_double), intent(out) :: coefficients(0:degree)
    real(c_double), allocatable :: q(:, :), r(:, :)
    integer :: j
    allocate (q(n, 0:degree), r(0:degree, 0:degree), source=0.0_c_double)
    ! Gram and Schmidt's method turns the powers of x into orthonormal columns.
    do j = 0, degree
      r(:j - 1, j) = matmul(x**j, q(:, :j - 1))
      q(:, j) = x**j - matmul(q(:, :j - 1), r(:j - 1, j))
      r(j, j) = norm2(q(:, j))
      q(:, j) = q(:, j) / r(j, j)
    end do
    coefficients = matmul(y, q)
    fit = norm2(y - matmul(q, coefficients))
    do j = degree, 0, -1
      coefficients(j) = (coefficients(j) - sum(r(j, j + 1:) * coefficients(j + 1:))) / r(j, j)
    end do
  end function
end module
