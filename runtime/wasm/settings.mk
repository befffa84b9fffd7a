# Its wrappers for C, which flang never calls, declare their callees wrongly.
unused := complex-reduction.c
