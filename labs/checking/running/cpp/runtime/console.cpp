// The screen and keyboard of one run: output is kept, and planned answers are typed.
// cin and cout go through stdin and stdout, so that a program may mix the two styles.
#include <dlfcn.h>
#include <strings.h>
#include <sys/uio.h>

#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <iostream>
#include <utility>

#include "runtime.h"

namespace vegas_labs {
namespace {

const Plan* plan;
const char* next_answer;
long questions, extra_answers_typed, room;
char letters[1024];  // a ring of the last that were printed since a question, in lower case
size_t letter_count;
const char* unread;  // the digits of the rest of an answer; null once its newline has been typed
long reads_at_end, reads_before_loop, failed_scans;
char complaint[256];  // the end of standard error, where the C++ library says why it aborts

bool is_invoked() { return plan && plan->is_invoked(); }

// The C library remembers the end of input, and reads no more. This lets its next read be seen.
void forget_end() {
    if (reads_at_end) clearerr_unlocked(stdin);
}

void show(const char* bytes, size_t size) {
    forget_end();
    size_t kept = long(size) < room ? size : room;
    record->output.add_escaped(bytes, kept);
    if (is_following) note_printed(bytes, kept);
    room -= kept;
    for (size_t at = 0; plan && plan->extra_answer_count && at < kept; at++) {
        char lower = bytes[at] | 0x20;
        if (lower >= 'a' && lower <= 'z') letters[letter_count++ % sizeof letters] = lower;
    }
    if (kept < size) printed_too_much();
}

void show_error(const char* bytes, size_t size) {
    if (is_invoked()) show(bytes, size);
}

bool was_printed_last(const char* prompt) {
    size_t length = (after(prompt) - prompt) / 2 - 1;
    if (length > std::min(letter_count, sizeof letters)) return false;
    for (size_t at = 0; at < length; at++) {
        char letter = letters[(letter_count - length + at) % sizeof letters];
        if (letter != hex_byte(prompt + 2 + 2 * at)) return false;
    }
    return length || !letter_count;
}

// As `Plan.extra_answer_for` in plans.py.
const char* extra_answer() {
    const char* prompt = plan->texts;
    for (long each = 0; each < plan->extra_answer_count; each++, prompt = after(after(prompt))) {
        if (was_printed_last(prompt)) return after(prompt);
    }
    return nullptr;
}

// Its digits, or null at the end of input.
const char* choose_answer() {
    if (const char* answer = plan && !reads_at_end ? extra_answer() : nullptr) {
        if (extra_answers_typed++ >= settings.pauses) asked_too_much();
        return answer + 2;
    }
    bool pausing = !plan || plan->answer_count < 0;
    if (questions++ >= (pausing ? settings.pauses : plan->answer_count)) {
        if (!is_invoked() || reads_at_end++ >= settings.pauses) asked_too_much();
        return nullptr;
    }
    return pausing ? "" : std::exchange(next_answer, after(next_answer)) + 2;
}

void ask() {
    flush_console();
    record->output.add(plan ? "\",\"" : "\\n");
    if (is_following) note_printed("\n", 1);
    failed_scans = 0;
    unread = choose_answer();
    letter_count = 0;
}

template <class Count, class Size>
Count type(void*, char* bytes, Size size) {
    if (!unread) ask();
    Size count = 0;
    while (unread && count < size) {
        int byte = hex_byte(unread);
        bytes[count++] = byte < 0 ? '\n' : byte;
        unread = byte < 0 ? nullptr : unread + 2;
    }
    return count;
}

template <class Count, class Size>
Count print(void*, const char* bytes, Size size) {
    show(bytes, size);
    return size;
}

template <class Count, class Size>
Count complain(void*, const char* bytes, Size size) {
    size_t added = std::min<size_t>(size, 250), held = strlen(complaint);
    size_t kept = std::min(held, 250 - added);
    memmove(complaint, complaint + held - kept, kept);
    memcpy(complaint + kept, bytes + size - added, added);
    complaint[kept + added] = '\0';
    show_error(bytes, size);
    return size;
}

struct Keyboard : std::streambuf {
    int last = EOF;
    int underflow() override { return ungetc(getc(stdin), stdin); }
    int uflow() override { return last = getc(stdin); }
    int pbackfail(int letter) override { return ungetc(letter == EOF ? last : letter, stdin); }
};

using Writer = void (*)(const char* bytes, size_t size);

void to_stdout(const char* bytes, size_t size) { fwrite(bytes, 1, size, stdout); }

template <Writer write>
struct Screen : std::streambuf {
    int overflow(int letter) override {
        char byte = letter;
        return letter == EOF ? 0 : (write(&byte, 1), letter);
    }
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        return write(text, size), size;
    }
};

template <Writer write>
struct WideScreen : std::wstreambuf {
    int_type overflow(int_type letter) override {
        if (letter == traits_type::eof()) return 0;
        int more = (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);  // bytes of UTF-8
        char bytes[4] = {char((more ? 0xFF80 >> more : 0) | letter >> 6 * more)}, *end = bytes + 1;
        while (more--) *end++ = 0x80 | (letter >> 6 * more & 0x3F);
        return write(bytes, end - bytes), letter;
    }
};

}  // namespace

void install_console() {
#ifdef __APPLE__
    stdin = fropen(nullptr, (type<int, int>));
    stdout = fwopen(nullptr, (print<int, int>));
    stderr = fwopen(nullptr, (complain<int, int>));
#else
    stdin = fopencookie(nullptr, "r", {type<ssize_t, size_t>, nullptr, nullptr, nullptr});
    stdout = fopencookie(nullptr, "w", {nullptr, print<ssize_t, size_t>, nullptr, nullptr});
    stderr = fopencookie(nullptr, "w", {nullptr, complain<ssize_t, size_t>, nullptr, nullptr});
#endif
    setvbuf(stdout, nullptr, _IONBF, 0);  // a crash must find nothing waiting in a buffer
    setvbuf(stderr, nullptr, _IONBF, 0);
    std::cin.rdbuf(new Keyboard);
    std::cout.rdbuf(new Screen<to_stdout>);
    std::cerr.rdbuf(new Screen<show_error>), std::clog.rdbuf(std::cerr.rdbuf());
    std::wcout.rdbuf(new WideScreen<to_stdout>);
    std::wcerr.rdbuf(new WideScreen<show_error>), std::wclog.rdbuf(std::wcerr.rdbuf());
}

void listen(const Plan* new_plan) {
    if (reads_at_end) forget_end(), std::cin.clear();  // main() has had its run, and calls follow
    plan = new_plan;
    next_answer = plan ? plan->texts : nullptr;
    for (long each = 0; plan && each < 2 * plan->extra_answer_count; each++) {
        next_answer = after(next_answer);
    }
    unread = nullptr;
    reads_at_end = failed_scans = 0;
    reads_before_loop = settings.pauses;
    questions = extra_answers_typed = letter_count = record->output.used = 0;
    room = settings.output_bytes;
}

void flush_console() { fflush(stdout); }
const char* last_complaint() { return complaint; }

// A cin that has failed reads nothing. With badbit it looks the same, and a try sets failbit again.
void watch_for_reads() {
    if (!reads_at_end) return;
    reads_before_loop = reads_at_end;
    forget_end();
    if (!std::cin.fail() || std::cin.exceptions()) return;
    std::cin.clear(std::ios::eofbit | std::ios::badbit);
}

// What may be keeping a loop from its end.
const char* input_trouble() {
    bool cin_tried = std::cin.bad() && std::cin.rdstate() & std::ios::failbit;
    if (reads_at_end) return reads_at_end > reads_before_loop || cin_tried ? "end" : "";
    return std::cin.fail() ? "cin" : failed_scans > settings.pauses ? "scanf" : "";
}

REPLACE(int, feof, (FILE* file)) { return (file == stdin && reads_at_end) || feof_unlocked(file); }

// The real one cannot reopen the streams that are ours.
REPLACE(FILE*, freopen, (const char* path, const char* mode, FILE* old)) {
    for (FILE** stream : {&stdin, &stdout, &stderr}) {
        if (*stream != old) continue;
        FILE* opened = path ? fopen(path, mode) : old;
        return opened ? *stream = opened : nullptr;
    }
    return reinterpret_cast<decltype(&freopen)>(dlsym(RTLD_NEXT, "freopen"))(path, mode, old);
}

// glibc's header chooses one of these names.
#define REPLACE_SCANF(name)                                 \
    REPLACE(int, name, (const char* format, ...)) {         \
        va_list places;                                     \
        va_start(places, format);                           \
        int filled = vscanf(format, places);                \
        va_end(places);                                     \
        failed_scans = filled == 0 ? failed_scans + 1 : 0;  \
        return filled;                                      \
    }
REPLACE_SCANF(scanf) REPLACE_SCANF(__isoc99_scanf) REPLACE_SCANF(__isoc23_scanf)

REPLACE(ssize_t, read, (int descriptor, char* bytes, size_t size)) {
    iovec space = {bytes, size};
    return descriptor == 0 ? type<ssize_t>(nullptr, bytes, size) : readv(descriptor, &space, 1);
}

REPLACE(ssize_t, write, (int descriptor, char* bytes, size_t size)) {
    iovec data = {bytes, size};
    if (descriptor == 2 && is_invoked()) return print<ssize_t>(nullptr, bytes, size);
    return descriptor == 1 ? print<ssize_t>(nullptr, bytes, size) : writev(descriptor, &data, 1);
}

// Commands that only tidy or hold a terminal succeed at once. No command is ever run.
REPLACE(int, system, (const char* command)) {
    if (!command) return 1;
    command += strspn(command, " ");
    size_t length = strcspn(command, " >");
    for (auto word : {"", "cls", "clear", "pause", "color", "title", "chcp", "mode", "sleep"}) {
        if (strlen(word) == length && strncasecmp(command, word, length) == 0) return 0;
    }
    errno = EPERM;
    return -1;
}

}  // namespace vegas_labs

// The real one would tie cin and cout to the descriptors again.
bool std::ios_base::sync_with_stdio(bool) { return true; }
