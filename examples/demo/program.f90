! A whole program that calls octave.c. It stops with an error if a value is wrong.
program demo
  use iso_c_binding, only: c_float, c_float_complex
  implicit none

  type, bind(c) :: wave
    complex(c_float_complex) :: amplitude
    real(c_float) :: frequency
  end type

  interface
    type(wave) function octave(w) bind(c)
      import
      type(wave), value :: w
    end function
  end interface

  type(wave) :: w

  w = octave(wave((3, -4), 440))
  print '(a, 2f5.1, a, f0.1, a)', 'C returns amplitude', w%amplitude, ' at ', w%frequency, ' Hz'
  if (w%amplitude /= (1.5, -2) .or. w%frequency /= 880) error stop 'A value is wrong.'
  print '(a)', 'Every value is right.'
end program
