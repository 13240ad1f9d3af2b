# Reads a case and prints an answer in the plain format.


def scalars_of(text, description):
    # type: (bytes, list[str]) -> list[bytes]
    return text.split()


def line_of(texts, kind):
    # type: (list[bytes], str) -> bytes
    line = b" ".join(texts)
    is_line = line == line.rstrip() and len(line.splitlines()) <= 1
    if not (is_line if kind == "String" else line.split() == texts):
        raise SystemExit("the plain format cannot carry the answer")
    return line
