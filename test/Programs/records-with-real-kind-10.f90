! flang alone takes such a type for 16 bytes in descriptors and allocations.
! targets: x86_64-* i686-*
type reading
  real(10) :: level
  integer(1) :: flags(3)
  integer :: count
end type
type(reading) :: fixed(3)
type(reading), allocatable :: grown(:)
fixed = [(reading(i, 1, 10 * i), i = 1, 3)]
grown = fixed
call expect(fixed)
call expect(grown)
call expect([grown(1), fixed(2:)])
contains
  subroutine expect(readings)
    type(reading) :: readings(:)
    if (any(readings%count /= [10, 20, 30]) .or. any(readings%level /= [1, 2, 3])) error stop
  end
end
