"""Right solutions to the statements in tests/layouts, and a method that echoes each type."""


class Censor:
    def hide(self, lines, letter):
        return [line.replace(letter, "*") for line in lines]


class MeanGap:
    def mean(self, marks):
        return (marks[-1] - marks[0]) / (len(marks) - 1)


class Scale:
    def times(self, numbers, factor):
        return tuple(number * factor for number in numbers)


class Echo:
    def echo(self, value):
        assert not isinstance(value, list)
        return value
