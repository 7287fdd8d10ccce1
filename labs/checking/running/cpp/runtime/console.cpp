// The screen and keyboard of one run: output is kept, and planned answers are typed.
// cin and cout go through stdin and stdout, so that a program may mix the two styles.
#include <strings.h>
#include <sys/uio.h>

#include <cerrno>
#include <climits>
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
char line[1024], *unread, *line_end;
char complaint[256];  // the end of standard error, where the C++ library says why it aborts

void show(const char* bytes, size_t size) {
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

// The plan's text that follows this one.
const char* after(const char* text) {
    for (text += 2; hex_byte(text) >= 0;) text += 2;
    return text;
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

// Null for an empty line.
const char* choose_answer() {
    if (const char* answer = plan ? extra_answer() : nullptr) {
        if (extra_answers_typed++ >= settings.pauses) asked_too_much();
        return answer;
    }
    bool pausing = !plan || plan->answer_count < 0;
    if (questions++ >= (pausing ? settings.pauses : plan->answer_count)) asked_too_much();
    return pausing ? nullptr : std::exchange(next_answer, after(next_answer));
}

void ask() {
    flush_console();
    record->output.add(plan ? "\",\"" : "\\n");
    if (is_following) note_printed("\n", 1);
    const char* answer = choose_answer();
    letter_count = 0;
    unread = line_end = line;
    if (answer) {
        for (answer += 2; hex_byte(answer) >= 0; answer += 2) {
            if (line_end < line + sizeof line - 1) *line_end++ = hex_byte(answer);
        }
    }
    *line_end++ = '\n';
}

template <class Count, class Size>
Count type(void*, char* bytes, Size size) {
    if (unread == line_end) ask();
    size_t count = std::min<size_t>(size, line_end - unread);
    memcpy(bytes, unread, count);
    unread += count;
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
    return size;
}

struct Keyboard : std::streambuf {
    int last = EOF;
    int underflow() override { return ungetc(getc(stdin), stdin); }
    int uflow() override { return last = getc(stdin); }
    int pbackfail(int letter) override { return ungetc(letter == EOF ? last : letter, stdin); }
};

struct Screen : std::streambuf {
    int overflow(int letter) override { return letter == EOF ? 0 : putc(letter, stdout); }
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        return fwrite(text, 1, size, stdout);
    }
};

struct WideScreen : std::wstreambuf {
    int_type overflow(int_type letter) override {
        if (letter == traits_type::eof()) return 0;
        int more = (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);  // bytes of UTF-8
        putc((more ? 0xFF80 >> more : 0) | letter >> 6 * more, stdout);
        while (more--) putc(0x80 | (letter >> 6 * more & 0x3F), stdout);
        return letter;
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
    std::cout.rdbuf(new Screen);
    std::wcout.rdbuf(new WideScreen);
}

void listen(const Plan* new_plan) {
    plan = new_plan;
    next_answer = plan ? plan->texts : nullptr;
    for (long each = 0; plan && each < 2 * plan->extra_answer_count; each++) {
        next_answer = after(next_answer);
    }
    unread = line_end = line;
    questions = extra_answers_typed = letter_count = record->output.used = 0;
    room = settings.output_bytes;
}

void flush_console() { fflush(stdout); }
bool input_has_failed() { return std::cin.fail(); }
const char* last_complaint() { return complaint; }

int hex_byte(const char* digits) {
    auto value = [](char digit) {
        return digit >= 'a' ? digit - 'a' + 10 : digit >= '0' && digit <= '9' ? digit - '0' : -256;
    };
    return value(digits[0]) < 0 ? -1 : 16 * value(digits[0]) + value(digits[1]);
}

REPLACE(ssize_t, read, (int descriptor, char* bytes, size_t size)) {
    iovec space = {bytes, size};
    return descriptor == 0 ? type<ssize_t>(nullptr, bytes, size) : readv(descriptor, &space, 1);
}

REPLACE(ssize_t, write, (int descriptor, char* bytes, size_t size)) {
    iovec data = {bytes, size};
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
