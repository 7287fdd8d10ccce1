// Loads the student's program and runs it: once, or many times if its memory can be rewound.
#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "adapter.h"
#include "runtime.h"

#ifndef RTLD_DEEPBIND  // without it, a global called `index` or `y1` would mean the C library's
#define RTLD_DEEPBIND 0
#endif

namespace vegas_labs {
namespace {

using Constructor = void (*)(int, char**, char**);
constexpr size_t KEPT_OUTPUT = 1000000;  // of all the calls in one request
constexpr size_t REPLY_BYTES = 1 << 19;  // of values, after which the grader must ask for the rest
constexpr size_t LONGEST_TEXT = 1 << 16, LONGEST_WATCHED = 200;  // the first is also in values.py
constexpr size_t MOST_ARGUMENTS = 8, MOST_WATCHED = 1000;

struct {
    int (*main)(int, char**, char**);
    Constructor *first_constructor, *last_constructor;  // held back by constructors.ld
    void (*find)(long, Function&);
    Function function;
} program;

bool rewinding;
pthread_t main_thread;
jmp_buf after_run, after_part;
enum { whole_run, before_calls, one_call } part;
size_t bytes_returned;  // by the calls of this request
void (*real_exit)(int);

template <class Pointer>
void look_up(void* library, const char* name, Pointer& pointer) {
    pointer = reinterpret_cast<Pointer>(dlsym(library, name));
}

void load(const Request& request) {
    void* library = dlopen(settings.program, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!library) fail("unloadable", dlerror());
    look_up(library, "main", program.main);
    look_up(library, "vegas_labs_find", program.find);
    look_up(library, "vegas_labs_first_constructor", program.first_constructor);
    look_up(library, "vegas_labs_last_constructor", program.last_constructor);
    note_program(reinterpret_cast<void*>(program.find), __builtin_frame_address(0));
    prepare_tracing(request.tracing);
    if (request.function >= 0) program.find(request.function, program.function);
    if (request.kind == Request::play && program.function.address) {
        watch(program.function.address, program.function.spy);
    }
}

void begin_run(Plan& plan, const char* text) {
    auto number = [&text] { return strtoull(text, const_cast<char**>(&text), 10); };
    plan = {int64_t(number()), number(), number(), long(number()), long(number()), long(number()),
            number() != 0, long(number()), long(number()), text};
    record->began_calls = record->function_missing = record->calls_known = false;
    record->signalled_itself = false;
    record->reseeds = record->calls = 0;
    record->start.used = record->ending.used = record->returned.used = record->results.used = 0;
    record->execution.used = record->value.used = 0;
    record->running = true;
    set_clock(plan.clock_ns);
    set_chance(plan);
    set_unset_values(plan);
    listen(&plan);
    next_turn();
}

[[noreturn]] void end_run() {
    if (rewinding) _longjmp(after_run, 1);
    _exit(EXIT_SUCCESS);  // the supervisor reports it
}

bool can_leave_part() { return part != whole_run && pthread_equal(pthread_self(), main_thread); }

// Where the compiler cannot fill unset variables, they must still not hold the last run's values.
__attribute__((noinline)) void soil_stack() {
    char below[16384];
    memset(below, 0xFE, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

void start_program(bool with_main) {
    static char name[] = "program", *arguments[] = {name, nullptr};
    soil_stack();
    for (auto each = program.first_constructor; each != program.last_constructor; each++) {
        (*each)(1, arguments, arguments + 1);
    }
    if (with_main && program.main) program.main(1, arguments, arguments + 1);
}

void call_once(const char* text) {
    int arguments[MOST_ARGUMENTS] = {};
    for (int& argument : arguments) argument = strtol(text, const_cast<char**>(&text), 10);
    auto& value = record->value;
    value.used = 0;
    restore_given_files();
    listen(nullptr);
    forget_clock_readings();
    next_turn();
    begin_execution();
    soil_stack();
    if (!_setjmp(after_part)) program.function.call(arguments);
    flush_console();
    if (record->ending.used) end_run();

    auto& results = record->results;
    results.comma();
    results.add("[");
    value.used ? results.add(value) : results.add("null");
    bytes_returned += value.size();
    results.add(",\"");
    if (results.used < KEPT_OUTPUT) results.add(record->output);
    results.add("\"]");
}

// main() goes first, as a Python file's top level does: it may fill a table that the function uses.
[[noreturn]] void make_calls(const Request& request) {
    record->function_missing = !program.function.call;
    if (record->function_missing) end_run();
    part = before_calls;
    if (!_setjmp(after_part)) start_program(request.kind == Request::call_after_main);
    part = one_call;
    record->began_calls = true;
    record->reseeds = 0;
    for (size_t item = 1; item < request.item_count && bytes_returned < REPLY_BYTES; item++) {
        call_once(request.items[item]);
    }
    end_run();
}

}  // namespace

void work(const Request& request) {
    static Plan plan;
    main_thread = pthread_self();
    look_up(RTLD_NEXT, "exit", real_exit);
    atexit([] { flush_console(), end_run(); });  // registered first, so it runs last
    start_watchdog(request.seconds);
    begin_run(plan, request.items[record->runs_reported]);
    load(request);
    if (request.kind != Request::play) make_calls(request);

    rewinding = settings.rewindable;
    if (rewinding && !remember_memory(reinterpret_cast<void*>(program.find))) rewinding = false;
    while (_setjmp(after_run)) {  // rewinding clears `after_run` too, so it is set again
        report_run();
        if (record->runs_reported >= request.runs() || !can_rewind()) _exit(EXIT_SUCCESS);
        rewind_memory();
        begin_run(plan, request.items[record->runs_reported]);
    }
    record->calls_known = program.function.address;
    begin_execution();
    start_program(true);
    real_exit(EXIT_SUCCESS);
    abort();
}

void asked_too_much() {
    if (part == before_calls && can_leave_part()) _longjmp(after_part, 1);
    if (!record->ending.used) note_ending("asked");
    end_run();
}

void printed_too_much() {
    if (part == before_calls && can_leave_part()) _longjmp(after_part, 1);
    if (record->ending.used) return;
    note_ending("output");  // this stands if it ends by itself after all
    find_printing_loop();
}

void returned_number(double number) {
    char text[32] = "NaN";
    if (std::isinf(number)) strcpy(text, number < 0 ? "-Infinity" : "Infinity");
    if (std::isfinite(number)) snprintf(text, sizeof text, "%.17g", number);
    if (char* comma = strchr(text, ',')) *comma = '.';  // whatever its locale
    record->value.add(text);
}

void returned_whole(bool is_negative, unsigned long long size) {
    if (is_negative) record->value.add("-");
    record->value.add_number(size);
}

void returned_truth(bool truth) { record->value.add(truth ? "true" : "false"); }

// A text that is too long keeps a byte more than any right answer has, so it cannot pass for one.
void returned_text(const char* text, long length) {
    if (!text) return;
    size_t size = length < 0 ? strlen(text) : length;
    size_t most = part == one_call ? LONGEST_TEXT + 1 : LONGEST_WATCHED;
    record->value.add("\"");
    record->value.add_escaped(text, size < most ? size : most);
    record->value.add("\"");
}

void watched_has_returned() {
    if (record->calls <= MOST_WATCHED && record->value.used) {
        record->returned.comma();
        record->returned.add(record->value);
    }
    record->value.used = 0;
}

REPLACE(int, raise, (int number)) {
    record->signalled_itself = true;
    return pthread_kill(pthread_self(), number) ? -1 : 0;
}

REPLACE(void, exit, (int status)) {
    if (can_leave_part()) _longjmp(after_part, 1);
    real_exit(status);
}

}  // namespace vegas_labs
