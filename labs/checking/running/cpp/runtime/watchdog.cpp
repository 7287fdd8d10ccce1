// The compiler makes the program call us at every function and branch. That lets us count a
// watched function's calls, stop endless recursion, and find the loop that a run never leaves.
// The grader keeps its own clock, in case this one is silenced.
#include <sys/time.h>

#include <csignal>

#include "calls.h"
#include "runtime.h"

namespace vegas_labs {
namespace {

constexpr long TICK_MICROSECONDS = 50000;
constexpr long BRANCHES_TRACED = 1000000, BRANCHES_TRACED_IF_PRINTING = 20000;
constexpr size_t STACK_BYTES = 8 << 20;  // as on Linux and macOS; the real stack is a little larger
constexpr size_t MOST_ADDRESSES = 100;

double seconds_allowed;
volatile sig_atomic_t ticks, tracing;
void *watched, *watched_spy;

// The branches taken by the outermost function that is still moving.
struct {
    const void* addresses[MOST_ADDRESSES];
    size_t count;
    const void* frame;
    long branches;
    bool prints;
} loop;

[[noreturn]] void give_up() {
    tracing = false;
    fail(loop.prints ? "output" : has_used_megabytes(4) ? "memory" : "time");
}

void on_tick(int) {
    double seconds = ++ticks * TICK_MICROSECONDS / 1e6;
    if (ticks == 1 && record->began_calls) send("\n", 1);  // a long list of calls is still moving
    if (seconds > seconds_allowed + 0.2) give_up();  // few branches are being taken
    if (seconds > seconds_allowed) tracing = true;
}

__attribute__((noinline)) void trace(const void* address, const void* frame) {
    if (loop.branches == 0) watch_for_reads();
    if (frame > loop.frame) loop.frame = frame, loop.count = 0;
    if (frame == loop.frame && loop.count < MOST_ADDRESSES) {
        size_t index = 0;
        while (index < loop.count && loop.addresses[index] != address) index++;
        if (index == loop.count) loop.addresses[loop.count++] = address;
    }
    if (++loop.branches > (loop.prints ? BRANCHES_TRACED_IF_PRINTING : BRANCHES_TRACED)) give_up();
}

}  // namespace

void start_watchdog(double seconds) {
    seconds_allowed = seconds;
    struct sigaction action = {};
    action.sa_handler = on_tick;
    action.sa_flags = SA_RESTART | SA_ONSTACK;
    sigaction(SIGPROF, &action, nullptr);
    itimerval timer = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

void next_turn() {
    ticks = tracing = 0;
    loop.count = loop.branches = loop.prints = 0;
    loop.frame = nullptr;
}

void find_printing_loop() { tracing = loop.prints = true; }

size_t loop_addresses(const void* const** addresses) {
    *addresses = loop.addresses;
    return loop.count;
}

void watch(void* function, void* spy) {
    watched = function;
    watched_spy = spy;
    if (spy) redirect_calls(function, spy);
}

extern "C" void* vegas_labs_watched_address() { return watched; }

REPLACE(void, __sanitizer_cov_trace_pc, ()) {
    if (tracing) trace(__builtin_return_address(0), __builtin_frame_address(0));
    if (is_following) {
        note_branch(__builtin_return_address(0), *static_cast<void***>(__builtin_frame_address(0)));
    }
}

REPLACE(void, __cyg_profile_func_enter, (void* function, void*)) {
    if (function == watched || function == watched_spy) record->calls++;
    size_t depth = stack_top - static_cast<const char*>(__builtin_frame_address(0));
    if (depth > STACK_BYTES && depth < STACK_BYTES + (1 << 20)) fail("stack");
}

REPLACE(void, __cyg_profile_func_exit, (void*, void*)) {}

}  // namespace vegas_labs
