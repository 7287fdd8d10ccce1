// The runtime that a student's C or C++ program is loaded into. docs/cpp.md describes the whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

// Defines a function under the C library's own name for it, so that the program finds ours first.
#define QUOTED(text) #text
#define EXPANDED(macro) QUOTED(macro)
#define REPLACE(Result, name, parameters)                                             \
    Result replaced_##name parameters __asm__(EXPANDED(__USER_LABEL_PREFIX__) #name); \
    Result replaced_##name parameters

struct vegas_labs_argument;

namespace vegas_labs {

constexpr size_t REQUEST_BYTES = 4 << 20, MOST_ITEMS = 1 << 20;  // requests.py keeps below these

struct Settings {
    int requests, replies;
    const char* program;
    bool rewindable;
    long output_bytes, pauses;
    const char* given;           // the file that files.cpp reads; empty if there is none
    const char* seccomp_filter;  // in hexadecimal; empty if there is to be none
};
extern Settings settings;

// As `Plan` in plans.py. Each text is a space, a letter, and its bytes in hexadecimal.
struct Plan {
    int64_t clock_ns;
    uint64_t entropy, shift;
    long streak_start, streak_lag, streak_length;
    bool drifts;
    long extra_answer_count;
    long answer_count;    // below 0 if every question is a pause
    long argument_count;  // below 0 if there is no invocation
    const char* files;    // one text, which files.cpp reads
    const char* arguments;
    const char* texts;  // each extra prompt and answer, then the answers
    bool is_invoked() const { return argument_count >= 0; }
};

// One line from the grader: "KIND FUNCTION EDIT SECONDS", perhaps " TRACING", and then
// ";PLAN;PLAN..." or ";PLAN;CASE;CASE...".
struct Request {
    enum Kind { play = 'p', call_after_main = 'm', call_alone = 'a' } kind;
    int function;    // to watch or to call; below 0 for none
    int edit;        // the switch to turn on, as in switches.py
    double seconds;  // of processor time, for each run or call
    const char* tracing;  // the most branches to record, then the bounds of the student's functions
    const char* const* items;
    size_t item_count;
    size_t runs() const { return kind == play ? item_count : 1; }
};

// A piece of JSON. The program can overwrite it, so `used` is never trusted.
template <size_t Capacity>
struct Json {
    static constexpr const char* HEX = "0123456789abcdef";
    size_t used;
    char bytes[Capacity];

    size_t size() const { return used < Capacity ? used : Capacity; }
    void add(const char* text, size_t length) {
        size_t start = size();
        if (length > Capacity - start) return;
        memcpy(bytes + start, text, length);
        used = start + length;
    }
    void add(const char* text) { add(text, strlen(text)); }
    template <size_t Other> void add(const Json<Other>& other) { add(other.bytes, other.size()); }
    void add_number(uint64_t number) {
        char digits[20], *first = digits + sizeof digits;
        do *--first = '0' + number % 10; while (number /= 10);
        add(first, digits + sizeof digits - first);
    }
    void add_signed(int64_t number) {
        if (number < 0) add("-");
        add_number(number < 0 ? -uint64_t(number) : number);
    }
    void add_hex(const char* text, size_t length) {
        for (; length--; text++) add(HEX + (*text >> 4 & 15), 1), add(HEX + (*text & 15), 1);
    }
    void add_escaped(const char* text, size_t length) {
        const char *plain = text, *end = text + length;
        for (; text < end; text++) {
            unsigned char byte = *text;
            if (byte >= ' ' && byte != '"' && byte != '\\') continue;
            const char escape[] = {'\\', 'u', '0', '0', HEX[byte >> 4], HEX[byte & 15]};
            add(plain, text - plain);
            add(escape, sizeof escape);
            plain = text + 1;
        }
        add(plain, end - plain);
    }
    void comma() { if (used) add(","); }
};

// What the present run has done. It is shared with the supervisor, so a crash loses none of it.
struct Record {
    size_t runs_reported;
    bool running, began_calls, function_missing, signalled_itself;
    uint64_t reseeds, calls;
    bool calls_known;
    int status;
    Json<256> start;
    Json<4096> ending;
    Json<(1 << 18)> returned;
    Json<(1 << 20)> output;
    Json<(1 << 20)> value;  // returned by the present call
    Json<(6 << 20)> results;
    Json<(1 << 20)> execution;
    long branches_traced;  // in this request
};
extern Record* record;

// supervisor.cpp
int serve(char** arguments);
void* reserve(size_t size, bool shared);
void send(const char* bytes, size_t size);
void report_run(bool with_files);

// requests.cpp
extern int edit;
bool read_request(Request& request);
Plan read_plan(const char* text);
const char* after(const char* text);           // the text that follows this one
size_t decode(const char* text, char* bytes);  // returns how many they are
int hex_byte(const char* digits);              // below 0 at the end of a text

// worker.cpp
[[noreturn]] void work(const Request& request);
[[noreturn]] void asked_too_much();
void printed_too_much();

// calls.cpp
vegas_labs_argument* read_arguments(const char* text);
void report_arguments(const char* text);

// files.cpp
void load_given_files();
void choose_files(const Plan& plan);
void restore_files();
void send_changed_files();

// confine.cpp
void confine_worker(long supervisor);

// memory.cpp: on systems other than Linux with glibc, these do nothing
bool remember_memory(const void* inside_program);
bool can_rewind();
void rewind_memory();
void redirect_calls(void* function, void* stand_in);

// faults.cpp and watchdog.cpp
void install_fault_handlers();
void note_program(const void* inside_program, const void* stack_top);
void note_ending(const char* kind, const char* detail = "", const char* file = "", long line = 0);
[[noreturn]] void fail(const char* kind, const char* detail = "", const char* file = "",
                       long line = 0);
bool has_used_megabytes(long megabytes);
extern const char *stack_top, *program_base;
void start_watchdog(double seconds);
void next_turn();
void find_printing_loop();  // the run goes on a little, and then ends
size_t loop_addresses(const void* const** addresses);
void watch(void* function, void* spy);

// tracer.cpp
extern bool is_following;
void prepare_tracing(const char* tracing);
void begin_execution();
void note_branch(const void* address, void* const* frame);
void note_printed(const char* bytes, size_t size);

// console.cpp, clock.cpp, chance.cpp and unset.cpp
void install_console();
void listen(const Plan* plan);  // null for a direct call, where every question is a pause
void flush_console();
void watch_for_reads();  // in a loop that may never end
const char* input_trouble();
const char* last_complaint();
void set_clock(int64_t now_ns);
void forget_clock_readings();
void set_chance(const Plan& plan);
void set_unset_values(const Plan& plan);

}  // namespace vegas_labs
