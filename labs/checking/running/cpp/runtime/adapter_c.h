// Lets the runtime call a C function. Where its prototype does not fit, this does not compile.
// It is no system header, since the compiler would then overlook a pointer given for a number.
#include "calls.h"

// For each kind of answer: how it is reported, and a value that does for a void function's.
#define VEGAS_LABS_Number(value)                               \
    _Generic(value,                                            \
             float: vegas_labs_returned_real,                  \
             double: vegas_labs_returned_real,                 \
             long double: vegas_labs_returned_real,            \
             unsigned long: vegas_labs_returned_unsigned,      \
             unsigned long long: vegas_labs_returned_unsigned, \
             default: vegas_labs_returned_signed)(value)
#define VEGAS_LABS_Truth(value) vegas_labs_returned_truth((value) | 0)  // no pointer or double
#define VEGAS_LABS_Letter(value) _Generic(value, char: vegas_labs_returned_letter)(value)
#define VEGAS_LABS_Text(value) vegas_labs_returned_text(value)
#define VEGAS_LABS_Anything(value) (void)(value)
#define VEGAS_LABS_NO_Number 0
#define VEGAS_LABS_NO_Truth 0
#define VEGAS_LABS_NO_Letter (char)0
#define VEGAS_LABS_NO_Text (char*)0
#define VEGAS_LABS_NO_Anything 0

#define VEGAS_LABS_IS_VOID(call) __builtin_types_compatible_p(__typeof__(call), void)
#define VEGAS_LABS_VALUE(Wanted, call) \
    __builtin_choose_expr(VEGAS_LABS_IS_VOID(call), (call, VEGAS_LABS_NO_##Wanted), call)

// A void function always fits: the checks have their own words for a missing answer.
#define VEGAS_LABS_REPORT(Wanted, call)                            \
    __auto_type vegas_labs_value = VEGAS_LABS_VALUE(Wanted, call); \
    if (!VEGAS_LABS_IS_VOID(call)) VEGAS_LABS_##Wanted(vegas_labs_value)

extern struct vegas_labs_argument* vegas_labs_given;  // only so that a call's type can be asked

// The lists are in brackets: `(int a)`, `(a)`, and the arguments as they are read from their bytes.
// The call goes through a pointer, or the compiler would put its own abs() for the student's.
#define VEGAS_LABS_ADAPT(id, name, Wanted, parameters, passed, given)                           \
    static void vegas_labs_call_##id(struct vegas_labs_argument* vegas_labs_given) {            \
        __auto_type vegas_labs_own = &(name);                                                   \
        VEGAS_LABS_REPORT(Wanted, vegas_labs_own given);                                        \
    }                                                                                           \
    __attribute__((no_instrument_function))                                                     \
    static __typeof__(VEGAS_LABS_VALUE(Wanted, (name) given)) vegas_labs_spy_##id parameters {  \
        __typeof__(name)* vegas_labs_own = vegas_labs_watched_address();                        \
        VEGAS_LABS_REPORT(Wanted, vegas_labs_own passed);                                       \
        vegas_labs_watched_has_returned();                                                      \
        return vegas_labs_value;                                                                \
    }

#define VEGAS_LABS_TRY(id, name)                                                          \
    *vegas_labs_found = (struct vegas_labs_function){                                     \
        vegas_labs_call_##id, (void*)(name),                                              \
        __builtin_types_compatible_p(__typeof__(name), __typeof__(vegas_labs_spy_##id))   \
            ? (void*)vegas_labs_spy_##id : 0};
