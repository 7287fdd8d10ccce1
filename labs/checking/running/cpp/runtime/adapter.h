// Lets the runtime call a student's function, whatever harmless form its prototype takes.
// This is read before the student's code, so it includes nothing: a missing #include must show.
#ifndef VEGAS_LABS_ADAPTER_H
#define VEGAS_LABS_ADAPTER_H
#pragma GCC system_header

namespace vegas_labs {

using Address = void*;

struct Function {
    void (*call)(int* arguments);  // null if the student's prototype does not fit
    Address address;               // null if there is no one function of that name
    Address spy;                   // stands in for it, and reports what it returns
};

void returned_number(double number);
void returned_whole(bool is_negative, unsigned long long size);
void returned_truth(bool truth);
void returned_text(const char* text, long length);  // a length below 0 means "up to the \0"
void* watched_address();
void watched_has_returned();

struct Absent {};  // what our stand-in returns, where the student has no function of that name
struct Number {};
struct Truth {};
struct Letter {};
struct Text {};
struct Anything {};

template <class Type> Type&& some();
template <class One, class Other> constexpr bool is_same = false;
template <class One> constexpr bool is_same<One, One> = true;
template <class Type> constexpr bool is_void = is_same<const Type, const void>;
template <class Type> constexpr bool is_number = __is_enum(Type);
#define VEGAS_LABS_NUMBER(Type) template <> inline constexpr bool is_number<Type> = true;
#define VEGAS_LABS_WHOLE(Type) VEGAS_LABS_NUMBER(signed Type) VEGAS_LABS_NUMBER(unsigned Type)
VEGAS_LABS_WHOLE(char) VEGAS_LABS_WHOLE(short) VEGAS_LABS_WHOLE(int)
VEGAS_LABS_WHOLE(long) VEGAS_LABS_WHOLE(long long)
VEGAS_LABS_NUMBER(float) VEGAS_LABS_NUMBER(double) VEGAS_LABS_NUMBER(long double)

template <bool> struct Only {};
template <> struct Only<true> { using If = void; };

template <class Value>
typename Only<is_number<Value>>::If report(Number, const Value& value) {
    if constexpr (is_same<Value, float> || is_same<Value, double> || is_same<Value, long double>) {
        returned_number(static_cast<double>(value));
    } else {  // a double would round a long long
        auto bits = static_cast<unsigned long long>(value);
        returned_whole(value < Value(), value < Value() ? -bits : bits);
    }
}
template <class Value>
typename Only<is_same<Value, bool>>::If report(Truth, const Value& value) {
    returned_truth(value);
}
template <class Value>
typename Only<is_same<Value, char>>::If report(Letter, const Value& value) {
    returned_text(&value, 1);
}
template <class Value>
auto report(Text, const Value& text) -> decltype(returned_text(text.data(), text.size())) {
    returned_text(text.data(), text.size());
}
inline void report(Text, const char* text) { returned_text(text, -1); }
template <class Value>
typename Only<!is_same<Value, Absent>>::If report(Anything, const Value&) {}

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
    -> decltype(vegas_labs::report(Wanted(), caller(some<int*>()[Index]...))) {
    static Caller kept = caller;
    function.call = [](int* arguments) { vegas_labs::report(Wanted(), kept(arguments[Index]...)); };
}
template <class Wanted, int... Index, class Caller>
void fit(Function&, Caller, long) {}

template <class Wanted, class Result, class... Parameters>
__attribute__((no_instrument_function)) Result spy(Parameters... parameters) {
    auto watched = reinterpret_cast<Result (*)(Parameters...)>(watched_address());
    Result result = watched(static_cast<Parameters&&>(parameters)...);
    vegas_labs::report(Wanted(), result);
    watched_has_returned();
    return result;
}
template <class Wanted, class Result, class... Parameters>
auto spy_for(Result (*)(Parameters...), int)
    -> decltype(vegas_labs::report(Wanted(), some<Result>()), Address()) {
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
        function.spy = vegas_labs::spy_for<Wanted>(address, 0);
    }
};
template <class Finder, class Namer>
auto locate(Finder finder, Namer namer, int) -> decltype(namer(finder)) { namer(finder); }
template <class Finder, class Namer>
void locate(Finder, Namer, long) {}

}  // namespace vegas_labs

// `::name` finds the student's function if there is one, and only otherwise this stand-in.
#define VEGAS_LABS_STAND_IN(name)                                    \
    namespace vegas_labs_stand_ins { vegas_labs::Absent name(...); } \
    using namespace vegas_labs_stand_ins;

#define VEGAS_LABS_FINDER \
    extern "C" void vegas_labs_find(long vegas_labs_index, vegas_labs::Function& vegas_labs_found)

// After the name come the kind of answer wanted and the arguments' places, such as `Text, 0`.
#define VEGAS_LABS_TRY(index, name, ...)                                                      \
    if (vegas_labs_index == index && !vegas_labs_found.call) {                                \
        auto vegas_labs_caller = [](auto&... vegas_labs_given)                                \
            -> decltype(::name(vegas_labs_given...)) { return ::name(vegas_labs_given...); }; \
        auto vegas_labs_namer = [](auto vegas_labs_finder)                                    \
            -> decltype(vegas_labs_finder(::name)) { vegas_labs_finder(::name); };            \
        vegas_labs::fit<vegas_labs::__VA_ARGS__>(vegas_labs_found, vegas_labs_caller, 0);     \
        vegas_labs::Locator<vegas_labs::__VA_ARGS__> vegas_labs_locator{vegas_labs_found};    \
        vegas_labs::locate(vegas_labs_locator, vegas_labs_namer, 0);                          \
    }

#endif
