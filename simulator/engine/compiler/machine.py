"""This machine's processor, and loading machine code into this process."""

import platform
from typing import Any

import llvmlite.binding as llvm


def describe_processor() -> tuple[str, str, str]:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system.
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def has_feature(name: str) -> bool:
    return f"+{name}" in describe_processor()[2].split(",")


def deposits_bits_quickly() -> bool:
    """Whether it has x86's PDEP. AMD's took hundreds of cycles before Zen 3."""
    return has_feature("bmi2") and describe_processor()[1] not in ("bdver4", "znver1", "znver2")


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, processor, features = describe_processor()
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(
        cpu=processor,
        features=features,
        opt=3,
        reloc="static" if target.name.startswith("x86") else "default",
        codemodel="jitdefault",
        jit=True,
    )


def load_object(code: bytes) -> Any:
    """An LLVM execution engine. The code's addresses are good for as long as it lives."""
    engine = llvm.create_mcjit_compiler(
        llvm.parse_assembly(""),
        target_machine(),
        # On 64-bit Arm, LLVM's own memory manager can put sections out of each other's reach.
        use_lmm=platform.machine().lower() in ("arm64", "aarch64"),
    )
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine
