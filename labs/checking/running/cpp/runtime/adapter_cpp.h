// Lets the runtime call a C++ function, whatever harmless form its prototype takes.
// This is read before the student's code, so it includes no library: a missing #include must show.
#pragma GCC system_header
#include "calls.h"

namespace vegas_labs {

using Function = vegas_labs_function;

struct Absent {};  // what our stand-in returns, where the student has no function of that name
struct Number {};
struct Truth {};
struct Letter {};
struct Text {};
struct Anything {};
template <class Item> struct List {};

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
        vegas_labs_returned_real(static_cast<double>(value));
    } else if (value < Value()) {  // a double would round a long long
        vegas_labs_returned_signed(static_cast<long long>(value));
    } else {
        vegas_labs_returned_unsigned(static_cast<unsigned long long>(value));
    }
}
template <class Value>
typename Only<is_same<Value, bool>>::If report(Truth, const Value& value) {
    vegas_labs_returned_truth(value);
}
template <class Value>
typename Only<is_same<Value, char>>::If report(Letter, const Value& value) {
    vegas_labs_returned_letter(value);
}
template <class Value>
auto report(Text, const Value& text) -> decltype(vegas_labs_returned_text(text.data())) {
    vegas_labs_returned_string(text.data(), text.size());
}
inline void report(Text, const char* text) { vegas_labs_returned_text(text); }
template <class Value>
typename Only<!is_same<Value, Absent>>::If report(Anything, const Value&) {}
template <class Item, class Value>
auto report(List<Item>, const Value& items)
    -> decltype(vegas_labs::report(Item(), some<typename Value::value_type>())) {
    vegas_labs_begin_list();
    for (typename Value::value_type item : items) {
        if (vegas_labs_begin_item()) vegas_labs::report(Item(), item);
    }
    vegas_labs_end_list();
}

// An argument is made for one call. A number or an array is used where it lies.
template <int Index, class Type>
struct Plain {
    vegas_labs_argument* arguments;
    Type& get() { return *reinterpret_cast<Type*>(arguments[Index].bytes); }
};
template <int Index, class Item>
struct Plain<Index, Item*> {
    vegas_labs_argument* arguments;
    Item* first = reinterpret_cast<Item*>(arguments[Index].bytes);
    Item*& get() { return first; }
};

// A string or a vector is built from its bytes, and afterwards turned into bytes again.
template <int Index, class Type>
struct Built {
    vegas_labs_argument& argument;
    const char* unread = argument.bytes;
    Type value;

    Built(vegas_labs_argument* arguments) : argument(arguments[Index]) { take(value, 0); }
    ~Built() { argument.size = 0, give(value, 0); }
    Type& get() { return value; }

    template <class String> auto take(String& text, int) -> decltype(void(text.c_str())) {
        unread += (text = unread).size() + 1;
    }
    template <class Vector> auto take(Vector& items, long) -> decltype(items.clear()) {
        for (typename Vector::value_type item; unread < argument.bytes + argument.size;) {
            take(item, 0), items.push_back(item);
        }
    }
    template <class Item> void take(Item& item, ...) {
        __builtin_memcpy(&item, unread, sizeof item), unread += sizeof item;
    }

    template <class String> auto give(String& text, int) -> decltype(void(text.c_str())) {
        vegas_labs_append(&argument, text.c_str(), text.size() + 1);
    }
    template <class Vector> auto give(Vector& items, long) -> decltype(items.clear()) {
        for (typename Vector::value_type item : items) give(item, 0);
    }
    template <class Item> void give(Item& item, ...) {
        vegas_labs_append(&argument, &item, sizeof item);
    }
};

// Each `fit` takes an int if its expression compiles, and otherwise the `long` one is chosen.
// A void function always fits: the checks have their own words for a missing answer.
template <class Wanted, class... Arguments, class Caller>
auto fit(Function& function, Caller caller, int)
    -> typename Only<is_void<decltype(caller(some<Arguments>().get()...))>>::If {
    static Caller kept = caller;
    function.call = [](vegas_labs_argument* given) { kept(Arguments{given}.get()...); };
}
template <class Wanted, class... Arguments, class Caller>
auto fit(Function& function, Caller caller, int)
    -> decltype(vegas_labs::report(Wanted(), caller(some<Arguments>().get()...))) {
    static Caller kept = caller;
    function.call = [](vegas_labs_argument* given) {
        vegas_labs::report(Wanted(), kept(Arguments{given}.get()...));
    };
}
template <class Wanted, class... Arguments, class Caller>
void fit(Function&, Caller, long) {}

template <class Wanted, class Result, class... Parameters>
__attribute__((no_instrument_function)) Result spy(Parameters... parameters) {
    auto watched = reinterpret_cast<Result (*)(Parameters...)>(vegas_labs_watched_address());
    Result result = watched(static_cast<Parameters&&>(parameters)...);
    vegas_labs::report(Wanted(), result);
    vegas_labs_watched_has_returned();
    return result;
}
template <class Wanted, class Result, class... Parameters>
auto spy_for(Result (*)(Parameters...), int)
    -> decltype(vegas_labs::report(Wanted(), some<Result>()), static_cast<void*>(nullptr)) {
    return reinterpret_cast<void*>(&spy<Wanted, Result, Parameters...>);
}
template <class Wanted, class Pointer>
void* spy_for(Pointer, long) { return nullptr; }

template <class Wanted, class...>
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

// After the name come the kind of answer wanted and the arguments, as in `Text, Plain<0, int>`.
#define VEGAS_LABS_TRY(name, ...)                                                             \
    {                                                                                         \
        auto vegas_labs_caller = [](auto&... vegas_labs_given)                                \
            -> decltype(::name(vegas_labs_given...)) { return ::name(vegas_labs_given...); }; \
        auto vegas_labs_namer = [](auto vegas_labs_finder)                                    \
            -> decltype(vegas_labs_finder(::name)) { vegas_labs_finder(::name); };            \
        vegas_labs::fit<__VA_ARGS__>(*vegas_labs_found, vegas_labs_caller, 0);                \
        vegas_labs::locate(vegas_labs::Locator<__VA_ARGS__>{*vegas_labs_found},               \
                           vegas_labs_namer, 0);                                              \
    }
