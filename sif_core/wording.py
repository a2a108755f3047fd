"""Wording that messages share."""


def scientific(value: float) -> str:
    """0.001 as "1e-3", 0.00025 as "2.5e-4", 0.5 as "0.5"."""
    if value >= 0.1 or value == 0:
        return f"{value:.3g}"
    mantissa, exponent = f"{value:.2e}".split("e")
    return f"{float(mantissa):g}e{int(exponent)}"


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
