! This binding is right on 64-bit Linux, and wrong on Windows.
module api
  use iso_c_binding
  implicit none
  type, bind(c) :: span
    type(c_ptr) :: data
    integer(c_size_t) :: length
  end type
  interface
    subroutine count(n) bind(c)
      import
      integer(c_int64_t) :: n
    end subroutine
    real(c_double) function total(values) bind(c)
      import
      type(span), value :: values
    end function
  end interface
end module
