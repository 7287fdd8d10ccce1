// Lets the runtime call a student's function, whatever harmless form its prototype takes.
// This is read before the student's code, so it includes nothing: a missing #include must show.
#ifndef CROUPIER_ADAPTER_H
#define CROUPIER_ADAPTER_H
#pragma GCC system_header

namespace croupier {

using Address = void*;

struct Function {
    void (*call)(int* arguments);  // null if the student's prototype does not fit
    Address address;               // null if there is no one function of that name
    Address spy;                   // stands in for it, and reports what it returns
};

void returned_number(double number);
void returned_text(const char* text, long length);  // a length below 0 means "up to the \0"
void* watched_address();
void watched_has_returned();

struct Absent {};  // what our stand-in returns, where the student has no function of that name
struct Number {};
struct Text {};
struct Anything {};

template <class Type> Type&& some();
template <class Type> constexpr bool is_void = __is_same(const Type, const void);
template <class Type> constexpr bool is_number = __is_enum(Type);
#define CROUPIER_NUMBER(Type) template <> inline constexpr bool is_number<Type> = true;
#define CROUPIER_WHOLE(Type) CROUPIER_NUMBER(signed Type) CROUPIER_NUMBER(unsigned Type)
CROUPIER_WHOLE(char) CROUPIER_WHOLE(short) CROUPIER_WHOLE(int)
CROUPIER_WHOLE(long) CROUPIER_WHOLE(long long)
CROUPIER_NUMBER(float) CROUPIER_NUMBER(double) CROUPIER_NUMBER(long double)

template <bool> struct Only {};
template <> struct Only<true> { using If = void; };

template <class Value>
typename Only<is_number<Value>>::If report(Number, const Value& value) {
    returned_number(static_cast<double>(value));
}
template <class Value>
auto report(Text, const Value& text) -> decltype(returned_text(text.data(), text.size())) {
    returned_text(text.data(), text.size());
}
inline void report(Text, const char* text) { returned_text(text, -1); }
template <class Value>
typename Only<!__is_same(Value, Absent)>::If report(Anything, const Value&) {}

// Each `fit` takes an int if its expression compiles, and otherwise the `long` one is chosen.
// A void function always fits: the checks have their own words for a missing answer.
template <class Wanted, int... Index, class Caller>
auto fit(Function& function, Caller caller, int)
    -> typename Only<is_void<decltype(caller(some<int*>()[Index]...))>>::If {
    static Caller kept = caller;
    function.call = [](int* arguments) { kept(arguments[Index]...); };
}
template <class Wanted, int... Index, class Caller>
auto fit(Function& function, Caller caller, int)
    -> decltype(croupier::report(Wanted(), caller(some<int*>()[Index]...))) {
    static Caller kept = caller;
    function.call = [](int* arguments) { croupier::report(Wanted(), kept(arguments[Index]...)); };
}
template <class Wanted, int... Index, class Caller>
void fit(Function&, Caller, long) {}

template <class Wanted, class Result, class... Parameters>
__attribute__((no_instrument_function)) Result spy(Parameters... parameters) {
    auto watched = reinterpret_cast<Result (*)(Parameters...)>(watched_address());
    Result result = watched(static_cast<Parameters&&>(parameters)...);
    croupier::report(Wanted(), result);
    watched_has_returned();
    return result;
}
template <class Wanted, class Result, class... Parameters>
auto spy_for(Result (*)(Parameters...), int)
    -> decltype(croupier::report(Wanted(), some<Result>()), Address()) {
    return reinterpret_cast<void*>(&spy<Wanted, Result, Parameters...>);
}
template <class Wanted, class Pointer>
Address spy_for(Pointer, long) { return nullptr; }

template <class Wanted, int...>
struct Locator {
    Function& function;
    template <class Result, class... Parameters>
    void operator()(Result (*address)(Parameters...)) const {
        function.address = reinterpret_cast<void*>(address);
        function.spy = croupier::spy_for<Wanted>(address, 0);
    }
};
template <class Finder, class Namer>
auto locate(Finder finder, Namer namer, int) -> decltype(namer(finder)) { namer(finder); }
template <class Finder, class Namer>
void locate(Finder, Namer, long) {}

}  // namespace croupier

// `::name` finds the student's function if there is one, and only otherwise this stand-in.
#define CROUPIER_STAND_IN(name)                             \
    namespace croupier_stand_ins { croupier::Absent name(...); } \
    using namespace croupier_stand_ins;

// After the name come the kind of answer wanted and the arguments' places, such as `Text, 0`.
#define CROUPIER_TRY(name, ...)                                                               \
    if (!croupier_function.call) {                                                            \
        croupier::fit<croupier::__VA_ARGS__>(                                                 \
            croupier_function,                                                                \
            [](auto&... croupier_given) -> decltype(::name(croupier_given...)) {              \
                return ::name(croupier_given...);                                             \
            }, 0);                                                                            \
        croupier::locate(                                                                     \
            croupier::Locator<croupier::__VA_ARGS__>{croupier_function},                      \
            [](auto croupier_locator) -> decltype(croupier_locator(::name)) {                 \
                croupier_locator(::name);                                                     \
            }, 0);                                                                            \
    }

#endif
