# The user's own emcc has the headers that its C library was built with. A side
# module needs code that can be loaded anywhere.
compile := exec emcc
archiver := emar
flags += -D_GNU_SOURCE -fPIC
