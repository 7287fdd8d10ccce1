// The values of unset variables. They follow from the game's seed, and use none of its random numbers.
// Also the switches of an edited program.
#include "unset.h"

#include <cstdlib>

#include "runtime.h"

namespace vegas_labs {
namespace {

constexpr size_t MOST_BYTES = 64;
uint64_t state;
bool keeps_pattern;
constexpr long MOST_TURNS = 300000;
long turns;

uint32_t next() { return (state = state * 6364136223846793005u + 1442695040888963407u) >> 33; }

}  // namespace

// Half of the games keep the compiler's pattern, which is far from any value that makes sense.
void set_unset_values(const Plan& plan) {
    state = plan.entropy;
    keeps_pattern = next() & 1;
    turns = 0;
}

int edit;

extern "C" int vegas_labs_edit() { return edit; }

// An edit may make a loop endless, and to crash is quicker than to run out of time.
extern "C" int vegas_labs_turn() {
    if (++turns > MOST_TURNS) abort();
    return true;
}

// Values that a program might take for real: a total, a count, or an answer.
extern "C" void vegas_labs_fill(void* place, unsigned long size, int is_bool) {
    if (keeps_pattern) return;
    auto bytes = static_cast<unsigned char*>(place);
    if (size == 1) {
        *bytes = is_bool ? next() & 1 : "ynhs"[next() % 4];
        return;
    }
    for (size_t at = 0; at < size && at < MOST_BYTES; at += 4) {
        uint32_t word = next() % 13;
        memcpy(bytes + at, &word, size - at < 4 ? size - at : 4);
    }
}

}  // namespace vegas_labs
