"""Emits what the C++ in front-end.test calls, and runs the two on each target."""

import ctypes
import sys
from dataclasses import replace
from pathlib import Path

from harness.generators.emitted_programs import Module, llvm_call
from harness.library import Operand
from harness.runners.execution import HERE, Build, launch, link
from harness.signatures import CRecord, Field, Scalar, Signature, parse
from harness.targets import EMITTED_VARIANTS, TARGETS
from harness.tools import in_parallel, llvm, run

POINTER, LIST = Scalar("ptr"), Scalar("va_list")
OBJECT = CRecord((Field(POINTER), Field(Scalar("i32"))), no_copy=True)
OWN = Operand(None, True)
MUST_TAIL = 2


def handles(*values):
    return (ctypes.c_void_p * len(values))(*values)


def arguments_of(module, signature):
    count = len(signature.arguments)
    return [
        Operand(module.build("Argument", module.plan(signature), i, OWN), True)
        for i in range(count)
    ]


def define_logged(module):
    signature = Signature((POINTER,), Scalar("i32"), named=1)
    module.define("logged", signature)
    operands, started = arguments_of(module, signature), module.build("VaStart")
    callee, result = Signature((POINTER, LIST), Scalar("i32")), Operand()
    module.call(
        module.declare("relayList", callee), callee, [*operands, Operand(started, True)], result
    )
    module.build("VaEnd", started)
    module.build("Return", module.plan(signature), result)


def lower(module, signature, result, is_tail):
    plan, operands = module.plan(signature), arguments_of(module, signature)
    parameters = (ctypes.c_void_p * module.core.api.firabiPlanGetNumParameters(plan))()
    given = ((Operand * len(operands))(*operands), ctypes.byref(result), is_tail, parameters)
    return module.core.ask(
        module.api.firabiLLVMLowerArguments, module.builder, plan, *given
    ), parameters


def raise_result(module, signature, call, result):
    module.core.ask(
        module.api.firabiLLVMRaiseResult, module.builder, module.plan(signature), call, result
    )


def define_jump(module, signature):
    module.define("jump", signature)
    callee = module.declare("step", signature)
    result = Operand(module.build("ResultAddress", module.plan(signature)), True)
    own, parameters = lower(module, signature, result, True)
    call = llvm_call(
        "BuildCall2", module.builder, own, callee, ctypes.addressof(parameters), len(parameters), ""
    )
    llvm_call("SetTailCallKind", call, MUST_TAIL)
    raise_result(module, signature, call, None)
    is_void = llvm_call("TypeOf", call) == llvm_call("VoidTypeInContext", module.context)
    llvm_call("BuildRet", module.builder, 0 if is_void else call)


def define_guarded(module, signature):
    """It invokes, with a bundle, and tells `cleanUp` of an exception that passes through."""
    plain, builder, result = Signature((), None), module.builder, Operand()
    module.define("guarded", signature)
    function = module.declare("guarded", signature)
    personality = module.declare("__gxx_personality_v0", plain)
    llvm_call("SetPersonalityFn", function, personality)
    normal, unwind = (
        llvm_call("AppendBasicBlockInContext", module.context, function, "") for _ in "12"
    )
    own, parameters = lower(module, signature, result, False)
    bundles = handles(llvm_call("CreateOperandBundle", "deopt", 5, 0, 0))
    call = llvm_call(
        "BuildInvokeWithOperandBundles",
        builder,
        own,
        module.declare("mayThrow", signature),
        ctypes.addressof(parameters),
        len(parameters),
        normal,
        unwind,
        ctypes.addressof(bundles),
        1,
        "",
    )
    llvm_call("PositionBuilderAtEnd", builder, normal)
    raise_result(module, signature, call, ctypes.byref(result))
    module.build("Return", module.plan(signature), result)
    llvm_call("PositionBuilderAtEnd", builder, unwind)
    pair = handles(llvm_call("TypeOf", function), llvm_call("Int32TypeInContext", module.context))
    caught = llvm_call("StructTypeInContext", module.context, ctypes.addressof(pair), 2, 0)
    pad = llvm_call("BuildLandingPad", builder, caught, personality, 0, "")
    llvm_call("SetCleanup", pad, 1)
    module.call(module.declare("cleanUp", plain), plain, [], Operand())
    llvm_call("BuildResume", builder, pad)


def try_target(tools, source, target):
    folder = Path(target.name.replace(":", "-")).absolute()
    folder.mkdir()
    module, is_host = Module(tools, target), target.name == "x86_64-linux-gnu"
    # Under 32-bit MSVC only a result may be such a record.
    objects = (OBJECT,) * (target.triple != "i686-pc-windows-msvc")
    module.forward("relayObject", "takeObject", Signature((Scalar("f64"), *objects), OBJECT))
    module.forward("relayList", "takeList", Signature((POINTER, LIST), Scalar("i32")))
    define_logged(module)
    if is_host:
        define_jump(module, parse("{f32, f32, i64}, i32 -> {i64, i64, f64}"))
        define_guarded(module, parse("{i64, i64, f64}, i32 -> {f32, f32, i64}"))
    model = ["-relocation-model=pic"] * (is_host or target.triple.startswith("mips"))
    emitted = run([llvm("opt"), "-S"], module.finish())
    # No back end takes a bundle that it does not know, and this one only with a statepoint.
    assert ('[ "deopt"() ]' in emitted) == is_host
    run(
        [llvm("llc"), *model, "-filetype=obj", "-o", folder / "emitted.o"],
        emitted.replace('[ "deopt"() ]', ""),
    )
    build = Build(
        replace(target, clang=(*target.clang, *["-fno-exceptions"] * (not is_host))), [], folder
    )
    compiled = build.compile_c("clang", [source, *[HERE / "freestanding.c"] * (not target.gcc)])
    program = link(target, [folder / "emitted.o", *compiled, *["-lstdc++"] * is_host], folder)
    return f"{target.name}: {launch(target, program).strip()}"


def main(tools, source):
    plain = [t for t in (*TARGETS, *EMITTED_VARIANTS) if t.runner is not None and not t.attribute]
    # clang has no C++ for the Intel MCU.
    targets = [target.for_emitter() for target in plain if "iamcu" not in target.triple]
    print("\n".join(in_parallel(lambda target: try_target(tools, source, target), targets)))


main(*(Path(word).absolute() for word in sys.argv[1:]))
