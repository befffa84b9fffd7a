! OPEN, CLOSE, INQUIRE and positioning do the same on every system.
program files
  implicit none
  integer :: status, n, bytes
  character(80) :: text

  call statuses
  call positions
  call scratch
  call direct
  call unformatted
  call stream
  call line_endings
contains
  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) error stop what
  end subroutine

  logical function exists(name)
    character(*), intent(in) :: name
    inquire (file=name, exist=exists)
  end function

  integer function size_of(name)
    character(*), intent(in) :: name
    inquire (file=name, size=size_of)
  end function

  subroutine statuses
    logical :: opened
    open (10, file='a.tmp', status='old', iostat=status, iomsg=text)
    call check(status > 0 .and. index(text, 'No such file') > 0, 'OLD opens what is not there')
    call check(size_of('a.tmp') == -1, 'what is not there has a size')
    open (10, file='a.tmp', status='new', access='stream')
    write (10) 'abcde'
    inquire (file='a.tmp', opened=opened, number=n)
    call check(opened .and. n == 10, 'INQUIRE by name')
    open (11, file='a.tmp', iostat=status)
    call check(status > 0, 'one file on two units')
    close (10)
    call check(size_of('a.tmp') == 5, 'the size of a closed file')
    open (10, file='a.tmp', status='new', iostat=status)
    call check(status > 0, 'NEW opens what is there')
    open (10, file='a.tmp', access='direct', recl=3, iostat=status)
    if (status == 0) close (10)
    call check(exists('a.tmp'), 'an OPEN that fails deletes the file')
    open (10, file='a.tmp', status='old', access='stream', action='read')
    inquire (10, size=bytes, action=text)
    call check(bytes == 5 .and. text == 'READ', 'the size of a file just opened')
    write (10, iostat=status) 'x'
    call check(status > 0, 'a write to a unit for reading')
    close (10)
    open (10, file='a.tmp', status='unknown', action='write')
    close (10, status='keep')
    call check(size_of('a.tmp') == 5, 'UNKNOWN or KEEP loses data')
    inquire (file='a.tmp', readwrite=text)
    call check(text == 'YES', 'READWRITE=')
    open (10, file='a.tmp', status='replace')
    close (10)
    call check(size_of('a.tmp') == 0, 'REPLACE keeps data')
    open (newunit=n, file='a.tmp')
    close (n, status='delete')
    call check(.not. exists('a.tmp'), 'DELETE keeps the file')
    write (77, *) 1
    close (77)
    call check(exists('fort.77'), 'a unit that was not opened')
    open (10, file='no folder/a.tmp', iostat=status)
    call check(status > 0, 'a file in no folder')
  end subroutine

  subroutine positions
    open (10, file='with space.tmp', status='replace')
    write (10, '(i0)') 1, 22, 333
    close (10)
    open (10, file='with space.tmp', position='append')
    inquire (10, position=text)
    call check(text == 'APPEND', 'POSITION=')
    write (10, '(i0)') 4444
    backspace (10)
    backspace (10)
    read (10, *) n
    call check(n == 333, 'BACKSPACE after APPEND')
    read (10, *) n
    call check(n == 4444, 'APPEND')
    inquire (10, position=text)
    call check(text == 'APPEND', 'POSITION= at the end')
    read (10, *, iostat=status) n
    call check(is_iostat_end(status), 'the end of a file')
    rewind (10)
    read (10, *) n
    read (10, *) n
    endfile (10)
    close (10)
    call check(count_lines() == 2, 'ENDFILE does not truncate')
    open (10, file='with space.tmp', position='rewind')
    write (10, '(i0)') 5
    close (10)
    call check(count_lines() == 1, 'a sequential write does not truncate')
  end subroutine

  integer function count_lines()
    open (10, file='with space.tmp')
    do count_lines = 0, 9
      read (10, *, iostat=status)
      if (status /= 0) exit
    end do
    close (10)
  end function

  subroutine scratch
    logical :: named
    open (10, status='scratch')
    open (11, status='scratch', form='unformatted')
    write (10, *) 10
    write (11) 11
    rewind (10)
    rewind (11)
    read (10, *) n
    read (11) bytes
    inquire (10, named=named)
    call check(n == 10 .and. bytes == 11 .and. .not. named, 'scratch files')
    close (10)
    close (11)
  end subroutine

  subroutine direct
    open (10, file='direct.tmp', access='direct', recl=4, status='replace')
    write (10, rec=3) 3
    write (10, rec=1) 1
    close (10)
    call check(size_of('direct.tmp') == 12, 'the size of a direct file')
    open (10, file='direct.tmp', access='direct', recl=4)
    read (10, rec=3) n
    inquire (10, nextrec=bytes)
    call check(n == 3 .and. bytes == 4, 'a direct read')
    read (10, rec=4, iostat=status) n
    call check(status /= 0, 'a record past the last')
    close (10)
    open (10, file='direct.tmp', access='direct', recl=3, form='formatted', status='replace')
    write (10, '(i3)', rec=1) 1, 22
    read (10, '(i3)', rec=2) n
    close (10)
    call check(n == 22, 'a formatted direct read')
    call check(size_of('direct.tmp') == 6, 'a formatted direct file has line endings')
  end subroutine

  subroutine unformatted
    integer :: id, values(20000), i
    open (10, file='records.tmp', form='unformatted', status='replace', asynchronous='yes')
    write (10, asynchronous='yes', id=id) [(i, i=1, size(values))]
    wait (10, id=id)
    write (10) 7
    close (10)
    call check(size_of('records.tmp') == 4*size(values) + 20, 'the size of records')
    open (10, file='records.tmp', form='unformatted', position='append')
    backspace (10)
    backspace (10)
    read (10) values
    read (10) n
    call check(all(values == [(i, i=1, size(values))]) .and. n == 7, 'unformatted records')
    close (10)
  end subroutine

  ! Text mode on Windows would change line feeds, and stop at control-Z.
  subroutine stream
    character(256) :: given, found
    given = transfer([(char(n), n=0, 255)], given)
    open (10, file='bytes.tmp', access='stream', status='replace')
    write (10) given
    close (10)
    call check(size_of('bytes.tmp') == 256, 'bytes are added')
    open (10, file='bytes.tmp', access='stream')
    read (10) found
    call check(found == given, 'bytes are changed')
    write (10, pos=11) 'x'
    inquire (10, pos=n)
    call check(n == 12, 'POS=')
    endfile (10)
    close (10)
    call check(size_of('bytes.tmp') == 11, 'ENDFILE on a stream')
  end subroutine

  subroutine line_endings
    open (10, file='lines.tmp', access='stream', status='replace')
    write (10) 'dos', char(13), char(10), 'unix', char(10), 'none'
    close (10)
    open (10, file='lines.tmp')
    read (10, '(a)', advance='no', size=n, iostat=status) text
    call check(text == 'dos' .and. n == 3 .and. is_iostat_eor(status), 'a line of DOS')
    read (10, '(a)') text
    call check(text == 'unix', 'a line of Unix')
    read (10, '(a)') text
    call check(text == 'none', 'a line with no end')
    close (10)
    open (10, file='lines.tmp', recl=3, status='replace')
    write (10, '(a)') 'abc'
    write (10, '(a)', iostat=status) 'abcdef'
    call check(status > 0, 'a record longer than RECL=')
    close (10)
  end subroutine
end program
