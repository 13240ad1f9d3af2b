// Reads values of the given types from stdin, and exits 1 if that is not all that it holds.
//
//   values FORMAT arguments TYPE...              prints them as literals
//   values FORMAT answer TYPE                    the same; a plain String is then a whole line
//   values topcoder plain TYPE...                prints them in the plain format
//   values topcoder compare TYPE TOLERANCE FILE  exits 1 unless FILE holds the same value
#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

using std::string;
using Scalars = std::vector<string>;

[[noreturn]] void refuse(const string& reason) {
    std::cerr << reason << "\n";
    std::exit(1);
}

bool is_array(const string& type) { return type.back() == ']'; }
string scalar_type(const string& type) { return type.substr(0, type.find('[')); }

string quote_of(const string& type) {
    return scalar_type(type) == "String" ? "\"" : scalar_type(type) == "char" ? "'" : "";
}

class Reader {
    const string text;
    const bool is_plain;
    size_t at = 0;

    void skip_space() { at = std::min(text.find_first_not_of(" \t\r\n", at), text.size()); }

    bool eat(char mark) {
        skip_space();
        return at < text.size() && text[at] == mark && ++at;
    }

    string word() {
        skip_space();
        const size_t start = at;
        at = std::min(text.find_first_of(is_plain ? " \t\r\n" : " \t\r\n,}", at), text.size());
        if (at == start) refuse("a value is missing");
        return text.substr(start, at - start);
    }

    string quoted(char quote) {
        if (!eat(quote)) refuse("expected a quote");
        string inside;
        for (; at < text.size() && text[at] != quote && text[at] != '\n'; at++) {
            if (text[at] == '\\' && at + 1 < text.size()) at++;
            inside += text[at];
        }
        if (at == text.size() || text[at++] != quote) refuse("a quote is not closed");
        return inside;
    }

    string scalar(const string& type) {
        const string token = is_plain || quote_of(type).empty() ? word() : quoted(quote_of(type)[0]);
        char* end = nullptr;
        errno = 0;
        if (type == "int" || type == "long") {
            const long long number = std::strtoll(token.c_str(), &end, 10);
            if (*end || errno || (type == "int" && number != static_cast<int>(number))) refuse("expected an integer of type " + type);
            return std::to_string(number);
        }
        if (type == "double") {
            const double number = std::strtod(token.c_str(), &end);
            if (*end || token.find_first_of("xX(") != string::npos) refuse("expected a number");
            return std::isnan(number) ? "NaN" : !std::isinf(number) ? token : number < 0 ? "-Infinity" : "Infinity";
        }
        if (type == "char" && token.size() != 1) refuse("expected one character");
        return token;
    }

public:
    Reader(std::istream& in, bool is_plain) : text(std::istreambuf_iterator<char>(in), {}), is_plain(is_plain) {
        if (text.find('\0') != string::npos) refuse("the output holds a NUL");
    }

    Scalars line() {
        at = std::min(text.find('\n'), text.size());
        const string whole = text.substr(0, at);
        return {whole.substr(0, whole.find_last_not_of(" \t\r") + 1)};
    }

    Scalars value(const string& type) {
        if (!is_array(type)) return {scalar(type)};
        Scalars items;
        if (is_plain) {
            int count = std::stoi(scalar("int"));
            if (count < 0) refuse("expected an array's count");
            while (count-- > 0) items.push_back(scalar(scalar_type(type)));
            return items;
        }
        if (!eat('{')) refuse("expected an array in braces");
        while (!eat('}')) {
            if (!items.empty() && !eat(',')) refuse("expected a comma");
            items.push_back(scalar(scalar_type(type)));
        }
        return items;
    }

    void finish() {
        skip_space();
        if (at < text.size()) refuse("expected nothing more");
    }
};

string literal(const Scalars& items, const string& type) {
    const string quote = quote_of(type);
    string text;
    for (const string& item : items) {
        text += (text.empty() ? "" : ", ") + quote;
        for (char c : item) text += (c == '\\' || quote.find(c) == 0 ? "\\" : "") + string(1, c);
        text += quote;
    }
    return is_array(type) ? "{" + text + "}" : text;
}

string plain(const Scalars& items, const string& type) {
    string text = is_array(type) ? std::to_string(items.size()) : "";
    for (const string& item : items) text += (is_array(type) ? " " : "") + item;
    return text;
}

bool is_close(const string& received, const string& expected, double tolerance) {
    const double got = std::atof(received.c_str()), want = std::atof(expected.c_str());
    return std::isfinite(want) && std::fabs(got - want) <= tolerance * std::max(1.0, std::fabs(want));
}

void compare(const Scalars& received, const string& type, double tolerance, const char* path) {
    std::ifstream file(path);
    const Scalars expected = Reader(file, false).value(type);
    if (received.size() != expected.size()) refuse("expected " + std::to_string(expected.size()) + " items");
    for (size_t i = 0; i < expected.size(); i++) {
        if (received[i] == expected[i] || (scalar_type(type) == "double" && is_close(received[i], expected[i], tolerance))) continue;
        refuse("expected " + expected[i].substr(0, 60) + ", found " + received[i].substr(0, 60));
    }
}

int main(int count, char** words) {
    const string format = words[1], job = words[2];
    Reader reader(std::cin, format == "plain");
    if (job == "compare") {
        compare(reader.value(words[3]), words[3], std::atof(words[4]), words[5]);
        count = 0;
    }
    for (int i = 3; i < count; i++) {
        const string type = words[i];
        const Scalars items = format == "plain" && job == "answer" && type == "String" ? reader.line() : reader.value(type);
        std::cout << (job == "plain" ? plain(items, type) : literal(items, type)) << "\n";
    }
    reader.finish();
}
