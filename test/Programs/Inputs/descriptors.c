// Reads Fortran's descriptors, and makes one for it.
#include "ISO_Fortran_binding.h"

int describes(const CFI_cdesc_t *array, int which) {
  const CFI_type_t types[] = {
      CFI_type_int,    CFI_type_long, CFI_type_size_t, CFI_type_int_fast16_t,
      CFI_type_double, CFI_type_cptr, CFI_type_Bool};
  const size_t sizes[] = {sizeof(int),          sizeof(long),   sizeof(size_t),
                          sizeof(int_fast16_t), sizeof(double), sizeof(void *),
                          sizeof(_Bool)};
  return array->type == types[which] && array->elem_len == sizes[which] &&
         array->rank == 1 && array->dim[0].extent == 2 &&
         array->dim[0].sm == -2 * (CFI_index_t)sizes[which];
}

int total(CFI_cdesc_t *array);

int total_from_c(void) {
  int values[] = {1, 2, 3, 4, 5, 6};
  void *addresses[2] = {0};
  CFI_CDESC_T(2) whole, part;
  CFI_cdesc_t *all = (CFI_cdesc_t *)&whole;
  CFI_cdesc_t *some = (CFI_cdesc_t *)&part;
  const CFI_index_t extents[] = {2, 3};
  const CFI_index_t strides[] = {1, 2};
  if (CFI_establish(all, (void *)addresses, CFI_attribute_other, CFI_type_cptr,
                    0, 1, extents) ||
      all->elem_len != sizeof(void *) ||
      CFI_establish(all, values, CFI_attribute_other, CFI_type_int, 0, 2,
                    extents) ||
      CFI_establish(some, NULL, CFI_attribute_other, CFI_type_int, 0, 2,
                    NULL) ||
      CFI_section(some, all, NULL, NULL, strides))
    return -1;
  return total(some);
}

int allocate_in_c(CFI_cdesc_t *array) {
  int status = CFI_allocate(array, (CFI_index_t[]){-1}, (CFI_index_t[]){3}, 0);
  if (!status)
    *(double *)CFI_address(array, (CFI_index_t[]){2}) = 0.5;
  return status;
}
