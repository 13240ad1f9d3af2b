namespace tcrun_driver {

// Takes each scalar of the answer.
inline void put(const char* text, std::size_t size);

inline void refuse(const char* reason) {
    std::fprintf(stderr, "error: %s\n", reason);
    _Exit(2);
}

// Bare bytes: a vector of strings takes longer to compile than most solutions do.
struct Input {
    char *text, *rest, *end;
    const char* gaps;
    bool keeps_empty;

    Input(std::FILE* file, const char* gaps, bool keeps_empty) : text(0), gaps(gaps), keeps_empty(keeps_empty) {
        std::size_t size = 0;
        for (std::size_t room = 4096; !std::feof(file); room *= 2) {
            rest = text = static_cast<char*>(std::realloc(text, room + 1));
            if (!text) throw std::bad_alloc();
            size += std::fread(text + size, 1, room - size, file);
            if (std::ferror(file)) refuse("cannot read the input");
        }
        end = text + size;
    }

    bool is_at_gap() { return *rest && std::strchr(gaps, *rest); }

    bool is_empty() {
        while (!keeps_empty && rest < end && is_at_gap()) rest++;
        return rest >= end;
    }

    const char* next() {
        if (is_empty()) refuse("the input ends early");
        const char* scalar = rest;
        while (rest < end && !is_at_gap()) rest++;
        *rest++ = 0;
        return scalar;
    }
};

template <class Number> void scan(Input& in, const char* format, Number& number) {
    char more;
    if (std::sscanf(in.next(), format, &number, &more) != 1) refuse("expected a number");
}

inline void read(Input& in, int& value) { scan(in, "%d%c", value); }
inline void read(Input& in, long long& value) { scan(in, "%lld%c", value); }
inline void read(Input& in, double& value) { scan(in, "%lf%c", value); }
inline void read(Input& in, char& value) { value = in.next()[0]; }

inline void read(Input& in, std::string& value) {
    const char* scalar = in.next();
    value.assign(scalar, in.rest - 1 - scalar);
}

template <class Item> void read(Input& in, std::vector<Item>& items) {
    int count;
    for (read(in, count); count > 0; count--) {
        items.push_back(Item());
        read(in, items.back());
    }
    // Without spare room, a sanitizer sees a read past the end.
    std::vector<Item>(items).swap(items);
}

template <class Number> void print(const char* format, Number number) {
    char text[32];
    put(text, std::snprintf(text, sizeof text, format, number));
}

inline void write(int value) { print("%d", value); }
inline void write(long long value) { print("%lld", value); }
inline void write(double value) { print("%.17g", value); }
inline void write(char value) { put(&value, 1); }
inline void write(const std::string& value) { put(value.data(), value.size()); }

template <class Item> void write(const std::vector<Item>& items) {
    write(static_cast<int>(items.size()));
    for (std::size_t i = 0; i < items.size(); i++) write(items[i]);
}

template <class Solution> void call(Input& in) {
    $READ_ARGUMENTS
    if (!in.is_empty()) refuse("more input follows the last argument");
    std::free(in.text);
    // The parentheses zero the members.
    const $RETURNS answer = (new Solution())->$METHOD($ARGUMENTS);
    tcrun_driver::write(answer);
}

}  // namespace tcrun_driver
