class Double:
    def f(self, n):
        return 2 * n
