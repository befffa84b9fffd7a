! A program and its DLL each have a description of a type, and know the two for one.
! targets: *windows*
! library: Inputs/shapes.f90
module others
  type circle
    real :: radius = 2
  end type
end
use shapes
use others, only: namesake => circle
class(shape), allocatable :: made
character(6), parameter :: expected(3) = ['circle', 'round ', 'grid 4']
character(6) :: found
integer :: which
do which = 1, 3
  call make(which, made)
  select type (made)
  type is (circle)
    found = 'circle'
  class is (circle)
    found = 'round'
  type is (grid(8))
    found = 'grid 8'
  type is (grid(4))
    found = 'grid 4'
  class default
    found = 'other'
  end select
  if (found /= expected(which)) error stop found
  if (same_type_as(made, circle()) .neqv. which == 1) error stop 'same type'
  if (extends_type_of(made, circle()) .neqv. which < 3) error stop 'extends'
  deallocate (made)
end do
if (.not. is_circle(circle()) .or. is_circle(ring())) error stop 'in the DLL'
if (is_circle(namesake()) .or. is_circle(2.0)) error stop 'another type'
end
