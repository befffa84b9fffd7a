! Powers with an INTEGER(16) operand, against repeated multiplication.
! options: -funsigned
integer(16), volatile :: base = -3, count = 79, vast = huge(0_16), one = 1
integer(1), volatile :: few = 70
unsigned(16), volatile :: odd = 3u_16, even = 2u_16, most = huge(0u_16)
real(8), volatile :: x = -1, half = 0.5
complex(8), volatile :: unit = (0, 1)
integer(16) :: product
integer :: i
product = 1
do i = 1, 79
  product = product * base
  if (i == 70 .and. base**few /= product) error stop 'a narrow exponent'
end do
if (base**count /= product .or. (-3)**count /= product) error stop 'integer'
if (base**(-count) /= 0 .or. (-one)**vast /= -1 .or. (-one)**(-vast + 1) /= 1) error stop 'edges'
if (odd**most * odd /= 1u_16 .or. even**most /= 0u_16) error stop 'unsigned'
if (half**(-3 * one) /= 8 .or. x**vast /= -1 .or. x**(vast - 1) /= 1) error stop 'real'
if (half**(one * 2_16**64) /= 0 .or. half**(-one * 2_16**64) <= huge(x)) error stop 'vast'
if (unit**vast /= (0, -1) .or. unit**(-vast) /= (0, 1)) error stop 'complex'
end
