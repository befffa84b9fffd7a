C     Text keeps its order in memory, in DATA and as an argument.
      integer word
      double precision wide
      character*8 line
      data word/4Habcd/, wide/6Hijklmn/
      write (line, '(a4)') word
      if (line .ne. 'abcd') error stop 'integer'
      write (line, '(a8)') wide
      if (line .ne. 'ijklmn') error stop 'real'
      call take(2Hxy)
      contains
      subroutine take(n)
      integer n
      if (transfer(n, 'four') .ne. 'xy  ') error stop 'argument'
      end subroutine
      end
