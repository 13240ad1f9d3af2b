def main(source, name):
    # type: (bytes, str) -> None
    eval(compile(source, "solution.py", "exec"), {"__name__": name})
