! The runtime reads each field of the tables that the compiler makes for a derived type.
module kinds_of_table
  integer :: finals = 0, assignments = 0
  type leaf
    integer :: n = 5
  contains
    final :: finish
    procedure :: assign, show
    generic :: assignment(=) => assign
    generic :: write(formatted) => show
  end type
  type holder
    integer(1) :: first = 1
    character(3) :: text = 'abc'
    real(8) :: grid(2:3, -1:0) = 0.5d0
    type(leaf) :: leaves(2)
    integer, allocatable :: list(:)
    procedure(seven), pointer, nopass :: action => seven
  end type
contains
  integer function seven()
    seven = 7
  end
  impure elemental subroutine finish(this)
    type(leaf), intent(inout) :: this
    finals = finals + this%n
  end
  impure elemental subroutine assign(to, from)
    class(leaf), intent(inout) :: to
    type(leaf), intent(in) :: from
    assignments = assignments + 1
    to%n = from%n + 1
  end
  subroutine show(this, unit, how, widths, status, message)
    class(leaf), intent(in) :: this
    integer, intent(in) :: unit, widths(:)
    character(*), intent(in) :: how
    integer, intent(out) :: status
    character(*), intent(inout) :: message
    write (unit, '(a,2i2)', iostat=status) how, this%n, widths
  end
end

use kinds_of_table
type plain
  integer(1) :: first
  character(3) :: text
  real(8) :: grid(2:3, -1:0)
end type
class(*), allocatable :: any_type(:)
type(holder), allocatable :: a(:)
type(holder) :: b
type(plain) :: p = plain(0, '', 0d0)
character(40) :: line = "&g p%grid(3,-1)=4 p%text='xyz' /"
namelist /g/ p

read (line, nml=g)
if (any(p%grid /= reshape([0, 4, 0, 0], [2, 2])) .or. p%text /= 'xyz') error stop 'bounds and lengths'
allocate (holder :: any_type(2))
select type (any_type)
type is (holder)
  if (any_type(2)%action() /= 7 .or. any_type(2)%text /= 'abc') error stop 'initial values'
end select
deallocate (any_type)
if (finals /= 20) error stop 'finalization'
allocate (a(2))
b%list = [1, 2]
a(2) = b
if (assignments /= 2 .or. any(a(2)%leaves%n /= 6) .or. any(a(2)%list /= [1, 2])) error stop 'assignment'
write (line, '(dt"x"(3))') b%leaves(1)
if (line /= 'DTx 5 3') error stop 'defined output'
end
