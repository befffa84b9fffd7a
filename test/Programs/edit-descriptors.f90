! Formatted and converted I/O of every kind is the same in either byte order.
program edit_descriptors
  implicit none
  character(140) :: text

  call integers
  call logicals
  call reals
  call text_in_numbers
  call wide_characters
  call converted
contains
  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) error stop what//': '//trim(text)
  end subroutine

  subroutine integers
    character(*), parameter :: limits = &
      '127 32767 2147483647 9223372036854775807 170141183460469231731687303715884105727'
    character(*), parameter :: forms(*) = ['(5b130)', '(5o130)', '(5z130)']
    character(650) :: long
    integer(1) :: a
    integer(2) :: b
    integer(4) :: c
    integer(8) :: d
    integer(16) :: e
    integer :: i
    text = limits
    read (text, *) a, b, c, d, e
    call check(a == huge(a) .and. b == huge(b) .and. c == huge(c) .and. d == huge(d) .and. &
      e == huge(e), 'integer input')
    write (text, '(*(i0,1x))') a, b, c, d, e
    call check(text == limits, 'integer output')
    write (text, '(*(z0,1x))') a - 15_1, b - 15_2, c - 15, d - 15, e - 15
    call check(text == '70 7FF0 7FFFFFF0 7FFFFFFFFFFFFFF0 7'//repeat('F', 30)//'0', 'Z output')
    do i = 1, size(forms)
      write (long, forms(i)) -2_1, -300_2, -70000, -2_8**40, -2_16**100
      read (long, forms(i)) a, b, c, d, e
      call check(a == -2 .and. b == -300 .and. c == -70000 .and. d == -2_8**40 .and. &
        e == -2_16**100, forms(i))
    end do
    text = '101'
    read (text, '(i3,t1,b3,t1,o3,t1,z3,t1,z3)') a, b, c, d, e
    call check(a == 101 .and. b == 5 .and. c == 65 .and. d == 257 .and. e == 257, 'short fields')
    inquire (6, number=a, recl=d)
    inquire (6, number=b)
    call check(a == 6 .and. b == 6 .and. d > 0, 'INQUIRE of short integers')
  end subroutine

  subroutine logicals
    logical(1) :: a, as(2)
    logical(2) :: b, bs(2)
    logical(4) :: c, cs(2)
    logical(8) :: d, ds(2)
    namelist /group/ a, b, c, d
    text = 'T T T T F T F T F T F T'
    read (text, *) a, b, c, d, as, bs, cs, ds
    call check(all([integer(8) :: transfer(a, 0_1), transfer(b, 0_2), transfer(c, 0_4), &
      transfer(d, 0_8), transfer(as(2), 0_1), transfer(bs(2), 0_2), transfer(cs(2), 0_4), &
      transfer(ds(2), 0_8)] == 1), 'the bits of logicals')
    write (text, '(*(l1))') a, b, c, d, as, bs, cs, ds
    call check(text == 'TTTTFTFTFTFT', 'logical output')
    text = '&group a=F b=F c=F d=F /'
    read (text, nml=group)
    call check(logical(.not. (a .or. b .or. c .or. d), 4), 'logicals in a namelist')
    inquire (6, opened=b, exist=d)
    call check(transfer(b, 0_2) == 1 .and. transfer(d, 0_8) == 1, 'INQUIRE of logicals')
  end subroutine

  subroutine reals
    use iso_c_binding, only: c_long_double
    integer, parameter :: widest = max(c_long_double, 8)
    real(2) :: half
    real :: single
    real(8) :: double
    real(widest) :: long, third
    complex(8) :: z
    text = '1.5 0.1 0.1 (1,-2)'
    read (text, *) half, single, double, z
    write (text, '(3(z0,1x),2f4.1)') half, single, double, z
    call check(text == '3E00 3DCCCCCD 3FB999999999999A  1.0-2.0', 'the bits of reals')
    read (text, '(5x,z8,1x,z16)') single, double
    call check(single == 0.1 .and. double == 0.1d0, 'Z input of reals')
    write (text, '(es26.17e3)') huge(double)
    call check(adjustl(text) == '1.79769313486231571E+308', 'decimal digits')
    third = 1/3.0_widest
    write (text, *) third
    read (text, *) long
    call check(long == third, 'the widest real')
    write (text, '(z40)') third
    read (text, '(z40)') long
    call check(long == third .and. index(text, ' 3F') > 0, 'Z of the widest real')
  end subroutine

  subroutine text_in_numbers
    integer :: n
    integer(16) :: long
    real(8) :: x
    text = 'abcdefghijklmnop'
    read (text, '(a4,t1,a8,t1,a16)') n, x, long
    call check(transfer(n, '1234') == 'abcd' .and. transfer(x, '12345678') == 'abcdefgh', 'A input')
    write (text, '(a2,a,a)') n, x, long
    call check(text == 'ababcdefghabcdefghijklmnop', 'A output')
  end subroutine

  subroutine wide_characters
    character(12, 2) :: two, two_read
    character(12, 4) :: four, four_read
    integer(1) :: bytes(6)
    integer :: n
    write (two, '(a,i3,a)') 'ab', 42, char(937, 2)
    write (four, '(a,i3,a)') 'ab', 42, char(937, 2)
    call check(two == 2_'ab 42'//char(937, 2) .and. four == 4_'ab 42'//char(937, 4), 'wide output')
    read (two, '(a2,i3,t1,a,t1,a)') text, n, two_read, four_read
    call check(text == 'ab' .and. n == 42 .and. two_read == two .and. four_read == four, 'from kind 2')
    read (four, '(a2,i3,t1,a,t1,a)') text, n, two_read, four_read
    call check(text == 'ab' .and. n == 42 .and. two_read == two .and. four_read == four, 'from kind 4')
    read (two, *) text, four_read
    call check(text == 'ab' .and. four_read == 4_'42'//char(937, 4), 'a list from kind 2')

    open (10, file='utf8.tmp', encoding='utf-8', status='replace')
    write (10, '(2a)') char(937, 2), char(int(z'1F600'), 4)
    rewind (10)
    read (10, '(2a1)') two, four
    close (10)
    call check(two == char(937, 2) .and. four == char(int(z'1F600'), 4), 'UTF-8 input')
    open (10, file='utf8.tmp', access='stream')
    read (10) bytes
    close (10)
    write (text, '(6z2)') bytes
    call check(text == 'CEA9F09F9880', 'UTF-8 output')
  end subroutine

  ! The bytes of one record, with its two markers.
  function written(order)
    character(*), intent(in) :: order
    character(:), allocatable :: written
    integer(1) :: bytes(22)
    integer(2) :: n
    complex :: z
    character(1, 4) :: letter
    open (10, file='order.tmp', form='unformatted', convert=order, status='replace')
    write (10) 258_2, (1., 2.), 4_'A'
    rewind (10)
    read (10) n, z, letter
    close (10)
    call check(n == 258 .and. z == (1., 2.) .and. letter == 4_'A', order)
    open (10, file='order.tmp', access='stream')
    read (10) bytes
    close (10)
    write (text, '(22z2.2)') bytes
    written = trim(text)
  end function

  subroutine converted
    character(*), parameter :: big = '0000000E01023F80000040000000000000410000000E'
    character(*), parameter :: little = '0E00000002010000803F00000040410000000E000000'
    integer(2), volatile :: one = 1
    call check(written('big_endian') == big, 'CONVERT= to big')
    call check(written('little_endian') == little, 'CONVERT= to little')
    call check(written('native') == merge(little, big, transfer(one, 0_1) == 1), 'no conversion')
    call check(written('swap') == merge(big, little, transfer(one, 0_1) == 1), 'CONVERT=SWAP')
  end subroutine
end program
