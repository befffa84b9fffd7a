! The program runs itself, to see arguments, pipes, time zones, seeds and exit
! statuses from the outside. QEMU's programs cannot start each other.
! targets: x86_64-*
implicit none
character(300) :: self, mode, text
integer :: status, code, length, now(8), attempt
real(8) :: numbers(2)
character(5) :: zone

call get_command_argument(0, self)
call get_command_argument(1, mode)
select case (mode)
case ('arguments')
  if (command_argument_count() /= 3) error stop 'the count of arguments'
  call get_command_argument(2, text, length)
  if (text /= 'two words' .or. length /= 9) error stop 'a quoted argument'
  call get_command_argument(3, text)
  if (text /= '*') error stop 'a quoted pattern'
  call get_command(text)
  if (index(text, ' arguments two words *') == 0) error stop 'the whole command'
case ('double')
  read (*, *) code
  print *, 2*code
  read (*, *, iostat=status) code
  if (.not. is_iostat_end(status)) error stop 'the end of a pipe'
case ('zone')
  call date_and_time(zone=zone, values=now)
  print *, zone, now(4)
case ('random')
  call random_init(repeatable=.false., image_distinct=.false.)
  call random_number(numbers(1))
  print *, numbers(1)
case ('stop')
  stop 3, quiet=.true.
case ('detach')
  call execute_command_line('echo 56', wait=.false.)
case default
  if (self(2:2) == ':') self = '"'//trim(self)//'"'
  call run('arguments "two words" "*"')

  call execute_command_line('echo 21 | '//trim(self)//' double > out.tmp')
  open (10, file='out.tmp')
  read (10, *) code
  close (10)
  if (code /= 42) error stop 'a pipe'

  call check_zone('NST3:30', '-0330', -210)
  call check_zone('NPT-5:45', '+0545', 345)

  do attempt = 1, 2
    call run('random')
    read (text, *) numbers(attempt)
  end do
  if (numbers(1) == numbers(2)) error stop 'RANDOM_INIT repeats'

  call execute_command_line(trim(self)//' stop', exitstat=code, cmdstat=status)
  if (code /= 3) error stop 'the status of STOP'

  call run('detach')
  do attempt = 1, 60
    call read_output
    if (text == '56') exit
    call sleep(1)
  end do
  if (text /= '56') error stop 'a command that is not waited for loses its output'
end select
contains
  ! Leaves the first line of the output in `text`.
  subroutine run(arguments)
    character(*), intent(in) :: arguments
    call execute_command_line('cd . && '//trim(self)//' '//arguments//' > out.tmp')
    call read_output
  end subroutine

  subroutine read_output
    text = ''
    open (10, file='out.tmp', action='read')
    read (10, '(a)', iostat=status) text
    close (10)
  end subroutine

  subroutine check_zone(name, expected, minutes)
    character(*), intent(in) :: name, expected
    integer, intent(in) :: minutes
    call putenv('TZ='//name)
    call run('zone')
    read (text, *) zone, code
    if (zone /= expected .or. code /= minutes) error stop 'the zone '//name//' is'//trim(text)
  end subroutine
end
