class Twice:
    def f(self, n):
        return 2 * n
