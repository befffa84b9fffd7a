flags += -fPIC -D_GNU_SOURCE
