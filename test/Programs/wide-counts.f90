! Counts and sizes keep all their bits where a pointer has fewer.
use iso_c_binding
integer(8), volatile :: last = 3000000000_8, vast = 2_8**32 + 16
integer(1), allocatable :: bytes(:)
real(8), pointer :: square(:, :)
integer :: reversed(3) = [1, 2, 3], count, status
integer(8) :: i
count = 0
do i = 1, last, 1000000
  count = count + 1
end do
if (count /= 3000) error stop 'iterations'
call take(reversed(3:1:-1))
if (kind(c_sizeof(count)) /= c_size_t .or. c_sizeof(reversed) /= 12) error stop 'c_sizeof'
if (c_size_t == 4) then
  allocate (bytes(vast), stat=status)
  if (status == 0 .or. allocated(bytes)) error stop 'allocatable'
  allocate (square(65536, 8192), stat=status)
  if (status == 0) error stop 'pointer'
end if
contains
  subroutine take(x)
    integer :: x(:)
    if (size(x) /= 3 .or. x(3) /= 1 .or. lbound(x, 1) /= 1) error stop 'descriptor'
  end
end
