! Many calls of one host are live at once, each with an internal procedure as an argument.
integer, external :: total
if (total(1000) /= 500500) error stop
end
recursive integer function apply(f)
  integer, external :: f
  apply = f()
end
recursive integer function total(n) result(sum)
  integer, external :: apply
  sum = 0
  if (n > 0) sum = apply(rest)
contains
  recursive integer function rest()
    rest = total(n - 1)
    rest = rest + n
  end
end
