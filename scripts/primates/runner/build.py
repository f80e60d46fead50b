"""Compiles and links through the cache. Sources are given as contents, so nothing goes stale."""

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files as package_files
from pathlib import Path

from primates.runner import cache
from primates.runner.compilers import Compiler
from primates.runner.sources import CXX_SUFFIXES, Implementation, top_level_sources
from primates.submission import write_files

TIMEOUT_SECONDS = 600
_EXTRA_HEADER = re.compile(rb"crypto_(?:u?int(?:8|16|32|64)|verify_(?:8|16|32))\.h")
_COMPLAINT = re.compile(r"error:|undefined reference|multiple definition", re.IGNORECASE)

#: The macros that SUPERCOP predefines. The namespace leaves the two functions their plain names.
SUPERCOP_MACROS = (
    "-DSUPERCOP",
    "-DCRYPTO_NAMESPACETOP=crypto_aead",
    "-DCRYPTO_NAMESPACE(name)=crypto_aead_##name",
    "-D_CRYPTO_NAMESPACE(name)=_crypto_aead_##name",
    "-DCRYPTO_SHARED_NAMESPACE(name)=crypto_aead_##name",
    "-D_CRYPTO_SHARED_NAMESPACE(name)=_crypto_aead_##name",
    "-DCRYPTO_ALIGN(n)=__attribute__((aligned(n)))",
)


class BuildError(Exception):
    """The compiler or the linker refused `source`. The exception's text is what it said."""

    def __init__(self, source: str, output: str) -> None:
        super().__init__(output)
        self.source = source

    @property
    def summary(self) -> str:
        """The line that says most."""
        lines = [line.strip() for line in str(self).splitlines() if line.strip()] or [""]
        return next((line for line in lines if _COMPLAINT.search(line)), lines[0])


class MissingCxxError(BuildError):
    """The sources are C++, and the compiler has no C++ driver installed."""


@dataclass(frozen=True)
class Objects:
    paths: tuple[Path, ...]
    #: What the compiler said about each source that it was not silent on.
    warnings: Mapping[str, str]
    cxx: bool


def c_files(*names: str) -> dict[str, bytes]:
    """Files from the runner's folder c/, such as cycles.h."""
    return {name: (package_files("primates.runner") / "c" / name).read_bytes() for name in names}


def contract_headers() -> dict[str, bytes]:
    """The headers that SUPERCOP gives an implementation."""
    return c_files("crypto_aead.h", "crypto_declassify.h")


def with_headers(implementation: Implementation) -> dict[str, bytes]:
    """Its files, the contract's headers, and whatever else of SUPERCOP's it is seen to use."""
    files = implementation.files | contract_headers()
    text = b"\n".join(implementation.files.values())
    for name in set(_EXTRA_HEADER.findall(text)):
        files.setdefault(name.decode(), c_files("crypto_extras.h")["crypto_extras.h"])
    if re.search(rb"crypto_aead_[A-Z]+BYTES", text):
        sizes = re.findall(rb"define\s+CRYPTO_([A-Z]+BYTES[^\r\n]*)", files["api.h"])
        files["crypto_aead.h"] += b"".join(b"#define crypto_aead_%s\n" % size for size in sizes)
    return files


def stage(files: Mapping[str, bytes]) -> Path:
    """A folder in the cache that holds exactly these files. It must not be written to."""
    return cache.entry(sorted(files.items()), lambda folder: write_files(files, folder))


def compile_files(
    compiler: Compiler, files: Mapping[str, bytes], flags: Sequence[str] = ()
) -> Objects:
    """Compiles the top-level sources among `files`; the others can be included."""
    staged = stage(files)
    sources = top_level_sources(files)

    def fill(folder: Path) -> None:
        for source in sources:
            command = [_driver(compiler, source.endswith(CXX_SUFFIXES)), *compiler.flags, *flags]
            # Relative names keep local paths out of messages; ./ keeps a name from being a flag.
            name = source if source[0].isalnum() else f"./{source}"
            command += ["-Wfatal-errors", "-I.", "-c", name, "-o", str(folder / f"{source}.o")]
            (folder / f"{source}.log").write_text(_run(command, staged, source), encoding="utf-8")

    built = cache.entry((compiler.command, compiler.predefined, staged.name, tuple(flags)), fill)
    said = {source: (built / f"{source}.log").read_text(encoding="utf-8") for source in sources}
    return Objects(
        paths=tuple(built / f"{source}.o" for source in sources),
        warnings={source: text for source, text in said.items() if text},
        cxx=any(source.endswith(CXX_SUFFIXES) for source in sources),
    )


def compile_implementation(
    compiler: Compiler, implementation: Implementation, flags: Sequence[str] = ()
) -> Objects:
    """Objects that define crypto_aead_encrypt and crypto_aead_decrypt, built as SUPERCOP would."""
    return compile_files(compiler, with_headers(implementation), (*SUPERCOP_MACROS, *flags))


def link(compiler: Compiler, parts: Sequence[Objects], flags: Sequence[str] = ()) -> Path:
    """Links a program, or with -shared a library, and returns its path."""
    objects = [path for part in parts for path in part.paths]
    driver = _driver(compiler, any(part.cxx for part in parts))

    def fill(folder: Path) -> None:
        inputs = [os.path.relpath(path, folder) for path in objects]
        _run([driver, *compiler.flags, *inputs, *flags, "-o", "program"], folder, "link")

    return cache.entry((compiler.command, objects, tuple(flags)), fill) / "program"


def _driver(compiler: Compiler, cxx: bool) -> str:
    program = compiler.cxx_program if cxx else compiler.program
    if program is None:
        raise MissingCxxError("", f"it is C++, and {compiler.name} has no C++ compiler beside it")
    return program


def _run(command: Sequence[str], folder: Path, source: str) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise BuildError(source, f"error: not done after {TIMEOUT_SECONDS} seconds") from None
    if done.returncode != 0:
        raise BuildError(source, done.stdout or f"error: exit status {done.returncode}")
    return done.stdout
