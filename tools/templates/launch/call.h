// Calls a C++ `solution` with one JSON argument for each line of the input. The result goes to the
// file that JUDGE_RESULT names. This is C++11, and includes only what the site's starter code does,
// since a name from another header could clash with one of the solution's.
#include <string>
#include <vector>
#include <cstdio>
#include <cstdlib>

namespace judge_call {

static std::string input, result;
static const char *at;

[[noreturn]] static void fail(const char *cause) {
    std::fflush(stdout);
    std::fprintf(stderr, "\n%s\n", cause);
    std::_Exit(3);
}

static void expect(bool holds) {
    if (!holds) fail("the case does not fit the parameters of `solution`");
}

static void skip_spaces() {
    while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') at++;
}

static bool skip(const std::string &word) {
    skip_spaces();
    if (input.compare(at - input.c_str(), word.size(), word) != 0) return false;
    at += word.size();
    return true;
}

static unsigned take_utf16_unit() {
    std::string digits = input.substr(at - input.c_str(), 4);
    at += digits.size();
    return std::strtoul(digits.c_str(), nullptr, 16);
}

static void add_utf8(std::string &text, unsigned code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text += char("\x00\xC0\xE0\xF0"[more] | code >> 6 * more);
    while (more-- > 0) text += char(0x80 | (code >> 6 * more & 0x3F));
}

static void take(std::string &text) {
    expect(skip("\""));
    for (char c; (c = *at++) != '"';) {
        expect(c != 0 && *at != 0);
        if (c != '\\') {
            text += c;
        } else if ((c = *at++) != 'u') {
            text += c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c == 'b' ? '\b' : c == 'f' ? '\f' : c;
        } else {
            unsigned code = take_utf16_unit();
            if (code >> 10 == 0x36 && skip("\\u")) code = 0x10000 + ((code & 0x3FF) << 10) + (take_utf16_unit() & 0x3FF);
            add_utf8(text, code);
        }
    }
}

static void take(char &letter) {
    std::string text;
    take(text);
    expect(text.size() == 1);
    letter = text[0];
}

static void take(bool &truth) {
    truth = skip("true");
    expect(truth || skip("false"));
}

template <class T> typename std::enable_if<std::is_floating_point<T>::value>::type take(T &number) {
    char *end;
    number = std::strtod(at, &end);
    expect(end != at);
    at = end;
}

// A number that the type cannot hold is refused, since the answer would be for another input.
template <class T> typename std::enable_if<std::is_integral<T>::value>::type take(T &number) {
    skip_spaces();
    number = *at == '-' ? T(std::strtoll(at, nullptr, 10)) : T(std::strtoull(at, nullptr, 10));
    expect(skip(std::to_string(number)));
}

template <class List, class Item = typename List::value_type> void take(List &list) {
    expect(skip("["));
    while (!skip("]")) {
        expect(list.empty() || skip(","));
        Item item = Item();
        take(item);
        list.push_back(std::move(item));
    }
}

static void give(const std::string &text) {
    result += '"';
    for (unsigned char c : text) {
        char escaped[8];
        if (c == '"' || c == '\\') result += '\\';
        if (c < ' ') result.append(escaped, std::snprintf(escaped, sizeof escaped, "\\u%04x", c));
        else result += c;
    }
    result += '"';
}

static void give(const char *text) { give(std::string(text)); }
static void give(char letter) { give(std::string(1, letter)); }
static void give(bool truth) { result += truth ? "true" : "false"; }

template <class T> typename std::enable_if<std::is_integral<T>::value>::type give(T number) {
    result += std::to_string(number);
}

// With as few digits as give the same number back.
template <class T> typename std::enable_if<std::is_floating_point<T>::value>::type give(T number) {
    char text[32];
    for (int digits = 6; digits <= 17; digits++) {
        std::snprintf(text, sizeof text, "%.*g", digits, double(number));
        if (T(std::strtod(text, nullptr)) == number) break;
    }
    result += text;
}

template <class List, class Item = typename List::value_type> void give(const List &list) {
    result += '[';
    const char *separator = "";
    for (const Item &item : list) {
        result += separator;
        separator = ", ";
        give(item);
    }
    result += ']';
}

template <class... T> struct Types {};

template <class Function, class... Taken> void take_and_call(Function function, Types<>, Taken &&...taken) {
    skip_spaces();
    expect(*at == 0);
    give(function(std::forward<Taken>(taken)...));
}

template <class Function, class Next, class... Rest, class... Taken>
void take_and_call(Function function, Types<Next, Rest...>, Taken &&...taken) {
    auto next = typename std::decay<Next>::type();
    take(next);
    take_and_call(function, Types<Rest...>(), std::forward<Taken>(taken)..., std::forward<Next>(next));
}

template <class... Parameters, class Function> void run(Function function) {
    static char block[1 << 16];
    while (std::size_t count = std::fread(block, 1, sizeof block, stdin)) input.append(block, count);
    at = input.c_str();
    std::atexit([] { fail("`solution` ended the program, and returned nothing"); });
    take_and_call(function, Types<Parameters...>());
#ifdef _WIN32 // its narrow paths cannot hold every name
    std::FILE *file = _wfopen(_wgetenv(L"JUDGE_RESULT"), L"wb");
#else
    std::FILE *file = std::fopen(std::getenv("JUDGE_RESULT"), "wb");
#endif
    if (!file || std::fputs((result + "\n").c_str(), file) < 0 || std::fclose(file) != 0) fail("cannot write the result");
    std::_Exit(0);
}

} // namespace judge_call

template <class R, class... P> void judge_call_solution(R (*function)(P...)) {
    judge_call::run<P...>(function);
}

template <class R, class Owner, class... P> void judge_call_solution(R (Owner::*method)(P...)) {
    judge_call::run<P...>([=](P... values) -> R { return ((new Owner())->*method)(std::forward<P>(values)...); });
}

template <class R, class Owner, class... P> void judge_call_solution(R (Owner::*method)(P...) const) {
    judge_call::run<P...>([=](P... values) -> R { return ((new Owner())->*method)(std::forward<P>(values)...); });
}
