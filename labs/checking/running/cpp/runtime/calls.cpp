// The values that go into a student's function, and those that come out of it.
#include "calls.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "runtime.h"

namespace vegas_labs {
namespace {

// The first two are also in values.py, and the last in program.py.
constexpr size_t MOST_ARGUMENTS = 8, LONGEST_TEXT = 1 << 16, ARGUMENT_BYTES = 1 << 17;
constexpr size_t LONGEST_LIST = 1 << 19, LONGEST_WATCHED = 200, MOST_WATCHED = 1000;
constexpr size_t MARGIN = 64;  // of nonsense, so that an item outside an array is not 0 by luck

vegas_labs_argument arguments[MOST_ARGUMENTS];

}  // namespace

vegas_labs_argument* read_arguments(const char* text) {
    constexpr size_t ROOM = ARGUMENT_BYTES + 2 * MARGIN;
    static char* memory = static_cast<char*>(reserve(MOST_ARGUMENTS * ROOM, false));
    for (size_t index = 0; *text == ' '; index++, text = after(text)) {
        char* bytes = memory + index * ROOM + MARGIN;
        arguments[index] = {bytes, decode(text, bytes)};
        memset(bytes - MARGIN, 0xFE, MARGIN);
        memset(bytes + arguments[index].size, 0xFE, MARGIN);
    }
    return arguments;
}

void report_arguments(const char* text) {
    for (auto argument = arguments; *text == ' '; argument++, text = after(text)) {
        bool is_text = text[1] == 't';  // which may have grown where it lies
        size_t size = is_text ? strnlen(argument->bytes, ARGUMENT_BYTES) + 1 : argument->size;
        record->results.add(",\"");
        record->results.add_hex(argument->bytes, size);
        record->results.add("\"");
    }
}

extern "C" {

void vegas_labs_append(vegas_labs_argument* argument, const void* bytes, unsigned long size) {
    size = std::min<size_t>(size, ARGUMENT_BYTES - argument->size);
    memcpy(argument->bytes + argument->size, bytes, size);
    argument->size += size;
}

void vegas_labs_returned_real(double number) {
    char text[32] = "NaN";
    if (std::isinf(number)) strcpy(text, number < 0 ? "-Infinity" : "Infinity");
    if (std::isfinite(number)) snprintf(text, sizeof text, "%.17g", number);
    if (char* comma = strchr(text, ',')) *comma = '.';  // whatever its locale
    record->value.add(text);
}

void vegas_labs_returned_signed(long long number) { record->value.add_signed(number); }
void vegas_labs_returned_unsigned(unsigned long long number) { record->value.add_number(number); }
void vegas_labs_returned_truth(long long truth) { record->value.add(truth ? "true" : "false"); }
void vegas_labs_returned_letter(char letter) { vegas_labs_returned_string(&letter, 1); }

void vegas_labs_returned_text(const char* text) {
    if (text) vegas_labs_returned_string(text, strlen(text));
}

// A text that is too long keeps a byte more than any right answer has, so it cannot pass for one.
void vegas_labs_returned_string(const char* text, unsigned long length) {
    size_t most = record->began_calls ? LONGEST_TEXT + 1 : LONGEST_WATCHED;
    record->value.add("\"");
    record->value.add_escaped(text, std::min<size_t>(length, most));
    record->value.add("\"");
}

void vegas_labs_begin_list() { record->value.add("["); }
void vegas_labs_end_list() { record->value.add("]"); }

int vegas_labs_begin_item() {
    if (record->value.used > LONGEST_LIST) return false;
    if (record->value.used > 1) record->value.add(",");
    return true;
}

void vegas_labs_watched_has_returned() {
    if (record->calls <= MOST_WATCHED && record->value.used) {
        record->returned.comma();
        record->returned.add(record->value);
    }
    record->value.used = 0;
}

}  // extern "C"
}  // namespace vegas_labs
