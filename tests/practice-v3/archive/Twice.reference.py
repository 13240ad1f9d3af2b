class Twice:
    def f(self, n):
        return n + n
