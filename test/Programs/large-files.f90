! Offsets and sizes past 2 GiB and 4 GiB. The files are sparse.
implicit none
integer(8), parameter :: places(*) = [2_8**31 + 5, 2_8**32 + 9]
integer(8) :: bytes
integer :: i, n

do i = 1, size(places)
  open (10, file='large.tmp', access='stream', status='replace')
  write (10, pos=places(i)) 1234, 5678
  close (10)
  inquire (file='large.tmp', size=bytes)
  if (bytes /= places(i) + 7) error stop 'the size by name'

  open (10, file='large.tmp', access='stream')
  inquire (10, size=bytes)
  if (bytes /= places(i) + 7) error stop 'the size by unit'
  read (10, pos=places(i)) n
  if (n /= 1234) error stop 'data is lost'
  endfile (10)
  close (10)

  open (10, file='large.tmp', access='stream', position='append')
  inquire (10, pos=bytes)
  if (bytes /= places(i) + 4) error stop 'ENDFILE, then APPEND'
  write (10) 42
  close (10)

  open (10, file='large.tmp', access='direct', recl=4)
  read (10, rec=(places(i) - 1)/4 + 2) n
  if (n /= 42) error stop 'a direct record'
  close (10, status='delete')
end do

open (10, status='scratch', access='direct', recl=12345678901_8)
inquire (10, recl=bytes)
if (bytes /= 12345678901_8) error stop 'a long record'
end
