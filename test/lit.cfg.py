"""Run with: lit test [--param build=FOLDER]."""

import os
import subprocess
import sys
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]
root = Path(__file__).resolve().parents[1]
build = Path(lit_config.params.get("build", root / "build")).resolve()
version = (root / "cmake/llvm-version").read_text().strip()
llvm = subprocess.check_output([f"llvm-config-{version}", "--bindir"], text=True).strip()

config.name = "firabi"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".fir", ".f90", ".test"]
# Those in Packages and Wasm run only when they are named.
config.excludes = ["Inputs", "Programs", "Packages", "Wasm"]
if lit_config.params.get("sanitized"):
    config.available_features.add("sanitized")
    # A sanitized build cannot be installed, nor run under a cap on memory.
    config.excludes += ["Install", "Docs", "Limits"]
    # These spend their time in other people's programs.
    config.excludes += ["Cross", "Oracles", "back-ends.test", "cmake.test", "can-fail.test"]
    config.excludes += ["drop-in.test", "kinds.test", "back-end-faults.test", "gcc-abi.test"]
    config.excludes += ["generated.test", "va-arg.test", "front-end.test"]
config.test_source_root = str(root / "test")
config.test_exec_root = str(build / "lit")
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), llvm, os.environ["PATH"]])
config.environment["PYTHONPATH"] = str(root / "utils")
config.environment["FIRABI_VERIFY_EACH"] = "1"
config.environment["HOME"] = str(build)
config.substitutions += [
    ("%root", str(root)),
    ("%build", str(build)),
    ("%python", sys.executable),
    # Checks the exact exit status of a command, and passes its messages on.
    ("%exits", str(root / "test/Inputs/exits.sh")),
    # firabi-opt does not verify its own output.
    ("%verified", "fir-opt"),
]
