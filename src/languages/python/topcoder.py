# Reads a case and prints an answer as TopCoder's literals.

import re


def scalars_of(text, description):
    # type: (bytes, list[str]) -> list[bytes]
    """Turns literals into scalars, with each array after its count."""
    scalars = []  # type: list[bytes]
    array = 0
    for token in re.findall(br""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}]|[^\s,{}]+""", text):
        if token == b"{":
            array = len(scalars)
        elif token == b"}":
            scalars.insert(array, str(len(scalars) - array).encode())
        elif token[:1] in b"\"'":
            scalars.append(re.sub(br"\\(.)", br"\1", token[1:-1]))
        elif token != description[0].encode():
            scalars.append(token)
    return scalars


def line_of(texts, kind):
    # type: (list[bytes], str) -> bytes
    quote = {"String": b'"', "char": b"'"}.get(kind.rstrip("[]"))
    if quote:
        texts = [quote + text.replace(b"\\", b"\\\\").replace(quote, b"\\" + quote) + quote for text in texts]
    return b"{" + b", ".join(texts[1:]) + b"}" if kind.endswith("[]") else texts[0]
