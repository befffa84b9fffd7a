! The procedures that flang's runtime offers beyond the standard.
! not-targets: wasm32*
implicit none
character(300) :: text, folder
character(24) :: date
integer :: status, numbers(3)
integer :: target
pointer(address, target)
logical :: exists
integer, external :: ierrno, fnum, mclock, iargc

call create('old.tmp', 1)
call create('new.tmp', 2)
call rename('old.tmp', 'new.tmp', status)
if (status /= 0) error stop 'RENAME does not replace a file'
open (10, file='new.tmp', access='stream')
read (10) status
if (status /= 1) error stop 'RENAME keeps the old data'
if (fnum(10) < 3) error stop 'FNUM'
call fseek(10, -3, 2, status)
if (status /= 0) error stop 'FSEEK'
if (ftell(10) /= 1) error stop 'FTELL'
write (10, pos=5) 5
call flush(10)
close (10)
call rename('old.tmp', 'other.tmp', status)
if (status == 0) error stop 'RENAME of no file'
if (ierrno() /= status) error stop 'IERRNO'

call unlink('new.tmp', status)
inquire (file='new.tmp', exist=exists)
if (status /= 0 .or. exists) error stop 'UNLINK'
call unlink('new.tmp', status)
if (status == 0) error stop 'UNLINK of no file'

call getcwd(folder, status)
if (status /= 0 .or. folder == '') error stop 'GETCWD'
call execute_command_line('mkdir inner')
call chdir('inner  ', status)
call getcwd(text)
if (status /= 0 .or. text(len_trim(folder) + 2:) /= 'inner') error stop 'CHDIR'
call chdir('absent', status)
if (status == 0) error stop 'CHDIR to no folder'

call hostnm(text, status)
if (status /= 0 .or. text == '' .or. index(text, char(0)) > 0) error stop 'HOSTNM'
call putenv('LOGNAME=someone')
call putenv('USERNAME=someone')
call getlog(text)
if (text == '' .or. index(text, char(0)) > 0) error stop 'GETLOG'
if (getpid() <= 0 .or. getuid() < 0 .or. getgid() < 0) error stop 'identities'
if (iargc() /= 0) error stop 'IARGC'
call getarg(0, text)
if (index(text, 'program') == 0) error stop 'GETARG'

call fdate(date)
call date_and_time(text)
if (date(14:14) /= ':' .or. date(21:22) /= text(1:2)) error stop 'FDATE'
if (mclock() < 0) error stop 'MCLOCK'
if (secnds(0.) < 0 .or. secnds(0.) > 90001) error stop 'SECNDS'

address = malloc(8)
if (address == 0) error stop 'MALLOC'
call free(address)
! Park and Miller's generator.
call srand(1)
if (irand(0) /= 16807) error stop 'IRAND'
numbers = [3, 1, 2]
call qsort(numbers, 3, 4, compare)
if (any(numbers /= [1, 2, 3])) error stop 'QSORT'
contains
  subroutine create(name, number)
    character(*), intent(in) :: name
    integer, intent(in) :: number
    open (10, file=name, access='stream')
    write (10) number
    close (10)
  end subroutine

  integer function compare(x, y)
    integer, intent(in) :: x, y
    compare = x - y
  end function
end
