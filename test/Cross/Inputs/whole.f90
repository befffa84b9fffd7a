! Uses each large part of the runtime, and calls C. It prints the same on every
! target.
module zoo
  implicit none
  type, abstract :: animal
    character(:), allocatable :: name
  contains
    procedure(counter), deferred :: legs
  end type
  abstract interface
    integer function counter(self)
      import
      class(animal), intent(in) :: self
    end function
  end interface
  type, extends(animal) :: centipede
    integer, allocatable :: segments(:)
  contains
    procedure :: legs
    final :: bury
  end type
  integer :: burials = 0
contains
  integer function legs(self)
    class(centipede), intent(in) :: self
    legs = 2*sum(self%segments)
  end function
  subroutine bury(self)
    type(centipede), intent(inout) :: self
    burials = burials + 1
  end subroutine
end module

program whole
  implicit none
  call records
  call objects
  call arrays
  call files
  call closure(5)
contains
  subroutine records
    use iso_c_binding
    type, bind(c) :: reading
      real(c_float) :: level
      integer(c_long) :: count
    end type
    interface
      type(reading) function amplify(r, gain) bind(c)
        import
        type(reading), value :: r
        complex(c_float_complex), value :: gain
      end function
    end interface
    print '(a, f6.1, i4)', 'record:', amplify(reading(1.5, -7), (4.0, 2.0))
  end subroutine

  subroutine objects
    use zoo
    class(animal), allocatable :: first, second
    allocate (centipede :: first)
    first%name = trim('Ada  ')//repeat('!', 2)
    select type (first)
    type is (centipede)
      first%segments = [3, 4, 5]
    end select
    allocate (second, source=first)
    deallocate (first)
    print '(2a, 2i3)', 'object: ', second%name, second%legs(), burials
  end subroutine

  subroutine arrays
    use iso_fortran_env, only: integer_kinds
    real(8), allocatable :: a(:, :)
    complex(8), allocatable :: z(:)
    integer :: i
    a = reshape([(i, i=1, 6)], [2, 3])
    z = [(1, 2), (3, -1)]
    print '(a, 4f6.1, 2i2)', 'arrays:', matmul(a, transpose(a)), maxloc(cshift(a, 1, 2))
    print '(a, 4f6.1)', 'complex:', product(z), dot_product(z, z(2:1:-1))
    print '(a, *(i3))', 'kinds:', (integer_kinds(i), i=1, size(z) + 2)
  end subroutine

  subroutine files
    integer :: unit, n, status
    integer(8) :: ticks
    real :: x
    character(40) :: text
    namelist /settings/ n, x
    text = '&settings n=-12, x=2.5e-1 /'
    read (text, settings)
    open (newunit=unit, status='scratch', form='unformatted')
    write (unit) n, x
    rewind (unit)
    n = 0
    read (unit) n, x
    read (unit, iostat=status) n
    close (unit)
    call system_clock(ticks)
    print '(a, i4, es10.2, 2l2)', 'file:', n, x, is_iostat_end(status), ticks > 0
  end subroutine
end program

subroutine closure(offset)
  integer :: offset
  call apply(shifted)
contains
  integer function shifted(n)
    shifted = n + offset
  end function
  subroutine apply(f)
    integer, external :: f
    print '(a, i3)', 'closure:', f(37)
  end subroutine
end subroutine
