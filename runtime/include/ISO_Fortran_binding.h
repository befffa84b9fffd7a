// Fortran's descriptors for C (Fortran 2018, 18.5), as firabi-flang and its
// runtimes lay them out on every target.
#ifndef CFI_ISO_FORTRAN_BINDING_H_
#define CFI_ISO_FORTRAN_BINDING_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CFI_VERSION 20240719
#define CFI_MAX_RANK 15

typedef unsigned char CFI_rank_t;

// flang's descriptors have 64-bit fields whatever the size of a pointer.
#if __SIZEOF_POINTER__ == 8
typedef ptrdiff_t CFI_index_t;
#define CFI_ELEM_LEN_ size_t elem_len;
#else
typedef long long CFI_index_t;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define CFI_HALVES_ size_t elem_len_high_, elem_len;
#else
#define CFI_HALVES_ size_t elem_len, elem_len_high_;
#endif
#define CFI_ELEM_LEN_                                                          \
  __extension__ union {                                                        \
    long long elem_len_whole_;                                                 \
    __extension__ struct {                                                     \
      CFI_HALVES_                                                              \
    };                                                                         \
  };
#endif

typedef unsigned char CFI_attribute_t;
#define CFI_attribute_other 0
#define CFI_attribute_pointer 1
#define CFI_attribute_allocatable 2

// The compiler stores one code for each kind, so C's types of one size share
// it.
typedef signed char CFI_type_t;
#define CFI_type_other (-1)
#define CFI_type_int8_t 7
#define CFI_type_int16_t 8
#define CFI_type_int32_t 9
#define CFI_type_int64_t 10
#define CFI_type_int128_t 11
#define CFI_INTEGER_(size)                                                     \
  ((size) == 1 ? 7 : (size) == 2 ? 8 : (size) == 4 ? 9 : 10)
#define CFI_type_signed_char CFI_type_int8_t
#define CFI_type_short CFI_type_int16_t
#define CFI_type_int CFI_type_int32_t
#define CFI_type_long CFI_INTEGER_(__SIZEOF_LONG__)
#define CFI_type_long_long CFI_type_int64_t
#define CFI_type_size_t CFI_INTEGER_(__SIZEOF_SIZE_T__)
#define CFI_type_int_least8_t CFI_type_int8_t
#define CFI_type_int_least16_t CFI_type_int16_t
#define CFI_type_int_least32_t CFI_type_int32_t
#define CFI_type_int_least64_t CFI_type_int64_t
#define CFI_type_int_least128_t CFI_type_int128_t
#define CFI_type_int_fast8_t CFI_INTEGER_((int)sizeof(int_fast8_t))
#define CFI_type_int_fast16_t CFI_INTEGER_((int)sizeof(int_fast16_t))
#define CFI_type_int_fast32_t CFI_INTEGER_((int)sizeof(int_fast32_t))
#define CFI_type_int_fast64_t CFI_type_int64_t
#define CFI_type_int_fast128_t CFI_type_int128_t
#define CFI_type_intmax_t CFI_type_int64_t
#define CFI_type_intptr_t CFI_INTEGER_(__SIZEOF_POINTER__)
#define CFI_type_ptrdiff_t CFI_INTEGER_(__SIZEOF_PTRDIFF_T__)
#define CFI_type_half_float 25
#define CFI_type_bfloat 26
#define CFI_type_float 27
#define CFI_type_double 28
#define CFI_type_extended_double 29
#define CFI_type_float128 31
#define CFI_type_half_float_Complex 32
#define CFI_type_bfloat_Complex 33
#define CFI_type_float_Complex 34
#define CFI_type_double_Complex 35
#define CFI_type_extended_double_Complex 36
#define CFI_type_float128_Complex 38
#if __LDBL_MANT_DIG__ == 53
#define CFI_type_long_double CFI_type_double
#define CFI_type_long_double_Complex CFI_type_double_Complex
#elif __LDBL_MANT_DIG__ == 64
#define CFI_type_long_double CFI_type_extended_double
#define CFI_type_long_double_Complex CFI_type_extended_double_Complex
#elif __LDBL_MANT_DIG__ == 113
#define CFI_type_long_double CFI_type_float128
#define CFI_type_long_double_Complex CFI_type_float128_Complex
#else // PowerPC's pair of doubles is no kind of Fortran's.
#define CFI_type_long_double (-2)
#define CFI_type_long_double_Complex (-3)
#endif
#define CFI_type_Bool 39
#define CFI_type_char 40
#define CFI_type_struct 42
#define CFI_type_cptr CFI_type_struct // C_PTR is a derived type.
#define CFI_type_char16_t 43
#define CFI_type_char32_t 44
#define CFI_type_uint8_t 45
#define CFI_type_uint16_t 46
#define CFI_type_uint32_t 47
#define CFI_type_uint64_t 48
#define CFI_type_uint128_t 49

#define CFI_SUCCESS 0
#define CFI_ERROR_BASE_ADDR_NULL 11
#define CFI_ERROR_BASE_ADDR_NOT_NULL 12
#define CFI_INVALID_ELEM_LEN 13
#define CFI_INVALID_RANK 14
#define CFI_INVALID_TYPE 15
#define CFI_INVALID_ATTRIBUTE 16
#define CFI_INVALID_EXTENT 17
#define CFI_INVALID_DESCRIPTOR 18
#define CFI_ERROR_MEM_ALLOCATION 19
#define CFI_ERROR_OUT_OF_BOUNDS 20

typedef struct CFI_dim_t {
  CFI_index_t lower_bound, extent, sm;
} CFI_dim_t;

#define CFI_MEMBERS_                                                           \
  void *base_addr;                                                             \
  CFI_ELEM_LEN_                                                                \
  int version;                                                                 \
  CFI_rank_t rank;                                                             \
  CFI_type_t type;                                                             \
  CFI_attribute_t attribute;                                                   \
  unsigned char extra;

typedef struct CFI_cdesc_t {
  CFI_MEMBERS_
  __extension__ CFI_dim_t dim[];
} CFI_cdesc_t;

#define CFI_CDESC_T(r)                                                         \
  struct {                                                                     \
    CFI_MEMBERS_                                                               \
    CFI_dim_t dim[(r) > 0 ? (r) : 1];                                          \
  }

void *CFI_address(const CFI_cdesc_t *dv, const CFI_index_t subscripts[]);
int CFI_allocate(CFI_cdesc_t *dv, const CFI_index_t lower_bounds[],
                 const CFI_index_t upper_bounds[], size_t elem_len);
int CFI_deallocate(CFI_cdesc_t *dv);
int CFI_establish(CFI_cdesc_t *dv, void *base_addr, CFI_attribute_t attribute,
                  CFI_type_t type, size_t elem_len, CFI_rank_t rank,
                  const CFI_index_t extents[]);
int CFI_is_contiguous(const CFI_cdesc_t *dv);
int CFI_section(CFI_cdesc_t *result, const CFI_cdesc_t *source,
                const CFI_index_t lower_bounds[],
                const CFI_index_t upper_bounds[], const CFI_index_t strides[]);
int CFI_select_part(CFI_cdesc_t *result, const CFI_cdesc_t *source,
                    size_t displacement, size_t elem_len);
int CFI_setpointer(CFI_cdesc_t *result, const CFI_cdesc_t *source,
                   const CFI_index_t lower_bounds[]);

// CFI_type_cptr needs no length, where CFI_type_struct does.
static __inline int CFI_establish_(CFI_cdesc_t *dv, void *base_addr,
                                   CFI_attribute_t attribute, CFI_type_t type,
                                   size_t elem_len, CFI_rank_t rank,
                                   const CFI_index_t extents[]) {
  if (type == CFI_type_cptr && !elem_len)
    elem_len = sizeof(void *);
  return CFI_establish(dv, base_addr, attribute, type, elem_len, rank, extents);
}
#define CFI_establish(...) CFI_establish_(__VA_ARGS__)

#ifdef __cplusplus
}
#endif
#endif
