"""Takes test programs through the back end of each target that cannot run here."""

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from harness.generators.fir_programs import fir_side
from harness.generators.programs import fortran_side
from harness.runners.execution import NO_DESCRIPTORS
from harness.signatures import generate
from harness.targets import TARGETS
from harness.tools import run

for target in TARGETS:
    if target.runner is not None or target.llc is None or target.variant:
        continue
    is_gpu = target.triple.startswith(("amdgcn", "nvptx"))
    palette = replace(target.plain_palette(), oddities=True) if is_gpu else target.fortran_palette()
    if "aix" in target.triple:  # flang lays out a nested record that starts with a double wrongly.
        palette = replace(palette, scalars=[n for n in palette.scalars if n not in ("f64", "c64")])
    signatures = generate(target.name, palette, 30)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if is_gpu:
            (folder / "a.fir").write_text(fir_side(target, signatures))
            command = [
                "firabi-flang",
                "-fc1",
                "-triple",
                target.triple,
                "-emit-llvm",
                "-o",
                "-",
                "a.fir",
            ]
        else:
            for file, text in zip(("types.f90", "a.f90"), fortran_side(signatures), strict=True):
                (folder / file).write_text(text)
            command = ["firabi-flang", f"--target={target.triple}", "-w"]
            subprocess.run([*command, "-fsyntax-only", "types.f90"], cwd=folder, check=True)
            command += [*NO_DESCRIPTORS, "-S", "-emit-llvm", "-o", "-", "a.f90"]
        assembly = run(["llc", *target.llc], run(command, folder=folder))
        assert "drive_29" in assembly, target.name
        print(target.name, "compiles")
