"""Usage: same_as_clang.py TRIPLE HEADER, whose functions are named f0, f1 and so on."""

import sys

from harness.oracles.llvm_ir import read_prototypes
from harness.tools import llvm, run

triple, header = sys.argv[1:]
explained = run(["firabi", "explain", f"--target={triple}", "--format=llvm", header])
ours = read_prototypes(explained, "declare")
uses = f'#include "{header}"\nvoid *uses[] = {{{", ".join(f"f{i}" for i in ours)}}};'
options = [f"--target={triple}", "-nogpulib", "-w", "-S", "-emit-llvm", "-xc", "-", "-o-"]
theirs = read_prototypes(run([llvm("clang"), *options], uses), "declare")
wrong = [f"clang:  {theirs[i]}\nfirabi: {ours[i]}" for i in ours if ours[i] != theirs[i]]
sys.exit("\n".join(wrong) or not ours)
