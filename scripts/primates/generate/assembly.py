"""The kernels of primates.assembly as C headers."""

from primates.assembly import avr, thumb
from primates.c_text import header
from primates.spec import ROW_SHIFTS


def files() -> dict[str, str]:
    result: dict[str, str] = {}
    for level in ROW_SHIFTS:
        for name, body in (
            ("opt32/thumb_round", thumb.round_header(level)),
            ("opt8/avr_mix", avr.mix_header(level)),
            ("opt8/avr_round", avr.round_header(level)),
        ):
            result |= header(f"generated/{name}{level}.h", "assembly", body)
    return result
