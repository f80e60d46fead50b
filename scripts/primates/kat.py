"""Known-answer files in the format of NIST's lightweight cryptography project."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from primates.cipher import Cipher, InvalidTag
from primates.errors import UserError
from primates.table import Primitive

FIELDS = ("Count", "Key", "Nonce", "PT", "AD", "CT")
#: NIST's generator takes every length of message and of associated data below this.
NIST_LENGTHS = 33

_FIELD_BY_LOWER_CASE = {field.lower(): field for field in FIELDS}
_HEX = re.compile(r"[0-9a-fA-F]*")


@dataclass(frozen=True)
class Record:
    count: int
    key: bytes
    nonce: bytes
    message: bytes
    ad: bytes
    ciphertext: bytes
    #: Where it starts in the file that it came from.
    line: int = 0

    def __str__(self) -> str:
        strings = (self.key, self.nonce, self.message, self.ad, self.ciphertext)
        values = (self.count, *(string.hex().upper() for string in strings))
        return "".join(f"{f} = {value}\n" for f, value in zip(FIELDS, values, strict=True)) + "\n"


def generate(primitive: Primitive) -> Iterator[Record]:
    """NIST's records, and then, if a block is longer than those reach, the edges of blocks."""
    block = primitive.block_bytes
    edges = (0, block - 1, block, block + 1, 2 * block, 2 * block + 1, 3 * block + 1)
    lengths = list(product(range(NIST_LENGTHS), repeat=2))
    lengths += [pair for pair in product(edges, repeat=2) if max(pair) >= NIST_LENGTHS]
    key, nonce = bytes(range(primitive.key_bytes)), bytes(range(primitive.nonce_bytes))
    cipher = Cipher(primitive.name, key, allow_weak=True)
    for count, (message_length, ad_length) in enumerate(lengths, 1):
        message, ad = bytes(range(message_length)), bytes(range(ad_length))
        yield Record(count, key, nonce, message, ad, cipher.encrypt(nonce, message, ad))


def difference(primitive: Primitive, record: Record) -> str | None:
    """How the record differs from the primitive's answer, or None if it does not."""
    for field, value, size in (
        ("Key", record.key, primitive.key_bytes),
        ("Nonce", record.nonce, primitive.nonce_bytes),
    ):
        if len(value) != size:
            return f"its {field} has {len(value)} bytes, but {primitive.name} takes {size}"
    cipher = Cipher(primitive.name, record.key, allow_weak=True)
    right = cipher.encrypt(record.nonce, record.message, record.ad)
    if record.ciphertext != right:
        return _ciphertext_difference(record.ciphertext, right, primitive)
    try:
        if cipher.decrypt(record.nonce, right, record.ad) == record.message:
            return None
    except InvalidTag:
        pass
    return "its CT does not decrypt to its PT"


def _ciphertext_difference(given: bytes, right: bytes, primitive: Primitive) -> str:
    if len(given) != len(right):
        how = f"its CT has {len(given)} bytes, not {len(right)}"
    else:
        first = next(i for i in range(len(right)) if given[i] != right[i])
        part = "body" if first < len(right) - primitive.tag_bytes else "tag"
        how = f"its CT first differs at byte {first}, in the {part}"
    return f"{how}\n  file:     {given.hex().upper()}\n  expected: {right.hex().upper()}"


def parse(content: bytes) -> list[Record]:
    """Every record of a file. Anything else but blanks, # comments and [headings] is an error."""
    # As in JSON, the text starts with ASCII, which tells UTF-8 from PowerShell's UTF-16.
    text = content.decode(json.detect_encoding(content), errors="replace")
    records = [_record(fields) for fields in _group(re.split(r"\r*\n|\r", text))]
    if not records:
        raise UserError("it has no records")
    return records


@dataclass
class _Field:
    line: int
    value: str


def _group(lines: Sequence[str]) -> Iterator[dict[str, _Field]]:
    """The fields of each record. A record starts at its Count, and hex may run over lines."""
    fields: dict[str, _Field] = {}
    open_field = None
    for number, line in enumerate(lines, 1):
        squeezed = "".join(line.partition("#")[0].replace("\ufeff", "").split())
        written, equals, value = squeezed.partition("=")
        name = _FIELD_BY_LOWER_CASE.get(written.lower()) if equals else None
        if not squeezed or (squeezed[0], squeezed[-1]) == ("[", "]"):
            continue
        if name is None:
            if open_field is None or not _HEX.fullmatch(squeezed):
                raise UserError(
                    f"line {number}: expected one of {', '.join(FIELDS)} and '=', "
                    f"not '{line.strip()[:40]}'"
                )
            open_field.value += squeezed
            continue
        if name == "Count" and fields:
            yield fields
            fields = {}
        if name in fields:
            raise UserError(f"line {number}: a second {name} before the next Count")
        fields[name] = _Field(number, value)
        open_field = None if name == "Count" else fields[name]
    if fields:
        yield fields


def _record(fields: dict[str, _Field]) -> Record:
    start = min(field.line for field in fields.values())
    if missing := [name for name in FIELDS if name not in fields]:
        raise UserError(f"line {start}: the record has no {', '.join(missing)}")
    if not re.fullmatch(r"[0-9]{1,18}", fields["Count"].value):
        raise UserError(f"line {fields['Count'].line}: Count is not a number")
    key, nonce, message, ad, ciphertext = (_bytes(name, fields[name]) for name in FIELDS[1:])
    return Record(int(fields["Count"].value), key, nonce, message, ad, ciphertext, start)


def _bytes(name: str, field: _Field) -> bytes:
    if not _HEX.fullmatch(field.value):
        stray = _HEX.sub("", field.value)[0]
        raise UserError(f"line {field.line}: {name} has '{stray}', which is not a hex digit")
    if len(field.value) % 2:
        raise UserError(f"line {field.line}: {name} has an odd number of hex digits")
    return bytes.fromhex(field.value)
