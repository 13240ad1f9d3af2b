// Right solutions to the statements in tests/layouts, and a method that echoes each type.
#include <string>
#include <vector>
using namespace std;

struct Censor {
    vector<string> hide(vector<string>& lines, char letter) {
        for (string& line : lines)
            for (char& c : line) c = c == letter ? '*' : c;
        return lines;
    }
};

struct MeanGap {
    double mean(const vector<long long>& marks) { return double(marks.back() - marks[0]) / (marks.size() - 1); }
};

struct Scale {
    vector<double> times(vector<int> numbers, double factor) {
        vector<double> scaled;
        for (int number : numbers) scaled.push_back(number * factor);
        return scaled;
    }
};

struct Echo {
    template <class T> T echo(T value) { return value; }
};
