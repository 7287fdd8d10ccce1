// Records a run's way through the student's own functions. executions.py makes lines of it.
// That is [], then [ADDRESS, DEPTH, CALLER] for each branch and [ADDRESS, "TEXT"] for output.
#include <execinfo.h>
#include <unistd.h>

#include <cstdlib>

#include "runtime.h"

namespace vegas_labs {

bool is_following;

namespace {

constexpr size_t MOST_FUNCTIONS = 200;  // as in executions.py
constexpr int FRAMES = 32;

struct { size_t start, end; } functions[MOST_FUNCTIONS];
size_t function_count, last_printer;
long most_branches;

// As an offset in the program's file, or 0 if it is not in one of the student's functions.
size_t own(const void* address) {
    size_t offset = static_cast<const char*>(address) - program_base;
    for (size_t index = 0; index < function_count; index++) {
        if (offset > functions[index].start && offset <= functions[index].end) return offset;
    }
    return 0;
}

}  // namespace

void prepare_tracing(const char* tracing) {
    auto number = [&tracing] { return strtoul(tracing, const_cast<char**>(&tracing), 10); };
    most_branches = number();
    while (*tracing == ' ' && function_count < MOST_FUNCTIONS) {
        functions[function_count++] = {number(), number()};
    }
}

void begin_execution() {
    is_following = most_branches;
    if (!is_following) return;
    last_printer = 0;
    record->execution.comma();
    record->execution.add("[]");
}

// The program is not optimised, so its frame holds its caller's frame and then its return address.
void note_branch(const void* address, void* const* frame) {
    size_t offset = own(address);
    if (!offset) return;
    auto& execution = record->execution;
    if (record->branches_traced++ >= most_branches) {
        execution.add(",null");  // it is cut here
        _exit(EXIT_SUCCESS);
    }
    last_printer = 0;
    execution.add(",["), execution.add_number(offset);
    execution.add(","), execution.add_number(stack_top - reinterpret_cast<const char*>(frame));
    execution.add(","), execution.add_number(own(frame[1]));
    execution.add("]");
}

void note_printed(const char* bytes, size_t size) {
    void* frames[FRAMES];
    size_t printer = 0;
    for (int index = 0, depth = backtrace(frames, FRAMES); index < depth && !printer; index++) {
        printer = own(frames[index]);
    }
    auto& execution = record->execution;
    if (printer && printer == last_printer) {
        execution.used -= 2;  // the same text goes on, perhaps in the middle of a character
    } else {
        execution.add(",["), execution.add_number(printer), execution.add(",\"");
    }
    last_printer = printer;
    execution.add_escaped(bytes, size);
    execution.add("\"]");
}

}  // namespace vegas_labs
