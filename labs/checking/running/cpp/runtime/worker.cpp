// Loads the student's program and runs it: once, or many times if its memory can be rewound.
#include <alloca.h>
#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "calls.h"
#include "runtime.h"

#ifndef RTLD_DEEPBIND  // without it, a global called `index` or `y1` would mean the C library's
#define RTLD_DEEPBIND 0
#endif

namespace vegas_labs {
namespace {

using Constructor = void (*)(int, char**, char**);
constexpr size_t KEPT_OUTPUT = 1000000;  // of all the calls in one request
constexpr size_t REPLY_BYTES = 1 << 19;  // of values, after which the grader must ask for the rest

struct {
    int (*main)(int, char**, char**);
    Constructor *first_constructor, *last_constructor;  // held back by constructors.ld
    const char* has_void_main;
    decltype(vegas_labs_find)* find;
    vegas_labs_function function;
} program;

Plan plan;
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
    look_up(library, "vegas_labs_has_void_main", program.has_void_main);
    look_up(library, "vegas_labs_find", program.find);
    look_up(library, "vegas_labs_first_constructor", program.first_constructor);
    look_up(library, "vegas_labs_last_constructor", program.last_constructor);
    note_program(reinterpret_cast<void*>(program.find), __builtin_frame_address(0));
    prepare_tracing(request.tracing);
    edit = request.edit;
    if (request.function >= 0) program.find(request.function, &program.function);
    if (request.kind == Request::play && program.function.address) {
        watch(program.function.address, program.function.spy);
    }
}

void begin_run(const char* text) {
    plan = read_plan(text);
    record->began_calls = record->function_missing = record->calls_known = false;
    record->signalled_itself = false;
    record->reseeds = record->calls = record->status = 0;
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

// Returns its exit status.
int start_program(bool with_main) {
    static char name[] = "program";
    int count = 1 + (plan.is_invoked() ? plan.argument_count : 0);
    auto arguments = static_cast<char**>(alloca((count + 1) * sizeof(char*)));
    auto bytes = static_cast<char*>(alloca(plan.texts - plan.arguments + 1));
    const char* text = plan.arguments;
    arguments[0] = name, arguments[count] = nullptr;
    for (int index = 1; index < count; index++, text = after(text)) {
        arguments[index] = bytes;
        bytes += decode(text, bytes);
        *bytes++ = '\0';
    }
    soil_stack();
    for (auto each = program.first_constructor; each != program.last_constructor; each++) {
        (*each)(count, arguments, arguments + count);
    }
    int status = with_main && program.main ? program.main(count, arguments, arguments + count) : 0;
    return program.has_void_main ? 0 : status;
}

void call_once(const char* text) {
    vegas_labs_argument* arguments = read_arguments(text);
    auto& value = record->value;
    value.used = 0;
    restore_files();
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
    results.add(",\"");
    if (results.used < KEPT_OUTPUT) results.add(record->output);
    results.add("\"");
    size_t before_arguments = results.size();
    report_arguments(text);
    bytes_returned += value.size() + results.size() - before_arguments;
    results.add("]");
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
    main_thread = pthread_self();
    look_up(RTLD_NEXT, "exit", real_exit);
    atexit([] { fflush(nullptr), end_run(); });  // registered first, so it runs last
    start_watchdog(request.seconds);
    begin_run(request.items[record->runs_reported]);
    load(request);
    if (request.kind != Request::play) make_calls(request);

    rewinding = settings.rewindable;
    if (rewinding && !remember_memory(reinterpret_cast<void*>(program.find))) rewinding = false;
    while (_setjmp(after_run)) {  // rewinding clears `after_run` too, so it is set again
        report_run(false);
        if (record->runs_reported >= request.runs() || !can_rewind()) _exit(EXIT_SUCCESS);
        rewind_memory();
        begin_run(request.items[record->runs_reported]);
    }
    record->calls_known = program.function.address;
    begin_execution();
    record->status = start_program(true);
    real_exit(EXIT_SUCCESS);
    abort();
}

void asked_too_much() {
    if (part == before_calls && can_leave_part()) _longjmp(after_part, 1);
    // A long prompt may have filled the output first, but it was for want of input.
    if (!record->ending.used || !strcmp(input_trouble(), "end")) note_ending("asked");
    end_run();
}

void printed_too_much() {
    if (part == before_calls && can_leave_part()) _longjmp(after_part, 1);
    if (record->ending.used) return;
    note_ending("output");  // this stands if it ends by itself after all
    find_printing_loop();
}

REPLACE(int, raise, (int number)) {
    record->signalled_itself = true;
    return pthread_kill(pthread_self(), number) ? -1 : 0;
}

REPLACE(void, exit, (int status)) {
    if (can_leave_part()) _longjmp(after_part, 1);
    record->status = status;
    real_exit(status);
}

}  // namespace vegas_labs
