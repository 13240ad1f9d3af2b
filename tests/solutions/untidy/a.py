import sys

from marks import marked

input = sys.stdin.readline


class Made:
    def f(self, words, mark):
        print("MARK")
        return [marked(word, mark) for word in words][::-1]


if __name__ == "__main__":
    print(Made().f(input().split(), "!"))
