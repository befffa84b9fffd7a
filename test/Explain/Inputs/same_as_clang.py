"""Usage: same_as_clang.py TRIPLE HEADER [FEATURE]. The functions are named f0, f1 and so on."""

import sys

from harness.oracles.llvm_ir import read_prototypes
from harness.tools import llvm, run

triple, header, *features = sys.argv[1:]
chosen = [f"--target={triple}", *(f"--target-features={each}" for each in features)]
explained = run(["firabi", "explain", *chosen, "--format=llvm", header])
ours = read_prototypes(explained, "declare")
uses = f'#include "{header}"\nvoid *uses[] = {{{", ".join(f"f{i}" for i in ours)}}};'
options = [f"--target={triple}", "-nogpulib", "-w", "-S", "-emit-llvm", "-xc", "-", "-o-"]
options += [f"-m{each[1:]}" for each in features]
theirs = read_prototypes(run([llvm("clang"), *options], uses), "declare")
wrong = [f"clang:  {theirs[i]}\nfirabi: {ours[i]}" for i in ours if ours[i] != theirs[i]]
sys.exit("\n".join(wrong) or not ours)
