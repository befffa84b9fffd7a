! The runtime calls REDUCE's operation as the target's C would, for every type.
#define NAME check_integer_1
#define WHAT 'integer(1)'
#define T integer(1)
#define U 1_1
#include "Inputs/reduce.inc"

#define NAME check_integer_16
#define WHAT 'integer(16)'
#define T integer(16)
#define U 2_16**80
#include "Inputs/reduce.inc"

#define NAME check_real_2
#define WHAT 'real(2)'
#define T real(2)
#define U 1._2
#include "Inputs/reduce.inc"

#define NAME check_real_widest
#define WHAT 'real(widest)'
#define T real(widest)
#define U 1._widest
#include "Inputs/reduce.inc"

#define NAME check_complex_2
#define WHAT 'complex(2)'
#define T complex(2)
#define U (1._2,2._2)
#include "Inputs/reduce.inc"

#define NAME check_complex_4
#define WHAT 'complex(4)'
#define T complex(4)
#define U (1.,2.)
#include "Inputs/reduce.inc"

#define NAME check_complex_8
#define WHAT 'complex(8)'
#define T complex(8)
#define U (1d0,2d0)
#include "Inputs/reduce.inc"

#define NAME check_complex_widest
#define WHAT 'complex(widest)'
#define T complex(widest)
#define U (1._widest,2._widest)
#include "Inputs/reduce.inc"

call check_integer_1
call check_integer_16
call check_real_2
call check_real_widest
call check_complex_2
call check_complex_4
call check_complex_8
call check_complex_widest
end
