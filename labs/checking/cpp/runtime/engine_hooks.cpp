// Linked into the student's program: see engines.h.
#include "engines.h"

#define HOOK(Engine)                                                                            \
    template <> void std::Engine::seed(result_type value) { croupier::seed(*this, value); }     \
    template <> template <> void std::Engine::seed(std::seed_seq& values) {                     \
        croupier::seed(*this, values);                                                          \
    }                                                                                           \
    template <> std::Engine::result_type std::Engine::operator()() { return croupier::draw(*this); }
FOR_EACH_ENGINE(HOOK)
