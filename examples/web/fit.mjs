// Calls fit.f90 from JavaScript, in a browser or under Node.

// The Fortran runtime imports WASI's functions. This module needs no files, so
// each reports WASI's error "bad descriptor", and there is no environment.
const wasi = new Proxy(
  { environ_sizes_get: () => 0, environ_get: () => 0 },
  { get: (known, name) => known[name] ?? (() => 8) },
);

// Takes the bytes of fit.wasm, and gives a function of the points and a degree.
export async function load(bytes) {
  const { instance } = await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1: wasi });
  const { memory, malloc, free, fit, _initialize } = instance.exports;
  _initialize();
  return (x, y, degree) => {
    const n = x.length;
    const start = malloc(8 * (2 * n + degree + 1));
    // A view must be made anew after each call, in which memory may grow.
    const view = (first, count) => new Float64Array(memory.buffer, start + 8 * first, count);
    view(0, n).set(x);
    view(n, n).set(y);
    const residual = fit(n, start, start + 8 * n, degree, start + 16 * n);
    const coefficients = Array.from(view(2 * n, degree + 1));
    free(start);
    return { coefficients, residual };
  };
}
