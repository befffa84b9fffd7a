#include "Stubs.h"

#include <stddef.h>

/// In `stub`, \+ is its number.
#define EACH(stub) ".rept ${1:c}\n" stub "\n.endr\n"

const Stubs abiX86_64Stubs = {EACH("movl $$\\+, %r10d\n{disp32} jmp ${0:P}"),
                              11, NULL};

const Stubs abiX86_32Stubs = {EACH("movl $$\\+, %ecx\n{disp32} jmp ${0:P}"), 10,
                              NULL};

const Stubs abiAArch64Stubs = {EACH("mov x15, #\\+\nb $0"), 8, NULL};

/// Older processors have no 16-bit constants.
#define ARM_NUMBER "mov r12, #(\\+ & 0xff)\norr r12, r12, #(\\+ & 0xff00)\n"

const Stubs abiArmStubs = {EACH(ARM_NUMBER "b $0\n.p2align 4"), 16, NULL};

/// With hard float, LLVM has no register for `nest`. Linux leaves TPIDRURW to
/// the program, and no ABI gives it a use.
const Stubs abiArmLinuxStubs = {
    EACH(ARM_NUMBER "mcr p15, 0, r12, c13, c0, 2\nb $0\n.p2align 4"), 16,
    "mrc p15, 0, $0, c13, c0, 2"};

const Stubs abiRISCVStubs = {
    ".option push\n.option norelax\n.option norvc\n" EACH(
        "lui t2, %hi(\\+)\naddi t2, t2, %lo(\\+)\ntail $0") ".option pop",
    16, NULL};

const Stubs abiLoongArchStubs = {
    EACH("lu12i.w $$r21, \\+ >> 12\nori $$r21, $$r21, \\+ & 0xfff\nb $0"), 12,
    "move $0, $$r21"};

/// A function's address is that of a descriptor, whose third word its callers
/// load into r11 (ELFv1 3.2.5). The naked function's own is stub 0.
const Stubs abiELFv1Stubs = {
    "1: b $0\nnop\n.pushsection .opd, \"aw\"\n" EACH(
        ".quad 1b, .TOC.@tocbase, \\+ + 1") ".popsection",
    24, NULL};

/// Callers put the stub's address in r12, from which comes the TOC
/// (ELFv2 2.3.2).
const Stubs abiELFv2Stubs = {
    "1:\n" EACH("li 11, \\+\nb 2f") "2: sldi 0, 11, 3\nsub 12, 12, 0\n"
                                    "addis 2, 12, (.TOC. - 1b)@ha\naddi 2, 2, "
                                    "(.TOC. - 1b)@l\nb $0\nnop",
    8, NULL};

const Stubs abiSystemZStubs = {EACH("lghi %r1, \\+\nsar %a2, %r1\njg $0"), 14,
                               "ear $0, %a2"};

const Stubs abiSparcStubs = {
    EACH("sethi \\+ >> 10, %g1\nba $0\nwr %g1, \\+ & 0x3ff, %y"), 12,
    "rd %y, $0"};

/// A function finds its globals from its own address, in $25.
const Stubs abiMipsStubs = {
    ".set noreorder\n1:\n" EACH(
        "b 2f\nori $$2, $$0, \\+") "2: mtlo $$2\n"
                                   "dsll $$2, $$2, 3\ndsubu $$25, $$25, $$2\n"
                                   "lui $$2, %hi(%neg(%gp_rel(1b)))\ndaddu "
                                   "$$2, $$2, $$25\n"
                                   "daddiu $$2, $$2, %lo(%neg(%gp_rel(1b)))\n"
                                   "ld $$25, %got_disp($0)($$2)\njr $$25\nnop",
    8, "mflo $0"};
