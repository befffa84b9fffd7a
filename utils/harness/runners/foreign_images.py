"""Runs a freestanding program for macOS or MSVC on Linux, in an ELF file of its segments.

Its code is what LLVM makes for the real system. Only its three system calls are Linux's.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.targets import Target
from harness.tools import llvm, run

PAGE = 0x1000


class Segment(NamedTuple):
    address: int
    size: int
    data: bytes


def _read_mach_o(image: bytes) -> tuple[int, list[Segment]]:
    segments: list[Segment] = []
    entry, at = 0, 32
    for _ in range(struct.unpack_from("<I", image, 16)[0]):
        command, length = struct.unpack_from("<II", image, at)
        if command == 0x19:  # LC_SEGMENT_64
            address, size, offset, stored = struct.unpack_from("<4Q", image, at + 24)
            segments += [Segment(address, size, image[offset : offset + stored])] * bool(address)
        elif command == 0x80000028:  # LC_MAIN
            entry = struct.unpack_from("<Q", image, at + 8)[0]
        at += length
    return segments[0].address + entry, segments


def _read_pe(image: bytes) -> tuple[int, list[Segment]]:
    header = struct.unpack_from("<I", image, 0x3C)[0]
    count, optional = struct.unpack_from("<H12xH", image, header + 6)
    entry, base = struct.unpack_from("<I4xQ", image, header + 40)
    base >>= 32 * (image[header + 25] == 1)  # PE32 has one more field, and a short base.
    first = header + 24 + optional + 8
    rows = (struct.unpack_from("<4I", image, first + 40 * i) for i in range(count))
    return base + entry, [
        Segment(base + address, size, image[offset : offset + min(size, stored)])
        for size, address, stored, offset in rows
    ]


def _write_elf(target: Target, entry: int, segments: Sequence[Segment]) -> bytes:
    start, end = segments[0].address, segments[-1].address + segments[-1].size
    memory = bytearray(end - start)
    for address, _, data in segments:
        memory[address - start : address - start + len(data)] = data
    machine = {"x86_64": 62, "i686": 3}.get(target.triple.partition("-")[0], 183)
    load = (PAGE, start, start, len(memory), len(memory))
    if target.is_64_bit:
        header = struct.pack("<HHIQQQIHHH6x", 2, machine, 1, entry, 64, 0, 0, 64, 56, 1)
        header += struct.pack("<II6Q", 1, 7, *load, PAGE)
    else:
        header = struct.pack("<HHIIIIIHHH6x", 2, machine, 1, entry, 52, 0, 0, 52, 32, 1)
        header += struct.pack("<8I", 1, *load, 7, PAGE)
    identity = struct.pack("4sBBB9x", b"\x7fELF", 1 + target.is_64_bit, 1, 1)
    return (identity + header).ljust(PAGE, b"\0") + memory


def link_foreign(target: Target, objects: Sequence[Path], program: Path) -> None:
    if "apple" in target.triple:
        options = [
            "-arch",
            target.triple.partition("-")[0],
            "-platform_version",
            "macos",
            "11",
            "11",
        ]
        run(
            [
                llvm("ld64.lld"),
                *options,
                "-no_fixup_chains",
                "-e",
                "_start",
                *objects,
                "-o",
                program,
            ]
        )
    else:
        options = ["/entry:start", "/subsystem:console", "/nodefaultlib", "/safeseh:no"]
        run([llvm("lld-link"), *options, *objects, f"/out:{program}"])
    read = _read_mach_o if "apple" in target.triple else _read_pe
    program.write_bytes(_write_elf(target, *read(program.read_bytes())))
    program.chmod(0o755)
