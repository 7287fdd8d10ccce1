// Says how and where a run went wrong. explanations.py puts it into words.
#include <dlfcn.h>
#include <execinfo.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "runtime.h"

namespace vegas_labs {

const char *stack_top, *program_base;

namespace {

constexpr int FRAMES = 100;
long kilobytes_at_start;

long peak_kilobytes() {
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss / 1024;
#else
    return usage.ru_maxrss;
#endif
}

// As offsets in the program's file. A return address is just past its call, so one is taken off.
void add_addresses(const void* const* addresses, size_t count, const void* exact) {
    Json<1500> list = {};
    for (size_t index = 0; index < count; index++) {
        Dl_info library;
        if (!dladdr(addresses[index], &library) || library.dli_fbase != program_base) continue;
        auto address = static_cast<const char*>(addresses[index]);
        list.comma();
        list.add_number(address - program_base - (address != exact));
    }
    record->ending.add(",["), record->ending.add(list), record->ending.add("]");
}

void add_text(const char* text) {
    record->ending.add("\"");
    record->ending.add_escaped(text, strnlen(text, 250));
    record->ending.add("\",");
}

const void* interrupted_at;

void on_fault(int number, siginfo_t* about, void* context) {
#if defined(__linux__) && defined(__x86_64__)
    auto& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
    interrupted_at = reinterpret_cast<void*>(machine.gregs[REG_RIP]);
#elif defined(__linux__) && defined(__aarch64__)
    interrupted_at = reinterpret_cast<void*>(static_cast<ucontext_t*>(context)->uc_mcontext.pc);
#endif
    if (has_used_megabytes(64)) fail("memory");  // `new` or malloc() had no more to give
    if (number == SIGABRT) fail("abort", last_complaint());
    if (number == SIGFPE) fail("division");
    size_t depth = stack_top - static_cast<const char*>(about->si_addr);
    fail(number == SIGSEGV && depth > 7u << 20 && depth < 1u << 30 ? "stack" : "bad-address");
}

}  // namespace

void install_fault_handlers() {
    void* frame;
    backtrace(&frame, 1);  // its first call loads a library, which a signal handler must not do
    stack_t spare = {};
    spare.ss_sp = reserve(spare.ss_size = 1 << 18, false);
    sigaltstack(&spare, nullptr);
    struct sigaction action = {};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT};
    for (int number : faults) sigaction(number, &action, nullptr);
}

void note_program(const void* inside_program, const void* top) {
    Dl_info library = {};
    dladdr(inside_program, &library);
    program_base = static_cast<const char*>(library.dli_fbase);
    stack_top = static_cast<const char*>(top);
    kilobytes_at_start = peak_kilobytes();
}

bool has_used_megabytes(long megabytes) {
    return peak_kilobytes() - kilobytes_at_start > 1024 * megabytes;
}

void note_ending(const char* kind, const char* detail, const char* file, long line) {
    auto& ending = record->ending;
    ending.used = 0;
    add_text(kind), add_text(*detail ? detail : input_trouble()), add_text(file);
    ending.add_number(line);
    size_t before_addresses = ending.used;
    ending.add(",[],[]");  // this stands if the stack is too damaged to walk
    void* frames[FRAMES];
    int depth = backtrace(frames, FRAMES);
    ending.used = before_addresses;
    add_addresses(frames, depth, interrupted_at);
    const void* const* loop;
    size_t loop_size = loop_addresses(&loop);
    add_addresses(loop, loop_size, nullptr);
}

void fail(const char* kind, const char* detail, const char* file, long line) {
    note_ending(kind, detail, file, line);
    _exit(EXIT_FAILURE);
}

extern "C" void vegas_labs_missing_return(const char* file, int line, int is_always_used) {
    if (is_always_used || record->began_calls) fail("missing-return", "", file, line);
}

// The compiler's own checks (-fsanitize) call these, with these arguments.
struct Place { const char* file; uint32_t line, column; };
struct Type { uint16_t kind, sign_and_width; char name[1]; };
struct Subscript { Place place; const Type *array, *index; };

REPLACE(void, __ubsan_handle_missing_return, (const Place* place)) {
    fail("missing-return", "", place->file, place->line);
}

REPLACE(void, __ubsan_handle_divrem_overflow, (const Place* place)) {
    fail("division", "", place->file, place->line);
}

REPLACE(void, __ubsan_handle_out_of_bounds, (const Subscript* subscript, uintptr_t bits)) {
    int spare_bits = 64 - (1 << (subscript->index->sign_and_width >> 1));
    bool is_signed = subscript->index->sign_and_width & 1;
    long long index = bits;
    if (is_signed && spare_bits > 0) index = int64_t(bits << spare_bits) >> spare_bits;
    char detail[200];
    snprintf(detail, sizeof detail, "%lld %s", index, subscript->array->name);
    fail("bounds", detail, subscript->place.file, subscript->place.line);
}

}  // namespace vegas_labs
