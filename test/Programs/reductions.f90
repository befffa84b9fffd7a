! The runtime reads logicals and integers of every kind whole, in either byte order.
implicit none
integer(16), volatile :: wide(3)
character(2, 4), volatile :: words(3)

block
  integer, parameter :: k = 1
  include 'Inputs/logical-reductions.inc'
end block
block
  integer, parameter :: k = 2
  include 'Inputs/logical-reductions.inc'
end block
block
  integer, parameter :: k = 4
  include 'Inputs/logical-reductions.inc'
end block
block
  integer, parameter :: k = 8
  include 'Inputs/logical-reductions.inc'
end block

wide = [2_16**100, -3_16, 2_16**64]
if (sum(wide) /= 2_16**100 + 2_16**64 - 3 .or. product(wide(2:)) /= -3*2_16**64) error stop 'SUM'
if (maxval(wide) /= 2_16**100 .or. minval(wide(1:3:2)) /= 2_16**64) error stop 'MAXVAL'
if (findloc(wide, -3, 1) /= 2 .or. minloc(wide, 1, kind=16) /= 2) error stop 'FINDLOC'
if (iany(wide(1:3:2)) /= 2_16**100 + 2_16**64) error stop 'IANY'
if (dot_product(wide(2:), [1_16, 2_16]) /= 2_16**65 - 3) error stop 'DOT_PRODUCT'

words = [char(256, 4)//4_'a', char(255, 4)//4_'z', char(1, 4)//4_' ']
if (maxloc(words, 1) /= 1 .or. minval(words) /= words(3)) error stop 'wide characters'
if (scan(words(1), 4_'a') /= 2 .or. len_trim(words(3)) /= 1) error stop 'wide strings'
end
