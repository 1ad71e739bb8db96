"""The facts about this machine that decide a run's bits. None of them needs torch imported."""

import os
import platform
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import numpy as np

from lecture_support.experiment.sources import ROOT
from lecture_support.stage import BadInput, commands

# These make torch, or the maths libraries under it, choose other instructions.
_KERNEL_SWITCHES = (
    "ATEN_CPU_",
    "MKL_CBWR",
    "MKL_ENABLE_",
    "MKL_DEBUG_",
    "ONEDNN_",
    "DNNL_",
    "OPENBLAS_CORETYPE",
    "TORCH_MKLDNN_",
)
_CPU_FIELDS = (
    "model name",
    "vendor_id",
    "cpu family",
    "model",
    "flags",
    "CPU implementer",
    "CPU part",
    "Features",
)


def versions() -> dict[str, str]:
    try:
        torch = metadata.version("torch")
    except metadata.PackageNotFoundError:
        listing = ROOT / "requirements.txt"
        wanted = ["-r", commands.short_path(listing)] if listing.is_file() else ["torch"]
        command = commands.inline(commands.python(), "-m", "pip", "install", *wanted)
        raise BadInput("torch is not installed. Run: {command}", command=command) from None
    return {"Python": platform.python_version(), "torch": torch, "NumPy": np.__version__}


def cpu() -> dict[str, str]:
    """The kind of CPU and system. "model name" is the part for people to read."""
    facts = {"system": platform.system(), "machine": platform.machine()}
    if sys.platform == "linux":
        facts["libc"] = " ".join(platform.libc_ver())
        for line in Path("/proc/cpuinfo").read_text().split("\n\n")[0].splitlines():
            name, _, value = map(str.strip, line.partition(":"))
            if name in _CPU_FIELDS:
                facts[name] = value
    elif sys.platform == "darwin":  # its maths library comes with the system
        facts["release"] = platform.release()
        facts["model name"] = output_of("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string") or ""
    else:
        facts["model name"] = platform.processor()
    return facts


def identity() -> list[object]:
    switches = sorted(item for item in os.environ.items() if item[0].startswith(_KERNEL_SWITCHES))
    return [versions(), cpu(), switches]


def output_of(*command: str) -> str | None:
    """What a command prints, or None if it is missing or fails."""
    try:
        done = subprocess.run(command, input=b"", capture_output=True, check=True, timeout=10)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace").strip()
