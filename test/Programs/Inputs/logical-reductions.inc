block
  logical(k), volatile :: m(2, 2), t
  integer, volatile :: numbers(2, 2)
  integer(k) :: bits(2)
  m = reshape([logical(k) :: .true., .false., .true., .true.], [2, 2])
  t = .true.
  numbers = reshape([1, 2, 3, 4], [2, 2])
  if (all(m) .or. .not. any(m) .or. count(m) /= 3 .or. .not. parity(m)) error stop 'whole masks'
  if (any(transfer(all(m, 1), bits) /= [0, 1])) error stop 'ALL'
  if (any(transfer(any(m, 2), bits) /= [1, 1])) error stop 'ANY'
  if (any(transfer(parity(m, 1), bits) /= [1, 0])) error stop 'PARITY'
  if (any(count(m, 2, kind=k) /= [2, 1])) error stop 'COUNT'
  if (any(transfer(matmul(m, m(:, 1)), bits) /= [1, 0])) error stop 'MATMUL'
  if (any(transfer(matmul(transpose(m), .not. m(:, 1)), bits) /= [0, 1])) error stop 'TRANSPOSE'
  if (.not. dot_product(m(:, 1), m(:, 2))) error stop 'DOT_PRODUCT'
  if (any(findloc(m, .false., kind=k) /= [2, 1])) error stop 'FINDLOC'
  if (any(findloc(m, t, 1, back=.true., kind=k) /= [1, 2])) error stop 'FINDLOC along a dimension'
  if (sum(numbers, m) /= 8 .or. product(numbers, t) /= 24) error stop 'SUM and PRODUCT'
  if (any(maxval(numbers, 1, m) /= [1, 4]) .or. any(sum(numbers, 1, t) /= [3, 7])) error stop 'DIM='
  if (any(minloc(numbers, 2, m, kind=k) /= [1, 2])) error stop 'MINLOC'
  if (any(maxloc(numbers, t, kind=k) /= [2, 2])) error stop 'MAXLOC'
  if (any(pack(numbers, m) /= [1, 3, 4]) .or. size(pack(numbers, t)) /= 4) error stop 'PACK'
  if (sum(unpack([10, 20, 30], m, numbers)) /= 62) error stop 'UNPACK'
  if (any(cshift(numbers, [1_k, 0_k]) /= reshape([2, 1, 3, 4], [2, 2]))) error stop 'CSHIFT'
  if (any(transfer(eoshift(m(:, 1), 1_k, t), bits) /= [0, 1])) error stop 'EOSHIFT'
  if (any(index(['aba', 'aba'], 'a', m(:, 1), kind=k) /= [3, 1])) error stop 'INDEX'
end block
