// Reads what requests.py writes.
#include <unistd.h>

#include <cstdlib>

#include "runtime.h"

namespace vegas_labs {

bool read_request(Request& request) {
    static auto line = static_cast<char*>(reserve(REQUEST_BYTES, false));
    static auto items = static_cast<const char**>(reserve(MOST_ITEMS * sizeof(char*), false));
    size_t size = 0;
    while (size == 0 || line[size - 1] != '\n') {
        ssize_t got = read(settings.requests, line + size, REQUEST_BYTES - size);
        if (got <= 0) return false;
        size += got;
    }
    char* rest;
    request = {Request::Kind(line[0]), int(strtol(line + 1, &rest, 10)), int(strtol(rest, &rest, 10)),
               strtod(rest, &rest), rest, items, 0};
    for (size_t at = 0; at < size; at++) {
        if (line[at] == ';') items[request.item_count++] = line + at + 1;
    }
    return true;
}

Plan read_plan(const char* text) {
    auto number = [&text] { return strtoull(text, const_cast<char**>(&text), 10); };
    Plan plan = {int64_t(number()), number(), number(), long(number()), long(number()),
                 long(number()), number() != 0, long(number()), long(number()), long(number())};
    plan.files = text;
    plan.arguments = plan.texts = after(text);
    for (long each = 0; each < plan.argument_count; each++) plan.texts = after(plan.texts);
    return plan;
}

const char* after(const char* text) {
    for (text += 2; hex_byte(text) >= 0;) text += 2;
    return text;
}

size_t decode(const char* text, char* bytes) {
    size_t size = 0;
    for (text += 2; hex_byte(text) >= 0; text += 2) bytes[size++] = hex_byte(text);
    return size;
}

int hex_byte(const char* digits) {
    auto value = [](char digit) {
        return digit >= 'a' ? digit - 'a' + 10 : digit >= '0' && digit <= '9' ? digit - '0' : -256;
    };
    return value(digits[0]) < 0 ? -1 : 16 * value(digits[0]) + value(digits[1]);
}

}  // namespace vegas_labs
