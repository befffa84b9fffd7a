! The callee may write its result before it has read its arguments, and LLVM is told that nothing
! else reaches that memory. So an assignment to a variable that the callee can see needs a temporary.
module rows
  use iso_c_binding
  type, bind(c) :: row
    integer(c_int64_t) :: a, b, c, d, e
  end type
  type(row) :: shared
contains
  type(row) function by_value(x) bind(c)
    type(row), value :: x
    by_value%a = x%e; by_value%b = x%d; by_value%c = x%c; by_value%d = x%b; by_value%e = x%a
    x%a = 0
  end
  type(row) function by_reference(x) bind(c)
    type(row), intent(in) :: x
    by_reference%a = x%e; by_reference%b = x%d; by_reference%c = x%c
    by_reference%d = x%b; by_reference%e = x%a
  end
  type(row) function by_name() bind(c)
    by_name%a = shared%e; by_name%b = shared%d; by_name%c = shared%c
    by_name%d = shared%b; by_name%e = shared%a
  end
  ! Its dummy lives in the parameter's memory, and its result in the caller's.
  type(row) function thrice(x) bind(c)
    type(row), value :: x
    x = by_value(x)
    thrice = by_value(x)
    thrice = by_value(thrice)
  end
  subroutine expect(x, first)
    type(row), value :: x
    integer, value :: first
    if (any([x%a, x%b, x%c, x%d, x%e] /= 3 + (first - 3) / 2 * [2, 1, 0, -1, -2])) error stop
  end
end

use rows
type(row) :: local, seen
integer(c_int64_t), volatile :: one = 1
local = row(one, 2, 3, 4, 5)
seen = local
shared = local
local = by_value(local)
call expect(local, 5)
local = thrice(local)
call expect(local, 1)
seen = by_reference(seen)
call expect(seen, 5)
shared = by_name()
call expect(shared, 5)
shared = by_value(shared)
call expect(shared, 1)
end
