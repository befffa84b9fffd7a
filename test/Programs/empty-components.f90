! The runtime finds components by the front end's offsets, which must be the code's.
type holder
  integer(1) :: first = 1
  real(8) :: none(0)
  integer(1) :: second = 2
  integer, allocatable :: list(:)
end type
type small
  integer(1) :: first
  real(8) :: none(0)
  integer(1) :: second
end type
type(holder), allocatable :: a(:), b(:)
type(small) :: s(2)
character(20) :: line = '&g s(2)%second=7 /'
namelist /g/ s
s%second = 0
read (line, nml=g)
if (any(s%second /= [0, 7])) error stop 'namelist'
if (storage_size(s) / 8 /= loc(s(2)) - loc(s(1))) error stop 'size'
allocate (a(2))
a(2)%list = [4, 5]
b = a
if (b(2)%second /= 2 .or. any(b(2)%list /= [4, 5])) error stop 'copy'
end
