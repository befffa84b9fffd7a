module shapes
  type shape
  end type
  type, extends(shape) :: circle
    real :: radius = 2
  end type
  type, extends(circle) :: ring
  end type
  type, extends(shape) :: grid(k)
    integer, kind :: k
  end type
contains
  subroutine make(which, made)
    integer :: which
    class(shape), allocatable :: made
    if (which == 1) allocate (circle :: made)
    if (which == 2) allocate (ring :: made)
    if (which == 3) allocate (grid(4) :: made)
  end
  logical function is_circle(thing)
    class(*) :: thing
    select type (thing)
    type is (circle)
      is_circle = .true.
    class default
      is_circle = .false.
    end select
  end
end
