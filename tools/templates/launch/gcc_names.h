// GCC's `__gcd` and `__lg`, for libc++, which macOS has. Its own `__gcd` refuses signed numbers.
#if defined(__cplusplus) && __has_include(<__config>)
#include <numeric>
namespace std {
template <class T> constexpr T judge_gcd(T a, T b) { return b == 0 ? a : judge_gcd<T>(b, a % b); }
template <class T> constexpr T judge_lg(T n) { return 63 - __builtin_clzll(n); }
}
#define __gcd judge_gcd
#define __lg judge_lg
#endif
