// With the old headers, this stands in for <bits/stdc++.h> where the library lacks it.
#include <cerrno>
#include <climits>
#include <complex>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <valarray>
#include <vector>
#if __cplusplus >= 201103L
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdint>
#include <forward_list>
#include <random>
#include <regex>
#include <thread>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#endif
#if __cplusplus >= 201703L
#include <any>
#include <optional>
#include <string_view>
#include <variant>
#if __has_include(<charconv>)
#include <charconv>
#endif
#endif
#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#if __has_include(<format>)
#include <format>
#endif
#endif
#if __cplusplus > 202002L
#if __has_include(<expected>)
#include <expected>
#endif
#if __has_include(<print>)
#include <print>
#endif
#endif
#if defined(_LIBCPP_VERSION) && !defined(__gcd)
// Contestants take these two from GCC's library. libc++ has no __lg, and a __gcd that refuses signed numbers.
namespace std {
template <class Number> _LIBCPP_CONSTEXPR Number tcrun_gcd(Number a, Number b) { return b == 0 ? a : tcrun_gcd<Number>(b, a % b); }
template <class Number> _LIBCPP_CONSTEXPR Number tcrun_lg(Number n) { return 63 - __builtin_clzll(n); }
}
#define __gcd tcrun_gcd
#define __lg tcrun_lg
#endif
