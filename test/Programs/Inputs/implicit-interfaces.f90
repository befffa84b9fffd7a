subroutine label(text, n)
  character(*) :: text
  n = len(text)
  return
  entry label_twice(text, other, n)
  n = 2 * len(text) + int(other)
end
subroutine choose(n, *, *)
  return n
end
character(*) function padded(text)
  character(*) :: text
  padded = text // '!'
end
complex(8) function turned(z)
  complex(8) :: z
  turned = z * (0, 1)
end
