"""A strategy that spoils a file in a few places."""

from hypothesis import strategies as st

SPLINTERS = [*(bytes([byte]) for byte in b'"\\,;\t\r\n\0\xff-.9<>{}[]'), b"", b"1e999", b"\xef\xbb\xbf", b"\\ud800"]


@st.composite
def damaged(draw, original, keeps_length=False):
    data = bytearray(original)
    for _ in range(draw(st.integers(0, 3))):
        start, splinter = draw(st.integers(0, len(data))), draw(st.sampled_from(SPLINTERS) | st.binary(max_size=4))
        data[start : start + (len(splinter) if keeps_length else draw(st.integers(0, 6)))] = splinter
    return bytes(data)
